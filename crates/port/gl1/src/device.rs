//! Collects triangles into batches, and tells the device only what changed between them.

use zerocopy::{Immutable, IntoBytes};

use crate::consts::*;
use crate::es::Es;
use crate::{Error, Window};

/// The names of our framebuffers, and of the renderbuffers that hold their colour.
pub(crate) const BACK_BUFFER: u32 = 1;
pub(crate) const FRONT_BUFFER: u32 = 2;
/// The framebuffer through which textures are read or changed.
pub(crate) const TEXTURE_BUFFER: u32 = 3;
const DEPTH_RENDERBUFFER: u32 = 3;

/// This bounds the memory of a game that never presents.
const FLUSH_AT_VERTICES: usize = 1 << 16;

/// Untextured triangles that cover more than this stay out of textured batches: sampling for
/// nothing would cost a software rasteriser more than another draw call.
const LARGE_PIXELS: f32 = 20_000.0;

/// A vertex as the device gets it: in clip space, and lit.
#[derive(Clone, Copy, Default, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: [f32; 4],
    /// The values s, t, 1 if textured, and the fog term.
    pub surface: [f32; 4],
    pub color: [u8; 4],
}

/// The fragment program's `settings`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Fragment {
    /// How the texture is applied. 0 modulates, and 1 to 3 are decal, blend and add.
    pub texture_mode: u8,
    /// Whether blending or adding a texture applies to alpha too.
    pub intensity: bool,
    /// The kind of fog. 0 is none, and 1 to 3 are linear, exponential and squared.
    pub fog_mode: u8,
    /// Whether to blend with white, as logic operations do.
    pub white: bool,
    /// The comparison, and the reference out of 255.
    pub alpha_test: Option<(u32, u8)>,
    pub texture_color: [f32; 4],
    pub fog_color: [f32; 4],
}

/// The parts of the fragment program that are left out until a game needs them: a software
/// rasteriser runs both sides of every branch, and a `discard` rules out early depth tests.
const FEATURES: [&str; 3] = ["ENVIRONMENT", "FOG", "ALPHA_TEST"];

fn use_program(es: &mut dyn Es, features: [bool; 3]) -> bool {
    let defines: String = FEATURES
        .iter()
        .zip(features)
        .filter(|(_, on)| *on)
        .map(|(name, _)| format!("#define {name}\n"))
        .collect();
    es.use_program(
        include_str!("shader.vert"),
        &format!("#version 300 es\n{defines}{}", include_str!("shader.frag")),
    )
}

impl Fragment {
    fn features(&self) -> [bool; 3] {
        [self.texture_mode != 0, self.fog_mode != 0, self.alpha_test.is_some()]
    }

    fn settings(&self) -> [[f32; 4]; 4] {
        let (function, reference) = self.alpha_test.unwrap_or((ALWAYS, 0));
        // A comparison's low bits say whether less, equal and greater pass.
        let passes = |bit: u32| (function >> bit & 1) as f32;
        [
            [
                self.texture_mode.into(),
                self.fog_mode.into(),
                self.white.into(),
                self.intensity.into(),
            ],
            [passes(0), passes(1), passes(2), reference.into()],
            self.texture_color,
            self.fog_color,
        ]
    }
}

/// All that triangles must agree on to share a draw call, apart from their texture.
/// What has no effect is `None`, so that it parts no batches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Raster {
    pub viewport: [i32; 4],
    pub depth_range: [f32; 2],
    pub scissor: Option<[i32; 4]>,
    pub blend: Option<[u32; 2]>,
    pub depth_func: Option<u32>,
    pub depth_mask: bool,
    pub color_mask: [bool; 4],
    pub offset: Option<[f32; 2]>,
    pub fragment: Fragment,
}

/// Counts roughly the pixels that triangles cover, and takes no account of clipping.
fn pixels_covered(corners: &[Corner], viewport: [i32; 4]) -> f32 {
    let areas = corners.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] =
            triangle.map(|Corner { position: [x, y, _, w], .. }| glam::Vec2::new(x, y) / w);
        (b - a).perp_dot(c - a).abs() / 8.0
    });
    areas.sum::<f32>() * viewport[2] as f32 * viewport[3] as f32
}

