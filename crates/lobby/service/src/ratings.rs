//! Keeps a hub's ratings equal to what the store holds. Orders only say what has gone stale, and
//! each node reads that again, so a match counts once however often it is announced.

use std::collections::BTreeSet;
use std::sync::Mutex;

use lobby_core::api::ProfileId;
use lobby_core::ratings::{Book, Entry, Marks};
use store::{RankedBest, RankedScore};

use crate::{Realm, lock};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    Everything,
    Career(ProfileId),
}

#[derive(Debug, Default)]
pub(crate) struct Ratings {
    /// Oldest first. Each stays until it is mended, since the request that reads may be dropped.
    stale: Mutex<Vec<Stale>>,
    reading: tokio::sync::Mutex<()>,
}

impl Ratings {
    pub fn mark(&self, stale: impl IntoIterator<Item = Stale>) {
        lock(&self.stale).extend(stale);
    }
}

impl Realm {
    pub(crate) async fn refresh_ratings(&self) -> store::Result<()> {
        if lock(&self.ratings.stale).is_empty() {
            return Ok(());
        }
        let _reading = self.ratings.reading.lock().await;
        let taken = lock(&self.ratings.stale).clone();
        for stale in BTreeSet::from_iter(&taken) {
            match *stale {
                Stale::Career(profile) => {
                    let career = self.store.ranked_bests_of(&self.title.id, profile).await?;
                    self.hub().book.replace(profile, career.into_iter().map(entry));
                }
                Stale::Everything => {
                    self.recount().await?;
                    break;
                }
            }
        }
        lock(&self.ratings.stale).drain(..taken.len());
        Ok(())
    }

    async fn recount(&self) -> store::Result<()> {
        let mut book = Book::new(self.title.ranking.clone());
        let bests = self.store.ranked_bests(&self.title.id).await?;
        bests.into_iter().for_each(|best| book.add(entry(best)));
        self.hub().book = book;
        Ok(())
    }
}

fn entry(RankedBest { level, month, games, best }: RankedBest) -> Entry {
    let RankedScore { profile_id, name, score, combo } = best;
    Entry { profile: profile_id, name, level, month, games, marks: Marks { score, combo } }
}
