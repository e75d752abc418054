//! Decides who a connection is from, and whether there is room for it.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::config::Limits;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum NoRoom {
    #[error("{0} connections are open, the most that limits.connections allows")]
    InTotal(usize),
    #[error("its address has {0} open, the most that limits.connections-per-address allows")]
    ForAddress(usize),
}

/// The far end of an admitted connection. It counts against the limits until it is dropped.
#[derive(Debug)]
pub(crate) struct Peer {
    pub address: SocketAddr,
    /// The address of ours that it connected to.
    pub reached: IpAddr,
    /// Counts admitted connections, from 1.
    pub number: u32,
    admission: Arc<Admission>,
}

impl Drop for Peer {
    fn drop(&mut self) {
        let mut open = self.admission.open();
        open.total -= 1;
        if let Some(key) = neighbourhood(self.address.ip())
            && let Some(count) = open.by_neighbourhood.get_mut(&key)
        {
            *count -= 1;
            if *count == 0 {
                open.by_neighbourhood.remove(&key);
            }
        }
    }
}

/// What limits per address count by: `None` for loopback, which is exempt, and the /64 for IPv6,
/// since one subscriber has all of it.
pub(crate) fn neighbourhood(address: IpAddr) -> Option<IpAddr> {
    match address {
        _ if address.is_loopback() => None,
        IpAddr::V4(_) => Some(address),
        IpAddr::V6(v6) => Some(Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()),
    }
}

#[derive(Debug)]
pub(super) struct Admission {
    limits: Limits,
    open: Mutex<Open>,
}

#[derive(Debug, Default)]
struct Open {
    ever: u32,
    total: usize,
    by_neighbourhood: HashMap<IpAddr, usize>,
}

impl Admission {
    pub fn new(limits: Limits) -> Self {
        Self { limits, open: Mutex::default() }
    }

    pub fn admit(self: &Arc<Self>, from: SocketAddr, reached: IpAddr) -> Result<Peer, NoRoom> {
        // A dual-stack listener shows IPv4 clients as ::ffff:a.b.c.d.
        let address = SocketAddr::new(from.ip().to_canonical(), from.port());

        let mut open = self.open();
        if open.total >= self.limits.connections {
            return Err(NoRoom::InTotal(open.total));
        }
        if let Some(key) = neighbourhood(address.ip()) {
            let count = open.by_neighbourhood.entry(key).or_default();
            if *count >= self.limits.connections_per_address {
                return Err(NoRoom::ForAddress(*count));
            }
            *count += 1;
        }
        open.total += 1;
        open.ever = open.ever.wrapping_add(1);
        let (number, admission) = (open.ever, Arc::clone(self));
        Ok(Peer { address, reached: reached.to_canonical(), number, admission })
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn door(connections: usize) -> impl Fn(&str) -> Result<Peer, NoRoom> {
        let limits = Limits { connections, connections_per_address: 1, ..Limits::default() };
        let admission = Arc::new(Admission::new(limits));
        move |from| {
            let from = from.parse().unwrap();
            admission.admit(SocketAddr::new(from, 50_000), from)
        }
    }

    #[test]
    fn an_address_gets_its_room_back_when_it_leaves() {
        let admit = door(10);
        let first = admit("192.0.2.1").unwrap();
        assert_eq!(admit("::ffff:192.0.2.1").unwrap_err(), NoRoom::ForAddress(1));
        assert!(admit("192.0.2.2").is_ok());

        drop(first);

        assert!(admit("192.0.2.1").is_ok());
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let admit = door(10);
        let _first = admit("2001:db8::1").unwrap();
        assert_eq!(admit("2001:db8::2").unwrap_err(), NoRoom::ForAddress(1));
        assert!(admit("2001:db8:0:1::1").is_ok());
    }

    #[test]
    fn loopback_is_bound_by_the_total_alone() {
        let admit = door(2);
        let _both = [admit("127.0.0.1").unwrap(), admit("::ffff:127.0.0.1").unwrap()];
        assert_eq!(admit("127.0.0.1").unwrap_err(), NoRoom::InTotal(2));
    }
}
