//! Turns primitives into the device's triangles.
//!
//! Positions are transformed first. Only the vertices of primitives that face the right way and may
//! be in view are then lit, so a game that draws its whole map each frame pays little for the rest.

mod light;
mod outline;
mod raster;
mod shade;
mod view;
mod window;

use glam::Vec4;

use crate::Gl;
use crate::consts::*;
use crate::device::program::Shape;
use crate::device::{CLIP, Corner, Device, EXTRA, Raster, SHADE};
use crate::picking::Picking;
use crate::state::{State, sides};
use crate::vertices::{EDGE_FLAGS, POSITIONS, Vertices};
use shade::Shader;
use view::{NOT_FINITE, View};
pub(crate) use window::{Brush, RasterPosition};

/// A vertex in clip space.
#[derive(Clone, Copy)]
struct Placed {
    position: Vec4,
    /// A bit for each plane that it lies beyond.
    outside: u32,
    /// Where `Scratch::shaded` has its front and its back.
    shaded: [Option<u32>; 2],
}

/// Kept between draws, so that drawing does not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    placed: Vec<Placed>,
    shaded: Vec<Corner>,
}

struct Assembler<'a> {
    state: &'a State,
    view: &'a View,
    shader: &'a Shader<'a>,
    scratch: &'a mut Scratch,
    device: &'a mut Device,
    picking: &'a mut Picking,
    raster: Raster,
    plain: Option<u32>,
    /// How many slots of a corner the raster's program reads.
    slots: usize,
    /// What the raster is set up for: `FILL`, `LINE` or `POINT`, and whether that is of a polygon.
    drawing: Option<(u32, bool)>,
    /// `FILL`, `LINE`, `POINT`, or `None` if culled; for the front and the back.
    modes: [Option<u32>; 2],
    /// Whether the primitive has edge flags.
    flagged: bool,
    /// The pixels of line since the stipple began, if it has.
    stippled: Option<f32>,
}

impl Gl {
    /// Draws the `kept` vertices or else the immediate ones, in their own order or in `order`.
    pub(crate) fn draw(&mut self, mode: u32, kept: Option<&Vertices>, order: Option<&[u32]>) {
        let (state, vertices) = (&self.state, kept.unwrap_or(&self.immediate.vertices));
        let (raster, plain) = Raster::new(state, &self.textures, &self.device.window);
        let view = View::new(state, &self.matrices, self.picking.mode.is_some());
        self.scratch.shaded.clear();
        self.scratch.placed.clear();
        self.scratch.placed.extend(vertices.columns[POSITIONS].iter().map(|&position| {
            let position = view.to_clip * position;
            Placed { position, outside: view.outside(position), shaded: [None; 2] }
        }));

        let mut modes = state.polygons.modes.map(Some);
        if state.enabled.has(CULL_FACE) {
            modes[sides(state.polygons.cull_face)].fill(None);
        }
        let needs = self.picking.mode.is_none().then_some((&raster.program, plain.is_some()));
        let shader = Shader::new(state, &self.matrices, vertices, needs);
        let mut assembler = Assembler {
            state,
            view: &view,
            shader: &shader,
            scratch: &mut self.scratch,
            device: &mut self.device,
            picking: &mut self.picking,
            raster,
            plain,
            slots: 0,
            drawing: None,
            modes,
            flagged: matches!(mode, TRIANGLES | QUADS | POLYGON),
            stippled: None,
        };
        match order {
            Some(order) => assembler.assemble(mode, order.len(), |at| order[at] as usize),
            None => assembler.assemble(mode, vertices.count(), |at| at),
        }
        assembler.close_batch();
    }
}

