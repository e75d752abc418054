//! The program as it is deployed: with a certificate, behind nginx, and with an ACME authority.

mod acme;
mod config;
mod daemon;
mod link;
mod nginx;
mod player;
#[allow(dead_code, reason = "shared with the tests of `serve`")]
#[path = "../serve/program.rs"]
mod program;
mod tls;
