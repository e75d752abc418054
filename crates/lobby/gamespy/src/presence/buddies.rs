//! One game's buddy list, kept in step with the hub.

use std::collections::BTreeSet;

use lobby_core::api::{Contact, Homie, PlayerId, ProfileId, Status};
use lobby_core::dialect::Location;
use lobby_core::event::{Event, Signal};
use lobby_core::hub::{Activity, Hub};

use super::{SIGNATURE, kind, status};
use crate::venues::Venue;
use crate::wire::presence::{Reply, cut};

// These bits of a client's revision say that it knows a message.
const KNOWS_AUTHORISED: i32 = 1;
const KNOWS_REVOKED: i32 = 2;
const KNOWS_LISTS: i32 = 8;
// These bits of its quiet mode hold news back.
const NO_MESSAGES: i32 = 1;
const NO_SIGNALS: i32 = 2;
const NO_STATUSES: i32 = 4;
/// A quiet client loses the signals beyond these.
const MAX_HELD_SIGNALS: usize = 16;

/// What one player can see of their buddies.
#[derive(Debug, Clone, Copy)]
pub struct Sight<'a> {
    /// The hub of the player's title.
    pub hub: &'a Hub,
    /// The player.
    pub me: PlayerId,
    /// Where the player's game is.
    pub venue: &'a Venue,
    /// Whether the operator lets a location give away a game's address.
    pub shows_addresses: bool,
}

/// What a game has been told of its buddies, and what it has yet to be told.
#[derive(Debug, Default)]
pub struct BuddyList {
    /// Any status puts its sender on the game's list, so only these may be named in one.
    listed: BTreeSet<ProfileId>,
    revision: i32,
    quiet: i32,
    held: Vec<(ProfileId, Signal)>,
    askers: Vec<ProfileId>,
    has_messages: bool,
}

impl BuddyList {
    /// Tells a game that has just logged in of its buddies. An old one learns them from their statuses
    /// alone, so those who are offline get one too.
    pub fn open(
        revision: i32,
        quiet: i32,
        blocked: &[Contact],
        sight: Sight<'_>,
        unsent: &mut Vec<u8>,
    ) -> Self {
        let homies = sight.hub.homies(sight.me).unwrap_or_default();
        let listed: BTreeSet<_> = homies.iter().map(|it| it.profile_id).collect();
        if revision & KNOWS_LISTS != 0 {
            let blocked = blocked.iter().map(|it| it.profile_id).collect();
            for (command, ids) in [("bdy", &listed), ("blk", &blocked)] {
                let ids = Vec::from_iter(ids.iter().map(ProfileId::to_string));
                Reply::new(command, ids.len()).with("list", ids.join(",")).send(unsent);
            }
        }
        let mut list =
            Self { listed, revision, quiet: NO_STATUSES, has_messages: true, ..Self::default() };
        list.set_quiet(quiet, sight, unsent);
        list
    }

    /// Tells whether the game has this buddy.
    pub fn has(&self, profile: ProfileId) -> bool {
        self.listed.contains(&profile)
    }

    /// Notes that the game has dropped a buddy itself. Returns whether it had them.
    pub fn forget(&mut self, profile: ProfileId) -> bool {
        self.listed.remove(&profile)
    }

    /// Holds back the news whose `bits` are set, and sends what is no longer held back.
    pub fn set_quiet(&mut self, bits: i32, sight: Sight<'_>, unsent: &mut Vec<u8>) {
        let released = std::mem::replace(&mut self.quiet, bits) & !bits;
        if released & NO_STATUSES != 0 {
            let homies = sight.hub.homies(sight.me).unwrap_or_default();
            homies
                .iter()
                .filter(|it| self.has(it.profile_id))
                .for_each(|it| sight.status(it).send(unsent));
        }
        for (from, signal) in std::mem::take(&mut self.held) {
            self.hear(&Event::Signalled { from, signal }, sight, unsent);
        }
    }

