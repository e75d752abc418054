//! A host as the lists show it.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::addresses::{Vantage, is_private};
use crate::keys::{Keys, Pair};

/// No game has this many players, and the bound keeps a liar from swamping a total.
const MAX_PLAYERS: u32 = 1000;
// These keep one host from filling a page.
const MAX_CHARACTERS_SHOWN: usize = 64;
const MAX_NAMES_SHOWN: usize = 64;

/// One host of one game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// Where it has proven that it receives. Players send their queries there.
    pub address: SocketAddrV4,
    /// Its address on its own network, if it is behind a NAT.
    pub private: Option<SocketAddrV4>,
    /// The public address of the other node on whose own network it is, if it is on one.
    pub gateway: Option<Ipv4Addr>,
    /// Whether it takes part in NAT negotiation.
    pub negotiates: bool,
    /// Whether strangers can reach it without negotiating.
    pub is_reachable: bool,
    /// Whether one of its own addresses is the public one, so that no NAT is in the way.
    pub has_public_address: bool,
    /// What it has reported.
    pub keys: Keys,
}

/// What people want to know of a host, as text that is safe to show once it is escaped.
#[derive(Debug, Clone)]
pub struct Summary {
    /// The name that the host gave its game.
    pub name: String,
    /// The map that is being played.
    pub map: String,
    /// The mode that is being played.
    pub mode: String,
    /// How many players it says that it has.
    pub players: u32,
    /// How many it has room for, or 0 if it does not say.
    pub max_players: u32,
    /// The names of its players, as far as it has reported them.
    pub player_names: Vec<String>,
    /// Whether it asks for a password.
    pub has_password: bool,
}

impl Listing {
    /// Lists a report that came from `address`. Games connect to the addresses in a host's keys, so
    /// those that could aim a player at somebody else are not kept.
    pub fn new<'a>(
        address: SocketAddrV4,
        own: &[Pair<'a>],
        rows: impl IntoIterator<Item = (impl AsRef<[u8]>, &'a [u8])>,
    ) -> Self {
        let public = *address.ip();
        let is_local_ip = |name: &[u8]| name.to_ascii_lowercase().starts_with(b"localip");
        // The SDK writes this address in the host's own byte order.
        let spellings =
            [i32::from_be_bytes, i32::from_le_bytes].map(|it| Some(it(public.octets())));
        let harmless = own.iter().filter_map(|&(name, value)| {
            if name.eq_ignore_ascii_case(b"publicip") && !spellings.contains(&parse(value)) {
                return Some((name, &b"0"[..]));
            }
            let is_own = || parse(value).is_some_and(|it| it == public || is_private(it));
            let is_kept = if is_local_ip(name) { is_own() } else { name != b"statechanged" };
            is_kept.then_some((name, value))
        });
        let keys = Keys::new(harmless, rows);
        let has_public_address =
            own.iter().any(|&(name, value)| is_local_ip(name) && parse(value) == Some(public));
        let private =
            parse::<Ipv4Addr>(keys.value("localip0")).filter(|_| !has_public_address).map(|ip| {
                SocketAddrV4::new(ip, parse(keys.value("localport")).unwrap_or(address.port()))
            });
        let negotiates = keys.value("natneg") == b"1";
        Self {
            address,
            private,
            gateway: None,
            negotiates,
            is_reachable: !negotiates,
            has_public_address,
            keys,
        }
    }

    /// Returns where a player may find it.
    pub fn address_for(&self, vantage: Vantage) -> SocketAddrV4 {
        Vantage { server: self.gateway.unwrap_or(vantage.server), ..vantage }.way_to(self.address)
    }

    /// Returns how many players it says that it has.
    pub fn players(&self) -> u32 {
        self.count("numplayers")
    }

    /// Returns the name that the host gave its game.
    pub fn name(&self) -> String {
        readable(self.keys.value("hostname"))
    }

    /// Describes it for a page.
    pub fn summary(&self) -> Summary {
        let names = self.keys.rows().filter(|(name, _)| name.starts_with(b"player_"));
        let password = self.keys.value("password");
        Summary {
            name: self.name(),
            map: readable(self.keys.value("mapname")),
            mode: readable(self.keys.value("gametype")),
            players: self.players(),
            max_players: self.count("maxplayers"),
            player_names: names.take(MAX_NAMES_SHOWN).map(|(_, name)| readable(name)).collect(),
            has_password: password == b"1" || password.eq_ignore_ascii_case(b"true"),
        }
    }

    fn count(&self, name: &str) -> u32 {
        parse(self.keys.value(name)).unwrap_or(0).min(MAX_PLAYERS)
    }
}

/// Reads a number or an address that a game has written as text.
pub(crate) fn parse<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.trim().parse().ok()
}

/// Decodes the start of a game's text, and leaves out the control characters with which games colour it.
pub(crate) fn readable(text: &[u8]) -> String {
    decode::text(text).0.chars().filter(|it| !it.is_control()).take(MAX_CHARACTERS_SHOWN).collect()
}
