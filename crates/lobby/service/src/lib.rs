//! The lobby service: `lobby_core`'s hubs, given a clock, a store and UDP ports. All of the lobby's
//! policy is here, as typed calls. A wire, such as `lobby_http`, only translates a protocol into them.
//!
//! ```
//! use lobby_core::api::{SignInRequest, SignIn};
//! use lobby_core::{event::Event, hub::Unread};
//! use lobby_service::{Config, Peer, Service};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let address = [127, 0, 0, 1].into();
//! let config = Config {
//!     titles: vec![lobby_thug::title()],
//!     bind: Some(address),
//!     public_host: None,
//!     nat_port: 0,
//!     relay_ports: 0..=0,
//!     encode_packet: lobby_thug::encode,
//! };
//! let store = store::Store::open(folder.path(), None).await?;
//! let service = Service::start(config, store, Box::new(())).await?;
//! tokio::spawn(service.clone().run());
//!
//! let sign_in = SignIn { title: "thug".into(), name: "Marlo".into(), login: None, password: None };
//! let peer = Peer { address, neighbourhood: None, confidential: true };
//! let request = SignInRequest { sign_in, device_key: None };
//! let (marlo, _) = service.sign_in(peer, "localhost", request).await?;
//! marlo.enter_lobby(1).await?;
//! marlo.chat("anyone for graffiti?".into()).await?;
//!
//! let first = |mut new: Unread| new.letters.next().unwrap().event.clone();
//! let heard = marlo.read_events(0, Default::default(), first).await?;
//! assert!(matches!(heard, Event::Chat { text, .. } if text == "anyone for graffiti?"));
//! # Ok(()) }
//! ```
//!
//! [`Service`] has the calls of those who are not signed in, [`PlayerHandle`] those of a player, and
//! [`ServedTitle`] what moderators and pages read. Unpatched games come in through [`GameAccounts`].
//!
//! Each change to a hub is a command (`commands.rs`). On PostgreSQL it goes through the title's journal
//! (`journal.rs`), so that every node has the same hub and any node can answer anybody.

mod backlog;
mod buddies;
mod commands;
mod error;
mod events;
mod export;
mod game_accounts;
mod homies;
mod hosting;
mod housekeeping;
mod journal;
mod limits;
mod lobbies;
mod moderation;
mod names;
mod nat;
mod player;
mod profiles;
mod relay;
mod results;
mod sanctions;
mod served;
mod service;
mod sign_in;
mod time;

pub use error::{Error, JournalError, Result, StartError};
pub use events::Connection;
pub use export::Export;
pub use game_accounts::{
    GameAccounts, GameLogin, MAX_RECORD_BYTES, Proven, ProvenScore, Registered,
};
pub use homies::FollowerChange;
pub use player::PlayerHandle;
pub use served::ServedTitle;
pub use service::{Config, Node, Peer, Service};
pub use store::{Directory, GameLookup, GameProfile, GameRecord, Keyring, Message, RecordKey};
pub use time::{this_month, unix_time};
