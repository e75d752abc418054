//! A client on a connection. The original's server never says why it hangs up, so there the reason
//! is told from how far the joining had come.

use bv2_babonet::{ClientEvent, Error, Packet};
use bv2_game::TICKS_PER_SECOND;
use bv2_player::{Client, Controls, JoinError, Profile};
use bv2_wire::{Cause, ClientMessage, Message, ServerMessage, Text};

use super::Failure;

/// A server pings several times a second, even during a download.
const MOST_SILENT_TICKS: u32 = 15 * TICKS_PER_SECOND;
const LAGGING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Dialling,
    Connected,
    GavePassword,
    Admitted,
}

/// Carries messages between a client and its connection, and notices when the server is gone.
#[derive(Debug)]
pub struct Link {
    /// What is known of the game. [`Link::tick`] feeds and ticks it.
    pub client: Client,
    /// The messages that the client sent in the last tick.
    pub sent: Vec<ClientMessage>,
    wire: bv2_babonet::Client,
    progress: Progress,
    silent_ticks: u32,
    /// The map that the server last named. It is empty until the server has admitted us.
    pub map_name: Text,
    /// How much of the map has arrived. The server does not say how much is to come.
    pub map_bytes: usize,
    /// Whether the server has shown itself to be rejoin's.
    pub is_rejoins: bool,
    /// The game's name and its ID, as the server last gave them, until they are taken.
    pub(super) game_name: Option<String>,
    pub(super) game_id: Option<String>,
}

pub(super) fn packet(message: &impl Message) -> Packet {
    let mut payload = Vec::new();
    message.encode(&mut payload);
    Packet { kind: message.kind(), payload, unreliable: message.is_unreliable() }
}

impl Link {
    /// Starts to join. `wire` may still be connecting. `seed` is for the client's own chance.
    pub fn new(wire: bv2_babonet::Client, profile: Profile, seed: u64) -> Self {
        let (client, progress) = (Client::new(profile, seed), Progress::Dialling);
        let (sent, silent_ticks, map_name, map_bytes, is_rejoins, game_name, game_id) =
            Default::default();
        Self {
            client,
            sent,
            wire,
            progress,
            silent_ticks,
            map_name,
            map_bytes,
            is_rejoins,
            game_name,
            game_id,
        }
    }

    /// Runs one tick of the client. `observe` sees each message just before the client does.
    pub fn tick(
        &mut self,
        controls: &Controls,
        observe: impl FnMut(&ServerMessage, &Client),
    ) -> Result<(), Failure> {
        self.silent_ticks += 1;
        self.listen(observe)?;
        self.client.tick(controls);
        self.speak();
        Ok(())
    }

    /// Exchanges messages as a tick does, but lets no time pass.
    pub fn stand_by(
        &mut self,
        observe: impl FnMut(&ServerMessage, &Client),
    ) -> Result<(), Failure> {
        self.listen(observe).map(|()| self.speak())
    }

    fn listen(&mut self, mut observe: impl FnMut(&ServerMessage, &Client)) -> Result<(), Failure> {
        match self.wire.update() {
            Some(ClientEvent::Connected) => self.progress = Progress::Connected,
            Some(ClientEvent::Failed(error)) => return Err(Failure::Unreachable(error)),
            Some(ClientEvent::Closed(error)) => return Err(self.explain(error)),
            None => {}
        }
        while let Some(packet) = self.wire.receive() {
            // Like the original, the client passes over what it cannot read.
            if let Ok(Some(message)) = ServerMessage::decode(packet.kind, &packet.payload) {
                self.follow(&message)?;
                observe(&message, &self.client);
                self.client.receive(&message);
                if matches!(message, ServerMessage::Variable { .. }) && self.client.is_in_game() {
                    self.game_name = Some(self.client.world().variables.game_name.to_string());
                }
            }
        }
        match self.client.error() {
            Some(&JoinError::WrongVersion(version)) => Err(Failure::WrongVersion(version)),
            Some(error) => Err(Failure::BadMap(error.to_string())),
            None if self.silent_ticks <= MOST_SILENT_TICKS => Ok(()),
            None if self.progress == Progress::Admitted => Err(Failure::Silent),
            None => Err(Failure::Unreachable(Error::TimedOut)),
        }
    }

    fn speak(&mut self) {
        self.sent.clear();
        while let Some(message) = self.client.poll_message() {
            self.send(&message);
            self.sent.push(message);
        }
        self.wire.flush();
    }

    /// Sends what the client has no part in: the admin's login and commands, and the list of maps.
    pub fn send(&mut self, message: &ClientMessage) {
        match message {
            ClientMessage::Ready { .. } => {
                self.progress = self.progress.max(Progress::GavePassword)
            }
            ClientMessage::RequestMap { .. } => self.map_bytes = 0,
            _ => {}
        }
        if let Err(error) = self.wire.send(&packet(message)) {
            log::warn!("cannot send a message: {error}");
        }
    }

    /// Returns whether the server has named its map, which means that it accepted the password.
    pub fn is_admitted(&self) -> bool {
        self.progress == Progress::Admitted
    }

    /// Returns whether the server has been silent for over two seconds.
    pub fn is_lagging(&self) -> bool {
        self.silent_ticks > LAGGING_TICKS
    }

    fn follow(&mut self, message: &ServerMessage) -> Result<(), Failure> {
        self.silent_ticks = 0;
        match message {
            ServerMessage::ServerInfo { map, .. } | ServerMessage::MapChange { map, .. } => {
                (self.progress, self.map_name) = (Progress::Admitted, map.clone());
            }
            ServerMessage::MapChunk { chunk } => {
                self.map_bytes = self.map_bytes.saturating_add(chunk.bytes().len());
            }
            ServerMessage::Version { .. } => self.send(&ClientMessage::Hello),
            ServerMessage::Votable { .. } => self.is_rejoins = true,
            ServerMessage::GameId { id } => self.game_id = Some(id.to_string()),
            ServerMessage::Farewell { cause, game, reason } => {
                self.game_name = Some(game.to_string());
                return Err(Failure::Told(*cause, reason.clone()));
            }
            _ => {}
        }
        Ok(())
    }

    fn explain(&self, error: Error) -> Failure {
        match (self.progress, error) {
            (_, error @ (Error::Garbled(_) | Error::TooSlow | Error::Rejected(_))) => {
                Failure::Lost(error)
            }
            (Progress::Dialling | Progress::Connected, _) => Failure::TurnedAway,
            (Progress::GavePassword, _) => Failure::Told(Cause::WrongPassword, String::new()),
            (Progress::Admitted, Error::Closed) if !self.is_rejoins => Failure::Dropped,
            (Progress::Admitted, error) => Failure::Lost(error),
        }
    }
}
