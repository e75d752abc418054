//! The history of matches, and the expiry of the addresses in it and in the audit log.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use bv2_game::Scoreboard;
use bv2_host::unix_time;
use bv2_wire::{GameType, Team};
use store::{Match, MatchPlayer, Store};
use tracing::warn;

use crate::Control;
use crate::backlog::Change;

const EXPIRY_INTERVAL: Duration = Duration::from_secs(3600);
const SECONDS_PER_DAY: i64 = 86_400;

/// Seconds since 1970, as the store counts them.
pub fn now() -> i64 {
    unix_time().cast_signed()
}

/// A game type's name in the store and in the API.
pub fn game_type_key(game_type: GameType) -> &'static str {
    ["dm", "tdm", "ctf", "champion"][game_type as usize]
}

/// A team's name in the store and in the API.
pub fn team_key(team: Team) -> &'static str {
    match team {
        Team::Spectator => "spectator",
        Team::Blue => "blue",
        Team::Red => "red",
    }
}

impl Control {
    pub(crate) fn record_match(&self, session: &str, board: &Scoreboard, demo: Option<Arc<str>>) {
        let lines = board.players.iter().chain(&board.departed).filter(|it| it.team.plays());
        let mut players: Vec<_> = lines
            .map(|player| MatchPlayer {
                name: player.name.to_string(),
                team: team_key(player.team).into(),
                is_bot: player.is_bot,
                score: player.tally.score.into(),
                kills: player.tally.kills.into(),
                deaths: player.tally.deaths.into(),
                address: player.address.map(|address| address.to_string()),
            })
            .collect();
        if players.is_empty() {
            return;
        }
        players.sort_by_key(|player| Reverse(player.score));
        self.enqueue(Change::Match(Match {
            id: 0,
            session: session.into(),
            session_name: board.name.to_string(),
            map: board.map.to_string(),
            game_type: game_type_key(board.game_type).into(),
            ended_at: now(),
            seconds: board.seconds_played.into(),
            blue: board.teams.scores[0].into(),
            red: board.teams.scores[1].into(),
            interrupted: board.interrupted,
            demo: demo.map(|name| name.to_string()),
            players,
        }));
    }
}

pub(crate) async fn expire_for_ever(store: Store, keep_addresses_days: u32) {
    loop {
        if let Err(error) =
            store.expire(now(), now() - i64::from(keep_addresses_days) * SECONDS_PER_DAY).await
        {
            warn!("cannot erase old addresses and expired bans yet: {error}");
        }
        tokio::time::sleep(EXPIRY_INTERVAL).await;
    }
}
