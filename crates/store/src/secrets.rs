//! Making secrets, and the forms in which they are safe to store.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// 256 random bits as 43 characters that are safe in URLs and cookies.
pub fn new_secret() -> String {
    URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

/// 12 random hex digits.
pub fn new_id() -> String {
    hex(&rand::random::<[u8; 6]>())
}

/// SHA-256 in hex: enough for a [`new_secret`], which cannot be guessed, but not for a password.
pub fn digest(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
