//! What a cell holds, and how SQLite converts it.

/// A cell, in one of SQLite's five storage classes.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// SQL's `NULL`, which C sees as a null pointer.
    Null,
    /// A numeric column also keeps whole reals and digits in text as this.
    Integer(i64),
    /// As text it has 15 significant digits.
    Real(f64),
    /// Not always UTF-8: the game stores names in its own code page.
    Text(Vec<u8>),
    /// Bytes that no column's type converts.
    Blob(Vec<u8>),
}

impl Value {
    /// As `sqlite3_get_table` gives it.
    pub fn to_text(&self) -> Option<Vec<u8>> {
        match self {
            Self::Null => None,
            Self::Integer(integer) => Some(integer.to_string().into()),
            Self::Real(real) => Some(real_to_text(*real).into()),
            Self::Text(bytes) | Self::Blob(bytes) => Some(bytes.clone()),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// Fifteen significant digits, and always a decimal point.
fn real_to_text(real: f64) -> String {
    let scientific = format!("{real:.14e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return if real < 0.0 { "-Inf" } else { "Inf" }.into();
    };
    let trim = |digits: &str| {
        let digits = if digits.contains('.') { digits.into() } else { format!("{digits}.") };
        let digits = digits.trim_end_matches('0');
        if digits.ends_with('.') { format!("{digits}0") } else { digits.into() }
    };
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent @ -4..15 => trim(&format!("{real:.*}", (14 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

/// The kind of value that a column prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Affinity {
    Text,
    Numeric,
    Real,
    None,
}

impl Affinity {
    pub fn of(declared_type: &str) -> Self {
        let declared = declared_type.to_ascii_uppercase();
        let has = |parts: &[&str]| parts.iter().any(|part| declared.contains(part));
        match () {
            _ if has(&["INT"]) => Self::Numeric,
            _ if has(&["CHAR", "CLOB", "TEXT"]) => Self::Text,
            _ if has(&["BLOB"]) || declared.is_empty() => Self::None,
            _ if has(&["REAL", "FLOA", "DOUB"]) => Self::Real,
            _ => Self::Numeric,
        }
    }

    pub fn apply(self, value: Value) -> Value {
        match (self, &value) {
            (Self::Text, Value::Integer(_) | Value::Real(_)) => {
                value.to_text().map_or(value, Value::Text)
            }
            (Self::Numeric | Self::Real, Value::Text(text)) => {
                parse_number(text).map_or(value, |number| self.apply(number))
            }
            (Self::Real, &Value::Integer(integer)) => Value::Real(integer as f64),
            (Self::Numeric, &Value::Real(real)) if real as i64 as f64 == real => {
                Value::Integer(real as i64)
            }
            _ => value,
        }
    }
}

fn parse_number(text: &[u8]) -> Option<Value> {
    let text = str::from_utf8(text).ok()?.trim();
    let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Real);
    text.parse().ok().map(Value::Integer).or_else(real)
}
