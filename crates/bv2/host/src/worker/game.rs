//! A session and its bots, with what it takes to start them again.

use std::sync::Arc;

use bv2_game::{Listing, Session, Setup, SetupError};
use bv2_map::MapLibrary;
use bv2_player::Arena;
use tokio::sync::watch;

#[derive(Debug)]
pub(crate) struct Game {
    pub(super) arena: Arena,
    /// Its closing tells the async side that the session is over.
    listing: watch::Sender<Listing>,
}

fn arena(setup: &Setup, maps: Arc<MapLibrary>) -> Result<Arena, SetupError> {
    Ok(Arena::new(Session::new(setup, maps, rand::random())?, rand::random()))
}

impl Game {
    pub fn new(setup: Setup, maps: Arc<MapLibrary>) -> Result<Self, SetupError> {
        let arena = arena(&setup, maps)?;
        Ok(Self { listing: watch::Sender::new(arena.session().listing()), arena })
    }

    pub fn watch_listing(&self) -> watch::Receiver<Listing> {
        self.listing.subscribe()
    }

    pub(super) fn publish_listing(&self) {
        let listing = self.arena.session().listing();
        if *self.listing.borrow() != listing {
            self.listing.send_replace(listing);
        }
    }

    /// Starts afresh with the settings as they are now, since a password that was set must not lapse.
    pub(super) fn restart(&mut self) -> Result<(), SetupError> {
        let session = self.arena.session();
        self.arena = arena(&session.setup(), Arc::clone(session.maps()))?;
        self.publish_listing();
        Ok(())
    }
}
