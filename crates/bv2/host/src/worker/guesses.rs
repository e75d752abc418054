//! Slows down whoever guesses at a game's password. No I/O; time is an argument.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use bv2_game::bans::{Mac, household};
use ipnet::IpNet;

const BURST: u32 = 10;
const INTERVAL: Duration = Duration::from_secs(5);
const MOST_REGULARS: usize = 256;

/// A household, and what tells one of its machines from the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Guesser(IpNet, Option<Machine>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Machine {
    Card(Mac),
    /// A client in a browser knows of no network card, so it goes by its player's name.
    Named(Vec<u8>),
}

impl Guesser {
    pub fn new(address: IpAddr, machine: Option<Machine>) -> Self {
        Self(household(address), machine)
    }
}

/// Wrong passwords count against a household. A machine that has given the right one has a count of
/// its own, so that a neighbour cannot shut it out.
#[derive(Debug, Default)]
pub(super) struct Guesses {
    /// When each one's wrong guesses will have been paid for. governor cannot tell whether there is
    /// room without using it up, and a right guess must cost nothing.
    rested_at: HashMap<Guesser, Instant>,
    regulars: VecDeque<Guesser>,
}

impl Guesses {
    pub fn allows(&self, guesser: Guesser, now: Instant) -> bool {
        self.rested_at
            .get(&self.account(guesser))
            .is_none_or(|&at| at <= now + INTERVAL * (BURST - 1))
    }

    pub fn note_wrong(&mut self, guesser: Guesser, now: Instant) {
        let rested_at = self.rested_at.entry(self.account(guesser)).or_insert(now);
        *rested_at = now.max(*rested_at) + INTERVAL;
    }

    pub fn note_right(&mut self, guesser: Guesser) {
        self.regulars.retain(|regular| *regular != guesser);
        self.regulars.truncate(MOST_REGULARS - 1);
        self.regulars.push_front(guesser);
    }

    pub fn forget_rested(&mut self, now: Instant) {
        self.rested_at.retain(|_, at| *at > now);
    }

    fn account(&self, guesser: Guesser) -> Guesser {
        if self.regulars.contains(&guesser) { guesser } else { Guesser(guesser.0, None) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_cost_the_household_but_not_its_regulars() {
        let at = |address: &str, card| {
            Guesser::new(address.parse().unwrap(), Some(Machine::Card(Mac([card; 6]))))
        };
        let (mut guesses, now) = (Guesses::default(), Instant::now());
        guesses.note_right(at("2001:db8::1", 1));
        for card in 10..20 {
            assert!(guesses.allows(at("2001:db8::2", card), now));
            guesses.note_wrong(at("2001:db8::2", card), now);
        }

        assert!(!guesses.allows(at("2001:db8::3", 99), now));
        assert!(guesses.allows(at("2001:db8::1", 1), now));
        assert!(guesses.allows(at("2001:db8:1::1", 99), now));
        assert!(guesses.allows(at("2001:db8::3", 99), now + INTERVAL));
    }
}
