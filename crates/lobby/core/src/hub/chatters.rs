//! Chatters: their nicks, and what they say. `rooms.rs` has what they do to rooms.

use std::time::Duration;

use super::state::{Chatter, Guise, Hub, Player, ScopedName};
use crate::api::{self, LobbyId, PlayerId, ProfileId};
use crate::budget::Rate;
use crate::event::Event;
use crate::room::{Act, Audience, Handle, Keys, Manner, Room};
use crate::{Kind, Refusal, Result};

/// What one player may send to others' games, in units. A flood would cut off whoever reads slowly.
const SIGNALS: Rate = Rate::new(400, 600);
const SIGNAL_BYTES_PER_UNIT: usize = 128;

impl Player {
    /// Returns who the player is in chat, if they are a chatter.
    pub fn chatter(&self) -> Option<&Chatter> {
        match self.guise.as_deref()? {
            Guise::Chatter(chatter) => Some(chatter),
            Guise::Buddy(_) => None,
        }
    }

    pub(super) fn check_unmuted(&self, now: Duration) -> Result<()> {
        match now < self.muted_until {
            true => Kind::Forbidden.refuse("muted", "a moderator has muted you"),
            false => Ok(()),
        }
    }

    /// Returns the game whose rooms and nicks the player sees, in a title that holds many.
    pub fn scope(&self) -> &str {
        self.chatter().map_or("", |chatter| &chatter.scope)
    }
}

impl Hub {
    /// Carries out what a chatter does. The caller looks up their `rating` on one node, so that all
    /// nodes decide alike.
    pub fn act(&mut self, id: PlayerId, act: Act, rating: u32, now: Duration) -> Result<()> {
        self.chatter_mut(id)?;
        if let Act::Rename { .. } | Act::SetTopic { .. } = act {
            self.player(id)?.check_unmuted(now)?;
        }
        match act {
            Act::Say { to, manner, text } => self.speak(id, to, manner, text, now),
            Act::Rename { nick, name } => self.charge(id, now)?.rename(id, nick, &name, rating),
            Act::Quit { why } => self.quit(id, self.remark(id, &why, now)),
            Act::Enter { place, password, charter } => {
                self.charge(id, now)?.enter_room(id, place, &password, charter, rating)
            }
            Act::Leave { place, why } => self.leave_room(id, &place, self.remark(id, &why, now)),
            Act::SetTopic { place, text } => {
                self.charge(id, now)?.set_topic(id, &place, &text, now)
            }
            Act::Change { place, change } => self.change_room(id, &place, change),
            Act::Kick { place, nick, why } => {
                self.kick(id, &place, &nick, self.remark(id, &why, now))
            }
            Act::Invite { place, nick } => self.invite(id, &place, &nick, now),
            Act::SetKeys { owner, pairs } => {
                let broadcast = pairs.iter().filter(|(name, _)| Keys::is_broadcast(name));
                let text = String::from_iter(broadcast.flat_map(|(name, value)| [&**name, value]));
                self.allow_signal(id, &text, now)?;
                self.set_keys(id, owner, pairs)
            }
        }
    }

    /// Returns how a player appears in chat, whether their game is ported or not.
    pub fn handle(&self, id: PlayerId) -> Result<Handle> {
        let player = self.player(id)?;
        Ok(match player.chatter() {
            Some(chatter) => Handle { id, nick: chatter.nick.clone(), profile: player.profile },
            None => Handle::named(id, &player.name, player.profile),
        })
    }

    /// Finds the player whom the `seeker` knows by this nick.
    pub fn find_nick(&self, seeker: PlayerId, nick: &str) -> Result<Handle> {
        let chatter = self.index.by_nick.get(&ScopedName::new(self.player(seeker)?.scope(), nick));
        let is_ported = |id: &PlayerId| self.player(*id).is_ok_and(|it| it.guise.is_none());
        let id = chatter.copied().or_else(|| Handle::id_in(nick).filter(is_ported));
        let handle = id.and_then(|id| self.handle(id).ok());
        handle.filter(|it| it.nick.eq_ignore_ascii_case(nick)).ok_or_else(no_such_player)
    }

    /// Refuses a nick that anybody but its `holder` has, or that is kept for ported games.
    pub(super) fn check_nick(
        &self,
        scope: &str,
        nick: &str,
        holder: Option<PlayerId>,
    ) -> Result<()> {
        let has_it = self.index.by_nick.get(&ScopedName::new(scope, nick)).copied();
        if Handle::id_in(nick).is_some() || has_it.is_some_and(|id| Some(id) != holder) {
            return Kind::Conflict.refuse("nick_taken", "somebody else has that nick");
        }
        Ok(())
    }

    /// Lists those who are in chat with the profile.
    pub fn chatters_of(&self, profile: ProfileId) -> impl Iterator<Item = PlayerId> {
        let own = self.index.chatters.range((profile, PlayerId::MIN)..=(profile, PlayerId::MAX));
        own.map(|&(_, id)| id)
    }

    /// Returns one of the title's lobbies that the profile chats in. Its rooms are its own business.
    pub(super) fn lobby_of_chatters(&self, profile: ProfileId) -> Option<LobbyId> {
        let mut rooms = self.chatters_of(profile).flat_map(|id| self.rooms_of(id));
        rooms.find(|it| !it.is_room()).map(|it| it.rules.id)
    }

