//! What an operator can choose about the network side.

use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bv2_wire::framing::Framing;
use ipnet::IpNet;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::remote::{HostName, MasterAddress};

/// The settings that hold for all of a host's ports and sessions, fixed when it starts.
#[derive(Clone, Debug)]
pub struct Config {
    /// `None` listens on all interfaces, IPv6 included where the machine has it.
    pub bind: Option<IpAddr>,
    /// What the game list names as our address. `None` is the address that a client reached.
    pub public_address: Option<HostName>,
    /// What the sessions' ports accept.
    pub game_framings: Framings,
    /// What the game list's port accepts.
    pub master_framings: Framings,
    /// How long a newcomer must stay silent to be taken for an original client.
    pub sniff_wait: Duration,
    /// How long other players' gunfire may wait to share a write with something else. It is rounded
    /// down to whole ticks.
    pub effects_wait: Duration,
    /// Whether outside servers may put themselves on our game list.
    pub accept_registrations: bool,
    /// Outside masters that our public sessions report to.
    pub report_to: Vec<MasterAddress>,
    /// The most tick workers to start. `None` is one per core.
    pub workers: Option<NonZeroUsize>,
    /// The folder for the demos of sessions that record. `None` keeps none.
    pub demos: Option<PathBuf>,
    /// Lets every port that takes WebSockets or HTTP take them over TLS as well.
    pub tls: Option<tls::Acceptor>,
    /// Reverse proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether passwords and tokens are taken in clear from public addresses too.
    pub allow_plain_passwords: bool,
    /// Caps on connections, queues, outside rows and demos.
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: None,
            public_address: None,
            game_framings: Framings::Both,
            master_framings: Framings::Both,
            sniff_wait: Duration::from_millis(300),
            effects_wait: Duration::ZERO,
            accept_registrations: false,
            report_to: Vec::new(),
            workers: None,
            demos: None,
            tls: None,
            trusted_proxies: Vec::new(),
            allow_plain_passwords: false,
            limits: Limits::default(),
        }
    }
}

/// Bounds on what strangers can make us hold. Loopback is exempt from those per address, unless it
/// is a trusted proxy.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    /// Open connections, on all ports together.
    #[serde(deserialize_with = "at_least::<1, _>")]
    pub connections: usize,
    /// The same for one address, or for one IPv6 /64.
    #[serde(deserialize_with = "at_least::<1, _>")]
    pub connections_per_address: usize,
    /// How long a newcomer may take over its HTTP request or its first word to the game list.
    pub handshake_seconds: NonZeroU32,
    /// What may wait for a player who is not reading, beyond the kernel's buffer.
    /// A state dump is queued whole, and takes up to 20 kB.
    #[serde(deserialize_with = "at_least::<32_768, _>")]
    pub send_queue_bytes: usize,
    /// Rows of outside servers on the game list.
    pub registrations: usize,
    /// The same for one address.
    pub registrations_per_address: usize,
    /// Beyond this, the oldest demos are deleted.
    pub demo_megabytes: NonZeroU32,
}

impl Limits {
    pub(crate) fn handshake_time(&self) -> Duration {
        Duration::from_secs(self.handshake_seconds.get().into())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 32_768,
            connections_per_address: 256,
            handshake_seconds: const { NonZeroU32::new(10).unwrap() },
            send_queue_bytes: 128 * 1024,
            registrations: 512,
            registrations_per_address: 16,
            demo_megabytes: const { NonZeroU32::new(2048).unwrap() },
        }
    }
}

fn at_least<'de, const MIN: usize, D: Deserializer<'de>>(source: D) -> Result<usize, D::Error> {
    match usize::deserialize(source)? {
        value if value >= MIN => Ok(value),
        value => Err(D::Error::invalid_value(
            Unexpected::Unsigned(value as u64),
            &format!("at least {MIN}").as_str(),
        )),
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
