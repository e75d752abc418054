//! Lobbies and chat. The games check a lobby's limits themselves, so the service repeats them.

use std::collections::BTreeSet;
use std::time::Duration;

use super::players::guests_have_their_share;
use super::state::{Hub, Lobby};
use crate::api::{self, LobbyId, PlayerId};
use crate::event::Event;
use crate::title::{LobbyRules, Title};
use crate::{Kind, Result};

/// One address's guests may take this many seats of even the smallest lobby.
const GUEST_SEATS: u32 = 8;
const MAX_LOBBIES_PER_PLAYER: usize = 10;

impl Hub {
    /// Changes the rules. Nobody is signed out, and those in a lobby that has gone get a `Resync`.
    pub fn set_title(&mut self, title: Title) {
        let is_kept = |id: &LobbyId| title.lobbies.iter().any(|rules| rules.id == *id);
        for closed in self.lobbies.keys().copied().filter(|id| !is_kept(id)).collect::<Vec<_>>() {
            self.close_lobby(closed);
        }
        for rules in title.lobbies.iter().cloned() {
            let old = self.lobbies.remove(&rules.id);
            let (members, games) = old.map(|old| (old.members, old.games)).unwrap_or_default();
            self.lobbies.insert(rules.id, Lobby { rules, members, games });
        }
        self.title = title;
    }

    /// Lists the title's lobbies by id.
    pub fn lobbies(&self) -> Vec<api::Lobby> {
        let describe = |Lobby { rules, members, games }: &Lobby| api::Lobby {
            id: rules.id,
            name: rules.name.clone(),
            players: members.len() as u32,
            games: games.len() as u32,
            max_players: rules.max_players,
            max_games: rules.max_games,
            min_rating: rules.min_rating,
            max_rating: rules.max_rating,
            official: rules.hosts.is_some(),
        };
        self.lobbies.values().map(describe).collect()
    }

    /// Puts the player in a lobby, and returns everybody who is there. Unless they `keep_others`, they
    /// leave their other lobbies. A refused player stays where they were.
    ///
    /// The caller looks up the player's `rating` on one node, so that all nodes decide alike.
    pub fn enter_lobby(
        &mut self,
        player: PlayerId,
        lobby: LobbyId,
        rating: u32,
        keep_others: bool,
    ) -> Result<Vec<api::Player>> {
        if !self.player(player)?.lobbies.contains(&lobby) {
            self.check_entry(player, self.lobby(lobby)?, rating)?;
            if !keep_others {
                self.step_out(player, None);
            } else if self.player(player)?.lobbies.len() >= MAX_LOBBIES_PER_PLAYER {
                let why =
                    format!("you are in {MAX_LOBBIES_PER_PLAYER} lobbies, which is the limit");
                return Kind::Conflict.refuse("too_many_lobbies", why);
            }
            let newcomer = api::Player { rating, ..self.describe(player)? };
            self.tell_lobby(lobby, Event::PlayerJoined { lobby, player: newcomer });
            self.lobbies.entry(lobby).and_modify(|lobby| _ = lobby.members.insert(player));
            self.player_mut(player)?.lobbies.push(lobby);
            self.announce(player);
        }
        self.lobby(lobby)?.members.iter().map(|&member| self.describe(member)).collect()
    }

    /// Takes the player out of one lobby, or with `None` out of all. A game that they host stays
    /// listed.
    pub fn leave_lobby(&mut self, player: PlayerId, lobby: Option<LobbyId>) {
        self.step_out(player, lobby);
        self.announce(player);
    }

    /// Says a line to a lobby, the sender included. `None` is the lobby that they entered last.
    pub fn chat(
        &mut self,
        player: PlayerId,
        lobby: Option<LobbyId>,
        text: &str,
        now: Duration,
    ) -> Result<()> {
        let lobby = self.lobby_of(player, lobby)?.rules.id;
        let (name, text) = self.allow_line(player, text, now)?;
        self.publish(lobby, player, name, text, now);
        Ok(())
    }

