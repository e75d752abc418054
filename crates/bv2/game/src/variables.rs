//! The 82 server variables: typed fields for the rules, and a table for whoever sets them by name.

mod assignment;
mod password;
mod table;
mod value;

use std::collections::BTreeMap;

pub use assignment::{Assignment, VariableError};
use bv2_wire::Text;
pub use table::{VARIABLES, Variables};
pub use value::{Kind, Value};

/// How many variables, from the top of the table, make up the state dump.
const DUMPED: usize = 72;

/// One row of the table.
#[derive(Debug)]
pub struct Variable {
    /// The name as `set` takes it, in the original's spelling.
    pub name: &'static str,
    /// The values that it accepts.
    pub kind: Kind,
    help: &'static str,
    get: fn(&Variables) -> Value,
    set: fn(&mut Variables, Value),
}

impl Variable {
    /// Looks a name up in any letter case.
    pub fn named(name: &str) -> Result<&'static Self, VariableError> {
        VARIABLES.iter().find(|variable| variable.name.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names = VARIABLES.iter().map(|variable| variable.name);
                VariableError::Unknown {
                    name: name.into(),
                    nearest: crate::command::nearest(name, names),
                }
            },
        )
    }

    /// Returns what it means, as the manual has it.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// Returns its value in `variables`. A secret is not hidden: see [`Variable::is_secret`].
    pub fn value(&self, variables: &Variables) -> Value {
        (self.get)(variables)
    }

    /// Returns whether the value must stay out of messages, logs and demos.
    pub fn is_secret(&self) -> bool {
        self.name == "sv_password" || self.is_private()
    }

    /// Returns whether clients are never told of this variable at all.
    fn is_private(&self) -> bool {
        !self.name.starts_with("sv_")
    }

    fn announce(&self, value: &[u8]) -> Text {
        let value = if self.is_secret() { b"\"\"" } else { value };
        Text::concat(&[b"set ", self.name.as_bytes(), b" ", value])
    }
}

impl Variables {
    /// Returns whether the game is listed and has no password, so that its results may be public.
    pub fn is_open_to_all(&self) -> bool {
        self.public && self.password.is_empty()
    }

    /// Returns the variables for pro rules, with the weapon values that the game shipped with.
    pub fn pro() -> Self {
        Self {
            server_type: 1,
            shotgun_drop_radius: 0.35,
            flame_damage: 0.065,
            sniper_damage: 0.34,
            photon_coefficient: 0.65,
            photon_distance_multiplier: 0.65,
            photon_vertical_shift: 0.5,
            photon_horizontal_shift: 2.0,
            ..Self::default()
        }
    }

    /// Returns how many can play at once, under `sv_maxPlayer` and `sv_maxPlayerInGame`.
    pub fn places_in_game(&self) -> u8 {
        match self.max_players_in_game {
            0 => self.max_players,
            limit => limit.min(self.max_players),
        }
    }

    /// Returns the `set` lines of the state dump, in the original's order and format.
    pub(crate) fn dump(&self) -> impl Iterator<Item = Text> {
        VARIABLES[..DUMPED].iter().map(|variable| {
            variable.announce(&match variable.value(self) {
                Value::Float(number) => format!("{number:.6}").into_bytes(),
                value => value.to_game_text(),
            })
        })
    }
}

/// Variables are stored by name, so that the table may grow and change order.
impl serde::Serialize for Variables {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(VARIABLES.iter().map(|variable| (variable.name, variable.value(self))))
    }
}

impl<'de> serde::Deserialize<'de> for Variables {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut variables = Self::default();
        for (name, value) in BTreeMap::<String, Value>::deserialize(deserializer)? {
            match (name.as_str(), value) {
                // A driver's "any free port" is not a value that `set` accepts.
                ("sv_port", Value::Int(port)) if port < 1024 => variables.port = port.max(0) as u16,
                (name, value) => Assignment::new(name, value)
                    .map_err(serde::de::Error::custom)?
                    .apply(&mut variables),
            }
        }
        Ok(variables)
    }
}
