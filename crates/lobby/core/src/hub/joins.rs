//! Introducing a joiner and a host, so that each can punch towards the other.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::state::{AddressGroup, Hub, Player, Registration};
use crate::api::{GameId, Introduction, JoinGame, PlayerId};
use crate::budget::Rate;
use crate::event::Event;
use crate::nat::Key;
use crate::{Kind, Result};

const JOINS: Rate = Rate::new(6, 12);

/// A game socket's address on its own network, with its port if the player gave one.
pub(super) struct LocalAddress(IpAddr, Option<u16>);

impl LocalAddress {
    pub fn parse(text: Option<&str>) -> Result<Option<Self>> {
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        let split = |it: SocketAddr| Self(it.ip(), Some(it.port()).filter(|&port| port != 0));
        let address = text.parse().map(split).or_else(|_| text.parse().map(|ip| Self(ip, None)));
        let why = "local_address must be an IP address, with or without a port";
        address.map(Some).map_err(|_| Kind::Invalid.because("bad_address", why))
    }
}

/// Tells whether only a local network can reach the address.
pub fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let carrier_grade = matches!(v4.octets(), [100, 64..128, ..]);
            v4.is_private() || v4.is_link_local() || carrier_grade
        }
        IpAddr::V6(v6) => v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// A join that has been allowed. In each pair the joiner comes first, and then the host.
#[derive(Debug, Serialize, Deserialize)]
pub struct Meeting {
    players: [PlayerId; 2],
    to_punch: [Vec<SocketAddr>; 2],
    /// The addresses from which each side may bind the relay.
    pub seen_at: [Vec<IpAddr>; 2],
    /// The joiner's group, which the relay is charged to.
    pub group: Option<AddressGroup>,
    /// Where the relay is, as it stands before `:port`. `None` is where each player signed in.
    pub relay_host: Option<String>,
}

impl Hub {
    /// Notes where a game's socket is. Returns false if the key is nobody's.
    pub fn register(&mut self, key: Key, seen: SocketAddr, local_port: u16) -> bool {
        let player =
            self.index.by_nat_key.get(&key).and_then(|player| self.players.get_mut(player));
        player.map(|player| player.registration = Some(Registration { seen, local_port })).is_some()
    }

    /// Tells whether [`Hub::register`] would change nothing, or returns `None` if the key is nobody's.
    pub fn is_registered(&self, key: Key, seen: SocketAddr, local_port: u16) -> Option<bool> {
        let player = self.players.get(self.index.by_nat_key.get(&key)?)?;
        Some(player.registration == Some(Registration { seen, local_port }))
    }

    /// Checks and charges a join, and chooses the addresses to punch. [`Hub::introduce`] completes it.
    pub fn plan_join(
        &mut self,
        player: PlayerId,
        game: GameId,
        request: &JoinGame,
        now: Duration,
    ) -> Result<Meeting> {
        let own_local = LocalAddress::parse(request.local_address.as_deref())?;
        let (joiner, game) = (self.player(player)?, self.game(game)?);
        let host_id = game.host;
        if host_id == player {
            return Kind::Conflict.refuse("own_game", "you are this game's host");
        }
        if !joiner.lobbies.contains(&game.lobby) {
            let why = format!("join the game's lobby, {}, first", game.lobby);
            return Kind::Forbidden.refuse("not_in_lobby", why);
        }
        let Some(ours) = joiner.registration else {
            let why = "register the game's socket with the NAT port first";
            return Kind::Conflict.refuse("not_registered", why);
        };
        let host = self.player(host_id)?;
        let to_punch = match host.registration {
            Some(theirs) if !request.relay_only && !game.report.relay_only => {
                let their_local = LocalAddress::parse(game.report.local_address.as_deref())?;
                [addresses(theirs, their_local, ours), addresses(ours, own_local, theirs)]
            }
            _ => Default::default(),
        };
        let seen_at = |it: &Player| {
            it.registration.map(|it| it.seen.ip()).into_iter().chain([it.address]).collect()
        };
        let (seen_at, group) = ([joiner, host].map(seen_at), joiner.group);
        self.player_mut(player)?.joins.spend("joins", JOINS, now)?;
        Ok(Meeting { players: [player, host_id], to_punch, seen_at, group, relay_host: None })
    }

    /// Tells the host of a planned join, and returns what the joiner is told.
    pub fn introduce(
        &mut self,
        meeting: &Meeting,
        nonce: Key,
        relay_port: Option<u16>,
    ) -> Result<Introduction> {
        if relay_port.is_none() && meeting.to_punch[0].is_empty() {
            let why = "this game can be reached only by the relay, which has no room";
            return Kind::Full.refuse("relay_full", why);
        }
        let introduce = |player: &Player, to_punch: &[SocketAddr]| Introduction {
            nonce: nonce.to_string(),
            addresses: to_punch.iter().map(SocketAddr::to_string).collect(),
            relay: relay_port.map(|port| {
                format!("{}:{port}", meeting.relay_host.as_ref().unwrap_or(&player.service_host))
            }),
        };
        let [player_id, host_id] = meeting.players;
        let joiner = self.player(player_id)?;
        let Ok(host) = self.player(host_id) else {
            return Kind::NotFound.refuse("no_such_game", "the host has just left");
        };
        let (name, for_joiner) = (joiner.name.clone(), introduce(joiner, &meeting.to_punch[0]));
        let introduction = introduce(host, &meeting.to_punch[1]);
        self.tell(host_id, Event::NatRequest { player_id, name, introduction });
        Ok(for_joiner)
    }
}

/// Returns where `seeker` may look for `target`. Only those behind the same router get a local address.
fn addresses(
    target: Registration,
    local: Option<LocalAddress>,
    seeker: Registration,
) -> Vec<SocketAddr> {
    let local =
        local.map(|LocalAddress(ip, port)| SocketAddr::new(ip, port.unwrap_or(target.local_port)));
    let local = local.filter(|&local| target.seen.ip() == seeker.seen.ip() && local != target.seen);
    // Without this check, a player could aim another's punches at any host on the internet.
    let local = local.filter(|local| is_private(local.ip()) || local.ip() == target.seen.ip());
    [target.seen].into_iter().chain(local).collect()
}