struct Batch {
    raster: Raster,
    /// The batch's texture. Untextured triangles can join a batch with any texture.
    texture: Option<u32>,
    end: usize,
}

pub(crate) struct Device {
    pub es: Box<dyn Es>,
    pub window: Window,
    /// The framebuffer that the game draws into.
    pub back: u32,
    pub corners: Vec<Corner>,
    pub draw_calls: u64,
    batches: Vec<Batch>,
    applied: Option<Raster>,
    features: [bool; 3],
    bound: u32,
}

impl Device {
    pub fn new(mut es: Box<dyn Es>, window: Window, offscreen: bool) -> Result<Self, Error> {
        if !use_program(&mut *es, [false; 3]) {
            return Err(Error::Program);
        }
        let mut device = Self {
            es,
            window,
            back: if offscreen { BACK_BUFFER } else { 0 },
            corners: Vec::new(),
            draw_calls: 0,
            batches: Vec::new(),
            applied: None,
            features: [false; 3],
            bound: 0,
        };
        device.reset();
        if offscreen {
            device.allocate(window.size);
        }
        Ok(device)
    }

    pub fn reset(&mut self) {
        let es = &mut *self.es;
        use_program(es, self.features);
        es.set_enabled(DITHER, false);
        es.bind_buffer(1);
        es.bind_texture(self.bound);
        let stride = size_of::<Corner>() as i32;
        es.vertex_attrib_pointer(0, 4, FLOAT, false, stride, 0);
        es.vertex_attrib_pointer(1, 4, FLOAT, false, stride, 16);
        es.vertex_attrib_pointer(2, 4, UNSIGNED_BYTE, true, stride, 32);
        self.applied = None;
    }

