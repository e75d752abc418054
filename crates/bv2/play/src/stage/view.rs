//! The camera.

use glam::{Mat4, Vec2, Vec3, vec2};

use crate::ui::Rect;

/// Where the camera is. It has 60 degrees from top to bottom, and north is up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// The point of the floor in the middle of the screen.
    pub centre: Vec2,
    /// The height of the eye above the floor, in cells.
    pub height: f32,
    /// How far south of the centre the eye is, for each unit of height.
    pub tilt: f32,
    /// The layout that the picture fills.
    pub screen: Rect,
}

/// The tangent of half the field of view.
const SPREAD: f32 = 0.577_350_3;

impl View {
    /// Returns the eye's place in the world, where Z is up.
    pub fn eye(&self) -> Vec3 {
        (self.centre - Vec2::Y * self.tilt * self.height).extend(self.height)
    }

    /// Returns the point of the floor under a point of the layout.
    pub fn floor_at(&self, point: Vec2) -> Vec2 {
        let (forward, up) = self.axes();
        let offset = (point - self.screen.centre()) / self.screen.centre().y * SPREAD;
        let ray = forward + Vec3::X * offset.x - up * offset.y;
        (self.eye() + ray * self.height / (-ray.z).max(0.01)).truncate()
    }

    /// Returns where a point of the world is in the layout.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let ((forward, up), ray) = (self.axes(), point - self.eye());
        self.screen.centre()
            + vec2(ray.x, -ray.dot(up)) / ray.dot(forward).max(0.01) / SPREAD
                * self.screen.centre().y
    }

    /// Returns the directions forward and up.
    pub(super) fn axes(&self) -> (Vec3, Vec3) {
        let forward = Vec3::new(0.0, self.tilt, -1.0).normalize();
        (forward, Vec3::X.cross(forward))
    }

    pub(super) fn lens(&self, aspect: f32) -> Lens {
        let ((forward, up), eye) = (self.axes(), self.eye());
        let corner = |x: f32, y: f32| {
            let ray = forward + (Vec3::X * x * aspect + up * y) * SPREAD;
            (eye + ray * self.height / (-ray.z).max(0.1)).truncate()
        };
        let corners = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
        let (near, far) = (self.height / 20.0, self.height * 16.0);
        Lens {
            eye,
            up,
            projection: Mat4::perspective_rh_gl(60_f32.to_radians(), aspect, near, far),
            camera: Mat4::look_to_rh(eye, forward, up),
            least: corners.into_iter().fold(eye.truncate(), Vec2::min),
            most: corners.into_iter().fold(eye.truncate(), Vec2::max),
        }
    }
}

/// What follows from a view and the shape of the viewport.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lens {
    pub eye: Vec3,
    pub up: Vec3,
    pub projection: Mat4,
    pub camera: Mat4,
    /// The corners of the floor over which anything can be seen.
    pub least: Vec2,
    pub most: Vec2,
}

impl Lens {
    /// Makes the lens for a portrait, which looks north and a little down at a ball of this radius.
    pub fn close_up(target: Vec3, radius: f32, aspect: f32) -> Self {
        let forward = Vec3::new(0.0, 0.83, -0.56).normalize();
        let (eye, up) = (target - forward * radius * 5.0, Vec3::X.cross(forward));
        let field = 2.0 * libm::atanf(0.2 / aspect.min(1.0));
        Self {
            eye,
            up,
            projection: Mat4::perspective_rh_gl(field, aspect, radius, radius * 10.0),
            camera: Mat4::look_to_rh(eye, forward, up),
            least: Vec2::splat(-2.0),
            most: Vec2::splat(2.0),
        }
    }

    /// Returns whether a ball is in view. A point that is not finite is not.
    pub fn sees(&self, point: Vec3, radius: f32) -> bool {
        let point = point.truncate();
        (point + radius).cmpgt(self.least).all() && (point - radius).cmplt(self.most).all()
    }
}
