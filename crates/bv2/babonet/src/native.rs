//! The transport of a machine that has sockets and threads.

mod background;
mod dial;
mod listener;
mod stream;
mod udp;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};

pub use bv2_wire::framing::Framing;
use if_addrs::{IfAddr, Ifv4Addr};

use self::background::Background;
use self::udp::Udp;
use crate::network::{LAN_PORT, ipv4};
use crate::{Address, Datagrams, Error, Lan, Listener, Lookup, Socket, Transport};

const _: () = assert!(crate::MAX_PAYLOAD_BYTES == bv2_wire::framing::MAX_PAYLOAD_BYTES);
const _: () = assert!(LAN_PORT == bv2_wire::peer::LAN_PORT);

/// The transport for TCP, WebSockets with or without TLS, and UDP. Look-ups and dialling run on
/// background threads.
#[derive(Clone, Debug)]
pub struct Native {
    /// What clients speak, unless they are given a URL. A server always speaks both.
    pub framing: Framing,
    /// The address of the listener and of the peers' sockets. Unspecified means all of them.
    pub bind: Ipv4Addr,
    /// Where broadcasts are sent and heard. The original game knows only the default.
    pub lan_port: u16,
    /// Certificates in DER that `wss://` trusts beside the platform's.
    pub extra_roots: Vec<Vec<u8>>,
    /// Counts the threads at work; leave it as it is.
    pub background: Background,
}

impl Default for Native {
    fn default() -> Self {
        Self {
            framing: Framing::WebSocket,
            bind: Ipv4Addr::UNSPECIFIED,
            lan_port: LAN_PORT,
            extra_roots: Vec::new(),
            background: Background::default(),
        }
    }
}

impl Native {
    /// Returns the interface that `bind` names, or else the first that leads anywhere.
    fn interface(&self) -> Option<Ifv4Addr> {
        let interfaces = if_addrs::get_if_addrs().ok()?;
        interfaces.into_iter().find_map(|interface| match interface.addr {
            IfAddr::V4(v4) if v4.ip == self.bind => Some(v4),
            IfAddr::V4(v4) if self.bind.is_unspecified() && !v4.ip.is_loopback() => Some(v4),
            _ => None,
        })
    }
}

impl Transport for Native {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        let framing = if address.is_url() { Framing::WebSocket } else { self.framing };
        let (address, roots) = (address.clone(), self.extra_roots.clone());
        let job = self.background.start(move || dial::dial(&address, framing, roots));
        Ok(Box::new(dial::Dialling::Waiting(job)))
    }

    fn can_listen(&self) -> bool {
        true
    }

    fn listen(&self, port: u16) -> Result<Option<Box<dyn Listener>>, Error> {
        let door = listener::Acceptor::open(SocketAddrV4::new(self.bind, port));
        Ok(Some(Box::new(door.map_err(|error| port_error(port, &error))?)))
    }

    fn bind(&self, port: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        let socket = Udp::exclusive(SocketAddrV4::new(self.bind, port));
        Ok(Some(Box::new(socket.map_err(|error| port_error(port, &error))?)))
    }

    fn join_lan(&self) -> Result<Option<Lan>, Error> {
        // The original goes by address classes, and so misses most of today's subnets.
        let everyone = match self.interface() {
            Some(interface) => interface.ip | !interface.netmask,
            None => Ipv4Addr::new(127, 255, 255, 255),
        };
        let socket = Udp::shared(SocketAddrV4::new(self.bind, self.lan_port), everyone)
            .map_err(|error| port_error(self.lan_port, &error))?;
        let everyone = SocketAddrV4::new(everyone, socket.port());
        Ok(Some((Box::new(socket), everyone)))
    }

    fn look_up(&self, host: &str) -> Option<Box<dyn Lookup>> {
        let host = host.to_owned();
        Some(Box::new(self.background.start(move || {
            let found = dial::resolve(&host, 0)?.into_iter().find_map(|found| ipv4(found.ip()));
            found.ok_or(Error::UnknownHost(host))
        })))
    }

    fn local_addresses(&self) -> Vec<IpAddr> {
        let bound = Some(self.bind).filter(|bind| !bind.is_unspecified());
        let best = bound.or_else(|| Some(self.interface()?.ip));
        let all = if_addrs::get_if_addrs().unwrap_or_default();
        best.map(IpAddr::V4).into_iter().chain(all.iter().map(|found| found.ip())).collect()
    }
}

fn port_error(port: u16, error: &io::Error) -> Error {
    let reason = match error.kind() {
        io::ErrorKind::AddrInUse => "another program is using it".into(),
        _ => error.to_string(),
    };
    Error::Port { port, reason }
}

fn network_error(error: io::Error) -> Error {
    use io::ErrorKind::*;
    if let Some(tls) = error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>()) {
        return Error::Insecure(tls.to_string());
    }
    match error.kind() {
        ConnectionRefused => Error::Refused,
        TimedOut | WouldBlock => Error::TimedOut,
        ConnectionReset | ConnectionAborted | BrokenPipe | UnexpectedEof => Error::Closed,
        _ => Error::Network(error.to_string()),
    }
}

/// Returns the value of an HTTP header.
fn header<'a>(headers: &[httparse::Header<'a>], name: &str) -> Option<&'a [u8]> {
    headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value)
}

/// Limits on either side's half of the WebSocket upgrade.
const MAX_HEAD_BYTES: usize = 8192;
const MAX_HEADERS: usize = 64;
