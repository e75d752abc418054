//! What each message looks like.
//!
//! A server echoes the player's own shots and secondaries, and alone knows where a ray ends and whom
//! it hurts. So only the muzzle flash and the knives can be shown early, and their echoes then skip them.

use bv2_game::arsenal::NUKE_RADIUS;
use bv2_game::scoring::is_fatal;
use bv2_player::{Client, Player};
use bv2_wire::{
    ClientMessage, FlagState, Gun, Item, Primary, ProjectileKind, Secondary, ServerMessage, Slot,
    Sound, Weapon,
};
use glam::Vec3;

use super::Stage;
use super::cast::{Actor, LONG_AGO, look_of};
use super::mesh::{glow, rgb};
use super::props::TEAMS;
use super::skins::colours;

const MOST_SHAKE: f32 = 2.5;

impl Stage {
    /// Shows the effects of a message. Call it just before the client gets the message.
    pub fn observe(&mut self, message: &ServerMessage, client: &Client) {
        use ServerMessage::*;

        let (world, Some(map)) = (client.world(), client.map()) else { return };
        let foreseen = |slot| self.hears_own && client.slot() == Some(slot);
        match *message {
            Shot { shooter, victim, muzzle, gun, from, to, normal } => {
                if !foreseen(shooter) && gun != Gun::Minibot {
                    self.fire(world.player(shooter), muzzle);
                }
                let ends = [from.get(), to.get()];
                self.trace(world.player(shooter), gun, muzzle, ends);
                if victim.is_none()
                    && gun != Gun::Held(Primary::FlameThrower)
                    && normal.get() != Vec3::ZERO
                {
                    self.effects.ricochet(gun, ends[1], normal.get());
                }
            }
            Projectile { owner, kind: ProjectileKind::Rocket, .. } => {
                self.fire(world.player(owner), 0)
            }
            UsedSecondary { slot } => self.use_secondary(world.player(slot), foreseen(slot)),
            Hit { victim, attacker, weapon, life_left, .. } => {
                self.hit(client, [victim, attacker], weapon, life_left);
            }
            Explosion { position, radius, .. }
                if position.abs().cmplt(Vec3::splat(1000.0)).all() =>
            {
                if radius >= NUKE_RADIUS {
                    self.effects.nuke(position, radius.min(12.0));
                } else if radius > 0.0 {
                    self.effects.explosion(position, (0.75 + radius / 4.0).min(radius));
                }
            }
            ProjectileGone { id } => {
                let mut things = self.cast.things.iter();
                if let Some(bottle) =
                    things.find(|thing| thing.id == id && thing.kind == ProjectileKind::Molotov)
                {
                    self.effects.shatter(bottle.motion.at(1.0).position);
                }
            }
            Spawned { slot, position, .. } => {
                let actor = &mut self.cast.actors[slot.index()];
                *actor = Actor::default();
                actor.since.spawn = 0.0;
                let team = world.player(slot).and_then(|player| player.team.flag());
                let team = team.filter(|_| world.game_type.has_teams());
                let colour = rgb(team.map_or(0xbfeaff, |team| TEAMS[team.index()]));
                self.effects.sparkle(position.get(), 1.0, colour);
            }
            PickedUp { slot, item } => {
                let colour = rgb(if item == Item::LifePack { 0x4ff28a } else { 0xffd24f });
                self.position_of(slot, 1.0).inspect(|&at| self.effects.sparkle(at, 0.6, colour));
            }
            FlagChanged { flag, state, by } if world.flags[flag.index()].state != state => {
                let captured = matches!(world.flags[flag.index()].state, FlagState::Carried(_));
                let radius = if captured && state == FlagState::Home { 2.6 } else { 1.1 };
                let at = self.position_of(by, 1.0).unwrap_or(map.pods()[flag.index()]);
                self.effects.sparkle(at, radius, rgb(TEAMS[flag.index()]));
            }
            TurretPlaced { position, .. } => {
                self.effects.ripple(position.get(), 0.4, [0.1, 0.6], glow(Vec3::ONE, 0.7));
            }
            _ => {}
        }
    }

