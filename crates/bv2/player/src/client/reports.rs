//! Telling the server where the babo is: about once per round trip.

use bv2_game::Variables;
use bv2_wire::ClientMessage;

use super::{Babo, Camera};
use crate::Player;

/// With one sample every second frame, this makes four seconds.
const PING_SAMPLES: usize = 60;

#[derive(Debug, smart_default::SmartDefault)]
pub(super) struct Reports {
    /// The played frames since joining. The server times this player's actions by it.
    frame: u32,
    frames_since_report: u32,
    #[default([0; PING_SAMPLES])]
    pings: [u16; PING_SAMPLES],
    ping_sum: u32,
}

impl Reports {
    pub fn tick(&mut self, ping_ticks: i16) {
        self.frame = self.frame.wrapping_add(1);
        self.frames_since_report = self.frames_since_report.saturating_add(1);
        if self.frame.is_multiple_of(2) {
            let sample = ping_ticks.try_into().unwrap_or(0);
            let oldest = &mut self.pings[self.frame as usize / 2 % PING_SAMPLES];
            self.ping_sum -= u32::from(std::mem::replace(oldest, sample));
            self.ping_sum += u32::from(sample);
        }
    }

    pub fn if_due(
        &mut self,
        me: &Player,
        babo: &Babo,
        camera: &Camera,
        variables: &Variables,
    ) -> Option<ClientMessage> {
        let average_ping = self.ping_sum / PING_SAMPLES as u32;
        if self.frames_since_report < average_ping.max(variables.min_send_interval.into()) {
            return None;
        }
        self.frames_since_report = 0;
        let motion = babo.pose().motion(me.slot, self.frame as i32, me.net_id);
        Some(ClientMessage::Move { motion, camera_height: camera.height() as i32 })
    }
}
