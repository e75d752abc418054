//! Drawing a vertex at a time, between `begin` and `end`.

use glam::{Vec3, Vec4};

use crate::consts::*;
use crate::error::{Fault, Outcome, illegal, nth, require};
use crate::lighting::Material;
use crate::vertices::*;
use crate::{Gl, limits};

pub(crate) const TOO_MANY_VERTICES: Fault =
    Fault::new(OUT_OF_MEMORY, "too many vertices in one draw");

#[derive(Default)]
pub(crate) struct Immediate {
    pub mode: Option<u32>,
    /// These are empty outside a primitive.
    pub vertices: Vertices,
}

impl Immediate {
    pub fn retire_materials(&mut self, materials: [Material; 2]) {
        let (given, retired) = (self.vertices.count(), &mut self.vertices.retired);
        if given > retired.last().map_or(0, |last| last.0) {
            retired.push((given, materials));
        }
    }
}

pub(crate) fn primitive(mode: u32) -> Outcome<u32> {
    nth(mode, POINTS, POLYGON as usize + 1).map(|_| mode)
}

impl Gl {
    /// Starts a primitive, from `POINTS` to `POLYGON`. Most state cannot change until
    /// [`end`](Self::end).
    pub fn begin(&mut self, mode: u32) {
        self.command("glBegin", move |gl| {
            primitive(mode).map(|mode| gl.immediate.mode = Some(mode))
        });
    }

    /// Draws the vertices given since [`begin`](Self::begin).
    pub fn end(&mut self) {
        self.command_anywhere("glEnd", Self::end_primitive);
    }

    pub(crate) fn end_primitive(&mut self) -> Outcome {
        let mode = self.immediate.mode.take().ok_or(illegal("glBegin was not called"))?;
        self.draw(mode, None, None);
        self.immediate.vertices.clear();
        Ok(())
    }

    /// Sets an attribute for the vertices that follow. Setting the position adds a vertex.
    #[inline]
    pub(crate) fn give(&mut self, attribute: usize, value: Vec4) -> Outcome {
        let given = self.immediate.vertices.count();
        let column = &mut self.immediate.vertices.columns[attribute];
        if attribute != POSITIONS {
            column.resize(given, std::mem::replace(&mut self.state.current[attribute], value));
        } else if self.immediate.mode.is_some() {
            require(given < limits::VERTICES, TOO_MANY_VERTICES)?;
            column.push(value);
        }
        if attribute == COLORS {
            self.state.track_color();
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn attribute(&mut self, call: &'static str, attribute: usize, value: Vec4) {
        self.command_anywhere(call, move |gl| gl.give(attribute, value));
    }

    /// Adds a vertex with w = 1.
    #[inline]
    pub fn vertex3(&mut self, x: f32, y: f32, z: f32) {
        self.vertex([x, y, z, 1.0]);
    }

    /// Adds x, y, z and w, with the current value of every other attribute. Ignored outside a
    /// primitive.
    pub fn vertex(&mut self, position: [f32; 4]) {
        self.attribute("glVertex", POSITIONS, position.into());
    }

    /// Sets the colour, as RGBA from 0 to 1, for the vertices that follow, and for the material
    /// under `COLOR_MATERIAL`.
    pub fn color(&mut self, color: [f32; 4]) {
        self.attribute("glColor", COLORS, color.into());
    }

    /// Sets the colour that `COLOR_SUM` adds after texturing.
    pub fn secondary_color(&mut self, color: [f32; 3]) {
        self.attribute("glSecondaryColor", SECONDARY_COLORS, Vec3::from(color).extend(1.0));
    }

    /// Sets the normal. Lighting expects a length of 1, unless `NORMALIZE` is on.
    pub fn normal(&mut self, normal: [f32; 3]) {
        self.attribute("glNormal", NORMALS, Vec3::from(normal).extend(0.0));
    }

    /// Sets s, t, r and q for the first texture unit.
    pub fn tex_coord(&mut self, coordinates: [f32; 4]) {
        self.attribute("glTexCoord", TEX_COORDS, coordinates.into());
    }

    /// Sets s, t, r and q for a texture unit, which counts from `TEXTURE0`.
    pub fn multi_tex_coord(&mut self, unit: u32, coordinates: [f32; 4]) {
        self.command_anywhere("glMultiTexCoord", move |gl| {
            gl.give(TEX_COORDS + nth(unit, TEXTURE0, limits::UNITS)?, coordinates.into())
        });
    }

    /// Sets the distance that fog goes by, if its source is `FOG_COORD`.
    pub fn fog_coord(&mut self, [distance]: [f32; 1]) {
        self.attribute("glFogCoord", FOG_COORDS, Vec4::splat(distance));
    }

    /// Sets the colour index, which an RGBA context only remembers.
    pub fn index(&mut self, [index]: [f32; 1]) {
        self.attribute("glIndex", COLOR_INDICES, Vec4::splat(index));
    }

    /// Sets whether the edges that start at the next vertices show in a polygon's outline.
    pub fn edge_flag(&mut self, boundary: bool) {
        self.attribute("glEdgeFlag", EDGE_FLAGS, Vec4::splat(boundary.into()));
    }

    /// Draws one quad at z = 0, between opposite corners. It does its own `begin` and `end`.
    pub fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.command("glRect", move |gl| {
            gl.immediate.mode = Some(QUADS);
            for (x, y) in [(x1, y1), (x2, y1), (x2, y2), (x1, y2)] {
                gl.give(POSITIONS, Vec4::new(x, y, 0.0, 1.0))?;
            }
            gl.end_primitive()
        });
    }
}
