//! `rejoin serve` as an operator meets it: a real process, real files and loopback ports.

mod configuration;
mod content;
mod program;
mod running;
