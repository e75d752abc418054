//! Homies, and telling them where a player is. A game is named by its id, never by an address.

use super::Hub;
use super::mailbox::letter;
use crate::api::{Event, Homie, PlayerId, Presence, ProfileId, Status};
use crate::{Kind, Result};

impl Hub {
    /// The player's list, by profile id, with where each is now.
    pub fn homies(&self, player: PlayerId) -> Result<Vec<Homie>> {
        Ok(self
            .session(player)?
            .homies
            .iter()
            .map(|(&profile, name)| self.homie(profile, name))
            .collect())
    }

    /// Whether [`Hub::add_homie`] would be allowed, for asking before the store is changed.
    pub fn check_homie(&self, player: PlayerId, homie: ProfileId) -> Result<()> {
        let (session, limit) = (self.session(player)?, self.title.max_homies);
        if session.profile == Some(homie) {
            return Err(Kind::Invalid.because("own_profile", "you cannot be your own homie"));
        }
        if session.homies.len() >= limit.into() && !session.homies.contains_key(&homie) {
            return Err(Kind::Conflict.because(
                "too_many_homies",
                format_args!("you have {limit} homies, which is the limit"),
            ));
        }
        Ok(())
    }

    /// The game counts an addition as done when the first status arrives, so one is sent at once.
    pub fn add_homie(&mut self, player: PlayerId, homie: ProfileId, name: String) -> Result<()> {
        self.check_homie(player, homie)?;
        let status = letter(&Event::HomieStatus(self.homie(homie, &name)));
        let session = self.session_mut(player)?;
        session.homies.insert(homie, name);
        session.mailbox.post(&status);
        self.watchers.entry(homie).or_default().insert(player);
        Ok(())
    }

    /// Does nothing if they are not on the list.
    pub fn remove_homie(&mut self, player: PlayerId, homie: ProfileId) {
        self.sessions.entry(player).and_modify(|session| _ = session.homies.remove(&homie));
        self.unwatch(player, homie);
    }

    /// Takes a deleted profile off everybody's list.
    pub fn forget_homie(&mut self, homie: ProfileId) {
        for player in self.watchers.remove(&homie).unwrap_or_default() {
            self.remove_homie(player, homie);
        }
    }

    /// Tells those who have the player as a homie. The game must be a listed one.
    pub fn set_presence(&mut self, player: PlayerId, presence: Presence) -> Result<()> {
        presence.game.map(|id| self.game(id)).transpose()?;
        let joined = presence.game;
        if let Some(left) =
            std::mem::replace(&mut self.session_mut(player)?.presence, presence).game
        {
            self.attendance.remove(&(left, player));
        }
        self.attendance.extend(joined.map(|game| (game, player)));
        self.announce(player);
        Ok(())
    }

    pub(super) fn unwatch(&mut self, player: PlayerId, homie: ProfileId) {
        let Some(watchers) = self.watchers.get_mut(&homie) else { return };
        watchers.remove(&player);
        if watchers.is_empty() {
            self.watchers.remove(&homie);
        }
    }

    /// Tells the player's watchers, if there is news.
    pub(super) fn announce(&mut self, player: PlayerId) {
        let Some(session) = self.sessions.get(&player) else { return };
        let Some(profile) = session.profile else { return };
        let status = self.homie(profile, &session.name);
        if session.announced.as_ref() != Some(&status) {
            self.tell_watchers(&status);
            self.sessions.entry(player).and_modify(|session| session.announced = Some(status));
        }
    }

    pub(super) fn tell_watchers(&mut self, status: &Homie) {
        let Some(watchers) = self.watchers.get(&status.profile_id) else { return };
        let mail = letter(&Event::HomieStatus(status.clone()));
        for &watcher in watchers {
            self.sessions.entry(watcher).and_modify(|session| {
                session.homies.insert(status.profile_id, status.name.clone());
                session.mailbox.post(&mail);
            });
        }
    }

    pub(super) fn homie(&self, profile_id: ProfileId, last_name: &str) -> Homie {
        let session = self.player_of(profile_id).and_then(|player| self.sessions.get(&player));
        let game =
            session.and_then(|it| self.games.get_key_value(&it.hosting.or(it.presence.game)?));
        let lobby = game.map(|(_, game)| game.lobby).or(session.and_then(|it| it.lobby));
        let status = match session {
            None => Status::Offline,
            Some(session) if session.hosting.is_some() => Status::Hosting,
            Some(session) if game.is_some() && session.presence.observing => Status::Observing,
            Some(_) if game.is_some() => Status::Playing,
            Some(_) if lobby.is_some() => Status::Chatting,
            Some(_) => Status::Online,
        };
        Homie {
            profile_id,
            name: session.map_or(last_name, |it| &it.name).to_owned(),
            status,
            game: game.map(|(&id, _)| id),
            game_name: game.map(|(_, game)| game.report.name.clone()),
            lobby,
            lobby_name: lobby.and_then(|id| self.lobbies.get(&id)).map(|it| it.rules.name.clone()),
        }
    }
}
