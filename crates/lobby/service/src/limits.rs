//! The rate limits that each node keeps for itself. Most are for those who have no session yet.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use lobby_core::Result;
use lobby_core::api::ProfileId;
use lobby_core::budget::{Budget, Rate};
use lobby_core::nat::Key;

use crate::{Peer, lock};

const SIGN_INS: Rate = Rate::new(120, 120);
const KNOWN_SIGN_INS: Rate = Rate::new(30, 10);
const NEW_PROFILES: Rate = Rate::new(40, 1);
const GUESSES: Rate = Rate::new(10, 2);
const ORDERS: Rate = Rate::new(300, 600);

/// Whose allowance of wrong passwords an attempt is counted against.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Guesser {
    /// By neighbourhood and login, so that guesses lock out no other login, and nobody elsewhere.
    Stranger(Option<IpAddr>, String),
    /// One that has signed in to the profile before.
    Device(Key),
    /// The profile's own session, in this neighbourhood.
    Session(Option<IpAddr>, ProfileId),
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Act {
    SignIn { guest: bool },
    KnownSignIn(ProfileId),
    NewProfile,
    Guess(Guesser),
    Order(Key),
}

#[derive(Debug, Default)]
pub(crate) struct Limits(Mutex<HashMap<(Option<IpAddr>, Act), Budget>>);

impl Limits {
    pub fn sign_in(&self, peer: Peer, guest: bool, now: Duration) -> Result<()> {
        peer.neighbourhood
            .map_or(Ok(()), |_| self.spend(peer.neighbourhood, Act::SignIn { guest }, now))
    }

    pub fn new_profile(&self, peer: Peer, now: Duration) -> Result<()> {
        peer.neighbourhood.map_or(Ok(()), |_| self.spend(peer.neighbourhood, Act::NewProfile, now))
    }

    pub fn known_sign_in(&self, profile: ProfileId, now: Duration) -> Result<()> {
        self.spend(None, Act::KnownSignIn(profile), now)
    }

    pub fn guess(&self, guesser: &Guesser, now: Duration) -> Result<()> {
        self.spend(None, Act::Guess(guesser.clone()), now)
    }

    pub fn guessed_right(&self, guesser: Guesser) {
        lock(&self.0).remove(&(None, Act::Guess(guesser)));
    }

    pub fn order(&self, session: Key, now: Duration) -> Result<()> {
        self.spend(None, Act::Order(session), now)
    }

    /// Whether [`Limits::order`] would be allowed.
    pub fn check_order(&self, session: Key, now: Duration) -> Result<()> {
        let budget = lock(&self.0).get(&(None, Act::Order(session))).copied();
        budget.unwrap_or_default().spend("requests", ORDERS, now)
    }

    pub fn forget_rested(&self, now: Duration) {
        lock(&self.0).retain(|_, budget| !budget.is_full(now));
    }

    fn spend(&self, neighbourhood: Option<IpAddr>, act: Act, now: Duration) -> Result<()> {
        let (what, rate) = match act {
            Act::SignIn { .. } => ("sign-ins from your address", SIGN_INS),
            Act::KnownSignIn(_) => ("sign-ins", KNOWN_SIGN_INS),
            Act::NewProfile => ("new profiles from your address", NEW_PROFILES),
            Act::Guess(_) => ("wrong passwords", GUESSES),
            Act::Order(_) => ("requests", ORDERS),
        };
        lock(&self.0).entry((neighbourhood, act)).or_default().spend(what, rate, now)
    }
}
