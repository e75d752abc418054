//! The records that pile up: matches and the audit log. The addresses in them expire.

use std::sync::Arc;
use std::time::Duration;

use bv2_game::Scoreboard;
use bv2_game::bans::Subject;
use bv2_host::unix_time;
use bv2_wire::{GameType, Team};
use store::{AuditEntry, Match, MatchPlayer, Store};
use tracing::warn;

use crate::{Control, Error};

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

pub fn team_key(team: Team) -> &'static str {
    match team {
        Team::Spectator => "spectator",
        Team::Blue => "blue",
        Team::Red => "red",
    }
}

impl Control {
    /// Any address or MAC in `detail` moves to the entry's own field, which expires.
    pub async fn audit(&self, actor: &str, action: &str, detail: &str) -> Result<(), Error> {
        let is_address = |word: &&str| word.trim_end_matches([':', ',']).parse::<Subject>().is_ok();
        let (addresses, words): (Vec<_>, Vec<_>) = detail.split(' ').partition(is_address);
        let address = Some(addresses.join(" ").trim_end_matches([':', ',']).to_owned())
            .filter(|all| !all.is_empty());
        let entry = AuditEntry {
            id: 0,
            at: now(),
            actor: actor.into(),
            action: action.into(),
            detail: words.join(" "),
            address,
        };
        self.store.audit(&entry).await.map_err(Error::NotSaved)
    }

    pub(crate) async fn record_match(
        &self,
        session: &str,
        board: &Scoreboard,
        demo: Option<Arc<str>>,
    ) -> Result<(), Error> {
        let players =
            board.players.iter().filter(|player| player.team.plays()).map(|player| MatchPlayer {
                name: player.name.to_string(),
                team: team_key(player.team).into(),
                is_bot: player.is_bot,
                score: player.tally.score.into(),
                kills: player.tally.kills.into(),
                deaths: player.tally.deaths.into(),
                address: player.address.map(|address| address.to_string()),
            });
        let played = Match {
            id: 0,
            session: session.into(),
            map: board.map.to_string(),
            game_type: game_type_key(board.game_type).into(),
            ended_at: now(),
            seconds: board.seconds_played.into(),
            blue: board.teams.scores[0].into(),
            red: board.teams.scores[1].into(),
            demo: demo.map(|name| name.to_string()),
            players: players.collect(),
        };
        if !played.players.is_empty() {
            self.store.add_match(&played).await?;
        }
        Ok(())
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
