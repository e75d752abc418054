//! Presence and search, as a translation: messages become typed requests, and the hub's events become
//! what a game's buddy list expects.

mod buddies;
mod errors;
mod requests;
mod search;

pub use self::buddies::{BuddyList, Sight};
pub use self::errors::error_code;
pub use self::requests::{Client, Login, Name, Registration, Request, split_login};
pub use self::search::Search;

/// The numbers of the messages that pass between buddies.
mod kind {
    pub const MESSAGE: u8 = 1;
    pub const REQUEST: u8 = 2;
    pub const AUTHORISED: u8 = 4;
    pub const UTM: u8 = 5;
    pub const REVOKED: u8 = 6;
    pub const STATUS: u8 = 100;
    pub const INVITATION: u8 = 101;
    pub const PING: u8 = 102;
    pub const PONG: u8 = 103;
}

/// The numbers of a buddy's status.
pub mod status {
    /// They are not signed in, or want to seem so.
    pub const OFFLINE: u8 = 0;
    /// They are signed in.
    pub const ONLINE: u8 = 1;
    /// They are in a game, which their location leads to.
    pub const PLAYING: u8 = 2;
    /// They are in a chat room.
    pub const CHATTING: u8 = 4;
    /// They are away from the keyboard. No status has a higher number.
    pub const AWAY: u8 = 5;
}

/// The SDK wants a signature in a request and in a profile. It proves nothing, since the store decides.
pub const SIGNATURE: &str = "00000000000000000000000000000000";
