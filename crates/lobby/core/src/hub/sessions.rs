//! Signing in, and every way in which a session ends.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::joins::Registration;
use super::mailbox::Mailbox;
use super::{Hub, NatPort};
use crate::api::{GameId, Homie, LobbyId, PlayerId, Presence, ProfileId};
use crate::budget::{Budget, Rate};
use crate::nat::Key;
use crate::{Kind, Refusal, Result};

const SILENCE: Duration = Duration::from_secs(60);
const MAX_SESSIONS_PER_CROWD: usize = 512;
const ERRANDS: Rate = Rate::new(120, 120);
/// The codes for why a session has ended, beside the plain `signed_out`.
const ENDINGS: [&str; 6] =
    ["banned", "deleted", "expired", "kicked", "password_changed", "replaced"];

/// Those who share a limit: an address's guests, or its players with profiles. Guests cost nothing
/// to make, so they are counted apart and cannot crowd the others out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Crowd {
    neighbourhood: IpAddr,
    guests: bool,
}

/// What [`Hub::sign_in`] needs. The caller has checked the password and the bans.
#[derive(Debug, Serialize, Deserialize)]
pub struct Newcomer {
    /// What other players see. The hub checks it against the title's rules.
    pub name: String,
    /// What [`Hub::authenticate`] will know the session by.
    pub token: Key,
    /// What [`Hub::register`] will know it by.
    pub nat_key: Key,
    /// `None` for a guest.
    pub profile: Option<Profile>,
    /// Where the request came from.
    pub address: IpAddr,
    /// What limits per address count by. `None` is exempt.
    pub neighbourhood: Option<IpAddr>,
    /// The name by which this player reaches the service, as it stands before `:port`.
    pub service_host: String,
    /// In a cluster, the one that this player is told.
    pub nat_port: Option<NatPort>,
}

/// What the store knows of a player who signs in.
#[derive(Debug, Serialize, Deserialize)]
pub struct Profile {
    /// It has one session in a hub at most.
    pub id: ProfileId,
    /// With the name that each last played under.
    pub homies: BTreeMap<ProfileId, String>,
    /// By the hub's clock.
    pub muted_until: Duration,
}

