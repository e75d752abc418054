//! The plain structs that cross to C and back. An id of 0 stands for none.

use std::ffi::c_char;
use std::net::{IpAddr, SocketAddr};

use super::boundary::Status;

#[repr(C)]
#[derive(Debug, Default)]
pub struct Address {
    /// The address, in network order. IPv4 takes the first four bytes.
    pub ip: [u8; 16],
    /// The port, in the machine's own byte order.
    pub port: u16,
    pub is_ipv6: bool,
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let mut ip = [0; 16];
        match address.ip() {
            IpAddr::V4(v4) => ip[..4].copy_from_slice(&v4.octets()),
            IpAddr::V6(v6) => ip = v6.octets(),
        }
        Self { ip, port: address.port(), is_ipv6: address.is_ipv6() }
    }
}

impl From<&Address> for SocketAddr {
    fn from(&Address { ip, port, is_ipv6 }: &Address) -> Self {
        let [a, b, c, d, ..] = ip;
        if is_ipv6 { (ip, port).into() } else { ([a, b, c, d], port).into() }
    }
}

#[repr(C)]
pub struct Failure {
    pub status: Status,
    /// The service's word for a refusal, such as `lobby_full`. For other failures it is empty.
    pub code: *const c_char,
    /// The cause, for a person.
    pub message: *const c_char,
}

#[repr(C)]
pub struct Room {
    pub id: u32,
    pub name: *const c_char,
    pub players: u32,
    pub games: u32,
    pub max_players: u32,
    pub max_games: u32,
    /// The lowest rating that is let in. Both bounds are inclusive.
    pub min_rating: u32,
    pub max_rating: u32,
    /// Whether only chosen profiles may host here.
    pub official: bool,
}

#[repr(C)]
pub struct Player {
    pub id: u32,
    /// The profile's id, or 0 for a guest.
    pub profile_id: u32,
    pub name: *const c_char,
    pub rating: u32,
}

/// One of the title's own game keys.
#[repr(C)]
pub struct Key {
    pub name: *const c_char,
    /// The value as text, or null if the value is `number`.
    pub text: *const c_char,
    pub number: i64,
}

#[repr(C)]
pub struct GamePlayer {
    pub name: *const c_char,
    pub rating: u32,
}

#[repr(C)]
pub struct Game {
    pub id: u32,
    pub name: *const c_char,
    pub mode: *const c_char,
    pub level: *const c_char,
    pub max_players: u32,
    /// Whether the host has a profile.
    pub ranked: bool,
    pub players: List<GamePlayer>,
    pub keys: List<Key>,
}

#[repr(C)]
pub struct ReportedPlayer {
    pub name: *const c_char,
    /// The player's id, which lets the service fill in their rating. It may be 0.
    pub player_id: u32,
}

#[repr(C)]
pub struct GameReport {
    pub name: *const c_char,
    pub mode: *const c_char,
    pub level: *const c_char,
    pub max_players: u32,
    /// Whether to keep the host's address from everybody.
    pub relay_only: bool,
    /// Who is playing, the host included. None means the host alone.
    pub players: List<ReportedPlayer>,
    pub keys: List<Key>,
}

#[repr(C)]
pub enum Presence {
    Offline,
    Online,
    Chatting,
    Hosting,
    Playing,
    Observing,
}

#[repr(C)]
pub struct Homie {
    pub profile_id: u32,
    pub name: *const c_char,
    pub presence: Presence,
    /// The game that they are in, or 0 with an empty name for none. To join it, join `lobby` first.
    pub game: u32,
    pub game_name: *const c_char,
    pub lobby: u32,
    pub lobby_name: *const c_char,
}

/// Another profile, with nothing on where they are.
#[repr(C)]
pub struct Contact {
    pub profile_id: u32,
    pub name: *const c_char,
}

#[repr(C)]
pub struct Followers {
    /// Those who have the player as a homie.
    pub followers: List<Contact>,
    /// Those who would like to, and wait for the player's answer.
    pub requests: List<Contact>,
    /// Those whose answer the player waits for.
    pub asked: List<Contact>,
    pub blocked: List<Contact>,
}

#[repr(C)]
pub struct Score {
    pub player_id: u32,
    pub score: u64,
    pub combo: u64,
}

#[repr(C)]
pub struct LevelStats {
    pub level: *const c_char,
    pub score: u32,
    pub combo: u32,
}

#[repr(C)]
pub struct Stats {
    pub rating: u32,
    pub rank: u32,
    pub games: u32,
    /// The stats of each ranked level, in the title's order.
    pub levels: List<LevelStats>,
}

#[repr(C)]
pub struct SignInDetails {
    pub player_id: u32,
    /// The profile's id, or 0 for a guest.
    pub profile_id: u32,
    pub motd: *const c_char,
}

#[repr(C)]
pub struct Path {
    /// Where the game sends its own datagrams.
    pub address: Address,
    pub relayed: bool,
}

#[repr(C)]
pub struct Verdict {
    pub ranked: bool,
    /// Why the match was not ranked. It is empty if it was.
    pub reason: *const c_char,
}

#[repr(C)]
pub struct Who {
    pub player_id: u32,
    pub name: *const c_char,
}

#[repr(C)]
pub struct Chat {
    /// Who said it, or 0 for a moderator.
    pub player_id: u32,
    pub name: *const c_char,
    pub text: *const c_char,
}

#[repr(C)]
pub struct List<T> {
    pub items: *const T,
    pub count: usize,
}
