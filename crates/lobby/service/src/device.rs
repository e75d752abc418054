//! Keys by which a device that has signed in before is known again.
//!
//! A key is signed with the profile's password hash, whose salt nobody outside knows. So none is
//! stored, every node can check one, and a new password ends them all.

use hmac::{Hmac, KeyInit, Mac};
use lobby_core::nat::Key;
use sha2::Sha256;

use crate::new_key;

pub(crate) fn new_device_key(password_hash: &str) -> String {
    let device = new_key();
    let signature = signer(device, password_hash).finalize().into_bytes();
    format!("{device}-{}", Key(*signature.first_chunk().expect("a signature has 32 bytes")))
}

/// The device that was given `key`, if it was under this password.
pub(crate) fn recognize(key: &str, password_hash: &str) -> Option<Key> {
    let (device, signature) = key.split_once('-')?;
    let (device, Key(signature)) = (device.parse().ok()?, signature.parse().ok()?);
    signer(device, password_hash).verify_truncated_left(&signature).is_ok().then_some(device)
}

fn signer(Key(device): Key, password_hash: &str) -> Hmac<Sha256> {
    let signer = Hmac::new_from_slice(password_hash.as_bytes()).expect("any length will do");
    Mac::chain_update(signer, device)
}
