//! Reads the `key: value` lines above the grid.

use glam::{Vec3, vec3};
use strum::{Display, IntoStaticStr, VariantArray};

use super::layout::Span;
use super::picture::place_pod;
use super::{SPAWN_Z, TextError, TextFault};
use crate::grid::Grid;
use crate::{MAX_AUTHOR_BYTES, MAX_SPAWNS, Map, Theme, Weather};

#[derive(Clone, Copy, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Key {
    Author,
    Theme,
    Weather,
    Spawn,
    #[strum(serialize = "blue flag")]
    BlueFlag,
    #[strum(serialize = "red flag")]
    RedFlag,
    #[strum(serialize = "blue spawn")]
    BlueSpawn,
    #[strum(serialize = "red spawn")]
    RedSpawn,
    Objective,
}

impl Key {
    /// Returns the height of a point that gives none.
    pub fn usual_z(self) -> f32 {
        if self.is_spawn() { SPAWN_Z } else { 0.0 }
    }

    fn is_spawn(self) -> bool {
        matches!(self, Self::Spawn | Self::BlueSpawn | Self::RedSpawn)
    }

    fn most_uses(self) -> usize {
        match self {
            Self::Objective => 2,
            _ if self.is_spawn() => usize::MAX,
            _ => 1,
        }
    }
}

/// Adds the header's settings to the map that the grid drew.
pub(super) fn apply(lines: &[Span], map: &mut Map) -> Result<(), TextError> {
    let mut uses = [0; Key::VARIANTS.len()];
    for &line in lines {
        let (key, value) = setting(line)?;
        let earlier = uses[key as usize];
        if earlier == key.most_uses() {
            return Err(line.error(TextFault::Repeated(key.into())));
        }
        uses[key as usize] += 1;

        let point = || point(value, key.usual_z(), &map.grid);
        let places = &mut map.places;
        match key {
            Key::Author => map.author = author(value)?,
            Key::Theme => map.theme = value.choose("theme", Theme::VARIANTS)?,
            Key::Weather => map.weather = value.choose("weather", Weather::VARIANTS)?,
            Key::Spawn => add_spawn(&mut places.spawns, point()?, line)?,
            Key::BlueFlag => place_pod(&mut places.pods[0], point()?, key.into(), line)?,
            Key::RedFlag => place_pod(&mut places.pods[1], point()?, key.into(), line)?,
            Key::BlueSpawn => add_spawn(&mut places.team_spawns[0], point()?, line)?,
            Key::RedSpawn => add_spawn(&mut places.team_spawns[1], point()?, line)?,
            Key::Objective => places.objectives[earlier] = point()?,
        }
    }
    Ok(())
}

fn setting(line: Span<'_>) -> Result<(Key, Span<'_>), TextError> {
    let separator = line.text.find([':', '=']).ok_or(line.error(TextFault::NotASetting))?;
    let (key, rest) = line.split_at(separator);
    let (_, value) = rest.split_at(1);
    Ok((key.trim().choose("key", Key::VARIANTS)?, value.trim()))
}

fn add_spawn(list: &mut Vec<Vec3>, point: Vec3, line: Span) -> Result<(), TextError> {
    if list.len() == MAX_SPAWNS {
        return Err(line.error(TextFault::TooManySpawns));
    }
    list.push(point);
    Ok(())
}

fn point(value: Span, usual_z: f32, grid: &Grid) -> Result<Vec3, TextError> {
    // A comma may follow a number, but not split one: `4,5` could be one number or two.
    let numbers = value.words().map(|word| {
        word.text.trim_end_matches(',').parse().map_err(|_| word.error(TextFault::NotAPoint))
    });
    let point = match numbers.collect::<Result<Vec<f32>, _>>()?[..] {
        [x, y] => vec3(x, y, usual_z),
        [x, y, z] => vec3(x, y, z),
        _ => return Err(value.error(TextFault::NotAPoint)),
    };
    if !grid.contains(point) {
        return Err(value.error(TextFault::OffGrid { width: grid.size.x, height: grid.size.y }));
    }
    Ok(point)
}

fn author(value: Span) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    let mut characters = value.chars();
    while let Some((character, span)) = characters.next() {
        bytes.push(match character {
            '\\' => {
                let (byte, length) = escape(span.text).ok_or(span.error(TextFault::Escape))?;
                characters.nth(length - 2);
                byte
            }
            // In these ranges Unicode and the game's Windows-1252 agree.
            ' '..='~' | '\u{a0}'..='\u{ff}' => character as u8,
            _ => return Err(span.error(TextFault::AuthorCharacter(character))),
        });
    }
    if bytes.len() > MAX_AUTHOR_BYTES {
        return Err(value.error(TextFault::LongAuthor(bytes.len())));
    }
    Ok(bytes)
}

/// Returns the byte that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(u8, usize)> {
    if text.starts_with(r"\\") {
        return Some((b'\\', 2));
    }
    let digits = text.strip_prefix(r"\x")?.get(..2).filter(|digits| !digits.starts_with('+'))?;
    u8::from_str_radix(digits, 16).ok().filter(|&byte| byte != 0).map(|byte| (byte, 4))
}
