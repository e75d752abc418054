//! The network layer of the 1990s simulator pods: a console hands each pod an [`Egg`], the pods
//! connect each to each, and the console has the mission loaded, run and ended.
//!
//! [`pod::Pod`] and [`console::Console`] hold the rules. They are lent a [`net::Net`] and the time
//! for each call, so tests run them on a pretend network. [`driver`] gives them real sockets, and
//! [`nub`] is the lower layer alone, for a game that brings its own manager.
//!
//! Two pods greet each other in a mission of a tenth of a second:
//!
//! ```
//! use std::time::Duration;
//!
//! use rejoin_mesh::driver::{SocketConsole, SocketPod};
//! use rejoin_mesh::pod::{Config, Event};
//! use rejoin_mesh::wire::{Message, Phase};
//! use rejoin_mesh::{Egg, Ports, console};
//!
//! fn play(pod: &mut SocketPod) -> rejoin_mesh::Result<()> {
//!     while let Some(event) = pod.wait(Duration::from_secs(10)) {
//!         match event {
//!             Event::Load => pod.loaded()?,
//!             Event::Run => pod.broadcast(Message { client: 1, id: 1, body: b"hello" })?,
//!             Event::Packet(packet) => assert_eq!(packet.body, b"hello"),
//!             Event::Lobby => break,
//!             _ => {}
//!         }
//!     }
//!     Ok(())
//! }
//!
//! # // Elsewhere, 127.0.0.1 may be the only loopback address.
//! # if !cfg!(target_os = "linux") { return Ok(()); }
//! # let free_ports = [spare_port::reserve(), spare_port::reserve()];
//! let ports = Ports { console: free_ports[0], pods: free_ports[1] };
//! let egg = Egg::parse(b"[mission]\nseconds = 0.1\n[pods]\npod = 127.0.0.2\npod = 127.0.0.3")?;
//! let mut pods = Vec::new();
//! for &address in egg.pods() {
//!     pods.push(SocketPod::open(Config { ports, ..Config::at(address) })?);
//! }
//! let mut console = SocketConsole::open(console::Config { ports, ..Default::default() })?;
//! console.start(egg)?;
//!
//! std::thread::scope(|threads| {
//!     for pod in &mut pods {
//!         threads.spawn(move || play(pod).unwrap());
//!     }
//!     while console.phase() != Phase::Ended {
//!         console.wait(Duration::from_millis(50));
//!     }
//! });
//! assert_eq!(console.report().delivered, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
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
    /// The port for the console's call. 1501 by default.
    pub console: u16,
    /// The port for other pods' calls. 1502 by default.
    pub pods: u16,
}

impl Default for Ports {
    fn default() -> Self {
        Self { console: 1501, pods: 1502 }
    }
}
