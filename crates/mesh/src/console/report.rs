//! What the console makes of the pods' reports: each link, the totals, and what it waits for.

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use super::{Console, Seat};
use crate::wire::{LinkState, LinkStatus, Phase};

/// How a mission has gone, by the pods' own counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// How many pods the egg lists.
    pub pods: usize,
    /// One link for each pair of pods, in the egg's order.
    pub links: Vec<LinkReport>,
    /// The game's messages that pods have taken from each other.
    pub delivered: u64,
    /// The messages that were sent and never delivered, between pods that both saw the mission to
    /// its end.
    pub lost: u64,
    /// The messages that were delivered, but wrong by the game's own checks.
    pub damaged: u64,
    /// What went wrong. It is empty if all went well.
    pub problems: Vec<String>,
}

/// The link between two pods, from both ends' reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkReport {
    /// The pod that comes first in the egg.
    pub listener: IpAddr,
    /// The pod that comes later in the egg.
    pub dialler: IpAddr,
    /// The worse of its ends' views.
    pub state: LinkState,
    /// The lower of its ends' last pings. `None` until one is answered.
    pub round_trip: Option<Duration>,
    /// How many messages were lost, which is known once both of its pods have finished.
    pub lost: Option<u64>,
}

impl Report {
    /// Returns how many links came up, whatever became of them.
    pub fn links_formed(&self) -> usize {
        let unformed = [LinkState::Dialling, LinkState::Listening];
        self.links.iter().filter(|link| !unformed.contains(&link.state)).count()
    }
}

impl Console {
    /// Returns the report of the mission so far, or of the last one.
    pub fn report(&self) -> Report {
        let links: Vec<_> =
            self.links_when_called_off.clone().unwrap_or_else(|| self.links().collect());
        let statuses = || self.seats.iter().filter_map(|seat| seat.status.as_ref());
        Report {
            pods: self.seats.len(),
            delivered: total(statuses().flat_map(|it| &it.links).map(|link| link.delivered)),
            lost: total(links.iter().filter_map(|link| link.lost)),
            damaged: total(statuses().map(|status| status.damaged)),
            links,
            problems: self.problems.clone(),
        }
    }

    /// Returns the pods or links that keep the mission in its phase, a sentence for each.
    pub fn hold_ups(&self) -> Vec<String> {
        if self.phase == Phase::Meshing {
            let unformed = self.links().filter(|link| link.state != LinkState::Up);
            return unformed.map(|link| link.to_string()).collect();
        }
        let hold_ups = self.hosts.pods().zip(&self.seats).filter_map(|((_, pod), seat)| {
            let what = match (self.phase, &pod.trouble) {
                (Phase::Lobby, _) if seat.acknowledged => return None,
                (Phase::Lobby, _) if pod.is_up() => "has not acknowledged the egg".to_owned(),
                (Phase::Lobby, Some(why)) => format!("does not answer: {why}"),
                (Phase::Lobby, None) => "does not answer".to_owned(),
                (Phase::Loading, _) if !seat.has_reached(Phase::Loaded) => {
                    "has not loaded".to_owned()
                }
                (Phase::Ending, _) if seat.owes_a_report() => "has not finished".to_owned(),
                _ => return None,
            };
            Some(format!("pod {} {what}", pod.address))
        });
        hold_ups.collect()
    }

    pub(super) fn links(&self) -> impl Iterator<Item = LinkReport> {
        let pods = || self.hosts.pods().zip(&self.seats);
        pods().flat_map(move |((early, listener), listeners)| {
            pods().skip(early as usize).map(move |((late, dialler), diallers)| {
                let ends = [listeners.link_to(late), diallers.link_to(early)];
                let state = |end: Option<LinkStatus>, seat: &Seat| match end.map(|it| it.state) {
                    Some(LinkState::Up) if seat.gone => LinkState::Lost,
                    state => state.unwrap_or(LinkState::Dialling),
                };
                let finished = [listeners, diallers].iter().all(|it| it.has_reached(Phase::Ended));
                let missing =
                    |from: LinkStatus, to: LinkStatus| from.sent.saturating_sub(to.delivered);
                let lost = ends[0].zip(ends[1]).map(|(a, b)| total([missing(a, b), missing(b, a)]));
                LinkReport {
                    listener: listener.address,
                    dialler: dialler.address,
                    state: state(ends[0], listeners).min(state(ends[1], diallers)),
                    round_trip: ends.iter().flatten().filter_map(|end| end.round_trip).min(),
                    lost: lost.filter(|_| finished),
                }
            })
        })
    }

    /// Lists what the counts show to be wrong. A lost pod's links are not listed again.
    pub(super) fn faults_in_the_counts(&self) -> Vec<String> {
        let Report { links, damaged, .. } = self.report();
        let links = links.iter().filter_map(|link| match (link.state, link.lost?) {
            (LinkState::Lost, lost) => Some(format!("{link}, with {}", messages(lost))),
            (_, 0) => None,
            (_, lost) => Some(format!("{} lost {}", link.name(), messages(lost))),
        });
        let were = if damaged == 1 { "was" } else { "were" };
        let damage =
            (damaged > 0).then(|| format!("{} {were} damaged or out of order", messages(damaged)));
        links.chain(damage).collect()
    }
}

impl Seat {
    fn owes_a_report(&self) -> bool {
        self.acknowledged && !self.gone && !self.has_reached(Phase::Ended)
    }
}

impl LinkReport {
    fn name(&self) -> String {
        format!("the link from {} to {}", self.dialler, self.listener)
    }
}

impl fmt::Display for LinkReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.state {
            LinkState::Lost => "was lost",
            LinkState::Dialling | LinkState::Listening => "is not connected",
            LinkState::Closed => "is closed",
            LinkState::Up => "is up",
        };
        write!(f, "{} {state}", self.name())
    }
}

fn messages(count: u64) -> String {
    format!("{count} message{}", if count == 1 { "" } else { "s" })
}

/// Adds counts up without overflow. They are the pods' word, so they may be anything.
fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}
