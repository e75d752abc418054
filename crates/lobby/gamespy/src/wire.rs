//! GameSpy's formats and ciphers. Nothing here keeps a table, and all integers are big-endian.

pub mod dns;
pub mod enctype_2;
pub mod enctype_x;
pub mod legacy;
pub mod list;
pub mod natneg;
pub mod pairs;
pub mod proof;
pub mod qr1;
pub mod qr2;

use std::net::{Ipv4Addr, SocketAddrV4};

/// Hosts report to this UDP port.
pub const REPORTING_PORT: u16 = 27900;
/// Players negotiate through this UDP port.
pub const NEGOTIATION_PORT: u16 = 27901;
/// Games from before late 2002 get their list from this TCP port.
pub const LEGACY_LIST_PORT: u16 = 28900;
/// Later games get their list from this TCP port.
pub const LIST_PORT: u16 = 28910;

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
