//! Map names, which clients turn into file names.

use std::cmp::Ordering;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A name that is safe to send to a client. It keeps its spelling, but compares without regard to
/// ASCII case, like the Windows file names it began as.
#[derive(Clone, Debug, Serialize, Deserialize, derive_more::Display)]
#[serde(try_from = "String", into = "String")]
pub struct MapName(Box<str>);

/// Why a text cannot name a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum NameError {
    #[error("a map name cannot be empty")]
    Empty,
    #[error("a map name has at most {max} bytes, where an accented letter takes two or three, and this one has {0}; shorten it", max = MapName::MAX_BYTES)]
    TooLong(usize),
    #[error("a map name cannot contain {0:?}; leave that out")]
    Forbidden(String),
}

impl MapName {
    /// The longest name, which is what fits in the protocol's 16-byte field beside the terminator.
    pub const MAX_BYTES: usize = 15;

    /// Returns the name in the letter case that it was given in.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn folded(&self) -> impl Iterator<Item = u8> {
        self.0.bytes().map(|byte| byte.to_ascii_lowercase())
    }
}

impl FromStr for MapName {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        // Clients save the download under this name, and pass it through printf.
        let is_forbidden = |c: char| c.is_control() || matches!(c, '/' | '\\' | ':' | '%');
        if name.is_empty() {
            Err(NameError::Empty)
        } else if name.len() > Self::MAX_BYTES {
            Err(NameError::TooLong(name.len()))
        } else if let Some(part) = name.matches(is_forbidden).chain(name.matches("..")).next() {
            Err(NameError::Forbidden(part.into()))
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl TryFrom<String> for MapName {
    type Error = NameError;

    fn try_from(name: String) -> Result<Self, NameError> {
        name.parse()
    }
}

impl From<MapName> for String {
    fn from(name: MapName) -> Self {
        name.0.into()
    }
}

impl PartialEq for MapName {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for MapName {}

impl Ord for MapName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded().cmp(other.folded())
    }
}

impl PartialOrd for MapName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
