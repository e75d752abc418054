//! A checked change to one variable.

use std::fmt;

use bv2_wire::Text;

use super::{Kind, Value, Variable, Variables, password};

/// Every game process binds this port for LAN discovery.
const LAN_PORT: i32 = bv2_wire::peer::LAN_PORT as i32;

/// Why a variable cannot be set. None holds a secret's value.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum VariableError {
    #[error("there is no variable {name:?}{}", crate::command::hint(.nearest))]
    Unknown { name: String, nearest: Option<&'static str> },
    #[error("{name} takes {kind}{}", found.as_ref().map_or(String::new(), |found| format!(", not {found:?}")))]
    Invalid { name: &'static str, kind: &'static Kind, found: Option<String> },
    #[error("sv_port cannot be {LAN_PORT}, which the game keeps for LAN discovery")]
    LanPort,
    #[error("a game needs a name that shows something, and not only spaces or colours")]
    BlankName,
    #[error("{0} has no value; write \"\" for none, and put spaces between double quotes")]
    NoPassword(&'static str),
    #[error(
        "sv_password takes 0 to {} characters, which is all that clients can send",
        Assignment::PASSWORD_BYTES
    )]
    LongPassword,
    #[error("{name} has {}, which the game's font lacks", found.map_or("a character".into(), |found| format!("{found:?}")))]
    Unwritable { name: &'static str, found: Option<char> },
}

/// A variable with a value that it accepts, so applying it cannot fail.
#[derive(derive_more::Debug, Clone, serde::Serialize, serde::Deserialize)]
#[debug("{self}")]
#[serde(try_from = "(String, Value)", into = "(String, Value)")]
pub struct Assignment {
    variable: &'static Variable,
    value: Value,
    /// A warning about how it was typed, if that may not be how it was read.
    #[serde(skip)]
    doubt: Option<&'static str>,
}

impl Assignment {
    /// The longest password that a client can send.
    pub const PASSWORD_BYTES: usize = 15;

    /// Checks the name, in any letter case, and the value's type and range.
    pub fn new(name: &str, value: Value) -> Result<Self, VariableError> {
        let variable = Variable::named(name)?;
        if !variable.kind.admits(&value) {
            return Err(invalid(variable, value.to_string()));
        }
        if variable.name == "sv_port" && value == Value::Int(LAN_PORT) {
            return Err(VariableError::LanPort);
        }
        Ok(Self { variable, value, doubt: None })
    }

    /// Reads `typed`, the game text that follows `set <name> `. A secret has no colour codes.
    pub fn parse(name: &str, typed: &[u8]) -> Result<Self, VariableError> {
        let variable = Variable::named(name)?;
        if variable.is_secret() {
            let (text, doubt) =
                password::read(typed).ok_or(VariableError::NoPassword(variable.name))?;
            return Ok(Self { doubt, ..Self::new(name, Value::Text(text))? });
        }
        let value = variable.kind.parse(typed);
        let value = value.ok_or_else(|| invalid(variable, Text::from_bytes(typed).to_string()))?;
        let is_octal = matches!((&value, typed), (Value::Int(8..), [b'0', b'0'..=b'9', ..]));
        let doubt = is_octal.then_some(
            "a whole number that starts with 0 is octal, as in the original, so 010 is 8; leave \
             the 0 out",
        );
        Self { doubt, ..Self::new(name, value)? }.unless_blank_name()
    }

    /// Reads a value as it is typed into a form: numbers are decimal, a secret is taken character
    /// for character, and other text may have the colours `^1` to `^9`.
    pub fn typed(name: &str, typed: &str) -> Result<Self, VariableError> {
        let variable = Variable::named(name)?;
        let word = Text::simplify(typed).trim().to_ascii_lowercase();
        let value = match variable.kind {
            Kind::Bool => word.parse().ok().map(Value::Bool),
            Kind::Int(_) => word.parse().ok().map(Value::Int),
            Kind::Float(_) => word.parse().ok().map(Value::Float),
            Kind::Text => Some(Value::Text(typed_text(variable, typed)?)),
        };
        Self::new(name, value.ok_or_else(|| invalid(variable, typed.into()))?)?.unless_blank_name()
    }

