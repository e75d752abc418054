//! Who is in the game, where they are, and how they live and die.

use bv2_game::arsenal::{LIFE_PACK, NUKE_RADIUS};
use bv2_game::scoring::{Tallies, are_teammates, is_fatal};
use bv2_game::smoothing::{Pose, Track};
use bv2_game::{BABO_RADIUS, Countdown, Variables, seconds};
use bv2_wire::{
    Item, Look, Motion, NetId, PlayerState, Primary, Secondary, Slot, SlotSet, Status, Tally, Team,
    Text,
};
use glam::Vec3;
use smart_default::SmartDefault;

use super::World;

const MINIBOT_TICKS: u32 = seconds(5);
const MINIMAP_SECONDS: f32 = 2.0;

/// Anybody in the game as a client knows them, its own player included.
#[derive(Debug, Clone, SmartDefault)]
pub struct Player {
    /// Their slot, which passes to somebody else once they leave.
    pub slot: Slot,
    /// The number that tells their position reports from those of an earlier holder of the slot.
    pub net_id: NetId,
    /// Their name, which is empty until they are introduced.
    pub name: Text,
    /// Their skin and colours, from their last spawn or change of look.
    pub look: Look,
    /// Their team. A newcomer is a spectator.
    pub team: Team,
    /// Whether they are alive. No message tells of a death: it is worked out from hits.
    #[default(Status::Loading)]
    pub status: Status,
    /// The life left, which has a meaning only while they are alive.
    pub life: f32,
    /// Their figures, counted by this client, and overwritten whenever the server sends one.
    pub tally: Tally,
    /// The damage done to others, in full lives.
    pub damage_dealt: f32,
    /// The round trip; -1 before the first.
    #[default(-1)]
    pub ping_ticks: i16,
    /// The gun in hand, or the last one held.
    pub primary: Primary,
    /// Their secondary, which is unknown until the player is seen to spawn.
    pub secondary: Option<Secondary>,
    /// Their minibot or nuke bot, while it is out.
    pub turret: Option<Turret>,
    /// Where they are shown. It is `None` while they are dead, and for a newcomer until the first
    /// report.
    pub pose: Option<Pose>,
    /// The ticks since their spawn, or since this client first heard of them.
    pub ticks_alive: u32,
    /// What is left of `sv_timeToSpawn` since they died.
    pub respawn_wait: Countdown,
    on_minimap: Countdown,
    track: Option<Track>,
}

/// A minibot or a nuke bot: whichever its owner holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turret {
    /// Its position as last reported, in cells.
    pub position: Vec3,
    /// The point that it faces.
    pub aim: Vec3,
    /// The ticks since this client first saw it.
    pub age_ticks: u32,
}

impl Player {
    pub(super) fn new(slot: Slot, net_id: NetId) -> Self {
        Self { slot, net_id, ..Self::default() }
    }

    pub(super) fn from_state(state: &PlayerState) -> Self {
        let PlayerState { team, status, tally, life, damage_dealt, primary, look, .. } = *state;
        let (name, blank) = (state.name.clone(), Self::new(state.slot, state.net_id));
        Self { name, team, status, tally, life, damage_dealt, primary, look, ..blank }
    }

    /// Returns whether they have a babo in play. Spectators and those still loading have none.
    pub fn is_alive(&self) -> bool {
        self.status == Status::Alive
    }

    /// Returns whether a recent shot or throw shows this player on the enemy's minimap.
    pub fn is_given_away(&self) -> bool {
        !self.on_minimap.is_over()
    }

    pub(super) fn give_away(&mut self) {
        self.on_minimap = Countdown(MINIMAP_SECONDS);
    }

    pub(super) fn spawn(&mut self, at: Vec3, primary: Primary, secondary: Secondary, look: Look) {
        (self.status, self.life, self.ticks_alive) = (Status::Alive, 1.0, 0);
        (self.primary, self.secondary, self.look) = (primary, Some(secondary), look);
        let track = Track::at(at);
        (self.pose, self.track, self.turret) = (Some(track.pose()), Some(track), None);
    }

    pub(super) fn follow(&mut self, motion: Motion) {
        if self.is_alive() && motion.net_id == self.net_id {
            let position = motion.position.get();
            let pose = Pose { position, velocity: motion.velocity.get(), aim: motion.aim.get() };
            self.track.get_or_insert_with(|| Track::at(position)).report(motion.frame, pose);
        }
    }

    /// Places the client's own babo, which needs no smoothing.
    pub(crate) fn stand(&mut self, pose: Pose) {
        let position = pose.position.with_z(BABO_RADIUS);
        (self.pose, self.track) = (Some(Pose { position, ..pose }), None);
    }

