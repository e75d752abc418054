//! The changes that hold at once, and wait in memory while the database cannot take them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use lobby_core::Kind;
use lobby_core::api::{ProfileId, Verdict};
use lobby_core::hub::Report;
use lobby_core::nat::Key;
use lobby_core::ratings::Month;
use store::Backlog;

use crate::error::Result;

#[derive(Debug, Clone)]
pub(crate) enum Change {
    Match(Arc<ReportedMatch>),
    Sanction(ProfileId, Sanction),
}

/// A match that may count, from its report until it is stored.
#[derive(Debug)]
pub(crate) struct ReportedMatch {
    pub id: Key,
    pub title: String,
    pub report: Report,
    pub at: i64,
    pub month: Month,
    pub verdict: OnceLock<Verdict>,
}

/// A profile's mute or ban. One that ends at 0 lifts the one before it.
#[derive(Debug, Clone)]
pub(crate) enum Sanction {
    Mute { until: i64 },
    Ban { until: i64, reason: String },
}

impl Change {
    pub fn join(self, waiting: &mut VecDeque<Self>) -> Result<()> {
        let most = Backlog::<Self>::MOST_WAITING;
        if waiting.len() >= most {
            let why = format!("{most} changes wait for the database, so this one is not kept");
            return Kind::NoDatabase.refuse("database", why);
        }
        waiting.push_back(self);
        Ok(())
    }
}
