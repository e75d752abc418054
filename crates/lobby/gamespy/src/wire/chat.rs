//! The lines of chat, which is IRC under a cipher that hides nothing.

use std::net::Ipv4Addr;

use lobby_core::api::ProfileId;

use super::{Deck, TooLong, masked};

/// The longest line that a client may send, without its end.
pub const MAX_LINE_BYTES: usize = 1024;

/// One direction's stream of RC4, whose table starts reversed.
#[derive(Debug, Clone)]
pub struct Cipher {
    deck: Deck,
    positions: [u8; 2],
}

impl Cipher {
    /// Starts the stream for one of the server's two challenges.
    pub fn new(challenge: &[u8], game_key: &[u8]) -> Self {
        let mut deck = Deck::in_order();
        deck.0.reverse();
        Self { deck: deck.shuffled(&masked(challenge, game_key)), positions: [0, 0] }
    }

    /// Enciphers or deciphers the stream's next bytes.
    pub fn apply(&mut self, bytes: &mut [u8]) {
        let (deck, [mut x, mut y]) = (&mut self.deck, self.positions);
        for byte in bytes {
            x = x.wrapping_add(1);
            y = y.wrapping_add(deck[x]);
            deck.swap(x, y);
            *byte ^= deck[deck[x].wrapping_add(deck[y])];
        }
        self.positions = [x, y];
    }
}

/// Takes the next whole line that is not empty. It holds no CR, LF or NUL, which would forge a line or
/// stop a reader.
pub fn take_line(unread: &mut Vec<u8>) -> Result<Option<Vec<u8>>, TooLong> {
    let is_end = |byte: &u8| b"\r\n".contains(byte);
    unread.drain(..unread.iter().take_while(|byte| is_end(byte)).count());
    let length = memchr::memchr2(b'\r', b'\n', unread);
    if length.unwrap_or(unread.len()) > MAX_LINE_BYTES {
        return Err(TooLong(MAX_LINE_BYTES));
    }
    // A line that switches the cipher on must be read to its very end.
    let Some(end) =
        length.map(|at| at + usize::from(unread[at] == b'\r')).filter(|&it| it < unread.len())
    else {
        return Ok(None);
    };
    let end = if unread[end] == b'\n' { end } else { end - 1 };
    Ok(Some(unread.drain(..=end).filter(|byte| !is_end(byte) && *byte != 0).collect()))
}

/// Splits a line into its command and its parameters, and drops its prefix.
pub fn split(line: &str) -> (&str, Vec<&str>) {
    let line = line.trim_start_matches(' ');
    let line = line.strip_prefix(':').map_or(line, |it| it.find(' ').map_or("", |at| &it[at..]));
    let (words, last) =
        line.split_once(" :").map_or((line, None), |(words, last)| (words, Some(last)));
    let mut words = words.split(' ').filter(|word| !word.is_empty());
    (words.next().unwrap_or_default(), words.chain(last).collect())
}

/// Writes the user name from which the Peer SDK reads a player's address and profile.
pub fn user_name(address: Ipv4Addr, profile: ProfileId) -> String {
    const DIGITS: &[u8; 16] = b"aFl4uOD9sfWq1vGp";
    let code = u32::from_le_bytes(address.octets()) ^ 0xC380_1DC7;
    let digits = (0..8).rev().map(|place| char::from(DIGITS[(code >> (4 * place)) as usize % 16]));
    format!("X{}X|{profile}", String::from_iter(digits))
}

/// Returns the profile, or 0, in a user name of the Peer SDK's form.
pub fn claimed_profile(user_name: &str) -> Option<ProfileId> {
    user_name.split_once("X|")?.1.parse().ok()
}
