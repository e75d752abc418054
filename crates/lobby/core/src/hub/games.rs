//! Hosted games, which stay listed for as long as their hosts repeat the report.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use super::joins::LocalAddress;
use crate::api::{self, GameId, GamePlayer, GameReport, LobbyId, PlayerId, ReportedPlayer};
use crate::title::GameRules;
use crate::{Kind, Result};

const SILENCE: Duration = Duration::from_secs(45);
/// What one address's guests may host in even the smallest lobby.
const GUEST_GAMES: u32 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Game {
    pub host: PlayerId,
    pub lobby: LobbyId,
    pub report: GameReport,
    pub local_address: Option<LocalAddress>,
    reported_at: Duration,
}

impl Hub {
    /// The first report lists the game in the host's lobby. Later ones keep its id and its lobby.
    pub fn report_game(
        &mut self,
        host: PlayerId,
        mut report: GameReport,
        now: Duration,
    ) -> Result<GameId> {
        for label in [&mut report.name, &mut report.mode, &mut report.level] {
            *label = self.title.text.tidy(label);
        }
        self.check_report(&report)?;
        for player in &mut report.players {
            player.name = self.title.text.reported_name(&player.name)?;
        }
        report.keys = self.title.game_keys(&report.keys)?;
        let local_address = LocalAddress::parse(report.local_address.as_deref())?;
        let session = self.session(host)?;
        if report.players.is_empty() {
            report
                .players
                .push(ReportedPlayer { name: session.name.clone(), player_id: Some(host) });
        }
        let (id, lobby) = match session.hosting {
            Some(id) => (id, self.game(id)?.lobby),
            None => {
                let lobby = self.lobby_with_room_for(host)?;
                (self.new_id(), lobby)
            }
        };
        self.games.insert(id, Game { host, lobby, report, local_address, reported_at: now });
        self.lobbies.entry(lobby).and_modify(|lobby| _ = lobby.games.insert(id));
        self.session_mut(host)?.hosting = Some(id);
        self.announce(host);
        Ok(id)
    }

    /// Unlists the player's game, if there is one, and tells the homies of those who were in it.
    pub fn stop_hosting(&mut self, host: PlayerId) {
        let hosted = self.sessions.get_mut(&host).and_then(|session| session.hosting.take());
        let Some((id, game)) = hosted.and_then(|id| self.games.remove_entry(&id)) else { return };
        self.lobbies.entry(game.lobby).and_modify(|lobby| _ = lobby.games.remove(&id));
        let guests = self.attendance.range((id, PlayerId::MIN)..=(id, PlayerId::MAX));
        for player in guests.map(|&(_, player)| player).chain([host]).collect::<Vec<_>>() {
            self.announce(player);
        }
    }

    /// Those of the player's lobby.
    pub fn games_for(&self, player: PlayerId) -> Result<Vec<api::Game>> {
        self.games_in(self.lobby_of(player)?.rules.id)
    }

    /// Those of any lobby, by id.
    pub fn games_in(&self, lobby: LobbyId) -> Result<Vec<api::Game>> {
        self.lobby(lobby)?.games.iter().map(|&id| self.listing(id)).collect()
    }

    pub(super) fn game(&self, id: GameId) -> Result<&Game> {
        self.games.get(&id).ok_or_else(|| {
            Kind::NotFound.because("no_such_game", format_args!("game {id} is not listed"))
        })
    }

    pub(super) fn expire_games(&mut self, now: Duration) {
        let silent = self.games.values().filter(|game| now >= game.reported_at + SILENCE);
        for host in silent.map(|game| game.host).collect::<BTreeSet<_>>() {
            self.stop_hosting(host);
        }
    }

    fn listing(&self, id: GameId) -> Result<api::Game> {
        let Game { host, report, .. } = self.game(id)?;
        let player = |reported: &ReportedPlayer| {
            let session = reported.player_id.and_then(|player| self.sessions.get(&player));
            // Otherwise a host could show anybody's rating beside any name.
            let session = session.filter(|session| session.name == reported.name);
            GamePlayer {
                name: reported.name.clone(),
                rating: self.book.rating(session.and_then(|it| it.profile)),
            }
        };
        Ok(api::Game {
            id,
            name: report.name.clone(),
            mode: report.mode.clone(),
            level: report.level.clone(),
            max_players: report.max_players,
            ranked: self.session(*host)?.profile.is_some(),
            players: report.players.iter().map(player).collect(),
            keys: report.keys.clone(),
        })
    }

    fn check_report(&self, report: &GameReport) -> Result<()> {
        let (text, GameRules { min_players, max_players, .. }) =
            (&self.title.text, &self.title.games);
        text.check_name("the game's name", &report.name, text.game_name)?;
        text.check_name("the mode", &report.mode, text.label)?;
        text.check_name("the level", &report.level, text.label)?;
        if !(*min_players..=*max_players).contains(&report.max_players) {
            return Err(Kind::Invalid.because(
                "bad_size",
                format_args!("max_players must be from {min_players} to {max_players}"),
            ));
        }
        if report.players.len() > report.max_players as usize {
            let message =
                format!("the game has more players than its max_players, {}", report.max_players);
            return Err(Kind::Invalid.because("bad_size", message));
        }
        Ok(())
    }

    fn lobby_with_room_for(&self, host: PlayerId) -> Result<LobbyId> {
        let (lobby, profile) = (self.lobby_of(host)?, self.session(host)?.profile);
        let (name, max_games) = (&lobby.rules.name, lobby.rules.max_games);
        if lobby
            .rules
            .hosts
            .as_ref()
            .is_some_and(|hosts| profile.is_none_or(|it| !hosts.contains(&it)))
        {
            return Err(Kind::Forbidden.because(
                "official_lobby",
                format_args!("only chosen profiles may host in {name}"),
            ));
        }
        if lobby.games.len() >= max_games as usize {
            return Err(Kind::Conflict.because(
                "too_many_games",
                format_args!("{name} has {max_games} games, which is its limit"),
            ));
        }
        let hosts = lobby.games.iter().filter_map(|game| Some(self.games.get(game)?.host));
        if self.guests_have_their_share(host, hosts, max_games, GUEST_GAMES) {
            let message =
                format!("guests from your address host half of {name}'s games; use a profile");
            return Err(Kind::Conflict.because("too_many_games", message));
        }
        Ok(lobby.rules.id)
    }
}
