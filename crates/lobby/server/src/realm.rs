//! One title: its hub, and keeping that hub's ratings equal to what the store holds.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use jiff::Timestamp;
use jiff::tz::Offset;
use lobby_core::api::{PlayerId, ProfileId, Results, Verdict};
use lobby_core::hub::{Finish, Hub, Played, Report};
use lobby_core::nat::Key;
use lobby_core::ratings::{Book, Entry, Marks, Month};
use lobby_core::title::Title;
use store::{FOR_EVER, RankedBest, RankedMatch, RankedScore, Standing, Store};

use crate::error::Result;
use crate::{lock, unix_time};

const DAY_SECONDS: i64 = 86_400;

#[derive(Debug)]
pub struct Realm {
    pub title: Title,
    hub: Mutex<Hub>,
    /// Held across a change to both the store and the hub, so that they see changes in one order.
    pub(crate) saving: tokio::sync::Mutex<()>,
}

impl Realm {
    pub(crate) async fn load(title: Title, store: &Store) -> store::Result<Self> {
        let realm = Self { hub: Hub::new(title.clone()).into(), title, saving: Default::default() };
        let motd =
            store.value(&realm.motd_key()).await?.and_then(|motd| String::from_utf8(motd).ok());
        // The title's limits may have changed since.
        if let Some(motd) = motd.filter(|motd| realm.title.text.check_motd(motd).is_ok()) {
            realm.hub().motd = motd;
        }
        realm.recount(store).await?;
        Ok(realm)
    }

    pub fn hub(&self) -> MutexGuard<'_, Hub> {
        lock(&self.hub)
    }

    pub(crate) fn motd_key(&self) -> String {
        format!("lobby-motd/{}", self.title.id)
    }

    pub(crate) async fn recount(&self, store: &Store) -> store::Result<()> {
        let _saving = self.saving.lock().await;
        let mut book = Book::new(self.title.ranking.clone());
        for RankedBest { level, month, games, best } in store.ranked_bests(&self.title.id).await? {
            book.add(entry(level, month, games, best));
        }
        self.hub().book = book;
        Ok(())
    }

    /// After a profile's deletion. Most have no scores, and a recount reads them all.
    pub(crate) async fn recount_without(
        &self,
        store: &Store,
        profile: ProfileId,
    ) -> store::Result<()> {
        let saving = self.saving.lock().await;
        let has_career = self.hub().book.has_career(profile);
        drop(saving);
        if has_career { self.recount(store).await } else { Ok(()) }
    }

    pub(crate) async fn finish_match(
        &self,
        store: &Store,
        host: PlayerId,
        id: Key,
        results: &Results,
    ) -> Result<Verdict> {
        let _saving = self.saving.lock().await;
        let finish = self.hub().finish_match(host, id, results)?;
        let verdict = match finish {
            Finish::Decided(verdict) => verdict,
            Finish::Eligible(report) => self.record(store, id, report).await?,
        };
        self.hub().settle_match(id, verdict.clone());
        Ok(verdict)
    }

    async fn record(&self, store: &Store, id: Key, mut report: Report) -> Result<Verdict> {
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
        match store.add_ranked_match(&id.to_string(), &played).await {
            // An earlier try was stored, although the database's answer was lost.
            Ok(()) | Err(store::Error::Duplicate) => {}
            Err(other) => return Err(other.into()),
        }
        if held {
            return Ok(Verdict::unranked("a record this large waits for a moderator"));
        }
        for score in played.scores {
            if let Some(score) = self.as_recounted(store, score).await {
                self.hub().book.add(entry(played.level.clone(), played.month, 1, score));
            }
        }
        Ok(Verdict { ranked: true, reason: None })
    }

    /// Its profile may have been deleted, banned or renamed since it confirmed.
    async fn as_recounted(&self, store: &Store, mut score: RankedScore) -> Option<RankedScore> {
        match store.profile(score.profile_id).await {
            Err(store::Error::NotFound) | Ok(store::Profile { banned_until: FOR_EVER, .. }) => {
                return None;
            }
            _ => {}
        }
        let names = store.profile_names(score.profile_id).await.unwrap_or_default();
        if let Some((_, name)) = names.into_iter().find(|(title, _)| *title == self.title.id) {
            score.name = name;
        }
        Some(score)
    }
}

fn entry(level: String, month: Month, games: u32, best: RankedScore) -> Entry {
    let RankedScore { profile_id, name, score, combo } = best;
    Entry { profile: profile_id, name, level, month, games, marks: Marks { score, combo } }
}

pub(crate) fn this_month() -> Month {
    let today = Offset::UTC.to_datetime(Timestamp::now());
    Month::from(today.year().unsigned_abs()) * 12 + Month::from(today.month().unsigned_abs()) - 1
}
