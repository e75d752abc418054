//! Which connections come from the same place. The rules go by a number for it, which a demo may
//! keep, and not by the address, which it may not.

use std::collections::VecDeque;
use std::net::IpAddr;

use bv2_wire::NetId;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::bans::household;

/// Beyond this many, the one that connected longest ago is forgotten.
const MOST_REMEMBERED: usize = 1024;

/// A number that is the same for all connections from one [`household`]. Bots have the default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Home(NetId);

#[derive(Debug, Default)]
pub(super) struct Households(VecDeque<(IpNet, Home)>);

impl Households {
    /// Returns the number of an address's household. A household is named after its first
    /// connection, which may be this one.
    pub fn home_of(&mut self, address: IpAddr, connection: NetId) -> Home {
        let network = household(address);
        let place = self.0.iter().position(|&(known, _)| known == network);
        let entry = place.and_then(|place| self.0.remove(place));
        let entry = entry.unwrap_or((network, Home(connection)));
        self.0.push_front(entry);
        self.0.truncate(MOST_REMEMBERED);
        entry.1
    }
}
