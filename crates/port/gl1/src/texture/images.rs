//! Giving the bound texture its images, and reading them back. Sizes and offsets have one number
//! for each side of the target's images.

use super::level::{row_starts, stored};
use super::{CUBE, Level, TARGETS, Texture, base_format, kind, scale};
use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, illegal, nth, require, unknown};
use crate::parameters::{Value, within};
use crate::pixels::{Rgba, check_area};
use crate::{Answer, Format, Gl, limits};

/// One image of a bound texture, or of a proxy.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    kind: usize,
    face: u32,
    level: i32,
    is_proxy: bool,
}

impl Place {
    /// Finds what a target names. With `sides`, its images must have that many.
    pub fn new(target: u32, level: i32, sides: Option<usize>) -> Outcome<Self> {
        let proxy = TARGETS.iter().position(|known| known.proxy == target);
        let (kind, face) = match (proxy, nth(target, TEXTURE_CUBE_MAP_POSITIVE_X, 6)) {
            (Some(kind), _) => (kind, 0),
            (_, Ok(face)) => (CUBE, face as u32),
            _ => (kind(target).ok().filter(|&kind| kind != CUBE).ok_or(unknown(target))?, 0),
        };
        require(sides.is_none_or(|sides| sides == TARGETS[kind].sides), unknown(target))?;
        let level = within(0..=limits::TEXTURE_SIDE.ilog2() as i32)(level)?;
        Ok(Self { kind, face, level, is_proxy: proxy.is_some() })
    }

    fn key(self) -> (u32, i32) {
        (self.face, self.level)
    }

    fn on_device(self) -> u32 {
        if self.kind == CUBE {
            TEXTURE_CUBE_MAP_POSITIVE_X + self.face
        } else {
            TARGETS[self.kind.max(1)].name
        }
    }
}

fn completed(given: &[i32], absent: i32) -> [i32; 3] {
    std::array::from_fn(|axis| given.get(axis).copied().unwrap_or(absent))
}

impl Gl {
    fn texture_at(&mut self, place: Place) -> Outcome<&mut Texture> {
        if place.is_proxy {
            Ok(&mut self.textures.proxies[place.kind])
        } else {
            self.bound_texture(place.kind)
        }
    }

    fn level(&mut self, place: Place) -> Outcome<&mut Level> {
        let level = self
            .bound_texture(place.kind)?
            .levels
            .get_mut(&place.key())
            .filter(|_| !place.is_proxy);
        level.ok_or(illegal("the texture has no image at that level"))
    }

    /// Returns a level with all its pixels, which may have to be fetched from the device.
    fn whole_level(&mut self, place: Place) -> Outcome<&mut Level> {
        if let &mut Level { copied: true, size: [width, height, _], .. } = self.level(place)? {
            let binding = self.bound_texture(place.kind)?.binding;
            let pixels = self.device.read_texture(binding, [width, height]);
            self.level(place).map(|level| (level.pixels, level.copied) = (pixels, false))?;
        }
        self.level(place)
    }

    /// Defines a level, which is black without `image`. ES has no borders, so one is cut off.
    pub(crate) fn define_level(
        &mut self,
        place: Place,
        internal: u32,
        whole: [i32; 3],
        border: i32,
        image: Option<&[Rgba]>,
    ) -> Outcome {
        let (format, sides) = (base_format(internal)?, TARGETS[place.kind].sides);
        let offset = completed(&[within(0..=1)(border)?; 3][..sides], 0);
        let size = [0, 1, 2].map(|axis| whole[axis].saturating_sub(2 * offset[axis]));
        require(
            size.iter().all(|&side| side >= 0) && (place.kind != CUBE || size[0] == size[1]),
            OUT_OF_RANGE,
        )?;
        let most =
            if sides == 3 { limits::VOLUME_SIDE } else { limits::TEXTURE_SIDE } >> place.level;
        let mut level = Level { size, internal, format, ..Level::default() };
        let fits = size.iter().all(|&side| side <= most);
        if place.is_proxy {
            self.texture_at(place)?
                .levels
                .insert(place.key(), if fits { level } else { Level::default() });
            return Ok(());
        }
        require(fits, OUT_OF_RANGE)?;
        level.pixels = vec![stored(format, [0; 4], 255); size.iter().product::<i32>() as usize];
        for (row, start) in
            level.pixels.chunks_mut(size[0].max(1) as usize).zip(row_starts(whole, offset, size))
        {
            let given = image.map_or(&[][..], |image| &image[start..]);
            row.iter_mut()
                .zip(given)
                .for_each(|(pixel, &given)| *pixel = stored(format, given, 255));
        }
        self.store_level(place, level)?;
        self.generate_mipmaps(place)
    }

