//! Where a client connects to: a host and a port, or a whole WebSocket URL.

use std::net::Ipv6Addr;

use url::{Host, ParseError, Position, Url};

use crate::Error;

const MAX_ADDRESS_BYTES: usize = 2048;
const BAD_HOST: Error = Error::BadAddress("the host is neither a name nor an IP address");
const BAD_PORT: Error = Error::BadAddress("the port is not a number from 1 to 65535");

/// A server's address, checked for its form but not yet looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
    secure: bool,
    /// The path and query, which only an address that was given as a URL has.
    path: Option<String>,
}

impl Address {
    /// Reads an address. `host` is a name or an IP address, which may bring its own `:port`, or a
    /// `ws://` or `wss://` URL, for which `port` is ignored.
    pub fn parse(host: &str, port: u16) -> Result<Self, Error> {
        let text = host.trim();
        if text.is_empty() {
            return Err(Error::NoAddress);
        }
        if text.len() > MAX_ADDRESS_BYTES {
            return Err(Error::BadAddress("it is too long"));
        }
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::BadAddress("it has a space or a special character"));
        }
        let is_url = text.contains("://");
        // A bare host is read as a URL of a scheme that has no usual port.
        let url = match text.parse::<Ipv6Addr>() {
            Ok(_) => Url::parse(&format!("bare://[{text}]")),
            Err(_) if is_url => Url::parse(text),
            Err(_) => Url::parse(&format!("bare://{text}")),
        };
        let url =
            url.map_err(|why| if why == ParseError::InvalidPort { BAD_PORT } else { BAD_HOST })?;
        if is_url && !matches!(url.scheme(), "ws" | "wss") {
            return Err(Error::BadAddress("a URL starts with ws:// or wss://"));
        }
        let is_name =
            |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-._".contains(&it));
        let host = match url.host().ok_or(BAD_HOST)? {
            _ if url.authority().contains('@') || !is_url && text.contains(['/', '?', '#']) => {
                return Err(BAD_HOST);
            }
            Host::Domain(name) if !is_name(name) => return Err(BAD_HOST),
            Host::Ipv6(address) => address.to_string(),
            host => host.to_string().to_ascii_lowercase(),
        };
        let port = Some(url.port_or_known_default().unwrap_or(port)).filter(|&port| port != 0);
        let path = is_url.then(|| url[Position::BeforePath..Position::AfterQuery].to_owned());
        Ok(Self { host, port: port.ok_or(BAD_PORT)?, secure: url.scheme() == "wss", path })
    }

    /// Returns the host. An IPv6 address comes without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Returns the port, which is never 0. A URL that names none has 80 or 443.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Returns whether it is a `wss://` URL.
    pub fn is_secure(&self) -> bool {
        self.secure
    }

    /// Returns whether it was given as a URL, and so asks for a WebSocket.
    pub fn is_url(&self) -> bool {
        self.path.is_some()
    }

    /// Returns the path, with the query if there is one.
    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or("/")
    }

    /// Returns `host:port`, as HTTP's `Host` header has it.
    pub fn authority(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    /// Returns the WebSocket to open.
    pub fn url(&self) -> String {
        let scheme = if self.secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}", self.authority(), self.path())
    }

    /// Returns where the game on `port` is joined, for a row without a host in the list at this
    /// address.
    ///
    /// A server that lists its games at `/master` leads to each at `/bv2/port/N` beside it, also
    /// behind a proxy, and also to those that run on another node.
    pub fn own_game(&self, port: u16) -> String {
        let path = self.path().split('?').next().unwrap_or_default();
        match path.trim_end_matches('/').strip_suffix("/master") {
            Some(prefix) => {
                Self { path: Some(format!("{prefix}/bv2/port/{port}")), ..self.clone() }.url()
            }
            None => Self { port, ..self.clone() }.authority(),
        }
    }
}
