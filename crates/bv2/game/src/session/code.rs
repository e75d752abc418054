//! The codes with which players sign in. Their shape sets them apart from words in the chat.

const DIGITS: &[u8] = b"2345679";
/// No two of these are mistaken for each other.
const SIGNS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ2345679";
/// What each half of a code is drawn from. The two halves make 35 bits.
const HALF: [&[u8]; 4] = [DIGITS, SIGNS, SIGNS, SIGNS];

/// What a player has typed to prove who they are. It is never printed.
#[derive(derive_more::Debug, Clone, PartialEq, Eq)]
#[debug("Code(..)")]
pub struct Code(pub String);

impl Code {
    /// Makes a code such as `7KQM-3XWD`. `below` gives a random number below its argument.
    pub fn draw(mut below: impl FnMut(usize) -> usize) -> Self {
        let mut half = || String::from_iter(HALF.map(|it| char::from(it[below(it.len())])));
        Self(format!("{}-{}", half(), half()))
    }

    /// Returns it in one spelling, since people type it in either case, and with or without its dash.
    pub fn plain(&self) -> String {
        self.0.replace([' ', '-'], "").to_ascii_uppercase()
    }

    /// Returns the first word of a line that ends in a code.
    pub(super) fn find(line: &str) -> Option<Self> {
        line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').find_map(|word| {
            let word = Self(word.into()).plain();
            let end = &word[word.len().checked_sub(2 * HALF.len())?..];
            let fits = end.bytes().zip(HALF.iter().cycle()).all(|(it, signs)| signs.contains(&it));
            fits.then(|| Self(end.into()))
        })
    }
}
