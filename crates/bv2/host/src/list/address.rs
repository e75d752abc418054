//! Addresses as operators write them: ours, and those of outside masters.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::time::Duration;

use bv2_wire::framing::Framing;
use hyper::Uri;
use tokio::net::lookup_host;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

const MASTER_PORT: u16 = 10207;
const MAX_NAME_BYTES: usize = 253;

/// A home connection's address changes now and then, and its dynamic name follows.
const LOOKUP_INTERVAL: Duration = Duration::from_secs(60);

/// How long a list waits for the very first look-up.
const FIRST_LOOKUP_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("expected a host name or an IP address, without a scheme or a port")]
    NotAHost,
    #[error("expected HOST, HOST:PORT or ws://HOST:PORT/PATH")]
    NotAMaster,
    #[error("reports cannot use TLS; name the master's ws:// address or its baboNet port")]
    Tls,
}

/// A DNS name or an IP address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostName {
    Address(IpAddr),
    Name(String),
}

impl HostName {
    /// A row can name nothing but IPv4.
    pub(super) async fn ipv4(&self) -> Result<Ipv4Addr, String> {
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

/// An outside master: `host[:port]` for baboNet, or a `ws://` URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MasterAddress {
    pub(super) host: HostName,
    pub(super) port: u16,
    pub(super) websocket_path: Option<String>,
}

impl MasterAddress {
    pub fn framing(&self) -> Framing {
        match self.websocket_path {
            Some(_) => Framing::WebSocket,
            None => Framing::BaboNet,
        }
    }
}

impl FromStr for MasterAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let malformed = AddressError::NotAMaster;
        let uri: Uri = text.parse().map_err(|_| malformed)?;
        let authority = uri.authority().ok_or(malformed)?;
        let (websocket_path, default_port) = match uri.scheme_str() {
            None => (None, MASTER_PORT),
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

impl fmt::Display for MasterAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.websocket_path {
            Some(path) => write!(f, "ws://{}:{}{path}", self.host, self.port),
            None => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

/// The IPv4 address behind the configured public address, kept current.
#[derive(Debug)]
pub(crate) struct PublicAddress {
    /// Marked as changed once there has been a look-up.
    latest: watch::Receiver<Option<Ipv4Addr>>,
}

impl PublicAddress {
    pub fn track(host: Option<HostName>, tasks: &mut JoinSet<()>) -> Self {
        let (publish, latest) = watch::channel(None);
        if let Some(host) = host {
            tasks.spawn(follow(host, publish));
        }
        Self { latest }
    }

    pub async fn get(&self) -> Option<Ipv4Addr> {
        // The clone has seen no look-up, so this waits only before the first.
        let mut latest = self.latest.clone();
        let _ = timeout(FIRST_LOOKUP_TIME, latest.changed()).await;
        *latest.borrow()
    }
}

async fn follow(host: HostName, publish: watch::Sender<Option<Ipv4Addr>>) {
    let mut previous = None;
    loop {
        let found = host.ipv4().await;
        // After a failure the last address that we had stays in use.
        publish.send_modify(|latest| *latest = found.clone().ok().or(*latest));
        if previous.as_ref() != Some(&found) {
            match &found {
                Ok(address) => info!("the game list names {address} as our address"),
                Err(why) => warn!("the game list cannot use the public address {host}: {why}"),
            }
        }
        previous = Some(found);
        sleep(LOOKUP_INTERVAL).await;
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
            assert_eq!(parsed(text), Err(AddressError::NotAMaster), "{text}");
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
