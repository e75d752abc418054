//! The list of things in flight or on the floor, and the two that explode.

use bv2_map::Hit;
use bv2_wire::{
    Hundredths, Primary, ProjectileKind, ServerMessage, Slot, SlotSet, Velocity, Weapon,
};
use glam::Vec3;

use super::fire::Flame;
use super::{Session, Violation};
use crate::flight::Flight;
use crate::time::seconds;
use crate::{BABO_RADIUS, Countdown};

/// A rocket cannot be detonated sooner than this many ticks after its launch.
const ARMING_TICKS: u32 = 8;
const THROW_FRAMES: u32 = seconds(1) - 1;
/// Rounding to tenths can make a unit vector this long.
const LONGEST_AIM: f32 = 1.08;
const SHORTEST_AIM: f32 = 0.5;
const GRENADE_RADIUS: f32 = 3.0;
const GRENADE_DAMAGE: f32 = 1.5;

#[derive(Debug, Clone)]
pub(super) struct Projectile {
    id: i32,
    /// Who launched it, or `None` once they have left. It then hurts nobody.
    pub owner: Option<Slot>,
    pub weapon: Weapon,
    pub flight: Flight,
    pub flame: Flame,
    lifetime: Countdown,
    detonated: bool,
    /// Whether it has ended. Clients are told of that one tick later.
    pub finished: bool,
    /// The clients that have it in their lists.
    pub known_to: SlotSet,
}

impl Projectile {
    pub fn is_live(&self, kind: ProjectileKind) -> bool {
        self.flight.kind == kind && !self.finished
    }
}

fn lifetime(kind: ProjectileKind) -> Countdown {
    Countdown(match kind {
        ProjectileKind::Grenade => 2.0,
        ProjectileKind::Rocket | ProjectileKind::Molotov | ProjectileKind::Flame => 10.0,
        ProjectileKind::LifePack => 20.0,
        ProjectileKind::DroppedGrenade => 25.0,
        ProjectileKind::DroppedWeapon => 30.0,
    })
}

/// What starts a projectile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Throw {
    pub owner: Slot,
    pub kind: ProjectileKind,
    pub weapon: Weapon,
    pub position: Hundredths,
    pub velocity: Velocity,
}

impl Throw {
    fn message(self, id: i32, muzzle: u8) -> ServerMessage {
        let Self { owner, kind, position, velocity, .. } = self;
        let weapon = Some(self.weapon);
        ServerMessage::Projectile { owner, weapon, muzzle, kind, position, velocity, id }
    }
}

impl Session {
    pub(super) fn launch(
        &mut self,
        slot: Slot,
        weapon: Weapon,
        kind: ProjectileKind,
        muzzle: u8,
        origin: Hundredths,
        direction: Velocity,
    ) -> Result<(), Violation> {
        if !self.can_act(slot) {
            return Ok(());
        }
        let aim = direction.get().with_z(0.0);
        let velocity = match aim.length() {
            ..SHORTEST_AIM => return Err(Violation::Impossible("a throw in no direction")),
            ..LONGEST_AIM => Velocity([direction.0[0], direction.0[1], 0]),
            _ => aim.normalize().into(),
        };
        let leaves = match (kind, weapon) {
            (ProjectileKind::Rocket, Weapon::Bazooka) => self.fire_bazooka(slot)?,
            (ProjectileKind::Grenade, Weapon::Grenade)
            | (ProjectileKind::Molotov, Weapon::Molotov) => self.take_from_stock(slot, weapon)?,
            _ => return Err(Violation::Impossible("that projectile from that weapon")),
        };
        if leaves {
            let plausible = self.plausible_origin(slot, origin.get());
            // Scaling there and back could lose a hundredth.
            let position = if plausible == origin.get() { origin } else { plausible.into() };
            let muzzle = self.safe_muzzle(slot, muzzle);
            self.create(Throw { owner: slot, kind, weapon, position, velocity }, muzzle);
        }
        Ok(())
    }

    /// Fires a bazooka, and returns whether a rocket leaves. A held trigger repeats the request on
    /// every frame, so an early one is no offence.
    fn fire_bazooka(&mut self, slot: Slot) -> Result<bool, Violation> {
        if self.firearm(slot, Primary::Bazooka).weapon != Primary::Bazooka {
            return Err(Violation::Impossible("a rocket without a bazooka"));
        }
        let armed = self.players[slot].body.ticks_since_shot >= ARMING_TICKS;
        let flying = |rocket: &&mut Projectile| {
            rocket.is_live(ProjectileKind::Rocket) && rocket.owner == Some(slot)
        };
        // Too soon for the remote trigger, it may be a second launch that a stall has bunched up.
        if let Some(rocket) = self.game.projectiles.iter_mut().find(flying)
            && armed
            && self.vars.has_remote_rockets()
        {
            rocket.detonated = true;
            return Ok(false);
        }
        Ok(self.pull_trigger(slot, Primary::Bazooka))
    }

    /// Takes a grenade or a molotov, and returns whether there was one. An honest client can
    /// believe in one grenade too many, so an empty stock is no offence.
    fn take_from_stock(&mut self, slot: Slot, weapon: Weapon) -> Result<bool, Violation> {
        let now = self.moment(slot);
        let body = &mut self.players[slot].body;
        let stock = if weapon == Weapon::Grenade { &mut body.grenades } else { &mut body.molotovs };
        if *stock == 0 || (weapon == Weapon::Molotov && !self.vars.enable_molotov) {
            return Ok(false);
        }
        if !body.throw_cadence.allows(now) {
            return Err(Violation::TooOften("a throw"));
        }
        body.throw_cadence.book(now, THROW_FRAMES);
        *stock -= 1;
        Ok(true)
    }

