//! A `Session` with what it takes to start it again. Every input to the rules passes through here.

use std::net::IpAddr;
use std::sync::Arc;

use bv2_game::{Listing, Output, Refusal, Session, Setup, SetupError, Violation};
use bv2_map::MapLibrary;
use bv2_wire::{ClientMessage, NetId, Slot};
use tokio::sync::watch;

#[derive(Debug)]
pub(crate) struct Game {
    session: Session,
    setup: Setup,
    maps: Arc<MapLibrary>,
    /// Its closing tells the async side that the session is over.
    listing: watch::Sender<Listing>,
}

impl Game {
    pub fn new(setup: Setup, maps: Arc<MapLibrary>) -> Result<Self, SetupError> {
        let session = Session::new(&setup, Arc::clone(&maps), rand::random())?;
        Ok(Self { listing: watch::Sender::new(session.listing()), session, setup, maps })
    }

    pub fn watch_listing(&self) -> watch::Receiver<Listing> {
        self.listing.subscribe()
    }

    pub(super) fn publish_listing(&self) {
        let listing = self.session.listing();
        if *self.listing.borrow() != listing {
            self.listing.send_replace(listing);
        }
    }

    pub(super) fn restart(&mut self) -> Result<(), SetupError> {
        self.session = Session::new(&self.setup, Arc::clone(&self.maps), rand::random())?;
        self.publish_listing();
        Ok(())
    }

    pub(super) fn connect(&mut self, from: IpAddr) -> Result<Slot, Refusal> {
        self.session.connect(from)
    }

    pub(super) fn receive(&mut self, from: Slot, message: ClientMessage) -> Result<(), Violation> {
        self.session.receive(from, message)
    }

    pub(super) fn disconnect(&mut self, slot: Slot) {
        self.session.disconnect(slot);
    }

    pub(super) fn tell_admin(&mut self, admin: NetId, line: &str) {
        self.session.tell_admin(admin, line);
    }

    pub(super) fn tick(&mut self) {
        self.session.tick();
    }

    pub(super) fn poll_output(&mut self) -> Option<Output> {
        self.session.poll_output()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.session.is_empty()
    }
}
