//! When each weapon may be used. Reloading, overheating and charging exist only on the client.

use bv2_game::arsenal::{GRENADES_AT_SPAWN, MOST_GRENADES, gun};
use bv2_game::{Countdown, DT, Variables};
use bv2_wire::{Primary, ProjectileKind, Secondary, Sound, Weapon};
use glam::{Vec3, vec3};

use crate::{Loadout, Player, World};

/// The hand's offset right, forward and up from the point of the floor under the babo. Muzzles are
/// measured alike.
pub(super) const THROWING_HAND: Vec3 = vec3(0.151, 0.0, 0.218);

const DRAW_SECONDS: f32 = 1.0;
const THROW_SECONDS: f32 = 1.0;
const SHELLS: u8 = 6;
const RELOAD_SECONDS: f32 = 3.0;
const HEAT_PER_SHOT: f32 = 0.052;
const COOLING_PER_SECOND: f32 = 0.25;
const COOL_ENOUGH: f32 = 0.5;
const CHARGE_FRAMES: u8 = 16;
const ARMING_SECONDS: f32 = 0.25;

/// What a button has set off.
#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    Fire { recoil: f32 },
    Throw(Weapon, ProjectileKind),
    Sound(Sound),
    UseSecondary,
    PickUp,
}

/// All that a babo carries.
#[derive(Debug, Clone, Default)]
pub struct Weapons {
    firearm: Firearm,
    /// The secondary that it spawned with, unless the server has since disabled it.
    pub secondary: Secondary,
    secondary_delay: f32,
    secondary_wait: Countdown,
    throw_wait: Countdown,
    /// How many grenades are left, up to [`MOST_GRENADES`].
    pub grenades: u8,
    /// How many molotovs are left: one at the spawn, and none once it is thrown.
    pub molotovs: u8,
    /// The ID of the own rocket, from its echo until it is gone. Meanwhile the trigger sets it off.
    pub rocket: Option<i32>,
    sound: Option<Sound>,
    charge_sound_wait: Countdown,
}

#[derive(Debug, Clone, Default)]
struct Firearm {
    primary: Primary,
    recoil: f32,
    wait: Countdown,
    muzzle: u8,
    shells: u8,
    /// A shot on the very frame that a reload ends costs no shell.
    just_reloaded: bool,
    reserve: f32,
    overheated: bool,
    charge_frames: u8,
}

impl Firearm {
    fn new(primary: Primary, variables: &Variables) -> Self {
        let recoil = match primary {
            Primary::FlameThrower => 0.0,
            Primary::Smg => 0.5,
            Primary::DualMachineGun => 0.8,
            Primary::ChainGun if variables.is_pro() => 1.0,
            Primary::ChainGun => 2.0,
            Primary::Shotgun | Primary::Sniper | Primary::Bazooka => 3.0,
            Primary::PhotonRifle => 5.0,
        };
        Self {
            primary,
            recoil,
            wait: Countdown(DRAW_SECONDS),
            shells: SHELLS,
            reserve: 1.0,
            ..Self::default()
        }
    }

    fn tick(&mut self) {
        self.just_reloaded = self.wait.tick() && self.shells == 0;
        if self.just_reloaded {
            self.shells = SHELLS;
        }
        self.reserve = (self.reserve + COOLING_PER_SECOND * DT).min(1.0);
        self.overheated &= self.reserve <= COOL_ENOUGH;
    }

    fn fire(&mut self, variables: &Variables) {
        self.wait = Countdown(gun(self.primary).delay);
        self.muzzle = (self.muzzle + 1) % self.primary.muzzles();
        self.charge_frames = 0;
        match self.primary {
            Primary::Shotgun if variables.shotgun_reloads && !self.just_reloaded => {
                self.shells -= 1;
                if self.shells == 0 {
                    self.wait = Countdown(RELOAD_SECONDS);
                }
            }
            Primary::ChainGun => {
                self.overheated = self.reserve < HEAT_PER_SHOT;
                self.reserve = (self.reserve - HEAT_PER_SHOT).max(0.0);
            }
            _ => {}
        }
    }
}

fn secondary_delay(secondary: Secondary, world: &World) -> f32 {
    match secondary {
        Secondary::Knives | Secondary::Minibot => 1.0,
        Secondary::Shield if world.variables.is_pro() => 2.5,
        Secondary::Shield => 3.0,
        Secondary::Nuke => world.nuke_delay,
    }
}

impl Weapons {
    pub(super) fn new(loadout: Loadout, world: &World) -> Self {
        Self {
            firearm: Firearm::new(loadout.primary, &world.variables),
            secondary: loadout.secondary,
            secondary_delay: secondary_delay(loadout.secondary, world),
            grenades: GRENADES_AT_SPAWN,
            molotovs: 1,
            ..Self::default()
        }
    }

    /// Returns the gun in hand, which a pick-up or the server's rules can change during a life.
    pub fn primary(&self) -> Primary {
        self.firearm.primary
    }

    /// Returns what a chain gun has left before it overheats, from 1 to 0.
    pub fn reserve(&self) -> f32 {
        self.firearm.reserve
    }

    /// Returns whether a chain gun has run out of reserve. It fires again once half is back.
    pub fn is_overheated(&self) -> bool {
        self.firearm.overheated
    }

    /// Returns what a shotgun can fire before it reloads.
    pub fn shells(&self) -> u8 {
        self.firearm.shells
    }

