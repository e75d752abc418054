//! Which map comes next.

use std::cmp::Reverse;
use std::sync::Arc;

use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::GameType;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::setup::check_map;

/// The age of a map that has not been played yet.
const NEVER_PLAYED: u32 = 1_000_000_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Rotation(Vec<Entry>);

/// Maps are measured when they are added, so that choosing needs no file.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    name: MapName,
    area: u32,
    suits: Vec<GameType>,
    /// Games since it was played.
    age: u32,
}

impl Entry {
    fn new(name: &MapName, file: Option<&Arc<MapFile>>) -> Self {
        let suits =
            |&game_type: &GameType| file.is_some_and(|file| check_map(file, game_type).is_ok());
        Self {
            name: file.map_or(name, |file| file.name()).clone(),
            area: file.map_or(0, |file| file.map().area()),
            suits: GameType::ALL.into_iter().filter(suits).collect(),
            age: NEVER_PLAYED,
        }
    }
}

impl Rotation {
    /// A map that the library lacks stays listed, and is passed over until it turns up.
    pub fn new(names: &[MapName], maps: &MapLibrary) -> Self {
        let mut rotation = Self::default();
        for name in names {
            rotation.add(name, maps.get(name.as_str()));
        }
        rotation
    }

    pub fn measure(&mut self, maps: &MapLibrary) {
        for entry in &mut self.0 {
            *entry =
                Entry { age: entry.age, ..Entry::new(&entry.name, maps.get(entry.name.as_str())) };
        }
    }

    pub fn names(&self) -> Vec<MapName> {
        self.0.iter().map(|entry| entry.name.clone()).collect()
    }

    pub fn suits(&self, game_type: GameType) -> bool {
        self.0.iter().any(|entry| entry.suits.contains(&game_type))
    }

    /// Returns whether the map is new to the list.
    pub fn add(&mut self, name: &MapName, file: Option<&Arc<MapFile>>) -> bool {
        let is_new = self.0.iter().all(|entry| entry.name != *name);
        if is_new {
            self.0.push(Entry::new(name, file));
        }
        is_new
    }

    /// Returns whether the map was listed.
    pub fn remove(&mut self, name: &MapName) -> bool {
        self.0.extract_if(.., |entry| entry.name == *name).count() > 0
    }
}

impl Session {
    /// The map that has waited longest among those whose size fits the number of players.
    pub(super) fn next_in_rotation(&mut self) -> Arc<MapFile> {
        let (vars, current) = (&self.vars, self.game.upcoming_map().clone());
        let entries = &mut self.house.rotation.0;
        for entry in entries.iter_mut() {
            entry.age = if entry.name == *current.name() { 1 } else { entry.age.saturating_add(1) };
        }
        let players = self.players.on_teams().len().max(2) as f32;
        let fits = |entry: &Entry| {
            let (share, most) = (entry.area as f32 / players, vars.max_tiles_per_babo);
            share >= vars.min_tiles_per_babo && (most == 0.0 || share <= most)
        };
        let playable: Vec<usize> =
            (0..entries.len()).filter(|&i| entries[i].suits.contains(&vars.game_type)).collect();
        let oldest = playable
            .iter()
            .filter(|&&i| fits(&entries[i]))
            .min_by_key(|&&i| Reverse(entries[i].age));
        // When none fits, the original draws from all but the last.
        let lottery = &playable[..playable.len() - usize::from(playable.len() > 1)];
        let Some(&chosen) = oldest.or_else(|| self.game.dice.pick(lottery)) else { return current };
        entries[chosen].age = 0;
        let name = entries[chosen].name.clone();
        self.find_map(&name).unwrap_or(current)
    }
}
