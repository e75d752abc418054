//! Turns bytes that name no encoding into text: a file as an editor saved it, or a string from C.
//!
//! ```
//! for saved in ["Zoé".as_bytes(), b"Zo\xe9", b"\xff\xfeZ\0o\0\xe9\0"] {
//!     assert_eq!(decode::text(saved).0, "Zoé");
//! }
//! ```

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with a byte order mark, or Windows-1252, and says which it was.
pub fn text(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A name has too few accents to tell code pages apart, so all of them count as the Western one.
    let is_utf8 = detector.guess(None, Utf8Detection::Allow) == UTF_8;
    let (text, encoding, _) = if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    (text, encoding)
}
