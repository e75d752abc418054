//! Molotovs, and the flames that they leave.

use bv2_map::Hit;
use bv2_wire::{ProjectileKind, ServerMessage, Slot, Sound, SoundCue, Weapon};
use glam::Vec3;

use super::Session;
use super::projectiles::Throw;
use crate::Countdown;
use crate::flight::Flight;

const RADIUS: f32 = 0.5;
const DAMAGE: f32 = 0.15;
const BURN_INTERVAL: u32 = 20;
/// A new flame does not catch its thrower for this many ticks.
const THROWER_SPARED: u32 = 15;
const RIDE_SECONDS: f32 = 3.0;
const PAUSE_SECONDS: f32 = 1.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Flame {
    age: u32,
    landed: bool,
    carrier: Option<Slot>,
    /// While this runs, the flame catches nobody new.
    busy: Countdown,
}

impl Session {
    /// Breaks the bottle if it has met a player or a surface.
    pub(super) fn break_molotov(
        &mut self,
        owner: Option<Slot>,
        bottle: Flight,
        wall: Option<Hit>,
    ) -> bool {
        let (position, splash) = match (self.touching(bottle.position, 0.25, owner), wall) {
            (Some(_), _) => (bottle.position, Vec3::ZERO),
            (None, Some(hit)) => {
                let dice = &mut self.game.dice;
                let jitter = Vec3::new(
                    dice.between(-1.0, 1.0),
                    dice.between(-1.0, 1.0),
                    dice.between(0.0, 1.0),
                );
                (hit.point + 0.1 * hit.normal, (bottle.velocity / 2.0).reflect(hit.normal) + jitter)
            }
            (None, None) => return false,
        };
        let cell = position.to_array().map(|axis| axis as u8);
        self.broadcast(ServerMessage::Sound {
            cue: SoundCue { sound: Sound::Molotov, volume: 250, range: 5, cell },
        });
        if let Some(owner) = owner {
            for velocity in [Vec3::ZERO.into(), splash.into()] {
                let (kind, weapon) = (ProjectileKind::Flame, Weapon::Molotov);
                self.create(Throw { owner, kind, weapon, position: position.into(), velocity }, 0);
            }
        }
        true
    }

    pub(super) fn run_flame(&mut self, index: usize) {
        let projectile = &self.game.projectiles[index];
        let (owner, mut flight, mut flame) =
            (projectile.owner, projectile.flight, projectile.flame);
        flame.age += 1;
        let free = flame.busy.tick();

        match flame.carrier {
            // A flame stays where its carrier died.
            Some(carrier) if !self.is_alive(carrier) => {
                (flame.carrier, flame.landed) = (None, true);
            }
            Some(_) if free => {
                flame =
                    Flame { age: flame.age, busy: Countdown(PAUSE_SECONDS), ..Flame::default() };
                self.announce_carrier(index, None);
            }
            Some(carrier) => flight.position = self.players[carrier].body.position(),
            None => {
                if !flame.landed {
                    flame.landed = flight.settle(self.map());
                }
                let spared = owner.filter(|_| flame.age <= THROWER_SPARED);
                if free && let Some(carrier) = self.touching(flight.position, RADIUS, spared) {
                    (flame.carrier, flame.busy) = (Some(carrier), Countdown(RIDE_SECONDS));
                    flight.velocity = Vec3::ZERO;
                    self.announce_carrier(index, Some(carrier));
                }
            }
        }

        let projectile = &mut self.game.projectiles[index];
        (projectile.flight, projectile.flame) = (flight, flame);
        if let Some(owner) = owner.filter(|_| flame.age.is_multiple_of(BURN_INTERVAL)) {
            self.blast(owner, Weapon::Molotov, flight.position, RADIUS, DAMAGE);
        }
    }

    /// Tells clients who carries a flame. The message names the flame by its place in the list, and
    /// not every client has the same list.
    fn announce_carrier(&mut self, flame: usize, carrier: Option<Slot>) {
        for client in self.game.projectiles[flame].known_to {
            let earlier = self.game.projectiles[..flame].iter();
            let index =
                earlier.filter(|projectile| projectile.known_to.contains(client)).count() as u16;
            self.send(client, ServerMessage::FlameSticks { index, carrier });
        }
    }
}
