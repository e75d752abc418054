//! Stories of one client, one bot or one arena at a time.

#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "../common/mod.rs"]
mod common;

mod bad_link;
mod bots;
mod capturing;
mod field;
mod filling;
mod moving;
mod simulation;
mod strange_servers;
mod weapons;
