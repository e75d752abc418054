//! A game against bots on the map that is being drawn.

use std::sync::Arc;

use bv2_game::{Setup, Variables};
use bv2_map::{MapFile, MapLibrary};
use bv2_wire::{GameType, Text};

use super::document::Document;
use super::shelf::ShelfError;
use crate::Destination;

/// The open cells that each player should have.
const ROOM: u32 = 60;

#[derive(Debug, Clone, Copy)]
pub struct Trial {
    pub game_type: GameType,
    pub bots: u8,
}

impl Trial {
    pub fn suiting(document: &Document) -> Self {
        let map = document.map();
        let game_type =
            if map.has_pods() { GameType::CaptureTheFlag } else { GameType::Deathmatch };
        // An odd number of bots makes even teams.
        Self { game_type, bots: (map.area() / ROOM).min(15) as u8 | 1 }
    }

    pub fn destination(self, document: &Document) -> Result<Destination, ShelfError> {
        let name = &document.plan().name;
        let file = MapFile::from_bvm(name.parse()?, document.map().to_bvm())
            .map_err(|why| ShelfError::Damaged(name.clone(), why))?;
        let mut maps = MapLibrary::default();
        let mut setup = Setup::for_game_type(self.game_type, Variables::pro(), &maps);
        (setup.rotation, setup.bots.players) = (vec![file.name().clone()], self.bots + 1);
        setup.variables.game_name = Text::from_markup("Trying out a map");
        maps.insert(file);
        Ok(Destination::Hosted { setup: Box::new(setup), maps: Arc::new(maps), port: None })
    }
}
