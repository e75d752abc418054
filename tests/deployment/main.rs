//! The program as it is built and deployed: with a certificate, behind nginx, and with an ACME authority.

mod acme;
mod banner;
mod config;
mod daemon;
#[cfg(unix)]
mod first_build;
mod link;
mod nginx;
mod player;
#[allow(dead_code, reason = "shared with the tests of `serve`")]
#[path = "../serve/program.rs"]
mod program;
mod tls;
