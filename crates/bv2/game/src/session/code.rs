//! The codes with which players sign in. Their shape sets them apart from words in the chat.

// No two of these signs are mistaken for each other.
const DIGITS: &[u8] = b"2345679";
const LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ";
/// What each half of a code is drawn from. The two halves make 41 bits.
const HALF: [&[u8]; 5] = [DIGITS, LETTERS, LETTERS, LETTERS, LETTERS];

/// What a player has typed to prove who they are. It is never printed.
#[derive(derive_more::Debug, Clone, PartialEq, Eq)]
#[debug("Code(..)")]
pub struct Code(pub String);

impl Code {
    /// Makes a code such as `7KQMA-3XWDB`. `below` gives a random number below its argument.
    pub fn draw(mut below: impl FnMut(usize) -> usize) -> Self {
        let mut half = || String::from_iter(HALF.map(|it| char::from(it[below(it.len())])));
        Self(format!("{}-{}", half(), half()))
    }

    /// Returns it in one spelling, since people type it in either case, and with any dash or none.
    pub fn plain(&self) -> String {
        self.0.replace(is_separator, "").to_ascii_uppercase()
    }

    /// Returns the first code in a line. It may be stuck to the word before it.
    pub(super) fn find(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()));
        let pairs = words.windows(2).filter(|it| it[1].len() == HALF.len()).map(|it| it.concat());
        words.iter().map(ToString::to_string).chain(pairs).find_map(|word| {
            let end = word[word.len().checked_sub(2 * HALF.len())?..].to_ascii_uppercase();
            let fits = end.bytes().zip(HALF.iter().cycle()).all(|(it, signs)| signs.contains(&it));
            fits.then_some(Self(end))
        })
    }
}

fn is_separator(sign: char) -> bool {
    !sign.is_ascii_alphanumeric()
}