    /// Shows the effects of a message that the client sends, so that the player's own gun flashes
    /// without waiting for the server. A stage that is never told shows the echo instead.
    pub fn observe_own(&mut self, message: &ClientMessage, client: &Client) {
        self.hears_own = true;
        let Some(me) = client.me() else { return };
        let since = &mut self.cast.actors[me.slot.index()].since;
        match *message {
            ClientMessage::Shoot { muzzle, .. } => self.fire(Some(me), muzzle),
            ClientMessage::UseSecondary { .. } if me.secondary == Some(Secondary::Knives) => {
                since.stab = 0.0
            }
            ClientMessage::Sound { cue } if cue.sound == Sound::PhotonCharge => since.charge = 0.0,
            _ => {}
        }
    }

    fn fire(&mut self, shooter: Option<&Player>, muzzle: u8) {
        let Some(shooter) = shooter else { return };
        let since = &mut self.cast.actors[shooter.slot.index()].since;
        // A shotgun's pellets and a sniper's rays come as a message each.
        if std::mem::replace(&mut since.shot, 0.0) == 0.0 {
            return;
        }
        since.charge = LONG_AGO;
        if let Some((at, ahead)) = self.cast.muzzle(shooter, muzzle, 1.0) {
            self.effects.muzzle_flash(Gun::Held(shooter.primary), at, ahead);
        }
    }

    fn trace(&mut self, shooter: Option<&Player>, gun: Gun, muzzle: u8, [from, to]: [Vec3; 2]) {
        // The shooter has moved on since, and the trace should still leave the gun. A photon beam
        // stays where it hurts.
        let drawn =
            shooter.and_then(|shooter| self.cast.muzzle(shooter, muzzle, 1.0)).map(|(at, _)| at);
        let near =
            drawn.filter(|at| at.distance(from) < from.distance(to).min(2.0) / 2.0).unwrap_or(from);
        match gun {
            Gun::Held(Primary::FlameThrower) => self.effects.flame_jet([near, to]),
            Gun::Held(Primary::PhotonRifle) => self.effects.tracers.add(gun, [from, to]),
            Gun::Held(_) => self.effects.tracers.add(gun, [near, to]),
            Gun::Minibot => {
                let ahead = (to - from).normalize_or_zero();
                self.effects.muzzle_flash(gun, from + ahead * 0.25, ahead);
                self.effects.tracers.add(gun, [from, to]);
            }
        }
    }

    fn use_secondary(&mut self, user: Option<&Player>, foreseen: bool) {
        let Some(user) = user else { return };
        let since = &mut self.cast.actors[user.slot.index()].since;
        match user.secondary {
            Some(Secondary::Knives) if !foreseen => since.stab = 0.0,
            Some(Secondary::Shield) => since.shield = 0.0,
            _ => {}
        }
    }

    fn hit(
        &mut self,
        client: &Client,
        [victim, attacker]: [Slot; 2],
        weapon: Weapon,
        life_left: f32,
    ) {
        let world = client.world();
        let (Some(player), Some(at)) = (world.player(victim), self.position_of(victim, 1.0)) else {
            return;
        };
        let spared = world.are_teammates(victim, attacker) && !world.variables.friendly_fire;
        if spared || !player.is_alive() {
            return;
        }
        let (loss, colours) = (player.life - life_left.max(0.0), colours(&look_of(player, world)));
        if is_fatal(life_left) {
            self.effects.burst(at, colours);
        } else if loss > 0.0 {
            let away = self.position_of(attacker, 1.0).map_or(Vec3::ZERO, |from| at - from);
            self.effects.wound(at, away.normalize_or_zero(), loss.min(1.0), colours[0]);
            self.cast.actors[victim.index()].since.hit = 0.0;
        }
        let base_damage = match weapon {
            Weapon::Bazooka => 0.75,
            Weapon::Grenade => 1.5,
            Weapon::Nuke => 8.0,
            _ => return,
        };
        if client.slot() == Some(victim) {
            self.shaking =
                (self.shaking + (2.0 - life_left / base_damage).max(0.0)).min(MOST_SHAKE);
        }
    }
}
