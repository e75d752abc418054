//! Textures, bitmaps and images in the game's memory.

use std::ffi::c_void;

use port_gl1::*;

use super::{Caller, generate, read_many, room, write};

/// A type that pixel maps come in.
pub(super) trait Entry: Component {
    fn new(value: f32, is_color: bool) -> Self;
}

macro_rules! entries {
    ($($kind:ty: $one:expr, $rounding:expr;)*) => {$(
        impl Entry for $kind {
            fn new(value: f32, is_color: bool) -> Self {
                (f64::from(value) * if is_color { f64::from($one) } else { 1.0 } + $rounding) as Self
            }
        }
    )*};
}

entries! { f32: 1, 0.0; u32: u32::MAX, 0.5; u16: u16::MAX, 0.5; }

/// Declares the calls that come in one, two and three dimensions.
macro_rules! in_dimensions {
    ($($image:ident $sub_image:ident $copy:ident $compressed:ident $compressed_sub:ident:
        $($offset:ident $side:ident),+; $($copied:ident)+ => $height:expr;)*) => {$(
        pub unsafe fn $image(
            &mut self, target: u32, level: i32, internal: u32, $($side: i32,)+ border: i32,
            channels: u32, kind: u32, pixels: *const c_void,
        ) {
            let (size, format) = (&[$($side),+], Format { channels, kind });
            let pixels = self.source(size, format, pixels);
            self.tex_image(target, level, internal, size, border, format, pixels);
        }

        pub unsafe fn $sub_image(
            &mut self, target: u32, level: i32, $($offset: i32,)+ $($side: i32,)+ channels: u32, kind: u32,
            pixels: *const c_void,
        ) {
            let (offset, size, format) = (&[$($offset),+], &[$($side),+], Format { channels, kind });
            let pixels = self.source(size, format, pixels).unwrap_or_default();
            self.tex_sub_image(target, level, offset, size, format, pixels);
        }

        pub fn $copy(&mut self, target: u32, level: i32, $($offset: i32,)+ x: i32, y: i32, $($copied: i32),+) {
            self.copy_tex_sub_image(target, level, &[$($offset),+], [x, y, [$($copied),+][0], $height]);
        }

        // `NUM_COMPRESSED_TEXTURE_FORMATS` is 0, so there is no format that these could be given.
        #[expect(unused_variables)]
        pub fn $compressed(&mut self, _: u32, _: i32, format: u32, $($side: i32,)+ _: i32, _: i32, _: *const c_void) {
            self.set_enum_error("glCompressedTexImage", format);
        }

        #[expect(unused_variables)]
        pub fn $compressed_sub(
            &mut self, _: u32, _: i32, $($offset: i32,)+ $($side: i32,)+ format: u32, _: i32, _: *const c_void,
        ) {
            self.set_enum_error("glCompressedTexSubImage", format);
        }
    )*};
}

