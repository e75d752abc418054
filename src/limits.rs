//! The `[limits]` table of the configuration file.

use std::num::NonZeroU32;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

/// Bounds on what strangers can make us hold. The crates that they go to describe them.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    #[serde(deserialize_with = "at_least::<1, _>")]
    pub connections: usize,
    #[serde(deserialize_with = "at_least::<1, _>")]
    pub connections_per_address: usize,
    pub handshake_seconds: NonZeroU32,
    /// A state dump is queued whole, and takes up to 20 kB.
    #[serde(deserialize_with = "at_least::<32_768, _>")]
    pub send_queue_bytes: usize,
    pub registrations: usize,
    pub registrations_per_address: usize,
    pub demo_megabytes: NonZeroU32,
    pub gamespy_hosts: NonZeroU32,
    pub gamespy_hosts_per_game: NonZeroU32,
    pub gamespy_hosts_per_address: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        let (edge, host) = (edge::Config::default(), bv2_host::Config::default());
        let gamespy = lobby_gamespy::master::Limits::default();
        let positive = |value| NonZeroU32::new(value).expect("no default is zero");
        Self {
            connections: edge.connections,
            connections_per_address: edge.connections_per_address,
            handshake_seconds: positive(edge.handshake_time.as_secs() as u32),
            send_queue_bytes: host.send_queue_bytes,
            registrations: host.registrations,
            registrations_per_address: host.registrations_per_address,
            demo_megabytes: positive(host.demo_megabytes),
            gamespy_hosts: gamespy.hosts,
            gamespy_hosts_per_game: gamespy.per_game,
            gamespy_hosts_per_address: gamespy.per_address,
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
