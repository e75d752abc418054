//! Pings, measured in ticks, and what happens to those who are slow or absent.

use bv2_wire::{ServerMessage, Slot, Team};
use serde::{Deserialize, Serialize};

use super::{Dismissal, Event, Session};
use crate::time::seconds;

const INTERVAL: u32 = seconds(1);
const FREEZE_AFTER: u32 = seconds(1);
const TIMEOUT: u32 = seconds(10);
/// How long the highest ping is remembered, at least.
const PEAK_WINDOW: u32 = seconds(15);
/// How long a ping may stay above the limit, and how long a newcomer is spared before that.
const LAG_GRACE: u32 = seconds(5);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Ping {
    ticks_since_sent: u32,
    outstanding: bool,
    pub round_trip: Option<u32>,
    /// The highest round trips of this window and the one before.
    peaks: [u32; 2],
    window_age: u32,
}

impl Ping {
    pub fn answer(&mut self) {
        if std::mem::take(&mut self.outstanding) {
            self.round_trip = Some(self.ticks_since_sent);
        }
    }

    /// Returns the ping as clients show it.
    pub fn milliseconds(&self) -> u32 {
        self.round_trip.unwrap_or(0).saturating_mul(33)
    }

    pub fn is_frozen(&self) -> bool {
        self.outstanding && self.ticks_since_sent > FREEZE_AFTER
    }

    /// Returns the highest recent ping. Clients report their position about once per round trip, so
    /// this bounds the gaps.
    pub fn recent_peak(&self) -> u32 {
        self.peaks[0].max(self.peaks[1])
    }

    fn note_peak(&mut self) {
        self.peaks[0] = self.peaks[0].max(self.round_trip.unwrap_or(0));
        self.window_age = self.window_age.saturating_add(1);
        if self.window_age >= PEAK_WINDOW {
            (self.peaks, self.window_age) = ([0, self.peaks[0]], 0);
        }
    }
}

impl Session {
    pub(super) fn ping(&mut self, slot: Slot) -> Result<(), Dismissal> {
        let playing = self.is_playing();
        let player = &mut self.players[slot];
        let ping = &mut player.ping;
        if playing {
            ping.note_peak();
        }
        if !ping.outstanding && ping.ticks_since_sent >= INTERVAL {
            (ping.outstanding, ping.ticks_since_sent) = (true, 0);
            self.send(slot, ServerMessage::Ping { slot });
            return Ok(());
        }
        ping.ticks_since_sent = ping.ticks_since_sent.saturating_add(1);
        if ping.outstanding {
            ping.round_trip = ping.round_trip.max(Some(ping.ticks_since_sent));
        }
        if ping.is_frozen() {
            player.body.track.freeze();
        }
        if ping.outstanding && ping.ticks_since_sent > TIMEOUT {
            return Err(Dismissal::PingTimeout);
        }
        Ok(())
    }

    pub(super) fn bench_if_laggy_or_idle(&mut self, slot: Slot) {
        let (vars, is_waiting) = (&self.vars, self.is_warming_up());
        let player = &mut self.players[slot];
        let (record, plays) = (&mut player.record, player.team.plays());
        let slow = vars.max_ping > 0 && player.ping.milliseconds() as i32 > vars.max_ping;
        record.age = record.age.saturating_add(1);
        let lagging = plays && slow && record.age > LAG_GRACE;
        record.ticks_lagging = if lagging { record.ticks_lagging + 1 } else { 0 };
        record.ticks_idle =
            if plays && !is_waiting { record.ticks_idle.saturating_add(1) } else { 0 };

        let why = if record.ticks_lagging > LAG_GRACE {
            self.tell(slot, b"Maximum ping exceeded, moving to spectator");
            "ping above sv_maxPing"
        } else if vars.bench_idle_players
            && record.ticks_idle / seconds(1) >= vars.max_idle_time as u32
        {
            "idle"
        } else {
            return;
        };
        self.move_to(slot, Team::Spectator);
        self.report(Event::Benched { name: self.players[slot].name.clone(), why });
    }
}
