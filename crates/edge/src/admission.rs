//! Decides who a connection is from, and whether there is room for it.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::address::neighbourhood;
use crate::config::Config;
use crate::throttle::LogThrottle;

/// Which limit on connections has been reached.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum NoRoom {
    #[error("{0} connections are open, the most that limits.connections allows")]
    InTotal(usize),
    #[error("its address has {0} open, the most that limits.connections-per-address allows")]
    ForAddress(usize),
}

/// How many connections each limit has turned away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Refusals {
    /// Those for which the server had no room.
    pub in_total: u64,
    /// Those whose address had too many open.
    pub for_address: u64,
}

/// The far end of an admitted connection. It counts against the limits until it is dropped.
#[derive(Debug)]
pub struct Peer {
    /// Where it is from. Behind a trusted proxy, this is the address that the proxy names.
    pub address: SocketAddr,
    /// The address of ours that it connected to.
    pub reached: IpAddr,
    /// Its place among all admitted connections, counted from 1.
    pub number: u32,
    /// Whose share of connections it uses up, if anyone's.
    charged_to: Option<IpAddr>,
    admission: Arc<Admission>,
}

impl Peer {
    /// Makes a trusted proxy's connection count as `client`'s, until it speaks for another. Nobody
    /// is exempt here: behind a proxy, loopback may be anyone.
    pub fn speak_for(&mut self, client: IpAddr) -> Result<(), NoRoom> {
        let mut open = self.admission.open.lock();
        open.refund(self.charged_to.take());
        self.address.set_ip(client);
        let key = neighbourhood(client).unwrap_or(client);
        open.charge(key, self.admission.config.connections_per_address)?;
        self.charged_to = Some(key);
        Ok(())
    }

    /// Makes another node's connection count as `client`'s.
    pub fn stand_in_for(&mut self, client: IpAddr) -> Result<(), NoRoom> {
        if neighbourhood(client).is_some() {
            return self.speak_for(client);
        }
        self.admission.open.lock().refund(self.charged_to.take());
        self.address.set_ip(client);
        Ok(())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let mut open = self.admission.open.lock();
        open.total -= 1;
        open.refund(self.charged_to);
    }
}

/// What the connections of all ports have in common.
#[derive(Debug)]
pub(crate) struct Admission {
    pub config: Config,
    /// All lines about strangers pass through this.
    pub log: LogThrottle,
    open: Mutex<Open>,
}

#[derive(Debug, Default)]
struct Open {
    ever: u32,
    total: usize,
    by_neighbourhood: HashMap<IpAddr, usize>,
    refusals: Refusals,
}

impl Open {
    fn charge(&mut self, key: IpAddr, limit: usize) -> Result<(), NoRoom> {
        let count = self.by_neighbourhood.entry(key).or_default();
        if *count >= limit {
            self.refusals.for_address += 1;
            return Err(NoRoom::ForAddress(*count));
        }
        *count += 1;
        Ok(())
    }

    fn refund(&mut self, key: Option<IpAddr>) {
        if let Some(key) = key
            && let Some(count) = self.by_neighbourhood.get_mut(&key)
        {
            *count -= 1;
            if *count == 0 {
                self.by_neighbourhood.remove(&key);
            }
        }
    }
}

impl Admission {
    pub fn new(config: Config) -> Self {
        Self { config, log: LogThrottle::new(20, Duration::from_secs(1)), open: Mutex::default() }
    }

    pub fn refusals(&self) -> Refusals {
        self.open.lock().refusals
    }

    pub fn admit(self: &Arc<Self>, from: SocketAddr, reached: IpAddr) -> Result<Peer, NoRoom> {
        // A dual-stack listener shows IPv4 clients as ::ffff:a.b.c.d.
        let address = SocketAddr::new(from.ip().to_canonical(), from.port());

        let mut open = self.open.lock();
        if open.total >= self.config.connections {
            open.refusals.in_total += 1;
            return Err(NoRoom::InTotal(open.total));
        }
        // A proxy's connection is charged once it has said whose it is.
        let charged_to = neighbourhood(address.ip()).filter(|_| !self.config.trusts(address.ip()));
        if let Some(key) = charged_to {
            open.charge(key, self.config.connections_per_address)?;
        }
        open.total += 1;
        open.ever = open.ever.wrapping_add(1);
        let (number, admission) = (open.ever, Arc::clone(self));
        Ok(Peer { address, reached: reached.to_canonical(), number, charged_to, admission })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn door(connections: usize) -> impl Fn(&str) -> Result<Peer, NoRoom> {
        let trusted_proxies = vec!["10.0.0.0/8".parse().unwrap()];
        let config = Config {
            connections,
            connections_per_address: 1,
            trusted_proxies,
            ..Config::default()
        };
        let admission = Arc::new(Admission::new(config));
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
        let _behind_nat64 =
            ["64:ff9b::192.0.2.1", "64:ff9b::192.0.2.2"].map(|it| admit(it).unwrap());
        assert_eq!(admit("192.0.2.1").unwrap_err(), NoRoom::ForAddress(1));
    }

    #[test]
    fn a_proxys_connections_count_against_its_clients() {
        let admit = door(10);
        let (mut first, mut second) = (admit("10.0.0.1").unwrap(), admit("10.0.0.1").unwrap());
        let (ada, local) = ([192, 0, 2, 1].into(), [127, 0, 0, 1].into());

        assert_eq!(first.speak_for(ada), Ok(()));
        assert_eq!(second.speak_for(ada), Err(NoRoom::ForAddress(1)));
        assert_eq!(first.speak_for(local), Ok(()));
        assert_eq!(second.speak_for(local), Err(NoRoom::ForAddress(1)));
        assert_eq!(second.speak_for(ada), Ok(()));
    }

    #[test]
    fn loopback_is_bound_by_the_total_alone() {
        let admit = door(2);
        let _both = [admit("127.0.0.1").unwrap(), admit("::ffff:127.0.0.1").unwrap()];
        assert_eq!(admit("127.0.0.1").unwrap_err(), NoRoom::InTotal(2));
    }
}
