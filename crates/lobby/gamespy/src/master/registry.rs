//! The listed hosts of both generations, and of all nodes.
//!
//! A host belongs to the node that has last heard from it. That node tells the others, which mirror
//! it for long enough to outlast the node.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use lobby_core::budget::{Budget, Rate};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::allowance::Allowances;
use super::output::{News, Outbox, Output, Refusal};
use crate::addresses::{Link, Vantage, is_local};
use crate::browser::Change;
use crate::games::{GameId, Games};
use crate::listing::Listing;
use crate::wire::qr2::Instance;

/// Other nodes hear of a host that has not changed this seldom.
const RETELL_AFTER: Duration = Duration::from_secs(30);
/// News may be this late without counting as stale.
const LONGEST_DELAY: Duration = Duration::from_secs(5);
/// Without this, a filter would see a first-generation host's values of five minutes ago.
const STATUS_INTERVAL: Duration = Duration::from_secs(60);
/// Changes beyond this wait for the next sweep, so that one host cannot swamp those who watch the list.
const CHANGES: Rate = Rate::new(10, 30);
const FIRST: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0);
const LAST: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::BROADCAST, u16::MAX);

/// The bounds on listed hosts. In a cluster they count the hosts of all nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The hosts of all games.
    pub hosts: NonZeroU32,
    /// The hosts of one game.
    pub per_game: NonZeroU32,
    /// The hosts at one address. Loopback is exempt.
    pub per_address: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        let [hosts, per_game, per_address] =
            [100_000, 10_000, 32].map(|limit| NonZeroU32::new(limit).expect("no default is zero"));
        Self { hosts, per_game, per_address }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Generation {
    First,
    Second(Instance),
}

impl Generation {
    /// A host is dropped after this much silence. Games fall silent while they load a map.
    fn lifetime(self) -> Duration {
        Duration::from_secs(if self == Self::First { 11 * 60 } else { 130 })
    }
}

/// A host as other nodes hear of it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HostNews {
    game: String,
    generation: Generation,
    listing: Arc<Listing>,
    lasts: Duration,
    /// Where outsiders find the node, in case the host is on that node's own network.
    gateway: Option<Ipv4Addr>,
}

#[derive(Debug)]
pub(super) struct Host {
    pub listing: Arc<Listing>,
    pub generation: Generation,
    /// Our socket that it reports to. A host of another node has none.
    pub reports_to: Option<SocketAddrV4>,
    expires_at: Duration,
    told_at: Duration,
    asked_at: Duration,
    changes: Budget,
    is_unannounced: bool,
}

/// What it takes to tell other nodes of a host.
#[derive(Debug)]
pub(super) struct Herald {
    games: Arc<Games>,
    pub public_address: Option<Ipv4Addr>,
}

#[derive(Debug)]
pub(super) struct Registry {
    pub herald: Herald,
    limits: Limits,
    hosts: BTreeMap<(GameId, SocketAddrV4), Host>,
    by_address: BTreeSet<(SocketAddrV4, GameId)>,
    /// Outsiders know the hosts on a node's own network by their ports alone.
    local_by_port: BTreeSet<(GameId, u16, SocketAddrV4)>,
    counts: BTreeMap<GameId, usize>,
    arrivals: Allowances,
}

impl Registry {
    pub fn new(games: Arc<Games>, limits: Limits, random: &mut impl Rng) -> Self {
        let arrivals = limits.per_address.get().saturating_mul(4);
        let arrivals = Allowances::new(Rate::new(arrivals, arrivals), random);
        let (hosts, by_address, local_by_port, counts) = Default::default();
        let herald = Herald { games, public_address: None };
        Self { herald, limits, hosts, by_address, local_by_port, counts, arrivals }
    }

    pub fn get(&self, game: GameId, address: SocketAddrV4) -> Option<&Host> {
        self.hosts.get(&(game, address))
    }

    pub fn of_game(&self, game: GameId) -> impl Iterator<Item = &Arc<Listing>> {
        self.hosts.range((game, FIRST)..=(game, LAST)).map(|(_, host)| &host.listing)
    }

    /// Finds the host that a player knows by this address.
    pub fn find(
        &self,
        game: GameId,
        known_as: SocketAddrV4,
        vantage: Vantage,
    ) -> Option<&Arc<Listing>> {
        let local = self
            .local_by_port
            .range((game, known_as.port(), FIRST)..=(game, known_as.port(), LAST));
        let addresses = [known_as].into_iter().chain(local.map(|&(.., address)| address));
        let mut hosts = addresses.filter_map(|address| Some(&self.get(game, address)?.listing));
        hosts.find(|host| host.address_for(vantage) == known_as)
    }

