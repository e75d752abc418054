//! GameSpy's formats and ciphers. Nothing here keeps a table, and all integers are big-endian.

pub mod cd_key;
pub mod chat;
pub mod dns;
pub mod enctype_2;
pub mod enctype_x;
pub mod legacy;
pub mod list;
pub mod natneg;
pub mod pairs;
pub mod presence;
pub mod proof;
pub mod qr1;
pub mod qr2;
pub mod stats;

use std::net::{Ipv4Addr, SocketAddrV4};

use md5::{Digest, Md5};
use subtle::ConstantTimeEq;

/// Hosts report to this UDP port.
pub const REPORTING_PORT: u16 = 27900;
/// Players negotiate through this UDP port.
pub const NEGOTIATION_PORT: u16 = 27901;
/// Games from before late 2002 get their list from this TCP port.
pub const LEGACY_LIST_PORT: u16 = 28900;
/// Later games get their list from this TCP port.
pub const LIST_PORT: u16 = 28910;

/// Players log in at this TCP port, and stay connected for their buddies.
pub const PRESENCE_PORT: u16 = 29900;
/// Profiles are looked up at this TCP port.
pub const SEARCH_PORT: u16 = 29901;
/// Players chat through this TCP port.
pub const CHAT_PORT: u16 = 6667;
/// Games report matches and store data at this TCP port.
pub const STATS_PORT: u16 = 29920;
/// Hosts check CD keys at this UDP port.
pub const CD_KEY_PORT: u16 = 29910;
/// Games fetch their message of the day from this TCP port.
pub const WEB_PORT: u16 = 80;
/// The TCP ports that only GameSpy's own protocols use.
pub const TCP_PORTS: [u16; 6] =
    [CHAT_PORT, LEGACY_LIST_PORT, LIST_PORT, PRESENCE_PORT, SEARCH_PORT, STATS_PORT];
/// The same for UDP.
pub const UDP_PORTS: [u16; 3] = [REPORTING_PORT, NEGOTIATION_PORT, CD_KEY_PORT];

/// A line or a message has passed its limit, which is this many bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a message is longer than {0} bytes")]
pub struct TooLong(pub usize);

/// Returns the MD5 of the `parts` together, as the protocols write it.
pub fn md5(parts: &[&[u8]]) -> String {
    hex::encode(parts.iter().fold(Md5::new(), Md5::chain_update).finalize())
}

/// Compares a client's digest with the right one, in a time that gives nothing away.
pub fn is_same_digest(right: &str, given: &[u8]) -> bool {
    right.as_bytes().ct_eq(&given.to_ascii_lowercase()).into()
}

/// Returns the hash that numbers a game's list server, and that the stats service's challenge takes.
pub(crate) fn name_hash(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(0, |hash: u32, &byte| hash.wrapping_mul(0x9CCF_9319).wrapping_add(byte.into()))
}

/// XORs the bytes with a repeating text, which both hides and reveals them.
fn masked(bytes: &[u8], mask: &[u8]) -> Vec<u8> {
    bytes.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect()
}

/// The part of a message that has not been read yet.
#[derive(Debug, Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*array)
    }

    fn byte(&mut self) -> Option<u8> {
        self.array().map(u8::from_be_bytes)
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let (string, rest) = self.0.split_at(memchr::memchr(0, self.0)?);
        self.0 = &rest[1..];
        Some(string)
    }

    fn address(&mut self) -> Option<SocketAddrV4> {
        Some(SocketAddrV4::new(Ipv4Addr::from(self.array()?), u16::from_be_bytes(self.array()?)))
    }
}

fn address_bytes(address: SocketAddrV4) -> [u8; 6] {
    let ([a, b, c, d], [high, low]) = (address.ip().octets(), address.port().to_be_bytes());
    [a, b, c, d, high, low]
}

/// The table that each of GameSpy's ciphers starts from, indexed by bytes.
#[derive(Debug, Clone)]
struct Deck([u8; 256]);

impl Deck {
    fn in_order() -> Self {
        Self(std::array::from_fn(|card| card as u8))
    }

    /// Shuffles as RC4 does.
    fn shuffled(mut self, key: &[u8]) -> Self {
        let mut other = 0u8;
        for (position, &salt) in (0..=u8::MAX).zip(key.iter().cycle()) {
            other = other.wrapping_add(self[position]).wrapping_add(salt);
            self.swap(position, other);
        }
        self
    }

    fn swap(&mut self, one: u8, other: u8) {
        self.0.swap(one.into(), other.into());
    }
}

impl std::ops::Index<u8> for Deck {
    type Output = u8;

    fn index(&self, position: u8) -> &u8 {
        &self.0[usize::from(position)]
    }
}

impl std::ops::IndexMut<u8> for Deck {
    fn index_mut(&mut self, position: u8) -> &mut u8 {
        &mut self.0[usize::from(position)]
    }
}
