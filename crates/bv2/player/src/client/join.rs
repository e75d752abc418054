//! Getting into a game: the handshake, the map download and the state dump that follows it.

use bv2_map::{BvmError, MAX_FILE_BYTES, Map};
use bv2_wire::{ClientMessage, GAME_VERSION, ServerMessage, Slot, Text};

use super::Client;

/// Why a client cannot play on this server. The driver should hang up.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum JoinError {
    #[error("the server runs version {0} of the game, not {GAME_VERSION}")]
    WrongVersion(u32),
    #[error("the server's map is larger than {MAX_FILE_BYTES} bytes")]
    MapTooLarge,
    #[error("the server's map is damaged: {0}")]
    BadMap(#[from] BvmError),
}

#[derive(Debug, Default)]
pub(super) struct Joining {
    stage: Stage,
    /// Whether a state dump has ever come while a map was held. Until then little is heeded.
    pub attentive: bool,
    maps_loaded: u32,
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    AwaitingDump,
    Downloading(Vec<u8>),
    InGame,
    Failed(JoinError),
}

impl Joining {
    pub fn done() -> Self {
        Self { stage: Stage::InGame, attentive: true, maps_loaded: 1 }
    }

    pub fn is_downloading(&self) -> bool {
        matches!(self.stage, Stage::Downloading(_))
    }
}

impl Client {
    /// Returns whether the client has the current map and the state that goes with it.
    pub fn is_in_game(&self) -> bool {
        matches!(self.joining.stage, Stage::InGame)
    }

    /// Returns why joining failed, if it has. Check it after each message.
    pub fn error(&self) -> Option<&JoinError> {
        match &self.joining.stage {
            Stage::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// Returns a count that changes with each new map, so that whatever was worked out from the old
    /// one can be dropped.
    pub fn maps_loaded(&self) -> u32 {
        self.joining.maps_loaded
    }

    /// Learns the client's own slot. The first new player that a client hears of is itself.
    pub(super) fn take_seat(&mut self, message: &ServerMessage) {
        if let ServerMessage::NewPlayer { slot, .. } = *message {
            self.slot = Some(slot);
            self.world.apply(message);
            self.world.update(slot, |player| player.name = self.profile.name.clone());
        }
    }

    pub(super) fn introduce(&mut self, slot: Slot, version: u32) {
        if version != GAME_VERSION {
            self.joining.stage = Stage::Failed(JoinError::WrongVersion(version));
            return;
        }
        let name = self.profile.name.clone();
        self.send(ClientMessage::Introduce { slot, name, mac: Text::default() });
        self.ask_for_dump(slot);
    }

    fn ask_for_dump(&mut self, slot: Slot) {
        self.send(ClientMessage::Ready { slot, password: self.profile.password.clone() });
    }

    pub(super) fn request_map(&mut self, name: &Text) {
        if self.error().is_none() {
            self.joining.stage = Stage::Downloading(Vec::new());
            self.send(ClientMessage::RequestMap { name: name.clone() });
        }
    }

    pub(super) fn download(&mut self, slot: Slot, chunk: &[u8]) {
        let Stage::Downloading(file) = &mut self.joining.stage else { return };
        if file.len() + chunk.len() > MAX_FILE_BYTES {
            self.joining.stage = Stage::Failed(JoinError::MapTooLarge);
        } else if !chunk.is_empty() {
            file.extend_from_slice(chunk);
        } else {
            self.joining.stage = match Map::from_bvm(file) {
                Ok(map) => self.load(slot, map),
                Err(error) => Stage::Failed(error.into()),
            };
        }
    }

    fn load(&mut self, slot: Slot, map: Map) -> Stage {
        self.map = Some(map);
        self.joining.maps_loaded = self.joining.maps_loaded.wrapping_add(1);
        self.ask_for_dump(slot);
        Stage::AwaitingDump
    }

    /// Starts to take in a state dump. A dump says nothing of the player who gets it, who is taken
    /// to be dead.
    pub(super) fn begin_dump(&mut self, me: Slot, server_info: &ServerMessage) {
        if let Stage::AwaitingDump = self.joining.stage {
            self.joining.stage = Stage::InGame;
        }
        self.joining.attentive = true;
        self.world.apply(server_info);
        self.world.update(me, |player| player.die(0.0));
        self.babo = None;
    }
}
