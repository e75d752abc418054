//! `rejoin serve` as an operator meets it: a real process, real files and loopback ports.

mod bots;
mod configuration;
mod console;
mod content;
mod data;
mod program;
mod running;
mod typing;
