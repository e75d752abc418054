//! A hash of the command stream, for telling whether two runs drew the same.

use std::cell::RefCell;
use std::rc::Rc;

use xxhash_rust::xxh3::Xxh3Default;

use super::Es;

/// Passes every call on to another device, and hashes it with its uploads.
#[derive(derive_more::Debug)]
pub struct Hashed {
    #[debug(skip)]
    pub(super) device: Box<dyn Es>,
    pub(super) digest: Digest,
}

impl Hashed {
    /// Wraps a device, and also returns the way to read the hash, since a context takes the device
    /// for itself.
    pub fn new(device: Box<dyn Es>) -> (Self, Digest) {
        let digest = Digest(Rc::default());
        (Self { device, digest: digest.clone() }, digest)
    }
}

/// Reads the hash of a [`Hashed`] device after that has been given away.
#[derive(Clone, derive_more::Debug)]
#[debug("{:016x}", self.value())]
pub struct Digest(Rc<RefCell<Xxh3Default>>);

impl Digest {
    /// Returns the hash of everything that has reached the device so far.
    pub fn value(&self) -> u64 {
        self.0.borrow().digest()
    }

    /// Hashes an argument as it lies in memory: every platform that we build for is little-endian.
    pub(super) fn add(&self, argument: &[u8]) {
        let mut hash = self.0.borrow_mut();
        hash.update(&(argument.len() as u32).to_le_bytes());
        hash.update(argument);
    }
}
