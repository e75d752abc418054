//! Turning a plan into the four movement keys.

use std::f32::consts::{FRAC_PI_4, TAU};

use bv2_game::{Dice, seconds};
use glam::Vec2;

use super::combat::Range;
use super::plans::Plan;
use super::route::{BABO_CLEARANCE, Route, has_passage};
use super::senses::{Senses, Sighting};
use super::talent::Talent;
use super::{THINKING_INTERVAL, chance};
use crate::client::TOP_SPEED;

/// Asking for a little more than the cap keeps the keys down at full speed.
const FULL_SPEED: f32 = TOP_SPEED + 0.4;
/// A key changes the speed by about twice this in a tick, so a smaller error is left alone.
const SPEED_TOLERANCE: f32 = 0.2;
/// A goal that moves is followed along the old route until it is this much of the way off.
const GOAL_DRIFT: f32 = 0.25;
/// Enemies move, so a route around them is found anew this often.
const REROUTE_INTERVAL: u32 = seconds(1) / 2;
const DIRECT_DISTANCE: f32 = 4.5;
const CROWDING_DISTANCE: f32 = 1.1;
const PROGRESS_TICKS: u32 = seconds(2);
const LEAST_PROGRESS: f32 = 0.9;

#[derive(Debug, Default)]
pub(super) struct Legs {
    plan: Plan,
    /// The route and the goal that it was found for, or `None` when the way is straight.
    route: Option<(Route, Vec2)>,
    ticks_until_reroute: u32,
    /// The velocity that it is after.
    pub heading: Vec2,
    /// Whether it steps left, right or neither way, and for how many more ticks.
    strafe: (f32, u32),
    /// Where it was when it last made progress, and how many ticks ago.
    progress: (Vec2, u32),
    /// A random way out of a jam, and for how many more ticks.
    detour: (Vec2, u32),
}

impl Legs {
    /// Takes on a plan, and returns false if there is no way there.
    pub fn set_out(&mut self, plan: Plan, senses: &Senses, dice: &mut Dice) -> bool {
        self.plan = plan;
        let Plan::Travel(goal) = plan else { return true };
        let (map, position, distance) = (senses.map, senses.position, senses.distance_to(goal));
        if distance < DIRECT_DISTANCE && has_passage(map, position, goal, BABO_CLEARANCE) {
            self.route = None;
            return true;
        }
        // A carrier keeps away from enemies, unless there is nobody else to go after a thief.
        let is_wary = senses.carries_flag() && senses.has_help();
        let shunned = if is_wary { senses.known_enemies().collect() } else { Vec::new() };
        self.ticks_until_reroute = self.ticks_until_reroute.saturating_sub(THINKING_INTERVAL);
        if !shunned.is_empty() && self.ticks_until_reroute == 0 {
            (self.route, self.ticks_until_reroute) = (None, REROUTE_INTERVAL);
        }
        let kept = self.route.take().filter(|(route, old_goal)| {
            old_goal.distance(goal) <= GOAL_DRIFT * distance && !route.is_lost(map, position)
        });
        self.route =
            kept.or_else(|| Some((Route::find(map, position, goal, &shunned, dice)?, goal)));
        match &mut self.route {
            Some((route, _)) => route.advance(map, position),
            None => self.plan = Plan::Wait,
        }
        self.route.is_some()
    }

    pub fn keys(
        &mut self,
        senses: &Senses,
        target: Option<Sighting>,
        talent: &Talent,
        dice: &mut Dice,
    ) -> Vec2 {
        self.change_step(talent, dice);
        self.heading = match (self.plan, target) {
            (Plan::Travel(goal), _) => self.travel(goal, senses, target.is_some(), dice),
            (Plan::Duel, Some(target)) => self.circle(target, senses),
            (Plan::Evade(hazard), _) => clear_way(senses, senses.position - hazard, self.strafe.0),
            (Plan::Duel | Plan::Wait, _) => Vec2::ZERO,
        };
        let error = self.heading - senses.babo.velocity.truncate();
        error.map(|axis| if axis.abs() > SPEED_TOLERANCE { axis.signum() } else { 0.0 })
    }

