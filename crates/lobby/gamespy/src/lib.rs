//! GameSpy's protocols for unpatched games. Hosts report, players browse, and two games negotiate
//! their way through NATs. Logins, buddies, chat and matches are more wires onto the lobby service.
//!
//! Only [`GameSpy`] has sockets and a clock. The rules for hosts are a [`Master`](master::Master):
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//!
//! use lobby_gamespy::master::{Master, Output, Rules};
//! use lobby_gamespy::{addresses::Link, games::Games, wire::proof::proof};
//!
//! let games = Arc::new(Games::built_in());
//! let (gmtest, now) = (games.named(b"gmtest").unwrap(), Duration::ZERO);
//! let mut master = Master::new(games, Rules::default(), [7; 32]);
//! let link = Link { remote: "203.0.113.7:6500".parse()?, local: "192.0.2.1:27900".parse()? };
//!
//! master.receive_report(link, b"\x03INSTgamename\0gmtest\0hostname\0Park\0\0", now);
//! let [Output::Send(challenge)] = &master.take_outputs()[..] else { panic!() };
//! let answer = proof(b"HA6zkS", &challenge.bytes[7..27]);
//! master.receive_report(link, &[b"\x01INST", answer.as_bytes(), b"\0"].concat(), now);
//!
//! assert_eq!(master.hosts(gmtest).next().unwrap().summary().name, "Park");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Holds |
//! |---|---|
//! | [`wire`] | The formats and ciphers |
//! | [`games`], [`names`] | The games that are known, and the DNS names that they look up |
//! | [`master`] | Who is listed, and who is introduced to whom |
//! | [`browser`], [`filter`], [`groups`] | What one client of the list is told |
//! | [`relay`] | Who may use a relay |
//! | [`venues`] | In which of the lobby's titles a game's players meet |
//! | [`presence`], [`chat`], [`stats`] | How those services' messages become the lobby's calls, and back |

pub mod addresses;
pub mod browser;
pub mod chat;
pub mod filter;
pub mod games;
pub mod groups;
pub mod keys;
pub mod listing;
pub mod master;
pub mod names;
pub mod presence;
pub mod relay;
#[cfg(feature = "server")]
mod server;
pub mod stats;
pub mod venues;
pub mod wire;

#[cfg(feature = "server")]
pub use server::{Config, Figures, GameSpy, HostedGame};
