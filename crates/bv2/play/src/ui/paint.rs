//! Shapes. They are gathered, and drawn in order at a flush.

use glam::{Vec2, vec2};
use port_gl1::{self as gl, Arrays, Gl};

use super::atlas::{LARGEST, SIDE, Shape};
use super::palette::mix;
use super::{Colour, Rect, Ui};

/// Quads, in pixels.
#[derive(Debug, Default)]
pub(super) struct Mesh {
    positions: Vec<[f32; 2]>,
    tex_coords: Vec<[f32; 2]>,
    colours: Vec<Colour>,
}

impl Mesh {
    fn push(&mut self, position: Vec2, texel: Vec2, colour: Colour) {
        self.positions.push(position.into());
        self.tex_coords.push((texel / SIDE as f32).into());
        self.colours.push(colour);
    }
}

impl Ui {
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.shade(area, [colour; 4]);
    }

    /// Draws a shaded rectangle. The colours are those of the corners, clockwise from the top left.
    pub fn shade(&mut self, area: Rect, colours: [Colour; 4]) {
        let solid = self.atlas.solid();
        self.stamp(self.in_pixels(area), Rect::between(solid, solid), colours);
    }

    pub fn round(&mut self, area: Rect, radius: f32, colour: Colour) {
        self.outline(area, radius, f32::MAX, colour);
    }

    /// Draws a rounded frame, `width` thick on the inside of `area`. It is no thicker than its
    /// radius.
    pub fn outline(&mut self, area: Rect, radius: f32, width: f32, colour: Colour) {
        let area = self.in_pixels(area);
        let radius = (radius * self.scale).min(area.width.min(area.height) / 2.0).floor().max(1.0);
        let drawn = radius.min(LARGEST / 2.0);
        let width = (width * self.scale * drawn / radius).round().clamp(1.0, drawn);
        let source = self
            .atlas
            .sprite(Shape::Ring { radius: drawn as u16, width: width as u16, sides: true })
            .source;
        let cuts =
            |it: Rect, corner: f32| [it.min(), it.min() + corner, it.max() - corner, it.max()];
        let (to, from) = (cuts(area, radius), cuts(source, drawn));
        for (column, row) in (0..9).map(|at| (at % 3, at / 3)) {
            let cell = |cuts: [Vec2; 4]| {
                Rect::between(
                    vec2(cuts[column].x, cuts[row].y),
                    vec2(cuts[column + 1].x, cuts[row + 1].y),
                )
            };
            self.stamp(cell(to), cell(from), [colour; 4]);
        }
    }

    /// Draws a filled circle, which like a ring can lie between pixels.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.ring(centre, radius, f32::MAX, colour);
    }

    /// Draws a ring. Unlike a rectangle it is not moved onto whole pixels, so it can glide.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Colour) {
        let drawn = (radius * self.scale).ceil().clamp(2.0, LARGEST / 2.0);
        let width = (width / radius * drawn).round().clamp(1.0, drawn);
        let source = self
            .atlas
            .sprite(Shape::Ring { radius: drawn as u16, width: width as u16, sides: false })
            .source;
        let side = 2.0 * radius * self.scale;
        self.stamp(Rect::around(centre * self.scale, side, side), source, [colour; 4]);
    }

    /// Draws a line with soft sides. It is not clipped.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let (from, to, width) = (from * self.scale, to * self.scale, width * self.scale);
        let (across, solid) = ((to - from).normalize_or_zero().perp(), self.atlas.solid());
        let (core, clear) = ((width / 2.0 - 0.5).max(0.0), [colour[0], colour[1], colour[2], 0]);
        let edges = [(-core - 1.0, clear), (-core, colour), (core, colour), (core + 1.0, clear)];
        for pair in edges.windows(2) {
            for (end, (offset, colour)) in
                [(from, pair[0]), (to, pair[0]), (to, pair[1]), (from, pair[1])]
            {
                self.mesh.push(end + across * offset, solid, colour);
            }
        }
    }

    /// Draws a triangle. It is not clipped.
    pub fn triangle(&mut self, [a, b, c]: [Vec2; 3], colour: Colour) {
        let solid = self.atlas.solid();
        [a, b, c, c]
            .into_iter()
            .for_each(|corner| self.mesh.push(corner * self.scale, solid, colour));
    }

    /// Runs `paint`, and cuts off at `area` both what it draws and where its widgets take clicks.
    pub fn clipped<T>(&mut self, area: Rect, paint: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = area.within(outer);
        let result = paint(self);
        self.clip = outer;
        result
    }

    /// Converts an area to pixels for `Gl::viewport` and `Gl::scissor`, to draw in 3D within a
    /// menu.
    pub fn viewport(&self, area: Rect) -> [i32; 4] {
        let (area, whole) = (self.in_pixels(area), self.in_pixels(self.screen));
        [area.x, whole.height - area.max().y, area.width, area.height].map(|it| it as i32)
    }

    /// Draws what has been gathered, and leaves GL's state as it was. The game does this after each
    /// screen; a screen does it to draw in 3D on top.
    pub fn flush(&mut self, gl: &mut Gl) {
        let [width, height] = gl.size();
        gl.push_attrib(gl::ALL_ATTRIB_BITS);
        gl.viewport(0, 0, width as i32, height as i32);
        [gl::DEPTH_TEST, gl::LIGHTING, gl::CULL_FACE, gl::FOG, gl::SCISSOR_TEST, gl::ALPHA_TEST]
            .into_iter()
            .for_each(|capability| gl.disable(capability));
        gl.enable(gl::TEXTURE_2D);
        gl.enable(gl::BLEND);
        gl.blend_func(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
        for mode in [gl::MODELVIEW, gl::PROJECTION] {
            gl.matrix_mode(mode);
            gl.push_matrix();
            gl.load_identity();
        }
        gl.ortho(0.0, width.into(), height.into(), 0.0, -1.0, 1.0);
        self.atlas.bind(gl);

        let Mesh { positions, tex_coords, colours } = &mut self.mesh;
        let arrays = Arrays::new(positions).tex_coords(tex_coords).colors(colours);
        gl.draw_arrays(gl::QUADS, &arrays, 0, positions.len());
        positions.clear();
        tex_coords.clear();
        colours.clear();

        for mode in [gl::PROJECTION, gl::MODELVIEW] {
            gl.matrix_mode(mode);
            gl.pop_matrix();
        }
        gl.pop_attrib();
    }

    fn in_pixels(&self, area: Rect) -> Rect {
        // The layout is a fraction of a unit narrower than 16:9.
        let stretch = vec2(if area.max().x >= self.screen.width { 1.001 } else { 1.0 }, 1.0);
        Rect::between(
            (area.min() * self.scale).round(),
            (area.max() * stretch * self.scale).round(),
        )
    }

    /// Copies part of the atlas to an area in pixels.
    pub(super) fn stamp(&mut self, area: Rect, source: Rect, colours: [Colour; 4]) {
        let shown = area.within(self.in_pixels(self.clip));
        if !(shown.width > 0.0 && shown.height > 0.0) {
            return;
        }
        let (min, max, is_plain) = (shown.min(), shown.max(), colours == [colours[0]; 4]);
        for corner in [min, vec2(max.x, min.y), max, vec2(min.x, max.y)] {
            let part = (corner - area.min()) / (area.max() - area.min());
            let blend = || {
                mix(
                    mix(colours[0], colours[1], part.x),
                    mix(colours[3], colours[2], part.x),
                    part.y,
                )
            };
            let texel = source.min() + part * (source.max() - source.min());
            self.mesh.push(corner, texel, if is_plain { colours[0] } else { blend() });
        }
    }
}
