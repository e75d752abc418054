//! Homies, and telling them where a player is. A game is named by its id, never by an address.

use std::collections::BTreeMap;

use super::Hub;
use super::mailbox::letter;
use super::sessions::Session;
use crate::Result;
use crate::api::{Event, Homie, PlayerId, Presence, ProfileId, Status};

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

    /// The caller has seen to the homie's consent. The game counts an addition as done when the first
    /// status arrives, so one is sent at once.
    pub fn add_homie(&mut self, player: PlayerId, homie: ProfileId, name: String) -> Result<()> {
        let session = self.session(player)?;
        let others = session.homies.keys().filter(|&&other| other != homie).count();
        self.title.check_homie(session.profile, homie, others)?;
        self.watch(player, homie, name);
        Ok(())
    }

    /// Whether [`Hub::set_homies`] would add and remove nobody.
    pub fn has_homies(&self, profile: ProfileId, homies: &BTreeMap<ProfileId, String>) -> bool {
        let session = self.player_of(profile).and_then(|player| self.sessions.get(&player));
        session.is_none_or(|session| session.homies.keys().eq(homies.keys()))
    }

    /// Replaces the list of the profile's session, if it has one, and tells it what has changed.
    pub fn set_homies(&mut self, profile: ProfileId, homies: BTreeMap<ProfileId, String>) {
        let Some(player) = self.player_of(profile) else { return };
        let before = self.session(player).map(|it| it.homies.clone()).unwrap_or_default();
        for &gone in before.keys().filter(|homie| !homies.contains_key(homie)) {
            self.withdraw_homie(player, gone);
        }
        for (new, name) in homies.into_iter().filter(|(homie, _)| !before.contains_key(homie)) {
            self.watch(player, new, name);
        }
    }

    /// Does nothing if the profile has no session.
    pub fn tell_profile(&mut self, profile: ProfileId, events: &[Event]) {
        if let Some(player) = self.player_of(profile) {
            self.tell(player, events);
        }
    }

    /// Does nothing if they are not on the list.
    pub fn remove_homie(&mut self, player: PlayerId, homie: ProfileId) {
        self.sessions.entry(player).and_modify(|session| _ = session.homies.remove(&homie));
        self.unwatch(player, homie);
    }

    /// Takes a deleted profile off everybody's list.
    pub fn forget_homie(&mut self, homie: ProfileId) {
        for player in self.watchers.remove(&homie).unwrap_or_default() {
            self.withdraw_homie(player, homie);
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

    fn watch(&mut self, player: PlayerId, homie: ProfileId, name: String) {
        self.tell(player, &[Event::HomieStatus(self.homie(homie, &name))]);
        self.sessions.entry(player).and_modify(|session| _ = session.homies.insert(homie, name));
        self.watchers.entry(homie).or_default().insert(player);
    }

    /// The homie goes offline first, so that a game which cannot drop a row shows no stale place.
    fn withdraw_homie(&mut self, player: PlayerId, profile_id: ProfileId) {
        let session = self.sessions.get_mut(&player);
        let Some(name) = session.and_then(|it| it.homies.remove(&profile_id)) else { return };
        self.unwatch(player, profile_id);
        let offline = Event::HomieStatus(self.whereabouts(profile_id, &name, None));
        self.tell(player, &[offline, Event::HomieRemoved { profile_id }]);
    }

    fn tell(&mut self, player: PlayerId, events: &[Event]) {
        if let Some(session) = self.sessions.get_mut(&player) {
            events.iter().for_each(|event| session.mailbox.post(&letter(event)));
        }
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
        self.whereabouts(profile_id, last_name, session)
    }

    fn whereabouts(
        &self,
        profile_id: ProfileId,
        last_name: &str,
        session: Option<&Session>,
    ) -> Homie {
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
