//! What bots are called.

use bv2_wire::Text;

#[rustfmt::skip]
const NAMES: [&str; 32] = [
    "Sprocket", "Wobble", "Klonk", "Fizzbolt", "Gizmo", "Blorp", "Ratchet", "Zonk",
    "Doohickey", "Plink", "Grommet", "Thunk", "Widget", "Boing", "Gasket", "Skitter",
    "Dynamo", "Whirr", "Rivet", "Splot", "Flywheel", "Bleep", "Piston", "Kerplunk",
    "Toggle", "Zigzag", "Spindle", "Clatter", "Bobbin", "Fuse", "Gimbal", "Ricochet",
];

/// Returns a different name for each index, marked so that nobody takes its bearer for a person.
pub fn bot_name(index: usize) -> Text {
    let name = NAMES[index % NAMES.len()];
    match index / NAMES.len() {
        0 => format!("[bot] {name}"),
        lap => format!("[bot] {name} {}", lap + 1),
    }
    .as_str()
    .into()
}

/// Returns a name for a bot from outside. A session names its own from the other end of the list.
pub fn visitor_name(index: usize) -> Text {
    let (lap, place) = (index / NAMES.len(), index % NAMES.len());
    bot_name((lap + 1) * NAMES.len() - 1 - place)
}
