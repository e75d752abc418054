//! Keys by which a device that has signed in before is known again.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// A browser or a game that has signed in to an account before.
///
/// Its key is signed with a secret of the account, such as the password's hash, whose salt nobody
/// outside knows. So no key is stored, every node can check one, and a new secret ends them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Device(u128);

impl Device {
    /// Makes the key for a device that has just signed in.
    pub fn new_key(secret: &str) -> String {
        let device = Self(rand::random());
        let signature = device.signer(secret).finalize().into_bytes();
        let signature = signature.first_chunk().expect("a signature has 32 bytes");
        format!("{:032x}-{:032x}", device.0, u128::from_be_bytes(*signature))
    }

    /// Returns the device that was given `key`, if the key was signed with `secret`.
    pub fn recognize(key: &str, secret: &str) -> Option<Self> {
        let (device, signature) = key.split_once('-')?;
        let device = Self(u128::from_str_radix(device, 16).ok()?);
        let signature = u128::from_str_radix(signature, 16).ok()?.to_be_bytes();
        device.signer(secret).verify_truncated_left(&signature).is_ok().then_some(device)
    }

    fn signer(self, secret: &str) -> Hmac<Sha256> {
        let signer = Hmac::new_from_slice(secret.as_bytes()).expect("any length will do");
        Mac::chain_update(signer, self.0.to_be_bytes())
    }
}
