//! Getting each client onto the current map.
//!
//! A remote client always downloads it. Until it has a map and a state dump after it, it heeds
//! almost nothing, a map change included, and it appends whatever chunks it gets to one buffer.

use std::sync::Arc;

use bv2_map::{MapFile, MapName};
use bv2_wire::{MapChunk, ServerMessage, Slot, Text};
use serde::{Deserialize, Serialize};

use super::{Session, Violation};
use crate::map_names;

/// With the rest of a tick's messages this stays within what an original client reads at once.
const CHUNKS_PER_TICK: usize = 7;
/// More names than this would only scroll past in a client's console.
const MOST_LISTED_MAPS: usize = 1000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct MapSync {
    stage: Stage,
    /// Whether the client has been through a download and a dump, and so hears everything.
    attentive: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
enum Stage {
    /// It has been told the map's name by its first dump, and may ask for the file.
    #[default]
    Joined,
    /// It has been told of a map change, and may ask for the file or for a dump.
    Changed,
    Sending {
        file: Arc<MapFile>,
        sent: usize,
    },
    Sent(MapName),
    Done,
}

impl MapSync {
    /// Returns whether the client would miss a message now.
    pub fn is_deaf(&self) -> bool {
        !self.attentive && matches!(self.stage, Stage::Sending { .. } | Stage::Sent(_))
    }
}

impl Session {
    pub(super) fn map_name(&self) -> Text {
        self.spell(self.game.file.name())
    }

    fn spell(&self, name: &MapName) -> Text {
        if !self.is_first_edition() {
            return map_names::in_game(name);
        }
        let exact = |c: char| Text::byte_for(c).filter(|byte| c.is_ascii() == byte.is_ascii());
        name.as_str().chars().map(|c| exact(c).unwrap_or(b'?')).collect::<Vec<_>>().into()
    }

    /// Starts to send a map. Honest clients ask twice at times. A second transfer would be appended
    /// to the first.
    pub(super) fn start_download(&mut self, slot: Slot, name: &Text) -> Result<(), Violation> {
        if !matches!(self.players[slot].sync.stage, Stage::Joined | Stage::Changed) {
            return Ok(());
        }
        let unknown = || Violation::UnknownMap(name.to_string());
        let file = match name.to_string().parse::<MapName>() {
            _ if !self.is_first_edition() && *name == self.map_name() => self.game.file.clone(),
            Ok(name) if name == *self.game.file.name() => self.game.file.clone(),
            Ok(name) => self.find_map(&name).map_err(|_| unknown())?,
            Err(_) => return Err(unknown()),
        };
        self.players[slot].sync.stage = Stage::Sending { file, sent: 0 };
        Ok(())
    }

    pub(super) fn send_map_chunks(&mut self, slot: Slot) {
        for _ in 0..CHUNKS_PER_TICK {
            let stage = &mut self.players[slot].sync.stage;
            let Stage::Sending { file, sent } = stage else { return };
            let chunk = MapChunk::first_of(file.bvm().get(*sent..).unwrap_or_default());
            *sent += chunk.bytes().len();
            if chunk.bytes().is_empty() {
                *stage = Stage::Sent(file.name().clone());
            }
            self.send(slot, ServerMessage::MapChunk { chunk });
        }
    }

    /// Answers a request for the state dump from a client that has had one.
    pub(super) fn dump_again(&mut self, slot: Slot) -> Result<(), Violation> {
        let sync = &mut self.players[slot].sync;
        let stale = match &sync.stage {
            Stage::Sent(name) => name != self.game.file.name(),
            Stage::Changed => {
                sync.stage = Stage::Joined;
                self.dump(slot);
                return Ok(());
            }
            _ => return Err(Violation::NotDue("a state dump")),
        };
        sync.stage = Stage::Done;
        if !std::mem::replace(&mut sync.attentive, true) {
            self.forget_projectiles_sent_to(slot);
        }
        self.dump(slot);
        if stale {
            self.announce_map(slot);
        }
        Ok(())
    }

    /// Tells a client of a map change, or leaves that until after its dump if it would miss it.
    pub(super) fn announce_map(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        if let Some(request) = &mut player.spawn_request {
            request.awaits_dump = true;
        }
        if !player.sync.is_deaf() {
            player.sync.stage = Stage::Changed;
            let (map, game_type) = (self.map_name(), self.game.game_type);
            self.send(slot, ServerMessage::MapChange { map, game_type });
        }
    }

    pub(super) fn list_maps(&mut self, slot: Slot, all: bool) -> Result<(), Violation> {
        self.players[slot]
            .throttles
            .map_lists
            .take(self.house.frame, "a request for the map list")?;
        let names = if all { self.map_names.clone() } else { self.house.rotation.names() };
        for name in names.iter().take(MOST_LISTED_MAPS) {
            self.send(slot, ServerMessage::MapListed { name: self.spell(name) });
        }
        Ok(())
    }
}
