//! The availability check, and the second generation of reporting, from late 2002.

use std::net::SocketAddrV4;

use serde::{Deserialize, Serialize};

use super::Reader;
use crate::keys::Pair;

/// The answer to every availability check: the service is up.
pub const AVAILABLE: [u8; 7] = [0xFE, 0xFD, 0x09, 0, 0, 0, 0];
/// A host reads 255 bytes of a datagram, which leaves this much for a player's message.
pub const MAX_MESSAGE_BYTES: usize = 244;
const MAX_DATAGRAM_BYTES: usize = 1500;
/// In a challenge, this makes the host demand a token with each query.
const DEMAND_TOKEN: u8 = 0x80;

/// The number that a host picks when it starts. Nobody else should know it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance(pub [u8; 4]);

/// A datagram from a game.
#[derive(Debug, PartialEq, Eq)]
pub enum FromHost<'a> {
    /// A game of this name asks whether the service is up.
    Availability(&'a [u8]),
    /// A report, which replaces the last.
    Heartbeat(Heartbeat<'a>),
    /// The answer to a challenge.
    Proof(&'a [u8]),
    /// The bytes of our echo request.
    Echo(&'a [u8]),
    /// The host has received the message with this id.
    Received([u8; 4]),
    /// The host has nothing new to say.
    KeepAlive,
}

/// A host's report.
#[derive(Debug, PartialEq, Eq)]
pub struct Heartbeat<'a> {
    /// The name of its game.
    pub game: &'a [u8],
    /// Why it reports.
    pub occasion: Occasion,
    /// Its own keys.
    pub keys: Vec<Pair<'a>>,
    tables: &'a [u8],
}

/// What a heartbeat's `statechanged` says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// A minute has passed, or something has changed.
    Update,
    /// The game is over.
    Leaving,
    /// The host has not heard from us yet.
    Unanswered,
}

/// Reads a datagram, or returns `None` if it is malformed.
pub fn decode(datagram: &[u8]) -> Option<(Instance, FromHost<'_>)> {
    let mut reader = Some(Reader(datagram)).filter(|_| datagram.len() <= MAX_DATAGRAM_BYTES)?;
    let (kind, instance) = (reader.byte()?, Instance(reader.array()?));
    let message = match kind {
        0x01 => FromHost::Proof(reader.string()?),
        0x03 => FromHost::Heartbeat(Heartbeat::read(reader)?),
        0x05 => FromHost::Echo(reader.0),
        0x07 => FromHost::Received(reader.array()?),
        0x08 => FromHost::KeepAlive,
        0x09 => FromHost::Availability(reader.string().filter(|name| !name.is_empty())?),
        _ => return None,
    };
    Some((instance, message))
}

impl<'a> Heartbeat<'a> {
    /// A heartbeat that does not fit its datagram just stops, so whatever is whole counts.
    fn read(mut reader: Reader<'a>) -> Option<Self> {
        let next = || Some((reader.string().filter(|name| !name.is_empty())?, reader.string()?));
        let keys: Vec<_> = std::iter::from_fn(next).collect();
        let first = |wanted: &[u8]| keys.iter().find(|(name, _)| *name == wanted).map(|it| it.1);
        let occasion = match first(b"statechanged") {
            Some(b"2") => Occasion::Leaving,
            Some(b"3") => Occasion::Unanswered,
            _ => Occasion::Update,
        };
        let game = first(b"gamename").filter(|name| !name.is_empty())?;
        Some(Self { game, occasion, keys, tables: reader.0 })
    }

    /// Lists the teams' values and then the players', under names such as `score_t1` and `player_0`.
    /// In that order, a list that is cut short loses players.
    pub fn rows(&self) -> impl Iterator<Item = (Vec<u8>, &'a [u8])> {
        let mut reader = Reader(self.tables);
        let players = read_table(&mut reader);
        read_table(&mut reader).into_iter().chain(players)
    }
}

fn read_table<'a>(reader: &mut Reader<'a>) -> Vec<(Vec<u8>, &'a [u8])> {
    let rows = reader.array().map_or(0, u16::from_be_bytes);
    let columns: Vec<_> =
        std::iter::from_fn(|| reader.string().filter(|name| !name.is_empty())).collect();
    let cells = (0..usize::from(rows) * columns.len()).map_while(|cell| {
        Some((columns[cell % columns.len()], cell / columns.len(), reader.string()?))
    });
    // With any other name, a row could pass for one of the host's own keys, such as `localip0`.
    let cells = cells.filter(|(column, ..)| column.ends_with(b"_") || column.ends_with(b"_t"));
    cells
        .map(|(column, row, value)| ([column, row.to_string().as_bytes()].concat(), value))
        .collect()
}

/// Writes what a host must prove its key on. It reads its options and its public address from it.
pub fn challenge_text(letters: [u8; 6], wants_token: bool, host: SocketAddrV4) -> Vec<u8> {
    let options = if wants_token { DEMAND_TOKEN } else { 0 };
    let facts = format!("{options:02X}{:08X}{:04X}", host.ip().to_bits(), host.port());
    [&letters, facts.as_bytes()].concat()
}

/// A datagram for a host.
#[derive(Debug, Clone, Copy)]
pub enum ToHost<'a> {
    /// The host is to prove its key on this text.
    Challenge(&'a [u8]),
    /// The host is to send these bytes back.
    Echo(&'a [u8]),
    /// The host is not listed, for this reason.
    Refusal(&'a [u8]),
    /// A player's message, with its id.
    Message([u8; 4], &'a [u8]),
    /// The host is listed.
    Listed,
}

impl ToHost<'_> {
    /// Writes the datagram.
    pub fn encode(self, Instance(instance): Instance) -> Vec<u8> {
        let (kind, body): (u8, &[&[u8]]) = match &self {
            Self::Challenge(text) => (0x01, &[text, b"\0"]),
            Self::Echo(bytes) => (0x02, &[bytes]),
            Self::Refusal(why) => (0x04, &[b"\x01", why, b"\0"]),
            Self::Message(id, payload) => (0x06, &[id, payload]),
            Self::Listed => (0x0A, &[]),
        };
        [&[0xFE, 0xFD, kind][..], &instance, &body.concat()].concat()
    }
}
