//! Lobbies and their chat. The games check a lobby's limits themselves, so the service repeats them.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use super::mailbox::letter;
use crate::api::{self, Event, GameId, LobbyId, PlayerId};
use crate::title::LobbyRules;
use crate::{Kind, Result};

/// What one address's guests may take of even the smallest lobby.
const GUEST_SEATS: u32 = 8;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Lobby {
    pub rules: LobbyRules,
    pub members: BTreeSet<PlayerId>,
    pub games: BTreeSet<GameId>,
}

impl Lobby {
    pub fn new(rules: LobbyRules) -> Self {
        Self { rules, members: BTreeSet::new(), games: BTreeSet::new() }
    }
}

impl Hub {
    /// All of the title's, by id.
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

    /// Returns who is there, the player included. A refused player stays where they were.
    pub fn join_lobby(&mut self, player: PlayerId, id: LobbyId) -> Result<Vec<api::Player>> {
        self.join_lobby_rated(player, id, self.player(player)?.rating)
    }

    /// With the player's rating as one node found it, so that all nodes decide alike.
    pub fn join_lobby_rated(
        &mut self,
        player: PlayerId,
        id: LobbyId,
        rating: u32,
    ) -> Result<Vec<api::Player>> {
        if self.session(player)?.lobby != Some(id) {
            let newcomer = api::Player { rating, ..self.player(player)? };
            self.admit(&newcomer, self.lobby(id)?)?;
            self.step_out(player);
            self.broadcast(id, &Event::PlayerJoined(newcomer));
            self.lobbies.entry(id).and_modify(|lobby| _ = lobby.members.insert(player));
            self.session_mut(player)?.lobby = Some(id);
            self.announce(player);
        }
        self.lobby(id)?.members.iter().map(|&member| self.player(member)).collect()
    }

    /// A game that the player hosts stays listed.
    pub fn leave_lobby(&mut self, player: PlayerId) {
        self.step_out(player);
        self.announce(player);
    }

    /// The sender gets the line too.
    pub fn chat(&mut self, player: PlayerId, text: &str, now: Duration) -> Result<()> {
        let lobby = self.lobby_of(player)?.rules.id;
        let (text, rate) = (self.title.text.chat_line(text)?, self.title.chat);
        let session = self.session_mut(player)?;
        if now < session.muted_until {
            return Err(Kind::Forbidden.because("muted", "a moderator has muted you"));
        }
        session.chat.spend("chat lines", rate, now)?;
        let name = session.name.clone();
        self.publish(lobby, player, name, text, now);
        Ok(())
    }

    pub(super) fn close_lobby(&mut self, id: LobbyId) {
        self.broadcast(id, &Event::Resync);
        let Some(Lobby { members, games, .. }) = self.lobbies.remove(&id) else { return };
        for game in games {
            if let Ok(host) = self.game(game).map(|game| game.host) {
                self.stop_hosting(host);
            }
        }
        members.into_iter().for_each(|member| self.leave_lobby(member));
    }

    pub(super) fn broadcast(&mut self, lobby: LobbyId, event: &Event) {
        let mail = letter(event);
        for member in self.lobbies.get(&lobby).into_iter().flat_map(|lobby| &lobby.members) {
            if let Some(session) = self.sessions.get_mut(member) {
                session.mailbox.post(&mail);
            }
        }
    }

    pub(super) fn lobby(&self, id: LobbyId) -> Result<&Lobby> {
        self.lobbies.get(&id).ok_or_else(|| {
            Kind::NotFound.because("no_such_lobby", format_args!("there is no lobby {id}"))
        })
    }

    pub(super) fn lobby_of(&self, player: PlayerId) -> Result<&Lobby> {
        let id = self.session(player)?.lobby;
        self.lobby(id.ok_or_else(|| Kind::Conflict.because("not_in_lobby", "join a lobby first"))?)
    }

    fn player(&self, id: PlayerId) -> Result<api::Player> {
        let session = self.session(id)?;
        Ok(api::Player {
            id,
            name: session.name.clone(),
            rating: self.book.rating(session.profile),
            profile_id: session.profile,
        })
    }

    fn admit(&self, player: &api::Player, Lobby { rules, members, .. }: &Lobby) -> Result<()> {
        let rating = player.rating;
        let LobbyRules { name, min_rating, max_rating, max_players, .. } = rules;
        if !(*min_rating..=*max_rating).contains(&rating) {
            let message = format!(
                "{name} is for ratings from {min_rating} to {max_rating}; yours is {rating}"
            );
            return Err(Kind::Forbidden.because("rating_out_of_range", message));
        }
        if members.len() >= *max_players as usize {
            return Err(Kind::Conflict.because(
                "lobby_full",
                format_args!("{name} is full, with {max_players} players"),
            ));
        }
        if self.guests_have_their_share(
            player.id,
            members.iter().copied(),
            *max_players,
            GUEST_SEATS,
        ) {
            let message = format!("guests from your address have half of {name}; use a profile");
            return Err(Kind::Conflict.because("lobby_full", message));
        }
        Ok(())
    }

    fn step_out(&mut self, player: PlayerId) {
        let Some(session) = self.sessions.get_mut(&player) else { return };
        let Some(id) = session.lobby.take() else { return };
        let left = Event::PlayerLeft { id: player, name: session.name.clone() };
        self.lobbies.entry(id).and_modify(|lobby| _ = lobby.members.remove(&player));
        self.broadcast(id, &left);
    }
}
