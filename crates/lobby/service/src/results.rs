//! Ranked matches, from their start to a stored result.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use lobby_core::Kind;
use lobby_core::api::{Results, StartMatch, Stats, Verdict};
use lobby_core::hub::{Finish, Played, Report};
use lobby_core::nat::Key;
use store::{RankedMatch, RankedScore, Standing};

use crate::backlog::{Change, ReportedMatch};
use crate::commands::{ConfirmMatch, FinishMatch, OpenMatch, SettleMatch};
use crate::error::{Error, Result};
use crate::player::PlayerHandle;
use crate::served::ServedTitle;
use crate::service::Service;
use crate::time::{this_month, unix_time};

const DAY_SECONDS: i64 = 86_400;

impl PlayerHandle {
    /// Opens a match in the player's hosted game, and returns the id for the others to confirm.
    pub async fn start_match(&self, start: StartMatch) -> Result<Key> {
        let id = Key(rand::random());
        self.execute(OpenMatch { host: self.id, id, start }).await.map(|()| id)
    }

    /// Confirms that the player takes part in a match.
    pub async fn confirm_match(&self, id: Key) -> Result<()> {
        self.execute(ConfirmMatch { player: self.id, id }).await
    }

    /// Ends the player's match. A repeated report gets the first one's verdict.
    pub async fn report_results(&self, id: Key, results: Results) -> Result<Verdict> {
        self.see_through(|host| async move {
            let command = FinishMatch { host: host.id, id, results: results.clone() };
            let finish = match host.execute(command).await {
                Err(Error(refusal)) if refusal.kind == Kind::NoDatabase => {
                    host.hub()?.judge_while_stale(host.id, id, &results).ok_or(Error(refusal))?
                }
                finish => finish?,
            };
            match finish {
                Finish::Decided(verdict) => Ok(verdict),
                Finish::Eligible(report) => host.service.rate(host.title(), id, report).await,
            }
        })
        .await
    }

    /// Returns the player's rating, rank and bests.
    pub async fn stats(&self) -> Result<Stats> {
        let hub = self.fresh_hub().await?;
        Ok(hub.ratings.stats(hub.player(self.id)?.profile))
    }
}

impl Service {
    pub(crate) async fn rate(
        &self,
        title: &ServedTitle,
        id: Key,
        report: Report,
    ) -> Result<Verdict> {
        let reported = self.queue_match(title, id, report)?;
        if !title.is_journal_down() {
            self.save().await;
        }
        let why = "the results are kept, and are rated once the database takes them";
        reported.verdict.get().cloned().map_or_else(|| Kind::NoDatabase.refuse("database", why), Ok)
    }

    /// Returns the report that will be stored, which is the match's first.
    fn queue_match(
        &self,
        title: &ServedTitle,
        id: Key,
        report: Report,
    ) -> Result<Arc<ReportedMatch>> {
        let mut waiting = self.backlog.waiting();
        for change in waiting.iter() {
            if let Change::Match(first) = change
                && first.id == id
            {
                return Ok(Arc::clone(first));
            }
        }
        let (title, at, month) = (title.rules.id.clone(), unix_time(), this_month());
        let new =
            Arc::new(ReportedMatch { id, title, report, at, month, verdict: OnceLock::new() });
        Change::Match(Arc::clone(&new)).join(&mut waiting).map(|()| new)
    }

    pub(crate) async fn store_match(&self, reported: &ReportedMatch) -> store::Result<()> {
        let title = self.title(&reported.title).expect("a node's titles never change");
        let verdict = title.record(reported).await?;
        let profiles = reported.report.players.iter().map(|played| played.profile).collect();
        // A cluster makes up for a lost command with a recount, and a repeated report asks the store.
        let _ = title
            .execute(SettleMatch { id: reported.id, verdict: verdict.clone(), profiles })
            .await;
        title.refresh_ratings_if_possible().await;
        reported.verdict.get_or_init(|| verdict);
        Ok(())
    }
}

impl ServedTitle {
    async fn record(&self, reported: &ReportedMatch) -> store::Result<Verdict> {
        let (store, key) = (&self.store, reported.id.to_string());
        // An earlier try may have been stored, although its answer was lost.
        if let Some(standing) = store.standing_of(&key).await? {
            return Ok(verdict(standing));
        }
        self.refresh_ratings().await?;
        let (at, limit) = (reported.at, self.rules.ranking.daily_matches_per_pair);
        let mut report = reported.report.clone();
        let mut met = HashMap::new();
        for &Played { profile, .. } in &report.players {
            let opponents = store.opponents(&self.rules.id, profile, at - at % DAY_SECONDS).await?;
            met.extend(opponents.into_iter().map(|(other, matches)| ((profile, other), matches)));
        }
        report.drop_overplayed(limit, |one, other| met.get(&(one, other)).copied().unwrap_or(0));
        if report.players.is_empty() {
            let why = format!("these players have had their {limit} ranked matches for today");
            return Ok(Verdict::unranked(why));
        }

        let Report { level, mode, players } = report;
        let held = players.iter().any(|it| self.hub().ratings.is_suspect(&level, it.points));
        let score =
            |Played { profile, name, points }| RankedScore { profile_id: profile, name, points };
        let played = RankedMatch {
            title: self.rules.id.clone(),
            level,
            mode,
            standing: if held { Standing::Held } else { Standing::Counted },
            played_at: at,
            month: reported.month,
            scores: players.into_iter().map(score).collect(),
        };
        Ok(verdict(match store.add_ranked_match(&key, &played).await {
            // Another node has had the same report just now.
            Err(store::Error::Duplicate) => {
                store.standing_of(&key).await?.unwrap_or(played.standing)
            }
            added => added.map(|()| played.standing)?,
        }))
    }
}

fn verdict(standing: Standing) -> Verdict {
    match standing {
        Standing::Counted => Verdict { ranked: true, reason: None },
        Standing::Held => Verdict::unranked("a record this large waits for a moderator"),
        Standing::Void => Verdict::unranked("a moderator has voided the match"),
    }
}
