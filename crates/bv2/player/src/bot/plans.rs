//! Where to go: out of danger first, then for a flag or loot, then after an enemy.

use bv2_game::arsenal::MOST_GRENADES;
use bv2_game::{Dice, seconds};
use bv2_wire::{Flag, ProjectileKind};
use glam::Vec2;

use super::combat::Taste;
use super::duty::Duty;
use super::route::{BABO_CLEARANCE, has_passage, open_spot_near};
use super::senses::{Senses, Sighting};
use super::talent::Talent;
use super::{THINKING_INTERVAL, chance};
use crate::Projectile;

const GRENADE_DANGER: f32 = 3.2;
const FLAME_DANGER: f32 = 1.3;
const LOOT_DISTANCE: f32 = 4.5;
/// On the way to a flag, only what lies this near is worth it.
const LOOT_DISTANCE_ON_DUTY: f32 = 1.5;
const GRAB_DISTANCE: f32 = 0.35;
/// This is longer than a bad link takes to answer, since a second press would swap back.
const GRAB_INTERVAL: u32 = seconds(4);
const GUARD_DISTANCE: f32 = 3.5;
const ARRIVED: f32 = 1.0;
/// How long a bot just wanders after it has found a goal walled off.
const SULKING_TICKS: u32 = seconds(3);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Plan {
    #[default]
    Wait,
    Travel(Vec2),
    /// Circle the target at the range that suits the weapon.
    Duel,
    /// Get away from this point.
    Evade(Vec2),
}

#[derive(Debug, Default)]
pub(super) struct Plans {
    /// Where it is going for want of anything better.
    stroll: Option<Vec2>,
    /// Where it last knew an enemy to be.
    lead: Option<Vec2>,
    /// Where it will look next for the thief of its flag.
    hideout: Option<Vec2>,
    /// Where it runs to from a nuke, and for how many more ticks.
    escape: Option<(Vec2, u32)>,
    ticks_sulking: u32,
    ticks_until_grab: u32,
}

impl Plans {
    pub fn think(
        &mut self,
        senses: &Senses,
        target: Option<Sighting>,
        taste: &Taste,
        talent: &Talent,
        dice: &mut Dice,
    ) -> Plan {
        self.ticks_sulking = self.ticks_sulking.saturating_sub(THINKING_INTERVAL);
        if let Some(hazard) = hazard(senses, talent) {
            return Plan::Evade(hazard);
        }
        if let Some(refuge) = self.refuge_from_nukes(senses, dice) {
            return Plan::Travel(refuge);
        }
        let duty = Duty::of(senses, target.is_some()).filter(|_| self.ticks_sulking == 0);
        self.hideout = self.hideout.filter(|_| matches!(duty, Some(Duty::Search(_))));
        let duty = duty.and_then(|duty| match duty {
            Duty::Reach(goal) => Some(goal),
            Duty::Guard(post) => self.guard(post, senses, target.is_some(), dice),
            Duty::Search(own) => self.search(own, senses, dice),
        });
        let busy = duty.is_some() || (target.is_some() && senses.me.life > 0.5);
        let reach = if busy { LOOT_DISTANCE_ON_DUTY } else { LOOT_DISTANCE };
        match (self.loot(senses, taste, reach).or(duty), target) {
            (Some(goal), _) => Plan::Travel(goal),
            (None, Some(target)) => {
                self.lead = Some(target.position);
                Plan::Duel
            }
            (None, None) => self.hunt(senses, dice).map_or(Plan::Wait, Plan::Travel),
        }
    }

    /// Drops the last plan, because there is no way to where it led.
    pub fn give_up(&mut self) {
        (self.stroll, self.lead, self.escape) = (None, None, None);
        self.ticks_sulking = SULKING_TICKS;
    }

    /// Returns whether to press the key that swaps weapons. Call on every tick.
    pub fn grabs(&mut self, senses: &Senses, taste: &Taste) -> bool {
        self.ticks_until_grab = self.ticks_until_grab.saturating_sub(1);
        let grabs = senses.projectiles().any(|item| {
            item.flight.kind == ProjectileKind::DroppedWeapon
                && senses.distance_to(item.flight.position.truncate()) < GRAB_DISTANCE
                && self.wants(item, senses, taste)
        });
        if grabs {
            self.ticks_until_grab = GRAB_INTERVAL;
        }
        grabs
    }

    fn wants(&self, item: &Projectile, senses: &Senses, taste: &Taste) -> bool {
        let weapons = &senses.babo.weapons;
        match item.flight.kind {
            ProjectileKind::LifePack => senses.me.life < 0.8,
            ProjectileKind::DroppedGrenade => weapons.grenades < MOST_GRENADES,
            ProjectileKind::DroppedWeapon if self.ticks_until_grab == 0 => {
                item.weapon.and_then(|weapon| weapon.primary()).is_some_and(|found| {
                    senses.variables.allows_primary(found)
                        && taste.prefers(found, weapons.primary())
                })
            }
            _ => false,
        }
    }

    fn loot(&self, senses: &Senses, taste: &Taste, reach: f32) -> Option<Vec2> {
        let wanted = senses.projectiles().filter(|item| self.wants(item, senses, taste));
        senses.nearest(wanted.map(|item| item.flight.position.truncate()).filter(|&place| {
            senses.distance_to(place) < reach
                && has_passage(senses.map, senses.position, place, 0.1)
        }))
    }

