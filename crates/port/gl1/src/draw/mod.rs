//! Turns primitives into the device's triangles.
//!
//! Positions are transformed first. Only the vertices of primitives that face the right way and may
//! be in view are then lit, so a game that draws its whole map each frame pays little for the rest.

mod light;
mod outline;
mod raster;
mod shade;

use glam::Vec4;

use crate::Gl;
use crate::consts::*;
use crate::device::{Corner, Device, Raster};
use crate::state::{State, sides};
use shade::Shader;

/// A vertex in clip space.
#[derive(Clone, Copy)]
struct Placed {
    position: Vec4,
    /// A bit for each plane of the view volume that it lies beyond.
    outside: u8,
    /// Where `Scratch::shaded` has its front and its back.
    shaded: [Option<u32>; 2],
}

const NOT_FINITE: u8 = 1 << 6;

impl Placed {
    #[inline]
    fn new(position: Vec4) -> Self {
        let Vec4 { x, y, z, w } = position;
        let beyond = [x < -w, x > w, y < -w, y > w, z < -w, z > w, !(x + y + z + w).is_finite()];
        let outside = beyond
            .iter()
            .enumerate()
            .fold(0, |bits, (plane, &beyond)| bits | u8::from(beyond) << plane);
        Self { position, outside, shaded: [None; 2] }
    }
}

/// Kept between draws, so that drawing does not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    placed: Vec<Placed>,
    shaded: Vec<Corner>,
}

struct Assembler<'a> {
    state: &'a State,
    shader: Shader<'a>,
    scratch: &'a mut Scratch,
    device: &'a mut Device,
    raster: Raster,
    texture: Option<u32>,
    /// `FILL`, `LINE`, `POINT`, or `None` if culled; for the front and the back.
    modes: [Option<u32>; 2],
}

impl Gl {
    /// Draws `self.immediate.vertices`, in their own order or in `order`.
    pub(crate) fn draw(&mut self, mode: u32, order: Option<&[u32]>) {
        let texture =
            if self.state.enabled.has(TEXTURE_2D) { self.bound_texture().complete() } else { None };
        let format = texture.map(|(_, format)| format);
        let (state, vertices) = (&self.state, &self.immediate.vertices);

        let mut to_clip = self.matrices.projection.top * self.matrices.modelview.top;
        if state.depth_range[0] > state.depth_range[1] {
            // WebGL refuses a reversed range, so it gets the ends in order and we mirror the depths.
            to_clip = glam::Mat4::from_diagonal(Vec4::new(1.0, 1.0, -1.0, 1.0)) * to_clip;
        }
        self.scratch.placed.clear();
        self.scratch
            .placed
            .extend(vertices.iter().map(|vertex| Placed::new(to_clip * vertex.position)));
        self.scratch.shaded.clear();

        let mut modes = state.polygon.modes.map(Some);
        if state.enabled.has(CULL_FACE) {
            modes[sides(state.polygon.cull_face)].fill(None);
        }
        let mut assembler = Assembler {
            state,
            shader: Shader::new(state, &self.matrices, &self.immediate, format),
            scratch: &mut self.scratch,
            device: &mut self.device,
            raster: Raster::new(state, format),
            texture: texture.map(|(name, _)| name),
            modes,
        };
        match order {
            Some(order) => assembler.assemble(mode, order.len(), |at| order[at] as usize),
            None => assembler.assemble(mode, vertices.len(), |at| at),
        }
        assembler.device.close_batch(assembler.raster, assembler.texture);
    }
}