    /// Only what is typed is checked, so that a session which was stored with a blank name opens.
    fn unless_blank_name(self) -> Result<Self, VariableError> {
        match (self.variable.name, &self.value) {
            ("sv_gameName", Value::Text(name)) if name.to_string().trim().is_empty() => {
                Err(VariableError::BlankName)
            }
            _ => Ok(self),
        }
    }

    /// Returns the assignment that gives the same variable the value that it has in `variables`.
    pub(crate) fn as_in(&self, variables: &Variables) -> Self {
        Self { variable: self.variable, value: self.variable.value(variables), doubt: None }
    }

    /// Returns the row of the table that it changes.
    pub fn variable(&self) -> &'static Variable {
        self.variable
    }

    /// Returns the value as it was given: a secret is not hidden, and a long password is not cut
    /// yet.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Stores the value, cutting a password to [`Assignment::PASSWORD_BYTES`]. It tells no client.
    pub fn apply(&self, variables: &mut Variables) {
        (self.variable.set)(variables, self.value.clone());
        variables.password = variables.password.clone().cut(Self::PASSWORD_BYTES);
    }

    /// Returns what an operator may not expect of this assignment.
    pub fn caveat(&self) -> Option<&'static str> {
        match (self.variable.name, &self.value) {
            ("sv_serverType", Value::Int(0)) => Some(
                "sv_serverType 0 lasts here, while the original went over to Pro rules at the first \
                 throw or death; set it to 1 for the game that its players knew",
            ),
            (_, Value::Text(text))
                if !self.variable.is_secret()
                    && text.as_bytes().windows(4).any(|w| w == b"\" //") =>
            {
                Some("a comment after text becomes part of the text; put it on a line of its own")
            }
            ("sv_password", Value::Text(text)) if text.as_bytes().len() > Self::PASSWORD_BYTES => {
                Some("clients can send 15 characters of a password, so sv_password is cut to that")
            }
            _ => self.doubt,
        }
    }

    /// Returns the line that tells clients, unless the variable is none of their business.
    pub(crate) fn announcement(&self) -> Option<Text> {
        (!self.variable.is_private()).then(|| self.variable.announce(&self.value.to_game_text()))
    }
}

fn typed_text(variable: &'static Variable, typed: &str) -> Result<Text, VariableError> {
    let unwritable = |found| VariableError::Unwritable { name: variable.name, found };
    if !variable.is_secret() {
        return Text::try_from_markup(typed.trim()).map_err(|found| unwritable(Some(found)));
    }
    // Characters that are all invisible must not come to mean no password.
    let text = Text::literal(typed).ok().filter(|text| text.is_empty() == typed.is_empty());
    let text = text.ok_or(unwritable(None))?;
    if variable.name == "sv_password" && text.as_bytes().len() > Assignment::PASSWORD_BYTES {
        return Err(VariableError::LongPassword);
    }
    Ok(text)
}

fn invalid(variable: &'static Variable, found: String) -> VariableError {
    let found = (!variable.is_secret()).then_some(found);
    VariableError::Invalid { name: variable.name, kind: &variable.kind, found }
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.variable.name == other.variable.name && self.value == other.value
    }
}

/// An assignment never shows a secret.
impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.variable.is_secret() {
            true => write!(f, "{} = (hidden)", self.variable.name),
            false => write!(f, "{} = {}", self.variable.name, self.value),
        }
    }
}

impl TryFrom<(String, Value)> for Assignment {
    type Error = VariableError;

    fn try_from((name, value): (String, Value)) -> Result<Self, VariableError> {
        Self::new(&name, value)
    }
}

impl From<Assignment> for (String, Value) {
    fn from(assignment: Assignment) -> Self {
        (assignment.variable.name.into(), assignment.value)
    }
}
