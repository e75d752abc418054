//! The games that players host.

use std::time::Duration;

use super::joins::LocalAddress;
use super::players::guests_have_their_share;
use super::state::{Game, Hub, Lobby, Player};
use crate::api::{self, GameId, GamePlayer, GameReport, LobbyId, PlayerId, ReportedPlayer};
use crate::title::GameRules;
use crate::{Kind, Result};

const SILENCE: Duration = Duration::from_secs(45);
/// One address's guests may host this many games in even the smallest lobby.
const GUEST_GAMES: u32 = 2;

impl Hub {
    /// Lists or updates a player's game. It keeps the id and the lobby of its first report, and stays
    /// listed for as long as the reports are repeated.
    pub fn report_game(
        &mut self,
        host: PlayerId,
        report: GameReport,
        now: Duration,
    ) -> Result<GameId> {
        let mut report = self.check_report(report)?;
        let player = self.player(host)?;
        if report.players.is_empty() {
            report
                .players
                .push(ReportedPlayer { name: player.name.clone(), player_id: Some(host) });
        }
        let lobby = match player.hosting {
            Some(id) => self.game(id)?.lobby,
            None => self.check_hosting(player, self.lobby_of(host)?)?,
        };
        let id = player.hosting.unwrap_or_else(|| self.new_id());
        self.insert_game(id, Game { host, lobby, report, reported_at: now });
        self.player_mut(host)?.hosting = Some(id);
        self.announce(host);
        Ok(id)
    }

    /// Unlists the player's game, if there is one.
    pub fn stop_hosting(&mut self, host: PlayerId) {
        if let Some(id) = self.players.get(&host).and_then(|player| player.hosting) {
            self.unlist(id);
        }
    }

    /// Takes a game off the list, and tells the homies of those who were in it.
    pub(super) fn unlist(&mut self, id: GameId) {
        let Some(game) = self.games.remove(&id) else { return };
        self.lobbies.entry(game.lobby).and_modify(|lobby| _ = lobby.games.remove(&id));
        let present = self.index.attendance.range((id, PlayerId::MIN)..=(id, PlayerId::MAX));
        let mut present: Vec<_> = present.map(|&(_, player)| player).collect();
        self.players.entry(game.host).and_modify(|host| host.hosting = None);
        present.push(game.host);
        present.into_iter().for_each(|player| self.announce(player));
    }

    /// Lists the games of the player's lobby.
    pub fn games_for(&self, player: PlayerId) -> Result<Vec<api::Game>> {
        self.games_in(self.lobby_of(player)?.rules.id)
    }

    /// Lists the games of any lobby, by id.
    pub fn games_in(&self, lobby: LobbyId) -> Result<Vec<api::Game>> {
        self.lobby(lobby)?.games.iter().map(|&id| self.listing(id)).collect()
    }

    pub(super) fn game(&self, id: GameId) -> Result<&Game> {
        let missing = || Kind::NotFound.because("no_such_game", format!("game {id} is not listed"));
        self.games.get(&id).ok_or_else(missing)
    }

    pub(super) fn insert_game(&mut self, id: GameId, game: Game) {
        self.lobbies.entry(game.lobby).and_modify(|lobby| _ = lobby.games.insert(id));
        self.games.insert(id, game);
    }

    pub(super) fn expire_games(&mut self, now: Duration) {
        let silent = self.games.iter().filter(|(_, game)| now >= game.reported_at + SILENCE);
        for id in silent.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.unlist(id);
        }
    }

    fn listing(&self, id: GameId) -> Result<api::Game> {
        let Game { host, report, .. } = self.game(id)?;
        let player = |reported: &ReportedPlayer| {
            let player = reported.player_id.and_then(|player| self.players.get(&player));
            // The names must match, or a host could show anybody's rating beside any name.
            let profile = player.filter(|it| it.name == reported.name).and_then(|it| it.profile);
            GamePlayer { name: reported.name.clone(), rating: self.ratings.rating(profile) }
        };
        Ok(api::Game {
            id,
            name: report.name.clone(),
            mode: report.mode.clone(),
            level: report.level.clone(),
            max_players: report.max_players,
            ranked: self.player(*host)?.profile.is_some(),
            players: report.players.iter().map(player).collect(),
            keys: report.keys.clone(),
        })
    }

    /// Returns the report as other players may see it.
    fn check_report(&self, mut report: GameReport) -> Result<GameReport> {
        let (text, &GameRules { min_players, max_players, .. }) =
            (&self.title.text, &self.title.games);
        for (what, label, limit) in [
            ("the game's name", &mut report.name, text.game_name),
            ("the mode", &mut report.mode, text.label),
            ("the level", &mut report.level, text.label),
        ] {
            *label = text.tidy(label);
            text.check_name(what, label, limit)?;
        }
        if !(min_players..=max_players).contains(&report.max_players) {
            let why = format!("max_players must be from {min_players} to {max_players}");
            return Kind::Invalid.refuse("bad_size", why);
        }
        if report.players.len() > report.max_players as usize {
            let why =
                format!("the game has more players than its max_players, {}", report.max_players);
            return Kind::Invalid.refuse("bad_size", why);
        }
        for player in &mut report.players {
            player.name = text.reported_name(&player.name)?;
        }
        report.keys = self.title.game_keys(&report.keys)?;
        LocalAddress::parse(report.local_address.as_deref())?;
        Ok(report)
    }

    /// Returns the lobby's id, if the host may list one more game there.
    fn check_hosting(&self, host: &Player, Lobby { rules, games, .. }: &Lobby) -> Result<LobbyId> {
        let (name, max_games, profile) = (&rules.name, rules.max_games, host.profile);
        if rules.hosts.as_ref().is_some_and(|hosts| profile.is_none_or(|it| !hosts.contains(&it))) {
            let why = format!("only chosen profiles may host in {name}");
            return Kind::Forbidden.refuse("official_lobby", why);
        }
        if games.len() >= max_games as usize {
            let why = format!("{name} has {max_games} games, which is its limit");
            return Kind::Conflict.refuse("too_many_games", why);
        }
        let hosts = games.iter().map(|game| self.players.get(&self.games.get(game)?.host)?.group);
        if guests_have_their_share(host.group, hosts, max_games, GUEST_GAMES) {
            let why =
                format!("guests from your address host half of {name}'s games; use a profile");
            return Kind::Conflict.refuse("too_many_games", why);
        }
        Ok(rules.id)
    }
}