impl Newcomer {
    /// One on the service's own machine.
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
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Session {
    pub name: String,
    token: Key,
    nat_key: Key,
    pub profile: Option<ProfileId>,
    pub address: IpAddr,
    pub crowd: Option<Crowd>,
    pub service_host: String,
    pub nat_port: Option<NatPort>,
    pub last_poll: Duration,
    pub mailbox: Mailbox,
    pub lobby: Option<LobbyId>,
    pub hosting: Option<GameId>,
    pub presence: Presence,
    pub registration: Option<Registration>,
    pub homies: BTreeMap<ProfileId, String>,
    /// What this player's watchers were last told.
    pub announced: Option<Homie>,
    pub matches: VecDeque<Key>,
    pub muted_until: Duration,
    pub chat: Budget,
    pub joins: Budget,
    errands: Budget,
}

impl Session {
    /// What a guest is known by from one session to the next. `None` for a player with a profile.
    pub fn guest_home(&self) -> Option<IpAddr> {
        self.profile.is_none().then(|| self.crowd.map_or(self.address, |it| it.neighbourhood))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Farewell {
    code: String,
    why: String,
    at: Duration,
}

impl Farewell {
    fn refusal(&self) -> Refusal {
        let code = ENDINGS.into_iter().find(|&known| known == self.code);
        Kind::SignedOut.because(code.unwrap_or("signed_out"), &self.why)
    }
}

impl Hub {
    /// A profile's earlier session ends first.
    pub fn sign_in(&mut self, newcomer: Newcomer, now: Duration) -> Result<PlayerId> {
        let Newcomer {
            name,
            token,
            nat_key,
            profile,
            address,
            neighbourhood,
            service_host,
            nat_port,
        } = newcomer;
        let name = self.title.text.player_name(&name)?;
        let crowd =
            neighbourhood.map(|neighbourhood| Crowd { neighbourhood, guests: profile.is_none() });
        let (profile, homies, muted_until) =
            profile.map(|it| (Some(it.id), it.homies, it.muted_until)).unwrap_or_default();
        match profile.and_then(|profile| self.player_of(profile)) {
            Some(earlier) => self.end_session(
                earlier,
                "replaced",
                "this profile has signed in somewhere else",
                now,
            ),
            None => self.check_room(crowd)?,
        }

        let id = self.new_id();
        if let Some(profile) = profile {
            self.book.rename(profile, &name);
        }
        let (chat, joins, errands) = Default::default();
        let mut session = Session {
            name,
            token,
            nat_key,
            profile,
            address,
            crowd,
            service_host,
            nat_port,
            last_poll: now,
            mailbox: Mailbox::default(),
            lobby: None,
            hosting: None,
            presence: Presence { game: None, observing: false },
            registration: None,
            homies,
            announced: None,
            matches: VecDeque::new(),
            muted_until,
            chat,
            joins,
            errands,
        };
        if let Some(&until) = session.guest_home().and_then(|home| self.guest_mutes.get(&home)) {
            session.muted_until = until;
        }
        self.seat(id, session);
        self.announce(id);
        Ok(id)
    }

    /// Adds a session, and enters it in every index.
    pub(super) fn seat(&mut self, id: PlayerId, session: Session) {
        self.by_token.insert(session.token, id);
        self.by_nat_key.insert(session.nat_key, id);
        self.by_profile.extend(session.profile.map(|profile| (profile, id)));
        self.attendance.extend(session.presence.game.map(|game| (game, id)));
        if let Some(crowd) = session.crowd {
            *self.per_crowd.entry(crowd).or_default() += 1;
        }
        for &homie in session.homies.keys() {
            self.watchers.entry(homie).or_default().insert(id);
        }
        self.sessions.insert(id, session);
    }

    /// `None` if the token means nothing here.
    pub fn authenticate(&self, token: Key) -> Option<Result<PlayerId>> {
        let farewell = || self.farewells.get(&token).map(|farewell| Err(farewell.refusal()));
        self.by_token.get(&token).map(|&id| Ok(id)).or_else(farewell)
    }

    /// `None` unless the profile is signed in here.
    pub fn player_of(&self, profile: ProfileId) -> Option<PlayerId> {
        self.by_profile.get(&profile).copied()
    }

    /// `None` for a guest.
    pub fn profile_of(&self, player: PlayerId) -> Result<Option<ProfileId>> {
        Ok(self.session(player)?.profile)
    }

    /// Limits the requests that reach the store or other players, apart from chat and joins.
    pub fn charge(&mut self, player: PlayerId, now: Duration) -> Result<()> {
        self.session_mut(player)?.errands.spend("requests", ERRANDS, now)
    }

    /// For a while, requests with its token are answered with `code` and `why`.
    pub fn end_session(&mut self, player: PlayerId, code: &str, why: &str, now: Duration) {
        // Taken first, so that homies hear of the end and not of each step towards it.
        let profile = self.sessions.get_mut(&player).and_then(|session| session.profile.take());
        self.leave_lobby(player);
        self.stop_hosting(player);
        let Some(mut session) = self.sessions.remove(&player) else { return };
        session.mailbox.wake();
        self.by_token.remove(&session.token);
        self.by_nat_key.remove(&session.nat_key);
        if let Some(game) = session.presence.game {
            self.attendance.remove(&(game, player));
        }
        // A flood of sign-outs must not keep a moderator's reason from a player.
        if matches!(code, "kicked" | "banned")
            || self.farewells.len() < self.title.max_sessions as usize
        {
            let farewell = Farewell { code: code.to_owned(), why: why.to_owned(), at: now };
            self.farewells.insert(session.token, farewell);
        }
        if let Some(crowd) = session.crowd
            && let Some(count) = self.per_crowd.remove(&crowd).filter(|&count| count > 1)
        {
            self.per_crowd.insert(crowd, count - 1);
        }
        for id in &session.matches {
            self.matches.remove(id);
        }
        for &homie in session.homies.keys() {
            self.unwatch(player, homie);
        }
        if let Some(profile) = profile {
            self.by_profile.remove(&profile);
            self.tell_watchers(&self.homie(profile, &session.name));
        }
    }

    pub(super) fn expire_sessions(&mut self, now: Duration) {
        self.farewells.retain(|_, farewell| now < farewell.at + SILENCE);
        let silent = self.sessions.iter().filter(|(_, session)| now >= session.last_poll + SILENCE);
        for player in silent.map(|(&id, _)| id).collect::<BTreeSet<_>>() {
            self.end_session(player, "expired", "the session did not poll for 60 s", now);
        }
    }

    pub(super) fn session(&self, player: PlayerId) -> Result<&Session> {
        self.sessions.get(&player).ok_or_else(ended)
    }

    pub(super) fn session_mut(&mut self, player: PlayerId) -> Result<&mut Session> {
        self.sessions.get_mut(&player).ok_or_else(ended)
    }

    /// Whether `player` is a guest whose fellow guests hold half of `places`, and `always` or more.
    pub(super) fn guests_have_their_share(
        &self,
        player: PlayerId,
        holders: impl Iterator<Item = PlayerId>,
        places: u32,
        always: u32,
    ) -> bool {
        let crowd_of = |player| self.sessions.get(&player)?.crowd.filter(|crowd| crowd.guests);
        crowd_of(player).is_some_and(|crowd| {
            let held = holders.filter(|&holder| crowd_of(holder) == Some(crowd)).count();
            held >= always.max(places / 2) as usize
        })
    }

    fn check_room(&self, crowd: Option<Crowd>) -> Result<()> {
        let neighbours = crowd.and_then(|it| self.per_crowd.get(&it));
        if neighbours.is_some_and(|&count| count >= MAX_SESSIONS_PER_CROWD) {
            let message = format!("your address already has {MAX_SESSIONS_PER_CROWD} sessions");
            return Err(Kind::TooFast(SILENCE).because("too_many_sessions", message));
        }
        let most = self.title.max_sessions;
        if self.sessions.len() >= most as usize {
            return Err(Kind::Unavailable.because(
                "service_full",
                format_args!("{most} players are signed in, which is the limit"),
            ));
        }
        Ok(())
    }
}

fn ended() -> Refusal {
    Kind::SignedOut.because("signed_out", "the session has ended; sign in again")
}
