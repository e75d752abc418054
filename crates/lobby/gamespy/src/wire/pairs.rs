//! Text of the form `\name\value\name\value`, which has no escapes.

use std::str::FromStr;

use crate::keys::Pair;
use crate::listing::parse;

/// Marks the end of a message.
pub const FINAL: &[u8] = br"\final\";

/// Splits text into its pairs. A last name may lack its value.
pub fn split(text: &[u8]) -> impl Iterator<Item = Pair<'_>> {
    let mut parts = text.split(|&byte| byte == b'\\').skip(1);
    std::iter::from_fn(move || Some((parts.next()?, parts.next().unwrap_or_default())))
}

/// Returns the first value that has this name.
pub fn find<'a>(text: &'a [u8], wanted: &str) -> Option<&'a [u8]> {
    split(text).find(|(name, _)| name.eq_ignore_ascii_case(wanted.as_bytes())).map(|(_, it)| it)
}

/// Returns the number that has this name, or 0 if there is none.
pub fn number<T: FromStr + Default>(text: &[u8], wanted: &str) -> T {
    find(text, wanted).and_then(parse).unwrap_or_default()
}

/// Appends a backslash and a value, in such a way that the value can neither pass for two nor end the
/// message.
pub fn append(text: &mut Vec<u8>, value: &[u8]) {
    text.push(b'\\');
    text.extend(value.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }));
    if value == b"final" {
        text.push(b' ');
    }
}
