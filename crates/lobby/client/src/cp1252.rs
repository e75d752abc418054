//! Windows-1252, in which old games keep their text. The service speaks UTF-8.
//!
//! ```
//! use rejoin_lobby::cp1252;
//!
//! assert_eq!(cp1252::decode(b"C\x9cur"), "Cœur");
//! assert_eq!(cp1252::encode("Cœur 愛"), b"C\x9cur ?");
//! ```

use encoding_rs::WINDOWS_1252;

/// Decodes Windows-1252. Every byte stands for a character, so it cannot fail.
pub fn decode(text: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(text).0.into_owned()
}

/// Encodes text with one byte for each character, and `?` where the code page has none.
pub fn encode(text: &str) -> Vec<u8> {
    let byte = |character: char| match *WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] => byte,
        // encoding_rs has written an HTML character reference.
        _ => b'?',
    };
    text.chars().map(byte).collect()
}
