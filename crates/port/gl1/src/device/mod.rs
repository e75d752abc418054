//! Collects triangles into batches, and tells the device only what changed between them.

mod framebuffers;
pub(crate) mod program;

use glam::{Vec2, Vec4};
use zerocopy::IntoBytes;

use crate::consts::*;
use crate::es::Es;
use crate::limits::UNITS;
use crate::state::{Multisample, Stencil};
use crate::{Error, Window};
pub(crate) use framebuffers::Clearing;
use program::{Program, Settings};

/// A vertex as the device gets it: in clip space, and lit. Only the slots that its program reads
/// are sent, so the rare ones come last.
pub(crate) type Corner = [Vec4; SLOTS];
pub(crate) const SLOTS: usize = 8;
pub(crate) const CLIP: usize = 0;
pub(crate) const SHADE: usize = 1;
/// The slot of each unit's texture coordinates.
pub(crate) const UNIT_SLOTS: [usize; UNITS] = [2, 4, 5, 6];
/// The secondary colour, and the distance for fog.
pub(crate) const EXTRA: usize = 3;
/// What a [`program::Shape`] needs.
pub(crate) const GUIDE: usize = 7;

/// The texture that holds the image of `glDrawPixels`, on a unit after the game's.
pub(crate) const IMAGE: Binding = Binding { target: TEXTURE_2D, name: 1 };

/// These bound the memory of a game that never presents, and of one whose state never repeats.
const FLUSH_AT_SLOTS: usize = 1 << 18;
const FLUSH_AT_BATCHES: usize = 1 << 10;
const PROGRAMS: usize = 256;

/// Untextured triangles that cover more than this stay out of textured batches: sampling for
/// nothing would cost a software rasteriser more than another draw call.
const LARGE_PIXELS: f32 = 20_000.0;

/// A texture of the device's. Name 0 is none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Binding {
    pub target: u32,
    pub name: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Blend {
    pub factors: [u32; 4],
    pub equation: u32,
    pub constant: [f32; 4],
}

/// All that triangles must agree on to share a draw call, apart from a plain texture.
/// What has no effect is `None`, so that it parts no batches.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Raster {
    /// `FRONT`, `BACK` or the like.
    pub buffer: u32,
    pub viewport: [i32; 4],
    pub depth_range: [f32; 2],
    pub scissor: Option<[i32; 4]>,
    pub blend: Option<Blend>,
    pub depth_func: Option<u32>,
    pub depth_mask: bool,
    pub stencil: Option<Stencil>,
    pub color_mask: [bool; 4],
    pub offset: Option<[f32; 2]>,
    /// A bit for each capability from `MULTISAMPLE` on, if the window has samples.
    pub samples: Option<(u32, Multisample)>,
    pub stipple: Option<[u32; 32]>,
    pub textures: [Binding; UNITS + 1],
    pub program: Program,
    pub settings: Settings,
}

/// Counts roughly the pixels that triangles cover, and takes no account of clipping.
fn pixels_covered(slots: &[[f32; 4]], stride: usize, viewport: [i32; 4]) -> f32 {
    let areas = slots.chunks_exact(3 * stride).map(|triangle| {
        let [a, b, c] =
            [0, 1, 2].map(|at| triangle[at * stride]).map(|[x, y, _, w]| Vec2::new(x, y) / w);
        (b - a).perp_dot(c - a).abs() / 8.0
    });
    areas.sum::<f32>() * viewport[2] as f32 * viewport[3] as f32
}

struct Batch {
    raster: Raster,
    /// The name of the plain texture. Untextured triangles can join a batch with any.
    plain: Option<u32>,
    end: usize,
}

/// What the device was last told. `None` is unknown.
#[derive(Default)]
struct Told {
    raster: Option<Raster>,
    /// The slots in a corner, and the slot at which the first corner starts.
    layout: Option<[usize; 2]>,
    buffer: Option<u32>,
    textures: [Binding; UNITS + 1],
    unit: usize,
}

