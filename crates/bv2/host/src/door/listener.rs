//! Opening a TCP port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};

const BACKLOG: i32 = 1024;

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("TCP port {0} is in use by another program or service")]
    Busy(u16),
    #[error("this user may not listen on TCP port {0}")]
    Forbidden(u16),
    #[error("{0} is not an address of this machine")]
    ForeignAddress(IpAddr),
    #[error("cannot listen on {0}: {1}")]
    Other(SocketAddr, io::Error),
}

impl ListenError {
    fn new(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::AddrInUse => Self::Busy(address.port()),
            ErrorKind::PermissionDenied => Self::Forbidden(address.port()),
            ErrorKind::AddrNotAvailable => Self::ForeignAddress(address.ip()),
            _ => Self::Other(address, error),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    /// Without an address, listens on all interfaces: IPv4 and IPv6, or IPv4 on a machine that
    /// has no IPv6.
    pub fn open(address: Option<IpAddr>, port: u16) -> Result<Self, ListenError> {
        let open = |ip: IpAddr| {
            let address = SocketAddr::new(ip, port);
            Self::open_exactly(address).map_err(|error| ListenError::new(address, error))
        };
        match address {
            Some(ip) => open(ip),
            None => match open(Ipv6Addr::UNSPECIFIED.into()) {
                Err(ListenError::ForeignAddress(_) | ListenError::Other(..)) => {
                    open(Ipv4Addr::UNSPECIFIED.into())
                }
                result => result,
            },
        }
    }

    fn open_exactly(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // A restart need not wait for old connections to time out. On Windows it never has to,
        // and the option would let two programs share the port.
        socket.set_reuse_address(cfg!(not(windows)))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        let socket = TcpListener::from_std(socket.into())?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The next connection, where it comes from, and which of our addresses it reached.
    pub async fn accept(&self) -> io::Result<(TcpStream, SocketAddr, SocketAddr)> {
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
