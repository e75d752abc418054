//! The relay's sockets, which are borrowed from the lobby service's range.

use std::net::IpAddr;
use std::time::Duration;

use lobby_core::relay::MAX_DATAGRAM_BYTES;
use tokio::net::UdpSocket;
use tokio::time::{Instant, timeout_at};

use super::GameSpy;
use crate::master::RelayRequest;
use crate::relay::Relay;

impl GameSpy {
    pub(super) fn open_relay(
        &self,
        RelayRequest { cookie, players, local }: RelayRequest,
    ) -> Option<[u16; 2]> {
        let (relay, banned) =
            (Relay::new(cookie, players, Duration::ZERO), self.until_banned(players));
        let joiner = edge::neighbourhood(players[0].into());
        let ports = self.lobby.lend_relay_ports(joiner, local.map(IpAddr::V4), async |sockets| {
            tokio::select! {
                () = carry(sockets, relay) => {}
                () = banned => {}
            }
        });
        if ports.is_none() {
            self.note(players[0], "found no two ports for a relay; widen --relay-ports");
        }
        ports
    }
}

async fn carry(sockets: [UdpSocket; 2], mut relay: Relay) {
    let opened = Instant::now();
    let (mut first, mut second) = ([0; MAX_DATAGRAM_BYTES + 1], [0; MAX_DATAGRAM_BYTES + 1]);
    while opened.elapsed() < relay.closes_at() {
        let receive = async {
            tokio::select! {
                received = sockets[0].recv_from(&mut first) => (0, received),
                received = sockets[1].recv_from(&mut second) => (1, received),
            }
        };
        let Ok((side, received)) = timeout_at(opened + relay.closes_at(), receive).await else {
            return;
        };
        if let Ok((length, from)) = received
            && let datagram = &[&first, &second][side][..length]
            && let Some(to) = relay.route(side, from, datagram, opened.elapsed())
        {
            // The games expect loss.
            let _ = sockets[1 - side].send_to(datagram, to).await;
        }
    }
}
