//! The images of the bound texture. We keep a copy of each, since ES cannot read them back.

use super::Level;
use crate::consts::*;
use crate::device::TEXTURE_BUFFER;
use crate::error::{Fault, OUT_OF_RANGE, Outcome, require};
use crate::pixels::Rgba;
use crate::{Format, Gl, limits};

const NO_IMAGE: Fault = Fault(INVALID_OPERATION, "the texture has no image at that level");
const NOT_COPYABLE: Fault =
    Fault(INVALID_OPERATION, "only RGB and RGBA textures can be copied into");

pub(crate) fn base_format(internal: u32) -> Outcome<u32> {
    match internal {
        ALPHA | ALPHA4..=ALPHA16 => Ok(ALPHA),
        1 | LUMINANCE | LUMINANCE4..=LUMINANCE16 => Ok(LUMINANCE),
        2 | LUMINANCE_ALPHA | LUMINANCE4_ALPHA4..=LUMINANCE16_ALPHA16 => Ok(LUMINANCE_ALPHA),
        INTENSITY..=INTENSITY16 => Ok(INTENSITY),
        3 | RGB | R3_G3_B2 | RGB4..=RGB16 => Ok(RGB),
        4 | RGBA | RGBA2..=RGBA16 => Ok(RGBA),
        _ => Err(Fault(INVALID_VALUE, "the internal format is unknown")),
    }
}

pub(super) fn level_index(level: i32) -> Outcome<usize> {
    require((0..=limits::TEXTURE_SIDE.ilog2() as i32).contains(&level), OUT_OF_RANGE)
        .map(|()| level as usize)
}

/// Returns what a texture of that format multiplies a fragment by.
fn stored(format: u32, [red, green, blue, alpha]: Rgba) -> Rgba {
    match format {
        ALPHA => [255, 255, 255, alpha],
        LUMINANCE => [red, red, red, 255],
        LUMINANCE_ALPHA => [red, red, red, alpha],
        INTENSITY => [red; 4],
        RGB => [red, green, blue, 255],
        _ => [red, green, blue, alpha],
    }
}

/// Returns what `glGetTexImage` says of a stored pixel.
fn reported(format: u32, pixel @ [red, _, _, alpha]: Rgba) -> Rgba {
    match format {
        ALPHA => [0, 0, 0, alpha],
        LUMINANCE | INTENSITY => [red, 0, 0, 255],
        LUMINANCE_ALPHA => [red, 0, 0, alpha],
        _ => pixel,
    }
}

impl Level {
    fn contains(&self, [x, y, width, height]: [i32; 4]) -> Outcome {
        let within =
            |start: i32, length: i32, side: i32| start >= 0 && (0..=side - start).contains(&length);
        require(within(x, width, self.size[0]) && within(y, height, self.size[1]), OUT_OF_RANGE)
    }
}

impl Gl {
    fn level(&mut self, level: i32) -> Outcome<&mut Level> {
        self.bound_texture()
            .levels
            .get_mut(level_index(level)?)
            .filter(|level| level.format != 0)
            .ok_or(NO_IMAGE)
    }

    /// Defines a level of the bound texture. Without `image` the level is black.
    pub(crate) fn define_level(
        &mut self,
        level: i32,
        internal: u32,
        size: [i32; 2],
        image: Option<&[Rgba]>,
    ) -> Outcome {
        let (index, format) = (level_index(level)?, base_format(internal)?);
        require(
            size.iter().all(|side| (0..=limits::TEXTURE_SIDE >> level).contains(side)),
            OUT_OF_RANGE,
        )?;
        let pixels: Vec<Rgba> = match image {
            Some(image) => image.iter().map(|&pixel| stored(format, pixel)).collect(),
            None => vec![stored(format, [0; 4]); (size[0] * size[1]) as usize],
        };
        let name = self.bound_device_name();
        self.device.edit_texture(name).tex_image_2d(level, size[0], size[1], pixels.as_flattened());
        let levels = &mut self.bound_texture().levels;
        levels.resize_with(levels.len().max(index + 1), Level::default);
        levels[index] = Level { size, format, pixels, copied: false };
        Ok(())
    }

    /// Gives a level of the bound texture an image. The first row is t = 0. Sides need not be
    /// powers of two.
    pub fn tex_image_2d(
        &mut self,
        level: i32,
        internal: u32,
        size: [i32; 2],
        format: impl Into<Format>,
        pixels: Option<&[u8]>,
    ) {
        let rows = self.client.unpack.rows(size[0], size[1], format.into());
        let image = rows.and_then(|rows| pixels.map(|pixels| rows.unpack(pixels)).transpose());
        let Some(image) = self.report("glTexImage2D", image) else { return };
        self.command("glTexImage2D", move |gl| {
            gl.define_level(level, internal, size, image.as_deref())
        });
    }

