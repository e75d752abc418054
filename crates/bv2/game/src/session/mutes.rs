//! Mutes, which are remembered by address so that reconnecting does not lift one.

use std::collections::VecDeque;
use std::net::IpAddr;

use bv2_wire::Slot;
use ipnet::IpNet;

use super::Session;
use crate::bans::household;

/// Beyond this many, the oldest is forgotten.
const MOST_ADDRESSES: usize = 1024;

#[derive(Debug, Default)]
pub(super) struct Mutes(VecDeque<IpNet>);

impl Mutes {
    pub fn holds_for(&self, address: IpAddr) -> bool {
        self.0.contains(&household(address))
    }

    pub fn set(&mut self, address: IpAddr, muted: bool) {
        let address = household(address);
        self.0.retain(|&other| other != address);
        if muted {
            self.0.push_front(address);
            self.0.truncate(MOST_ADDRESSES);
        }
    }
}

impl Session {
    /// Returns the addresses whose players are muted as they join, the latest first.
    pub fn muted_addresses(&self) -> Vec<IpNet> {
        self.mutes.0.iter().copied().collect()
    }

    /// Lets those who join from `address` speak again. Whoever is here already stays as they are.
    pub fn forget_mute(&mut self, address: IpAddr) {
        self.mutes.set(address, false);
    }

    /// Sets or lifts a player's mute. Others who have joined from the same address stay as they
    /// are. A connection that is held open until after the mute is treated as a later one would be.
    pub(super) fn mute(&mut self, slot: Slot, muted: bool) {
        let player = &mut self.players[slot];
        player.is_muted = muted;
        let home = player.home;
        if let Some(address) = player.address {
            self.mutes.set(address, muted);
        }
        for other in self.players.seated() - self.players.admitted() {
            if self.players[other].home == home && !self.is_first_edition() {
                self.players[other].is_muted = muted;
            }
        }
    }
}
