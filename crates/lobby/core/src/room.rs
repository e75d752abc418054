//! The words of room chat, as unpatched games have it: nicks, rooms that players open themselves,
//! and keys. A title's lobbies are rooms too, in which these players meet those of ported games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::api::{LobbyId, PlayerId, ProfileId};
use crate::text::MODERATOR;
use crate::{Kind, Result};

const MAX_KEYS: usize = 64;
const MAX_KEY_BYTES: usize = 4096;

/// Names a room.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// One of the title's lobbies.
    Lobby(LobbyId),
    /// A room that lasts from its first member to its last. Letter case does not matter.
    Room(String),
}

/// What a room is like from the start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    /// Whether its first member is its operator. Otherwise it never has one.
    pub is_ruled: bool,
    /// Whether its name gives away an address, so that only members may learn it.
    pub is_secret: bool,
    /// The most members that it can have, whatever limit its operator sets.
    pub max_players: u32,
}

/// Something that a player does in chat. Those who should hear of it get it back as an event.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Act {
    /// Enters a room, and opens it under the `charter` if it has nobody in it.
    Enter { place: Place, password: String, charter: Charter },
    /// Leaves a room.
    Leave { place: Place, why: String },
    /// Leaves all rooms.
    Quit { why: String },
    /// Says something. The speaker is not told of it.
    Say { to: Audience, manner: Manner, text: String },
    /// Takes another nick. Ported games and moderators see the `name`.
    Rename { nick: String, name: String },
    /// Sets a room's topic.
    SetTopic { place: Place, text: String },
    /// Changes one of a room's settings.
    Change { place: Place, change: Change },
    /// Removes a member.
    Kick { place: Place, nick: String, why: String },
    /// Asks a player into a room, which lets them past [`Room::BY_INVITATION`] once.
    Invite { place: Place, nick: String },
    /// Sets keys, or deletes those whose value is empty.
    SetKeys { owner: Owner, pairs: Vec<(String, String)> },
}

/// Whom a line is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Audience {
    /// The other members of a room.
    Room(Place),
    /// The player with this nick.
    Player(String),
}

/// How a line is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// It is said.
    Speech,
    /// It tells what the speaker does.
    Action,
    /// It is said, and wants no answer.
    Notice,
    /// It is for the game and not for the player.
    Signal,
    /// It is a signal that claims to have been checked.
    CheckedSignal,
    /// It is a signal of an older game, which sends it as speech.
    OldSignal,
}

/// One setting of a room, switched on or off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// A letter that stands in [`Room::flags`].
    Flag(char, bool),
    /// The most members that may enter.
    Limit(Option<u32>),
    /// What newcomers must give.
    Password(Option<String>),
    /// Whether the member with this nick is an operator.
    Operator(String, bool),
    /// Whether the member with this nick may speak in a moderated room.
    Voice(String, bool),
    /// Whether those who match this `nick!user@host` pattern are kept out.
    Ban(String, bool),
}

/// Whose keys are meant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Owner {
    /// The player's own.
    Me,
    /// A room's.
    Room(Place),
    /// Those that the member with this nick has, for as long as they are in the room.
    Member(Place, String),
}

/// How a player appears in chat. A moderator has the id 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Handle {
    /// The player's id.
    pub id: PlayerId,
    /// Their nick, which nobody else has.
    pub nick: String,
    /// Their profile, or `None` for a guest.
    pub profile: Option<ProfileId>,
}

/// What a lobby has for those who chat there, beyond its members.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// Its name, which is empty for one of the title's lobbies.
    pub name: String,
    /// Whose room it is, in a title that holds many games.
    pub scope: String,
    /// What it was opened as.
    pub charter: Charter,
    /// Its topic, which may be empty.
    pub topic: String,
    /// The settings that are on, by their letters in IRC.
    pub flags: BTreeSet<char>,
    /// The most members that its operator lets in.
    pub limit: Option<u32>,
    /// The patterns of those who are kept out.
    pub bans: Vec<String>,
    /// Its own keys.
    pub keys: Keys,
    /// The members who are in chat. Players of ported games have no seat.
    pub seats: BTreeMap<PlayerId, Seat>,
    pub(crate) password: Option<String>,
    pub(crate) invited: Vec<PlayerId>,
}

