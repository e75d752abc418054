//! The own babo's movement. The server runs no physics for players, so this is all there is.

use std::collections::VecDeque;

use bv2_game::arsenal::gun;
use bv2_game::smoothing::Pose;
use bv2_game::{BABO_RADIUS, DT, Variables, seconds};
use bv2_map::{Map, Theme};
use bv2_wire::{ClientMessage, Gun, Primary, ProjectileKind, SoundCue, Weapon};
use glam::{Vec2, Vec3};

use super::weapons::{Action, THROWING_HAND, Weapons};
use crate::{Controls, Player, World};

pub(crate) const TOP_SPEED: f32 = 3.25;
const ICE_DIRT: u8 = 128;
const BOUNCE: f32 = 0.45;
/// Babos pass through each other for this long after a spawn.
const GHOST_TICKS: u32 = seconds(3);
const MINIBOT_KNOCKBACK: f32 = 0.16;
/// With the cursor farther away than this, the muzzle is lined up with it instead of the centre.
const PRECISE_AIM_DISTANCE: f32 = 1.5;
/// The cursor is never farther away, and a wild value must not become a wild facing.
const FARTHEST_AIM: f32 = 300.0;

/// What the floor does to speed, per second.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grip {
    friction: f32,
    acceleration: f32,
}

const GROUND: Grip = Grip { friction: 4.0, acceleration: 12.5 };
const ICE: Grip = Grip { friction: 1.0, acceleration: 4.0 };

/// The player's own babo, for one life.
#[derive(Debug, Clone)]
pub struct Babo {
    /// The position of its centre, in cells.
    pub position: Vec3,
    /// The velocity, in cells per second.
    pub velocity: Vec3,
    /// The point on the floor under the cursor.
    pub aim: Vec2,
    /// The unit vector along which shots leave.
    pub facing: Vec2,
    /// Its weapons, which are new with each life.
    pub weapons: Weapons,
}

impl Babo {
    pub(super) fn new(at: Vec3, weapons: Weapons) -> Self {
        let position = at.with_z(BABO_RADIUS);
        Self { position, velocity: Vec3::ZERO, aim: at.truncate(), facing: Vec2::Y, weapons }
    }