    fn store_level(&mut self, place: Place, level: Level) -> Outcome {
        let texture = self.textures.get_mut(place.kind, self.state.unit().bound[place.kind])?;
        let es = self.device.edit_texture(texture.binding);
        es.tex_image(place.on_device(), place.level, level.size, level.pixels.as_flattened());
        texture.levels.insert(place.key(), level);
        texture.check_completeness();
        Ok(())
    }

    /// Makes the levels below a base level that has changed, if the texture asks for that.
    fn generate_mipmaps(&mut self, mut place: Place) -> Outcome {
        let (size, texture) = (self.level(place)?.size, self.bound_texture(place.kind)?);
        let wanted = texture.sampler.generate
            && place.level == texture.sampler.levels[0]
            && !size.contains(&0);
        for (level, size) in texture.chain(size).skip(1).filter(|_| wanted) {
            let above = self.whole_level(place)?;
            let smaller = Level { size, pixels: scale(&above.pixels, above.size, size), ..*above };
            place.level = level;
            self.store_level(place, smaller)?;
        }
        Ok(())
    }

    fn replace_part(
        &mut self,
        place: Place,
        offset: [i32; 3],
        size: [i32; 3],
        image: &[Rgba],
    ) -> Outcome {
        let level = self.level(place)?;
        level.contains(offset, size)?;
        let image: Vec<Rgba> =
            image.iter().map(|&pixel| stored(level.format, pixel, 255)).collect();
        for (row, start) in
            image.chunks(size[0].max(1) as usize).zip(row_starts(level.size, offset, size))
        {
            level.pixels[start..][..row.len()].copy_from_slice(row);
        }
        let binding = self.bound_texture(place.kind)?.binding;
        self.device.edit_texture(binding).tex_sub_image(
            place.on_device(),
            place.level,
            offset,
            size,
            image.as_flattened(),
        );
        self.generate_mipmaps(place)
    }

    /// Gives a level an image, whose first row is t = 0. Sides need not be powers of two.
    #[expect(clippy::too_many_arguments, reason = "they are GL's")]
    pub fn tex_image(
        &mut self,
        target: u32,
        level: i32,
        internal: u32,
        size: &[i32],
        border: i32,
        format: impl Into<Format>,
        pixels: Option<&[u8]>,
    ) {
        let given = Place::new(target, level, Some(size.len())).and_then(|place| {
            let unpack =
                |pixels| self.unpack_colors(&self.client.unpack.rows(size, format.into())?, pixels);
            Ok((place, pixels.filter(|_| !place.is_proxy).map(unpack).transpose()?))
        });
        let Some((place, image)) = self.report("glTexImage", given) else { return };
        let size = completed(size, 1);
        let define =
            move |gl: &mut Self| gl.define_level(place, internal, size, border, image.as_deref());
        if place.is_proxy {
            _ = self.at_once("glTexImage", define)
        } else {
            self.command("glTexImage", define)
        }
    }

