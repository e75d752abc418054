//! The game in 3D. It only watches a client, and changes nothing.

use bv2_map::Map;
use bv2_player::Client;
use bv2_wire::{Look, Primary, Secondary, ServerMessage};
use glam::{Vec2, Vec3, vec2};
use port_gl1::Gl;

use crate::ui::SCREEN;

/// Where the camera is. It has 60 degrees from top to bottom, and north is up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// The point of the floor in the middle of the screen.
    pub centre: Vec2,
    pub height: f32,
    /// How far south of the centre the eye is, for each unit of height.
    pub tilt: f32,
}

/// The tangent of half the field of view.
const SPREAD: f32 = 0.577_350_3;

impl View {
    pub fn eye(&self) -> Vec3 {
        (self.centre - Vec2::Y * self.tilt * self.height).extend(self.height)
    }

    /// The point of the floor under a point of the layout.
    pub fn floor_at(&self, point: Vec2) -> Vec2 {
        let (forward, up) = self.axes();
        let offset = (point - SCREEN.centre()) / SCREEN.centre().y * SPREAD;
        let ray = forward + Vec3::X * offset.x - up * offset.y;
        (self.eye() + ray * self.height / (-ray.z).max(0.01)).truncate()
    }

    /// Where a point of the world is in the layout.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let ((forward, up), ray) = (self.axes(), point - self.eye());
        SCREEN.centre()
            + vec2(ray.x, -ray.dot(up)) / ray.dot(forward).max(0.01) / SPREAD * SCREEN.centre().y
    }

    fn axes(&self) -> (Vec3, Vec3) {
        let forward = Vec3::new(0.0, self.tilt, -1.0).normalize();
        (forward, Vec3::X.cross(forward))
    }
}

#[derive(Debug)]
pub struct Stage {}

#[allow(unused_variables)]
impl Stage {
    pub fn new(gl: &mut Gl, seed: u64) -> Self {
        Self {}
    }

    /// Call it with each message just before the client gets that.
    pub fn observe(&mut self, message: &ServerMessage, client: &Client) {}

    /// Call it after each of the client's ticks.
    pub fn tick(&mut self, client: &Client) {}

    /// Where a player is drawn, `fraction` of the way from the last tick but one to the last.
    pub fn position_of(&self, slot: bv2_wire::Slot, fraction: f32) -> Option<Vec3> {
        None
    }

    /// How far blasts have jolted the view.
    pub fn shake(&self, fraction: f32) -> Vec2 {
        Vec2::ZERO
    }

    pub fn draw(&mut self, gl: &mut Gl, client: &Client, view: &View, fraction: f32) {}

    /// A map with its flags and nobody on it. It is built anew when `revision` changes.
    pub fn draw_map(&mut self, gl: &mut Gl, map: &Map, revision: u64, view: &View) {}

    /// A babo or its weapons up close, in a viewport, over what is there. `turn` is in radians.
    pub fn draw_portrait(&mut self, gl: &mut Gl, viewport: [i32; 4], subject: Portrait, turn: f32) {
    }

    /// Frees its textures.
    pub fn close(&mut self, gl: &mut Gl) {}
}

#[derive(Debug, Clone, Copy)]
pub enum Portrait {
    Babo(Look, Primary),
    Primary(Primary),
    Secondary(Secondary),
}
