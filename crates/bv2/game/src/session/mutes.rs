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
}

impl Session {
    /// Others who are already here from the same address stay as they are.
    pub(super) fn mute(&mut self, slot: Slot, muted: bool) {
        let (player, addresses) = (&mut self.players[slot], &mut self.mutes.0);
        player.is_muted = muted;
        let Some(address) = player.address.map(household) else { return };
        addresses.retain(|&other| other != address);
        if muted {
            addresses.push_front(address);
            addresses.truncate(MOST_ADDRESSES);
        }
    }
}
