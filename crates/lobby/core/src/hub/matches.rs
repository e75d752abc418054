//! Ranked matches. Confirming proves that a player was there; the scores are the host's word.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Hub;
use crate::api::{PlayerId, ProfileId, Results, StartMatch, Verdict};
use crate::nat::Key;
use crate::ratings::Marks;
use crate::{Kind, Refusal, Result};

/// Older ones are forgotten, finished or not.
const MATCHES_PER_HOST: usize = 16;
/// Players come and go, so a match may see more of them than it has room for at once.
const MAX_PLAYERS: usize = 1024;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Match {
    host: PlayerId,
    start: StartMatch,
    confirmed: BTreeMap<PlayerId, (ProfileId, String)>,
    verdict: Option<Verdict>,
}

/// What a host's report of the results comes to.
#[derive(Debug)]
pub enum Finish {
    /// There is nothing to store: the match does not count, or was reported before.
    Decided(Verdict),
    /// Store it, then [`Hub::settle_match`].
    Eligible(Report),
}

/// A match that may count.
#[derive(Debug, Clone)]
pub struct Report {
    /// Its id, spelt as in the title.
    pub level: String,
    /// As the host gave it at the start.
    pub mode: String,
    /// Those who were reported and had confirmed, each profile once.
    pub players: Vec<Played>,
}

/// One profile's part in a [`Report`].
#[derive(Debug, Clone)]
pub struct Played {
    /// Whose career it goes into.
    pub profile: ProfileId,
    /// The one under which they confirmed.
    pub name: String,
    /// Already cut to the title's caps.
    pub marks: Marks,
}

impl Verdict {
    /// For a match that does not count. The host is told `reason`.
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

impl Hub {
    /// Counts as the host's own confirmation.
    pub fn start_match(&mut self, host: PlayerId, id: Key, mut start: StartMatch) -> Result<()> {
        let text = &self.title.text;
        start.mode = text.tidy(&start.mode);
        text.check_name("the level", &start.level, text.label)?;
        text.check_name("the mode", &start.mode, text.label)?;
        let session = self.session_mut(host)?;
        if session.hosting.is_none() {
            return Err(Kind::Conflict
                .because("not_hosting", "only the host of a listed game can start a match"));
        }
        session.matches.push_back(id);
        if session.matches.len() > MATCHES_PER_HOST
            && let Some(oldest) = session.matches.pop_front()
        {
            self.matches.remove(&oldest);
        }
        self.matches.insert(id, Match { host, start, confirmed: BTreeMap::new(), verdict: None });
        self.confirm_match(host, id)
    }

    /// A guest's confirmation is taken and has no effect.
    pub fn confirm_match(&mut self, player: PlayerId, id: Key) -> Result<()> {
        let session = self.session(player)?;
        let identity = session.profile.map(|profile| (profile, session.name.clone()));
        let open = self.matches.get_mut(&id).ok_or_else(no_such_match)?;
        if open.verdict.is_some() {
            return Err(Kind::Conflict
                .because("match_closed", "the results are in, so it is too late to confirm"));
        }
        if open.confirmed.len() >= MAX_PLAYERS {
            return Err(too_many_players());
        }
        open.confirmed.extend(identity.map(|identity| (player, identity)));
        Ok(())
    }

    /// A repeated report gets the first one's verdict.
    pub fn finish_match(&mut self, host: PlayerId, id: Key, results: &Results) -> Result<Finish> {
        let finish = self.judge_match(host, id, results)?;
        if let Finish::Decided(verdict) = &finish {
            self.settle_match(id, verdict.clone());
        }
        Ok(finish)
    }

    /// What [`Hub::finish_match`] would answer.
    pub fn judge_match(&self, host: PlayerId, id: Key, results: &Results) -> Result<Finish> {
        let ranking = &self.title.ranking;
        let open = self.matches.get(&id).ok_or_else(no_such_match)?;
        if open.host != host {
            return Err(
                Kind::Forbidden.because("not_the_host", "only a match's host reports its results")
            );
        }
        if let Some(verdict) = &open.verdict {
            return Ok(Finish::Decided(verdict.clone()));
        }
        if results.players.len() > MAX_PLAYERS {
            return Err(too_many_players());
        }
        let mut players: Vec<Played> = Vec::new();
        for score in &results.players {
            let Some((profile, name)) = open.confirmed.get(&score.player_id).cloned() else {
                continue;
            };
            let cap = |points: u64, most: u32| points.min(most.into()) as u32;
            let marks = Marks {
                score: cap(score.score, ranking.max_score),
                combo: cap(score.combo, ranking.max_combo),
            };
            if players.iter().all(|earlier| earlier.profile != profile) {
                players.push(Played { profile, name, marks });
            }
        }
        let verdict = Verdict::unranked(match ranking.position(&open.start.level) {
            _ if results.cheats => "cheats were on",
            None => "the level is not ranked",
            Some(_) if players.len() < 2 => {
                "fewer than two of the reported players confirmed the match with a profile"
            }
            Some(level) => {
                let (level, mode) = (ranking.levels[level].id.clone(), open.start.mode.clone());
                return Ok(Finish::Eligible(Report { level, mode, players }));
            }
        });
        Ok(Finish::Decided(verdict))
    }

    /// The first verdict stands.
    pub fn settle_match(&mut self, id: Key, verdict: Verdict) {
        self.matches.entry(id).and_modify(|open| _ = open.verdict.get_or_insert(verdict));
    }
}

fn no_such_match() -> Refusal {
    Kind::NotFound.because("no_such_match", "there is no such match, or its host has signed out")
}

fn too_many_players() -> Refusal {
    Kind::Invalid.because("bad_size", format_args!("a match has at most {MAX_PLAYERS} players"))
}
