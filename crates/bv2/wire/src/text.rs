//! Game text: single bytes in the game's own character set, with colour codes.

use std::fmt;

use derive_more::Debug;
use unicode_normalization::UnicodeNormalization;

use crate::layout::Field;

/// The glyphs of bytes 0x80 to 0x9F. The game's font has none above.
const ACCENTS: [char; 32] = [
    'Ç', 'ü', 'é', 'â', 'ä', 'à', 'å', 'ç', 'ê', 'ë', 'è', 'ï', 'î', 'ì', 'Ä', 'Å', //
    'É', 'æ', 'Æ', 'ô', 'ö', 'ò', 'û', 'ù', 'ÿ', 'Ö', 'Ü', 'ø', '£', 'Ø', '×', 'ª',
];

/// A name, a chat line or any other text of the game. It never holds a NUL.
///
/// Bytes 1 to 9 change the colour. `Display` leaves them out and never prints a control character.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[debug("\"{}\"", _0.escape_ascii())]
#[serde(from = "Vec<u8>")]
pub struct Text(Box<[u8]>);

impl Text {
    /// The longest console line, without its terminator.
    pub const LINE_BYTES: usize = 511;

    /// Takes `bytes` up to the first NUL.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.split(|&byte| byte == 0).next().unwrap_or_default().into())
    }

    /// Joins pieces of game text.
    pub fn concat(pieces: &[&[u8]]) -> Self {
        Self::from_bytes(&pieces.concat())
    }

    /// Reads text as operators type it: `^1` to `^9` are colours.
    pub fn from_markup(markup: &str) -> Self {
        let mut bytes = Vec::with_capacity(markup.len());
        let markup = Self::simplify(markup);
        let mut characters = markup.chars().peekable();
        while let Some(character) = characters.next() {
            match characters.next_if(|next| character == '^' && matches!(next, '1'..='9')) {
                Some(digit) => bytes.push(digit as u8 - b'0'),
                None => bytes.push(Self::byte_for(character).unwrap_or(b'?')),
            }
        }
        Self::from_bytes(&bytes)
    }

    /// Reads text as [`Text::from_markup`] does, but fails with the first character that the game
    /// cannot show.
    pub fn try_from_markup(markup: &str) -> Result<Self, char> {
        Self::literal(markup).map(|_| Self::from_markup(markup))
    }

    /// Takes `text` with no colour codes, or gives the first character that the game cannot show.
    pub fn literal(text: &str) -> Result<Self, char> {
        let byte = |c: char| Self::byte_for(c).filter(|_| !c.is_control()).ok_or(c);
        Self::simplify(text).chars().map(byte).collect::<Result<Vec<_>, _>>().map(Self::from)
    }

    /// Undoes what phones and word processors do to plain text, and joins accents to their letters.
    /// Every conversion to game text starts with this.
    pub fn simplify(text: &str) -> String {
        let is_invisible = |c: &char| {
            matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
        };
        let text: String = text.chars().filter(|c| !is_invisible(c)).nfc().map(plain).collect();
        text.replace('…', "...").replace('ß', "ss").replace('œ', "oe").replace('Œ', "OE")
    }

    /// Returns the text with `^1` to `^9` in place of the colour codes, as they were typed.
    pub fn spelt_out(&self) -> Self {
        let spell = |&byte: &u8| if is_colour(byte) { vec![b'^', b'0' + byte] } else { vec![byte] };
        Self(self.0.iter().flat_map(spell).collect())
    }

    /// Writes the text as operators type it, which is the inverse of [`Text::from_markup`].
    pub fn to_markup(&self) -> String {
        let mut markup = String::new();
        for &byte in &self.0 {
            match is_colour(byte) {
                true => markup.extend(['^', char::from(b'0' + byte)]),
                false => markup.push(glyph(byte)),
            }
        }
        markup
    }

    /// Returns the byte that stands for `character` or for its plain form, if the game has one.
    pub fn byte_for(character: char) -> Option<u8> {
        let character = plain(character);
        match character.is_ascii() {
            true => Some(character as u8),
            false => ACCENTS.iter().position(|&accent| accent == character).map(|i| 0x80 + i as u8),
        }
    }

    /// Returns the bytes, with its colour codes, and without a terminator.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Returns whether there are no bytes at all. A text of colour codes alone is not empty.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the first `bytes` bytes.
    pub fn cut(self, bytes: usize) -> Self {
        match self.0.len() > bytes {
            true => Self(self.0[..bytes].into()),
            false => self,
        }
    }

    /// Compares as the game compares names: without colours or case, and as clients are shown them.
    pub fn looks_like(&self, other: &Self) -> bool {
        fn visible(text: &Text) -> impl Iterator<Item = u8> {
            let bytes = text.0.iter().filter(|&&byte| !is_colour(byte));
            bytes.map(|&byte| harmless(byte).to_ascii_lowercase())
        }
        visible(self).eq(visible(other))
    }
}

