//! What the screen and the minimap show. The mirror holds everybody's position, so this is the only
//! part of a bot that may read it.

use bv2_game::{BABO_RADIUS, DT, Variables};
use bv2_map::Map;
use bv2_wire::{Flag, FlagState, GameType, Secondary, Slot};
use glam::Vec2;

use crate::{Babo, Camera, Client, Player, Projectile, World};

/// Another babo, as seen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sighting {
    pub slot: Slot,
    pub position: Vec2,
    pub velocity: Vec2,
    pub carries_flag: bool,
    /// Whether it has only just spawned, and cannot be hurt yet.
    pub is_immune: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Senses<'a> {
    pub me: &'a Player,
    pub babo: &'a Babo,
    pub position: Vec2,
    pub map: &'a Map,
    pub camera: &'a Camera,
    pub variables: &'a Variables,
    world: &'a World,
}

impl<'a> Senses<'a> {
    /// Looks at a client's screen, or returns `None` unless it is alive in a running game.
    pub fn of(client: &'a Client) -> Option<Self> {
        let (world, babo) = (client.world(), client.babo()?);
        (client.is_in_game() && world.is_playing()).then_some(Self {
            me: client.me()?,
            babo,
            position: babo.position.truncate(),
            map: client.map()?,
            camera: client.camera(),
            variables: &world.variables,
            world,
        })
    }

    fn sight(&self, player: &Player) -> Option<Sighting> {
        let pose = player.pose.filter(|_| player.slot != self.me.slot)?;
        let immunity_left = self.variables.spawn_immunity_time - player.ticks_alive as f32 * DT;
        Some(Sighting {
            slot: player.slot,
            position: pose.position.truncate(),
            velocity: pose.velocity.truncate(),
            carries_flag: self.world.flag_carried_by(player.slot).is_some(),
            is_immune: immunity_left > 0.5 && !self.variables.is_instagib(),
        })
    }

    fn is_teammate(&self, player: &Player) -> bool {
        self.world.are_teammates(self.me.slot, player.slot)
    }

    /// Returns that enemy, if on the screen.
    pub fn enemy(&self, slot: Slot) -> Option<Sighting> {
        let player = self.world.player(slot).filter(|player| !self.is_teammate(player))?;
        self.sight(player).filter(|seen| self.camera.shows(seen.position))
    }

    /// Returns the enemies on the screen, behind walls or not.
    pub fn enemies(&self) -> impl Iterator<Item = Sighting> {
        self.world.players().filter_map(|player| self.enemy(player.slot))
    }

    /// Returns where the enemies on the screen are, and those whom a shot has put on the minimap.
    pub fn known_enemies(&self) -> impl Iterator<Item = Vec2> {
        self.world.players().filter(|player| !self.is_teammate(player)).filter_map(|player| {
            let position = self.sight(player)?.position;
            (player.is_given_away() || self.camera.shows(position)).then_some(position)
        })
    }

    /// Returns the living teammates, whom the minimap always shows.
    pub fn teammates(&self) -> impl Iterator<Item = Sighting> {
        self.world.players().filter(|p| self.is_teammate(p)).filter_map(|p| self.sight(p))
    }

    /// Returns whether a teammate is alive.
    pub fn has_help(&self) -> bool {
        self.teammates().next().is_some()
    }

    /// Returns how many teammates the scoreboard has in lower slots.
    pub fn rank_in_team(&self) -> usize {
        self.world.players().filter(|p| self.is_teammate(p) && p.slot < self.me.slot).count()
    }

    /// Returns the projectiles on the screen.
    pub fn projectiles(&self) -> impl Iterator<Item = &'a Projectile> {
        let all = self.world.projectiles.iter();
        all.filter(|projectile| self.camera.shows(projectile.flight.position.truncate()))
    }

    /// Returns whether that player's fire can hurt this bot. Its own can.
    pub fn fears(&self, slot: Slot) -> bool {
        self.variables.friendly_fire || !self.world.are_teammates(self.me.slot, slot)
    }

    /// Returns the dangerous nuke bots on the screen, and its own wherever it left it.
    pub fn nukes(&self) -> impl Iterator<Item = Vec2> {
        self.world.players().filter_map(|owner| {
            let position = owner.turret?.position.truncate();
            let known = owner.slot == self.me.slot || self.camera.shows(position);
            (known && owner.secondary == Some(Secondary::Nuke) && self.fears(owner.slot))
                .then_some(position)
        })
    }

    /// Returns its team's flag, in capture the flag.
    pub fn own_flag(&self) -> Option<Flag> {
        self.me.team.flag().filter(|_| self.world.game_type == GameType::CaptureTheFlag)
    }

    pub fn carries_flag(&self) -> bool {
        self.world.flag_carried_by(self.me.slot).is_some()
    }

    pub fn pod(&self, flag: Flag) -> Vec2 {
        self.map.pods()[flag.index()].truncate()
    }

    pub fn flag_state(&self, flag: Flag) -> FlagState {
        self.world.flags[flag.index()].state
    }

    /// Returns where a flag is, if it can know. The minimap shows both flags, except one's own
    /// while it is being carried.
    pub fn flag_position(&self, flag: Flag) -> Option<Vec2> {
        match self.flag_state(flag) {
            FlagState::Carried(thief) if flag.team() == self.me.team => {
                Some(self.enemy(thief)?.position)
            }
            _ => Some(self.world.flag_position(flag, self.map)?.truncate()),
        }
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.position.distance(point)
    }

    /// Returns whether a bullet would get there.
    pub fn has_line_to(&self, point: Vec2) -> bool {
        self.has_line(self.position, point)
    }

    pub fn has_line(&self, from: Vec2, to: Vec2) -> bool {
        self.map.is_clear(from.extend(BABO_RADIUS), to.extend(BABO_RADIUS))
    }

    pub fn nearest(&self, points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        points.min_by(|&a, &b| self.distance_to(a).total_cmp(&self.distance_to(b)))
    }
}
