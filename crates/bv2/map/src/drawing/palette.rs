//! Colours that suggest each theme.

use crate::Theme;

/// Red, green and blue.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const INK: Self = Self::hex(0x10141f);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLUE: Self = Self::hex(0x2468e5);
    pub const RED: Self = Self::hex(0xdf2f35);

    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let [from, to] = [self, other].map(|colour| f32::from(colour.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

pub(super) struct Palette {
    pub floor: Colour,
    pub dirt: Colour,
    low_wall: Colour,
    tall_wall: Colour,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let colours = match theme {
            Theme::Grass | Theme::Real => [0x8fb968, 0xb5a068, 0xd9d2bc, 0x262b24],
            Theme::Tropical => [0x5fae74, 0xd6c78c, 0xd9b98a, 0x33291d],
            Theme::Snow | Theme::Winter => [0xe9f0f6, 0xa9cde6, 0xb4cbe0, 0x1f3550],
            Theme::Frozen => [0xc4e2ee, 0x84bcd8, 0x8db6d6, 0x16304f],
            Theme::Sand | Theme::Grain => [0xe6cf9a, 0xc9a468, 0xdba06a, 0x54291a],
            Theme::Savanna | Theme::Animal => [0xcdbb6e, 0xa3854a, 0xbd8a5c, 0x3b2618],
            Theme::City | Theme::Street => [0xb4b6b8, 0x8b8d92, 0xdb9878, 0x3f2226],
            Theme::Road => [0x4c5058, 0x6e685c, 0xf0ede4, 0x86878a],
            Theme::Modern => [0xdde1e4, 0xb9c4cb, 0x7cc4c4, 0x122c3d],
            Theme::Soft => [0xeadde4, 0xcfbcd8, 0xc3a8dc, 0x3a2b58],
            Theme::Lava => [0x352a30, 0xb8431a, 0xe0cabc, 0x6b5755],
            Theme::Core => [0x27323e, 0x23807f, 0xcbdde6, 0x506578],
            Theme::Orange => [0xd9d6d0, 0xb5b0a8, 0xffb862, 0x9c3a08],
            Theme::Medieval => [0xd2c7aa, 0x8fa16c, 0xaaa6a4, 0x25232a],
            Theme::Rock => [0xcbc0b0, 0x9a8d7e, 0xa39382, 0x2b2522],
            Theme::Metal => [0xb3bcc4, 0x948b84, 0x86b0dc, 0x141d30],
            Theme::Rainy => [0x9db8b4, 0x5f8a9c, 0x8d9fb0, 0x141c28],
            Theme::Wooden => [0xd1a972, 0xa97d4a, 0xb57d4e, 0x331d10],
        };
        let [floor, dirt, low_wall, tall_wall] = colours.map(Colour::hex);
        Self { floor, dirt, low_wall, tall_wall }
    }

    /// Returns the top of a wall, from 0 for the lowest to 1 for the tallest.
    pub fn wall(&self, tallness: f32) -> Colour {
        // Most walls are 1 to 3 cells high, so those get most of the range.
        self.low_wall.mix(self.tall_wall, tallness * (1.6 - 0.6 * tallness))
    }
}
