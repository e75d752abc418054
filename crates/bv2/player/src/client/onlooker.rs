//! A client without a seat, which only watches: the viewer of a demo.

use bv2_map::Map;
use bv2_wire::ServerMessage;

use super::Client;
use super::join::Joining;
use crate::World;

impl Client {
    /// Makes an onlooker of a game on `map`. It has no slot, and sends nothing.
    pub fn onlooker(map: Map) -> Self {
        Self { map: Some(map), joining: Joining::done(), ..Self::default() }
    }

    /// Takes a message as an onlooker.
    pub fn overhear(&mut self, message: &ServerMessage) {
        self.world.apply(message);
    }

    /// Lets a tick pass for an onlooker.
    pub fn look_on(&mut self) {
        if let Some(map) = &self.map {
            self.world.tick(map);
        }
    }

    /// Takes an onlooker to another moment of the same game.
    pub fn jump_to(&mut self, world: World) {
        self.world = world;
    }
}
