//! Storage keys: `main/maps/My map.bvm` is kept as `main--maps--My_20map.bvm`.
//!
//! A key has at most 128 bytes from `A-Za-z0-9._-`, and stands for exactly one path. A byte that is
//! outside that alphabet, or could be misread, is written as `_` and two hex digits.

use std::io::{Error, ErrorKind, Result};

use crate::path;

/// The longest key, after escaping. A file whose path needs more cannot be written.
pub const MAX_BYTES: usize = 128;

/// Returns the key for a path.
pub fn encode(path: &str) -> Result<String> {
    let names: Vec<String> = path::parse(path)?.into_iter().map(escape).collect();
    let mut key = names.join("--");
    if is_device(&key) {
        key = format!("_{:02X}{}", key.as_bytes()[0], &key[1..]);
    }
    if !(1..=MAX_BYTES).contains(&key.len()) {
        return Err(Error::new(
            ErrorKind::InvalidFilename,
            format!("a storage key has 1 to {MAX_BYTES} bytes"),
        ));
    }
    Ok(key)
}

/// Returns the path for a key, unless the key is not one that [`encode`] makes.
pub fn decode(key: &str) -> Option<String> {
    let escaped = key.replace("--", "/");
    let mut rest = escaped.as_bytes();
    let mut path = Vec::new();
    while let [first, after @ ..] = rest {
        let code = hex(after).filter(|_| *first == b'_');
        path.push(code.unwrap_or(*first));
        rest = if code.is_some() { &after[2..] } else { after };
    }
    String::from_utf8(path).ok().filter(|path| encode(path).is_ok_and(|again| again == key))
}

fn escape(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut escaped = String::new();
    for (at, &byte) in bytes.iter().enumerate() {
        let after = &bytes[at + 1..];
        let plain = match byte {
            b'-' => at > 0 && after.first().is_some_and(|&next| next != b'-'),
            b'_' => hex(after).is_none(),
            _ => byte == b'.' || byte.is_ascii_alphanumeric(),
        };
        if plain { escaped.push(byte.into()) } else { escaped += &format!("_{byte:02X}") }
    }
    escaped
}

fn hex(bytes: &[u8]) -> Option<u8> {
    let digit = |at: usize| char::from(*bytes.get(at)?).to_digit(16);
    Some((digit(0)? * 16 + digit(1)?) as u8)
}

/// Returns whether Windows takes a file of this name for a device, as it does in any folder.
fn is_device(key: &str) -> bool {
    let stem = key.split('.').next().unwrap_or(key).to_ascii_uppercase();
    match stem.as_bytes() {
        [port @ .., b'0'..=b'9'] => matches!(port, b"COM" | b"LPT"),
        stem => matches!(stem, b"CON" | b"PRN" | b"AUX" | b"NUL"),
    }
}
