//! A Babo Violent 2 client with art and sound of its own, which runs on any [`port_host::Host`].
//!
//! A [`Game`] is a stack of screens. The top one is ticked 30 times a second and drawn at the
//! display's rate. The rules of play are `bv2_player`'s; the `stage` and `sounds` only show them.
//!
//! ```
//! use bv2_babonet::{Network, Offline};
//! use bv2_play::{Game, Launch};
//! use port_files::{Files, Memory};
//! use port_host::Headless;
//!
//! let host = Headless::new([640, 360], Box::new(port_gl1::es::Null), "5 quit".parse()?);
//! let files = Files::new(Box::new(Memory::default()), Box::new(Memory::default()));
//! let mut game = Game::open(Box::new(host), files, Network::new(Offline), Launch::default())?;
//! while game.frame() {}
//! println!("{}", game.hashes().unwrap());
//! # Ok::<(), port_host::Error>(())
//! ```

mod account;
mod demo;
mod editor;
mod game;
mod launch;
pub mod letters;
mod menus;
pub mod play;
mod screen;
pub mod settings;
mod sounds;
mod stage;
mod ui;
pub mod web;

pub use demo::{DEMO_WINDOW, demo};
pub use game::Game;
pub use launch::{DemoSource, Destination, Exit, Launch, Screening};
pub use ui::SCREEN;
