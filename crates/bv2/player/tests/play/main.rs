//! Stories of one client, one bot or one arena at a time.

mod bad_link;
mod bots;
mod field;
mod filling;
mod moving;
mod strange_servers;
mod weapons;
