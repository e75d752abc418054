//! The made-up hardware address by which servers know one installation.

use std::fmt;

/// A hardware address. Store its `Display` form, and read that back with [`Mac::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mac(pub [u8; 6]);

impl Mac {
    /// Makes an address that is marked as locally administered and unicast, so that it is no real
    /// adapter's.
    pub fn made_up(random: u64) -> Self {
        let [a, b, c, d, e, f, ..] = random.to_le_bytes();
        Self([a & !1 | 2, b, c, d, e, f])
    }

    /// Reads six hex pairs joined by `-`, and returns `None` for anything else.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = text.trim().split('-').map(|pair| u8::from_str_radix(pair, 16).ok());
        bytes.collect::<Option<Vec<u8>>>()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Mac {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|byte| format!("{byte:02x}")).join("-"))
    }
}
