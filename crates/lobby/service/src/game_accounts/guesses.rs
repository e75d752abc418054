//! The one limit on wrong game passwords, whichever service they are tried at.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Instant;

use lobby_core::budget::{Budget, Rate};
use parking_lot::Mutex;

use crate::error::Result;
use crate::service::Peer;

const AT_ONE_ACCOUNT_FROM_ONE_ADDRESS: Rate = Rate::new(10, 2);
const FROM_ONE_ADDRESS: Rate = Rate::new(60, 10);
const AT_ONE_ACCOUNT: Rate = Rate::new(100, 10);

/// A neighbourhood, an account, or the two together.
type Guesser = (Option<IpAddr>, Option<u32>);

#[derive(Debug)]
pub(super) struct Guesses {
    started: Instant,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    budgets: HashMap<Guesser, Budget>,
    /// Where each account's password was last right. Guesses from elsewhere do not shut that place out.
    homes: HashMap<u32, IpAddr>,
}

impl Default for Guesses {
    fn default() -> Self {
        Self { started: Instant::now(), state: Mutex::default() }
    }
}

impl Guesses {
    /// Notes where an account's own player has given the right password.
    pub fn note_home(&self, peer: Peer, account: u32) {
        self.state.lock().homes.insert(account, place_of(peer));
    }

    /// Returns what `is_right` says, unless there have been too many wrong passwords to ask it.
    pub fn judge(&self, peer: Peer, account: u32, is_right: impl FnOnce() -> bool) -> Result<bool> {
        let (now, state) = (self.started.elapsed(), &mut *self.state.lock());
        let place = place_of(peer);
        let is_home = state.homes.get(&account) == Some(&place);
        let limits = [
            Some(((Some(place), Some(account)), AT_ONE_ACCOUNT_FROM_ONE_ADDRESS)),
            peer.neighbourhood.filter(|_| !is_home).map(|it| ((Some(it), None), FROM_ONE_ADDRESS)),
            (!is_home).then_some(((None, Some(account)), AT_ONE_ACCOUNT)),
        ];
        let mut if_wrong = Vec::new();
        for (guesser, rate) in limits.into_iter().flatten() {
            let mut budget = state.budgets.get(&guesser).copied().unwrap_or_default();
            budget.spend("wrong passwords", rate, now)?;
            if_wrong.push((guesser, budget));
        }
        if is_right() {
            return Ok(true);
        }
        if state.budgets.len() + if_wrong.len() > state.budgets.capacity() {
            state.budgets.retain(|_, budget| !budget.is_full(now));
        }
        state.budgets.extend(if_wrong);
        Ok(false)
    }
}

fn place_of(peer: Peer) -> IpAddr {
    peer.neighbourhood.unwrap_or(peer.address)
}
