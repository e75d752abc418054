//! Connects a game to rejoin's lobby service: profiles, chat, hosted games, NAT traversal and
//! ranked matches. C programs use the same library through `include/rejoin_lobby.h`.
//!
//! No call blocks. The game queues a [`Request`], calls [`Client::pump`] once a frame, and finds
//! the answer among the [`Event`]s that this returns.
//!
//! ```
//! use rejoin_lobby::{Client, Event, Reply, Request, api::SignIn};
//!
//! # let nobody = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?;
//! # let url = format!("http://{nobody}");
//! let mut client = Client::new(Some(&url))?;
//! let guest = SignIn { title: "thug".into(), name: "Ada".into(), login: None, password: None };
//! client.request(Request::SignIn(guest))?;
//! // Requests run in order, so this one need not wait for the first.
//! let listing = client.request(Request::Lobbies)?;
//!
//! 'game: loop {
//!     for event in client.pump() {
//!         let Event::Finished(ticket, result) = event else { continue };
//!         match result {
//!             Ok(Reply::Lobbies(lobbies)) => println!("{} lobbies", lobbies.len()),
//!             Ok(_) => {}
//!             Err(error) => println!("{error}"),
//!         }
//!         if ticket == listing {
//!             break 'game;
//!         }
//!     }
//!     std::thread::sleep(std::time::Duration::from_millis(16));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, `conductor` decides what to ask and when, and `traversal` which datagrams to send.
//! Neither has a socket or a clock. `workers` do the waiting, and [`Client`] joins the three.

mod client;
mod conductor;
pub mod cp1252;
mod error;
mod event;
#[allow(unsafe_code, reason = "C hands us raw pointers")]
mod ffi;
mod http;
mod request;
mod traversal;
mod workers;

pub use client::{Client, DEFAULT_URL};
pub use error::Error;
pub use event::{Event, Path, Reply, Ticket};
pub use lobby_core::api;
pub use request::Request;