    /// Replaces part of a level.
    pub fn tex_sub_image(
        &mut self,
        target: u32,
        level: i32,
        offset: &[i32],
        size: &[i32],
        format: impl Into<Format>,
        pixels: &[u8],
    ) {
        let given = Place::new(target, level, Some(size.len())).and_then(|place| {
            Ok((place, self.unpack_colors(&self.client.unpack.rows(size, format.into())?, pixels)?))
        });
        let Some((place, image)) = self.report("glTexSubImage", given) else { return };
        let (offset, size) = (completed(offset, 0), completed(size, 1));
        self.command("glTexSubImage", move |gl| gl.replace_part(place, offset, size, &image));
    }

    /// Makes a level from the read buffer, starting at the pixel `from`.
    pub fn copy_tex_image(
        &mut self,
        target: u32,
        level: i32,
        internal: u32,
        from: [i32; 2],
        size: &[i32],
        border: i32,
    ) {
        let (place, size) = (Place::new(target, level, Some(size.len())), completed(size, 1));
        self.command("glCopyTexImage", move |gl| {
            let place = place?;
            gl.define_level(place, internal, size, border, None)?;
            let [width, height, _] = gl.level(place)?.size;
            let above = if place.kind == 0 { 0 } else { border };
            gl.copy_into(
                place,
                [0; 3],
                [from[0].saturating_add(border), from[1].saturating_add(above), width, height],
            )
        });
    }

    /// Copies an area of the read buffer into a level that exists.
    pub fn copy_tex_sub_image(&mut self, target: u32, level: i32, offset: &[i32], area: [i32; 4]) {
        let (place, offset) = (Place::new(target, level, Some(offset.len())), completed(offset, 0));
        self.command("glCopyTexSubImage", move |gl| gl.copy_into(place?, offset, area));
    }

    /// Copies on the device where ES can do that. Anything else is read back and uploaded.
    fn copy_into(
        &mut self,
        place: Place,
        offset: [i32; 3],
        area @ [_, _, width, height]: [i32; 4],
    ) -> Outcome {
        let &mut Texture { binding, sampler, .. } = self.bound_texture(place.kind)?;
        let is_direct =
            !self.transfers_colors() && self.device.window.samples == 0 && !sampler.generate;
        let level = self.level(place)?;
        check_area(area).and(level.contains(offset, [width, height, 1]))?;
        let is_attachable =
            binding.target == TEXTURE_2D && place.level == 0 && sampler.levels[0] == 0;
        if !is_direct || !is_attachable || !matches!(level.format, RGB | RGBA) {
            let image = self.read_colors(area)?;
            return self.replace_part(place, offset, [width, height, 1], &image);
        }
        level.copied = true;
        let (opaque, to) = (level.format == RGB, [offset[0], offset[1], width, height]);
        self.device.copy_to_texture(self.state.pixel_mode.buffer, area, binding, to, opaque);
        Ok(())
    }

    /// Returns the sides of a level, or none if it has no image.
    pub fn level_size(&mut self, target: u32, level: i32) -> Vec<i32> {
        let sides = |place| Ok(self.level(place)?.size[..TARGETS[place.kind].sides].to_vec());
        Place::new(target, level, None).and_then(sides).unwrap_or_default()
    }

    /// Reads a whole level back. As in GL, a level without an image gives nothing and no error.
    pub fn get_tex_image(
        &mut self,
        target: u32,
        level: i32,
        format: impl Into<Format>,
        pixels: &mut [u8],
    ) {
        let (size, format) = (self.level_size(target, level), format.into());
        self.at_once("glGetTexImage", |gl| {
            let Ok(level) = gl.whole_level(Place::new(target, level, None)?) else { return Ok(()) };
            let image = level.reported();
            gl.client.pack.rows(&size, format)?.write_colors(&image, pixels)
        });
    }

    /// Returns a parameter of a level. A level that has no image has a size of 0.
    pub fn get_tex_level_parameter(
        &mut self,
        target: u32,
        level: i32,
        name: u32,
    ) -> Option<Answer> {
        self.ask("glGetTexLevelParameter", name, |gl| {
            let place = Place::new(target, level, None)?;
            gl.texture_at(place)?
                .levels
                .get(&place.key())
                .unwrap_or(&Level::default())
                .get(name)
                .map(Value::values)
        })
    }
}