    pub(super) fn pick_up(&mut self, item: Item) {
        match item {
            Item::LifePack => self.life = (self.life + LIFE_PACK).min(1.0),
            Item::Weapon(primary) => self.primary = primary,
            Item::Grenade => {}
        }
    }

    pub(super) fn place_turret(&mut self, position: Vec3, aim: Vec3) {
        let age_ticks = self.turret.map_or(0, |turret| turret.age_ticks);
        self.turret = self.is_alive().then_some(Turret { position, aim, age_ticks });
    }

    pub(super) fn lose_nuke_to(&mut self, explosion_radius: f32) {
        self.turret.take_if(|_| explosion_radius >= NUKE_RADIUS);
    }

    pub(crate) fn die(&mut self, respawn_seconds: f32) {
        (self.status, self.respawn_wait) = (Status::Dead, Countdown(respawn_seconds));
        (self.pose, self.track, self.turret) = (None, None, None);
    }

    pub(super) fn start_over(&mut self) {
        self.die(0.0);
        (self.tally, self.damage_dealt) = (Tally::default(), 0.0);
    }

    pub(super) fn tick(&mut self, variables: &Variables) {
        self.on_minimap.tick();
        if !self.is_alive() {
            self.respawn_wait.tick();
            return;
        }
        self.ticks_alive = self.ticks_alive.saturating_add(1);
        if let Some(track) = &mut self.track {
            track.tick();
            self.pose = Some(track.pose());
        }
        self.primary = variables.usable_primary(self.primary);
        self.secondary = self.secondary.map(|held| variables.usable_secondary(held));
        // No message ends a minibot.
        let is_minibot = self.secondary == Some(Secondary::Minibot);
        self.turret.take_if(|turret| {
            turret.age_ticks = turret.age_ticks.saturating_add(1);
            is_minibot && turret.age_ticks > MINIBOT_TICKS
        });
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Roster {
    slots: [Option<Box<Player>>; Slot::COUNT],
    seated: SlotSet,
}

impl Roster {
    pub fn seat(&mut self, player: Player) {
        let slot = player.slot;
        self.seated.insert(slot);
        self.slots[slot.index()] = Some(Box::new(player));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.slots.iter_mut().flatten().map(Box::as_mut)
    }
}

impl Tallies for Roster {
    fn team(&self, slot: Slot) -> Team {
        self.slots[slot.index()].as_ref().map_or(Team::Spectator, |player| player.team)
    }

    fn tally(&mut self, slot: Slot) -> &mut Tally {
        &mut self.slots[slot.index()].as_mut().expect("only seated players are booked").tally
    }
}

impl World {
    /// Returns the player in a slot, if there is one.
    pub fn player(&self, slot: Slot) -> Option<&Player> {
        self.players.slots[slot.index()].as_deref()
    }

    /// Returns everybody, in slot order.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.seated.iter().filter_map(|slot| self.player(slot))
    }

    /// Returns whether two different players are on the same side of a team game.
    pub fn are_teammates(&self, one: Slot, other: Slot) -> bool {
        are_teammates(&self.players, self.game_type, one, other)
    }

    pub(crate) fn update(&mut self, slot: Slot, change: impl FnOnce(&mut Player)) {
        if let Some(player) = &mut self.players.slots[slot.index()] {
            change(player);
        }
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        self.drop_flag(slot);
        self.players.slots[slot.index()] = None;
        self.players.seated.remove(slot);
    }

    pub(super) fn change_team(&mut self, slot: Slot, team: Team) {
        if self.players.team(slot) != team {
            self.lay_to_rest(slot);
            self.update(slot, |player| player.team = team);
        }
    }

    pub(super) fn hit(&mut self, victim: Slot, attacker: Slot, life_left: f32) {
        let (Some(target), Some(_)) = (self.player(victim), self.player(attacker)) else { return };
        let spared = self.are_teammates(victim, attacker) && !self.variables.friendly_fire;
        if !target.is_alive() || spared {
            return;
        }
        let loss = target.life - life_left.max(0.0);
        self.update(victim, |player| player.life = life_left);
        if attacker != victim {
            self.update(attacker, |player| player.damage_dealt += loss);
        }
        if is_fatal(life_left) {
            self.teams.book_kill(&mut self.players, self.game_type, attacker, victim);
            self.lay_to_rest(victim);
        }
    }

    fn lay_to_rest(&mut self, slot: Slot) {
        self.drop_flag(slot);
        let wait = self.variables.time_to_spawn;
        self.update(slot, |player| player.die(wait));
    }
}
