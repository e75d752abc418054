//! Spawning. A client asks once and then waits for ever, so a request is postponed, never discarded.

use bv2_wire::{Audience, GameType, Look, Primary, Secondary, ServerMessage, Slot, Text, Weapon};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::player::{Body, LONG_AGO, Player};
use super::shooting::Firearm;
use super::{Dismissal, Session, Violation};
use crate::arsenal::GRENADES_AT_SPAWN;
use crate::scoring::are_teammates;
use crate::smoothing::Track;
use crate::time::seconds;
use crate::variables::{Assignment, Value};
use crate::{BABO_RADIUS, Countdown, DT};

/// The client's wait starts a little later than ours, but its clock is not ours.
const WAIT_TOLERANCE: f32 = 0.25;
const RESCUE_INTERVAL: u32 = seconds(10);
/// With `sv_spawnType` 1, teams spawn at their flags for this many seconds.
const LADDER_SECONDS: f32 = 10.0;
const CHAMPION_GROUP_SIZE: usize = 5;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct SpawnRequest {
    primary: Primary,
    secondary: Secondary,
    look: Look,
    /// Whether the request waits for the dump that follows a map change, which would undo a spawn
    /// served before it.
    pub awaits_dump: bool,
}

impl Session {
    pub(super) fn request_spawn(
        &mut self,
        slot: Slot,
        primary: Option<Primary>,
        secondary: Option<Secondary>,
        look: Look,
    ) -> Result<(), Violation> {
        if self.vars.validate_weapons && (primary.is_none() || secondary.is_none()) {
            let name = self.speaker(slot);
            let text = Text::concat(&[
                name.as_bytes(),
                b"\x08 was dropped for asking for an invalid weapon",
            ]);
            self.broadcast(ServerMessage::Chat { audience: Audience::Everyone, text });
            self.dismiss(slot, Dismissal::InvalidWeapon);
            return Ok(());
        }
        let player = &mut self.players[slot];
        if !player.has_been_on_team {
            return Err(Violation::NotDue("a spawn for a spectator"));
        }
        let minibot_allowed = self.vars.enable_minibot;
        let secondary = secondary.filter(|&chosen| chosen != Secondary::Minibot || minibot_allowed);
        player.spawn_request = Some(SpawnRequest {
            primary: primary.unwrap_or_default(),
            secondary: secondary.unwrap_or_default(),
            look,
            awaits_dump: false,
        });
        if self.is_playing() {
            self.serve_spawn(slot);
        }
        Ok(())
    }

    /// Returns whether a player may spawn as soon as they are on a team. A newcomer may, unless a
    /// script asks for the original's ways, or reconnecting would be a way round the wait.
    pub(super) fn is_spared_the_wait(&self, slot: Slot) -> bool {
        let (player, house) = (&self.players[slot], &self.house);
        let has_just_left = |&(home, until)| home == player.home && house.frame < until;
        !(self.is_first_edition() || house.scripted || player.has_been_on_team)
            && self.vars.time_to_spawn > 0.0
            && !house.leavers.iter().any(has_just_left)
    }

    pub(super) fn note_leaver(&mut self, leaver: &Player) {
        let (house, wait) = (&mut self.house, (self.vars.time_to_spawn / DT) as u64);
        if leaver.has_been_on_team && !leaver.is_bot {
            house.leavers.retain(|&(home, until)| home != leaver.home && house.frame < until);
            house.leavers.push((leaver.home, house.frame + wait));
        }
    }

    /// Runs a change of team that starts no wait. Clients count the wait themselves, from their copy
    /// of the variable, so this one's copy is 0 while it hears of the change.
    pub(super) fn without_wait(&mut self, slot: Slot, change_team: impl FnOnce(&mut Self)) {
        self.tell_wait(slot, 0.0);
        change_team(self);
        self.tell_wait(slot, self.vars.time_to_spawn);
        self.players[slot].body.ticks_dead = LONG_AGO;
    }

    fn tell_wait(&mut self, slot: Slot, seconds: f32) {
        let assignment = Assignment::new("sv_timeToSpawn", Value::Float(seconds));
        if let Some(line) = assignment.ok().and_then(|it| it.announcement()) {
            self.send(slot, ServerMessage::Variable { line });
        }
    }

