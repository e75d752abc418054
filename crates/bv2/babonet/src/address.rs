//! Where a client connects to: a host and a port, or a whole WebSocket URL.

use std::net::Ipv6Addr;

use crate::Error;

const MAX_ADDRESS_BYTES: usize = 2048;

/// A server's address, checked for its form but not yet looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
    secure: bool,
    /// Only an address that was given as a URL has one.
    path: Option<String>,
}

impl Address {
    /// `host` is a name or an IP address, which may bring its own `:port`, or a `ws://` or
    /// `wss://` URL, for which `port` is ignored.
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
        let Some((scheme, rest)) = text.split_once("://") else {
            let (host, port) = split_port(text, port)?;
            return Ok(Self { host, port, secure: false, path: None });
        };
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "ws" => false,
            "wss" => true,
            _ => return Err(Error::BadAddress("a URL starts with ws:// or wss://")),
        };
        let rest = rest.split_once('#').map_or(rest, |(before, _)| before);
        let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        let (host, port) = split_port(authority, if secure { 443 } else { 80 })?;
        let path = format!("/{}", path.strip_prefix('/').unwrap_or(path));
        Ok(Self { host, port, secure, path: Some(path) })
    }

    /// An IPv6 address comes without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Never 0. A URL that names none has 80 or 443.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether it is a `wss://` URL.
    pub fn is_secure(&self) -> bool {
        self.secure
    }

    /// Whether it was given as a URL, and so asks for a WebSocket.
    pub fn is_url(&self) -> bool {
        self.path.is_some()
    }

    /// With the query, if there is one.
    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or("/")
    }

    /// `host:port`, as HTTP's `Host` header has it.
    pub fn authority(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    /// The WebSocket to open.
    pub fn url(&self) -> String {
        let scheme = if self.secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}", self.authority(), self.path())
    }

    /// Where the game on `port` is joined, for a row without a host in the list at this address.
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

fn split_port(text: &str, default: u16) -> Result<(String, u16), Error> {
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if !text.ends_with(']') && text.parse::<Ipv6Addr>().is_err() => {
            (host, port.parse().unwrap_or(0))
        }
        _ => (text, default),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    if host.is_empty() || !(is_name || host.parse::<Ipv6Addr>().is_ok()) {
        Err(Error::BadAddress("the host is neither a name nor an IP address"))
    } else if port == 0 {
        Err(Error::BadAddress("the port is not a number from 1 to 65535"))
    } else {
        Ok((host.to_ascii_lowercase(), port))
    }
}
