//! One player's game. This file holds its state and its two tables of contents,
//! [`Client::receive`] and [`Client::tick`].

mod babo;
mod camera;
mod join;
mod menu;
mod onlooker;
mod reports;
mod weapons;

use std::collections::VecDeque;

use bv2_game::Dice;
use bv2_map::Map;
use bv2_wire::{
    ClientMessage, Item, Look, Primary, ProjectileKind, Secondary, Secret, ServerMessage, Slot,
    Text,
};
use glam::Vec3;

pub use self::babo::Babo;
pub(crate) use self::babo::TOP_SPEED;
pub use self::camera::Camera;
pub use self::join::JoinError;
use self::join::Joining;
use self::reports::Reports;
pub use self::weapons::Weapons;
use crate::{Controls, Loadout, Player, World};

/// What a player brings to a server.
#[derive(Debug, Clone, Default)]
pub struct Profile {
    /// The player's name. The wire carries its first 31 bytes.
    pub name: Text,
    /// The look that is sent with each request to spawn.
    pub look: Look,
    /// The game's password, or empty.
    pub password: Secret,
}

impl Profile {
    /// Makes a profile with the default look and no password.
    pub fn named(name: Text) -> Self {
        Self { name, ..Self::default() }
    }
}

/// One connection's worth of Babo Violent 2, without picture or sound.
///
/// The server speaks first. Tick 30 times a second, and drain [`Client::poll_message`].
#[derive(Debug, Default)]
pub struct Client {
    pub(crate) profile: Profile,
    loadout: Loadout,
    slot: Option<Slot>,
    joining: Joining,
    map: Option<Map>,
    world: World,
    /// The own babo, while it is alive.
    babo: Option<Babo>,
    camera: Camera,
    reports: Reports,
    /// Whether a spawn has been asked for. That is done once, however long the answer takes.
    awaits_spawn: bool,
    last_controls: Controls,
    /// The click that closes a menu must not also fire.
    trigger_is_stale: bool,
    dice: Dice,
    outbox: VecDeque<ClientMessage>,
}

impl Client {
    /// Makes a client that has yet to be seated. `seed` draws the weapons in random-weapon mode.
    pub fn new(profile: Profile, seed: u64) -> Self {
        Self { profile, dice: Dice::new(seed), ..Self::default() }
    }

    /// Returns the client's slot, or `None` until the server has seated it.
    pub fn slot(&self) -> Option<Slot> {
        self.slot
    }

    /// Returns the game as far as the server has told of it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Returns the map. During a map change this is still the old map.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// Returns this client's own entry in the world.
    pub fn me(&self) -> Option<&Player> {
        self.world.player(self.slot?)
    }

    /// Returns the own babo, while it is alive.
    pub fn babo(&self) -> Option<&Babo> {
        self.babo.as_ref()
    }

    /// Returns the camera, which follows the own babo and stays where that died.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Returns the next message for the server, oldest first.
    pub fn poll_message(&mut self) -> Option<ClientMessage> {
        self.outbox.pop_front()
    }

    /// Takes any message in any state. One that makes no sense is ignored.
    pub fn receive(&mut self, message: &ServerMessage) {
        use ServerMessage::*;

        let Some(me) = self.slot else { return self.take_seat(message) };
        match *message {
            Version { version } => self.introduce(me, version),
            Ping { .. } => self.send(ClientMessage::Pong { slot: me }),
            HashSeed { words } => self.send(ClientMessage::HashReply { words }),
            MapChunk { ref chunk } => self.download(me, chunk.bytes()),
            ServerInfo { ref map, .. } if self.map.is_none() => self.request_map(map),
            ServerInfo { .. } => self.begin_dump(me, message),
            // The original crashes on these, or loses its own babo.
            NewPlayer { slot, .. } | PlayerLeft { slot } if slot == me => {}
            PlayerState { ref state } if state.slot == me => {}
            NewPlayer { .. } => self.world.apply(message),
            // A server may choose another name, and no state dump would repeat it.
            Introduced { slot, .. } | Renamed { slot, .. } if slot == me => {
                self.world.apply(message);
            }
            _ if !self.joining.attentive => {}

            MapChange { ref map, .. } => self.request_map(map),
            Round { .. } if self.joining.is_downloading() => {}
            _ => {
                self.world.apply(message);
                self.feel(me, message);
            }
        }
    }

