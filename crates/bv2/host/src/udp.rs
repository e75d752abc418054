//! The Game Browser's two UDP questions. Both are answered from nothing but the datagram, so a
//! forged source costs us no memory and its victim little traffic.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use bv2_wire::master::{Row, RowHost};
use bv2_wire::peer;
use edge::{is_local, own_address_towards};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::net::UdpSocket;

use crate::sessions::Directory;

const PINGS: Quota = Quota::per_second(NonZeroU32::new(1000).unwrap());
const LAN_QUERIES: Quota =
    Quota::per_second(NonZeroU32::new(10).unwrap()).allow_burst(NonZeroU32::new(64).unwrap());
/// This is larger than either question, so that a longer datagram is not mistaken for one.
const READ_BYTES: usize = 64;

/// Waits for a datagram that `is_question` accepts and `rate` has room for, and returns its sender.
async fn next_asker(
    socket: &UdpSocket,
    rate: &DefaultDirectRateLimiter,
    is_question: impl Fn(&[u8], IpAddr) -> bool,
) -> SocketAddr {
    let mut buffer = [0; READ_BYTES];
    loop {
        // Errors here are about one datagram, such as Windows' report that an answer bounced.
        if let Ok((length, from)) = socket.recv_from(&mut buffer).await
            && is_question(&buffer[..length], from.ip())
            && rate.check().is_ok()
        {
            return from;
        }
    }
}

pub(crate) async fn answer_pings(socket: UdpSocket) {
    let rate = RateLimiter::direct(PINGS);
    loop {
        let asker = next_asker(&socket, &rate, |datagram, _| peer::is_ping(datagram)).await;
        let _ = socket.send_to(&peer::PONG, asker).await;
    }
}

/// The answers are far larger than the question, so only the local network gets any.
pub(crate) async fn answer_lan_queries(socket: UdpSocket, sessions: Arc<Directory>) {
    let rate = RateLimiter::direct(LAN_QUERIES);
    let is_query = |datagram: &[u8], from| is_local(from) && peer::is_lan_query(datagram);
    loop {
        let asker = next_asker(&socket, &rate, is_query).await;
        let bound = socket.local_addr().ok().map(|it| it.ip()).filter(|it| !it.is_unspecified());
        let Some(IpAddr::V4(ours)) = bound.or_else(|| own_address_towards(asker)) else { continue };
        for session in sessions.all() {
            let row =
                Row { host: RowHost::At(ours), ..session.listing().row(session.address().port()) };
            let _ = socket.send_to(&peer::lan_answer(row), asker).await;
        }
    }
}