    /// Returns where to look for the thief of its flag. Every other goal is the thief's own pod,
    /// where they must go to score.
    fn search(&mut self, own: Flag, senses: &Senses, dice: &mut Dice) -> Option<Vec2> {
        let is_ahead = |spot: &Vec2| senses.distance_to(*spot) > ARRIVED;
        let next = self.hideout.filter(is_ahead).or(Some(senses.pod(own.other())).filter(is_ahead));
        // The thief may be looking for a carrier in just the same way. They are likely to meet
        // between the pods, and chance keeps them from circling each other for ever.
        self.hideout = next.or_else(|| match senses.carries_flag() && chance(dice, 0.6) {
            true => Some(senses.pod(own)),
            false => Some(dice.pick(senses.map.spawns())?.truncate()),
        });
        self.hideout
    }

    /// Patrols around a place, and fights whoever comes there.
    fn guard(
        &mut self,
        post: Vec2,
        senses: &Senses,
        engaged: bool,
        dice: &mut Dice,
    ) -> Option<Vec2> {
        let nearby = |spot: Vec2| spot.distance(post) < 2.0 * GUARD_DISTANCE;
        if engaged && nearby(senses.position) {
            return None;
        }
        let beat = self.stroll.filter(|&spot| nearby(spot) && senses.distance_to(spot) > ARRIVED);
        self.stroll = beat.or_else(|| {
            let spot = open_spot_near(senses.map, post, GUARD_DISTANCE, dice);
            spot.filter(|&spot| senses.has_line(post, spot))
        });
        self.stroll.or(Some(post))
    }

    /// Returns a goal: towards an enemy who was seen or heard, or else from one spawn point to
    /// another.
    fn hunt(&mut self, senses: &Senses, dice: &mut Dice) -> Option<Vec2> {
        let is_ahead = |spot: &Vec2| senses.distance_to(*spot) > ARRIVED;
        let news = senses.nearest(senses.known_enemies()).filter(|_| self.ticks_sulking == 0);
        self.lead = news.or(self.lead.filter(is_ahead));
        self.stroll = self.stroll.filter(is_ahead).or_else(|| {
            let spawn = dice.pick(senses.map.spawns()).filter(|_| self.ticks_sulking == 0);
            let around = spawn.map_or(senses.position, |spawn| spawn.truncate());
            open_spot_near(senses.map, around, 5.0, dice)
        });
        self.lead.or(self.stroll)
    }

    /// Returns where to run from a nuke. It remembers a nuke for as long as a fuse burns, since
    /// running takes it off the screen.
    fn refuge_from_nukes(&mut self, senses: &Senses, dice: &mut Dice) -> Option<Vec2> {
        self.escape = self.escape.and_then(|(refuge, ticks_left)| {
            Some((refuge, ticks_left.checked_sub(THINKING_INTERVAL)?))
        });
        let radius = senses.variables.nuke_radius;
        if self.escape.is_none()
            && let Some(nuke) = senses.nukes().find(|&nuke| senses.distance_to(nuke) < radius + 1.0)
        {
            let fuse = (senses.variables.nuke_timer * seconds(1) as f32) as u32;
            self.escape = refuge(senses, nuke, dice).map(|refuge| (refuge, fuse + seconds(1) / 2));
        }
        self.escape.map(|(refuge, _)| refuge)
    }
}

/// Returns a place that a nuke would spare, and that is a straight run or a few steps away.
pub(super) fn refuge(senses: &Senses, nuke: Vec2, dice: &mut Dice) -> Option<Vec2> {
    let radius = senses.variables.nuke_radius;
    let spots =
        (0..24).filter_map(|_| open_spot_near(senses.map, senses.position, radius + 1.0, dice));
    senses.nearest(spots.filter(|&spot| match senses.has_line(nuke, spot) {
        true => {
            spot.distance(nuke) > radius + 0.5
                && has_passage(senses.map, senses.position, spot, BABO_CLEARANCE)
        }
        false => senses.distance_to(spot) < 4.0,
    }))
}

/// Returns the nearest grenade or fire that is too close.
fn hazard(senses: &Senses, talent: &Talent) -> Option<Vec2> {
    senses.nearest(senses.projectiles().filter_map(|projectile| {
        let Projectile { flight, owner, age_ticks, carrier, .. } = *projectile;
        let (place, danger) = match flight.kind {
            ProjectileKind::Grenade => {
                // Bounces take about a third off the way that it has left.
                let seconds_left = (2.0 - age_ticks as f32 / seconds(1) as f32).max(0.0);
                (flight.position + 0.7 * seconds_left * flight.velocity, GRENADE_DANGER)
            }
            ProjectileKind::Flame if carrier.is_none() => (flight.position, FLAME_DANGER),
            _ => return None,
        };
        let place = place.truncate();
        let noticed = age_ticks >= talent.alarm_ticks || owner == senses.me.slot;
        let near = senses.distance_to(place) < danger;
        (noticed && near && senses.fears(owner) && senses.has_line_to(place)).then_some(place)
    }))
}