    /// Returns how far a photon rifle has charged, from 0 to 1.
    pub fn charge(&self) -> f32 {
        f32::from(self.firearm.charge_frames) / f32::from(CHARGE_FRAMES)
    }

    /// Returns the part of the secondary's delay that is left, from 1 to 0.
    pub fn secondary_cooldown(&self) -> f32 {
        (self.secondary_wait.0 / self.secondary_delay.max(DT)).min(1.0)
    }

    /// Returns the time until the gun can fire or a grenade can be thrown.
    pub fn seconds_until_ready(&self) -> f32 {
        self.firearm.wait.0.max(self.throw_wait.0).max(self.secondary_wait.0)
    }

    /// Returns whether every wait is over. An overheated chain gun still does not fire.
    pub fn is_ready(&self) -> bool {
        self.seconds_until_ready() <= 0.0
    }

    pub(super) fn muzzle(&self) -> u8 {
        self.firearm.muzzle
    }

    pub(super) fn muzzle_offset(&self) -> Vec3 {
        match (self.firearm.primary, self.firearm.muzzle) {
            (Primary::Smg, _) => vec3(0.165, 0.398, 0.249),
            (Primary::Shotgun, _) => vec3(0.079, 0.548, 0.249),
            (Primary::Sniper, _) => vec3(0.122, 0.633, 0.249),
            (Primary::DualMachineGun, 0) => vec3(-0.224, 0.398, 0.253),
            (Primary::DualMachineGun, _) => vec3(0.224, 0.398, 0.249),
            (Primary::ChainGun, 0) => vec3(0.302, 0.398, 0.249),
            (Primary::ChainGun, 1) => vec3(0.252, 0.398, 0.199),
            (Primary::ChainGun, 2) => vec3(0.202, 0.398, 0.249),
            (Primary::ChainGun, _) => vec3(0.252, 0.398, 0.299),
            (Primary::Bazooka, _) => vec3(0.176, 0.400, 0.420),
            (Primary::PhotonRifle, _) => vec3(0.143, 0.288, 0.250),
            (Primary::FlameThrower, _) => vec3(0.196, 0.349, 0.249),
        }
    }

    pub(super) fn tick(&mut self) {
        self.firearm.tick();
        self.secondary_wait.tick();
        self.throw_wait.tick();
        self.charge_sound_wait.tick();
    }

    pub(super) fn take_up(&mut self, primary: Primary, world: &World) {
        self.firearm = Firearm::new(primary, &world.variables);
    }

    pub(super) fn add_grenade(&mut self) {
        self.grenades = (self.grenades + 1).min(MOST_GRENADES);
    }

    /// Swaps whatever the world has replaced because it is disabled.
    pub(super) fn follow_rules(&mut self, me: &Player, world: &World) {
        if me.primary != self.primary() {
            self.take_up(me.primary, world);
        }
        if let Some(secondary) = me.secondary.filter(|&held| held != self.secondary) {
            (self.secondary, self.secondary_delay) = (secondary, secondary_delay(secondary, world));
        }
    }

    pub(super) fn work_trigger(&mut self, held: bool, variables: &Variables) -> Option<Action> {
        let (ready, firearm) = (self.is_ready(), &mut self.firearm);
        if !held {
            firearm.charge_frames = 0;
            return None;
        }
        match firearm.primary {
            // The remote trigger is the launch request again.
            Primary::Bazooka if self.rocket.is_some() => {
                let armed = firearm.wait.0 <= gun(Primary::Bazooka).delay - ARMING_SECONDS;
                let hands_free = self.throw_wait.is_over() && self.secondary_wait.is_over();
                (armed && hands_free).then_some(Action::Fire { recoil: 0.0 })
            }
            _ if !ready || firearm.overheated => None,
            Primary::PhotonRifle if firearm.charge_frames < CHARGE_FRAMES => {
                if firearm.charge_frames == 0 && self.charge_sound_wait.is_over() {
                    (self.sound, self.charge_sound_wait) =
                        (Some(Sound::PhotonCharge), Countdown(1.0));
                }
                firearm.charge_frames += 1;
                None
            }
            _ => {
                firearm.fire(variables);
                self.sound = firearm.overheated.then_some(Sound::Overheat);
                Some(Action::Fire { recoil: firearm.recoil })
            }
        }
    }

    pub(super) fn take_sound(&mut self) -> Option<Action> {
        self.sound.take().map(Action::Sound)
    }

    pub(super) fn use_secondary(&mut self, wanted: bool) -> Option<Action> {
        (wanted && self.throw_wait.is_over() && self.secondary_wait.is_over()).then(|| {
            self.secondary_wait = Countdown(self.secondary_delay);
            Action::UseSecondary
        })
    }

    pub(super) fn throw_grenade(&mut self, wanted: bool) -> Option<Action> {
        (wanted && self.grenades > 0 && self.is_ready()).then(|| {
            (self.grenades, self.throw_wait) = (self.grenades - 1, Countdown(THROW_SECONDS));
            Action::Throw(Weapon::Grenade, ProjectileKind::Grenade)
        })
    }

    /// Throws the molotov. Unlike a grenade, it does not wait for the secondary.
    pub(super) fn throw_molotov(&mut self, wanted: bool) -> Option<Action> {
        let ready = self.firearm.wait.is_over() && self.throw_wait.is_over();
        (wanted && self.molotovs > 0 && ready).then(|| {
            (self.molotovs, self.throw_wait) = (self.molotovs - 1, Countdown(THROW_SECONDS));
            Action::Throw(Weapon::Molotov, ProjectileKind::Molotov)
        })
    }
}
