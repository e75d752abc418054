//! Signing in, and every way in which a player is signed out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::state::{
    AddressGroup, Author, Ending, Farewell, Guise, Hub, NatPort, NodeId, Player, ScopedName,
};
use crate::api::{LobbyId, PlayerId, Presence, ProfileId};
use crate::budget::{Budget, Rate};
use crate::mailbox::Mailbox;
use crate::nat::Key;
use crate::{Kind, Refusal, Result};

pub(super) const SILENCE: Duration = Duration::from_secs(60);
const MAX_PER_GROUP: usize = 512;
const MAX_CHATTERS_PER_PROFILE: usize = 4;
const REQUESTS: Rate = Rate::new(120, 120);

/// Somebody who is signing in, whose password and bans the caller has checked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Newcomer {
    /// The name that other players see. The hub checks it against the title's rules.
    pub name: String,
    /// The key by which [`Hub::authenticate`] will know the player.
    pub token: Key,
    /// The key by which [`Hub::register`] will know the player.
    pub nat_key: Key,
    /// Their profile, or `None` for a guest.
    pub profile: Option<Profile>,
    /// Where the request came from.
    pub address: IpAddr,
    /// What limits per address count by. `None` is exempt from them.
    pub neighbourhood: Option<IpAddr>,
    /// The name by which this player reaches the service, as it stands before `:port`.
    pub service_host: String,
    /// The NAT port that this player is told, in a cluster.
    pub nat_port: Option<NatPort>,
    /// What they sign in for, if their game is unpatched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guise: Option<Guise>,
}

/// What the store knows of a player who signs in.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// The profile's id. Apart from its chatters, a profile is signed in to a hub once at most.
    pub id: ProfileId,
    /// Their homies, with the name that each last played under.
    pub homies: BTreeMap<ProfileId, String>,
    /// When their mute ends, by the hub's clock.
    pub muted_until: Duration,
}

impl Newcomer {
    /// Makes a guest on the service's own machine.
    pub fn guest(name: &str, token: Key, nat_key: Key) -> Self {
        let address = IpAddr::from(Ipv4Addr::LOCALHOST);
        Self {
            name: name.to_owned(),
            token,
            nat_key,
            profile: None,
            address,
            neighbourhood: None,
            service_host: address.to_string(),
            nat_port: None,
            guise: None,
        }
    }
}

impl Player {
    /// Returns the lobby that they entered last. They host there, and their homies see them there.
    pub fn lobby(&self) -> Option<LobbyId> {
        self.lobbies.last().copied()
    }

    /// Returns what a guest is known by from one sign-in to the next, or `None` for a profile.
    pub(super) fn guest_home(&self) -> Option<IpAddr> {
        self.profile.is_none().then(|| self.home())
    }

    pub(super) fn as_author(&self) -> Author {
        let guest = Author::Guest { address: self.address, home: self.home() };
        self.profile.map_or(guest, Author::Profile)
    }

    fn home(&self) -> IpAddr {
        self.group.map_or(self.address, |it| it.neighbourhood)
    }
}

impl Ending {
    fn code(self) -> &'static str {
        match self {
            Self::SignedOut => "signed_out",
            Self::Expired => "expired",
            Self::Replaced => "replaced",
            Self::PasswordChanged => "password_changed",
            Self::Deleted => "deleted",
            Self::Kicked => "kicked",
            Self::Banned => "banned",
        }
    }

    fn is_expulsion(self) -> bool {
        matches!(self, Self::Kicked | Self::Banned)
    }
}

