//! The setting `master`, made to fit a game that keeps a host in 16 bytes.

use bv2_babonet::{Address, Packet};
use bv2_db::Master;
use rejoin_port::settings;

const DEFAULT_PORT: u16 = 10207;

/// What the game is told in place of a URL or a long name.
const ALIAS: &str = "rejoin-master";

/// A game's row in the master's list, and where in it the host is.
const ROW: u16 = 997;
const ROW_HOST: std::ops::Range<usize> = 97..113;

pub fn setting() -> Option<Address> {
    let value = settings::get("master").filter(|value| !matches!(&value[..], "" | "none"))?;
    let address = Address::parse(&value, DEFAULT_PORT);
    address.inspect_err(|error| log::warn!("the setting `master` is ignored. {error}")).ok()
}

fn short_name(master: &Address) -> &str {
    if master.is_url() || master.host().len() >= ROW_HOST.len() { ALIAS } else { master.host() }
}

pub fn for_database() -> Option<Master> {
    setting().map(|master| Master { host: short_name(&master).into(), port: master.port() })
}

/// Undoes the alias for a peer. An empty host, in a row, also means the master's.
pub fn real_host(host: String) -> String {
    undo_alias(host, |master| master.host().into())
}

/// Undoes the alias for a client, which dials the master or one of the master's own games.
pub fn real_address(host: String, port: u16) -> String {
    undo_alias(host, |master| {
        if master.is_url() && master.port() == port { master.url() } else { master.own_game(port) }
    })
}

fn undo_alias(host: String, by_master: impl FnOnce(Address) -> String) -> String {
    match (host == ALIAS || host.is_empty()).then(setting).flatten() {
        Some(master) => by_master(master),
        None if host == ALIAS => String::new(),
        None => host,
    }
}

/// Puts the master's host into a row that has none. Masters leave a row's host empty to mean their
/// own, which the original game cannot join.
pub fn complete_row(packet: &mut Packet, master: &Address) {
    if packet.kind == ROW
        && let Some(host @ [0, ..]) = packet.payload.get_mut(ROW_HOST)
    {
        let name = short_name(master).as_bytes();
        host.fill(0);
        host[..name.len()].copy_from_slice(name);
    }
}
