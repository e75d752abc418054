//! How the last negotiations have gone, for the operator.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::time::Duration;

use super::{Negotiation, Route};

const MAX_ATTEMPTS: usize = 200;

/// One negotiation.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// When its first datagram came.
    pub began_at: Duration,
    /// The game's name, as the sides gave it. Early games give none.
    pub game: String,
    /// The addresses of the joiner and the host, as far as they have come.
    pub players: [Option<Ipv4Addr>; 2],
    /// Where they were sent, if they were.
    pub route: Option<Route>,
    /// How it stands.
    pub outcome: Outcome,
}

/// How a negotiation stands. The first side to report decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// It is going on.
    Pending,
    /// The games have reached each other.
    Connected,
    /// They could not.
    Failed,
    /// The other side never came.
    NoPartner,
    /// Neither side said how it went, as early games never do.
    Unreported,
}

#[derive(Debug, Default)]
pub(super) struct History {
    newest_first: VecDeque<Attempt>,
    counts: BTreeMap<(Option<Route>, Outcome), u64>,
}

impl History {
    /// Notes how a negotiation has ended, unless that is known already or it may be forged.
    pub fn add(&mut self, negotiation: &mut Negotiation, outcome: Outcome) {
        if let Some(attempt) = describe(negotiation, outcome) {
            negotiation.is_in_history = true;
            *self.counts.entry((attempt.route, outcome)).or_default() += 1;
            self.newest_first.truncate(MAX_ATTEMPTS - 1);
            self.newest_first.push_front(attempt);
        }
    }

    /// Lists those of the `open` negotiations that have not ended, and then the history.
    pub fn after<'a>(&self, open: impl Iterator<Item = &'a Negotiation>) -> Vec<Attempt> {
        let pending = open.filter_map(|it| describe(it, Outcome::Pending)).take(MAX_ATTEMPTS);
        pending.chain(self.newest_first.iter().cloned()).collect()
    }

    pub fn counts(&self) -> impl Iterator<Item = (Option<Route>, Outcome, u64)> {
        self.counts.iter().map(|(&(route, outcome), &count)| (route, outcome, count))
    }
}

fn describe(negotiation: &Negotiation, outcome: Outcome) -> Option<Attempt> {
    (negotiation.is_real() && !negotiation.is_in_history).then(|| Attempt {
        began_at: negotiation.began_at,
        game: negotiation.game.clone(),
        players: negotiation.sides.each_ref().map(|side| side.as_ref().map(|side| side.sockets.ip)),
        route: negotiation.verdict.and_then(|(route, _)| route.ok()),
        outcome,
    })
}
