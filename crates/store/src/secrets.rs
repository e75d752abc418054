//! Making secrets, and the forms in which they are safe to store.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use crate::folder::off_thread;

/// A hash takes 19 MiB and a whole core, which a flood of sign-ins must not take from the games.
static HASHERS: Semaphore = Semaphore::const_new(2);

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

/// Argon2id with a fresh salt, as a PHC string.
///
/// # Panics
/// If the password is 4 GiB or longer.
pub async fn hash_password(password: String) -> String {
    on_a_hasher(move || salted_hash(&password)).await
}

/// Without a usable hash this is false and takes as long, so that timing does not tell which
/// accounts exist.
pub async fn verify_password(password: String, hash: Option<String>) -> bool {
    on_a_hasher(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(salted_hash(&password));
            false
        }
    })
    .await
}

fn salted_hash(password: &str) -> String {
    let hash = Argon2::default().hash_password(password.as_bytes());
    hash.expect("the default parameters are valid").to_string()
}

async fn on_a_hasher<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let permit = HASHERS.acquire().await.expect("the semaphore is never closed");
    off_thread(move || {
        // Held here, because the work goes on even if the caller hangs up.
        let _permit = permit;
        work()
    })
    .await
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
