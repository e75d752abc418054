//! Addresses as operators write them.

use std::fmt;

use std::str::FromStr;

use bv2_wire::framing::Framing;
use edge::HostName;
use url::{Position, Url};

/// An outside game list, on port 10207 unless another is given.
pub type MasterAddress = Address<10207>;
/// An outside game, on port 3333 unless another is given.
pub type GameAddress = Address<3333>;

/// Why a text is not an address, in words for the operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum AddressError {
    #[error("expected HOST, HOST:PORT or ws://HOST:PORT/PATH")]
    NotAServer,
    #[error(
        "rejoin does not dial out over TLS; name the server's ws:// address or its baboNet port"
    )]
    Tls,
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
    /// The framing to dial it in: WebSocket for a `ws://` URL, and otherwise baboNet.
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
        let url = if text.contains("://") { text.into() } else { format!("babonet://{text}") };
        let url =
            Url::parse(&url).ok().filter(|url| !url.authority().contains('@')).ok_or(malformed)?;
        let path = &url[Position::BeforePath..Position::AfterQuery];
        let websocket_path = match url.scheme() {
            "babonet" if path.is_empty() => None,
            "ws" => Some(path.into()),
            "wss" => return Err(AddressError::Tls),
            _ => return Err(malformed),
        };
        match (
            url.host_str().unwrap_or_default().parse(),
            url.port_or_known_default().unwrap_or(PORT),
        ) {
            (Ok(host), port @ 1..) => Ok(Self { host, port, websocket_path }),
            _ => Err(malformed),
        }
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
}
