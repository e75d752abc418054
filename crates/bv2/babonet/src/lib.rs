//! Babo Violent 2's network library: client, in-process server and peers.
//!
//! A [`Network`] makes [`Client`]s, [`Server`]s and [`Peers`]. None of them blocks, and each does
//! its work when it is updated. The outside world is a [`Transport`]: `Native` has real sockets,
//! [`Offline`] has none, and a WebAssembly host writes its own. A client of a server of the same
//! `Network` is joined to it in memory, so a hosted game needs no transport at all.
//!
//! ```
//! use bv2_babonet::{ClientEvent, Network, Offline, Packet, ServerEvent};
//!
//! let mut network = Network::new(Offline);
//! let mut server = network.host(3333, 32)?;
//! let mut client = network.connect("localhost", 3333);
//! assert_eq!(client.update(), Some(ClientEvent::Connected));
//!
//! let Some(ServerEvent::Joined { client: id, .. }) = server.update() else { panic!() };
//! server.send(id, &Packet::new(116, 21100_u32.to_le_bytes()))?;
//! server.flush();
//!
//! client.update();
//! assert_eq!(client.receive().map(|packet| packet.kind), Some(116));
//! # Ok::<(), bv2_babonet::Error>(())
//! ```

mod address;
mod client;
mod connection;
mod error;
#[cfg(feature = "gasm")]
mod gasm;
mod mac;
#[cfg(not(target_family = "wasm"))]
mod native;
mod network;
mod packet;
mod peers;
mod pipe;
mod server;
mod transport;

pub use address::Address;
pub use client::{Client, ClientEvent};
pub use connection::{Direction, MAX_QUEUED_BYTES, Traffic};
pub use error::Error;
#[cfg(feature = "gasm")]
pub use gasm::Gasm;
pub use mac::Mac;
#[cfg(not(target_family = "wasm"))]
pub use native::{Framing, Native};
pub use network::Network;
pub use packet::{MAX_PAYLOAD_BYTES, Packet};
pub use peers::{MAX_PEER_PAYLOAD_BYTES, PeerEvent, PeerId, Peers, Source};
pub use server::{ClientId, Server, ServerEvent};
pub use transport::{Datagrams, Lan, Listener, Lookup, Offline, Socket, State, Transport};
