//! Lobbies and chat. The games check a lobby's limits themselves, so the service repeats them.

use std::time::Duration;

use super::players::guests_have_their_share;
use super::state::{Hub, Lobby, ScopedName};
use crate::api::{self, LobbyId, PlayerId};
use crate::event::Event;
use crate::room::{Act, Handle, Manner, Place, Seat};
use crate::title::{LobbyRules, Title};
use crate::{Kind, Refusal, Result};

/// One address's guests may take this many seats of even the smallest lobby.
const GUEST_SEATS: u32 = 8;

impl Lobby {
    /// Returns how chatters name it.
    pub fn place(&self) -> Place {
        match self.is_room() {
            true => Place::Room(self.room.name.clone()),
            false => Place::Lobby(self.rules.id),
        }
    }

    /// Tells whether a player has opened it. Ported games know of no such room.
    pub fn is_room(&self) -> bool {
        !self.room.name.is_empty()
    }

    /// Returns its limits, and how full it is.
    pub fn summary(&self) -> api::Lobby {
        let Self { rules, members, games, .. } = self;
        api::Lobby {
            id: rules.id,
            name: rules.name.clone(),
            players: members.len() as u32,
            games: games.len() as u32,
            max_players: self.max_players(),
            max_games: rules.max_games,
            min_rating: rules.min_rating,
            max_rating: rules.max_rating,
            official: rules.hosts.is_some(),
        }
    }

    fn max_players(&self) -> u32 {
        self.rules.max_players.min(self.room.limit.unwrap_or(u32::MAX))
    }
}

impl Hub {
    /// Changes the rules. Nobody is signed out, and those in a lobby that has gone get a `Resync`.
    pub fn set_title(&mut self, title: Title) {
        let is_kept = |id: &LobbyId| title.lobbies.iter().any(|rules| rules.id == *id);
        for closed in self.title.lobbies.clone().iter().map(|it| it.id).filter(|id| !is_kept(id)) {
            self.close_lobby(closed);
        }
        for rules in title.lobbies.iter().cloned() {
            let old = self.lobbies.remove(&rules.id);
            let (members, games, room, talk) =
                old.map(|old| (old.members, old.games, old.room, old.talk)).unwrap_or_default();
            self.insert_lobby(Lobby { rules, members, games, room, talk });
        }
        self.title = title;
    }

    /// Lists the title's lobbies by id.
    pub fn lobbies(&self) -> Vec<api::Lobby> {
        self.rooms().take_while(|it| !it.is_room()).map(Lobby::summary).collect()
    }

    /// Lists the title's lobbies, and then the rooms that players have opened.
    pub fn rooms(&self) -> impl Iterator<Item = &Lobby> {
        self.lobbies.values()
    }

    /// Moves the player to a lobby, and returns everybody who is there. A refused player stays where
    /// they were.
    ///
    /// The caller looks up the player's `rating` on one node, so that all nodes decide alike.
    pub fn enter_lobby(
        &mut self,
        player: PlayerId,
        lobby: LobbyId,
        rating: u32,
    ) -> Result<Vec<api::Player>> {
        if !self.player(player)?.lobbies.contains(&lobby) {
            self.check_entry(player, self.title_lobby(lobby)?, rating)?;
            self.step_out(player);
            self.step_in(player, lobby, rating)?;
        }
        self.lobby(lobby)?.members.iter().map(|&member| self.describe(member)).collect()
    }

    /// Takes the player out of their lobby. A game that they host stays listed.
    pub fn leave_lobby(&mut self, player: PlayerId) {
        self.step_out(player);
        self.announce(player);
    }

    /// Says a line to the player's lobby, the sender included.
    pub fn chat(&mut self, player: PlayerId, text: &str, now: Duration) -> Result<()> {
        let (lobby, text) = (self.lobby_of(player)?.rules.id, self.title.text.chat_line(text)?);
        self.allow_line(player, now)?;
        self.publish(lobby, player, Manner::Speech, text, now)
    }

    /// Applies the player's mute and the title's pace to one more line, wherever it goes.
    pub fn allow_line(&mut self, id: PlayerId, now: Duration) -> Result<()> {
        let rate = self.title.chat;
        let player = self.player_mut(id)?;
        player.check_unmuted(now)?;
        player.chat.spend("chat lines", rate, now)
    }

    pub(super) fn lobby(&self, id: LobbyId) -> Result<&Lobby> {
        self.lobbies.get(&id).ok_or_else(|| no_such_lobby(id))
    }

    pub(super) fn title_lobby(&self, id: LobbyId) -> Result<&Lobby> {
        self.lobbies.get(&id).filter(|it| !it.is_room()).ok_or_else(|| no_such_lobby(id))
    }

    pub(super) fn lobby_of(&self, player: PlayerId) -> Result<&Lobby> {
        match self.player(player)?.lobby() {
            Some(id) => self.lobby(id),
            None => Kind::Conflict.refuse("not_in_lobby", "join a lobby first"),
        }
    }

