//! Rectangles, and laying a screen out by cutting pieces off them.

use glam::{Vec2, vec2};

/// An area of the screen, usually in the layout's units. Y grows downwards.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    /// The width, which is negative if more was cut off than there was.
    pub width: f32,
    /// The height, which is negative if more was cut off than there was.
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(centre: Vec2, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    /// Makes a rectangle from two corners. A side on which `max` comes before `min` has no length.
    pub fn between(min: Vec2, max: Vec2) -> Self {
        let size = (max - min).max(Vec2::ZERO);
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// Returns the top left corner.
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// Returns the bottom right corner.
    pub fn max(self) -> Vec2 {
        vec2(self.x + self.width, self.y + self.height)
    }

    pub fn centre(self) -> Vec2 {
        (self.min() + self.max()) / 2.0
    }

    /// Returns whether a point is inside. The top and left edges count as inside, and the other two
    /// do not.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Returns the part that the two share, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self::between(self.min().max(other.min()), self.max().min(other.max()))
    }

    /// Returns a copy that is smaller by this much on each side.
    pub fn inset(self, across: f32, down: f32) -> Self {
        Self::between(self.min() + vec2(across, down), self.max() - vec2(across, down))
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// Returns a strip from the top, and keeps the rest.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let piece = Self { height, ..*self };
        (self.y, self.height) = (self.y + height, self.height - height);
        piece
    }

    /// Returns a strip from the bottom, and keeps the rest.
    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self { y: self.y + self.height, height, ..*self }
    }

    /// Returns a strip from the left, and keeps the rest.
    pub fn cut_left(&mut self, width: f32) -> Self {
        let piece = Self { width, ..*self };
        (self.x, self.width) = (self.x + width, self.width - width);
        piece
    }

    /// Returns a strip from the right, and keeps the rest.
    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width -= width;
        Self { x: self.x + self.width, width, ..*self }
    }

    /// Cuts a row off the top, and the usual gap below it.
    pub fn row(&mut self, height: f32) -> Self {
        let piece = self.cut_top(height);
        self.cut_top(8.0);
        piece
    }

    /// Returns equal columns from left to right, with `gap` between them and none outside.
    pub fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let step = (self.width + gap) / N as f32;
        std::array::from_fn(|at| Self { x: self.x + step * at as f32, width: step - gap, ..self })
    }
}