    /// Serves the player's request if it has become legal.
    pub(super) fn serve_spawn(&mut self, slot: Slot) {
        let player = &self.players[slot];
        let Some(request) = player.spawn_request else { return };
        if request.awaits_dump || !player.team.plays() {
            return;
        }
        if self.is_alive(slot) && !self.players[slot].body.believed_dead && !self.rescue(slot) {
            // Anything else would be a free heal, refill and teleport.
            self.strike_dead(slot, Weapon::Smg);
        }
        let waited = self.players[slot].body.ticks_dead as f32 * DT;
        if self.is_alive(slot) || waited >= self.vars.time_to_spawn - WAIT_TOLERANCE {
            self.players[slot].look = request.look;
            let point = self.choose_spawn_point(slot);
            self.spawn(slot, point, request.primary, request.secondary);
        }
    }

    /// Returns whether a living player may respawn because they are stuck in a wall.
    fn rescue(&mut self, slot: Slot) -> bool {
        let body = &mut self.players[slot].body;
        // Before the first report, this is the spawn point.
        let stuck = self.game.file.map().is_wall_at(body.track.reported().position);
        let rescued = stuck && body.ticks_since_rescue >= RESCUE_INTERVAL;
        if rescued {
            body.ticks_since_rescue = 0;
        }
        rescued
    }

    pub(super) fn spawn(
        &mut self,
        slot: Slot,
        point: Vec3,
        primary: Primary,
        secondary: Secondary,
    ) {
        self.drop_flag(slot, self.players[slot].body.position());
        self.game.alive.insert(slot);
        let player = &mut self.players[slot];
        let old = std::mem::take(&mut player.body);
        player.body = Body {
            life: 1.0,
            track: Track::at(point),
            firearm: Firearm::new(primary),
            secondary,
            grenades: GRENADES_AT_SPAWN,
            molotovs: 1,
            immunity: Countdown(self.vars.spawn_immunity_time),
            // These outlast a life.
            ticks_since_rescue: old.ticks_since_rescue,
            champion_group: old.champion_group,
            ticks_since_shot: old.ticks_since_shot,
            beam: old.beam,
            shield: old.shield,
            ..Body::default()
        };
        player.spawn_request = None;
        player.record.ticks_idle = 0;
        player.speed.forget_travel();
        player.clock.begin_life();
        let look = player.look;
        self.broadcast(ServerMessage::Spawned {
            slot,
            primary,
            secondary,
            position: point.into(),
            look,
        });
    }

    fn choose_spawn_point(&mut self, slot: Slot) -> Vec3 {
        let game = &self.game;
        let early = self.vars.game_time_limit - game.clock.0 < LADDER_SECONDS;
        let index = match (game.game_type, self.players[slot].team.flag()) {
            (GameType::CaptureTheFlag, Some(flag)) if game.ladder_spawns && early => {
                return self.map().pods()[flag.index()];
            }
            (GameType::Champion, _) => {
                CHAMPION_GROUP_SIZE * self.champion_group(slot)
                    + self.game.dice.below(CHAMPION_GROUP_SIZE)
            }
            _ => self.safest_spawn(slot),
        };
        let spawns = self.map().spawns();
        spawns[index.min(spawns.len() - 1)].with_z(BABO_RADIUS)
    }

    /// Returns the point whose nearest enemy is farthest away; any, if no enemy is alive.
    fn safest_spawn(&mut self, slot: Slot) -> usize {
        let enemies = (self.game.alive - slot)
            .filter(|other| !are_teammates(&self.players, self.game.game_type, slot, other));
        let spawns = self.game.file.map().spawns();
        if enemies.is_empty() {
            return self.game.dice.below(spawns.len());
        }
        let clearance = |point: &Vec3| {
            let gaps = enemies.iter().map(|enemy| self.players[enemy].body.position() - *point);
            gaps.map(|gap| gap.truncate().length_squared()).fold(f32::MAX, f32::min)
        };
        let ranked = spawns.iter().map(clearance).enumerate();
        ranked.min_by(|(_, a), (_, b)| b.total_cmp(a)).map_or(0, |(index, _)| index)
    }

    /// Returns a player's group of spawn points. Each Champion player keeps the lowest group of
    /// spawn points that nobody else holds.
    fn champion_group(&mut self, slot: Slot) -> usize {
        let taken =
            |group| !self.players.matching(|p| p.body.champion_group == Some(group)).is_empty();
        let free = (0..Slot::COUNT).find(|&group| !taken(group)).unwrap_or_default();
        *self.players[slot].body.champion_group.get_or_insert(free)
    }
}
