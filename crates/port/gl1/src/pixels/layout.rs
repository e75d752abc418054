//! Where an image's pixels lie in a game's memory, and how each is encoded.

use super::{Format, Rgba, byte};
use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, TOO_SHORT, illegal, require, unknown};
use crate::parameters::{parameters, within};
use crate::{Layout, limits};

const LENGTHS: std::ops::RangeInclusive<i32> = 0..=1 << 16;

parameters! {
    /// What `glPixelStore` sets, for one direction.
    struct Packing {
        UNPACK_SWAP_BYTES => swap_bytes: bool = false;
        UNPACK_LSB_FIRST => lsb_first: bool = false;
        UNPACK_ROW_LENGTH => row_length: i32 = 0, within(LENGTHS);
        UNPACK_SKIP_ROWS => skip_rows: i32 = 0, within(LENGTHS);
        UNPACK_SKIP_PIXELS => skip_pixels: i32 = 0, within(LENGTHS);
        UNPACK_SKIP_IMAGES => skip_images: i32 = 0, within(LENGTHS);
        UNPACK_IMAGE_HEIGHT => image_height: i32 = 0, within(LENGTHS);
        UNPACK_ALIGNMENT => alignment: i32 = 4, |bytes| require([1, 2, 4, 8].contains(&bytes), OUT_OF_RANGE).map(|()| bytes);
    }
}

/// Stands for red, green and blue together.
const GREY: usize = 4;

fn channels(channels: u32) -> Outcome<&'static [usize]> {
    Ok(match channels {
        RED | DEPTH_COMPONENT | COLOR_INDEX | STENCIL_INDEX => &[0],
        GREEN => &[1],
        BLUE => &[2],
        ALPHA => &[3],
        RGB => &[0, 1, 2],
        RGBA => &[0, 1, 2, 3],
        BGR => &[2, 1, 0],
        BGRA => &[2, 1, 0, 3],
        ABGR_EXT => &[3, 2, 1, 0],
        LUMINANCE => &[GREY],
        LUMINANCE_ALPHA => &[GREY, 3],
        _ => return Err(unknown(channels)),
    })
}

/// Returns the bits of each channel of a packed pixel, and whether the first has the lowest.
fn packed(kind: u32) -> Option<(&'static [usize], bool)> {
    let widths: &[usize] = match kind {
        UNSIGNED_BYTE_3_3_2 | UNSIGNED_BYTE_2_3_3_REV => &[3, 3, 2],
        UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_5_6_5_REV => &[5, 6, 5],
        UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_4_4_4_4_REV => &[4, 4, 4, 4],
        UNSIGNED_SHORT_5_5_5_1 | UNSIGNED_SHORT_1_5_5_5_REV => &[5, 5, 5, 1],
        UNSIGNED_INT_8_8_8_8 | UNSIGNED_INT_8_8_8_8_REV => &[8, 8, 8, 8],
        UNSIGNED_INT_10_10_10_2 | UNSIGNED_INT_2_10_10_10_REV => &[10, 10, 10, 2],
        _ => return None,
    };
    Some((widths, kind >= UNSIGNED_BYTE_2_3_3_REV && kind != UNSIGNED_SHORT_5_6_5))
}

/// One channel of a pixel: a run of bits in a word.
#[derive(Clone, Copy)]
struct Field {
    channel: usize,
    /// The bytes from the start of the pixel to the word.
    offset: usize,
    shift: usize,
    mask: u32,
}

/// Where the pixels of one image are. Every platform that we build for is little-endian.
pub(crate) struct Rows {
    pub format: Format,
    pub size: [i32; 3],
    pub span: usize,
    packing: Packing,
    fields: Vec<Field>,
    word_bytes: usize,
    pixel_bits: usize,
    /// The bytes up to the first row, from row to row, and from image to image.
    strides: [usize; 3],
}

impl Packing {
    /// Lays out an image of one to three sides.
    pub fn rows(&self, sides: &[i32], format: Format) -> Outcome<Rows> {
        let size = std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(1));
        require(
            size.iter().all(|side| (0..=limits::FRAMEBUFFER_SIDE).contains(side)),
            OUT_OF_RANGE,
        )?;
        let channels = channels(format.channels)?;
        let (word_bits, widths) = match (format.kind, packed(format.kind)) {
            (_, Some((widths, _))) if widths.len() != channels.len() => {
                return Err(illegal("the type does not suit the format"));
            }
            (_, Some((widths, reversed))) => (widths.iter().sum(), Some((widths, reversed))),
            (BITMAP, _) if matches!(format.channels, COLOR_INDEX | STENCIL_INDEX) => (1, None),
            (kind, _) => (
                8 * Layout::component_bytes(kind)
                    .filter(|_| kind != DOUBLE)
                    .ok_or(unknown(kind))?,
                None,
            ),
        };
        let field = |(index, &channel): (usize, &usize)| {
            let (offset, shift, bits) = match widths {
                Some((widths, true)) => (0, widths[..index].iter().sum(), widths[index]),
                Some((widths, false)) => (0, widths[index + 1..].iter().sum(), widths[index]),
                None => (index * word_bits / 8, 0, word_bits),
            };
            Field { channel, offset, shift, mask: u32::MAX >> (32 - bits) }
        };
        let pixel_bits = word_bits * if widths.is_some() { 1 } else { channels.len() };

