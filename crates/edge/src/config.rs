//! What an operator can choose about all ports at once.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::IpNet;

use crate::address::HostName;

/// The settings of an [`Edge`](crate::Edge), which are fixed when it starts.
#[derive(Clone, Debug)]
pub struct Config {
    /// The address to listen on. `None` is all interfaces, IPv6 included where the machine has it.
    pub bind: Option<IpAddr>,
    /// The address that players are told. `None` is the address that each of them reached.
    pub public_address: Option<HostName>,
    /// Lets every port that takes WebSockets or HTTP take them over TLS as well.
    pub tls: Option<tls::Acceptor>,
    /// The reverse proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether passwords and tokens are taken in clear from public addresses too.
    pub allow_plain_passwords: bool,
    /// The most open connections, on all ports together.
    pub connections: usize,
    /// The same for one address, or one IPv6 /64. Loopback is exempt unless it is a trusted proxy.
    pub connections_per_address: usize,
    /// How long a newcomer may take over a handshake, a request's head or its first word.
    pub handshake_time: Duration,
}

impl Config {
    /// Whether `address` belongs to a trusted proxy, and so may speak for anyone.
    pub fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&address))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: None,
            public_address: None,
            tls: None,
            trusted_proxies: Vec::new(),
            allow_plain_passwords: false,
            connections: 32_768,
            connections_per_address: 256,
            handshake_time: Duration::from_secs(10),
        }
    }
}
