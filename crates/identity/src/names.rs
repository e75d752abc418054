//! Which names and labels are acceptable, and when two names are the same.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// A name, a label or another short text is not acceptable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum BadLine {
    #[error("{0} must be one line, without control characters")]
    Control(&'static str),
    #[error("{0} must have {least} to {most} characters", least = .1.start(), most = .1.end())]
    Length(&'static str, RangeInclusive<usize>),
}

/// Trims `text`, and checks that it is one line of `length` characters. An error calls it `what`.
pub fn one_line<'a>(
    what: &'static str,
    text: &'a str,
    length: RangeInclusive<usize>,
) -> Result<&'a str, BadLine> {
    let text = text.trim();
    if text.chars().any(char::is_control) {
        return Err(BadLine::Control(what));
    }
    if length.contains(&text.chars().count()) {
        Ok(text)
    } else {
        Err(BadLine::Length(what, length))
    }
}

/// Returns the form in which names are compared: in lower case, with one way to write an accent.
pub(crate) fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().nfc().collect()
}
