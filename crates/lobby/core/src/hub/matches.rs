//! Ranked matches. Confirming proves that a player was there; the points are the host's word.

use std::collections::BTreeMap;

use super::state::{Confirmation, Hub, Match, Player};
use crate::api::{PlayerId, ProfileId, Results, Score, StartMatch, Verdict};
use crate::nat::Key;
use crate::title::{Measure, Points};
use crate::{Kind, Refusal, Result};

/// A host's older matches are forgotten, finished or not.
const MATCHES_PER_HOST: usize = 16;
/// Players come and go, so a match may see more of them than it has room for at once.
const MAX_PLAYERS: usize = 1024;

/// What a host's report of the results comes to.
#[derive(Debug)]
pub enum Finish {
    /// There is nothing to store: the match does not count, or was reported before.
    Decided(Verdict),
    /// The caller should store the match, and then call [`Hub::settle_match`].
    Eligible(Report),
}

/// A match that may count.
#[derive(Debug, Clone)]
pub struct Report {
    /// The level's id, spelt as in the title.
    pub level: String,
    /// The mode, as the host gave it at the start.
    pub mode: String,
    /// Those who were reported and had confirmed, each profile once.
    pub players: Vec<Played>,
}

/// One profile's part in a [`Report`].
#[derive(Debug, Clone)]
pub struct Played {
    /// Whose career it goes into.
    pub profile: ProfileId,
    /// The name under which they confirmed.
    pub name: String,
    /// Their points, already cut to the title's caps.
    pub points: Points,
}

impl Verdict {
    /// Makes the verdict on a match that does not count. The host is told `reason`.
    pub fn unranked(reason: impl Into<String>) -> Self {
        Self { ranked: false, reason: Some(reason.into()) }
    }
}

impl Report {
    /// Keeps the players who have an opponent here whom they have met fewer than `limit` times today.
    pub fn drop_overplayed(&mut self, limit: u32, met_today: impl Fn(ProfileId, ProfileId) -> u32) {
        let all: Vec<_> = self.players.iter().map(|played| played.profile).collect();
        self.players.retain(|me| {
            all.iter().any(|&other| other != me.profile && met_today(me.profile, other) < limit)
        });
    }
}

impl Player {
    fn confirmation(&self) -> Option<Confirmation> {
        self.profile.map(|profile| Confirmation { profile, name: self.name.clone() })
    }
}

impl Hub {
    /// Opens a match in the host's game. That counts as the host's own confirmation.
    pub fn start_match(&mut self, host: PlayerId, id: Key, mut start: StartMatch) -> Result<()> {
        let text = &self.title.text;
        start.mode = text.tidy(&start.mode);
        text.check_name("the level", &start.level, text.label)?;
        text.check_name("the mode", &start.mode, text.label)?;
        let player = self.player_mut(host)?;
        if player.hosting.is_none() {
            let why = "only the host of a listed game can start a match";
            return Kind::Conflict.refuse("not_hosting", why);
        }
        player.matches.push_back(id);
        if player.matches.len() > MATCHES_PER_HOST
            && let Some(oldest) = player.matches.pop_front()
        {
            self.matches.remove(&oldest);
        }
        self.matches.insert(id, Match { host, start, confirmed: BTreeMap::new(), verdict: None });
        self.confirm_match(host, id)
    }

    /// Notes that the player takes part. A guest's confirmation is accepted, and has no effect.
    pub fn confirm_match(&mut self, player: PlayerId, id: Key) -> Result<()> {
        let confirmation = self.player(player)?.confirmation();
        let open = self.matches.get_mut(&id).ok_or_else(no_such_match)?;
        if open.verdict.is_some() {
            let why = "the results are in, so it is too late to confirm";
            return Kind::Conflict.refuse("match_closed", why);
        }
        if open.confirmed.len() >= MAX_PLAYERS {
            return Err(too_many_players());
        }
        open.confirmed.extend(confirmation.map(|confirmation| (player, confirmation)));
        Ok(())
    }

    /// Takes the host's results. A repeated report gets the first one's verdict.
    pub fn finish_match(&mut self, host: PlayerId, id: Key, results: &Results) -> Result<Finish> {
        let finish = self.judge_match(host, id, results)?;
        if let Finish::Decided(verdict) = &finish {
            self.settle_match(id, verdict.clone());
        }
        Ok(finish)
    }

