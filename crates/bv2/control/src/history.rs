//! The records that pile up: matches and the audit log. The addresses in them expire.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use bv2_game::Scoreboard;
use bv2_game::bans::Subject;
use bv2_host::unix_time;
use bv2_wire::{GameType, Team};
use store::{AuditEntry, Match, MatchPlayer, Store};
use tracing::warn;

use crate::backlog::Change;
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

/// A team's name in the store and in the API.
pub fn team_key(team: Team) -> &'static str {
    match team {
        Team::Spectator => "spectator",
        Team::Blue => "blue",
        Team::Red => "red",
    }
}

impl Control {
    /// Enters an act in the audit log, and returns once that and every change before it are stored.
    /// With [`Error::NotSaved`], they wait for the database.
    pub async fn audit(&self, actor: &str, action: &str, detail: &str) -> Result<(), Error> {
        self.note(actor, action, detail);
        self.save_all().await.map_err(Error::NotSaved)
    }

    /// Queues an audit entry. Any address or MAC in `detail` moves to the entry's own field, which
    /// expires.
    pub(crate) fn note(&self, actor: &str, action: &str, detail: &str) {
        let (detail, address) = take_out_addresses(detail);
        let (actor, action) = (actor.into(), action.into());
        self.enqueue(Change::Audit(AuditEntry {
            id: 0,
            at: now(),
            actor,
            action,
            detail,
            address,
        }));
    }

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

/// A reason as a player may be told it. Demos keep what players are told, and hold no addresses.
pub fn without_addresses(reason: &str) -> String {
    take_out_addresses(reason).0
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

/// Finds an address among punctuation. Colons are trimmed last, since IPv6 may begin or end with two.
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
