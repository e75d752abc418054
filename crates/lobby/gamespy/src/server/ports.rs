//! Which UDP sockets there are.

use std::net::{IpAddr, Ipv4Addr};

use edge::ListenError;
use tracing::warn;

use super::udp::Socket;
use crate::addresses::Link;
use crate::master::Probe;
use crate::wire::{CD_KEY_PORT, NEGOTIATION_PORT, REPORTING_PORT};

#[derive(Debug, Clone, Copy)]
pub(super) enum Duty {
    Reports,
    Negotiation,
    CdKeys,
    Dns,
}

#[derive(Debug)]
pub(super) struct Ports {
    pub all: Vec<(Duty, Socket)>,
    pub probe: Probe,
}

impl Ports {
    pub fn open(
        bind: Option<IpAddr>,
        second: Option<Ipv4Addr>,
        dns_port: Option<u16>,
    ) -> Result<Self, ListenError> {
        let first = match bind {
            Some(IpAddr::V4(address)) => address,
            _ => Ipv4Addr::UNSPECIFIED,
        };
        let mut wanted = vec![
            (Duty::Reports, first, REPORTING_PORT),
            (Duty::Negotiation, first, NEGOTIATION_PORT),
            (Duty::CdKeys, first, CD_KEY_PORT),
        ];
        wanted.extend(
            second
                .filter(|_| !first.is_unspecified())
                .map(|it| (Duty::Negotiation, it, NEGOTIATION_PORT)),
        );
        wanted.extend(dns_port.map(|port| (Duty::Dns, first, port)));
        let open = |(duty, ip, port)| Ok((duty, Socket::open(ip, port)?));
        let mut all = wanted.into_iter().map(open).collect::<Result<Vec<_>, ListenError>>()?;

        // A cloud's second address is mapped to one of the machine's, so nothing can be bound to it.
        let (probe, socket) = match second.and_then(|second| Socket::open(second, 0).ok()) {
            Some(socket) => (Probe::OtherAddress(socket.address), socket),
            None => Socket::open(first, 0).map(|it| (Probe::OtherPort(it.address.port()), it))?,
        };
        if let (Some(second), Probe::OtherPort(_)) = (second, probe) {
            warn!(
                "{second} is not an address of this machine. Unless a router or a cloud maps it here, every NAT negotiation will fail"
            );
        }
        all.push((Duty::Reports, socket));
        Ok(Self { all, probe })
    }

    pub fn send(&self, link: Link, datagram: &[u8]) {
        if let Some((_, socket)) = self.all.iter().find(|(_, socket)| socket.serves(link.local)) {
            socket.send(link, datagram);
        }
    }
}