    /// Passes an event on, or notes what has to be fetched for it.
    pub fn hear(&mut self, event: &Event, sight: Sight<'_>, unsent: &mut Vec<u8>) {
        match event {
            Event::HomieStatus(homie) => {
                let id = homie.profile_id;
                let is_homie = sight.hub.player(sight.me).is_ok_and(|me| me.has_homie(id));
                if is_homie && self.listed.insert(id) && self.revision & KNOWS_AUTHORISED != 0 {
                    message(kind::AUTHORISED, id, None, "").send(unsent);
                }
                if self.has(id) && self.quiet & NO_STATUSES == 0 {
                    sight.status(homie).send(unsent);
                }
            }
            &Event::HomieRemoved { profile_id: id } if self.forget(id) => {
                if self.quiet & NO_STATUSES != 0 {
                    status_message(id, status::OFFLINE, "Offline", "").send(unsent);
                }
                if self.revision & KNOWS_REVOKED != 0 {
                    message(kind::REVOKED, id, None, "").send(unsent);
                }
            }
            Event::HomieRequest(asker) | Event::NewFollower(asker)
                if !self.askers.contains(&asker.profile_id) =>
            {
                self.askers.push(asker.profile_id);
            }
            Event::MessagesWaiting => self.has_messages = true,
            Event::Signalled { from, signal } => {
                let silencer =
                    if signal.kind == kind::INVITATION { NO_MESSAGES } else { NO_SIGNALS };
                if self.quiet & silencer == 0 {
                    let text = sight.venue.title.text.defuse(&signal.text);
                    message(signal.kind, *from, None, &text).send(unsent);
                } else if self.held.len() < MAX_HELD_SIGNALS {
                    self.held.push((*from, signal.clone()));
                }
            }
            _ => {}
        }
    }

    /// Tells whether requests or messages wait in the store, and the game would take them now.
    pub fn has_errands(&self) -> bool {
        self.quiet & NO_MESSAGES == 0 && (self.has_messages || !self.askers.is_empty())
    }

    /// Returns whose requests are to be fetched, and whether messages are. They then count as done.
    pub fn take_errands(&mut self) -> (Vec<ProfileId>, bool) {
        (std::mem::take(&mut self.askers), std::mem::take(&mut self.has_messages))
    }

    /// Writes a request to be somebody's buddy, which was made at a time.
    pub fn request(from: ProfileId, at: i64, reason: &str, venue: &Venue) -> Reply {
        let reason = venue.title.text.defuse(reason).replace('|', "/");
        message(kind::REQUEST, from, Some(at), &format!("{reason}|signed|{SIGNATURE}"))
    }

    /// Writes a buddy's message, which was sent at a time.
    pub fn message(from: ProfileId, at: i64, text: &str, venue: &Venue) -> Reply {
        message(kind::MESSAGE, from, Some(at), &venue.title.text.defuse(text))
    }
}

impl Sight<'_> {
    fn status(self, homie: &Homie) -> Reply {
        let activity = self.hub.buddy(homie.profile_id).and_then(|(_, it)| it.activity());
        let (code, text, location) = match activity.filter(|_| homie.status != Status::Offline) {
            Some(activity) => self.shown(activity),
            None => ported(homie),
        };
        let rules = &self.venue.title.text;
        status_message(homie.profile_id, code, &rules.defuse(text), &rules.defuse(location))
    }

    /// A game trusts the layout of a location, so it gets only those that its own kind wrote.
    fn shown(self, Activity { scope, code, text, location }: &Activity) -> (u8, &str, &str) {
        match (*code, self.venue.dialect.location(location)) {
            (status::OFFLINE, _) => (status::OFFLINE, text, ""),
            _ if *scope != self.venue.scope => (status::ONLINE, text, ""),
            (status::PLAYING, Location::Malformed) => (status::ONLINE, text, ""),
            (code, Location::Addressed(names)) if !self.shows_addresses => {
                (if code == status::PLAYING { status::ONLINE } else { code }, text, names)
            }
            (code, _) => (code, text, location),
        }
    }
}

/// An unpatched game cannot join a ported one, so nobody there is shown as playing.
fn ported(homie: &Homie) -> (u8, &str, &str) {
    let [game, lobby] =
        [&homie.game_name, &homie.lobby_name].map(|it| it.as_deref().unwrap_or_default());
    match homie.status {
        Status::Offline => (status::OFFLINE, "Offline", ""),
        Status::Online => (status::ONLINE, "Online", ""),
        Status::Chatting => (status::CHATTING, "Chatting", lobby),
        Status::Hosting => (status::ONLINE, "Hosting", game),
        Status::Playing => (status::ONLINE, "Playing", game),
        Status::Observing => (status::ONLINE, "Observing", game),
    }
}

/// With zeros for the buddy's address, games send everything through us.
fn status_message(from: ProfileId, code: u8, text: &str, location: &str) -> Reply {
    let [text, location] = [text, location]
        .map(|it| cut(&it.replace('|', "/").replace(|it: char| it.is_ascii_control(), ""), 255));
    // The SDK would take this text for the name of the next field.
    let text = if text == "ls" { "ls " } else { &text };
    message(kind::STATUS, from, None, &format!("|s|{code}|ss|{text}|ls|{location}|ip|0|p|0"))
}

fn message(kind: u8, from: ProfileId, at: Option<i64>, text: &str) -> Reply {
    at.into_iter()
        .fold(Reply::new("bm", kind).with("f", from), |it, at| it.with("date", at))
        .with("msg", text)
}
