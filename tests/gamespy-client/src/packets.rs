//! What a game sends, as bytes.

use std::net::SocketAddrV4;

use lobby_gamespy::wire::proof::proof;

use crate::Report;

/// Every datagram of a negotiation starts with this, and so does a message that asks for one.
pub const MAGIC: [u8; 6] = [0xFD, 0xFC, 0x1E, 0x66, 0x6A, 0xB2];
/// The client's part of the list's key.
pub const CHALLENGE: [u8; 8] = *b"ABCDEFGH";

/// A heartbeat of the second generation, with one table for the players and an empty one for teams.
pub fn heartbeat(instance: [u8; 4], report: &Report) -> Vec<u8> {
    let keys: String =
        report.keys.iter().map(|(name, value)| format!("{name}\0{value}\0")).collect();
    let rows: String =
        (0..).zip(&report.players).map(|(row, name)| format!("{name}\0{}\0", row * 10)).collect();
    let count = (report.players.len() as u16).to_be_bytes();
    [
        b"\x03",
        &instance[..],
        keys.as_bytes(),
        b"\0",
        &count,
        b"player_\0score_\0\0",
        rows.as_bytes(),
        b"\0\0team_t\0\0",
    ]
    .concat()
}

/// The answer to a challenge's datagram.
pub fn answer(key: &str, challenge: &[u8]) -> Vec<u8> {
    let proof = proof(key.as_bytes(), &challenge[7..challenge.len() - 1]);
    [b"\x01", &challenge[3..7], proof.as_bytes(), b"\0"].concat()
}

/// The answer to a challenge of the first generation.
pub fn old_answer(key: &str, challenge: &[u8]) -> Vec<u8> {
    let proof = proof(key.as_bytes(), &challenge[br"\secure\".len()..]);
    format!(r"\validate\{proof}\final\\queryid\1.1").into()
}

/// A status of the first generation, as two datagrams: the keys, and then the players.
pub fn status(report: &Report) -> [Vec<u8>; 2] {
    let keys: String =
        report.keys.iter().map(|(name, value)| format!(r"\{name}\{value}")).collect();
    let players: String =
        (0..).zip(&report.players).map(|(row, name)| format!(r"\player_{row}\{name}")).collect();
    [format!(r"{keys}\queryid\2.1").into(), format!(r"{players}\final\\queryid\2.2").into()]
}

/// What a client asks of the list on port 28910.
#[derive(Debug, Clone, Copy)]
pub struct Wish<'a> {
    /// The game whose hosts it wants.
    pub game: &'a str,
    /// The game that asks, and its key.
    pub asking: (&'a str, &'a str),
    /// The filter.
    pub filter: &'a str,
    /// The fields, each after a backslash.
    pub fields: &'a str,
    /// The option bits, without the one for a limit.
    pub options: u32,
    /// The most entries that it wants.
    pub limit: Option<u32>,
}

impl Wish<'_> {
    /// Every value of every host of `gmtest`.
    pub const ALL: Wish<'static> = Wish {
        game: "gmtest",
        asking: ("gmtest", crate::KEY),
        filter: "",
        fields: r"\hostname\numplayers",
        options: Self::ALL_VALUES,
        limit: None,
    };
    /// Asks for the values even of hosts that the client could ask itself.
    pub const ALL_VALUES: u32 = 0x01;
    /// Asks for no list.
    pub const NO_LIST: u32 = 0x02;
    /// Asks for changes after the list.
    pub const PUSHES: u32 = 0x04;
    /// Asks for the lobbies.
    pub const GROUPS: u32 = 0x20;

    /// Writes the request.
    pub fn encode(&self) -> Vec<u8> {
        let names = format!("\x01\x03\0\0\0\0{}\0{}\0", self.game, self.asking.0);
        let wishes = format!("{}\0{}\0", self.filter, self.fields);
        let options = (self.options | self.limit.map_or(0, |_| 0x80)).to_be_bytes();
        let limit = self.limit.map(u32::to_le_bytes).into_iter().flatten().collect::<Vec<_>>();
        request(0, &[names.as_bytes(), &CHALLENGE, wishes.as_bytes(), &options, &limit].concat())
    }
}

/// Any request to the list on port 28910.
pub fn request(kind: u8, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u16 + 3).to_be_bytes()[..], &[kind], body].concat()
}

/// An address and a port, as all of the protocols write them.
pub fn address(address: SocketAddrV4) -> Vec<u8> {
    [&address.ip().octets()[..], &address.port().to_be_bytes()].concat()
}

/// A datagram of a negotiation.
pub fn natneg(version: u8, kind: u8, cookie: u32, body: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &[version, kind], &cookie.to_be_bytes(), body].concat()
}

/// An Init of a game that has a socket of its own, at the `private` address.
pub fn init(version: u8, cookie: u32, slot: u8, side: u8, private: SocketAddrV4) -> Vec<u8> {
    let private = SocketAddrV4::new(*private.ip(), if slot < 2 { 0 } else { private.port() });
    natneg(version, 0, cookie, &[&[slot, side, 1], &address(private)[..], b"gmtest\0"].concat())
}

/// Returns a Test to its sender.
pub fn test_ack(test: &[u8]) -> Vec<u8> {
    [&test[..7], &[3], &test[8..]].concat()
}

/// A Report, whose first byte the SDK leaves uninitialised.
pub fn report(cookie: u32, side: u8, has_connected: bool) -> Vec<u8> {
    natneg(3, 13, cookie, &[&[0xCC, side, has_connected.into()][..], &[0; 58]].concat())
}

/// A Ping, which says whether the other side has been `heard`.
pub fn ping(cookie: u32, heard: bool) -> Vec<u8> {
    natneg(3, 7, cookie, &[0, 0, 0, 0, 0, 0, heard.into(), 0])
}

/// Reads a Connect: where to ping, or `None` if there is no partner.
pub fn peer_of(connect: &[u8]) -> Option<SocketAddrV4> {
    let &[.., a, b, c, d, high, low, _, 0] = connect else { return None };
    Some(SocketAddrV4::new([a, b, c, d].into(), u16::from_be_bytes([high, low])))
}
