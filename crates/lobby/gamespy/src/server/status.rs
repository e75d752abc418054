//! What the pages and the metrics show. In a cluster, hosts and negotiations are those of all nodes.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::GameSpy;
use crate::games::{Game, GameId};
use crate::listing::Listing;
use crate::master::{Attempt, Outcome, Refusal, Route, UnknownName};

/// A game that has hosts.
#[derive(Debug)]
pub struct HostedGame<'a> {
    /// Which game it is.
    pub game: &'a Game,
    /// Its hosts, the fullest first.
    pub hosts: Vec<Arc<Listing>>,
    /// How many players they say that they have.
    pub players: u32,
}

/// Counts for the metrics.
#[derive(Debug)]
pub struct Figures<'a> {
    /// The games that have hosts, and how many.
    pub hosts: Vec<(&'a Game, usize)>,
    /// The lists that this node has been asked for.
    pub lists: u64,
    /// The hosts that this node has refused.
    pub refusals: Vec<(Refusal, u64)>,
    /// The negotiations that have ended.
    pub negotiations: Vec<(Option<Route>, Outcome, u64)>,
}

impl GameSpy {
    /// Lists the games that have hosts, the busiest first.
    pub fn hosted_games(&self) -> Vec<HostedGame<'_>> {
        let ids: Vec<_> = self.state.lock().master.host_counts().map(|(game, _)| game).collect();
        let describe = |id| {
            let mut hosts = self.hosts(id);
            hosts.sort_by_cached_key(|host| Reverse(host.players()));
            let players = hosts.iter().map(|host| host.players()).fold(0, u32::saturating_add);
            HostedGame { game: &self.games[id], hosts, players }
        };
        let mut games: Vec<_> =
            ids.into_iter().map(describe).filter(|it| !it.hosts.is_empty()).collect();
        games.sort_by_key(|it| (Reverse(it.players), Reverse(it.hosts.len()), &it.game.title));
        games
    }

    /// Lists the negotiations that are going on, and then the last that have ended.
    pub fn attempts(&self) -> Vec<Attempt> {
        self.state.lock().master.attempts()
    }

    /// Lists the names of unknown games that have been asked for, the latest first.
    pub fn unknown_names(&self) -> Vec<UnknownName> {
        self.state.lock().master.unknown_names()
    }

    /// Turns one of the times in those lists into Unix seconds.
    pub fn unix_time(&self, moment: Duration) -> i64 {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        since_1970.saturating_sub(self.now().saturating_sub(moment)).as_secs().cast_signed()
    }

    /// Returns the counts for the metrics.
    pub fn figures(&self) -> Figures<'_> {
        let state = self.state.lock();
        Figures {
            hosts: state
                .master
                .host_counts()
                .map(|(game, count)| (&self.games[game], count))
                .collect(),
            lists: state.lists_served,
            refusals: state.refusals.iter().map(|(&why, &count)| (why, count)).collect(),
            negotiations: state.master.attempt_counts().collect(),
        }
    }

    pub(super) fn hosts(&self, game: GameId) -> Vec<Arc<Listing>> {
        self.state.lock().master.hosts(game).cloned().collect()
    }
}
