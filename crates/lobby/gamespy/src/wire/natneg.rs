//! NAT negotiation on port 27901. Two games that share a cookie are told where the other is.

use std::net::SocketAddrV4;

use serde::{Deserialize, Serialize};

use super::{Reader, address_bytes};

const MAGIC: [u8; 6] = [0xFD, 0xFC, 0x1E, 0x66, 0x6A, 0xB2];
const HEADER_BYTES: usize = 12;
/// The SDK drops a shorter datagram, unless it is a Connect or a Ping.
const USUAL_BYTES: usize = 21;
const MAX_DATAGRAM_BYTES: usize = 512;

// The types of datagram. An acknowledgement has the next number.
const INIT: u8 = 0;
const TEST: u8 = 2;
const TEST_ACK: u8 = 3;
const CONNECT: u8 = 5;
const CONNECT_ACK: u8 = 6;
const PING: u8 = 7;
const BACKUP_TEST: u8 = 8;
const ADDRESS_CHECK: u8 = 10;
const REACH_TEST: u8 = 12;
const REPORT: u8 = 13;
const PRE_INIT: u8 = 15;

/// What every datagram of one side's negotiation starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the game's SDK, which our answers repeat.
    pub version: u8,
    /// The number by which the two sides find each other.
    pub cookie: u32,
}

/// One of the up to four datagrams with which a side shows us its sockets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Init {
    /// Slot 0 is from the game's own socket. Slots 1 to 3 are from a socket for the negotiation, and
    /// are sent to `natneg1`, `natneg2` and `natneg3`.
    pub slot: u8,
    /// The joiner is usually side 0, and the host side 1.
    pub side: u8,
    /// Whether it has a socket of its own to play on, and so sends slot 0.
    pub has_game_socket: bool,
    /// Its address on its own network. Only slots 2 and 3 have the port.
    pub private: SocketAddrV4,
}

/// What a game's datagram means for a negotiation.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "a side is 0 or 1 throughout")]
pub enum FromGame<'a> {
    /// It shows us one of its sockets, and may name its game.
    Init(Init, &'a [u8]),
    /// It has returned the secret of our Test.
    Tested { side: u8, secret: [u8; 6] },
    /// It has received our Connect.
    Connecting { side: u8 },
    /// It has reached the other side, or has given up.
    Report { side: u8, has_connected: bool },
    /// It is trying to reach the other side.
    Ping,
    /// It is testing its NAT or our server, and the acknowledgement is all that it needs.
    Question,
}

/// Why a side is not told where the other is.
#[derive(Debug, Clone, Copy)]
pub struct NoPartner;

/// Reads a datagram, or returns `None` if it is malformed.
pub fn decode(datagram: &[u8]) -> Option<(Header, FromGame<'_>)> {
    let mut reader = Reader(datagram.strip_prefix(&MAGIC)?);
    let [version, kind] = reader.array().filter(|_| datagram.len() <= MAX_DATAGRAM_BYTES)?;
    let header = Header { version, cookie: u32::from_be_bytes(reader.array()?) };
    match kind {
        PING => return reader.array::<8>().map(|_| (header, FromGame::Ping)),
        PRE_INIT => return reader.array::<6>().map(|_| (header, FromGame::Question)),
        _ => {}
    }
    let ([slot, side, flag], address) = (reader.array()?, reader.address()?);
    let message = match kind {
        INIT if slot <= 3 && side <= 1 => {
            let init = Init { slot, side, has_game_socket: flag != 0, private: address };
            FromGame::Init(init, reader.string().unwrap_or_default())
        }
        TEST_ACK if side <= 1 => FromGame::Tested { side, secret: address_bytes(address) },
        CONNECT_ACK if side <= 1 => FromGame::Connecting { side },
        REPORT if side <= 1 => FromGame::Report { side, has_connected: flag != 0 },
        // The SDK takes this cookie and this slot for an index into an array, unchecked.
        ADDRESS_CHECK if header.cookie <= 3 => FromGame::Question,
        REACH_TEST if slot <= 3 => FromGame::Question,
        BACKUP_TEST => FromGame::Question,
        _ => return None,
    };
    Some((header, message))
}

/// Returns the answer that a well-formed datagram gets at once, if any. It is never the longer.
pub fn acknowledgement(datagram: &[u8], source: SocketAddrV4) -> Option<Vec<u8>> {
    const READY: u8 = 2;

    let mut answer = datagram[..datagram.len().min(USUAL_BYTES)].to_vec();
    let (header, body) = answer.split_at_mut_checked(HEADER_BYTES)?;
    let kind = &mut header[MAGIC.len() + 1];
    match *kind {
        INIT | REPORT | BACKUP_TEST => *kind += 1,
        ADDRESS_CHECK => {
            *kind += 1;
            body.get_mut(3..9)?.copy_from_slice(&address_bytes(source));
        }
        PRE_INIT => (*kind, *body.get_mut(1)?) = (*kind + 1, READY),
        // Telling the kinds of cone apart would take three addresses. This verdict is too kind, but
        // comes at once.
        REACH_TEST => *kind = TEST,
        _ => return None,
    }
    Some(answer)
}

impl Header {
    /// Writes a Test, whose `secret` a side sends back if it really is where its Inits came from.
    pub fn test(self, side: u8, secret: [u8; 6]) -> Vec<u8> {
        self.encode(TEST, &[&[1, side, 0][..], &secret].concat())
    }

    /// Writes a Connect, which tells a side where to ping. The SDK acts on only one.
    pub fn connect(self, peer: Result<SocketAddrV4, NoPartner>) -> Vec<u8> {
        let address = peer.map_or([0; 6], address_bytes);
        self.encode(CONNECT, &[&address[..], &[0, peer.is_err().into()]].concat())
    }

    fn encode(self, kind: u8, body: &[u8]) -> Vec<u8> {
        [&MAGIC[..], &[self.version, kind], &self.cookie.to_be_bytes(), body].concat()
    }
}
