//! Whom to attack, with what, and when to hold fire.

use bv2_game::{Dice, TICKS_PER_SECOND, Variables};
use bv2_wire::{Primary, Secondary, Slot};
use glam::Vec2;

use super::chance;
use super::plans::refuge;
use super::route::has_passage;
use super::senses::{Senses, Sighting};
use super::talent::Talent;
use crate::{Controls, Loadout};

const KNIFE_DISTANCE: f32 = 0.9;
const GRENADE_DISTANCES: std::ops::Range<f32> = 4.5..9.0;
/// Where a grenade goes off on open floor, and how far it hurts.
const GRENADE_THROW: f32 = 8.3;
const GRENADE_BLAST: f32 = 3.0;
const MOLOTOV_DISTANCES: std::ops::Range<f32> = 2.2..4.0;
/// A teammate this near to the line of fire is in it.
const LANE_HALF_WIDTH: f32 = 0.55;
/// The pause that gives a flame thrower its reach back, with some to spare.
const FLAME_PAUSE_TICKS: u32 = 8;

/// How much a bot likes each primary.
#[derive(Debug)]
pub(super) struct Taste([f32; Primary::ALL.len()]);

impl Taste {
    pub fn new(dice: &mut Dice) -> Self {
        Self(Primary::ALL.map(|_| dice.between(0.0, 1.0)))
    }

    /// Returns whether it likes `found` better, by enough to be worth a second without a gun.
    pub fn prefers(&self, found: Primary, held: Primary) -> bool {
        self.0[found as usize] > self.0[held as usize] + 0.25
    }

    /// Returns the better liked of two draws, so that a bot has habits and still varies.
    pub fn choose(&self, variables: &Variables, dice: &mut Dice) -> Loadout {
        use Secondary::{Knives, Minibot, Nuke, Shield};
        const SECONDARIES: [Secondary; 7] =
            [Knives, Knives, Shield, Shield, Minibot, Minibot, Nuke];

        let [one, other] = [(); 2].map(|()| Primary::ALL[dice.below(Primary::ALL.len())]);
        let primary = if self.0[one as usize] > self.0[other as usize] { one } else { other };
        let secondary = SECONDARIES[dice.below(SECONDARIES.len())];
        Loadout {
            primary: variables.usable_primary(primary),
            secondary: variables.usable_secondary(secondary),
        }
    }
}

/// The distances that suit the weapon in hand.
#[derive(Debug)]
pub(super) struct Range {
    least: f32,
    pub best: f32,
    most: f32,
}

