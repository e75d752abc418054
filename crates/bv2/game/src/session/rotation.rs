//! Which map comes next.

use std::cmp::Reverse;
use std::sync::Arc;

use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::GameType;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::setup::check_map;
use crate::{Variables, map_names};

/// The age of a map that has not been played yet.
const NEVER_PLAYED: u32 = 1_000_000_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Rotation(Vec<Entry>);

/// A map in the rotation. Maps are measured when they are added, so that choosing needs no file.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Entry {
    name: MapName,
    area: u32,
    suits: Vec<GameType>,
    /// How many games ago it was played.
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

    /// Returns whether the map's size is right for this many players.
    fn fits(&self, players: usize, vars: &Variables) -> bool {
        let (share, most) = (self.area as f32 / players.max(2) as f32, vars.max_tiles_per_babo);
        share >= vars.min_tiles_per_babo && (most == 0.0 || share <= most)
    }
}

impl Rotation {
    /// Makes a rotation. A map that the library lacks stays listed, and is passed over until it
    /// turns up.
    pub fn new(names: &[MapName], maps: &MapLibrary) -> Self {
        let mut rotation = Self::default();
        for name in names {
            rotation.add(name, map_names::look_up(maps, name).ok());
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

    /// Adds a map, and returns whether it is new to the list.
    pub fn add(&mut self, name: &MapName, file: Option<&Arc<MapFile>>) -> bool {
        let entry = Entry::new(name, file);
        let is_new = self.0.iter().all(|other| other.name != entry.name);
        if is_new {
            self.0.push(entry);
        }
        is_new
    }

    /// Removes a map, and returns whether it was listed.
    pub fn remove(&mut self, name: &MapName) -> bool {
        self.0.extract_if(.., |entry| entry.name == *name).count() > 0
    }

    /// Returns the places of the maps that can host the game type.
    fn playable(&self, vars: &Variables) -> Vec<usize> {
        (0..self.0.len()).filter(|&i| self.0[i].suits.contains(&vars.game_type)).collect()
    }

    /// Returns the places of those among them whose size is right.
    fn fitting(&self, players: usize, vars: &Variables) -> Vec<usize> {
        self.playable(vars).into_iter().filter(|&i| self.0[i].fits(players, vars)).collect()
    }

    fn played_longest_ago(&self, places: &[usize]) -> Option<usize> {
        places.iter().copied().min_by_key(|&i| Reverse(self.0[i].age))
    }

    /// Returns the one after `current`, or after the last that was played if `current` is not
    /// listed.
    fn next_in_order(&self, current: &MapName, places: &[usize]) -> Option<usize> {
        let played = (0..self.0.len()).filter(|&i| self.0[i].age < NEVER_PLAYED);
        let last = played.min_by_key(|&i| (self.0[i].name != *current, self.0[i].age));
        places.iter().find(|&&i| Some(i) > last).or(places.first()).copied()
    }
}

/// Returns the playable maps that a script's rotation passes over, however many people play.
pub(crate) fn never_chosen(names: &[MapName], maps: &MapLibrary, vars: &Variables) -> Vec<MapName> {
    let rotation = Rotation::new(names, maps);
    let mut never = rotation.playable(vars);
    for players in 0..=vars.places_in_game().into() {
        let fitting = rotation.fitting(players, vars);
        never.retain(|place| !fitting.is_empty() && !fitting.contains(place));
    }
    never.into_iter().map(|place| rotation.0[place].name.clone()).collect()
}

impl Session {
    /// Returns the next map in the list. A script's rotation takes the one that has waited longest
    /// among those whose size fits the number of players, or among all if none does.
    pub(super) fn next_in_rotation(&mut self) -> Arc<MapFile> {
        let current = self.game.upcoming_map().clone();
        for entry in &mut self.house.rotation.0 {
            entry.age = if entry.name == *current.name() { 1 } else { entry.age.saturating_add(1) };
        }
        let rotation = &self.house.rotation;
        let playable = rotation.playable(&self.vars);
        let fitting = rotation.fitting(self.players.on_teams().len(), &self.vars);
        let by_size = rotation.played_longest_ago(&fitting);
        let chosen = if self.is_first_edition() {
            // When none fits, the original draws from all but the last.
            let lottery = &playable[..playable.len() - usize::from(playable.len() > 1)];
            by_size.or_else(|| self.game.dice.pick(lottery).copied())
        } else if self.house.scripted {
            by_size.or_else(|| rotation.played_longest_ago(&playable))
        } else {
            rotation.next_in_order(current.name(), &playable)
        };
        let Some(entry) = chosen.map(|place| &mut self.house.rotation.0[place]) else {
            return current;
        };
        entry.age = 0;
        let name = entry.name.clone();
        self.find_map(&name).unwrap_or(current)
    }
}
