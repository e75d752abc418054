//! One title's live state: who is signed in, where they are, and what waits for them.
//!
//! `state.rs` has the data, and each other file has the rules of one subject.
//!
//! Each node of a cluster has a copy, and makes the same changes to it in the same order. So what a
//! change does must depend neither on a hash map's order nor on the ratings or on what players have
//! read, which each node has to itself.

mod buddies;
mod chatters;
mod delivery;
mod games;
mod homies;
mod joins;
mod lobbies;
mod matches;
mod moderation;
mod names;
mod nodes;
mod players;
mod rooms;
mod snapshot;
mod state;
mod version_1;

pub use self::buddies::not_a_homie;
pub use self::joins::{Meeting, is_private};
pub use self::matches::{Finish, Played, Report};
pub use self::moderation::Counts;
pub use self::players::{Newcomer, Profile};
pub use self::state::{
    Activity, AddressGroup, Author, ChatLine, Chatter, Ending, GuestMute, Guise, Hub, Lobby,
    NatPort, NodeId, Player,
};
pub use crate::mailbox::{Mail, Ticket, Unread};
