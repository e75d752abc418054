//! A UDP socket that answers from the address that was asked, on a machine that has several.

use std::io::IoSliceMut;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};

use edge::ListenError;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

use crate::addresses::Link;

/// The system may hand over several datagrams of one sender at once, up to this much.
const BUFFER_BYTES: usize = 1 << 16;
/// After a restart, all hosts report within a minute. The system may grant less.
const QUEUE_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub(super) struct Socket {
    pub address: SocketAddrV4,
    socket: UdpSocket,
    state: UdpSocketState,
}

impl Socket {
    pub fn open(ip: Ipv4Addr, port: u16) -> Result<Self, ListenError> {
        let socket = edge::open_udp(Some(ip.into()), port, false)?;
        let failed = |error| ListenError::Other((ip, port).into(), error);
        let state = UdpSocketState::new((&socket).into()).map_err(failed)?;
        let _ = state.set_recv_buffer_size((&socket).into(), QUEUE_BYTES);
        Ok(Self {
            address: SocketAddrV4::new(ip, socket.local_addr().map_err(failed)?.port()),
            socket,
            state,
        })
    }

    /// Tells whether a datagram can leave this socket with that source.
    pub fn serves(&self, local: SocketAddrV4) -> bool {
        self.address == local
            || self.address == SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, local.port())
    }

    /// Drops the datagram if the system has no room for it. Games expect loss.
    pub fn send(&self, link: Link, contents: &[u8]) {
        let (destination, src_ip) = (link.remote.into(), Some((*link.local.ip()).into()));
        let transmit = Transmit { destination, ecn: None, contents, segment_size: None, src_ip };
        let _ = self.state.try_send((&self.socket).into(), &transmit);
    }

    pub async fn receive_for_ever(&self, receive: impl Fn(Link, &[u8])) {
        let (mut buffer, mut meta) = (vec![0; BUFFER_BYTES], [RecvMeta::default()]);
        loop {
            let read = || {
                self.state.recv(
                    (&self.socket).into(),
                    &mut [IoSliceMut::new(&mut buffer)],
                    &mut meta,
                )
            };
            if self.socket.async_io(Interest::READABLE, read).await.is_ok()
                && let [RecvMeta { addr: SocketAddr::V4(remote), len, stride, dst_ip, .. }] = meta
                && let IpAddr::V4(ip) = dst_ip.unwrap_or((*self.address.ip()).into())
            {
                let link = Link { remote, local: SocketAddrV4::new(ip, self.address.port()) };
                buffer[..len].chunks(stride.max(1)).for_each(|datagram| receive(link, datagram));
            }
        }
    }
}