pub(crate) struct Device {
    pub es: Box<dyn Es>,
    pub window: Window,
    /// Whether it draws into framebuffers of its own, and not into the device's window.
    pub offscreen: bool,
    /// The corners that wait to be drawn.
    pub slots: Vec<[f32; 4]>,
    pub draw_calls: u64,
    batches: Vec<Batch>,
    /// The programs that are linked. A program's name is its place here, from 1 on.
    programs: Vec<Program>,
    told: Told,
    /// Whether the stencil may hold anything but zeros.
    stencil_used: bool,
}

impl Device {
    pub fn new(es: Box<dyn Es>, window: Window, offscreen: bool) -> Result<Self, Error> {
        let (slots, draw_calls, batches, programs, told, stencil_used) = Default::default();
        let mut device = Self {
            es,
            window,
            offscreen,
            slots,
            draw_calls,
            batches,
            programs,
            told,
            stencil_used,
        };
        if !device.use_program(&Program::default()) {
            return Err(Error::Program);
        }
        device.reset();
        if offscreen {
            device.allocate(window.size);
        }
        Ok(device)
    }

    /// Sets up a context of which nothing is known.
    pub fn reset(&mut self) {
        self.told = Told::default();
        self.es.set_enabled(DITHER, false);
        self.es.bind_buffer(1);
    }

    #[inline]
    pub fn push(&mut self, corner: &Corner, slots: usize) {
        self.slots.extend(corner[..slots].iter().map(|slot| slot.to_array()));
    }

    /// Files the corners that were added since the last call.
    pub fn close_batch(&mut self, raster: &Raster, plain: Option<u32>) {
        let (start, end) = (self.batches.last().map_or(0, |last| last.end), self.slots.len());
        let large = || {
            pixels_covered(&self.slots[start..], raster.program.slots(), raster.viewport)
                > LARGE_PIXELS
        };
        let plain = plain.or_else(|| large().then_some(0));
        match self.batches.last_mut() {
            _ if start == end => {}
            Some(last)
                if last.plain.zip(plain).is_none_or(|(old, new)| old == new)
                    && last.raster == *raster =>
            {
                (last.plain, last.end) = (last.plain.or(plain), end);
            }
            _ => self.batches.push(Batch { raster: *raster, plain, end }),
        }
        if end >= FLUSH_AT_SLOTS || self.batches.len() >= FLUSH_AT_BATCHES {
            self.flush();
        }
    }

    /// Uploads all waiting triangles at once, and draws them.
    pub fn flush(&mut self) {
        if self.batches.is_empty() {
            return;
        }
        self.es.buffer_data(self.slots.as_bytes());
        let (mut batches, mut start) = (std::mem::take(&mut self.batches), 0);
        for Batch { mut raster, plain, end } in batches.drain(..) {
            if let Some(name @ 1..) = plain {
                (raster.program.plain, raster.textures[0]) =
                    (true, Binding { target: TEXTURE_2D, name });
            }
            self.apply(&raster);
            let stride = raster.program.slots();
            if self.told.layout.replace([stride, start % stride]) != Some([stride, start % stride])
            {
                let bytes = |slots: usize| (slots * size_of::<Vec4>()) as i32;
                (0..stride).for_each(|slot| {
                    self.es.vertex_attrib_pointer(
                        slot as u32,
                        bytes(stride),
                        bytes(start % stride + slot),
                    )
                });
            }
            self.es.draw_triangles((start / stride) as i32, ((end - start) / stride) as i32);
            self.draw_calls += 1;
            start = end;
        }
        self.batches = batches;
        self.slots.clear();
    }

    fn bind_texture(&mut self, unit: usize, texture: Binding) {
        if texture.name != 0 && std::mem::replace(&mut self.told.textures[unit], texture) != texture
        {
            self.es.bind_texture(unit as u32, texture.target, texture.name);
            self.told.unit = unit;
        }
    }

