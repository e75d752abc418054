//! What an operator can choose about Babo Violent's ports and workers.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bv2_wire::framing::Framing;

use crate::remote::MasterAddress;

/// The settings that hold for all of a host's ports and sessions, fixed when it starts.
#[derive(Clone, Debug)]
pub struct Config {
    /// What the sessions' ports accept.
    pub game_framings: Framings,
    /// What the game list's port accepts.
    pub master_framings: Framings,
    /// How long a newcomer must stay silent to be taken for an original client.
    pub sniff_wait: Duration,
    /// How long other players' gunfire may wait to share a write with something else. It is rounded
    /// down to whole ticks.
    pub effects_wait: Duration,
    /// How much may wait for a player who is not reading, beyond the kernel's buffer.
    pub send_queue_bytes: usize,
    /// Whether outside servers may put themselves on our game list.
    pub accept_registrations: bool,
    /// The most rows of outside servers on the game list.
    pub registrations: usize,
    /// The same for one address.
    pub registrations_per_address: usize,
    /// The outside masters that our public sessions report to.
    pub report_to: Vec<MasterAddress>,
    /// The most tick workers to start. `None` is one per core.
    pub workers: Option<NonZeroUsize>,
    /// The folder for the demos of sessions that record. `None` keeps none.
    pub demos: Option<PathBuf>,
    /// Beyond this size, the oldest demos are deleted.
    pub demo_megabytes: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            game_framings: Framings::Both,
            master_framings: Framings::Both,
            sniff_wait: Duration::from_millis(300),
            effects_wait: Duration::from_millis(34),
            send_queue_bytes: 128 * 1024,
            accept_registrations: false,
            registrations: 512,
            registrations_per_address: 16,
            report_to: Vec::new(),
            workers: None,
            demos: None,
            demo_megabytes: 2048,
        }
    }
}

/// The framings that a port accepts. With only one, nobody waits to be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framings {
    /// A newcomer who stays silent for [`Config::sniff_wait`] is taken to speak baboNet.
    Both,
    /// The other framing is refused.
    Only(Framing),
}

impl Framings {
    /// Whether a client that speaks `framing` can get in.
    pub fn accepts(self, framing: Framing) -> bool {
        self == Self::Both || self == Self::Only(framing)
    }
}

impl FromStr for Framings {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "both" => Ok(Self::Both),
            "babonet" => Ok(Self::Only(Framing::BaboNet)),
            "websocket" => Ok(Self::Only(Framing::WebSocket)),
            _ => Err("expected both, babonet or websocket"),
        }
    }
}
