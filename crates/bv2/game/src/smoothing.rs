//! Turns a player's occasional reports into a position for every tick. The server does this exactly
//! as a watching client would, so that hits land where players see each other.

use bv2_wire::{Motion, NetId, Slot};
use glam::Vec3;

use crate::{BABO_RADIUS, DT};

/// A longer leg would let a forged frame number leave the hit sphere behind.
const LONGEST_LEG: i64 = 30;
/// How long a babo coasts without news before it is put back on its last report.
const COASTING_TICKS: u32 = 15;

/// A babo at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    /// The position of its centre, in cells.
    pub position: Vec3,
    /// The velocity, in cells per second.
    pub velocity: Vec3,
    /// The point on the floor under the cursor.
    pub aim: Vec3,
}

impl Pose {
    /// Returns the pose as a report carries it.
    pub fn motion(self, slot: Slot, frame: i32, net_id: NetId) -> Motion {
        let (position, velocity, aim) =
            (self.position.into(), self.velocity.into(), self.aim.into());
        Motion { slot, frame, position, velocity, aim, net_id }
    }
}

/// One babo's path: a curve from where it was shown to where it last said it was.
#[derive(Debug, Clone, Default)]
pub struct Track {
    now: Pose,
    start: Pose,
    reported: Pose,
    last_frame: Option<i32>,
    leg_ticks: u32,
    ticks_since_report: u32,
}

impl Track {
    /// Starts the path of a babo at rest, with no reports yet.
    pub fn at(position: Vec3) -> Self {
        let pose = Pose { position: position.with_z(BABO_RADIUS), ..Pose::default() };
        Self { now: pose, start: pose, reported: pose, ..Self::default() }
    }

    /// Returns where it is shown and hit on this tick.
    pub fn pose(&self) -> Pose {
        self.now
    }

    /// Returns its last report, which [`Track::pose`] trails.
    pub fn reported(&self) -> Pose {
        self.reported
    }

    /// Opens a new leg. Returns the frames since the report before, or `None` if this one is stale.
    pub fn report(&mut self, frame: i32, pose: Pose) -> Option<u32> {
        let advance = self.last_frame.map_or(0, |last| i64::from(frame) - i64::from(last));
        let frames = u32::try_from(advance).ok()?;
        self.last_frame = Some(frame);
        self.leg_ticks = advance.min(LONGEST_LEG) as u32;
        self.ticks_since_report = 0;
        self.start = self.now;
        self.reported = pose;
        self.now.velocity = pose.velocity;
        Some(frames)
    }

    /// Puts the babo back on its last report.
    pub fn freeze(&mut self) {
        self.now.position = self.reported.position.with_z(BABO_RADIUS);
    }

    /// Moves along the leg. Past its end the babo coasts, until half a second after the report.
    pub fn tick(&mut self) {
        self.ticks_since_report = self.ticks_since_report.saturating_add(1);
        let (from, to) = (self.start, self.reported);
        if self.ticks_since_report <= self.leg_ticks {
            let t = self.ticks_since_report as f32 / self.leg_ticks as f32;
            let handle = self.leg_ticks as f32 / 90.0;
            let (leaving, arriving) = (handle * from.velocity, handle * to.velocity);
            let sweep = handle * (to.aim - from.aim);
            self.now.position = bezier(
                [from.position, from.position + leaving, to.position - arriving, to.position],
                t,
            );
            self.now.aim = bezier([from.aim, from.aim + sweep, to.aim + sweep, to.aim], t);
        } else if self.ticks_since_report < COASTING_TICKS {
            self.now.position += self.now.velocity * DT;
        } else {
            self.freeze();
        }
        self.now.position.z = BABO_RADIUS;
    }
}

fn bezier([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let rest = 1.0 - t;
    rest * rest * rest * a + 3.0 * t * rest * rest * b + 3.0 * t * t * rest * c + t * t * t * d
}
