//! The raster position, and rectangles that are drawn in the window's own pixels.

use glam::{Vec2, Vec4};

use super::shade::Shader;
use super::view::{View, in_window};
use crate::consts::*;
use crate::device::program::Shape;
use crate::device::{CLIP, Corner, EXTRA, GUIDE, IMAGE, Raster, SHADE, SLOTS, UNIT_SLOTS};
use crate::parameters::unit;
use crate::pixels::Rgba;
use crate::vertices::*;
use crate::{Gl, limits};

/// Where bitmaps and images go, and the attributes of their fragments.
#[derive(Clone, Copy)]
pub(crate) struct RasterPosition {
    pub valid: bool,
    /// The place in the window's pixels, the depth, and w.
    pub window: Vec4,
    pub corner: Corner,
}

impl Default for RasterPosition {
    fn default() -> Self {
        let mut corner = [Vec4::W; SLOTS];
        (corner[SHADE], corner[EXTRA]) = (Vec4::ONE, Vec4::ZERO);
        Self { valid: true, window: Vec4::W, corner }
    }
}

impl Gl {
    /// Sets the raster position to a vertex. Nothing is drawn there if that is out of view.
    pub fn raster_pos(&mut self, position: [f32; 4]) {
        self.command("glRasterPos", move |gl| {
            let view = View::new(&gl.state, &gl.matrices, true);
            let placed = view.to_clip * Vec4::from(position);
            gl.state.current[POSITIONS] = position.into();
            gl.state.raster_position.valid = view.outside(placed) == 0;
            if gl.state.raster_position.valid {
                let corner = Shader::new(&gl.state, &gl.matrices, &Vertices::default(), None)
                    .shade(0, placed, 0);
                gl.place_raster(in_window(&gl.state, placed), corner);
            }
            Ok(())
        });
    }

    /// Sets the raster position in the window's pixels, with a depth from 0 to 1.
    pub fn window_pos(&mut self, [x, y, z]: [f32; 3]) {
        self.command("glWindowPos", move |gl| {
            let (current, [near, far]) = (&gl.state.current, gl.state.viewport.depths);
            let distance =
                if gl.state.fog.source == FOG_COORD { current[FOG_COORDS].x } else { 0.0 };
            let mut corner = [current[COLORS].map(unit); SLOTS];
            corner[EXTRA] = current[SECONDARY_COLORS].map(unit).with_w(distance);
            UNIT_SLOTS
                .iter()
                .zip(&current[TEX_COORDS..])
                .for_each(|(&slot, &at)| corner[slot] = at);
            gl.place_raster(Vec4::new(x, y, near + unit(z) * (far - near), 1.0), corner);
            Ok(())
        });
    }

    fn place_raster(&mut self, window: Vec4, corner: Corner) {
        self.state.raster_position = RasterPosition { valid: true, window, corner };
        if self.picking.mode == Some(SELECT) {
            self.picking.report(POINT_TOKEN, [(window, corner)].into_iter());
        }
    }

    /// Returns what is drawn with at the raster position, or `None` if nothing is to be drawn.
    /// Feedback gets the token instead.
    pub(crate) fn brush(&mut self, token: u32) -> Option<Brush> {
        let RasterPosition { valid, window, mut corner } = self.state.raster_position;
        if valid && self.picking.mode == Some(FEEDBACK) {
            self.picking.report(token, [(window, corner)].into_iter());
        }
        let (mut raster, plain) = Raster::new(&self.state, &self.textures, &self.device.window);
        raster.program.projected = UNIT_SLOTS.iter().any(|&slot| corner[slot].w != 1.0);
        if raster.program.stages[0].is_none() {
            corner[UNIT_SLOTS[0]].z = plain.is_some().into();
        }
        (valid && self.picking.mode.is_none()).then_some(Brush {
            raster,
            plain,
            corner,
            depth: window.z,
        })
    }

    /// Fills rectangles, each given by two opposite corners.
    pub(crate) fn paint(&mut self, brush: &Brush, rectangles: &[[Vec2; 2]]) {
        // The size of an adopted window is not known, so the viewport is made to reach far enough.
        // It grows in large steps, so that the letters of a text share a draw call.
        let reach = rectangles.iter().flatten().fold(Vec2::ONE, |reach, &corner| reach.max(corner));
        let size =
            ((reach / 1024.0).ceil() * 1024.0).min(Vec2::splat(limits::FRAMEBUFFER_SIDE as f32));
        let raster = Raster {
            viewport: [0, 0, size.x as i32, size.y as i32],
            depth_range: [0.0, 1.0],
            ..brush.raster
        };
        let (mut corner, slots) = (brush.corner, raster.program.slots());
        for [from, to] in rectangles.iter().filter(|[from, to]| (from + to).is_finite()) {
            for share in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::Y] {
                let place = (from + (to - from) * share) / size * 2.0 - 1.0;
                corner[CLIP] = place.extend(brush.depth * 2.0 - 1.0).extend(1.0);
                corner[GUIDE] = share.extend(0.0).extend(0.0);
                self.device.push(&corner, slots);
            }
        }
        self.device.close_batch(&raster, brush.plain);
    }

    /// Uploads the image that a brush [`with_image`](Brush::with_image) paints.
    pub(crate) fn load_image(&mut self, [width, height]: [i32; 2], image: &[Rgba]) {
        let es = self.device.edit_texture(IMAGE);
        es.tex_image(TEXTURE_2D, 0, [width, height, 1], image.as_flattened());
        for (name, value) in [
            (TEXTURE_MIN_FILTER, NEAREST),
            (TEXTURE_MAG_FILTER, NEAREST),
            (TEXTURE_WRAP_S, CLAMP_TO_EDGE),
            (TEXTURE_WRAP_T, CLAMP_TO_EDGE),
        ] {
            es.tex_parameter(TEXTURE_2D, name, value as f32);
        }
    }
}

/// What rectangles in the window are filled with.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub raster: Raster,
    plain: Option<u32>,
    corner: Corner,
    depth: f32,
}

impl Brush {
    /// Returns one that paints white into a buffer, whatever the game's state is.
    pub fn white(buffer: u32) -> Self {
        let raster = Raster { buffer, color_mask: [true; 4], ..Raster::default() };
        Self { raster, plain: None, corner: [Vec4::ONE; SLOTS], depth: 0.5 }
    }

    pub fn with_image(mut self, shape: Shape) -> Self {
        (self.raster.program.shape, self.raster.textures[limits::UNITS]) = (shape, IMAGE);
        self
    }
}
