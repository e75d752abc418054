//! Map names as game text. A file may be called what the game can neither show nor type.

use std::sync::Arc;

use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::Text;

use crate::SetupError;

const NOT_ON_WINDOWS: &[u8] = b"?*\"<>|";

/// Returns what clients are told. They make a Windows file name of it, so `_` stands for whatever
/// that or the game's font cannot hold.
pub(crate) fn in_game(name: &MapName) -> Text {
    let byte = |c| Text::byte_for(c).filter(|byte| !NOT_ON_WINDOWS.contains(byte)).unwrap_or(b'_');
    Text::simplify(name.as_str()).chars().map(byte).collect::<Vec<_>>().into()
}

/// Returns the one of `names` that is `typed`, or else the first that looks like it in the game.
pub(crate) fn meant<'a>(
    names: impl Iterator<Item = &'a MapName> + Clone,
    typed: &MapName,
) -> Option<&'a MapName> {
    let shown = in_game(typed);
    let exact = names.clone().find(|&name| name == typed);
    // Any player can ask for a map, so the many plain names are not spelt out each time.
    let is_unusual = |byte: u8| !byte.is_ascii() || NOT_ON_WINDOWS.contains(&byte);
    let mut unusual = names.filter(|name| name.as_str().bytes().any(is_unusual));
    exact.or_else(|| unusual.find(|name| in_game(name).looks_like(&shown)))
}

pub(crate) fn look_up<'a>(
    maps: &'a MapLibrary,
    typed: &MapName,
) -> Result<&'a Arc<MapFile>, SetupError> {
    let alike = || maps.get(meant(maps.iter().map(|file| file.name()), typed)?.as_str());
    maps.get(typed.as_str()).or_else(alike).ok_or_else(|| SetupError::UnknownMap(typed.clone()))
}
