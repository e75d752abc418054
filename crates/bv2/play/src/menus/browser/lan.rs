//! Searching the local network, as the original does.

use std::net::SocketAddrV4;

use bv2_babonet::{Packet, Peers, Source};
use bv2_wire::master::RowHost;
use bv2_wire::peer::{LAN_ANSWER, LAN_KEY, LAN_QUERY, read_lan_offer};

use super::listing::Listed;

pub(super) fn search(peers: &mut Peers) {
    if let Err(why) = peers.broadcast(&Packet::new(LAN_QUERY, *LAN_KEY)) {
        log::warn!("cannot search the local network: {why}");
    }
}

/// Takes the games that have answered since the last call.
pub(super) fn found(peers: &mut Peers) -> impl Iterator<Item = Listed> {
    std::iter::from_fn(|| peers.receive()).filter_map(|(source, packet)| {
        let (Source::Lan(from), LAN_ANSWER) = (source, packet.kind) else { return None };
        let row = read_lan_offer(&packet.payload)?;
        let host = match row.host {
            RowHost::At(host) => host,
            RowHost::Unstated => *from.ip(),
        };
        let address = SocketAddrV4::new(host, row.port).to_string();
        Some(Listed { row, host: host.to_string(), address, ping_ms: None })
    })
}
