//! Turns bytes that name no encoding into text: a file as an editor saved it, or a string from C.
//!
//! ```
//! for saved in ["Zoé".as_bytes(), b"Zo\xe9", b"\xff\xfeZ\0o\0\xe9\0"] {
//!     assert_eq!(decode::text(saved).0, "Zoé");
//! }
//! assert_eq!(decode::lines(b"\xef\xbb\xbfZo\xe9\r\nZo\xc3\xa9"), "Zoé\r\nZoé");
//! assert_eq!(decode::name(b"Zo\xe9\x92s"), "Zoé\u{92}s");
//! ```

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with a byte order mark, or Windows-1252, and says which it was.
pub fn text(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let (text, encoding, _) = if is_utf8(bytes) { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    (text, encoding)
}

/// Decodes each line as [`text`], since a line that was added later may be in another encoding.
pub fn lines(bytes: &[u8]) -> String {
    match Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)) {
        (encoding, _) if !encoding.is_ascii_compatible() => text(bytes).0.into(),
        (_, mark) => {
            let lines = bytes[mark..].split_inclusive(|byte| b"\r\n".contains(byte));
            lines.map(|line| text(line).0).collect()
        }
    }
}

/// Decodes UTF-8 or Latin-1. Ports store files under these names, so they must never read otherwise.
pub fn name(bytes: &[u8]) -> Cow<'_, str> {
    if is_utf8(bytes) {
        String::from_utf8_lossy(bytes)
    } else {
        encoding_rs::mem::decode_latin1(bytes)
    }
}

/// A name has too few accents to tell code pages apart, so only this much of the guess is used.
fn is_utf8(bytes: &[u8]) -> bool {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow) == UTF_8
}
