//! A client's filter: an SQL `WHERE` clause over a host's keys.
//!
//! ```
//! use lobby_gamespy::{filter::Filter, keys::Keys};
//!
//! let filter = Filter::parse(b"numplayers > 2 and hostname like '%park%'")?;
//! let host = Keys::without_rows([(&b"hostname"[..], &b"Skate Park"[..]), (b"numplayers", b"3")]);
//! assert!(filter.matches(&host));
//! # Ok::<(), lobby_gamespy::filter::Unreadable>(())
//! ```

mod parse;
mod value;

use std::cmp::Ordering;

use self::value::{Arithmetic, Number, Value};
use crate::keys::{Keys, Name};

/// The limit on a filter's length.
pub const MAX_BYTES: usize = 1024;
/// The limit on parentheses, negations and minus signs within each other.
pub const MAX_DEPTH: usize = 32;

/// A filter that has been read. The default matches every host.
#[derive(Debug, Default)]
pub struct Filter(Option<Term>);

/// A text is no filter. Games do send such texts, and should then get every host.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the filter \"{0}\" cannot be read, or is over the limit on length or depth")]
pub struct Unreadable(String);

#[derive(Debug)]
enum Term {
    /// Text, and the number that it spells if it does.
    Literal(Vec<u8>, Option<Number>),
    Key(Name<Vec<u8>>),
    Not(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

#[derive(Debug, Clone, Copy)]
enum Operator {
    Or,
    And,
    Like,
    Compare(fn(Ordering) -> bool),
    Calculate(Arithmetic),
}

impl Filter {
    /// Reads a filter. An empty one matches every host.
    pub fn parse(text: &[u8]) -> Result<Self, Unreadable> {
        if text.trim_ascii().is_empty() {
            return Ok(Self(None));
        }
        let term = Some(text).filter(|text| text.len() <= MAX_BYTES).and_then(parse::filter);
        let quoted = || text[..text.len().min(MAX_BYTES)].escape_ascii().to_string();
        term.map(|term| Self(Some(term))).ok_or_else(|| Unreadable(quoted()))
    }

    /// Tells whether a host with these keys is wanted.
    pub fn matches(&self, keys: &Keys) -> bool {
        self.0.as_ref().is_none_or(|term| term.holds(keys))
    }
}

impl Term {
    fn holds(&self, keys: &Keys) -> bool {
        self.evaluate(keys).is_true()
    }

    fn evaluate<'a>(&'a self, keys: &'a Keys) -> Value<'a> {
        let (operator, [left, right]) = match self {
            Self::Literal(text, number) => return Value::Text(text, *number),
            Self::Key(name) => return Value::of(keys.get(name)),
            Self::Not(term) => return (!term.holds(keys)).into(),
            Self::Binary(operator, sides) => (operator, &**sides),
        };
        let both = || (left.evaluate(keys), right.evaluate(keys));
        match *operator {
            Operator::Or => (left.holds(keys) || right.holds(keys)).into(),
            Operator::And => (left.holds(keys) && right.holds(keys)).into(),
            Operator::Like => value::is_like(both()).into(),
            Operator::Compare(accepts) => accepts(value::compare(both())).into(),
            Operator::Calculate(arithmetic) => Value::Number(arithmetic.apply(both())),
        }
    }
}