    /// Applies what a message does to the own babo, once the world has had it.
    fn feel(&mut self, me: Slot, message: &ServerMessage) {
        use ServerMessage::*;

        match (message, &mut self.babo) {
            (&Spawned { slot, primary, secondary, position, .. }, _) if slot == me => {
                self.spawn(position.get(), Loadout { primary, secondary });
            }
            (&Shot { victim, gun, from, to, .. }, Some(babo)) if victim == Some(me) => {
                babo.knock_back(gun, to.get() - from.get());
            }
            (&Hit { victim, push, .. }, Some(babo)) if victim == me => {
                babo.velocity += push.get() / 10.0;
            }
            (&PickedUp { slot, item }, Some(babo)) if slot == me => match item {
                Item::Weapon(primary) => babo.weapons.take_up(primary, &self.world),
                Item::Grenade => babo.weapons.add_grenade(),
                Item::LifePack => {}
            },
            (&Projectile { owner, kind: ProjectileKind::Rocket, id, .. }, Some(babo))
                if owner == me =>
            {
                babo.weapons.rocket = Some(id);
            }
            (&Explosion { owner, .. }, Some(babo)) if owner == Some(me) => {
                babo.weapons.rocket = None;
            }
            (&ProjectileGone { id }, Some(babo)) if babo.weapons.rocket == Some(id) => {
                babo.weapons.rocket = None;
            }
            _ => {}
        }
        if self.babo.is_some() && !self.me().is_some_and(Player::is_alive) {
            self.babo = None;
        }
    }

    fn spawn(&mut self, at: Vec3, loadout: Loadout) {
        self.babo = Some(Babo::new(at, Weapons::new(loadout, &self.world)));
        self.camera = Camera::above(at.truncate());
        self.awaits_spawn = false;
    }

    /// Advances by one thirtieth of a second.
    pub fn tick(&mut self, controls: &Controls) {
        let pressed = controls.pressed_since(&self.last_controls);
        self.last_controls = *controls;
        self.trigger_is_stale = controls.fire && (controls.in_menu || self.trigger_is_stale);
        let held = Controls { fire: controls.fire && !self.trigger_is_stale, ..*controls };

        let (Some(me), Some(map)) = (self.slot, &self.map) else { return };
        self.world.tick(map);
        if !self.is_in_game() || !self.world.is_playing() {
            return;
        }
        self.reports.tick(self.me().map_or(0, |player| player.ping_ticks));
        if self.babo.is_some() {
            self.live(me, &held, &pressed);
        } else if (pressed.fire && !controls.in_menu) || self.world.variables.force_respawn {
            self.ask_to_respawn(me);
        }
    }

    /// Plays a tick of the own babo in the original's order, so a report is from before collision
    /// and a shot uses the facing of the tick before.
    fn live(&mut self, me: Slot, held: &Controls, pressed: &Controls) {
        let (Some(babo), Some(map), Some(player)) =
            (&mut self.babo, &self.map, self.world.player(me))
        else {
            return;
        };
        let (before, variables) = (babo.position, &self.world.variables);
        babo.weapons.tick();
        let grip = babo.roll(map, variables);
        if !held.in_menu {
            babo.accelerate(held.movement, grip);
            babo.use_weapons(player, held, pressed, variables, &mut self.outbox);
            babo.cap_speed();
        }
        self.outbox.extend(self.reports.if_due(player, babo, &self.camera, variables));
        babo.face(held.aim);
        babo.weapons.follow_rules(player, &self.world);
        babo.collide(before, player, &self.world, map);
        self.camera.follow(babo, map);

        let (pose, stuck) = (babo.pose(), map.is_wall_at(babo.position));
        self.world.update(me, |player| player.stand(pose));
        if stuck {
            self.ask_to_spawn(me);
        }
    }

    fn ask_to_respawn(&mut self, me: Slot) {
        if self.me().is_some_and(|player| player.team.plays() && player.respawn_wait.is_over()) {
            self.ask_to_spawn(me);
        }
    }

    fn ask_to_spawn(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.awaits_spawn, true) {
            return;
        }
        let (primary, secondary) = if self.world.variables.has_random_weapons() {
            let primary = self.dice.pick(&Primary::ALL).copied();
            (primary, self.dice.pick(&[Secondary::Knives, Secondary::Shield]).copied())
        } else {
            (Some(self.loadout.primary), Some(self.loadout.secondary))
        };
        self.send(ClientMessage::Spawn { slot, primary, secondary, look: self.profile.look });
    }

    fn send(&mut self, message: ClientMessage) {
        self.outbox.push_back(message);
    }
}