    pub(super) fn insert_lobby(&mut self, lobby: Lobby) {
        let (id, room) = (lobby.rules.id, &lobby.room);
        if lobby.is_room() {
            self.index.rooms.insert(ScopedName::new(&room.scope, &room.name), id);
        }
        self.lobbies.insert(id, lobby);
    }

    /// Adds a member, and tells everybody.
    pub(super) fn step_in(&mut self, id: PlayerId, lobby: LobbyId, rating: u32) -> Result<()> {
        let (player, by) = (api::Player { rating, ..self.describe(id)? }, self.handle(id)?);
        let is_chatter = self.player(id)?.chatter().is_some();
        self.tell_lobby(lobby, Event::PlayerJoined { player });
        let entered = self.lobbies.get_mut(&lobby).ok_or_else(|| no_such_lobby(lobby))?;
        let (place, charter) = (entered.place(), entered.room.charter);
        if is_chatter {
            let is_operator = charter.is_ruled && entered.members.is_empty();
            entered.room.seats.insert(id, Seat { is_operator, ..Seat::default() });
        }
        entered.members.insert(id);
        self.player_mut(id)?.lobbies.push(lobby);
        self.tell_room(lobby, by, Act::Enter { place, password: String::new(), charter });
        self.announce(id);
        Ok(())
    }

    /// Takes a member out, and tells those whose games are ported. A room ends with its last member.
    pub(super) fn unseat(&mut self, id: PlayerId, lobby: LobbyId) {
        let (Some(player), Some(left)) = (self.players.get_mut(&id), self.lobbies.get_mut(&lobby))
        else {
            return;
        };
        player.lobbies.retain(|&other| other != lobby);
        left.members.remove(&id);
        left.room.seats.remove(&id);
        if left.is_room() && left.members.is_empty() {
            self.index.rooms.remove(&ScopedName::new(&left.room.scope, &left.room.name));
            self.lobbies.remove(&lobby);
        }
        let name = player.name.clone();
        self.tell_lobby(lobby, Event::PlayerLeft { id, name });
    }

    /// Takes a member out at their own wish, and tells everybody.
    pub(super) fn walk_out(&mut self, id: PlayerId, lobby: LobbyId, why: String) {
        if let (Ok(by), Ok(place)) = (self.handle(id), self.lobby(lobby).map(Lobby::place)) {
            self.tell_room(lobby, by, Act::Leave { place, why });
            self.unseat(id, lobby);
        }
    }

    pub(super) fn describe(&self, id: PlayerId) -> Result<api::Player> {
        let player = self.player(id)?;
        let rating = self.ratings.rating(player.profile);
        Ok(api::Player { id, name: player.name.clone(), rating, profile_id: player.profile })
    }

    pub(super) fn check_entry(&self, player: PlayerId, lobby: &Lobby, rating: u32) -> Result<()> {
        let LobbyRules { ref name, min_rating, max_rating, max_players, .. } = lobby.rules;
        if !(min_rating..=max_rating).contains(&rating) {
            let why = format!(
                "{name} is for ratings from {min_rating} to {max_rating}; yours is {rating}"
            );
            return Kind::Forbidden.refuse("rating_out_of_range", why);
        }
        if lobby.members.len() >= lobby.max_players() as usize {
            let why = format!("{name} is full, with {} players", lobby.max_players());
            return Kind::Conflict.refuse("lobby_full", why);
        }
        let members = lobby.members.iter().map(|member| self.players.get(member)?.group);
        if guests_have_their_share(self.player(player)?.group, members, max_players, GUEST_SEATS) {
            let why = format!("guests from your address have half of {name}; use a profile");
            return Kind::Conflict.refuse("lobby_full", why);
        }
        Ok(())
    }

    fn step_out(&mut self, id: PlayerId) {
        if let Some(lobby) = self.players.get(&id).and_then(|player| player.lobby()) {
            self.walk_out(id, lobby, String::new());
        }
    }

    fn close_lobby(&mut self, id: LobbyId) {
        self.tell_lobby(id, Event::Resync);
        let Some(Lobby { members, games, room, .. }) = self.lobbies.remove(&id) else { return };
        games.into_iter().for_each(|game| self.unlist(game));
        for member in members {
            if let (true, Ok(handle)) = (room.seats.contains_key(&member), self.handle(member)) {
                let (place, why) = (Place::Lobby(id), "this lobby has closed".to_owned());
                let act = Act::Kick { place, nick: handle.nick, why };
                self.tell(member, Event::Acted { by: Handle::moderator(), act });
            }
            self.players.entry(member).and_modify(|it| it.lobbies.retain(|&other| other != id));
            self.announce(member);
        }
    }
}

fn no_such_lobby(id: LobbyId) -> Refusal {
    Kind::NotFound.because("no_such_lobby", format!("there is no lobby {id}"))
}
