//! How a session is named.

use std::fmt;
use std::sync::Arc;

/// A session's name in URLs and logs: lower-case letters, digits, `-`, `_` and inner dots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(Arc<str>);

impl SessionId {
    const MAX_STEM_CHARS: usize = 48;

    /// The id closest to `name` that is not `taken`.
    pub fn like(name: &str, taken: impl Fn(&str) -> bool) -> Self {
        let safe = |c: char| match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' => c.to_ascii_lowercase(),
            _ => '-',
        };
        let stem: String = name.chars().take(Self::MAX_STEM_CHARS).map(safe).collect();
        let stem = match stem.trim_matches(['-', '.']) {
            "" => "session",
            stem => stem,
        };
        let (mut id, mut copy) = (stem.to_owned(), 1);
        while taken(&id) {
            copy += 1;
            id = format!("{stem}-{copy}");
        }
        Self(id.into())
    }

    /// An id that no session has.
    pub(crate) fn nobody() -> Self {
        Self("".into())
    }

    /// The id as text, which needs no escaping in a URL or a file name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SessionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_safe_in_a_url_and_unique() {
        let id = |name| SessionId::like(name, |id| ["ctf", "ctf-2"].contains(&id)).to_string();

        assert_eq!(id("Friday Flags/1.5"), "friday-flags-1.5");
        assert_eq!(id("CTF"), "ctf-3");
        assert_eq!(id(".."), "session");
    }
}
