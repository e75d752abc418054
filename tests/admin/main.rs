//! The admin API and the public page, through the real program.

#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "../serve/program.rs"]
mod program;

mod audit;
mod bans;
mod durability;
mod gamer;
// Only Linux has a loopback address for each test, and games know no other ports.
#[cfg(target_os = "linux")]
mod gamespy;
mod hostile_input;
mod lobby;
mod match_night;
mod names;
mod operating;
mod outages;
mod pages;
mod pending;
mod play;
mod privacy;
mod proxies;
mod public_page;
mod released;
mod reports;
mod results;
mod roles;
mod server;
mod sessions;
mod signing_in;
mod webhooks;