    /// Finds the game of the host that has both this address and this instance.
    pub fn game_of(&self, address: SocketAddrV4, instance: Instance) -> Option<GameId> {
        let there = self.from(address).take_while(|(known, _)| *known == address);
        let is_it = |&game: &GameId| {
            self.hosts[&(game, address)].generation == Generation::Second(instance)
        };
        there.map(|(_, game)| game).find(is_it)
    }

    pub fn counts(&self) -> impl Iterator<Item = (GameId, usize)> {
        self.counts.iter().map(|(&game, &count)| (game, count))
    }

    /// Lists a host that has proven its address, or replaces what it has said before.
    pub fn list(
        &mut self,
        (game, generation): (GameId, Generation),
        listing: Listing,
        link: Link,
        now: Duration,
        out: &mut Outbox,
    ) -> Result<(), Refusal> {
        let address = listing.address;
        if self.get(game, address).is_none() {
            self.check_room(game, *address.ip())?;
            self.arrivals
                .allows_address(*address.ip(), now)
                .then_some(())
                .ok_or(Refusal::TooFast)?;
        }
        self.put(game, generation, listing.into(), now);
        self.renew(game, link, now, out);
        Ok(())
    }

    /// Replaces a listed host's values, which is no sign that it still wants to be listed.
    pub fn update(&mut self, game: GameId, listing: Listing, now: Duration, out: &mut Outbox) {
        let Some(host) = self.hosts.get_mut(&(game, listing.address)) else { return };
        host.replace(listing.into());
        host.announce(game, &self.herald, now, out);
    }

    /// Notes a sign of life. If the host was another node's, it is ours from now on.
    pub fn renew(&mut self, game: GameId, link: Link, now: Duration, out: &mut Outbox) {
        let Some(host) = self.hosts.get_mut(&(game, link.remote)) else { return };
        host.expires_at = now + host.generation.lifetime();
        host.is_unannounced |= host.reports_to.replace(link.local).is_none();
        if !host.is_unannounced && now >= host.told_at + RETELL_AFTER {
            host.told_at = now;
            out.tell(host.news(game, &self.herald, now));
        }
        host.announce(game, &self.herald, now, out);
    }

    pub fn unlist(&mut self, game: GameId, address: SocketAddrV4, out: &mut Outbox) {
        self.remove(game, address, out);
        out.tell(News::Gone { game: self.herald.games[game].name.clone(), address });
    }

    pub fn unlist_all(&mut self, covers: impl Fn(Ipv4Addr) -> bool, out: &mut Outbox) {
        let doomed = self.by_address.iter().filter(|(address, _)| covers(*address.ip()));
        for (address, game) in doomed.copied().collect::<Vec<_>>() {
            self.unlist(game, address, out);
        }
    }

    /// Takes in a host of another node.
    pub fn mirror(&mut self, news: HostNews, now: Duration, out: &mut Outbox) {
        let HostNews { game, generation, mut listing, lasts, gateway } = news;
        let Some(game) = self.herald.games.named(game.as_bytes()) else { return };
        let expires_at = now.saturating_add(lasts);
        // A node that was cut off still tells of hosts that have moved on meanwhile.
        let is_fresher = |known: &Host| {
            let margin = known.reports_to.map_or(Duration::ZERO, |_| RETELL_AFTER);
            known.generation == generation
                && known.expires_at + margin > expires_at.saturating_add(LONGEST_DELAY)
        };
        if self.get(game, listing.address).is_some_and(is_fresher) {
            return;
        }
        let gateway = gateway.filter(|_| is_local(*listing.address.ip()));
        Arc::make_mut(&mut listing).gateway = gateway;
        let host = self.put(game, generation, listing, now);
        (host.reports_to, host.expires_at) = (None, expires_at);
        if std::mem::take(&mut host.is_unannounced) {
            out.add(Output::Push(game, Change::Listed(Arc::clone(&host.listing))));
        }
    }

    /// Drops a host that another node has unlisted.
    pub fn forget(&mut self, game: &str, address: SocketAddrV4, out: &mut Outbox) {
        if let Some(game) = self.herald.games.named(game.as_bytes()) {
            self.remove(game, address, out);
        }
    }

