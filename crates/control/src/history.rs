//! The records that pile up: matches and the audit log. The addresses in them expire.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_game::Scoreboard;
use bv2_game::bans::Subject;
use bv2_host::unix_time;
use bv2_wire::{GameType, Team};
use store::{AuditEntry, Match, MatchPlayer, Store};
use tracing::warn;

use crate::{Control, Error};

const EXPIRY_INTERVAL: Duration = Duration::from_secs(3600);
/// How long a finished match waits for the database.
const LONGEST_OUTAGE: Duration = Duration::from_secs(3600);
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
    /// Any address or MAC in `detail` moves to the entry's own field, which expires.
    pub async fn audit(&self, actor: &str, action: &str, detail: &str) -> Result<(), Error> {
        let (detail, address) = take_out_addresses(detail);
        let entry = AuditEntry {
            id: 0,
            at: now(),
            actor: actor.into(),
            action: action.into(),
            detail,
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
        if played.players.is_empty() {
            return Ok(());
        }
        let began = Instant::now();
        loop {
            match self.store.add_match(&played).await {
                // No connection came, so nothing was sent, and another try cannot store it twice.
                Err(store::Error::Timeout) if began.elapsed() < LONGEST_OUTAGE => {}
                added => return Ok(added.map(drop)?),
            }
        }
    }
}

/// The text without its addresses, and the addresses if it had any.
fn take_out_addresses(text: &str) -> (String, Option<String>) {
    let (mut words, mut addresses) = (Vec::new(), Vec::new());
    for word in text.split(' ') {
        let pieces = word.split(|c: char| !c.is_alphanumeric() && !":./-".contains(c));
        let found: Vec<_> = pieces.filter_map(address_in).collect();
        let rest =
            found.iter().fold(word.to_owned(), |rest, address| rest.replacen(address, "", 1));
        if found.is_empty() || rest.contains(char::is_alphanumeric) {
            words.push(rest);
        }
        addresses.extend(found);
    }
    (words.join(" "), Some(addresses.join(" ")).filter(|all| !all.is_empty()))
}

/// Colons go last, since an IPv6 address may begin or end with two.
fn address_in(piece: &str) -> Option<&str> {
    let bare = piece.trim_matches(['.', '/', '-']);
    let without_port = bare.rsplit_once(':').map(|(address, _)| address);
    let without_label = bare.split_once(':').map(|(_, address)| address);
    [Some(bare), without_port, without_label, Some(bare.trim_matches([':', '.', '/', '-']))]
        .into_iter()
        .flatten()
        .find(|&text| text != "::" && text.parse::<Subject>().is_ok())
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
