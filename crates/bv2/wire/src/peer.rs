//! The two datagrams that the Game Browser sends, and their answers.
//!
//! They belong to baboNet's peer layer, whose records are a channel byte, a 32-bit sequence number,
//! a kind, a size and a payload. A server needs nothing else of it.

use crate::Text;
use crate::layout::Field;
use crate::master::Row;

/// The port that the game sends its search of the local network from, and to.
pub const LAN_PORT: u16 = 11111;

/// The kinds of the two packets of that search.
pub const LAN_QUERY: u16 = 301;
/// See [`LAN_QUERY`].
pub const LAN_ANSWER: u16 = 302;

/// The payload of a query, and the start of an answer's.
pub const LAN_KEY: &[u8; 12] = b"3333113333\0\0";
/// The original leaves whatever was in memory after the key's end.
const KEY_BYTES: usize = 11;
const ROW: std::ops::Range<usize> = 16..150;

/// The answer to a ping. It acknowledges the two records, which is all that the client waits for.
pub const PONG: [u8; 17] = [0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 0, 0, 0, 2, 0, 0, 0];

/// Returns whether a datagram is a ping. A ping opens a peer, under a handle of the client's
/// choosing, and sends it an empty record.
pub fn is_ping(datagram: &[u8]) -> bool {
    matches!(datagram, [0, 1, 0, 0, 0, 2, 0, 4, 0, _, _, _, _, 1, 2, 0, 0, 0, 0, 0, 0, 0])
}

/// Returns the header of an unreliable record on the game's channel.
fn header(kind: u16, size: u16) -> Vec<u8> {
    [&[1, 0, 0, 0, 0][..], &kind.to_le_bytes(), &size.to_le_bytes()].concat()
}

/// Returns whether a datagram is the Game Browser's search of the local network.
pub fn is_lan_query(datagram: &[u8]) -> bool {
    let payload = datagram.strip_prefix(&header(LAN_QUERY, 12)[..]);
    payload.is_some_and(|payload| payload.len() == 12 && has_lan_key(payload))
}

/// Returns whether a payload opens as both packets of the search do.
pub fn has_lan_key(payload: &[u8]) -> bool {
    payload.starts_with(&LAN_KEY[..KEY_BYTES])
}

/// Returns the payload that offers one game to that search, with `{ LAN }` before its name.
pub fn lan_offer(row: Row) -> Vec<u8> {
    let mut payload = vec![0; ROW.end];
    payload[..LAN_KEY.len()].copy_from_slice(LAN_KEY);
    Row { name: Text::concat(&[b"{ LAN } ", row.name.as_bytes()]), ..row }.put(&mut payload[ROW]);
    payload
}

/// Returns the game that such a payload offers.
pub fn read_lan_offer(payload: &[u8]) -> Option<Row> {
    Row::get(payload.get(ROW).filter(|_| has_lan_key(payload))?)
}

/// Returns the datagram that carries a [`lan_offer`].
pub fn lan_answer(row: Row) -> Vec<u8> {
    [header(LAN_ANSWER, ROW.end as u16), lan_offer(row)].concat()
}
