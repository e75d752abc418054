//! The interface's colours.

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// Near white, for ordinary text.
pub const TEXT: Colour = [240, 243, 248, 255];
/// Grey, for notes and for what is disabled.
pub const MUTED: Colour = [156, 166, 184, 255];
/// Near black, for text on [`ACCENT`].
pub const INK: Colour = [20, 18, 14, 255];
/// Amber, for the main button and for what is chosen.
pub const ACCENT: Colour = [255, 196, 61, 255];
/// Green, for what went well.
pub const GOOD: Colour = [96, 220, 140, 255];
/// Soft red, for errors and warnings.
pub const BAD: Colour = [255, 104, 96, 255];
pub const BLUE: Colour = [84, 156, 255, 255];
pub const RED: Colour = [255, 84, 84, 255];
/// The nearly opaque ground of menus and dialogs.
pub const PANEL: Colour = [16, 20, 30, 232];
/// The ground behind the HUD, where the game must show through.
pub const GLASS: Colour = [10, 13, 20, 160];
/// A faint white over a panel: a control at rest.
pub const CONTROL: Colour = [255, 255, 255, 20];
/// The ground of a control under the pointer.
pub const HOVER: Colour = [255, 255, 255, 46];
/// The sunken ground of lists and fields.
pub const WELL: Colour = [0, 0, 0, 110];
/// The shadow under panels, and under text that is straight over the game.
pub const SHADOW: Colour = [0, 0, 0, 170];

/// The colours that the bytes 1 to 9 choose in the game's text, made readable on a dark ground.
pub const CODES: [Colour; 9] = [
    BLUE,
    GOOD,
    [96, 224, 232, 255],
    RED,
    [240, 120, 240, 255],
    [255, 160, 64, 255],
    MUTED,
    TEXT,
    [255, 228, 92, 255],
];

/// Multiplies the opacity by `by`, which is held to 0 to 1.
pub fn faded([red, green, blue, opacity]: Colour, by: f32) -> Colour {
    [red, green, blue, (f32::from(opacity) * by.clamp(0.0, 1.0)) as u8]
}

/// Blends two colours, opacity included, from `from` at a `part` of 0 to `to` at 1.
pub fn mix(from: Colour, to: Colour, part: f32) -> Colour {
    let part = part.clamp(0.0, 1.0);
    std::array::from_fn(|at| (f32::from(from[at]) * (1.0 - part) + f32::from(to[at]) * part) as u8)
}
