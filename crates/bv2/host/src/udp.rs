//! The Game Browser's two UDP questions. Both are answered from nothing but the datagram, so a
//! forged source costs us no memory and its victim little traffic.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_wire::master::{Row, RowHost};
use bv2_wire::peer;
use socket2::Type;
use tokio::net::UdpSocket;

use crate::door::{ListenError, bind};
use crate::list::{is_local, row};
use crate::sessions::Directory;
use crate::throttle::Throttle;

/// Larger than either question, so that a longer datagram is not mistaken for one.
const READ_BYTES: usize = 64;

pub(crate) fn open(
    address: Option<IpAddr>,
    port: u16,
    shared: bool,
) -> Result<UdpSocket, ListenError> {
    let socket = bind(address, port, Type::DGRAM, shared)?;
    let wanted = SocketAddr::new(address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port);
    UdpSocket::from_std(socket.into()).map_err(|error| ListenError::Other(wanted, error))
}

/// Waits for a datagram that `is_question` accepts and `rate` has room for, and returns its sender.
async fn next_asker(
    socket: &UdpSocket,
    rate: &mut Throttle,
    is_question: impl Fn(&[u8], IpAddr) -> bool,
) -> SocketAddr {
    let mut buffer = [0; READ_BYTES];
    loop {
        // Errors here are about one datagram, such as Windows' report that an answer bounced.
        if let Ok((length, from)) = socket.recv_from(&mut buffer).await
            && is_question(&buffer[..length], from.ip())
            && rate.allows(Instant::now())
        {
            return from;
        }
    }
}

pub(crate) async fn answer_pings(socket: UdpSocket) {
    let mut rate = Throttle::new(1000, Duration::from_millis(1));
    loop {
        let asker = next_asker(&socket, &mut rate, |datagram, _| peer::is_ping(datagram)).await;
        let _ = socket.send_to(&peer::PONG, asker).await;
    }
}

/// The answers are far larger than the question, so only the local network gets any.
pub(crate) async fn answer_lan_queries(socket: UdpSocket, sessions: Arc<Directory>) {
    let mut rate = Throttle::new(64, Duration::from_millis(100));
    let is_query = |datagram: &[u8], from| is_local(from) && peer::is_lan_query(datagram);
    loop {
        let asker = next_asker(&socket, &mut rate, is_query).await;
        let Some(ours) = our_address_toward(asker, &socket) else { continue };
        for session in sessions.all() {
            let row =
                Row { host: RowHost::At(ours), ..row(session.listing(), session.address().port()) };
            let _ = socket.send_to(&peer::lan_answer(row), asker).await;
        }
    }
}

/// Connecting a UDP socket sends nothing, and makes the system choose the route.
fn our_address_toward(asker: SocketAddr, socket: &UdpSocket) -> Option<Ipv4Addr> {
    let probe = std::net::UdpSocket::bind((socket.local_addr().ok()?.ip(), 0)).ok()?;
    probe.connect(asker).ok()?;
    match probe.local_addr().ok()?.ip() {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }
}