    /// Returns what [`Hub::finish_match`] would answer, for a copy that may lack the latest changes. It
    /// returns `None` where one of those, such as a confirmation, could make the results count for more.
    pub fn judge_while_stale(&self, host: PlayerId, id: Key, results: &Results) -> Option<Finish> {
        let confirmed = &self.matches.get(&id)?.confirmed;
        let is_settled = |&Score { player_id, .. }: &Score| {
            confirmed.contains_key(&player_id)
                || self.player(player_id).is_ok_and(|it| it.profile.is_none())
        };
        self.judge_match(host, id, results).ok().filter(|finish| match finish {
            Finish::Decided(verdict) => verdict.ranked,
            Finish::Eligible(_) => results.players.iter().all(is_settled),
        })
    }

    fn judge_match(&self, host: PlayerId, id: Key, results: &Results) -> Result<Finish> {
        let points = self.points(results)?;
        let open = self.matches.get(&id).ok_or_else(no_such_match)?;
        if open.host != host {
            return Kind::Forbidden
                .refuse("not_the_host", "only a match's host reports its results");
        }
        match &open.verdict {
            Some(verdict) => Ok(Finish::Decided(verdict.clone())),
            None => self.judge(&open.start, results, points, |id| open.confirmed.get(&id).cloned()),
        }
    }

    /// Judges a match that was never opened here, because each of its players gave their proof to
    /// the host. The caller has checked those.
    pub fn judge_proven(&self, start: &StartMatch, results: &Results) -> Result<Finish> {
        self.judge(start, results, self.points(results)?, |id| self.player(id).ok()?.confirmation())
    }

    fn points(&self, results: &Results) -> Result<Vec<Points>> {
        let measures = self.title.ranking.measures().unwrap_or_default();
        results.players.iter().map(|score| points(score, &measures)).collect()
    }

    fn judge(
        &self,
        start: &StartMatch,
        results: &Results,
        points: Vec<Points>,
        confirmation: impl Fn(PlayerId) -> Option<Confirmation>,
    ) -> Result<Finish> {
        if results.players.len() > MAX_PLAYERS {
            return Err(too_many_players());
        }
        let (ranking, mut players) = (&self.title.ranking, Vec::<Played>::new());
        for (score, points) in results.players.iter().zip(points) {
            if let Some(Confirmation { profile, name }) = confirmation(score.player_id)
                && players.iter().all(|earlier| earlier.profile != profile)
            {
                players.push(Played { profile, name, points });
            }
        }
        let verdict = Verdict::unranked(match ranking.position(&start.level) {
            _ if results.cheats => "cheats were on",
            None => "the level is not ranked",
            Some(_) if players.len() < 2 => {
                "fewer than two of the reported players confirmed the match with a profile"
            }
            Some(level) => {
                let (level, mode) = (ranking.levels[level].id.clone(), start.mode.clone());
                return Ok(Finish::Eligible(Report { level, mode, players }));
            }
        });
        Ok(Finish::Decided(verdict))
    }

    /// Closes a match with its verdict, unless it has one already.
    pub fn settle_match(&mut self, id: Key, verdict: Verdict) {
        self.matches.entry(id).and_modify(|open| _ = open.verdict.get_or_insert(verdict));
    }
}

fn points(score: &Score, measures: &[Measure]) -> Result<Points> {
    let mut points = Points::default();
    for (points, Measure { id, max, .. }) in points.iter_mut().zip(measures) {
        let Some(number) = score.points.get(id).and_then(|number| number.as_f64()) else {
            return Kind::Invalid
                .refuse("bad_body", format!("each player needs a number for `{id}`"));
        };
        // The cast saturates, so a game's counter that has wrapped below zero spoils nobody's match.
        *points = (number as u32).min(*max);
    }
    Ok(points)
}

fn no_such_match() -> Refusal {
    Kind::NotFound.because("no_such_match", "there is no such match, or its host has signed out")
}

fn too_many_players() -> Refusal {
    Kind::Invalid.because("bad_size", format_args!("a match has at most {MAX_PLAYERS} players"))
}
