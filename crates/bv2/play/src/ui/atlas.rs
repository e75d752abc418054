//! Glyphs and round shapes, each drawn into one texture when it is first needed at a size in pixels.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef, PxScale};
use glam::{Vec2, vec2};
use port_gl1::{self as gl, Gl};

use super::Rect;

pub(super) const SIDE: usize = 1024;
/// Anything larger is drawn at this size and stretched.
pub(super) const LARGEST: f32 = 160.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Glyph {
        character: char,
        bold: bool,
        pixels: u16,
    },
    /// The part of a disc within `width` of its rim. With `sides`, its quarters are two pixels apart,
    /// and what lies between them is stretched to make a rectangle.
    Ring {
        radius: u16,
        width: u16,
        sides: bool,
    },
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sprite {
    /// Its place in the texture, in pixels.
    pub source: Rect,
    /// The offset from a glyph's place on the baseline to its top left.
    pub offset: Vec2,
}

#[derive(Debug)]
pub(super) struct Atlas {
    texture: u32,
    fonts: [FontRef<'static>; 2],
    sprites: BTreeMap<Shape, Sprite>,
    /// Where the next sprite goes, and the height of that row.
    shelf: [usize; 3],
    unsent: Vec<([i32; 4], Vec<u8>)>,
}

impl Atlas {
    pub fn new(gl: &mut Gl) -> Self {
        let texture = gl.gen_texture();
        gl.bind_texture(gl::TEXTURE_2D, texture);
        gl.tex_image(gl::TEXTURE_2D, 0, gl::ALPHA, &[SIDE as i32; 2], 0, gl::ALPHA, None);
        gl.tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, &[gl::LINEAR as f32]);
        let fonts = [notosans::REGULAR_TTF, notosans::BOLD_TTF]
            .map(|bytes| FontRef::try_from_slice(bytes).expect("the packaged fonts are sound"));
        Self { texture, fonts, sprites: BTreeMap::new(), shelf: [0; 3], unsent: Vec::new() }
    }

    /// Empties the atlas between frames if it is full. A window that is being resized fills it with
    /// sizes that have passed.
    pub fn make_room(&mut self) {
        if self.shelf[1] > SIDE * 3 / 4 {
            self.sprites.clear();
            self.shelf = [0; 3];
        }
    }

    pub fn bind(&mut self, gl: &mut Gl) {
        gl.bind_texture(gl::TEXTURE_2D, self.texture);
        gl.pixel_store(gl::UNPACK_ALIGNMENT, &[1.0]);
        for (area, coverage) in self.unsent.drain(..) {
            gl.tex_sub_image(gl::TEXTURE_2D, 0, &area[..2], &area[2..], gl::ALPHA, &coverage);
        }
    }

    /// Returns a character's width in ems.
    pub fn advance(&self, character: char, bold: bool) -> f32 {
        let font = &self.fonts[usize::from(bold)];
        font.h_advance_unscaled(font.glyph_id(character)) / font.units_per_em().unwrap_or(1.0)
    }

    /// Returns a point of the texture that is opaque.
    pub fn solid(&mut self) -> Vec2 {
        self.sprite(Shape::Ring { radius: 4, width: 4, sides: true }).source.centre()
    }

    pub fn sprite(&mut self, shape: Shape) -> Sprite {
        if let Some(&known) = self.sprites.get(&shape) {
            return known;
        }
        let sprite = match shape {
            Shape::Glyph { character, bold, pixels } => self.glyph(character, bold, pixels.into()),
            Shape::Ring { radius, width, sides } => {
                self.ring(radius.into(), width.into(), sides.into())
            }
        };
        *self.sprites.entry(shape).or_insert(sprite.unwrap_or_default())
    }

    fn glyph(&mut self, character: char, bold: bool, em: f32) -> Option<Sprite> {
        let font = &self.fonts[usize::from(bold)];
        let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em()?);
        let outline = font.outline_glyph(font.glyph_id(character).with_scale(scale))?;
        let bounds = outline.px_bounds();
        let source = self.add([bounds.width() as usize, bounds.height() as usize], |plot| {
            // Light text on a dark ground looks thinner than it is.
            outline.draw(|x, y, coverage| {
                plot(x as usize, y as usize, coverage * (1.35 - 0.35 * coverage))
            });
        })?;
        Some(Sprite { source, offset: vec2(bounds.min.x, bounds.min.y) })
    }

    fn ring(&mut self, radius: f32, width: f32, apart: f32) -> Option<Sprite> {
        let side = 2 * (radius + apart) as usize;
        let source = self.add([side; 2], |plot| {
            for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
                let from_middle = (vec2(x as f32, y as f32) + 0.5 - radius - apart).abs() - apart;
                let depth = radius - from_middle.max(Vec2::ZERO).length();
                let inner =
                    if width < radius { (depth - width + 0.5).clamp(0.0, 1.0) } else { 0.0 };
                plot(x, y, (depth + 0.5).clamp(0.0, 1.0) - inner);
            }
        })?;
        Some(Sprite { source, offset: Vec2::ZERO })
    }

    /// Adds a sprite with a clear border, so that filtering never reaches a neighbour.
    fn add(
        &mut self,
        size: [usize; 2],
        draw: impl FnOnce(&mut dyn FnMut(usize, usize, f32)),
    ) -> Option<Rect> {
        let ([width, height], [x, y, row]) = (size.map(|side| side + 2), &mut self.shelf);
        if *x + width > SIDE {
            (*x, *y, *row) = (0, *y + *row, 0);
        }
        if *y + height > SIDE {
            return None;
        }
        let mut coverage = vec![0; width * height];
        draw(&mut |x, y, value| coverage[(y + 1) * width + x + 1] = (value * 255.0) as u8);
        self.unsent.push(([*x, *y, width, height].map(|it| it as i32), coverage));
        let place = Rect::new(*x as f32, *y as f32, width as f32, height as f32).inset(1.0, 1.0);
        (*x, *row) = (*x + width, height.max(*row));
        Some(place)
    }
}
