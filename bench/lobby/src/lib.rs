//! What the lobby's benchmark shares with the cluster's: a cheap HTTP client, numbered chat lines,
//! and what a server uses.

pub mod http;
pub mod line;
pub mod usage;
