//! Introducing a joiner and a host, so that each can punch towards the other.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use super::mailbox::letter;
use super::sessions::{Crowd, Session};
use crate::api::{Event, GameId, Introduction, JoinGame, PlayerId};
use crate::budget::Rate;
use crate::nat::Key;
use crate::{Kind, Result};

const JOINS: Rate = Rate::new(6, 12);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Registration {
    seen: SocketAddr,
    local_port: u16,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct LocalAddress(IpAddr, Option<u16>);

impl LocalAddress {
    pub fn parse(text: Option<&str>) -> Result<Option<Self>> {
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        let with_port = text
            .parse()
            .map(|it: SocketAddr| Self(it.ip(), Some(it.port()).filter(|&port| port != 0)));
        let address = with_port.or_else(|_| text.parse().map(|address| Self(address, None)));
        address.map(Some).map_err(|_| {
            Kind::Invalid.because(
                "bad_address",
                "local_address must be an IP address, with or without a port",
            )
        })
    }
}

/// Whether only a local network can reach the address.
pub fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let carrier_grade = matches!(v4.octets(), [100, 64..128, ..]);
            v4.is_private() || v4.is_link_local() || carrier_grade
        }
        IpAddr::V6(v6) => v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// A join that has been allowed. Each pair is the joiner's, then the host's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Meeting {
    players: [PlayerId; 2],
    to_punch: [Vec<SocketAddr>; 2],
    /// For [`Relay::new`](crate::relay::Relay::new).
    pub seen_at: [Vec<IpAddr>; 2],
    /// The joiner's, which a relay is charged to.
    pub crowd: Option<Crowd>,
    /// Where the relay is, as it stands before `:port`. `None` is where each player signed in.
    pub relay_host: Option<String>,
}

impl Hub {
    /// Notes where a game's socket is. False if the key is nobody's.
    pub fn register(&mut self, key: Key, seen: SocketAddr, local_port: u16) -> bool {
        let session = self.by_nat_key.get(&key).and_then(|player| self.sessions.get_mut(player));
        session
            .map(|session| session.registration = Some(Registration { seen, local_port }))
            .is_some()
    }

    /// Whether [`Hub::register`] would change nothing. `None` if the key is nobody's.
    pub fn is_registered(&self, key: Key, seen: SocketAddr, local_port: u16) -> Option<bool> {
        let session = self.sessions.get(self.by_nat_key.get(&key)?)?;
        Some(session.registration == Some(Registration { seen, local_port }))
    }

    /// Checks and charges a join, and chooses the addresses to punch. [`Hub::introduce`] completes it.
    pub fn plan_join(
        &mut self,
        player: PlayerId,
        game: GameId,
        request: &JoinGame,
        now: Duration,
    ) -> Result<Meeting> {
        let own_address = LocalAddress::parse(request.local_address.as_deref())?;
        let (joiner, game) = (self.session(player)?, self.game(game)?);
        if game.host == player {
            return Err(Kind::Conflict.because("own_game", "you are this game's host"));
        }
        if joiner.lobby != Some(game.lobby) {
            return Err(Kind::Forbidden.because(
                "not_in_lobby",
                format_args!("join the game's lobby, {}, first", game.lobby),
            ));
        }
        let Some(ours) = joiner.registration else {
            return Err(Kind::Conflict
                .because("not_registered", "register the game's socket with the NAT port first"));
        };
        let host = self.session(game.host)?;
        let to_punch = match host.registration {
            Some(theirs) if !request.relay_only && !game.report.relay_only => {
                [addresses(theirs, game.local_address, ours), addresses(ours, own_address, theirs)]
            }
            _ => Default::default(),
        };
        let seen_at = |it: &Session| {
            it.registration.map(|it| it.seen.ip()).into_iter().chain([it.address]).collect()
        };
        let meeting = Meeting {
            players: [player, game.host],
            to_punch,
            seen_at: [seen_at(joiner), seen_at(host)],
            crowd: joiner.crowd,
            relay_host: None,
        };
        self.session_mut(player)?.joins.spend("joins", JOINS, now)?;
        Ok(meeting)
    }

    /// Tells the host, and returns what the joiner is told.
    pub fn introduce(
        &mut self,
        meeting: &Meeting,
        nonce: Key,
        relay_port: Option<u16>,
    ) -> Result<Introduction> {
        if relay_port.is_none() && meeting.to_punch[0].is_empty() {
            return Err(Kind::Unavailable.because(
                "relay_full",
                "this game can be reached only by the relay, which has no room",
            ));
        }
        let [joiner, host] = meeting.players;
        let introduction = |session: &Session, to_punch: &[SocketAddr]| Introduction {
            nonce: nonce.to_string(),
            addresses: to_punch.iter().map(SocketAddr::to_string).collect(),
            relay: relay_port.map(|port| {
                format!("{}:{port}", meeting.relay_host.as_ref().unwrap_or(&session.service_host))
            }),
        };
        let session = self.session(joiner)?;
        let (name, for_joiner) =
            (session.name.clone(), introduction(session, &meeting.to_punch[0]));
        let host = self
            .sessions
            .get_mut(&host)
            .ok_or_else(|| Kind::NotFound.because("no_such_game", "the host has just left"))?;
        let Introduction { nonce, addresses, relay } = introduction(host, &meeting.to_punch[1]);
        host.mailbox.post(&letter(&Event::NatRequest {
            player_id: joiner,
            name,
            nonce,
            addresses,
            relay,
        }));
        Ok(for_joiner)
    }
}

/// Where `seeker` may look for `target`. A private address is only for those behind the same router.
fn addresses(
    target: Registration,
    local: Option<LocalAddress>,
    seeker: Registration,
) -> Vec<SocketAddr> {
    let local = local.map(|LocalAddress(address, port)| {
        SocketAddr::new(address, port.unwrap_or(target.local_port))
    });
    let local = local.filter(|&local| target.seen.ip() == seeker.seen.ip() && local != target.seen);
    // Otherwise a player could aim another's punches at any host on the internet.
    let local = local.filter(|local| is_private(local.ip()) || local.ip() == target.seen.ip());
    [target.seen].into_iter().chain(local).collect()
}