    pub fn allocate(&mut self, [width, height]: [i32; 2]) {
        self.flush();
        self.window.size = [width, height];
        for (framebuffer, renderbuffer, format, attachment) in [
            (FRONT_BUFFER, FRONT_BUFFER, RGBA8, COLOR_ATTACHMENT0),
            (BACK_BUFFER, BACK_BUFFER, RGBA8, COLOR_ATTACHMENT0),
            (BACK_BUFFER, DEPTH_RENDERBUFFER, DEPTH_COMPONENT24, DEPTH_ATTACHMENT),
        ] {
            self.es.bind_framebuffer(FRAMEBUFFER, framebuffer);
            self.es.bind_renderbuffer(renderbuffer);
            self.es.renderbuffer_storage(format, width, height);
            self.es.framebuffer_renderbuffer(attachment, renderbuffer);
        }
        // This cannot be done sooner: WebGL refuses a framebuffer whose attachments differ in size.
        for framebuffer in [FRONT_BUFFER, BACK_BUFFER] {
            self.es.bind_framebuffer(FRAMEBUFFER, framebuffer);
            self.clear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT, [0.0; 4], 1.0, [true; 4], None);
        }
    }

    /// Files the corners that were added since the last call.
    pub fn close_batch(&mut self, raster: Raster, texture: Option<u32>) {
        let (start, end) = (self.batches.last().map_or(0, |last| last.end), self.corners.len());
        let large = || pixels_covered(&self.corners[start..], raster.viewport) > LARGE_PIXELS;
        let texture = texture.or_else(|| large().then_some(0));
        match self.batches.last_mut() {
            _ if start == end => {}
            Some(last)
                if last.raster == raster
                    && last.texture.zip(texture).is_none_or(|(old, new)| old == new) =>
            {
                last.texture = last.texture.or(texture);
                last.end = end;
            }
            _ => self.batches.push(Batch { raster, texture, end }),
        }
        if end >= FLUSH_AT_VERTICES {
            self.flush();
        }
    }

    /// Uploads all waiting triangles at once, and draws them.
    pub fn flush(&mut self) {
        if self.batches.is_empty() {
            return;
        }
        self.es.buffer_data(self.corners.as_bytes());
        let mut batches = std::mem::take(&mut self.batches);
        let mut start = 0;
        for batch in batches.drain(..) {
            self.apply(batch.raster);
            // No texture is the cheapest one to sample.
            self.bind_texture(batch.texture.unwrap_or(0));
            self.es.draw_triangles(start as i32, (batch.end - start) as i32);
            self.draw_calls += 1;
            start = batch.end;
        }
        self.batches = batches;
        self.corners.clear();
    }

    pub fn bind_texture(&mut self, name: u32) {
        if std::mem::replace(&mut self.bound, name) != name {
            self.es.bind_texture(name);
        }
    }

    /// Binds a texture to change it, after drawing what still needs it as it was.
    pub fn edit_texture(&mut self, name: u32) -> &mut dyn Es {
        if self.batches.iter().any(|batch| batch.texture == Some(name)) {
            self.flush();
        }
        self.bind_texture(name);
        &mut *self.es
    }

    pub fn delete_texture(&mut self, name: u32) {
        self.edit_texture(name).delete_texture(name);
        self.bound = 0;
    }

    pub fn clear(
        &mut self,
        buffers: u32,
        color: [f32; 4],
        depth: f32,
        mask: [bool; 4],
        scissor: Option<[i32; 4]>,
    ) {
        self.flush();
        self.set_scissor(scissor);
        self.es.color_mask(mask);
        self.es.depth_mask(true);
        self.es.clear(buffers, color, depth);
        self.applied = None;
    }

    /// Copies the whole back buffer into the corners `to` of a framebuffer, which stays bound.
    pub fn blit(&mut self, framebuffer: u32, to: [i32; 4]) {
        let [width, height] = self.window.size;
        let scaled = [to[2] - to[0], to[3] - to[1]] != self.window.size;
        self.set_scissor(None);
        self.applied = None;
        self.es.bind_framebuffer(DRAW_FRAMEBUFFER, framebuffer);
        self.es.blit_framebuffer([0, 0, width, height], to, if scaled { LINEAR } else { NEAREST });
    }

    fn set_scissor(&mut self, scissor: Option<[i32; 4]>) {
        self.es.set_enabled(SCISSOR_TEST, scissor.is_some());
        scissor.inspect(|&area| self.es.scissor(area));
    }

    fn apply(&mut self, new: Raster) {
        let old = self.applied.replace(new);
        macro_rules! changed {
            ($field:ident) => {
                old.is_none_or(|old| old.$field != new.$field)
            };
        }
        if changed!(scissor) {
            self.set_scissor(new.scissor);
        }
        let es = &mut *self.es;
        if changed!(viewport) {
            es.viewport(new.viewport);
        }
        if changed!(depth_range) {
            es.depth_range(new.depth_range[0], new.depth_range[1]);
        }
        if changed!(blend) {
            es.set_enabled(BLEND, new.blend.is_some());
            new.blend.inspect(|&[source, destination]| es.blend_func(source, destination));
        }
        if changed!(depth_func) {
            es.set_enabled(DEPTH_TEST, new.depth_func.is_some());
            new.depth_func.inspect(|&function| es.depth_func(function));
        }
        if changed!(depth_mask) {
            es.depth_mask(new.depth_mask);
        }
        if changed!(color_mask) {
            es.color_mask(new.color_mask);
        }
        if changed!(offset) {
            es.set_enabled(POLYGON_OFFSET_FILL, new.offset.is_some());
            new.offset.inspect(|&[factor, units]| es.polygon_offset(factor, units));
        }
        if changed!(fragment) {
            let features =
                std::array::from_fn(|index| self.features[index] || new.fragment.features()[index]);
            if std::mem::replace(&mut self.features, features) != features {
                use_program(es, features);
            }
            es.uniform4fv("settings", new.fragment.settings().as_flattened());
        }
    }
}
