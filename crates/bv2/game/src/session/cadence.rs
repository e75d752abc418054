//! Times a player's actions by the player's own clock.
//!
//! TCP can deliver seconds of honest messages at once, so arrival times prove nothing. The frame
//! number of the last position report does: it says when, for the client, an action happened.

use serde::{Deserialize, Serialize};

use super::Session;
use bv2_wire::Slot;

/// The frames that a client may be ahead by after a stall: the ping timeout, and a second.
const FULL_CREDIT: f32 = 330.0;
const OVERDRAFT: f32 = -30.0;
/// This allows for an honest clock that runs a little fast.
const CREDIT_PER_TICK: f32 = 1.02;
/// The ticks by which delivery varies on a link that is not stalling.
const JITTER: u32 = 2;

/// Checks that a client's frame numbers keep to real time.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct ClientClock {
    /// The frame number of the latest report.
    stamp: i32,
    spent: f32,
    ticks_since_report: u32,
    /// Whether the latest report took as long to arrive as the one before.
    steady: bool,
    /// Whether no report has come since the latest spawn.
    #[serde(default)]
    is_new_life: bool,
}

impl ClientClock {
    pub fn tick(&mut self) {
        self.spent = (self.spent - CREDIT_PER_TICK).max(0.0);
        self.ticks_since_report = self.ticks_since_report.saturating_add(1);
    }

    /// Notes a spawn. A dead client reports nothing while its frame number runs on, so that gap is
    /// not charged.
    pub fn begin_life(&mut self) {
        self.is_new_life = true;
    }

    pub fn report(&mut self, stamp: i32, advance: u32) {
        (self.stamp, self.is_new_life) = (stamp, false);
        let gap = std::mem::take(&mut self.ticks_since_report);
        self.steady = gap > JITTER && gap.abs_diff(advance) <= JITTER;
        self.spent = (self.spent + advance as f32).min(2.0 * FULL_CREDIT);
    }

    /// Charges a dead client for the advance of its frame number, although no track measures it
    /// then.
    pub fn report_while_dead(&mut self, stamp: i32) {
        if self.is_new_life {
            self.report(stamp, 0);
        } else if stamp > self.stamp {
            self.report(stamp, stamp.abs_diff(self.stamp));
        }
    }

    pub fn is_fast(&self) -> bool {
        FULL_CREDIT - self.spent < OVERDRAFT
    }
}

/// When an action happened, by both clocks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    played: u64,
    /// The client's frame number, or `None` if its clock cannot be trusted.
    stamp: Option<i64>,
    /// The most frames by which the stamp can lag the action.
    pub slack: u32,
}

/// The rhythm of one kind of action within one life.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cadence {
    /// The stamp and the played tick at which the next action is due.
    due: Option<(i64, u64)>,
}

impl Cadence {
    /// Makes a cadence whose first action is due `period` frames from now.
    pub fn after(now: Moment, period: u32) -> Self {
        let mut cadence = Self::default();
        cadence.book(now, period);
        cadence
    }

    /// Returns whether an action that honest clients repeat at most every `period` frames is on
    /// time. Over m intervals the stamps must span m periods, less the slack once.
    pub fn allows(&self, now: Moment) -> bool {
        self.due.is_none_or(|(stamp_due, tick_due)| {
            now.played >= tick_due
                || now.stamp.is_some_and(|stamp| stamp >= stamp_due - i64::from(now.slack))
        })
    }

    /// Books an action, and makes the next one due `period` frames later.
    pub fn book(&mut self, now: Moment, period: u32) {
        let stamp = now.stamp.unwrap_or(i32::MAX.into());
        // An action let through on other grounds must neither forgive a debt nor pile one up.
        let from =
            self.due.map_or(stamp, |(due, _)| due.clamp(stamp, stamp + i64::from(now.slack)));
        self.due = Some((from + i64::from(period), now.played + u64::from(period)));
    }
}

impl Session {
    /// Returns a [`Self::moment`] with less slack while reports arrive steadily, since the time
    /// that has passed here then shows how old the stamp is.
    pub(super) fn sharp_moment(&self, slot: Slot) -> Moment {
        let (now, clock) = (self.moment(slot), &self.players[slot].clock);
        let age = if clock.steady { clock.ticks_since_report } else { now.slack };
        Moment { slack: now.slack.min(age.saturating_add(2 * JITTER)), ..now }
    }

    pub(super) fn moment(&self, slot: Slot) -> Moment {
        let player = &self.players[slot];
        Moment {
            played: self.house.played,
            stamp: (!player.clock.is_fast()).then_some(player.clock.stamp.into()),
            slack: player.ping.recent_peak().max(self.vars.min_send_interval.into()).max(1),
        }
    }
}
