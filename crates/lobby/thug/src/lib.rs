//! What only Tony Hawk's games need of the lobby: the built-in title, their score and combo, the
//! top-list files that they download, and the checksum by which they know their own packets.
//!
//! ```
//! use lobby_core::ratings::Ratings;
//!
//! let title = lobby_thug::title();
//! let ratings = Ratings::new(title.ranking.clone());
//! let motd = lobby_thug::lists::file("motd.txt", &title, &ratings, "Welcome back.", 0);
//! assert_eq!(motd.unwrap(), b"-1353536432 0 Welcome back.\n");
//! ```

pub mod lists;

use lobby_core::nat::{PACKET_BYTES, Packet};
use lobby_core::title::Title;

/// The points of a whole match, and those of its best combo. A title that names no measures has these.
pub const MEASURES: [&str; 2] = ["score", "combo"];

/// Returns the rules of Tony Hawk's Underground.
pub fn title() -> Title {
    Title::parse(include_str!("../thug.toml"), &MEASURES).expect("the built-in title is valid")
}

/// Writes a NAT packet, with a spare byte that keeps the games from taking it for one of their own.
pub fn encode(packet: Packet) -> [u8; PACKET_BYTES] {
    let mut bytes = packet.encode();
    while passes_for_game_data(&bytes) {
        bytes[PACKET_BYTES - 1] += 1;
    }
    bytes
}

/// Applies the test by which Neversoft's netcode knows its own datagrams, which have no magic number.
pub fn passes_for_game_data(datagram: &[u8]) -> bool {
    let [low, high, rest @ ..] = datagram else { return false };
    let sum = !crc32fast::hash(&rest.iter().map(|byte| byte ^ low).collect::<Vec<_>>());
    !rest.is_empty()
        && ((sum >> 16) as u16).wrapping_add(sum as u16) == u16::from_le_bytes([*low, *high])
}