impl Assembler<'_> {
    /// Cuts the vertices into primitives. Each primitive is passed on with the vertex that colours
    /// it under flat shading last.
    fn assemble(&mut self, mode: u32, count: usize, at: impl Fn(usize) -> usize) {
        let ends = |first: usize, step: usize| (first..count).step_by(step);
        match mode {
            POINTS => self.prepare(POINT, false),
            LINES | LINE_STRIP | LINE_LOOP => self.prepare(LINE, false),
            _ => {}
        }
        match mode {
            POINTS => ends(0, 1).for_each(|i| self.point(at(i), at(i), 0)),
            LINES => ends(1, 2).for_each(|i| {
                self.stippled = None;
                self.line([at(i - 1), at(i)], at(i), 0);
            }),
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

    fn close_batch(&mut self) {
        self.raster.program.projected = self.shader.projected.get();
        self.device.close_batch(&self.raster, self.plain);
    }

    /// Sets the raster up for `FILL`, `LINE` or `POINT`. One draw can have all three.
    #[inline]
    fn prepare(&mut self, mode: u32, of_polygon: bool) {
        if self.drawing != Some((mode, of_polygon)) {
            if self.drawing.replace((mode, of_polygon)).is_some() {
                self.close_batch();
            }
            self.raster.shape(self.state, mode, of_polygon);
            self.slots = self.raster.program.slots();
        }
    }

    /// Returns the planes that cut through a primitive, or `None` if nothing of it can be in view.
    #[inline]
    fn crossed(&self, indices: &[usize]) -> Option<u32> {
        let outside = indices.iter().map(|&index| self.scratch.placed[index].outside);
        let (all, any) = outside.fold((u32::MAX, 0), |(all, any), bits| (all & bits, any | bits));
        (all == 0 && any & NOT_FINITE == 0).then_some(any)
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
        usize::from((winding > 0.0) != (self.state.polygons.front_face == CCW))
    }

    #[inline]
    fn polygon(&mut self, ring: &[usize]) {
        self.polygon_from(ring, ring[ring.len() - 1]);
    }

    /// Fans out from the last vertex. The diagonal shows in smooth colours, so it is the one Mesa picks.
    #[inline]
    fn polygon_from(&mut self, ring: &[usize], provoking: usize) {
        let Some(crossed) = self.crossed(ring) else { return };
        let last = ring[ring.len() - 1];
        let fan = ring[..ring.len() - 1].windows(2).map(|edge| [edge[0], edge[1], last]);
        if self.state.polygons.modes != [FILL; 2] {
            let side = self.side(fan.clone().map(|triangle| self.winding(triangle)).sum());
            if let Some(mode @ (LINE | POINT)) = self.modes[side] {
                return self.outline(ring, provoking, mode, side);
            }
        }
        self.prepare(FILL, true);
        let cut = crossed & self.view.ours;
        let is_simple =
            cut == 0 && self.picking.mode.is_none() && self.state.lighting.model.shading != FLAT;
        for triangle in fan {
            let side = self.side(self.winding(triangle));
            if self.modes[side] != Some(FILL) {
                continue;
            }
            for index in triangle.into_iter().filter(|_| is_simple) {
                let shaded = self.shaded(index, side);
                self.device.push(&self.scratch.shaded[shaded], self.slots);
            }
            if !is_simple {
                let corners = triangle.map(|index| self.corner(index, provoking, side));
                match cut {
                    0 => self.fill(&corners),
                    _ => self.fill(&self.view.cut_polygon(corners.to_vec(), cut)),
                }
            }
        }
    }

    fn outline(&mut self, ring: &[usize], provoking: usize, mode: u32, side: usize) {
        self.prepare(mode, true);
        self.stippled = None;
        let mut from = ring[ring.len() - 1];
        for &to in ring {
            match mode {
                _ if self.flagged && self.shader.attribute(EDGE_FLAGS, from).x == 0.0 => {}
                LINE => self.line([from, to], provoking, side),
                _ => self.point(from, provoking, side),
            }
            from = to;
        }
    }

    /// Draws a convex polygon.
    fn fill(&mut self, ring: &[Corner]) {
        if ring.len() >= 3 && !self.reported(POLYGON_TOKEN, ring) {
            for edge in ring[1..].windows(2) {
                [&ring[0], &edge[0], &edge[1]]
                    .into_iter()
                    .for_each(|it| self.device.push(it, self.slots));
            }
        }
    }

    /// Reports a primitive and returns true, if that is wanted in place of drawing it.
    fn reported(&mut self, token: u32, corners: &[Corner]) -> bool {
        if self.picking.mode.is_some() {
            self.picking.report(
                token,
                corners.iter().map(|it| (view::in_window(self.state, it[CLIP]), *it)),
            );
        }
        self.picking.mode.is_some()
    }

    fn corner(&mut self, index: usize, provoking: usize, side: usize) -> Corner {
        let shaded = self.shaded(index, side);
        let mut corner = self.scratch.shaded[shaded];
        if self.state.lighting.model.shading == FLAT {
            let shaded = self.shaded(provoking, side);
            let colors = &self.scratch.shaded[shaded];
            (corner[SHADE], corner[EXTRA]) = (colors[SHADE], colors[EXTRA].with_w(corner[EXTRA].w));
        }
        corner
    }

    /// Returns where `Scratch::shaded` has a side of a vertex.
    #[inline]
    fn shaded(&mut self, index: usize, side: usize) -> usize {
        let side = if self.state.lighting.model.two_side { side } else { 0 };
        let Scratch { placed, shaded } = &mut *self.scratch;
        let Placed { position, shaded: known, .. } = &mut placed[index];
        *known[side].get_or_insert_with(|| {
            shaded.push(self.shader.shade(index, *position, side));
            shaded.len() as u32 - 1
        }) as usize
    }

    fn is_smooth(&self) -> bool {
        matches!(self.raster.program.shape, Shape::SmoothPoint | Shape::Line { smooth: true, .. })
    }
}