        let [width, height, depth] = size.map(|side| side as u64);
        let bytes = |pixels: u64| (pixels * pixel_bits as u64).div_ceil(8);
        let or = |setting: i32, side: u64| if setting > 0 { setting as u64 } else { side };
        let row = bytes(or(self.row_length, width)).next_multiple_of(self.alignment as u64);
        let image = if sides.len() == 3 { row * or(self.image_height, height) } else { 0 };
        let start = self.skip_images as u64 * image + self.skip_rows as u64 * row;
        let end = || {
            start
                + (depth - 1) * image
                + (height - 1) * row
                + bytes(self.skip_pixels as u64 + width)
        };
        let span = if size.contains(&0) { 0 } else { end() };
        require(span.max(width * height * depth * 4) <= i32::MAX as u64, OUT_OF_RANGE)?;
        Ok(Rows {
            format,
            size,
            span: span as usize,
            packing: *self,
            fields: channels.iter().enumerate().map(field).collect(),
            word_bytes: word_bits.div_ceil(8),
            pixel_bits,
            strides: [start, row, image].map(|bytes| bytes as usize),
        })
    }
}

impl Rows {
    pub fn holds_indices(&self) -> bool {
        matches!(self.format.channels, COLOR_INDEX | STENCIL_INDEX)
    }

    pub fn holds_colors(&self) -> bool {
        !matches!(self.format.channels, DEPTH_COMPONENT | STENCIL_INDEX)
    }

    /// Returns the byte at which each pixel starts, and in a bitmap its bit there.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let ([width, height, depth], [start, row, image]) =
            (self.size.map(|it| it as usize), self.strides);
        let rows =
            (0..depth).flat_map(move |z| (0..height).map(move |y| start + z * image + y * row));
        rows.flat_map(move |row| {
            (0..width).map(move |x| {
                let bit = (self.packing.skip_pixels as usize + x) * self.pixel_bits;
                (
                    row + bit / 8,
                    if self.packing.lsb_first || self.pixel_bits > 1 {
                        bit % 8
                    } else {
                        7 - bit % 8
                    },
                )
            })
        })
    }

    /// Returns what stands for 1 in a field.
    fn one(&self, field: &Field) -> f64 {
        match self.format.kind {
            _ if self.holds_indices() => 1.0,
            FLOAT => 1.0,
            BYTE | SHORT | INT => (field.mask >> 1).into(),
            _ => field.mask.into(),
        }
    }

    /// Turns a word from the game's order of bytes to ours, or back.
    fn swapped(&self, word: u32) -> u32 {
        if self.packing.swap_bytes { word.swap_bytes() >> (32 - 8 * self.word_bytes) } else { word }
    }

    fn word(&self, bytes: &[u8]) -> u32 {
        self.swapped(
            bytes[..self.word_bytes].iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)),
        )
    }

    fn gather<T: Copy, P>(
        &self,
        bytes: &[u8],
        absent: [T; 4],
        channel: impl Fn(&Field, &[u8], usize) -> T,
        finish: impl Fn([T; 4]) -> P,
    ) -> Outcome<Vec<P>> {
        require(bytes.len() >= self.span, TOO_SHORT)?;
        let mut image = Vec::with_capacity(self.size.iter().product::<i32>() as usize);
        self.places().for_each(|(start, bit)| {
            let mut pixel = absent;
            for field in &self.fields {
                let value = channel(field, &bytes[start + field.offset..], bit);
                if field.channel == GREY {
                    pixel[..3].fill(value)
                } else {
                    pixel[field.channel] = value
                }
            }
            image.push(finish(pixel));
        });
        Ok(image)
    }

    /// Reads each pixel as red, green, blue and alpha. A depth or an index takes the place of red.
    pub fn read<P>(&self, bytes: &[u8], finish: impl Fn([f64; 4]) -> P) -> Outcome<Vec<P>> {
        let channel = |field: &Field, bytes: &[u8], bit: usize| {
            let bits = self.word(bytes) >> (field.shift + bit) & field.mask;
            let number: f64 = match self.format.kind {
                FLOAT => f32::from_bits(bits).into(),
                BYTE => (bits as i8).into(),
                SHORT => (bits as i16).into(),
                INT => (bits as i32).into(),
                _ => bits.into(),
            };
            number / self.one(field)
        };
        self.gather(bytes, [0.0, 0.0, 0.0, 1.0], channel, finish)
    }

    /// Reads colours as they are. Nearly every image is of plain bytes, which need no arithmetic.
    pub fn read_colors(&self, bytes: &[u8]) -> Outcome<Vec<Rgba>> {
        match self.format.kind {
            UNSIGNED_BYTE => {
                self.gather(bytes, [0, 0, 0, 255], |_, bytes, _| bytes[0], |pixel| pixel)
            }
            _ => self.read(bytes, |pixel| pixel.map(|level| byte(level as f32))),
        }
    }

    /// Writes pixels that are as [`read`](Self::read) gives them. A luminance is taken from red.
    pub fn write(&self, pixels: impl Iterator<Item = [f64; 4]>, bytes: &mut [u8]) -> Outcome {
        require(bytes.len() >= self.span, TOO_SHORT)?;
        for ((start, bit), pixel) in self.places().zip(pixels) {
            for field in &self.fields {
                let value = pixel[field.channel % GREY];
                let bits = match self.format.kind {
                    FLOAT => (value as f32).to_bits(),
                    _ => (value * self.one(field) + 0.5) as u32 & field.mask,
                };
                let (word, shift) =
                    (&mut bytes[start + field.offset..][..self.word_bytes], field.shift + bit);
                let whole = self.swapped(self.word(word) & !(field.mask << shift) | bits << shift);
                word.copy_from_slice(&whole.to_le_bytes()[..self.word_bytes]);
            }
        }
        Ok(())
    }

    pub fn write_colors(&self, image: &[Rgba], bytes: &mut [u8]) -> Outcome {
        require(
            self.holds_colors() && !self.holds_indices(),
            illegal("colours cannot have that format"),
        )?;
        self.write(image.iter().map(|pixel| pixel.map(|level| f64::from(level) / 255.0)), bytes)
    }
}
