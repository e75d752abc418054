//! From a host's report to a stored match.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::Offset;
use lobby_core::api::Verdict;
use lobby_core::hub::{Finish, Played, Report};
use lobby_core::nat::Key;
use lobby_core::ratings::Month;
use store::{RankedMatch, RankedScore, Standing};

use crate::error::Result;
use crate::orders::SettleMatch;
use crate::{Realm, unix_time};

const DAY_SECONDS: i64 = 86_400;

impl Realm {
    pub(crate) async fn conclude(&self, id: Key, finish: Finish) -> Result<Verdict> {
        let report = match finish {
            Finish::Decided(verdict) => return Ok(verdict),
            Finish::Eligible(report) => report,
        };
        let profiles = report.players.iter().map(|played| played.profile).collect();
        let verdict = self.record(id, report).await?;
        self.order(SettleMatch { id, verdict: verdict.clone(), profiles }).await?;
        self.refresh_ratings_if_possible().await;
        Ok(verdict)
    }

    async fn record(&self, id: Key, mut report: Report) -> Result<Verdict> {
        let _saving = self.saving.lock().await;
        let (store, key) = (&self.store, id.to_string());
        // An earlier try may have been stored, although its answer was lost.
        if let Some(standing) = store.standing_of(&key).await? {
            return Ok(verdict(standing));
        }
        self.refresh_ratings().await?;
        let (now, limit) = (unix_time(), self.title.ranking.daily_matches_per_pair);
        let mut met = HashMap::new();
        for &Played { profile, .. } in &report.players {
            let opponents =
                store.opponents(&self.title.id, profile, now - now % DAY_SECONDS).await?;
            met.extend(opponents.into_iter().map(|(other, matches)| ((profile, other), matches)));
        }
        report.drop_overplayed(limit, |one, other| met.get(&(one, other)).copied().unwrap_or(0));
        if report.players.is_empty() {
            return Ok(Verdict::unranked(format!(
                "these players have had their {limit} ranked matches for today"
            )));
        }

        let Report { level, mode, players } = report;
        let held = players.iter().any(|played| self.hub().book.is_suspect(&level, played.marks));
        let score = |Played { profile, name, marks }| RankedScore {
            profile_id: profile,
            name,
            score: marks.score,
            combo: marks.combo,
        };
        let played = RankedMatch {
            title: self.title.id.clone(),
            level,
            mode,
            standing: if held { Standing::Held } else { Standing::Counted },
            played_at: now,
            month: this_month(),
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

pub(crate) fn this_month() -> Month {
    let today = Offset::UTC.to_datetime(Timestamp::now());
    Month::from(today.year().unsigned_abs()) * 12 + Month::from(today.month().unsigned_abs()) - 1
}
