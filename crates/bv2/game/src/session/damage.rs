//! Losing life, and dying.

use bv2_wire::{ServerMessage, Slot, Velocity, Weapon};
use glam::Vec3;

use super::player::Record;
use super::{Event, Session};
use crate::scoring::{are_teammates, is_fatal};

/// A shield or spawn immunity works while its countdown is above this.
const SHIELD_FADES: f32 = 0.6;
const IMMUNITY_FADES: f32 = 0.3;
const NUKE_DAMAGE: f32 = 8.0;

impl Session {
    pub(super) fn hurt(&mut self, victim: Slot, attacker: Slot, weapon: Weapon, amount: f32) {
        if !self.is_alive(victim) {
            return;
        }
        let amount = self.after_protection(victim, weapon, amount);
        let friendly = are_teammates(&self.players, self.game.game_type, victim, attacker);
        let lands = !friendly || self.vars.friendly_fire;
        if lands {
            self.wound(victim, attacker, weapon, amount);
        }
        let fatal = lands && is_fatal(self.players[victim].body.life);
        if friendly && self.vars.reflected_damage {
            self.hurt(attacker, attacker, weapon, amount);
            // Clients give the attacker the victim's life here, and so have already buried both.
            if fatal && self.is_alive(attacker) {
                self.strike_dead(attacker, weapon);
            }
        }
        if fatal {
            self.die(victim, attacker, weapon);
        }
    }

    fn after_protection(&self, victim: Slot, weapon: Weapon, amount: f32) -> f32 {
        let body = &self.players[victim].body;
        if self.vars.is_instagib()
            && !matches!(weapon, Weapon::Grenade | Weapon::Molotov | Weapon::Knives)
        {
            body.life
        } else if body.immunity.0 > IMMUNITY_FADES {
            0.0
        } else if body.shield.0 > SHIELD_FADES {
            amount / 2.0
        } else {
            amount
        }
    }

    fn wound(&mut self, victim: Slot, attacker: Slot, weapon: Weapon, amount: f32) {
        let life = self.players[victim].body.life;
        if attacker != victim {
            let is_enemy = !are_teammates(&self.players, self.game.game_type, victim, attacker);
            let record = &mut self.players[attacker].record;
            record.damage_dealt += amount.min(life);
            record.wounds = record.wounds.wrapping_add(is_enemy.into());
        }
        self.players[victim].body.life = life - amount;
        self.announce_hit(victim, attacker, weapon, life - amount);
    }

    /// Runs what one shot does, and counts a hit if it struck any enemy.
    pub(super) fn land_shot(&mut self, shooter: Slot, effect: impl FnOnce(&mut Self)) {
        let before = self.players[shooter].record.wounds;
        effect(self);
        let Record { shots, wounds, .. } = &mut self.players[shooter].record;
        // A rocket may land after a change of team has cleared the figures.
        shots.hit = shots.fired.min(shots.hit + u32::from(*wounds != before));
    }

    pub(super) fn announce_hit(&mut self, victim: Slot, attacker: Slot, weapon: Weapon, life: f32) {
        // Clients read exactly -1 as "subtract the weapon's base damage".
        let life_left = if life == -1.0 { life.next_down() } else { life };
        self.broadcast(ServerMessage::Hit {
            victim,
            attacker,
            weapon,
            life_left,
            push: Velocity([0, 0, 1]),
        });
    }

    /// Kills a player by a suicide that no shield or immunity prevents.
    pub(super) fn strike_dead(&mut self, slot: Slot, weapon: Weapon) {
        self.wound(slot, slot, weapon, self.players[slot].body.life);
        self.die(slot, slot, weapon);
    }

    fn die(&mut self, victim: Slot, killer: Slot, weapon: Weapon) {
        self.game.teams.book_kill(&mut self.players, self.game.game_type, killer, victim);
        self.drop_belongings(victim);
        self.lay_to_rest(victim);
        self.players[victim].body.fell_fighting = true;
        if self.vars.show_kills {
            let [killer, victim] = [killer, victim].map(|slot| self.players[slot].name.clone());
            self.report(Event::Killed { killer, victim, weapon });
        }
    }

    /// Does what every kind of death has in common, and starts the wait for the next spawn.
    pub(super) fn lay_to_rest(&mut self, slot: Slot) {
        self.game.alive.remove(slot);
        let body = &mut self.players[slot].body;
        (body.ticks_dead, body.fell_fighting, body.turret) = (0, false, None);
        let position = body.position();
        self.drop_flag(slot, position);
    }

    /// Hurts all in sight of `centre`, less the farther they are. The attacker is not spared.
    pub(super) fn blast(
        &mut self,
        attacker: Slot,
        weapon: Weapon,
        centre: Vec3,
        radius: f32,
        damage: f32,
    ) {
        for victim in self.game.alive {
            let position = self.players[victim].body.position();
            let distance = centre.distance(position);
            if distance < radius && self.map().is_clear(centre, position) {
                self.hurt(victim, attacker, weapon, damage * (1.0 - distance / radius));
            }
        }
    }

    /// Sets off a nuke. `bot_of` is the player whose nuke bot this was, if it was one.
    pub(super) fn nuke(&mut self, attacker: Slot, position: Vec3, bot_of: Option<Slot>) {
        let radius = self.vars.nuke_radius;
        self.broadcast(ServerMessage::Explosion {
            position,
            normal: Vec3::Z,
            radius,
            owner: bot_of,
        });
        self.blast(attacker, Weapon::Nuke, position, radius, NUKE_DAMAGE);
    }
}
