//! The maps that a server can choose from.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::{MapFile, MapName};

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../maps/", $name, ".map")))),+]
    };
}

/// The name and text of each built-in map.
const BUILT_IN_TEXTS: &[(&str, &str)] = embed![
    "CHP-Octet",
    "CTF-Orchard",
    "CTF-Sluice",
    "CTF-Terminus",
    "DM-Cloister",
    "DM-Kiln",
    "DM-Souk",
    "TDM-Floes",
    "TDM-Freight"
];

static BUILT_IN: LazyLock<MapLibrary> = LazyLock::new(|| {
    let mut library = MapLibrary::default();
    for (name, text) in BUILT_IN_TEXTS {
        let file = MapFile::from_text(name.parse().expect("built-in names are valid"), text);
        library.insert(file.unwrap_or_else(|error| panic!("built-in map {name}: {error}")));
    }
    library
});

/// Maps by name, in any letter case. Clones share the maps. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct MapLibrary {
    files: BTreeMap<MapName, Arc<MapFile>>,
}

impl MapLibrary {
    /// Returns the maps that come with rejoin. Each can host every game type.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Returns the names of the built-in maps, in order.
    pub fn built_in_names() -> impl Iterator<Item = MapName> {
        BUILT_IN.files.keys().cloned()
    }

    /// Adds a map, in place of any other with that name.
    pub fn insert(&mut self, file: impl Into<Arc<MapFile>>) {
        let file = file.into();
        self.files.insert(file.name().clone(), file);
    }

    /// Looks a map up, ignoring ASCII case. A text that cannot name a map gives `None` too.
    pub fn get(&self, name: &str) -> Option<&Arc<MapFile>> {
        self.files.get(&name.parse().ok()?)
    }

    /// Returns every map, in the order of its name.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<MapFile>> + Clone {
        self.files.values()
    }
}
