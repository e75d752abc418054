//! Making secrets, and the forms in which they are safe to store.

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use crate::folder::off_thread;

/// A hash takes 19 MiB and a whole core, which a flood of sign-ins must not take from the games.
static HASHERS: Semaphore = Semaphore::const_new(2);
/// glibc gives back to the system only what is larger than this. Blocks of 19 MiB would stay in its
/// heaps and be split up there, until a busy lobby held a gigabyte. The untouched rest costs nothing.
const ALWAYS_RETURNED_BYTES: usize = 32 << 20;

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
        Some(hash) => {
            // `Output` compares in constant time.
            derive(&password, &hash).is_some_and(|output| hash.hash == Some(output))
        }
        None => {
            std::hint::black_box(salted_hash(&password));
            false
        }
    })
    .await
}

fn salted_hash(password: &str) -> String {
    let recipe = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: ParamsString::try_from(&Params::default()).expect("the defaults are valid"),
        salt: Salt::new(&rand::random::<[u8; 16]>()).ok(),
        hash: None,
    };
    let output = derive(password, &recipe).expect("a password under 4 GiB can be hashed");
    PasswordHash { hash: Some(output), ..recipe }.to_string()
}

/// `None` unless `recipe` names a kind of Argon2, with a salt.
fn derive(password: &str, recipe: &PasswordHash) -> Option<Output> {
    let algorithm = Algorithm::try_from(recipe.algorithm.as_str()).ok()?;
    let version = recipe.version.map(Version::try_from).transpose().ok()?.unwrap_or_default();
    let (params, salt) = (Params::try_from(recipe).ok()?, recipe.salt.as_ref()?);

    let mut blocks = Vec::new();
    blocks.try_reserve(params.block_count().max(ALWAYS_RETURNED_BYTES / Block::SIZE + 1)).ok()?;
    blocks.resize(params.block_count(), Block::default());
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    Argon2::new(algorithm, version, params)
        .hash_password_into_with_memory(password.as_bytes(), salt, &mut output, blocks)
        .ok()?;
    Output::new(&output).ok()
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
