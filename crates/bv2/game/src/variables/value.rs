//! The types that variables come in, and how each is written.

use std::fmt;
use std::ops::RangeInclusive;

use bv2_wire::{GameType, Text};

/// A variable's type, with its range.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A switch, typed as `true` or `false`.
    Bool,
    /// A whole number. A console line writes it as C does, so `0x10` is 16 and `010` is 8.
    Int(RangeInclusive<i32>),
    /// A number with a fraction. Its range also keeps out NaN and the infinities.
    Float(RangeInclusive<f32>),
    /// Text, which is the rest of the line, up to [`Kind::TEXT_BYTES`].
    Text,
}

/// What a variable holds. Only an [`Assignment`](super::Assignment) has been checked against a range.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// The value of a [`Kind::Bool`].
    Bool(bool),
    /// The value of a [`Kind::Int`], which includes the game type's code.
    Int(i32),
    /// The value of a [`Kind::Float`].
    Float(f32),
    /// The value of a [`Kind::Text`], which is shown as markup, without quotes.
    #[display("{}", _0.to_markup())]
    Text(Text),
}

impl Kind {
    /// The longest text that a variable holds, colour codes included.
    pub const TEXT_BYTES: usize = 255;

    /// Reads a value as the original does: text is the rest of the line, anything else one word.
    pub(super) fn parse(&self, typed: &[u8]) -> Option<Value> {
        let word = typed.split(|&byte| byte == b' ').next().unwrap_or_default();
        let word = String::from_utf8_lossy(unquote(word)).to_ascii_lowercase();
        match self {
            Self::Bool => word.parse().ok().map(Value::Bool),
            Self::Int(_) => c_integer(&word).map(Value::Int),
            Self::Float(_) => word.parse().ok().map(Value::Float),
            Self::Text => Some(Value::Text(Text::from_bytes(unquote(typed)))),
        }
    }

    pub(super) fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Bool, Value::Bool(_)) => true,
            (Self::Int(range), Value::Int(number)) => range.contains(number),
            (Self::Float(range), Value::Float(number)) => range.contains(number),
            (Self::Text, Value::Text(text)) => text.as_bytes().len() <= Self::TEXT_BYTES,
            _ => false,
        }
    }
}

pub(super) fn unquote(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix(b"\"").unwrap_or(text);
    text.strip_suffix(b"\"").unwrap_or(text)
}

/// Reads a number as C does, so `0x10` is 16 and `010` is 8.
fn c_integer(word: &str) -> Option<i32> {
    match word.as_bytes() {
        [b'0', b'x', ..] => i32::from_str_radix(&word[2..], 16).ok(),
        [b'0', _, ..] => i32::from_str_radix(word, 8).ok(),
        _ => word.parse().ok(),
    }
}

/// Says what an operator should type, for messages and help.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("true or false"),
            Self::Int(range) if *range.end() == i32::MAX => {
                write!(f, "a whole number of {} or more", range.start())
            }
            Self::Int(range) => {
                write!(f, "a whole number from {} to {}", range.start(), range.end())
            }
            Self::Float(range) if *range.end() == f32::MAX => {
                write!(f, "a number of {} or more", range.start())
            }
            Self::Float(range) => write!(f, "a number from {} to {}", range.start(), range.end()),
            Self::Text => write!(f, "text of up to {} characters", Self::TEXT_BYTES),
        }
    }
}

impl Value {
    /// Returns the value as it follows `set <name> `.
    pub(super) fn to_game_text(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => [b"\"", text.as_bytes(), b"\""].concat(),
            other => other.to_string().into_bytes(),
        }
    }
}

/// A field's type. `store` is given only values that the variable's [`Kind`] admits.
pub(super) trait Typed {
    fn load(&self) -> Value;
    fn store(&mut self, value: Value);
}

macro_rules! typed {
    ($($type:ty => $variant:ident),*) => {$(
        impl Typed for $type {
            fn load(&self) -> Value {
                Value::$variant(self.to_owned().into())
            }

            fn store(&mut self, value: Value) {
                if let Value::$variant(value) = value && let Some(value) = Self::try_from(value).into_iter().next() {
                    *self = value;
                }
            }
        }
    )*};
}

typed!(bool => Bool, i32 => Int, u16 => Int, u8 => Int, f32 => Float, Text => Text);

impl Typed for GameType {
    fn load(&self) -> Value {
        Value::Int(self.code().into())
    }

    fn store(&mut self, value: Value) {
        *self = Self::ALL.into_iter().find(|game_type| game_type.load() == value).unwrap_or(*self);
    }
}
