//! A hash of the command stream, for telling whether two runs drew the same.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use xxhash_rust::xxh3::Xxh3Default;
use zerocopy::{Immutable, IntoBytes};

use super::Es;

/// Passes every call on to another device, and hashes it with its uploads.
pub struct Hashed {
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

impl fmt::Debug for Hashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hashed").field(&self.digest).finish()
    }
}

/// Reads the hash of a [`Hashed`] device after that has been given away.
#[derive(Clone)]
pub struct Digest(Rc<RefCell<Xxh3Default>>);

impl Digest {
    /// Returns the hash of everything that has reached the device so far.
    pub fn value(&self) -> u64 {
        self.0.borrow().digest()
    }

    pub(super) fn add(&self, argument: impl Argument) {
        let mut hash = self.0.borrow_mut();
        hash.update(&(argument.bytes().len() as u32).to_le_bytes());
        hash.update(argument.bytes());
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.value())
    }
}

/// Something that can be hashed. Values are hashed as they lie in memory: every platform that we
/// build for is little-endian.
pub(super) trait Argument {
    fn bytes(&self) -> &[u8];
}

impl<T: IntoBytes + Immutable + ?Sized> Argument for &T {
    fn bytes(&self) -> &[u8] {
        (**self).as_bytes()
    }
}

macro_rules! by_value {
    ($($kind:ty),*) => {$(
        impl Argument for $kind {
            fn bytes(&self) -> &[u8] {
                self.as_bytes()
            }
        }
    )*};
}

by_value!(bool, u32, i32, f32, [bool; 4], [i32; 4], [f32; 4]);
