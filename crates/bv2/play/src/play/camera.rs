//! Where the player looks from: over the own babo, over the place where it died, or freely.

use bv2_game::DT;
use bv2_map::Map;
use bv2_player::{Client, Player};
use bv2_wire::Slot;
use glam::{Vec2, Vec3, vec2};

use super::input::{DEAD_ZONE, pressed};
use crate::settings::{Action, Bindings, Settings};
use crate::stage::View;
use crate::ui::{Rect, Ui};

const TILT: f32 = 0.3;
const DEAD_HEIGHT: f32 = 8.5;
const SPECTATOR_HEIGHT: f32 = 14.0;
const FOLLOWING_HEIGHT: f32 = 9.0;
const LOWEST: f32 = SPECTATOR_HEIGHT - 8.0;
const PAN_SPEED: f32 = 10.0;
/// The part of the way to its goal that a spectator's view goes in a tick.
const EASE: f32 = 0.18;

#[derive(Debug, Default)]
pub struct Camera {
    /// How many times faster than usual the game runs, so that a followed player stays in view.
    pub haste: u8,
    /// The middle of the view and the height above it, at the last tick but one and at the last.
    eyes: [Vec3; 2],
    /// Where the view drifts to when there is no babo.
    goal: Vec3,
    followed: Option<Slot>,
    was_alive: bool,
    server_tilts: bool,
    maps_seen: u32,
}

fn size(map: &Map) -> Vec2 {
    vec2(map.width() as f32, map.height() as f32)
}

impl Camera {
    pub fn tick(&mut self, client: &Client, pan: Vec2) {
        let Some(map) = client.map() else { return };
        if std::mem::replace(&mut self.maps_seen, client.maps_loaded()) != self.maps_seen {
            self.goal = (size(map) / 2.0).extend(SPECTATOR_HEIGHT);
            self.eyes = [self.goal; 2];
        }
        self.server_tilts = !client.world().variables.top_view;
        let was_alive = std::mem::replace(&mut self.was_alive, client.babo().is_some());
        let last = self.eyes[1];
        if let Some(babo) = client.babo() {
            let eye = client.camera().centre().extend(client.camera().height());
            self.eyes = [if was_alive { last } else { eye }, eye];
            (self.goal, self.followed) = (babo.position.with_z(DEAD_HEIGHT), None);
            return;
        }

        // The dead may not scout for their team.
        let is_spectator = client.me().is_none_or(|me| !me.team.plays());
        if pan != Vec2::ZERO || !is_spectator || self.followed(client).is_none() {
            self.followed = None;
        }
        if let Some(pose) = self.followed(client).and_then(|player| player.pose) {
            self.goal = pose.position.with_z(self.goal.z);
        } else if is_spectator {
            self.goal += (pan * PAN_SPEED * DT).extend(0.0);
        }
        let highest = SPECTATOR_HEIGHT + size(map).max_element() / 2.0;
        self.goal = self.goal.max(Vec3::Z * LOWEST).min(size(map).extend(highest));
        let ease = if is_spectator { EASE } else { EASE / 4.0 };
        let eye = (0..self.haste.max(1)).fold(last, |eye, _| eye.lerp(self.goal, ease));
        self.eyes = [last, eye];
    }

    pub fn view(&self, fraction: f32, settings: &Settings, screen: Rect) -> View {
        let eye = self.eyes[0].lerp(self.eyes[1], fraction);
        let tilt = if settings.tilted_view || self.server_tilts { TILT } else { 0.0 };
        View { centre: eye.truncate(), height: eye.z.max(1.0), tilt, screen }
    }

    pub fn followed<'a>(&self, client: &'a Client) -> Option<&'a Player> {
        client.world().player(self.followed?).filter(|player| player.team.plays())
    }

    /// Lets a spectator choose whom to follow, and from how high.
    pub fn take_input(&mut self, ui: &Ui, bindings: &Bindings, client: &Client) {
        for (action, backwards) in [(Action::Fire, false), (Action::Grenade, true)] {
            if pressed(ui, bindings, action) {
                self.follow_another(client, backwards);
            }
        }
        self.take_zoom(ui);
    }

    pub fn take_zoom(&mut self, ui: &Ui) {
        let stick = if ui.axes[4].abs() > DEAD_ZONE { ui.axes[4] } else { 0.0 };
        self.zoom(ui.wheel - stick * PAN_SPEED * ui.frame_seconds);
    }

    /// Comes this many cells closer to the floor.
    pub fn zoom(&mut self, cells: f32) {
        self.goal.z -= cells;
    }

    /// Moves the view at once, and lets go of any player.
    pub fn drag(&mut self, by: Vec2) {
        self.eyes = self.eyes.map(|eye| eye + by.extend(0.0));
        (self.goal, self.followed) = (self.eyes[1].with_z(self.goal.z), None);
    }

    pub fn is_free(&self) -> bool {
        self.followed.is_none()
    }

    pub fn follow(&mut self, slot: Option<Slot>) {
        if self.is_free() && slot.is_some() {
            self.goal.z = FOLLOWING_HEIGHT;
        }
        self.followed = slot;
    }

    pub fn follow_another(&mut self, client: &Client, backwards: bool) {
        let players = client.world().players().filter(|player| player.team.plays());
        let mut slots: Vec<Slot> = players.map(|player| player.slot).collect();
        if backwards {
            slots.reverse();
        }
        let next = slots.iter().skip_while(|&&slot| Some(slot) != self.followed).nth(1);
        self.follow(next.or(slots.first()).copied());
    }
}