    /// Returns the pose, with the aim as a point at floor height.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, velocity: self.velocity, aim: self.aim.extend(0.0) }
    }

    /// Returns where the last shot left the gun.
    pub fn muzzle(&self) -> Vec3 {
        self.place(self.weapons.muzzle_offset())
    }

    /// Returns a point that is so far to the right, so far ahead and so high.
    fn place(&self, offset: Vec3) -> Vec3 {
        let beside = offset.y * self.facing - offset.x * self.facing.perp();
        (self.position.truncate() + beside).extend(offset.z)
    }

    /// Moves, slows down, and tells what it now stands on.
    pub(super) fn roll(&mut self, map: &Map, variables: &Variables) -> Grip {
        self.position = (self.position + self.velocity * DT).with_z(BABO_RADIUS);
        // Dirt is painted on the corners of cells, which shifts it against the grid.
        let cell = (self.position + Vec3::new(-0.5, 0.5, 0.0)).floor().as_ivec3();
        let on_ice = variables.slide_on_ice
            && map.theme() == Theme::Snow
            && map.dirt(cell.x, cell.y) >= ICE_DIRT;
        let grip = if on_ice { ICE } else { GROUND };
        self.velocity = self.velocity.move_towards(Vec3::ZERO, grip.friction * DT);
        grip
    }

    /// Applies the movement keys. Each axis pushes by itself, so diagonals accelerate harder.
    pub(super) fn accelerate(&mut self, movement: Vec2, grip: Grip) {
        if movement.is_finite() {
            let push = movement.clamp(Vec2::NEG_ONE, Vec2::ONE) * grip.acceleration * DT;
            self.velocity += push.extend(0.0);
        }
    }

    pub(super) fn cap_speed(&mut self) {
        self.velocity = self.velocity.clamp_length_max(TOP_SPEED);
    }

    pub(super) fn knock_back(&mut self, by: Gun, along: Vec3) {
        let strength = match by {
            Gun::Held(primary) => 2.0 * gun(primary).base_damage,
            Gun::Minibot => MINIBOT_KNOCKBACK,
        };
        self.velocity += strength * along.normalize_or_zero();
    }

    pub(super) fn face(&mut self, aim: Vec2) {
        let distance = aim.distance(self.position.truncate());
        if distance < FARTHEST_AIM {
            let precise = distance > PRECISE_AIM_DISTANCE
                && self.weapons.primary() != Primary::DualMachineGun;
            let from = if precise { self.muzzle() } else { self.position };
            (self.aim, self.facing) = (aim, (aim - from.truncate()).normalize_or(self.facing));
        }
    }

    /// Tries each button in the original's order.
    pub(super) fn use_weapons(
        &mut self,
        me: &Player,
        held: &Controls,
        pressed: &Controls,
        variables: &Variables,
        outbox: &mut VecDeque<ClientMessage>,
    ) {
        let weapons = &mut self.weapons;
        let may_use_secondary = variables.enable_secondary && me.turret.is_none();
        let actions = [
            weapons.work_trigger(held.fire, variables),
            weapons.take_sound(),
            weapons.use_secondary(held.secondary && may_use_secondary),
            weapons.throw_grenade(pressed.grenade),
            weapons.throw_molotov(pressed.molotov && variables.enable_molotov),
            pressed.pick_up.then_some(Action::PickUp),
        ];
        outbox.extend(actions.into_iter().flatten().map(|action| self.carry_out(me, action)));
    }

    fn carry_out(&mut self, me: &Player, action: Action) -> ClientMessage {
        let (slot, muzzle, facing) = (me.slot, self.weapons.muzzle(), self.facing.extend(0.0));
        let launch = |weapon, kind, origin: Vec3| {
            let (origin, direction) = (origin.into(), facing.into());
            ClientMessage::Launch { slot, weapon, muzzle, kind, origin, direction }
        };
        match action {
            Action::Fire { recoil } => {
                self.velocity -= recoil * facing;
                match self.weapons.primary() {
                    Primary::Bazooka => {
                        launch(Weapon::Bazooka, ProjectileKind::Rocket, self.muzzle())
                    }
                    weapon => {
                        let (origin, direction) = (self.muzzle().into(), facing.into());
                        ClientMessage::Shoot { slot, weapon, muzzle, origin, direction }
                    }
                }
            }
            Action::Throw(weapon, kind) => {
                self.velocity += facing;
                launch(weapon, kind, self.place(THROWING_HAND))
            }
            Action::Sound(sound) => {
                let cell = self.position.to_array().map(|axis| axis as u8);
                ClientMessage::Sound { cue: SoundCue { sound, volume: 150, range: 5, cell } }
            }
            Action::UseSecondary => ClientMessage::UseSecondary { slot },
            Action::PickUp => ClientMessage::PickUp { slot },
        }
    }

    /// Resolves collisions with other babos and walls. Each client moves only its own babo out of
    /// the way.
    pub(super) fn collide(&mut self, before: Vec3, me: &Player, world: &World, map: &Map) {
        let is_solid = |player: &Player| player.ticks_alive > GHOST_TICKS;
        let others = world.players().filter(|other| other.slot != me.slot);
        for other in others.filter(|other| is_solid(me) && is_solid(other)) {
            let Some(Pose { position: centre, .. }) = other.pose else { continue };
            if centre.distance(self.position) <= 2.0 * BABO_RADIUS {
                self.position = centre - 0.51 * (centre - self.position).normalize_or_zero();
                self.velocity *= -BOUNCE;
                map.collide(before, &mut self.position, &mut self.velocity, BABO_RADIUS);
            }
        }
        map.collide(before, &mut self.position, &mut self.velocity, BABO_RADIUS);
    }
}
