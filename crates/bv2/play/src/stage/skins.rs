//! Babos' textures: a pattern for each skin name, in three colours.

use std::f32::consts::{PI, TAU};

use bv2_wire::{Flag, Look};
use glam::{Vec3, vec2};
use port_gl1::{self as gl, Gl};

use super::mesh::{ramp, texel, upload};
use super::model::on_globe;

/// This is more than a full server and a menu need at once.
const MOST_KEPT: usize = 64;
/// The blue team's three colours, and then the red team's.
const TEAM_COLOURS: [[[u8; 3]; 3]; 2] = [
    [[40, 116, 255], [112, 184, 255], [16, 44, 150]],
    [[240, 40, 40], [255, 124, 104], [132, 12, 24]],
];

/// Returns a look with its pattern kept and a team's colours.
pub fn in_team_colours(mut look: Look, team: Flag) -> Look {
    look.decals = TEAM_COLOURS[team.index()];
    look
}

pub fn colours(look: &Look) -> [Vec3; 3] {
    look.decals.map(|colour| Vec3::from(colour.map(f32::from)) / 255.0)
}

#[derive(Debug, Default)]
pub struct Skins {
    /// Each look with its texture's height and name. The one that was used last comes last.
    kept: Vec<(Look, usize, u32)>,
}

impl Skins {
    pub fn bind(&mut self, gl: &mut Gl, look: Look, height: usize) {
        let known = self.kept.iter().position(|kept| (kept.0, kept.1) == (look, height));
        let texture = match known {
            Some(at) => self.kept.remove(at).2,
            None => upload(gl, [2 * height, height], &texels(&look, height)),
        };
        if self.kept.len() == MOST_KEPT {
            gl.delete_textures(&[self.kept.remove(0).2]);
        }
        self.kept.push((look, height, texture));
        gl.bind_texture(gl::TEXTURE_2D, texture);
    }

    pub fn close(&mut self, gl: &mut Gl) {
        self.kept.drain(..).for_each(|(.., texture)| gl.delete_textures(&[texture]));
    }
}

fn texels(look: &Look, height: usize) -> Vec<[u8; 4]> {
    let ([ground, first, second], number) = (colours(look), number(look));
    let soft = 1.6 / height as f32;
    let shade = |at: usize| {
        let place = vec2((at % (2 * height)) as f32 + 0.5, (at / (2 * height)) as f32 + 0.5);
        let place = place / vec2(2.0, 1.0) / height as f32;
        let [a, b] = pattern(number, on_globe(place), place.x * TAU, (place.y - 0.5) * PI);
        texel(ground.lerp(first, ramp(-soft, soft, a)).lerp(second, ramp(-soft, soft, b)), 1.0)
    };
    (0..2 * height * height).map(shade).collect()
}

/// Returns the number of a look's pattern. `skin01` to `skin23` are 1 to 23, and any other name is
/// one of those too.
fn number(look: &Look) -> u32 {
    let name = look.skin();
    let digits = name.as_bytes().strip_prefix(b"skin").unwrap_or(name.as_bytes());
    let value =
        digits.iter().fold(0, |value, byte| value * 10 + u32::from(byte.wrapping_sub(b'0')));
    (value + 22) % 23 + 1
}

/// Returns how far a point of the ball is inside the second colour, and inside the third, which
/// covers it.
fn pattern(number: u32, point: Vec3, longitude: f32, latitude: f32) -> [f32; 2] {
    let (sin, Vec3 { x, y, z }, size) = (libm::sinf, point, point.abs());
    let outlined = |inside: f32, width: f32| [inside, width - inside.abs()];
    let ringed = |inside: f32, width: f32| [inside, inside - width];
    let girth = (1.0 - z * z).max(0.0).sqrt();
    let gores = |count: f32, twist: f32| sin(count * longitude + twist) * girth / count;
    // The angles to the nearest of a cube's 6 faces, of its 8 corners and of an icosahedron's 12.
    let angle = |cosine: f32| (2.0 - 2.0 * cosine).max(0.0).sqrt();
    let (face, corner) = (angle(size.max_element()), angle(size.element_sum() * 0.577_35));
    let twelve =
        angle((size * 0.525_73 + Vec3::new(size.y, size.z, size.x) * 0.850_65).max_element());
    match number {
        1 => outlined(0.35 - size.z, 0.06),
        2 => [gores(3.0, 0.0), size.z - 0.93],
        3 => ringed(0.3 - twelve, 0.16),
        4 => outlined(x * y * z * 2.0, 0.025),
        5 => [sin(latitude * 7.0) / 7.0, size.z - 0.95],
        6 => outlined(gores(2.0, 5.0 * latitude) * 0.6, 0.035),
        7 => [0.5 - face, 0.2 - corner],
        8 => outlined(0.28 - (latitude + 0.2 * sin(5.0 * longitude)).abs(), 0.06),
        9 => ringed(0.75 - angle(size.y), 0.4),
        10 => outlined((x * x - y * y) * 0.5 + 0.45 * z, 0.07),
        11 => [0.17 - size.min_element(), 0.06 - size.min_element()],
        12 => [twelve - 0.5, 0.33 - twelve],
        13 => outlined(0.62 + 0.24 * sin(5.0 * longitude) - angle(size.z), 0.05),
        14 => [gores(4.0, 0.0) * sin(4.0 * latitude).signum(), size.z - 0.92],
        15 => [-z - 0.4, 0.07 - (sin(9.0 * x + 2.0 * sin(5.0 * y)) / 5.0).abs()],
        16 => ringed(
            (sin(5.0 * x + 1.0) + sin(6.0 * y + 3.0 * z) + sin(4.0 * z - 3.0 * x)) / 7.0,
            0.14,
        ),
        17 => [z, (0.09 - size.z).max(0.3 - angle(size.x))],
        18 => ringed(0.45 - corner, 0.22),
        19 => [gores(6.0, 0.0), 0.14 - size.z],
        20 => [sin(face * 16.0) / 16.0, 0.18 - face],
        21 => outlined(latitude - 0.5 * sin(3.0 * longitude), 0.1),
        22 => [0.3 - size.x, 0.05 - (size.x - 0.42).abs()],
        _ => [0.62 - angle(size.x), 0.06 - (angle(size.x) - 0.3).abs()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_23_skins_has_its_own_pattern_in_all_three_colours() {
        let decals = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
        let look = |number| Look::new(format!("skin{number:02}").as_bytes(), decals);
        let skins: Vec<_> = (1..=23).map(|number| texels(&look(number), 32)).collect();
        for (at, skin) in skins.iter().enumerate() {
            assert!(!skins[..at].contains(skin), "skin {} is a repeat", at + 1);
            let shows = |channel: usize| skin.iter().any(|texel| texel[channel] > 150);
            assert!((0..3).all(shows), "skin {} lacks a colour", at + 1);
        }
    }
}
