//! How the nodes of a cluster keep the same hub.
//!
//! A request leaves its command with the title's [`Replica`]. The [`Follower`] appends waiting
//! commands to the journal as one entry, with a line of JSON each, and applies all nodes' entries in
//! their order. Chat that none of a node's players hear may wait there, as `news.rs` describes. Once a
//! minute the nodes compare checksums, as `agreement.rs` describes.
//!
//! The format of entries and snapshots is recorded in `journal/tests/`, so a change to it fails a test.
//! That test says what to do then.

mod agreement;
mod follower;
mod news;
mod replica;
#[cfg(test)]
mod tests;

pub(crate) use self::follower::Follower;
pub(crate) use self::replica::Replica;

/// Nodes of two versions keep separate journals. A new journal begins as a copy of the last version's,
/// whose entries and snapshots must therefore stay readable.
pub(crate) const VERSION: u32 = 2;

pub(crate) fn name(version: u32, title: &str) -> String {
    format!("lobby/{version}/{title}")
}
