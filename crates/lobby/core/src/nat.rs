//! The 24-byte UDP packets of NAT traversal: `RJN1`, a kind, 18 bytes of body and a spare byte.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The size of every kind of packet.
pub const PACKET_BYTES: usize = 24;
/// Each side sends this many punches.
pub const PUNCHES: u32 = 8;
/// The time from one punch to the next.
pub const PUNCH_INTERVAL: Duration = Duration::from_millis(100);
const MAGIC: &[u8; 4] = b"RJN1";

/// Sixteen unguessable bytes, written as 32 hex digits: a token, a NAT key, a nonce or a match's id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub [u8; 16]);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(..)")
    }
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_hex = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u128::from_str_radix(text, 16).ok().filter(|_| is_hex);
        number.map(|number| Self(number.to_be_bytes())).ok_or("expected 32 hex digits")
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// What the game's socket sends and gets beside the game's own datagrams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packet {
    /// The game's socket asks the service how the internet sees it.
    Register {
        /// The player's `nat_key`.
        key: Key,
        /// The socket's port on its own machine.
        local_port: u16,
    },
    /// The service answers with the address that the question came from.
    Registered(SocketAddr),
    /// A punch opens a path to the other side, or binds the relay. It carries the join's nonce.
    Punch(Key),
    /// The reply to a punch, with the same nonce.
    Answer(Key),
}

impl Packet {
    /// Reads a packet. Any other datagram, such as the game's own, gives `None`.
    pub fn decode(datagram: &[u8]) -> Option<Self> {
        let [kind, ref body @ .., high, low, _spare] =
            *<&[u8; 20]>::try_from(datagram.strip_prefix(MAGIC)?).ok()?;
        let (key, port) = (Key(*body), u16::from_be_bytes([high, low]));
        match kind {
            1 => Some(Self::Register { key, local_port: port }),
            2 => {
                Some(Self::Registered(SocketAddr::new(Ipv6Addr::from(key.0).to_canonical(), port)))
            }
            3 => Some(Self::Punch(key)),
            4 => Some(Self::Answer(key)),
            _ => None,
        }
    }

    /// Writes the packet with a spare byte of 0. A sender may change that byte, so that a game does not
    /// take the packet for one of its own.
    pub fn encode(self) -> [u8; PACKET_BYTES] {
        let (kind, body, port) = match self {
            Self::Register { key, local_port } => (1, key.0, local_port),
            Self::Registered(seen) => match seen.ip() {
                IpAddr::V4(address) => (2, address.to_ipv6_mapped().octets(), seen.port()),
                IpAddr::V6(address) => (2, address.octets(), seen.port()),
            },
            Self::Punch(nonce) => (3, nonce.0, 0),
            Self::Answer(nonce) => (4, nonce.0, 0),
        };
        let mut packet = [0; PACKET_BYTES];
        packet[..PACKET_BYTES - 1]
            .copy_from_slice(&[MAGIC, &[kind][..], &body, &port.to_be_bytes()].concat());
        packet
    }
}