    /// Replaces part of a level. `area` is x, y, width and height.
    pub fn tex_sub_image_2d(
        &mut self,
        level: i32,
        area: [i32; 4],
        format: impl Into<Format>,
        pixels: &[u8],
    ) {
        let image = self
            .client
            .unpack
            .rows(area[2], area[3], format.into())
            .and_then(|rows| rows.unpack(pixels));
        let Some(image) = self.report("glTexSubImage2D", image) else { return };
        self.command("glTexSubImage2D", move |gl| {
            let target = gl.level(level)?;
            target.contains(area)?;
            let image: Vec<Rgba> =
                image.iter().map(|&pixel| stored(target.format, pixel)).collect();
            let [x, y, width, _] = area.map(|value| value as usize);
            for (row, pixels) in image.chunks(width.max(1)).enumerate() {
                target.pixels[(y + row) * target.size[0] as usize + x..][..width]
                    .copy_from_slice(pixels);
            }
            let name = gl.bound_device_name();
            gl.device.edit_texture(name).tex_sub_image_2d(level, area, image.as_flattened());
            Ok(())
        });
    }

    /// Makes a level from the picture. `source` is x, y, width and height in the read buffer.
    pub fn copy_tex_image_2d(&mut self, level: i32, internal: u32, source: [i32; 4]) {
        self.command("glCopyTexImage2D", move |gl| {
            require(matches!(base_format(internal)?, RGB | RGBA), NOT_COPYABLE)?;
            gl.define_level(level, internal, [source[2], source[3]], None)?;
            gl.copy_into(level, 0, 0, source)
        });
    }

    /// Copies `source` of the read buffer to `x`, `y` of an RGB or RGBA image that exists.
    pub fn copy_tex_sub_image_2d(&mut self, level: i32, x: i32, y: i32, source: [i32; 4]) {
        self.command("glCopyTexSubImage2D", move |gl| gl.copy_into(level, x, y, source));
    }

    /// Copies on the device, so that the commands never depend on what it drew.
    fn copy_into(&mut self, level: i32, x: i32, y: i32, source: [i32; 4]) -> Outcome {
        let area = [x, y, source[2], source[3]];
        let target = self.level(level)?;
        target.contains(area)?;
        require(
            source.iter().all(|value| value.unsigned_abs() <= limits::FRAMEBUFFER_SIDE as u32),
            OUT_OF_RANGE,
        )?;
        require(matches!(target.format, RGB | RGBA), NOT_COPYABLE)?;
        target.copied = true;
        let opaque = target.format == RGB;
        let name = self.bound_device_name();
        self.reading(|gl| gl.device.edit_texture(name).copy_tex_sub_image_2d(level, x, y, source));
        if opaque {
            self.with_level_attached(level, |gl| gl.make_opaque(Some(area)));
        }
        Ok(())
    }

    fn with_level_attached<T>(&mut self, level: i32, body: impl FnOnce(&mut Self) -> T) -> T {
        let name = self.bound_device_name();
        self.device.flush();
        self.device.es.bind_framebuffer(FRAMEBUFFER, TEXTURE_BUFFER);
        self.device.es.framebuffer_texture_2d(name, level);
        let result = body(self);
        self.device.es.framebuffer_texture_2d(0, 0);
        self.device.es.bind_framebuffer(FRAMEBUFFER, self.device.back);
        result
    }

    /// Reads a whole level back. Only one that was copied into has to be fetched from the device.
    pub fn get_tex_image(&mut self, level: i32, format: impl Into<Format>, pixels: &mut [u8]) {
        self.at_once("glGetTexImage", |gl| {
            level_index(level)?;
            // As in GL, a level without an image gives nothing and no error.
            let Ok(&mut Level { size: [width, height], copied, .. }) = gl.level(level) else {
                return Ok(());
            };
            let rows = gl.client.pack.rows(width, height, format.into())?;
            if copied {
                let image = gl.with_level_attached(level, |gl| gl.read_area([0, 0, width, height]));
                return rows.pack(image.as_chunks().0, pixels);
            }
            let level = gl.level(level)?;
            rows.pack(
                &level
                    .pixels
                    .iter()
                    .map(|&pixel| reported(level.format, pixel))
                    .collect::<Vec<_>>(),
                pixels,
            )
        });
    }
}
