//! Which addresses are of use to whom.

use std::net::{Ipv4Addr, SocketAddrV4};

/// The two ends of a datagram's way. An answer must leave from the address that was asked, or a NAT
/// drops it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The game's socket, as we see it.
    pub remote: SocketAddrV4,
    /// Our socket, with the address of ours that the game reached.
    pub local: SocketAddrV4,
}

/// Where one player stands, and where they find this server.
#[derive(Debug, Clone, Copy)]
pub struct Vantage {
    /// The player's address, as we see it.
    pub player: Ipv4Addr,
    /// The address of ours to give them.
    pub server: Ipv4Addr,
}

impl Vantage {
    /// Players on our own network keep to the address that they `reached`. Others get the `public` one.
    pub fn new(player: Ipv4Addr, reached: Ipv4Addr, public: Option<Ipv4Addr>) -> Self {
        Self { player, server: public.filter(|_| !is_local(player)).unwrap_or(reached) }
    }

    /// Tells whether `address` is on our machine or our network, while the player is not.
    pub fn is_hidden(self, address: Ipv4Addr) -> bool {
        (address.is_loopback() && !self.player.is_loopback())
            || (is_private(address) && !is_local(self.player))
    }

    /// Returns where the player may find `address`. In place of a hidden one they get ours, and the
    /// operator forwards the port.
    pub fn way_to(self, address: SocketAddrV4) -> SocketAddrV4 {
        match self.is_hidden(*address.ip()) {
            true => SocketAddrV4::new(self.server, address.port()),
            false => address,
        }
    }
}

pub(crate) fn is_private(address: Ipv4Addr) -> bool {
    lobby_core::hub::is_private(address.into())
}

pub(crate) fn is_local(address: Ipv4Addr) -> bool {
    address.is_loopback() || is_private(address)
}