    /// Says a line to one player. The rules of chat hold, but moderators do not see the line.
    pub fn whisper(
        &mut self,
        from: PlayerId,
        to: PlayerId,
        text: &str,
        now: Duration,
    ) -> Result<()> {
        if !self.players.contains_key(&to) {
            return Kind::NotFound.refuse("no_such_player", "that player has left");
        }
        let (name, text) = self.allow_line(from, text, now)?;
        self.tell(to, Event::PrivateMessage { player_id: from, name, text });
        Ok(())
    }

    pub(super) fn lobby(&self, id: LobbyId) -> Result<&Lobby> {
        let missing = || Kind::NotFound.because("no_such_lobby", format!("there is no lobby {id}"));
        self.lobbies.get(&id).ok_or_else(missing)
    }

    /// Returns a lobby that the player is in: the `chosen` one, or else the one that they entered last.
    pub(super) fn lobby_of(&self, player: PlayerId, chosen: Option<LobbyId>) -> Result<&Lobby> {
        match self.player(player)?.lobbies.iter().rfind(|&&id| chosen.is_none_or(|it| it == id)) {
            Some(&id) => self.lobby(id),
            None => Kind::Conflict.refuse("not_in_lobby", "join a lobby first"),
        }
    }

    /// Applies the mute and the rate limit, and returns the speaker's name and the line as others get
    /// it.
    fn allow_line(&mut self, id: PlayerId, text: &str, now: Duration) -> Result<(String, String)> {
        let (text, rate) = (self.title.text.chat_line(text)?, self.title.chat);
        let player = self.player_mut(id)?;
        if now < player.muted_until {
            return Kind::Forbidden.refuse("muted", "a moderator has muted you");
        }
        player.chat.spend("chat lines", rate, now)?;
        Ok((player.name.clone(), text))
    }

    fn describe(&self, id: PlayerId) -> Result<api::Player> {
        let player = self.player(id)?;
        let rating = self.ratings.rating(player.profile);
        Ok(api::Player { id, name: player.name.clone(), rating, profile_id: player.profile })
    }

    fn check_entry(&self, player: PlayerId, lobby: &Lobby, rating: u32) -> Result<()> {
        let LobbyRules { ref name, min_rating, max_rating, max_players, .. } = lobby.rules;
        if !(min_rating..=max_rating).contains(&rating) {
            let why = format!(
                "{name} is for ratings from {min_rating} to {max_rating}; yours is {rating}"
            );
            return Kind::Forbidden.refuse("rating_out_of_range", why);
        }
        if lobby.members.len() >= max_players as usize {
            let why = format!("{name} is full, with {max_players} players");
            return Kind::Conflict.refuse("lobby_full", why);
        }
        let members = lobby.members.iter().map(|member| self.players.get(member)?.group);
        if guests_have_their_share(self.player(player)?.group, members, max_players, GUEST_SEATS) {
            let why = format!("guests from your address have half of {name}; use a profile");
            return Kind::Conflict.refuse("lobby_full", why);
        }
        Ok(())
    }

    fn step_out(&mut self, id: PlayerId, chosen: Option<LobbyId>) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let left = player.lobbies.extract_if(.., |&mut lobby| chosen.is_none_or(|it| it == lobby));
        let (left, name) = (left.collect::<BTreeSet<_>>(), player.name.clone());
        for lobby in left {
            self.lobbies.entry(lobby).and_modify(|lobby| _ = lobby.members.remove(&id));
            self.tell_lobby(lobby, Event::PlayerLeft { lobby, id, name: name.clone() });
        }
    }

    fn close_lobby(&mut self, id: LobbyId) {
        self.tell_lobby(id, Event::Resync);
        let Some(Lobby { members, games, .. }) = self.lobbies.remove(&id) else { return };
        games.into_iter().for_each(|game| self.unlist(game));
        members.into_iter().for_each(|member| self.leave_lobby(member, Some(id)));
    }
}
