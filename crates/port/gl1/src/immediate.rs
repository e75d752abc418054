//! Drawing a vertex at a time, between `begin` and `end`.

use crate::consts::*;
use crate::error::{Fault, Outcome, UNKNOWN_ENUM, require};
use crate::lighting::Material;
use crate::state::Vertex;
use crate::{Gl, limits};

pub(crate) const TOO_MANY_VERTICES: Fault = Fault(OUT_OF_MEMORY, "too many vertices in one draw");

#[derive(Default)]
pub(crate) struct Immediate {
    pub mode: Option<u32>,
    pub vertices: Vec<Vertex>,
    /// Materials replaced since `begin`, each with the number of vertices given by then.
    pub retired: Vec<(usize, [Material; 2])>,
}

impl Immediate {
    pub fn retire_materials(&mut self, materials: [Material; 2]) {
        let given = self.vertices.len();
        if self.mode.is_some() && given > self.retired.last().map_or(0, |last| last.0) {
            self.retired.push((given, materials));
        }
    }
}

pub(crate) fn primitive(mode: u32) -> Outcome<u32> {
    require(mode <= POLYGON, UNKNOWN_ENUM).map(|()| mode)
}

impl Gl {
    /// Starts a primitive, from `POINTS` to `POLYGON`. Most state cannot change until
    /// [`end`](Self::end).
    pub fn begin(&mut self, mode: u32) {
        self.command("glBegin", move |gl| {
            gl.immediate.mode = Some(primitive(mode)?);
            gl.immediate.vertices.clear();
            Ok(())
        });
    }

    /// Draws the vertices given since [`begin`](Self::begin).
    pub fn end(&mut self) {
        self.command_anywhere("glEnd", |gl| {
            let mode = gl
                .immediate
                .mode
                .take()
                .ok_or(Fault(INVALID_OPERATION, "glBegin was not called"))?;
            gl.draw(mode, None);
            gl.immediate.retired.clear();
            Ok(())
        });
    }

    /// Adds a vertex with w = 1.
    #[inline]
    pub fn vertex3(&mut self, x: f32, y: f32, z: f32) {
        self.vertex([x, y, z, 1.0]);
    }

    /// Adds x, y, z and w, with the current colour, normal and texture coordinates. Ignored outside
    /// a primitive.
    pub fn vertex(&mut self, position: [f32; 4]) {
        self.command_anywhere("glVertex", move |gl| {
            if gl.immediate.mode.is_some() {
                require(gl.immediate.vertices.len() < limits::VERTICES, TOO_MANY_VERTICES)?;
                gl.immediate
                    .vertices
                    .push(Vertex { position: position.into(), ..gl.state.current });
            }
            Ok(())
        });
    }

    /// Sets the colour, as RGBA from 0 to 1, for the vertices that follow, and for the material
    /// under `COLOR_MATERIAL`.
    pub fn color(&mut self, color: [f32; 4]) {
        self.command_anywhere("glColor", move |gl| {
            gl.state.current.color = color.into();
            gl.state.track_color();
            Ok(())
        });
    }

    /// Sets the normal for the vertices that follow. Lighting expects a length of 1, unless
    /// `NORMALIZE` is on.
    pub fn normal(&mut self, normal: [f32; 3]) {
        self.command_anywhere("glNormal", move |gl| {
            gl.state.current.normal = normal.into();
            Ok(())
        });
    }

    /// Sets s, t, r and q for the vertices that follow. The division by q is done at each vertex.
    pub fn tex_coord(&mut self, coordinates: [f32; 4]) {
        self.command_anywhere("glTexCoord", move |gl| {
            gl.state.current.tex_coord = coordinates.into();
            Ok(())
        });
    }

    /// Draws one quad at z = 0, between opposite corners. It does its own `begin` and `end`.
    pub fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.begin(QUADS);
        for (x, y) in [(x1, y1), (x2, y1), (x2, y2), (x1, y2)] {
            self.vertex3(x, y, 0.0);
        }
        self.end();
    }
}
