//! Opening a port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream, UdpSocket};

const BACKLOG: i32 = 1024;

/// Why a port could not be opened. The text beside a port is `TCP` or `UDP`.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ListenError {
    #[error("{0} port {1} is in use by another program or service")]
    Busy(&'static str, u16),
    #[error("this user may not listen on {0} port {1}")]
    Forbidden(&'static str, u16),
    #[error("{0} is not an address of this machine")]
    ForeignAddress(IpAddr),
    #[error("cannot listen on {0}: {1}")]
    Other(SocketAddr, io::Error),
}

impl ListenError {
    fn new(kind: Type, address: SocketAddr, error: io::Error) -> Self {
        let protocol = if kind == Type::DGRAM { "UDP" } else { "TCP" };
        match error.kind() {
            ErrorKind::AddrInUse => Self::Busy(protocol, address.port()),
            ErrorKind::PermissionDenied => Self::Forbidden(protocol, address.port()),
            ErrorKind::AddrNotAvailable => Self::ForeignAddress(address.ip()),
            _ => Self::Other(address, error),
        }
    }
}

/// An open TCP port, for an [`Edge`](crate::Edge) to serve.
#[derive(Debug)]
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

/// Opens a UDP port. Other programs may have a `shared` port open too.
pub fn open_udp(
    address: Option<IpAddr>,
    port: u16,
    shared: bool,
) -> Result<UdpSocket, ListenError> {
    bind(address, port, Type::DGRAM, shared, |socket| UdpSocket::from_std(socket.into()))
}

/// Binds a socket. Without an address it is on all interfaces: IPv4 and IPv6, or IPv4 on a machine
/// that has no IPv6.
fn bind<T>(
    address: Option<IpAddr>,
    port: u16,
    kind: Type,
    reuse: bool,
    finish: impl Fn(Socket) -> io::Result<T>,
) -> Result<T, ListenError> {
    let on = |ip: IpAddr| {
        let address = SocketAddr::new(ip, port);
        bind_exactly(address, kind, reuse)
            .and_then(&finish)
            .map_err(|error| ListenError::new(kind, address, error))
    };
    match address {
        Some(ip) => on(ip),
        None => match on(Ipv6Addr::UNSPECIFIED.into()) {
            Err(ListenError::ForeignAddress(_) | ListenError::Other(..)) => {
                on(Ipv4Addr::UNSPECIFIED.into())
            }
            result => result,
        },
    }
}

fn bind_exactly(address: SocketAddr, kind: Type, reuse: bool) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(reuse)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket)
}

impl Listener {
    /// Listens on `address`, or on all interfaces. Port 0 picks a free one.
    pub fn open(address: Option<IpAddr>, port: u16) -> Result<Self, ListenError> {
        // With reuse, a restart need not wait for old connections to time out. On Windows it never
        // has to, and the option would let two programs share the port.
        bind(address, port, Type::STREAM, cfg!(not(windows)), |socket| {
            socket.listen(BACKLOG)?;
            let socket = TcpListener::from_std(socket.into())?;
            Ok(Self { address: socket.local_addr()?, socket })
        })
    }

    /// Where it listens, with the port that it really has.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The next connection, where it comes from, and which of our addresses it reached.
    pub(crate) async fn accept(&self) -> io::Result<(TcpStream, SocketAddr, SocketAddr)> {
        loop {
            let (stream, from) = match self.socket.accept().await {
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                accepted => accepted?,
            };
            // These fail only for a connection that was reset while it waited.
            if let Ok(reached) = stream.set_nodelay(true).and_then(|()| stream.local_addr()) {
                return Ok((stream, from, reached));
            }
        }
    }
}