impl Range {
    pub fn of(senses: &Senses) -> Self {
        let (least, best, most) = match senses.babo.weapons.primary() {
            Primary::Smg => (0.0, 4.0, 9.0),
            Primary::Shotgun => (0.0, 1.5, 4.5),
            Primary::Sniper => (0.0, 6.5, 16.0),
            Primary::DualMachineGun => (0.0, 3.0, 7.5),
            Primary::ChainGun => (0.0, 3.5, 8.0),
            Primary::PhotonRifle => (0.0, 3.0, 9.0),
            Primary::FlameThrower => (0.0, 1.5, 0.65 * senses.variables.flame_max_range),
            Primary::Bazooka => {
                let blast = senses.variables.rocket_blast_radius();
                (blast + 0.5, blast + 2.5, blast + 8.0)
            }
        };
        Self { least, best, most }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Trick {
    Grenade,
    Molotov,
    Secondary,
}

#[derive(Debug, Default)]
pub(super) struct Combat {
    target: Option<Slot>,
    ticks_until_reaction: u32,
    /// What it means to use instead of the gun, as soon as it can.
    trick: Option<Trick>,
    flame_ticks: u32,
    /// Whether the chain gun is left to cool.
    resting: bool,
}

impl Combat {
    /// Returns the enemy that it has noticed and reacted to, while on the screen.
    pub fn target(&self, senses: &Senses) -> Option<Sighting> {
        senses.enemy(self.target.filter(|_| self.ticks_until_reaction == 0)?)
    }

    pub fn think(&mut self, senses: &Senses, talent: &Talent, dice: &mut Dice) {
        let urgency = |enemy: &Sighting| {
            let bonus = |applies: bool, cells: f32| if applies { cells } else { 0.0 };
            bonus(Some(enemy.slot) == self.target, 2.0) + bonus(enemy.carries_flag, 4.0)
                - bonus(enemy.is_immune, 6.0)
                - senses.distance_to(enemy.position)
        };
        let exposed = senses.enemies().filter(|enemy| senses.has_line_to(enemy.position));
        let chosen = exposed.max_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        if chosen.map(|enemy| enemy.slot) != self.target {
            self.target = chosen.map(|enemy| enemy.slot);
            self.ticks_until_reaction = talent.reaction_ticks;
        }
        // A trick is kept while the gun's delay runs out, for as long as its opening lasts.
        let inspired = self.trick.is_some() || chance(dice, talent.cunning);
        let target = self.target(senses).filter(|target| inspired && !target.is_immune);
        self.trick = target.and_then(|target| opening(senses, target, dice));
    }

    /// Decides which buttons to press. Call it on every tick.
    pub fn buttons(&mut self, senses: &Senses, on_target: bool) -> Controls {
        self.ticks_until_reaction = self.ticks_until_reaction.saturating_sub(1);
        let weapons = &senses.babo.weapons;
        let target = self.target(senses).filter(|target| !target.is_immune);
        let stabs = weapons.secondary == Secondary::Knives
            && target.is_some_and(|target| senses.distance_to(target.position) < KNIFE_DISTANCE)
            && spares_teammates(senses, senses.position, 1.2);

        let fire = self.pulls_trigger(senses, target.filter(|_| self.trick.is_none()), on_target);
        let trick = self.trick.take_if(|trick| {
            *trick == Trick::Secondary || (on_target && weapons.seconds_until_ready() == 0.0)
        });
        Controls {
            fire,
            secondary: stabs || trick == Some(Trick::Secondary),
            grenade: trick == Some(Trick::Grenade),
            molotov: trick == Some(Trick::Molotov),
            ..Controls::default()
        }
    }

    fn pulls_trigger(
        &mut self,
        senses: &Senses,
        target: Option<Sighting>,
        on_target: bool,
    ) -> bool {
        let (weapons, range) = (&senses.babo.weapons, Range::of(senses));
        let mark = target.map(|target| target.position).filter(|&mark| {
            (range.least..range.most).contains(&senses.distance_to(mark))
                && is_lane_free(senses, mark)
        });
        let has_shot = on_target && mark.is_some_and(|mark| senses.has_line_to(mark));
        match weapons.primary() {
            Primary::Bazooka => match weapons.rocket {
                Some(id) => is_time_to_detonate(senses, id),
                None => {
                    has_shot && weapons.is_ready() && mark.is_some_and(|m| suits_rocket(senses, m))
                }
            },
            // Letting go would lose the charge.
            Primary::PhotonRifle => mark.is_some(),
            Primary::ChainGun => {
                self.resting = weapons.reserve() < if self.resting { 0.25 } else { 0.06 };
                has_shot && !self.resting
            }
            Primary::FlameThrower => {
                let burst = match senses.variables.flame_burst_time {
                    0.0 => return has_shot,
                    limit => (limit / 2.0 * TICKS_PER_SECOND as f32) as u32 + 1,
                };
                let is_idle = self.flame_ticks == 0 && !has_shot;
                self.flame_ticks =
                    (self.flame_ticks + u32::from(!is_idle)) % (burst + FLAME_PAUSE_TICKS);
                has_shot && (1..=burst).contains(&self.flame_ticks)
            }
            _ => has_shot,
        }
    }
}

/// Returns what would serve better than the gun just now.
fn opening(senses: &Senses, target: Sighting, dice: &mut Dice) -> Option<Trick> {
    let (weapons, variables) = (&senses.babo.weapons, senses.variables);
    let (towards, distance) = (target.position - senses.position).normalize_and_length();
    let secondary_helps = match weapons.secondary {
        Secondary::Knives => false,
        Secondary::Minibot => distance < 6.0 && is_lane_free(senses, target.position),
        // It costs the use of the gun, so it is for running and for reloading.
        Secondary::Shield => {
            senses.carries_flag() || senses.me.life < 0.4 || weapons.seconds_until_ready() > 1.2
        }
        Secondary::Nuke => {
            distance < 4.0
                && !senses.carries_flag()
                && spares_teammates(senses, senses.position, variables.nuke_radius + 2.0)
                && refuge(senses, senses.position, dice).is_some()
        }
    };
    if secondary_helps && variables.enable_secondary && senses.me.turret.is_none() {
        return Some(Trick::Secondary);
    }
    // What bounces off a near wall comes back.
    let has_room = |length: f32| {
        has_passage(senses.map, senses.position, senses.position + length * towards, 0.28)
            && is_lane_free(senses, target.position)
    };
    let grenade = weapons.grenades > 0
        && GRENADE_DISTANCES.contains(&distance)
        && has_room(distance.max(6.0))
        && spares_teammates(senses, senses.position + GRENADE_THROW * towards, GRENADE_BLAST + 2.0);
    let molotov = weapons.molotovs > 0
        && variables.enable_molotov
        && MOLOTOV_DISTANCES.contains(&distance)
        && has_room(distance)
        && spares_teammates(senses, target.position, 2.5);
    grenade.then_some(Trick::Grenade).or(molotov.then_some(Trick::Molotov))
}

/// Returns whether no teammate is in the line of fire. Teammates stop bullets even when they take
/// no harm.
fn is_lane_free(senses: &Senses, mark: Vec2) -> bool {
    let (along, distance) = (mark - senses.position).normalize_and_length();
    // What misses flies on, which matters if it hurts.
    let length = if hurts_teammates(senses) { distance + 4.0 } else { distance };
    senses.teammates().all(|mate| {
        let gap = mate.position - senses.position;
        !(0.0..length).contains(&gap.dot(along)) || gap.perp_dot(along).abs() > LANE_HALF_WIDTH
    })
}

fn hurts_teammates(senses: &Senses) -> bool {
    senses.variables.friendly_fire || senses.variables.reflected_damage
}

fn spares_teammates(senses: &Senses, centre: Vec2, radius: f32) -> bool {
    !hurts_teammates(senses) || senses.teammates().all(|m| m.position.distance(centre) > radius)
}

/// Returns whether a rocket would get out of its own blast radius, and burst away from friends.
fn suits_rocket(senses: &Senses, mark: Vec2) -> bool {
    let (blast, muzzle) = (senses.variables.rocket_blast_radius(), senses.babo.muzzle().truncate());
    has_passage(senses.map, muzzle, muzzle + blast * senses.babo.facing, 0.2)
        && spares_teammates(senses, mark, blast + 0.5)
}

fn is_time_to_detonate(senses: &Senses, id: i32) -> bool {
    let Some(rocket) = senses.projectiles().find(|rocket| rocket.id == id) else { return false };
    // The request takes a moment to get there.
    let place = (rocket.flight.position + 0.05 * rocket.flight.velocity).truncate();
    let blast = senses.variables.rocket_blast_radius();
    let is_passing = |enemy: Sighting| {
        let gap = enemy.position - place;
        gap.length() < 0.8 * blast && gap.dot(rocket.flight.velocity.truncate()) <= 0.0
    };
    senses.variables.has_remote_rockets()
        && senses.distance_to(rocket.flight.position.truncate()) > blast
        && senses.enemies().any(is_passing)
        && spares_teammates(senses, place, blast)
}
