//! The network layer of the 1990s simulator pods: a console hands each pod an [`Egg`], the pods
//! connect each to each, and the console has the mission loaded, run and ended.
//!
//! [`pod::Pod`] and [`console::Console`] hold the rules. They are lent a [`net::Net`] and the time
//! for each call, so tests run them on a pretend network. [`driver`] gives them real sockets, and
//! [`nub`] is the lower layer alone, for a game that brings its own manager.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use rejoin_mesh::driver::SocketPod;
//! use rejoin_mesh::pod::{Config, Event};
//! use rejoin_mesh::wire::Message;
//!
//! let mut pod = SocketPod::open(Config::at([127, 0, 0, 2].into()))?;
//! loop {
//!     match pod.wait(Duration::from_millis(33)) {
//!         Some(Event::Load) => pod.loaded()?,
//!         Some(Event::Run) => pod.broadcast(Message { client: 1, id: 1, body: b"hello" })?,
//!         Some(Event::Packet(packet)) => println!("host {} says {:?}", packet.from, packet.body),
//!         _ => {}
//!     }
//! }
//! # Ok::<(), rejoin_mesh::Error>(())
//! ```

pub mod console;
pub mod driver;
mod egg;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod hosts;
mod link;
pub mod net;
pub mod nub;
pub mod pod;
pub mod reference;
mod sockets;
pub mod wire;

use std::time::Duration;

pub use egg::{Egg, EggError};
pub use error::{Error, Result};

/// How long a host may be silent, or accept nothing, before it counts as lost.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// The TCP ports on which every pod listens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ports {
    /// For the console's call. 1501 by default.
    pub console: u16,
    /// For other pods' calls. 1502 by default.
    pub pods: u16,
}

impl Default for Ports {
    fn default() -> Self {
        Self { console: 1501, pods: 1502 }
    }
}