/// Returns the ASCII form of a typographic quote, dash or space.
fn plain(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '′' | '´' | '‹' | '›' => '\'',
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    }
}

fn is_colour(byte: u8) -> bool {
    matches!(byte, 1..=9)
}

fn glyph(byte: u8) -> char {
    match byte {
        0x20..=0x7e => byte.into(),
        0x80..=0x9f => ACCENTS[usize::from(byte - 0x80)],
        0xa0.. => '?',
        _ => ' ',
    }
}

/// Replaces a byte that is unsafe to send. Original clients use what they receive as a printf
/// format, so a `%` can crash them.
fn harmless(byte: u8) -> u8 {
    match byte {
        b'%' => b'#',
        0x0a..0x20 | 0x7f => b' ',
        _ => byte,
    }
}

/// Characters that the game cannot show become `?`.
impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let byte = |character| Self::byte_for(character).unwrap_or(b'?');
        Self::simplify(text).chars().map(byte).collect::<Vec<_>>().into()
    }
}

impl From<Vec<u8>> for Text {
    fn from(bytes: Vec<u8>) -> Self {
        Self::from_bytes(&bytes)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let visible = self.0.iter().filter(|&&byte| !is_colour(byte));
        f.pad(&visible.map(|&byte| glyph(byte)).collect::<String>())
    }
}

/// The last byte of a field is always the terminator.
impl Field for Text {
    fn put(&self, bytes: &mut [u8]) {
        let room = bytes.len() - 1;
        for (place, &byte) in bytes[..room].iter_mut().zip(&self.0) {
            *place = harmless(byte);
        }
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Some(Self::from_bytes(&bytes[..bytes.len() - 1]))
    }
}

/// A password or its hash, on its way to the server. It travels verbatim and is never printed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[debug("Secret(..)")]
pub struct Secret(Text);

impl Secret {
    /// Returns whether the client gave none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the secret as it was typed, up to `bytes`, whether or not the client made a colour
    /// code of `^2`.
    pub fn spelt_out(&self, bytes: usize) -> Self {
        Self(self.0.spelt_out().cut(bytes))
    }

    /// Compares without ASCII case, as the game does, and without stopping at a difference.
    pub fn matches(&self, expected: &[u8]) -> bool {
        let given = self.0.as_bytes();
        let differences = given
            .iter()
            .zip(expected)
            .map(|(a, b)| a.to_ascii_lowercase() ^ b.to_ascii_lowercase());
        differences.fold(0, |all, one| all | one) == 0 && given.len() == expected.len()
    }
}

impl<T: Into<Text>> From<T> for Secret {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl Field for Secret {
    fn put(&self, bytes: &mut [u8]) {
        let length = self.0.0.len().min(bytes.len() - 1);
        bytes[..length].copy_from_slice(&self.0.0[..length]);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Text::get(bytes).map(Self)
    }
}
