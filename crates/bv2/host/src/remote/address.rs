//! Addresses as operators write them.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use bv2_wire::framing::Framing;
use hyper::Uri;
use tokio::net::lookup_host;

const MAX_NAME_BYTES: usize = 253;

/// An outside game list, on port 10207 unless another is given.
pub type MasterAddress = Address<10207>;
/// An outside game, on port 3333 unless another is given.
pub type GameAddress = Address<3333>;

/// Why a text is not an address, in words for the operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum AddressError {
    #[error("expected a host name or an IP address, without a scheme or a port")]
    NotAHost,
    #[error("expected HOST, HOST:PORT or ws://HOST:PORT/PATH")]
    NotAServer,
    #[error(
        "rejoin does not dial out over TLS; name the server's ws:// address or its baboNet port"
    )]
    Tls,
}

/// A DNS name or an IP address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostName {
    /// Needs no look-up. Parsing turns an IPv6-mapped address into IPv4.
    Address(IpAddr),
    /// Looked up when it is needed, not when it is parsed.
    Name(String),
}

impl HostName {
    /// A row can name nothing but IPv4.
    pub(crate) async fn ipv4(&self) -> Result<Ipv4Addr, String> {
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
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        if let Ok(address) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(Self::Address(address.to_canonical()));
        }
        let is_name = text.len() <= MAX_NAME_BYTES
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
            // Digits and dots alone are a mistyped address.
            && text.bytes().any(|byte| byte.is_ascii_alphabetic());
        is_name.then(|| Self::Name(text.to_owned())).ok_or(AddressError::NotAHost)
    }
}

/// As it stands in a URL.
impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(IpAddr::V6(address)) => write!(f, "[{address}]"),
            Self::Address(address) => address.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Somebody else's server: `host[:port]` for baboNet, where the port defaults to `PORT`, or a
/// `ws://` URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address<const PORT: u16> {
    pub(super) host: HostName,
    pub(super) port: u16,
    pub(super) websocket_path: Option<String>,
}

impl<const PORT: u16> Address<PORT> {
    /// WebSocket for a `ws://` URL, and otherwise baboNet.
    pub fn framing(&self) -> Framing {
        match self.websocket_path {
            Some(_) => Framing::WebSocket,
            None => Framing::BaboNet,
        }
    }
}

impl<const PORT: u16> FromStr for Address<PORT> {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let malformed = AddressError::NotAServer;
        let uri: Uri = text.parse().map_err(|_| malformed)?;
        let authority = uri.authority().ok_or(malformed)?;
        let (websocket_path, default_port) = match uri.scheme_str() {
            None => (None, PORT),
            Some("ws") => (Some(uri.path_and_query().ok_or(malformed)?.to_string()), 80),
            Some("wss") => return Err(AddressError::Tls),
            Some(_) => return Err(malformed),
        };
        let port = match authority.as_str().strip_prefix(authority.host()).ok_or(malformed)? {
            "" => default_port,
            _ => authority.port_u16().filter(|&port| port != 0).ok_or(malformed)?,
        };
        Ok(Self { host: authority.host().parse().map_err(|_| malformed)?, port, websocket_path })
    }
}

impl<const PORT: u16> fmt::Display for Address<PORT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.websocket_path {
            Some(path) => write!(f, "ws://{}:{}{path}", self.host, self.port),
            None => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_master_is_a_host_and_port_or_a_websocket_url() {
        let parsed = |text: &str| text.parse::<MasterAddress>().map(|master| master.to_string());

        assert_eq!(parsed("list.example").unwrap(), "list.example:10207");
        assert_eq!(parsed("192.0.2.1:99").unwrap(), "192.0.2.1:99");
        assert_eq!(
            parsed("ws://list.example:8080/master").unwrap(),
            "ws://list.example:8080/master"
        );
        assert_eq!(parsed("ws://list.example").unwrap(), "ws://list.example:80/");
        assert_eq!(parsed("wss://list.example"), Err(AddressError::Tls));
        for text in ["", "/master", "list.example:99999", "http://list.example", "me@list.example"]
        {
            assert_eq!(parsed(text), Err(AddressError::NotAServer), "{text}");
        }
    }

    #[test]
    fn a_host_name_has_no_port_and_a_mapped_address_is_ipv4() {
        assert_eq!("::ffff:192.0.2.1".parse(), Ok(HostName::Address([192, 0, 2, 1].into())));
        for text in ["", "play.example:3333", "ws://play.example", "192.0.2.256"] {
            assert_eq!(text.parse::<HostName>(), Err(AddressError::NotAHost), "{text}");
        }
    }
}
