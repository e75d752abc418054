//! From a host's report to a stored match.

use std::collections::HashMap;
use std::sync::OnceLock;

use jiff::Timestamp;
use jiff::tz::Offset;
use lobby_core::Kind;
use lobby_core::api::Verdict;
use lobby_core::hub::{Finish, Played, Report};
use lobby_core::nat::Key;
use lobby_core::ratings::Month;
use store::{RankedMatch, RankedScore, Standing};

use crate::error::Result;
use crate::orders::SettleMatch;
use crate::{Realm, Service, unix_time};

const DAY_SECONDS: i64 = 86_400;

/// A match that may count, from its report until it is stored.
pub(crate) struct Reported {
    pub id: Key,
    pub title: String,
    pub report: Report,
    at: i64,
    month: Month,
    verdict: OnceLock<Verdict>,
}

impl Service {
    pub(crate) async fn conclude(&self, realm: &Realm, id: Key, finish: Finish) -> Result<Verdict> {
        let report = match finish {
            Finish::Decided(verdict) => return Ok(verdict),
            Finish::Eligible(report) => report,
        };
        let reported = self.backlog.add_match(Reported {
            id,
            title: realm.title.id.clone(),
            report,
            at: unix_time(),
            month: this_month(),
            verdict: OnceLock::new(),
        })?;
        if !realm.is_cut_off() {
            self.save().await;
        }
        let why = "the results are kept, and are rated once the database takes them";
        reported
            .verdict
            .get()
            .cloned()
            .ok_or_else(|| Kind::Unavailable.because("database", why).into())
    }

    pub(crate) async fn store_match(&self, reported: &Reported) -> store::Result<()> {
        let realm = self.realm(&reported.title).expect("a node's titles never change");
        let verdict = realm.record(reported).await?;
        let profiles = reported.report.players.iter().map(|played| played.profile).collect();
        // A cluster makes up for a lost order with a recount, and a repeated report asks the store.
        let _ =
            realm.order(SettleMatch { id: reported.id, verdict: verdict.clone(), profiles }).await;
        realm.refresh_ratings_if_possible().await;
        reported.verdict.get_or_init(|| verdict);
        Ok(())
    }
}

impl Realm {
    async fn record(&self, reported: &Reported) -> store::Result<Verdict> {
        let (store, key) = (&self.store, reported.id.to_string());
        // An earlier try may have been stored, although its answer was lost.
        if let Some(standing) = store.standing_of(&key).await? {
            return Ok(verdict(standing));
        }
        self.refresh_ratings().await?;
        let (at, limit) = (reported.at, self.title.ranking.daily_matches_per_pair);
        let mut report = reported.report.clone();
        let mut met = HashMap::new();
        for &Played { profile, .. } in &report.players {
            let opponents = store.opponents(&self.title.id, profile, at - at % DAY_SECONDS).await?;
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

pub(crate) fn this_month() -> Month {
    let today = Offset::UTC.to_datetime(Timestamp::now());
    Month::from(today.year().unsigned_abs()) * 12 + Month::from(today.month().unsigned_abs()) - 1
}