impl Caller<'_> {
    /// Borrows an image under the `UNPACK_*` settings, or returns `None` for null.
    pub unsafe fn source<'a>(
        &self,
        size: &[i32],
        format: Format,
        pixels: *const c_void,
    ) -> Option<&'a [u8]> {
        (!pixels.is_null())
            .then(|| std::slice::from_raw_parts(pixels.cast(), self.unpack_bytes(size, format)))
    }

    in_dimensions! {
        tex_image_1d tex_sub_image_1d copy_tex_sub_image_1d compressed_tex_image_1d compressed_tex_sub_image_1d:
            s width; across => 1;
        tex_image_2d tex_sub_image_2d copy_tex_sub_image_2d compressed_tex_image_2d compressed_tex_sub_image_2d:
            s width, t height; across down => down;
        tex_image_3d tex_sub_image_3d copy_tex_sub_image_3d compressed_tex_image_3d compressed_tex_sub_image_3d:
            s width, t height, r depth; across down => down;
    }

    pub fn copy_tex_image_1d(
        &mut self,
        target: u32,
        level: i32,
        internal: u32,
        x: i32,
        y: i32,
        width: i32,
        border: i32,
    ) {
        self.copy_tex_image(target, level, internal, [x, y], &[width], border);
    }

    #[rustfmt::skip]
    pub fn copy_tex_image_2d(&mut self, target: u32, level: i32, internal: u32, x: i32, y: i32, width: i32, height: i32, border: i32) {
        self.copy_tex_image(target, level, internal, [x, y], &[width, height], border);
    }

    pub unsafe fn get_tex_image(
        &mut self,
        target: u32,
        level: i32,
        channels: u32,
        kind: u32,
        pixels: *mut c_void,
    ) -> Option<()> {
        let (size, format) = (self.level_size(target, level), Format { channels, kind });
        let length = if size.is_empty() { 0 } else { self.pack_bytes(&size, format) };
        room(pixels, length).map(|room| self.0.get_tex_image(target, level, format, room))
    }

    pub fn get_compressed_tex_image(&mut self, _: u32, _: i32, _: *mut c_void) {
        self.set_error(
            "glGetCompressedTexImage",
            INVALID_OPERATION,
            "the texture is not compressed",
        );
    }

    pub unsafe fn gen_textures(&mut self, count: i32, names: *mut u32) -> Option<()> {
        generate(count, names, |names| self.0.gen_textures(names))
    }

    pub unsafe fn delete_textures(&mut self, count: i32, names: *const u32) -> Option<()> {
        read_many(names, count).map(|names| self.0.delete_textures(&Vec::from_iter(names)))
    }

    pub unsafe fn prioritize_textures(
        &mut self,
        count: i32,
        names: *const u32,
        priorities: *const f32,
    ) -> Option<()> {
        let textures = read_many(names, count)?.zip(read_many(priorities, count)?);
        textures.for_each(|(name, priority)| self.prioritize_texture(name, priority));
        Some(())
    }

    pub unsafe fn are_textures_resident(
        &mut self,
        count: i32,
        names: *const u32,
        _: *mut u8,
    ) -> Option<bool> {
        read_many(names, count).map(|names| self.0.are_textures_resident(&Vec::from_iter(names)))
    }

    #[rustfmt::skip]
    pub unsafe fn read_pixels(
        &mut self, x: i32, y: i32, width: i32, height: i32, channels: u32, kind: u32, pixels: *mut c_void,
    ) -> Option<()> {
        let format = Format { channels, kind };
        let room = room(pixels, self.pack_bytes(&[width, height], format));
        room.map(|room| self.0.read_pixels([x, y, width, height], format, room))
    }

    pub unsafe fn draw_pixels(
        &mut self,
        width: i32,
        height: i32,
        channels: u32,
        kind: u32,
        pixels: *const c_void,
    ) {
        let (size, format) = ([width, height], Format { channels, kind });
        let pixels = self.source(&size, format, pixels).unwrap_or_default();
        self.0.draw_pixels(size, format, pixels);
    }

    #[rustfmt::skip]
    pub unsafe fn bitmap(&mut self, width: i32, height: i32, x: f32, y: f32, right: f32, up: f32, bits: *const u8) {
        // Games pass null to move the raster position alone.
        let bits = self.source(&[width, height], Format::BITS, bits.cast());
        self.0.bitmap(bits.map_or([0; 2], |_| [width, height]), [x, y], [right, up], bits.unwrap_or_default());
    }

    pub unsafe fn polygon_stipple(&mut self, bits: *const u8) -> Option<()> {
        self.source(&[32; 2], Format::BITS, bits.cast()).map(|bits| self.0.polygon_stipple(bits))
    }

    pub unsafe fn get_polygon_stipple(&mut self, bits: *mut u8) -> Option<()> {
        room(bits.cast(), self.pack_bytes(&[32; 2], Format::BITS))
            .map(|room| self.0.get_polygon_stipple(room))
    }

    pub unsafe fn pixel_map_v<T: Entry>(
        &mut self,
        map: u32,
        length: i32,
        entries: *const T,
    ) -> Option<()> {
        let convert = if map >= PIXEL_MAP_I_TO_R { T::fraction } else { T::number };
        read_many(entries, length)
            .map(|entries| self.pixel_map(map, entries.map(convert).collect()))
    }

    pub unsafe fn get_pixel_map_v<T: Entry>(&mut self, map: u32, entries: *mut T) -> Option<()> {
        write(
            entries,
            self.get_pixel_map(map).into_iter().map(|value| T::new(value, map >= PIXEL_MAP_I_TO_R)),
        )
    }
}
