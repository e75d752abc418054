//! Homies, and telling them where a player is. A game is named by its id, never by an address.

use std::collections::BTreeMap;

use super::state::{Hub, Player};
use crate::Result;
use crate::api::{Homie, PlayerId, Presence, ProfileId, Status};
use crate::event::{Event, Letter};

impl Hub {
    /// Lists the player's homies by profile id, with where each is now.
    pub fn homies(&self, player: PlayerId) -> Result<Vec<Homie>> {
        let homies = self.player(player)?.homies.iter();
        Ok(homies.map(|(&profile, name)| self.homie(profile, name)).collect())
    }

    /// Adds a homie, whose consent the caller has seen to. A game counts the addition as done when the
    /// first status arrives, so one is sent at once.
    pub fn add_homie(&mut self, id: PlayerId, homie: ProfileId, name: String) -> Result<()> {
        let player = self.player(id)?;
        let others = player.homies.keys().filter(|&&other| other != homie).count();
        self.title.check_homie(player.profile, homie, others)?;
        self.watch(id, homie, name);
        Ok(())
    }

    /// Tells whether [`Hub::set_homies`] would add and remove nobody.
    pub fn has_homies(&self, profile: ProfileId, homies: &BTreeMap<ProfileId, String>) -> bool {
        let player = self.player_of(profile).and_then(|player| self.players.get(&player));
        player.is_none_or(|player| player.homies.keys().eq(homies.keys()))
    }

    /// Replaces the list of a profile that is signed in, and tells the player what has changed.
    pub fn set_homies(&mut self, profile: ProfileId, homies: BTreeMap<ProfileId, String>) {
        let Some(player) = self.player_of(profile) else { return };
        let before = self.player(player).map(|it| it.homies.clone()).unwrap_or_default();
        for &gone in before.keys().filter(|homie| !homies.contains_key(homie)) {
            self.withdraw_homie(player, gone);
        }
        for (new, name) in homies.into_iter().filter(|(homie, _)| !before.contains_key(homie)) {
            self.watch(player, new, name);
        }
    }

    /// Takes a homie off the list at the player's own wish, and returns the homie's name.
    pub fn remove_homie(&mut self, player: PlayerId, homie: ProfileId) -> Option<String> {
        self.unwatch(player, homie);
        self.players.get_mut(&player)?.homies.remove(&homie)
    }

    /// Takes a deleted profile off everybody's list.
    pub fn forget_homie(&mut self, homie: ProfileId) {
        for player in self.index.watchers.remove(&homie).unwrap_or_default() {
            self.withdraw_homie(player, homie);
        }
    }

    /// Notes which listed game the player is in, and tells those who have the player as a homie.
    pub fn set_presence(&mut self, player: PlayerId, presence: Presence) -> Result<()> {
        let joined = presence.game;
        joined.map(|id| self.game(id)).transpose()?;
        let before = std::mem::replace(&mut self.player_mut(player)?.presence, presence);
        if let Some(left) = before.game {
            self.index.attendance.remove(&(left, player));
        }
        self.index.attendance.extend(joined.map(|game| (game, player)));
        self.announce(player);
        Ok(())
    }

    fn watch(&mut self, player: PlayerId, homie: ProfileId, name: String) {
        self.tell(player, Event::HomieStatus(self.homie(homie, &name)));
        self.players.entry(player).and_modify(|player| _ = player.homies.insert(homie, name));
        self.index.watchers.entry(homie).or_default().insert(player);
    }

    fn withdraw_homie(&mut self, player: PlayerId, profile_id: ProfileId) {
        let Some(name) = self.remove_homie(player, profile_id) else { return };
        // The homie goes offline first, so that a game which cannot drop a row shows no stale place.
        self.tell(player, Event::HomieStatus(self.whereabouts(profile_id, &name, None)));
        self.tell(player, Event::HomieRemoved { profile_id });
    }

    pub(super) fn unwatch(&mut self, player: PlayerId, homie: ProfileId) {
        let Some(watchers) = self.index.watchers.get_mut(&homie) else { return };
        watchers.remove(&player);
        if watchers.is_empty() {
            self.index.watchers.remove(&homie);
        }
    }

    /// Tells the player's watchers where the player is, if that has changed.
    pub(super) fn announce(&mut self, id: PlayerId) {
        let Some(profile) = self.players.get(&id).and_then(|it| it.profile) else { return };
        let Some((&id, player)) =
            self.player_of(profile).and_then(|id| self.players.get_key_value(&id))
        else {
            return;
        };
        let status = self.homie(profile, &player.name);
        if player.announced.as_deref() != Some(&status) {
            self.tell_watchers(&status);
            self.players.entry(id).and_modify(|player| player.announced = Some(status.into()));
        }
    }

    /// Gives a profile the name that it has just taken, in the top lists and on its followers' lists.
    pub fn rename_profile(&mut self, profile: ProfileId, name: &str) {
        self.ratings.rename(profile, name);
        if let Some(id) = self.player_of(profile) {
            self.set_name(id, name);
            self.announce(id);
        }
    }

    pub(super) fn tell_watchers(&mut self, status: &Homie) {
        let Some(watchers) = self.index.watchers.get(&status.profile_id) else { return };
        let letter = Letter::new(Event::HomieStatus(status.clone()));
        for &watcher in watchers {
            self.players.entry(watcher).and_modify(|watcher| {
                watcher.homies.insert(status.profile_id, status.name.clone());
                watcher.mailbox.post(&letter);
            });
        }
    }

    pub(super) fn homie(&self, profile_id: ProfileId, last_name: &str) -> Homie {
        let player = self.player_of(profile_id).and_then(|player| self.players.get(&player));
        self.whereabouts(profile_id, last_name, player)
    }

    fn whereabouts(
        &self,
        profile_id: ProfileId,
        last_name: &str,
        player: Option<&Player>,
    ) -> Homie {
        let game =
            player.and_then(|it| self.games.get_key_value(&it.hosting.or(it.presence.game)?));
        let lobby = game
            .map(|(_, game)| game.lobby)
            .or_else(|| player?.lobby().or_else(|| self.lobby_of_chatters(profile_id)));
        let status = match player {
            None => Status::Offline,
            Some(player) if player.hosting.is_some() => Status::Hosting,
            Some(player) if game.is_some() && player.presence.observing => Status::Observing,
            Some(_) if game.is_some() => Status::Playing,
            Some(_) if lobby.is_some() => Status::Chatting,
            Some(_) => Status::Online,
        };
        Homie {
            profile_id,
            name: player.map_or(last_name, |it| &it.name).to_owned(),
            status,
            game: game.map(|(&id, _)| id),
            game_name: game.map(|(_, game)| game.report.name.clone()),
            lobby,
            lobby_name: lobby.and_then(|id| self.lobbies.get(&id)).map(|it| it.rules.name.clone()),
        }
    }
}