/// One member's standing in a room.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// Whether they may change the room, and remove others.
    pub is_operator: bool,
    /// Whether they may speak while the room is moderated.
    pub has_voice: bool,
    /// Their keys in this room.
    pub keys: Keys,
}

/// Text that games keep under names of their own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<String, String>);

impl Manner {
    /// Tells whether a line is for people, so that mutes and the title's rules for text apply.
    pub fn is_spoken(self) -> bool {
        matches!(self, Self::Speech | Self::Action | Self::Notice)
    }
}

impl Handle {
    /// Makes the handle of a player who has only a name. Nobody can choose a nick of this form.
    pub fn named(id: PlayerId, name: &str, profile: Option<ProfileId>) -> Self {
        Self { id, nick: format!("p{id}_{}", name.replace(breaks_nick, "_")), profile }
    }

    /// Makes the handle under which moderators and the service itself speak.
    pub fn moderator() -> Self {
        Self::named(0, MODERATOR, None)
    }

    /// Returns the id in a nick of the form that [`Handle::named`] makes.
    pub fn id_in(nick: &str) -> Option<PlayerId> {
        nick.strip_prefix(['p', 'P'])?.split_once('_')?.0.parse().ok()
    }

    /// Returns what stands for the player's address. Games ban by it, so no two players share one.
    pub fn host(&self) -> String {
        self.profile.map_or_else(|| format!("guest-{}", self.id), |id| format!("profile-{id}"))
    }
}

/// Tells whether a character would end a nick early, in a line or in a list of nicks.
pub fn breaks_nick(glyph: char) -> bool {
    glyph.is_ascii_whitespace() || "!,\\".contains(glyph)
}

impl Room {
    /// Only those who are invited may enter.
    pub const BY_INVITATION: char = 'i';
    /// Only operators and those with a voice may speak.
    pub const MODERATED: char = 'm';

    /// Tells whether those who are not members may learn of it.
    pub fn is_listed(&self) -> bool {
        !self.charter.is_secret && !self.flags.contains(&'s') && !self.flags.contains(&'p')
    }

    pub(crate) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    /// A pattern's user is ignored, since all users look alike here.
    pub(crate) fn has_banned(&self, handle: &Handle) -> bool {
        let fits = |pattern, text: &str| WildMatch::new_case_insensitive(pattern).matches(text);
        self.bans.iter().any(|ban| {
            let (nick, rest) = ban.split_once('!').unwrap_or((ban, "*"));
            fits(nick, &handle.nick)
                && fits(rest.rsplit('@').next().unwrap_or(rest), &handle.host())
        })
    }
}

impl Keys {
    /// Tells whether a room hears of each change to this key.
    pub fn is_broadcast(name: &str) -> bool {
        name.starts_with("b_")
    }

    /// Returns a key's value, which is empty if it is not set.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// Lists the names of the keys that are set.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Sets all of the `pairs`, or none if they do not fit.
    pub(crate) fn set(&mut self, pairs: &[(String, String)]) -> Result<()> {
        let mut keys = self.0.clone();
        keys.extend(pairs.iter().cloned());
        keys.retain(|_, value| !value.is_empty());
        let length = |text: &String| text.chars().count();
        let bytes: usize = keys.iter().map(|(name, value)| length(name) + length(value)).sum();
        if keys.len() > MAX_KEYS || bytes > MAX_KEY_BYTES {
            let why = format!("there is room for {MAX_KEYS} keys, of {MAX_KEY_BYTES} bytes in all");
            return Kind::Invalid.refuse("too_many_keys", why);
        }
        self.0 = keys;
        Ok(())
    }
}
