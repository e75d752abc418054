//! What only Tony Hawk's games need of the lobby: their titles, their score and combo, the top-list
//! files that they download, the checksum by which they know their own packets, and the dialect in
//! which they use GameSpy's services.
//!
//! ```
//! use lobby_core::ratings::Ratings;
//!
//! let title = lobby_thug::title();
//! let ratings = Ratings::new(title.ranking.clone());
//! let motd = lobby_thug::lists::file("motd.txt", &title, &ratings, "Welcome back.", 0);
//! assert_eq!(motd.unwrap(), b"-1353536432 0 Welcome back.\n");
//! ```

mod dialect;
pub mod lists;

use lobby_core::nat::{PACKET_BYTES, Packet};
use lobby_core::title::Title;

pub use self::dialect::Underground;

/// The points of a whole match, and those of its best combo. A title that names no measures has these.
pub const MEASURES: [&str; 2] = ["score", "combo"];

/// The ids of the titles whose games have the dialect of [`Underground`].
pub const LIKE_UNDERGROUND: [&str; 3] = ["thps4", "thug", "thug2"];

/// Returns the rules of Tony Hawk's Underground.
pub fn title() -> Title {
    parse(include_str!("../thug.toml"))
}

/// Returns the rules of Pro Skater 3, Pro Skater 4 and Underground 2.
pub fn other_titles() -> [Title; 3] {
    [include_str!("../thps3.toml"), include_str!("../thps4.toml"), include_str!("../thug2.toml")]
        .map(parse)
}

fn parse(text: &str) -> Title {
    Title::parse(text, &MEASURES).expect("a built-in title is valid")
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