    pub fn own_news(&self, now: Duration) -> impl Iterator<Item = News> {
        let own = self.hosts.iter().filter(|(_, host)| host.reports_to.is_some());
        own.map(move |(&(game, _), host)| host.news(game, &self.herald, now))
    }

    /// Drops the silent hosts, and returns those of the first generation that should be asked again.
    pub fn sweep(&mut self, now: Duration, out: &mut Outbox) -> Vec<(GameId, Link)> {
        let (mut silent, mut due) = (Vec::new(), Vec::new());
        for (&(game, remote), host) in &mut self.hosts {
            if now >= host.expires_at {
                silent.push((game, remote));
            } else if let Some(local) = host.reports_to {
                host.announce(game, &self.herald, now, out);
                if host.generation == Generation::First && now >= host.asked_at + STATUS_INTERVAL {
                    host.asked_at = now;
                    due.push((game, Link { remote, local }));
                }
            }
        }
        // The other nodes are not told, since one of them may have heard from the host.
        silent.into_iter().for_each(|(game, address)| self.remove(game, address, out));
        due
    }

    fn check_room(&self, game: GameId, ip: Ipv4Addr) -> Result<(), Refusal> {
        let is_full = |count: usize, limit: NonZeroU32| count >= limit.get() as usize;
        let neighbours =
            self.from(SocketAddrV4::new(ip, 0)).take_while(|(known, _)| *known.ip() == ip);
        if !ip.is_loopback() && is_full(neighbours.count(), self.limits.per_address) {
            Err(Refusal::AddressFull)
        } else if is_full(self.counts.get(&game).copied().unwrap_or(0), self.limits.per_game) {
            Err(Refusal::GameFull)
        } else if is_full(self.hosts.len(), self.limits.hosts) {
            Err(Refusal::ServerFull)
        } else {
            Ok(())
        }
    }

    /// Goes through the hosts in the order of their addresses, beginning at `address`.
    fn from(&self, address: SocketAddrV4) -> impl Iterator<Item = (SocketAddrV4, GameId)> {
        self.by_address.range((address, GameId::default())..).copied()
    }

    fn put(
        &mut self,
        game: GameId,
        generation: Generation,
        listing: Arc<Listing>,
        now: Duration,
    ) -> &mut Host {
        if self.by_address.insert((listing.address, game)) {
            *self.counts.entry(game).or_default() += 1;
            let local = Some(listing.address).filter(|address| is_local(*address.ip()));
            self.local_by_port.extend(local.map(|address| (game, address.port(), address)));
        }
        let host = self.hosts.entry((game, listing.address)).or_insert_with(|| Host {
            listing: Arc::clone(&listing),
            generation,
            reports_to: None,
            expires_at: now,
            told_at: now,
            asked_at: now,
            changes: Budget::default(),
            is_unannounced: true,
        });
        host.is_unannounced |= host.generation != generation;
        (host.generation, host.asked_at) = (generation, now);
        host.replace(listing);
        host
    }

    fn remove(&mut self, game: GameId, address: SocketAddrV4, out: &mut Outbox) {
        if self.hosts.remove(&(game, address)).is_some() {
            self.by_address.remove(&(address, game));
            self.local_by_port.remove(&(game, address.port(), address));
            let left = self.counts.remove(&game).unwrap_or(1) - 1;
            self.counts.extend((left > 0).then_some((game, left)));
            out.add(Output::Push(game, Change::Gone(address)));
        }
    }
}

impl Host {
    fn replace(&mut self, listing: Arc<Listing>) {
        if self.listing != listing {
            (self.listing, self.is_unannounced) = (listing, true);
        }
    }

    fn announce(&mut self, game: GameId, herald: &Herald, now: Duration, out: &mut Outbox) {
        if self.is_unannounced
            && self.reports_to.is_some()
            && self.changes.take(1, CHANGES, now).is_ok()
        {
            (self.is_unannounced, self.told_at) = (false, now);
            out.add(Output::Push(game, Change::Listed(Arc::clone(&self.listing))));
            out.tell(self.news(game, herald, now));
        }
    }

    /// The mirrors last longer than the host, since they miss the signs of life until the next news.
    fn news(&self, game: GameId, herald: &Herald, now: Duration) -> News {
        News::Host(HostNews {
            game: herald.games[game].name.clone(),
            gateway: herald.public_address.or(self.reports_to.map(|socket| *socket.ip())),
            generation: self.generation,
            listing: Arc::clone(&self.listing),
            lasts: self.expires_at.saturating_sub(now) + RETELL_AFTER,
        })
    }
}
