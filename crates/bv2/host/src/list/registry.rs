//! The outside servers that have put themselves on our list. No I/O; time is an argument.

use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use bv2_wire::Slot;
use bv2_wire::framing::Framing;
use bv2_wire::master::{DATABASE_VERSION, Row, VERSION};

use crate::config::Config;

/// A game leaves the list after three missed reports.
const LIFETIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refused {
    #[error("registration is off; --accept-registrations turns it on")]
    Off,
    #[error("it reported over IPv6, and a row holds only an IPv4 address")]
    NotIpv4,
    #[error("it named port 0")]
    NoPort,
    #[error("the list has the {0} rows that limits.registrations allows")]
    ListFull(usize),
    #[error("its address has the {0} rows that limits.registrations-per-address allows")]
    AddressFull(usize),
}

#[derive(Debug)]
pub(super) struct Registry {
    open: bool,
    most: usize,
    most_per_address: usize,
    /// This is false when a trusted proxy is on loopback, where it may speak for anyone.
    exempts_loopback: bool,
    /// The oldest come first, so that newcomers cannot push established games off a capped list.
    games: Vec<Registration>,
}

#[derive(Debug)]
struct Registration {
    /// Where the report came from. The address in the row itself could be anyone's.
    address: Ipv4Addr,
    /// Nothing in a row says what the server speaks, so we go by how it spoke to us.
    framing: Framing,
    row: Row,
    expires: Instant,
}

impl Registry {
    pub fn new(config: &Config, exempts_loopback: bool) -> Self {
        let (most, most_per_address) = (config.registrations, config.registrations_per_address);
        Self {
            open: config.accept_registrations,
            most,
            most_per_address,
            exempts_loopback,
            games: Vec::new(),
        }
    }

    pub fn report(
        &mut self,
        from: IpAddr,
        framing: Framing,
        row: Row,
        now: Instant,
    ) -> Result<(), Refused> {
        let address = match from {
            _ if !self.open => return Err(Refused::Off),
            _ if row.port == 0 => return Err(Refused::NoPort),
            IpAddr::V6(_) => return Err(Refused::NotIpv4),
            IpAddr::V4(address) => address,
        };
        self.games.retain(|game| game.expires > now);

        let key = (address, framing, row.port);
        let report = Registration { address, framing, row: tidy(row), expires: now + LIFETIME };
        match self.games.iter_mut().find(|game| (game.address, game.framing, game.row.port) == key)
        {
            Some(known) => *known = report,
            None => {
                self.check_room(address)?;
                self.games.push(report);
            }
        }
        Ok(())
    }

    fn check_room(&self, address: Ipv4Addr) -> Result<(), Refused> {
        let from_address = self.games.iter().filter(|game| game.address == address).count();
        if self.games.len() >= self.most {
            Err(Refused::ListFull(self.most))
        } else if from_address >= self.most_per_address
            && !(address.is_loopback() && self.exempts_loopback)
        {
            Err(Refused::AddressFull(self.most_per_address))
        } else {
            Ok(())
        }
    }

    pub fn withdraw(&mut self, from: IpAddr, port: u16) {
        self.games.retain(|game| !(from == game.address && port == game.row.port));
    }

    /// The live games that speak `framing`, and their addresses.
    pub fn games(&self, framing: Framing, now: Instant) -> impl Iterator<Item = (Ipv4Addr, &Row)> {
        let live =
            self.games.iter().filter(move |game| game.framing == framing && game.expires > now);
        live.map(|game| (game.address, &game.row))
    }
}

/// Replaces what a server left uninitialised or made up.
fn tidy(row: Row) -> Row {
    let slots = Slot::COUNT as u8;
    Row {
        players: row.players.min(slots),
        max_players: row.max_players.min(slots),
        version: VERSION.into(),
        database_version: DATABASE_VERSION,
        ..row
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::list::rows::tests::row;
    use Framing::{BaboNet, WebSocket};

    const ADA: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
    const BOB: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));

    fn registry() -> (Registry, Instant) {
        let config = Config {
            accept_registrations: true,
            registrations: 3,
            registrations_per_address: 2,
            ..Config::default()
        };
        (Registry::new(&config, true), Instant::now())
    }

    fn ports(registry: &Registry, framing: Framing, now: Instant) -> Vec<u16> {
        registry.games(framing, now).map(|(_, row)| row.port).collect()
    }

    #[test]
    fn a_game_stays_listed_for_a_minute_after_its_last_report() {
        let (mut registry, start) = registry();
        registry.report(ADA, BaboNet, row(1), start).unwrap();
        registry.report(ADA, BaboNet, row(2), start).unwrap();
        registry.report(ADA, BaboNet, row(1), start + LIFETIME / 2).unwrap();

        assert_eq!(ports(&registry, BaboNet, start + LIFETIME / 2), [1, 2]);
        assert_eq!(ports(&registry, BaboNet, start + LIFETIME), [1]);
        assert_eq!(ports(&registry, BaboNet, start + LIFETIME * 2), [0; 0]);
    }

    #[test]
    fn a_game_is_listed_for_the_framings_that_it_reported_in() {
        let (mut registry, now) = registry();
        registry.report(ADA, BaboNet, row(1), now).unwrap();
        registry.report(BOB, BaboNet, row(2), now).unwrap();
        registry.report(BOB, WebSocket, row(2), now).unwrap();

        assert_eq!(ports(&registry, BaboNet, now), [1, 2]);
        assert_eq!(ports(&registry, WebSocket, now), [2]);
    }

    #[test]
    fn only_its_own_address_can_withdraw_a_game() {
        let (mut registry, now) = registry();
        registry.report(ADA, BaboNet, row(1), now).unwrap();

        registry.withdraw(BOB, 1);
        assert_eq!(ports(&registry, BaboNet, now), [1]);
        registry.withdraw(ADA, 1);
        assert_eq!(ports(&registry, BaboNet, now), [0; 0]);
    }

    #[test]
    fn the_caps_refuse_newcomers_until_a_row_expires() {
        let (mut registry, now) = registry();
        let mut report = |from, port, now| registry.report(from, BaboNet, row(port), now);
        report(ADA, 1, now).unwrap();
        report(ADA, 2, now).unwrap();

        assert_eq!(report(ADA, 3, now), Err(Refused::AddressFull(2)));
        assert_eq!(report(BOB, 1, now), Ok(()));
        assert_eq!(report(BOB, 2, now), Err(Refused::ListFull(3)));
        assert_eq!(report(ADA, 1, now), Ok(()), "a renewal needs no room");
        assert_eq!(report(BOB, 2, now + LIFETIME), Ok(()));
    }

    #[test]
    fn a_game_that_nobody_could_join_is_refused() {
        let (mut registry, now) = registry();
        let ipv6 = "2001:db8::1".parse().unwrap();
        assert_eq!(registry.report(ipv6, BaboNet, row(1), now), Err(Refused::NotIpv4));
        assert_eq!(registry.report(ADA, BaboNet, row(0), now), Err(Refused::NoPort));
    }
}