    pub(super) fn create(&mut self, throw: Throw, muzzle: u8) {
        let Throw { owner, kind, weapon, position, velocity } = throw;
        self.house.last_projectile_id = self.house.last_projectile_id.wrapping_add(1);
        let id = self.house.last_projectile_id;
        self.game.projectiles.push(Projectile {
            id,
            owner: Some(owner),
            weapon,
            flight: Flight::launch(kind, position, velocity),
            flame: Flame::default(),
            lifetime: lifetime(kind),
            detonated: false,
            finished: false,
            known_to: self.players.admitted(),
        });
        self.broadcast(throw.message(id, muzzle));
    }

    /// Advances the projectiles, oldest first, including those that this very pass creates.
    pub(super) fn fly_projectiles(&mut self) {
        let mut index = 0;
        while let Some(projectile) = self.game.projectiles.get(index) {
            if projectile.finished {
                let Projectile { id, known_to, .. } = self.game.projectiles.remove(index);
                self.send(known_to, ServerMessage::ProjectileGone { id });
            } else {
                self.game.projectiles[index].finished = self.fly(index);
                index += 1;
            }
        }
    }

    /// Advances one projectile by a tick, and returns whether that was its last.
    fn fly(&mut self, index: usize) -> bool {
        let before = self.game.projectiles[index].flight.position;
        if self.game.projectiles[index].flight.kind == ProjectileKind::Flame {
            self.run_flame(index);
        } else {
            self.game.projectiles[index].flight.step(self.game.file.map());
        }
        let projectile = &mut self.game.projectiles[index];
        let expired = projectile.lifetime.tick();
        let Projectile { owner, flight, detonated, .. } = *projectile;
        let wall = |session: &Self| session.map().cast(before, flight.position);
        match flight.kind {
            ProjectileKind::Grenade if expired => self.explode_grenade(owner, flight.position),
            _ if expired => true,
            ProjectileKind::Rocket => {
                self.burst_rocket(owner, flight.position, wall(self), detonated)
            }
            ProjectileKind::Molotov => self.break_molotov(owner, flight, wall(self)),
            ProjectileKind::LifePack | ProjectileKind::DroppedGrenade => self.collect(flight),
            ProjectileKind::Grenade | ProjectileKind::DroppedWeapon | ProjectileKind::Flame => {
                false
            }
        }
    }

    /// Returns the living player in the lowest slot whose ball is within `radius` of `point`, walls
    /// or not.
    pub(super) fn touching(&self, point: Vec3, radius: f32, except: Option<Slot>) -> Option<Slot> {
        let reach = radius + BABO_RADIUS;
        let mut others = self.game.alive.iter().filter(|&slot| Some(slot) != except);
        others.find(|&slot| {
            self.players[slot].body.position().distance_squared(point) <= reach * reach
        })
    }

    fn explode_grenade(&mut self, owner: Option<Slot>, position: Vec3) -> bool {
        let radius = GRENADE_RADIUS / 2.0;
        self.broadcast(ServerMessage::Explosion { position, normal: Vec3::Z, radius, owner: None });
        if let Some(owner) = owner {
            self.blast(owner, Weapon::Grenade, position, GRENADE_RADIUS, GRENADE_DAMAGE);
        }
        true
    }

    fn burst_rocket(
        &mut self,
        owner: Option<Slot>,
        at: Vec3,
        wall: Option<Hit>,
        detonated: bool,
    ) -> bool {
        let (position, normal) = match (self.touching(at, 0.25, owner), wall) {
            (Some(victim), _) => (self.players[victim].body.position(), Vec3::Z),
            (None, Some(hit)) => (hit.point + 0.1 * hit.normal, hit.normal),
            (None, None) if detonated => (at, Vec3::ZERO),
            (None, None) => return false,
        };
        let radius = self.vars.rocket_blast_radius();
        self.broadcast(ServerMessage::Explosion { position, normal, radius, owner });
        if let Some(owner) = owner {
            let damage = self.vars.rocket_damage;
            self.land_shot(owner, |it| it.blast(owner, Weapon::Bazooka, position, radius, damage));
        }
        true
    }

    /// Sends a client the projectiles that it lacks.
    ///
    /// Each must name an occupied slot, and one whose weapon the client knows. An orphan borrows
    /// another player's; with nobody to borrow from, only what needs no weapon is sent.
    pub(super) fn dump_projectiles(&mut self, to: Slot) {
        let stand_in = (self.players.admitted() - to).iter().next();
        for index in 0..self.game.projectiles.len() {
            let projectile = &mut self.game.projectiles[index];
            let Projectile { id, flight, weapon, .. } = *projectile;
            let inert =
                matches!(flight.kind, ProjectileKind::LifePack | ProjectileKind::DroppedWeapon);
            let Some(owner) = projectile.owner.or(stand_in).or(inert.then_some(to)) else {
                continue;
            };
            if projectile.known_to.contains(to) || projectile.finished {
                continue;
            }
            projectile.known_to.insert(to);
            let (position, velocity) = (flight.position.into(), flight.sent_velocity());
            let throw = Throw { owner, kind: flight.kind, weapon, position, velocity };
            self.send(to, throw.message(id, 0));
        }
    }

    pub(super) fn forget_projectiles_sent_to(&mut self, slot: Slot) {
        for projectile in &mut self.game.projectiles {
            projectile.known_to.remove(slot);
        }
    }

    /// Takes a leaver's projectiles from them, so that the next player in this slot inherits
    /// nothing.
    pub(super) fn disown_projectiles(&mut self, slot: Slot) {
        self.forget_projectiles_sent_to(slot);
        for projectile in &mut self.game.projectiles {
            projectile.owner.take_if(|owner| *owner == slot);
        }
    }
}
