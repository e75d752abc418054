//! Making secrets, and the forms in which they are safe to store.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// Returns 256 random bits as 43 characters that are safe in URLs and cookies.
pub fn new_secret() -> String {
    URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

/// Returns 12 random hex digits.
pub fn new_id() -> String {
    hex::encode(rand::random::<[u8; 6]>())
}

/// Returns the SHA-256 in hex. That hides a [`new_secret`], but not a password, which can be guessed.
pub fn digest(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