impl Assembler<'_> {
    /// Cuts the vertices into primitives. Each primitive is passed on with the vertex that colours
    /// it under flat shading last.
    fn assemble(&mut self, mode: u32, count: usize, at: impl Fn(usize) -> usize) {
        let ends = |first: usize, step: usize| (first..count).step_by(step);
        match mode {
            POINTS => ends(0, 1).for_each(|i| self.point(at(i), at(i), 0)),
            LINES => ends(1, 2).for_each(|i| self.line([at(i - 1), at(i)], at(i), 0)),
            LINE_STRIP | LINE_LOOP => {
                ends(1, 1).for_each(|i| self.line([at(i - 1), at(i)], at(i), 0));
                if mode == LINE_LOOP && count > 1 {
                    self.line([at(count - 1), at(0)], at(0), 0);
                }
            }
            TRIANGLES => ends(2, 3).for_each(|i| self.polygon(&[at(i - 2), at(i - 1), at(i)])),
            TRIANGLE_STRIP => ends(2, 1)
                .for_each(|i| self.polygon(&[at(i - 2 + i % 2), at(i - 1 - i % 2), at(i)])),
            TRIANGLE_FAN => ends(2, 1).for_each(|i| self.polygon(&[at(0), at(i - 1), at(i)])),
            QUADS => ends(3, 4)
                .for_each(|i| self.polygon_from(&[at(i - 2), at(i - 1), at(i), at(i - 3)], at(i))),
            QUAD_STRIP => {
                ends(3, 2).for_each(|i| self.polygon(&[at(i - 1), at(i - 3), at(i - 2), at(i)]))
            }
            _ if count >= 3 => self.polygon(&(1..count).chain([0]).map(at).collect::<Vec<_>>()),
            _ => {}
        }
    }

    #[inline]
    fn out_of_view(&self, indices: &[usize]) -> bool {
        let outside = indices.iter().map(|&index| self.scratch.placed[index].outside);
        let (all, any) = outside.fold((u8::MAX, 0), |(all, any), bits| (all & bits, any | bits));
        all != 0 || any & NOT_FINITE != 0
    }

    /// Returns a number that is positive if the triangle is anticlockwise on the screen. It needs
    /// no division, so it holds behind the eye too.
    #[inline]
    fn winding(&self, triangle: [usize; 3]) -> f64 {
        let [a, b, c] = triangle.map(|index| {
            let position = self.scratch.placed[index].position;
            glam::DVec3::new(position.x.into(), position.y.into(), position.w.into())
        });
        a.dot(b.cross(c))
    }

    fn side(&self, winding: f64) -> usize {
        usize::from((winding > 0.0) != (self.state.polygon.front_face == CCW))
    }

    #[inline]
    fn polygon(&mut self, ring: &[usize]) {
        self.polygon_from(ring, ring[ring.len() - 1]);
    }

    /// Fans out from the last vertex. The diagonal shows in smooth colours, so it is the one Mesa picks.
    #[inline]
    fn polygon_from(&mut self, ring: &[usize], provoking: usize) {
        if self.out_of_view(ring) {
            return;
        }
        let last = ring[ring.len() - 1];
        let fan = ring[..ring.len() - 1].windows(2).map(|edge| [edge[0], edge[1], last]);
        if self.state.polygon.modes != [FILL; 2] {
            let side = self.side(fan.clone().map(|triangle| self.winding(triangle)).sum());
            if let Some(mode @ (LINE | POINT)) = self.modes[side] {
                return self.outline(ring, provoking, mode, side);
            }
        }
        self.offset_if(POLYGON_OFFSET_FILL);
        for triangle in fan {
            let side = self.side(self.winding(triangle));
            if self.modes[side] == Some(FILL) {
                let corners = [
                    self.corner(triangle[0], provoking, side),
                    self.corner(triangle[1], provoking, side),
                    self.corner(last, provoking, side),
                ];
                self.device.corners.extend_from_slice(&corners);
            }
        }
    }

    /// Sets the polygon offset if its capability is on. There is one for each polygon mode.
    #[inline]
    fn offset_if(&mut self, capability: u32) {
        let offset = self.state.enabled.has(capability).then_some(self.state.polygon.offset);
        if offset != self.raster.offset {
            self.device.close_batch(self.raster, self.texture);
            self.raster.offset = offset;
        }
    }

    #[inline]
    fn corner(&mut self, index: usize, provoking: usize, side: usize) -> Corner {
        let mut corner = self.shaded(index, side);
        if self.state.lighting.shade_model == FLAT {
            corner.color = self.shaded(provoking, side).color;
        }
        corner
    }

    #[inline]
    fn shaded(&mut self, index: usize, side: usize) -> Corner {
        let side = if self.state.lighting.two_side { side } else { 0 };
        let Scratch { placed, shaded } = &mut *self.scratch;
        let placed = &mut placed[index];
        if let Some(known) = placed.shaded[side] {
            return shaded[known as usize];
        }
        let corner = self.shader.shade(index, placed.position, side);
        placed.shaded[side] = Some(shaded.len() as u32);
        shaded.push(corner);
        corner
    }
}