    pub(super) fn chatter_mut(&mut self, id: PlayerId) -> Result<&mut Chatter> {
        match self.player_mut(id)?.guise.as_deref_mut() {
            Some(Guise::Chatter(chatter)) => Ok(chatter),
            _ => Kind::Forbidden.refuse("not_in_chat", "this connection is not for chat"),
        }
    }

    /// Takes a chatter out of their rooms and of the indexes. What is left signs out like a guest.
    pub(super) fn dismiss_chatter(&mut self, id: PlayerId) {
        let Ok(Chatter { scope, nick, .. }) = self.chatter_mut(id) else { return };
        let nick = ScopedName::new(scope, nick);
        let _ = self.quit(id, String::new());
        self.index.by_nick.remove(&nick);
        if let Some(profile) = self.players.get_mut(&id).and_then(|player| player.profile.take()) {
            self.index.chatters.remove(&(profile, id));
        }
    }

    /// Counts text that goes to other players' games.
    pub(super) fn allow_signal(&mut self, id: PlayerId, text: &str, now: Duration) -> Result<()> {
        let units = 1 + (text.len() / SIGNAL_BYTES_PER_UNIT) as u32;
        self.player_mut(id)?.signals.spend_many(units, "signals", SIGNALS, now)
    }

    /// Returns a reason as others get it, which is empty from a player who is muted.
    pub(super) fn remark(&self, id: PlayerId, text: &str, now: Duration) -> String {
        let (rules, may_speak) =
            (&self.title.text, self.player(id).is_ok_and(|it| it.check_unmuted(now).is_ok()));
        rules.chat_line(rules.cut_line(text)).ok().filter(|_| may_speak).unwrap_or_default()
    }

    fn speak(
        &mut self,
        id: PlayerId,
        to: Audience,
        manner: Manner,
        mut text: String,
        now: Duration,
    ) -> Result<()> {
        let by = self.handle(id)?;
        if manner.is_spoken() {
            text = self.title.text.chat_line(self.title.text.cut_line(&text))?;
        } else {
            self.allow_signal(id, &text, now)?;
        }
        // A game without the Peer SDK shows these as chat. Only a launch needs them, and staging rooms are secret.
        let is_in_staging = matches!(&to, Audience::Room(place)
            if self.seat(id, place).is_ok_and(|(lobby, _)| lobby.room.charter.is_secret));
        if manner == Manner::OldSignal && !is_in_staging {
            self.player(id)?.check_unmuted(now)?;
        }
        match to {
            Audience::Room(place) => {
                let (lobby, seat) = self.seat(id, &place)?;
                let has_floor = seat.is_operator || seat.has_voice;
                let (lobby_id, to) = (lobby.rules.id, Audience::Room(lobby.place()));
                if !manner.is_spoken() {
                    self.tell_room(lobby_id, by, Act::Say { to, manner, text });
                    return Ok(());
                }
                if !has_floor && lobby.room.flags.contains(&Room::MODERATED) {
                    return Kind::Forbidden
                        .refuse("moderated", "only chosen members may speak here");
                }
                self.allow_line(id, now)?;
                self.publish(lobby_id, id, manner, text, now)
            }
            Audience::Player(nick) => {
                let Handle { id: listener, nick, .. } = self.find_chatter(id, &nick)?;
                if manner.is_spoken() {
                    self.allow_line(id, now)?;
                }
                let act = Act::Say { to: Audience::Player(nick), manner, text };
                self.tell(listener, Event::Acted { by, act });
                Ok(())
            }
        }
    }

    pub(super) fn find_chatter(&self, seeker: PlayerId, nick: &str) -> Result<Handle> {
        let found = self.find_nick(seeker, nick)?;
        match self.player(found.id)?.chatter() {
            Some(_) => Ok(found),
            None => {
                Kind::Forbidden.refuse("ported", "that player's game shows only its lobby's chat")
            }
        }
    }

    fn rename(&mut self, id: PlayerId, nick: String, name: &str, rating: u32) -> Result<()> {
        let (by, name) = (self.handle(id)?, self.title.text.player_name(name)?);
        let Player { name: old_name, lobbies, profile, .. } = self.player(id)?;
        let (old_name, lobbies, profile) = (old_name.clone(), lobbies.clone(), *profile);
        let scope = self.player(id)?.scope().to_owned();
        self.check_nick(&scope, &nick, Some(id))?;
        self.check_name((&scope, &name), profile, Some(id))?;
        self.index.by_nick.remove(&ScopedName::new(&scope, &by.nick));
        self.index.by_nick.insert(ScopedName::new(&scope, &nick), id);
        self.chatter_mut(id)?.nick.clone_from(&nick);
        self.set_name(id, &name);
        profile.into_iter().for_each(|profile| self.rename_profile(profile, &name));
        // Ported games know of no renaming, so they see one player leave and another come.
        for lobby in lobbies {
            self.tell_lobby(lobby, Event::PlayerLeft { id, name: old_name.clone() });
            let player = api::Player { rating, ..self.describe(id)? };
            self.tell_lobby(lobby, Event::PlayerJoined { player });
        }
        self.tell_company(by, Act::Rename { nick, name });
        Ok(())
    }

    fn quit(&mut self, id: PlayerId, why: String) -> Result<()> {
        self.tell_company(self.handle(id)?, Act::Quit { why });
        self.player(id)?.lobbies.clone().into_iter().for_each(|lobby| self.unseat(id, lobby));
        self.announce(id);
        Ok(())
    }
}

pub(super) fn no_such_player() -> Refusal {
    Kind::NotFound.because("no_such_player", "there is nobody with that nick")
}