    fn change_step(&mut self, talent: &Talent, dice: &mut Dice) {
        let (side, ticks_left) = &mut self.strafe;
        if *ticks_left == 0 {
            let way = if chance(dice, 0.5) { 1.0 } else { -1.0 };
            *side = if chance(dice, talent.strafing) { way } else { 0.0 };
            *ticks_left = 10 + dice.below(20) as u32;
        }
        *ticks_left -= 1;
    }

    fn travel(&mut self, goal: Vec2, senses: &Senses, under_fire: bool, dice: &mut Dice) -> Vec2 {
        if let Some(detour) = self.unjam(goal, senses, dice) {
            return detour;
        }
        let (waypoint, is_last) = match &mut self.route {
            Some((route, _)) => {
                if senses.distance_to(route.waypoint()) < 1.0 {
                    route.advance(senses.map, senses.position);
                }
                (route.waypoint(), route.is_on_last_leg())
            }
            None => (goal, true),
        };
        let (ahead, distance) = (waypoint - senses.position).normalize_and_length();
        // A flag is a small thing to hit, so it brakes for the goal.
        let speed = if is_last { FULL_SPEED.min(6.0 * distance) } else { FULL_SPEED };

        let is_in_the_way = |mate: &Sighting| {
            let gap = mate.position - senses.position;
            gap.length() < CROWDING_DISTANCE && gap.dot(ahead) > 0.0
        };
        let swerve = match senses.teammates().find(is_in_the_way) {
            Some(mate) => -ahead.perp_dot(mate.position - senses.position).signum(),
            None if under_fire && distance > 1.5 => 0.6 * self.strafe.0,
            None => return speed * ahead,
        };
        let swerved = (ahead + swerve * ahead.perp()).normalize_or_zero();
        speed * if is_free(senses, swerved) { swerved } else { ahead }
    }

    /// Returns a way out if the babo is stuck. Two babos cannot pass in a corridor. Backing off for
    /// a random time settles who goes first.
    fn unjam(&mut self, goal: Vec2, senses: &Senses, dice: &mut Dice) -> Option<Vec2> {
        let (since, ticks) = &mut self.progress;
        *ticks += 1;
        if senses.distance_to(*since) > LEAST_PROGRESS || senses.distance_to(goal) < 0.2 {
            self.progress = (senses.position, 0);
        } else if *ticks > PROGRESS_TICKS {
            self.progress = (senses.position, 0);
            let way = Vec2::from_angle(dice.between(0.0, TAU)) - self.heading.normalize_or_zero();
            self.detour = (way, 10 + dice.below(50) as u32);
        }
        let (way, ticks_left) = &mut self.detour;
        *ticks_left = ticks_left.checked_sub(1)?;
        Some(clear_way(senses, *way, self.strafe.0))
    }

    fn circle(&mut self, target: Sighting, senses: &Senses) -> Vec2 {
        let (towards, distance) = (target.position - senses.position).normalize_and_length();
        let closing = (distance - Range::of(senses).best).clamp(-1.0, 1.0);
        if !is_free(senses, self.strafe.0 * towards.perp()) {
            self.strafe.0 = -self.strafe.0;
        }
        let way = closing * towards + self.strafe.0 * towards.perp();
        way.length().min(1.0) * clear_way(senses, way, self.strafe.0)
    }
}

fn is_free(senses: &Senses, direction: Vec2) -> bool {
    has_passage(senses.map, senses.position, senses.position + 0.69 * direction, BABO_CLEARANCE)
}

/// Returns full speed as nearly along `wish` as the walls allow, turning to `side` first.
fn clear_way(senses: &Senses, wish: Vec2, side: f32) -> Vec2 {
    let wish = wish.normalize_or(senses.babo.facing);
    let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].into_iter();
    let mut ways = turns.map(|turn| Vec2::from_angle(turn * FRAC_PI_4.copysign(side)).rotate(wish));
    FULL_SPEED * ways.find(|&way| is_free(senses, way)).unwrap_or(wish)
}