impl Hub {
    /// Admits a player. If their profile is signed in already, that player is signed out first.
    pub fn sign_in(&mut self, newcomer: Newcomer, now: Duration) -> Result<PlayerId> {
        let name = self.title.text.player_name(&newcomer.name)?;
        let profile = newcomer.profile.as_ref().map(|profile| profile.id);
        let guests = profile.is_none();
        let group =
            newcomer.neighbourhood.map(|neighbourhood| AddressGroup { neighbourhood, guests });
        let chatters = profile.map_or(0, |profile| self.chatters_of(profile).count());
        let is_chatter = matches!(newcomer.guise, Some(Guise::Chatter(_)));
        if let Some(Guise::Chatter(chatter)) = &newcomer.guise {
            if chatters >= MAX_CHATTERS_PER_PROFILE {
                let why = format!("this profile is in chat {chatters} times, which is the limit");
                return Kind::Conflict.refuse("too_many_sessions", why);
            }
            self.check_nick(&chatter.scope, &chatter.nick, None)?;
            self.check_name((&chatter.scope, &name), profile, None)?;
            self.check_room(group)?;
        } else if let Some(earlier) = profile.and_then(|profile| self.player_of(profile)) {
            let why = "this profile has signed in somewhere else";
            self.sign_out(earlier, Ending::Replaced, why, now);
        } else {
            self.check_room(group)?;
        }

        let id = self.new_id();
        let name = if newcomer.guise.is_none() { self.free_name(name, profile, id) } else { name };
        // A neighbour can claim a profile in chat, but must not rename a player who is there.
        if let Some(profile) = profile.filter(|_| !is_chatter || chatters == 0) {
            self.rename_profile(profile, &name);
        }
        let Profile { homies, muted_until, .. } = newcomer.profile.unwrap_or_default();
        let mut player = Player {
            name,
            profile,
            address: newcomer.address,
            lobbies: Vec::new(),
            hosting: None,
            muted_until,
            last_seen: now,
            guise: newcomer.guise.map(Box::new),
            held_by: None,
            token: newcomer.token,
            nat_key: newcomer.nat_key,
            group,
            service_host: newcomer.service_host,
            nat_port: newcomer.nat_port,
            mailbox: Mailbox::default(),
            presence: Presence { game: None, observing: false },
            registration: None,
            homies,
            announced: None,
            matches: VecDeque::new(),
            chat: Budget::default(),
            joins: Budget::default(),
            requests: Budget::default(),
            signals: Budget::default(),
        };
        if let Some(mute) = player.guest_home().and_then(|home| self.guest_mutes.get(&home)) {
            player.muted_until = mute.until;
        }
        self.insert_player(id, player);
        self.announce(id);
        Ok(id)
    }

    /// Adds a player, and enters them in every index.
    pub(super) fn insert_player(&mut self, id: PlayerId, mut player: Player) {
        player.mailbox.is_connected = player.guise.is_some();
        let index = &mut self.index;
        index.by_token.insert(player.token, id);
        index.by_nat_key.insert(player.nat_key, id);
        index.by_name.extend(player.name_key().map(|key| (key, id)));
        let with_profile = player.profile.map(|profile| (profile, id));
        match player.chatter() {
            Some(chatter) => {
                index.by_nick.insert(ScopedName::new(&chatter.scope, &chatter.nick), id);
                index.chatters.extend(with_profile);
            }
            None => index.by_profile.extend(with_profile),
        }
        index.attendance.extend(player.presence.game.map(|game| (game, id)));
        if let Some(group) = player.group {
            *index.group_sizes.entry(group).or_default() += 1;
        }
        for &homie in player.homies.keys() {
            index.watchers.entry(homie).or_default().insert(id);
        }
        self.players.insert(id, player);
    }

    /// Keeps the player signed in for as long as `node`, which holds their connection, is heard from.
    pub fn hold(&mut self, player: PlayerId, node: NodeId) -> Result<()> {
        self.player_mut(player).map(|player| player.held_by = Some(node))
    }

    /// Returns the token's player or why they were signed out, or `None` if the token is unknown.
    pub fn authenticate(&self, token: Key) -> Option<Result<PlayerId>> {
        let refuse =
            |farewell: &Farewell| Kind::SignedOut.refuse(farewell.code.code(), &farewell.why);
        let player = self.index.by_token.get(&token);
        player.map(|&id| Ok(id)).or_else(|| self.farewells.get(&token).map(refuse))
    }

    /// Tells whether a moderator has lately kicked or banned the token's player.
    pub fn was_expelled(&self, token: Key) -> bool {
        self.farewells.get(&token).is_some_and(|farewell| farewell.code.is_expulsion())
    }

    /// Returns a player who is signed in.
    pub fn player(&self, id: PlayerId) -> Result<&Player> {
        self.players.get(&id).ok_or_else(ended)
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> Result<&mut Player> {
        self.players.get_mut(&id).ok_or_else(ended)
    }

    /// Lists everybody who is signed in, in no order.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.players.iter().map(|(&id, player)| (id, player))
    }

