//! Network addresses: how operators name them, and which of them count as one.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::str::FromStr;

use ipnet::IpNet;
use tokio::net::lookup_host;

const MAX_NAME_BYTES: usize = 253;
const NAT64_PREFIX: [u16; 6] = [0x64, 0xff9b, 0, 0, 0, 0];

/// What limits per address count by. It is `None` for loopback, which is exempt, and the /64 for
/// IPv6, since one subscriber has all of it.
pub fn neighbourhood(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        _ if address.is_loopback() => None,
        // Behind NAT64, the whole IPv4 internet would be one /64.
        IpAddr::V6(v6) if v6.segments()[..6] == NAT64_PREFIX => {
            Some(Ipv4Addr::from_bits(v6.to_bits() as u32).into())
        }
        v6 @ IpAddr::V6(_) => Some(IpNet::new_assert(v6, 64).network()),
        v4 => Some(v4),
    }
}

/// Whether an address means nothing on the internet.
pub fn is_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_loopback() || v4.is_private() || v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// Asks the routing table which of this machine's addresses leads to `other`. Nothing is sent.
pub fn own_address_towards(other: SocketAddr) -> Option<IpAddr> {
    let probe = UdpSocket::bind(if other.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
    probe.connect(other).ok()?;
    Some(probe.local_addr().ok()?.ip())
}

/// A text is no [`HostName`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a host name or an IP address, without a scheme or a port")]
pub struct NotAHost;

/// A DNS name or an IP address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostName {
    /// An address. Parsing turns an IPv4-mapped one into plain IPv4.
    Address(IpAddr),
    /// A name, which is looked up when it is needed and not when it is parsed.
    Name(String),
}

impl HostName {
    /// Looks up its IPv4 address, which is all that old games can be told.
    pub async fn ipv4(&self) -> Result<Ipv4Addr, String> {
        let addresses = match self {
            Self::Address(address) => vec![*address],
            Self::Name(name) => {
                let found = lookup_host((name.as_str(), 0)).await.map_err(|e| e.to_string())?;
                found.map(|address| address.ip()).collect()
            }
        };
        let ipv4 = addresses.into_iter().find_map(|address| match address.to_canonical() {
            IpAddr::V4(address) => Some(address),
            IpAddr::V6(_) => None,
        });
        ipv4.ok_or_else(|| "it has no IPv4 address".to_owned())
    }
}

impl FromStr for HostName {
    type Err = NotAHost;

    fn from_str(text: &str) -> Result<Self, NotAHost> {
        if let Ok(address) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(Self::Address(address.to_canonical()));
        }
        let is_name = text.len() <= MAX_NAME_BYTES
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
            // Digits and dots alone are a mistyped address, which `url` would complete by a guess.
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        is_name.then(|| Self::Name(text.to_owned())).ok_or(NotAHost)
    }
}

/// Writes it as it stands in a URL.
impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(IpAddr::V6(address)) => write!(f, "[{address}]"),
            Self::Address(address) => address.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_name_has_no_port_and_a_mapped_address_is_ipv4() {
        assert_eq!("::ffff:192.0.2.1".parse(), Ok(HostName::Address([192, 0, 2, 1].into())));
        for text in ["", "play.example:3333", "ws://play.example", "192.0.2.256", "192.0.2"] {
            assert_eq!(text.parse::<HostName>(), Err(NotAHost), "{text}");
        }
    }
}
