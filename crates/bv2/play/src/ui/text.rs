//! Text. In a string, the characters 1 to 9 change the colour, as they do in the game's own text.

use std::ops::Range;

use bv2_wire::Text;
use glam::{Vec2, vec2};

use super::atlas::{LARGEST, Shape};
use super::palette::{CODES, MUTED, SHADOW, TEXT, faded};
use super::{Colour, Rect, Ui};

/// The height of a capital, in ems.
const CAPITAL_HEIGHT: f32 = 0.714;
const LINE_HEIGHT: f32 = 1.35;

/// Which part of a line lies at the point that it is drawn at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// How text is drawn. Start from one of the constants, and change it with the methods.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// The size of an em, in the layout's units.
    pub size: f32,
    /// The colour until a colour code changes it. Its opacity holds for the whole line.
    pub colour: Colour,
    pub bold: bool,
    /// How the text is aligned to a point, or within an area.
    pub align: Align,
    /// Whether a dark copy lies below and to the right.
    pub shadow: bool,
}

impl Style {
    /// The style for running text.
    pub const BODY: Self =
        Self { size: 15.0, colour: TEXT, bold: false, align: Align::Left, shadow: false };
    /// Small and grey, for hints.
    pub const NOTE: Self = Self::BODY.size(12.5).colour(MUTED);
    /// Bold, for buttons and names.
    pub const LABEL: Self = Self::BODY.bold();
    /// Large and bold, for a dialog's title.
    pub const HEADING: Self = Self::LABEL.size(26.0);

    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// Returns the style with a shadow, for text straight over the game.
    pub const fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    /// Returns the distance from one line to the next, in the layout's units.
    pub fn line_height(self) -> f32 {
        self.size * LINE_HEIGHT
    }
}

/// The lines of this frame, end to end, and the middle of each.
#[derive(Debug, Default)]
pub(super) struct Captions {
    text: String,
    lines: Vec<(Range<usize>, Vec2)>,
}

impl Captions {
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }

    fn add(&mut self, line: &str, centre: Vec2) {
        let start = self.text.len();
        self.text.extend(line.chars().filter(|character| !character.is_control()));
        self.lines.push((start..self.text.len(), centre));
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn code(character: char) -> Option<Colour> {
    CODES.get((character as usize).checked_sub(1)?).copied()
}

impl Ui {
    /// Returns the game's text as a string, with its colours.
    pub fn coloured(text: &Text) -> String {
        let piece = |bytes: &[u8]| match bytes {
            [code @ 1..=9, ..] => format!("{}{}", char::from(*code), Text::from_bytes(bytes)),
            _ => Text::from_bytes(bytes).to_string(),
        };
        text.as_bytes().chunk_by(|_, next| !matches!(next, 1..=9)).map(piece).collect()
    }

    /// Returns each line of text in this frame, without its colours, and where its middle is.
    pub fn captions(&self) -> impl Iterator<Item = (&str, Vec2)> {
        let Captions { text, lines } = &self.captions;
        lines.iter().map(|(range, centre)| (&text[range.clone()], *centre))
    }

    /// Measures text as one line, in the layout's units. Colour codes take no room.
    pub fn width_of(&self, text: &str, style: Style) -> f32 {
        text.chars().map(|character| self.advance(character, style)).sum()
    }

    /// Draws one line, level with `at`, which is its left, middle or right. Returns its width.
    pub fn text(&mut self, at: Vec2, text: &str, style: Style) -> f32 {
        let width = self.width_of(text, style);
        let before = width * style.align as u8 as f32 / 2.0;
        let start = at + vec2(-before, style.size * CAPITAL_HEIGHT / 2.0);
        self.captions.add(text, at + vec2(width / 2.0 - before, 0.0));
        let opacity = f32::from(style.colour[3]) / 255.0;
        if style.shadow {
            let drop = Vec2::splat((style.size / 20.0).max(1.0));
            self.write(start + drop, text, style, |_| faded(SHADOW, opacity));
        }
        self.write(start, text, style, |code| code.map_or(style.colour, |it| faded(it, opacity)));
        width
    }

    /// Draws one line in `area`, cut short with an ellipsis if it does not fit.
    pub fn label(&mut self, area: Rect, text: &str, style: Style) {
        let at = vec2(area.x + area.width * style.align as u8 as f32 / 2.0, area.centre().y);
        if self.fitting(text, area.width + 0.5, style) == text.len() {
            self.text(at, text, style);
        } else {
            let end = self.fitting(text, area.width - self.advance('…', style), style);
            self.text(at, &format!("{}…", &text[..end]), style);
        }
    }

    /// Draws wrapped text from the top of `area`, and returns the height that it took.
    pub fn paragraph(&mut self, mut area: Rect, text: &str, style: Style) -> f32 {
        let lines = self.wrap(text, area.width, style);
        lines.iter().for_each(|line| self.label(area.cut_top(style.line_height()), line, style));
        lines.len() as f32 * style.line_height()
    }

    /// Breaks at newlines and spaces, or in a word that is too long. A colour carries over.
    pub fn wrap(&self, text: &str, width: f32, style: Style) -> Vec<String> {
        let (mut lines, mut colour) = (Vec::new(), None);
        for mut rest in text.split('\n') {
            loop {
                let fits = self.fitting(rest, width, style).max(rest.ceil_char_boundary(1));
                let space = rest[..fits].rfind(' ').filter(|&at| at > 0 && fits < rest.len());
                let (line, after) = rest.split_at(space.unwrap_or(fits));
                lines.push(colour.into_iter().chain(line.chars()).collect());
                colour = line.chars().rfind(|&it| code(it).is_some()).or(colour);
                rest = after.trim_start_matches(' ');
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// Returns how many bytes of `text` fit.
    pub(super) fn fitting(&self, text: &str, mut width: f32, style: Style) -> usize {
        let overflows = |&(_, character): &(usize, char)| {
            width -= self.advance(character, style);
            width < 0.0
        };
        text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
    }

    fn advance(&self, character: char, style: Style) -> f32 {
        if character.is_control() {
            0.0
        } else {
            self.atlas.advance(character, style.bold) * style.size
        }
    }

    fn write(
        &mut self,
        mut pen: Vec2,
        text: &str,
        style: Style,
        colour_for: impl Fn(Option<Colour>) -> Colour,
    ) {
        let em = (style.size * self.scale).round().max(1.0);
        let (pixels, mut colour) = (em.min(LARGEST), colour_for(None));
        for character in text.chars() {
            if let Some(chosen) = code(character) {
                colour = colour_for(Some(chosen));
            } else if !character.is_control() {
                let sprite = self.atlas.sprite(Shape::Glyph {
                    character,
                    bold: style.bold,
                    pixels: pixels as u16,
                });
                let corner = (pen * self.scale).round() + sprite.offset * em / pixels;
                let size = (sprite.source.max() - sprite.source.min()) * em / pixels;
                self.stamp(Rect::between(corner, corner + size), sprite.source, [colour; 4]);
                pen.x += self.advance(character, style);
            }
        }
    }
}