    /// Lists the same, but leaves out a buddy who is there as a chatter too.
    pub fn people(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        let chats = |profile| self.chatters_of(profile).next().is_some();
        self.players()
            .filter(move |(_, it)| it.chatter().is_some() || !it.profile.is_some_and(chats))
    }

    /// Lists all who are signed in with the profile, its chatters included.
    pub fn players_of(&self, profile: ProfileId) -> Vec<PlayerId> {
        self.player_of(profile).into_iter().chain(self.chatters_of(profile)).collect()
    }

    /// Returns the player who is signed in with the profile, and is no chatter.
    pub fn player_of(&self, profile: ProfileId) -> Option<PlayerId> {
        self.index.by_profile.get(&profile).copied()
    }

    /// Counts a request that reaches the store or other players. Chat and joins have their own limits.
    pub fn charge(&mut self, player: PlayerId, now: Duration) -> Result<&mut Self> {
        self.player_mut(player)?.requests.spend("requests", REQUESTS, now).map(|()| self)
    }

    /// Removes a player. For a while, requests with their token are answered with `code` and `why`.
    pub fn sign_out(&mut self, id: PlayerId, code: Ending, why: &str, now: Duration) {
        self.dismiss_chatter(id);
        // The profile goes first, so that homies hear of the end and not of each step towards it.
        let profile = self.players.get_mut(&id).and_then(|player| player.profile.take());
        self.leave_lobby(id);
        self.stop_hosting(id);
        let Some(mut player) = self.players.remove(&id) else { return };
        player.mailbox.wake();
        self.index.by_token.remove(&player.token);
        self.index.by_nat_key.remove(&player.nat_key);
        if let Some(key) = player.name_key() {
            self.index.by_name.remove(&(key, id));
        }
        if let Some(game) = player.presence.game {
            self.index.attendance.remove(&(game, id));
        }
        // A flood of sign-outs must not keep a moderator's reason from a player.
        if code.is_expulsion() || self.farewells.len() < self.title.max_sessions as usize {
            self.farewells.insert(player.token, Farewell { code, why: why.to_owned(), at: now });
        }
        if let Some(group) = player.group
            && let Some(size) = self.index.group_sizes.remove(&group).filter(|&size| size > 1)
        {
            self.index.group_sizes.insert(group, size - 1);
        }
        for match_id in &player.matches {
            self.matches.remove(match_id);
        }
        for &homie in player.homies.keys() {
            self.unwatch(id, homie);
        }
        if let Some(profile) = profile {
            self.index.by_profile.remove(&profile);
            self.tell_watchers(&self.homie(profile, &player.name));
        }
    }

    pub(super) fn expire_players(&mut self, now: Duration) {
        self.farewells.retain(|_, farewell| now < farewell.at + SILENCE);
        let is_silent = |it: &Player| now >= self.last_heard(it.last_seen, it.held_by) + SILENCE;
        let silent = self.players().filter(|(_, player)| is_silent(player));
        for player in silent.map(|(id, _)| id).collect::<BTreeSet<_>>() {
            self.sign_out(player, Ending::Expired, "the session did not poll for 60 s", now);
        }
    }

    fn check_room(&self, group: Option<AddressGroup>) -> Result<()> {
        let size = group.and_then(|group| self.index.group_sizes.get(&group));
        if size.is_some_and(|&size| size >= MAX_PER_GROUP) {
            let why = format!("your address already has {MAX_PER_GROUP} sessions");
            return Kind::TooFast(SILENCE).refuse("too_many_sessions", why);
        }
        let most = self.title.max_sessions;
        if self.players.len() >= most as usize {
            let why = format!("{most} players are signed in, which is the limit");
            return Kind::Full.refuse("service_full", why);
        }
        Ok(())
    }
}

/// Tells whether `group` is one of guests who hold half of the `places`, and at least `always`.
pub(super) fn guests_have_their_share(
    group: Option<AddressGroup>,
    holders: impl Iterator<Item = Option<AddressGroup>>,
    places: u32,
    always: u32,
) -> bool {
    group.is_some_and(|group| group.guests)
        && holders.filter(|&holder| holder == group).count() >= always.max(places / 2) as usize
}

pub(super) fn ended() -> Refusal {
    Kind::SignedOut.because("signed_out", "the session has ended; sign in again")
}