    /// Binds a texture to change it, after drawing what still needs it as it was.
    pub fn edit_texture(&mut self, texture: Binding) -> &mut dyn Es {
        let needs = |batch: &Batch| {
            batch.plain == Some(texture.name) || batch.raster.textures.contains(&texture)
        };
        if self.batches.iter().any(needs) {
            self.flush();
        }
        self.bind_texture(self.told.unit, texture);
        &mut *self.es
    }

    fn use_program(&mut self, program: &Program) -> bool {
        if let Some(name) = self.programs.iter().position(|known| known == program) {
            self.es.use_program(name as u32 + 1);
            return true;
        }
        if self.programs.len() == PROGRAMS {
            self.programs.clear();
        }
        let [vertex, fragment] = program.sources();
        let linked = self.es.link_program(self.programs.len() as u32 + 1, &vertex, &fragment);
        (0..=UNITS).for_each(|unit| self.es.uniform1i(&format!("image{unit}"), unit as i32));
        self.programs.push(*program);
        linked
    }

    fn set_scissor(&mut self, scissor: Option<[i32; 4]>) {
        self.es.set_enabled(SCISSOR_TEST, scissor.is_some());
        scissor.inspect(|&area| self.es.scissor(area));
    }

    fn apply(&mut self, new: &Raster) {
        let old = self.told.raster.replace(*new);
        macro_rules! changed {
            ($($field:ident),+) => {
                old.as_ref().is_none_or(|old| $(old.$field != new.$field)||+)
            };
        }
        self.draw_to(new.buffer);
        (0..=UNITS).for_each(|unit| self.bind_texture(unit, new.textures[unit]));
        if changed!(program) {
            self.use_program(&new.program);
        }
        if changed!(scissor) {
            self.set_scissor(new.scissor);
        }
        let es = &mut *self.es;
        let switch = |es: &mut dyn Es, capability, on: bool| {
            es.set_enabled(capability, on);
            on
        };
        if changed!(program, settings) {
            es.uniform4fv("settings", &zerocopy::transmute!(new.settings) as &[f32; 48]);
        }
        if let Some(rows) = new.stipple.filter(|_| changed!(program, stipple)) {
            es.uniform4fv(
                "stipple",
                rows.map(|row| [(row & 0xFFFF) as f32, (row >> 16) as f32]).as_flattened(),
            );
        }
        if changed!(viewport) {
            es.viewport(new.viewport);
        }
        if changed!(depth_range) {
            es.depth_range(new.depth_range[0], new.depth_range[1]);
        }
        if changed!(blend) && switch(es, BLEND, new.blend.is_some()) {
            new.blend.inspect(|blend| es.blend(blend.factors, blend.equation, blend.constant));
        }
        if changed!(depth_func) && switch(es, DEPTH_TEST, new.depth_func.is_some()) {
            new.depth_func.inspect(|&function| es.depth_func(function));
        }
        if changed!(depth_mask) {
            es.depth_mask(new.depth_mask);
        }
        if changed!(stencil) && switch(es, STENCIL_TEST, new.stencil.is_some()) {
            new.stencil
                .inspect(|it| es.stencil_test(it.func, it.reference, it.tested, it.operations));
            new.stencil.inspect(|it| es.stencil_mask(it.mask));
            self.stencil_used = true;
        }
        if changed!(color_mask) {
            es.color_mask(new.color_mask);
        }
        if changed!(offset) && switch(es, POLYGON_OFFSET_FILL, new.offset.is_some()) {
            new.offset.inspect(|&[factor, units]| es.polygon_offset(factor, units));
        }
        if let Some((bits, Multisample { coverage, invert })) =
            new.samples.filter(|_| changed!(samples))
        {
            es.multisample([0, 1, 2, 3].map(|bit| bits >> bit & 1 == 1), coverage, invert);
        }
    }
}
