//! The [`Master`], the lists and the players' wires, given sockets, a clock, the lobby service and the other nodes.

mod audience;
mod chat;
mod duplex;
mod keys;
mod legacy;
mod list;
mod ports;
mod presence;
mod relay;
mod search;
mod stats;
mod status;
mod tcp;
mod udp;
mod web;

use std::collections::HashMap;
use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use cluster::Cluster;
use edge::{Edge, ListenError, LogThrottle, Peer, Rejection};
use futures_util::{StreamExt, stream};
use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::dialect::Dialect;
use lobby_service::{GameAccounts, Keyring, Service};
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};
use tracing::info;

use self::audience::Audience;
use self::ports::{Duty, Ports};
pub use self::status::{Figures, HostedGame};
use crate::addresses::{Link, Vantage};
use crate::browser::Change;
use crate::chat::group;
use crate::filter::Filter;
use crate::games::{GameId, Games, Lobbies};
use crate::groups::{Census, Group};
use crate::master::{Limits, Master, News, Output, Refusal, RelayPolicy, Rules, TICK};
use crate::names::Addresses;
use crate::venues::Venues;
use crate::wire::{self, cd_key, dns};

const FEED_PATH: &str = "/gamespy/feed";
/// A node that falls this far behind is cut off, and starts over.
const MAX_UNSENT_NEWS: usize = 65_536;

/// The operator's choices, for [`GameSpy::start`].
#[derive(Debug)]
pub struct Config {
    /// The games to serve.
    pub games: Games,
    /// The bounds on listed hosts.
    pub limits: Limits,
    /// When games are relayed.
    pub relay: RelayPolicy,
    /// Another public address of this machine, by which symmetric NATs are recognised.
    pub second_address: Option<Ipv4Addr>,
    /// The UDP port on which to answer DNS queries for GameSpy's names.
    pub dns_port: Option<u16>,
    /// The keys under which game passwords are stored.
    pub keys: Keyring,
    /// Whether those keys pass between the nodes of a cluster.
    pub shares_keys: bool,
    /// Whether a buddy's location may give away the address of their game, so that others can join it.
    pub shows_addresses: bool,
    /// Returns the conventions of the games of the title with this id.
    pub dialect_of: fn(&str) -> &'static dyn Dialect,
}

/// GameSpy's services on one node.
#[derive(Debug)]
pub struct GameSpy {
    games: Arc<Games>,
    second_address: Option<Ipv4Addr>,
    lobby: Arc<Service>,
    venues: Venues,
    accounts: GameAccounts,
    shared_keys: Option<Arc<Keyring>>,
    shows_addresses: bool,
    handshake_time: Duration,
    ports: Ports,
    state: Mutex<State>,
    started: Instant,
    /// Each connection and relay looks at its own addresses when this changes.
    bans: watch::Sender<()>,
    log: LogThrottle,
}

/// These share a lock, so that no change falls between a list and its first push.
#[derive(Debug)]
struct State {
    master: Master,
    browsers: HashMap<GameId, Audience<Change>>,
    nodes: Audience<News>,
    lists_served: u64,
    refusals: HashMap<Refusal, u64>,
}

impl GameSpy {
    /// Opens the standard ports where the `edge` binds, and serves them in `tasks`.
    pub fn start(
        config: Config,
        edge: &Edge,
        lobby: Arc<Service>,
        cluster: Arc<Cluster>,
        tasks: &mut JoinSet<()>,
    ) -> Result<Arc<Self>, ListenError> {
        let Config { games, limits, relay, second_address, dns_port, .. } = config;
        let (games, keys) = (Arc::new(games), Arc::new(config.keys));
        let ports = Ports::open(edge.config().bind, second_address, dns_port)?;
        let titles =
            lobby.titles().iter().map(|it| (it.rules.clone(), (config.dialect_of)(&it.rules.id)));
        let master = Master::new(
            Arc::clone(&games),
            Rules { limits, relay, probe: Some(ports.probe) },
            rand::random(),
        );
        let (browsers, nodes, lists_served, refusals) = Default::default();
        let this = Arc::new(Self {
            venues: Venues::new(Arc::clone(&games), titles),
            accounts: GameAccounts::new(Arc::clone(&lobby), Arc::clone(&keys)),
            shared_keys: config.shares_keys.then_some(keys),
            shows_addresses: config.shows_addresses,
            handshake_time: edge.config().handshake_time,
            games,
            second_address,
            lobby,
            ports,
            state: Mutex::new(State { master, browsers, nodes, lists_served, refusals }),
            started: Instant::now(),
            bans: Default::default(),
            log: LogThrottle::new(20, Duration::from_secs(5)),
        });

        tasks.spawn(this.listen(edge, wire::LIST_PORT, Self::serve_list)?);
        tasks.spawn(this.listen(edge, wire::LEGACY_LIST_PORT, Self::serve_legacy)?);
        tasks.spawn(this.listen(edge, wire::PRESENCE_PORT, Self::serve_presence)?);
        tasks.spawn(this.listen(edge, wire::SEARCH_PORT, Self::serve_search)?);
        tasks.spawn(this.listen(edge, wire::CHAT_PORT, Self::serve_chat)?);
        tasks.spawn(this.listen(edge, wire::STATS_PORT, Self::serve_stats)?);
        if let Some(keys) = this.shared_keys.clone() {
            tasks.spawn(keys::follow(keys, Arc::clone(&cluster)));
        }
        let for_news = Arc::clone(&this);
        let hear = move |news| for_news.with_master(|master, now| master.hear(news, now));
        tasks.spawn(async move { cluster.follow_feeds(FEED_PATH, hear).await });
        for port in 0..this.ports.all.len() {
            tasks.spawn(Arc::clone(&this).serve_udp(port));
        }
        tasks.spawn(Arc::clone(&this).keep_time());
        tasks.spawn(Arc::clone(&this).keep_beat());
        Ok(this)
    }

    /// Returns the routes at which other nodes follow this one.
    pub fn router(self: &Arc<Self>) -> Router {
        let this = Arc::clone(self);
        let hosts = cluster::offer_feed(FEED_PATH, move || {
            let mut state = this.state.lock();
            let (so_far, mut later) =
                (state.master.news_so_far(this.now()), state.nodes.join(MAX_UNSENT_NEWS));
            stream::iter(so_far).chain(stream::poll_fn(move |context| later.poll_recv(context)))
        });
        hosts.merge(self.shared_keys.clone().map(keys::offer).unwrap_or_default())
    }

    /// Sets a profile's game password, at an operator's word.
    pub async fn set_password(
        &self,
        profile: ProfileId,
        password: &str,
    ) -> lobby_service::Result<()> {
        let bytes = wire::presence::encode(password);
        if wire::presence::decode(&bytes) != password {
            return Kind::Invalid
                .refuse("bad_password", "the password has a character that no game can type");
        }
        self.accounts.set_password(profile, &bytes, None).await
    }

    /// Drops the hosts, connections and relays whose addresses a new ban `covers`.
    pub fn enforce_ban(&self, covers: impl Fn(IpAddr) -> bool) {
        self.with_master(|master, _| master.unlist_banned(|address| covers(address.into())));
        self.bans.send_replace(());
    }

    /// Returns the games that it serves.
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// Returns where a player finds this server, if they reach it at the `first` address.
    pub fn addresses(&self, first: Ipv4Addr) -> Addresses {
        Addresses::new(first, self.second_address)
    }

    /// Tells whether a console can take this server for its DNS server.
    pub fn answers_dns(&self) -> bool {
        self.ports
            .all
            .iter()
            .any(|(duty, socket)| matches!(duty, Duty::Dns) && socket.address.port() == 53)
    }

    /// Opens a TCP port, and returns the future that gives each of its connections to `serve`.
    fn listen<F: Future<Output = Result<(), Rejection>> + Send + 'static>(
        self: &Arc<Self>,
        edge: &Edge,
        port: u16,
        serve: fn(Arc<Self>, TcpStream, Peer) -> F,
    ) -> Result<impl Future<Output = ()> + use<F>, ListenError> {
        let (this, listener) = (Arc::clone(self), edge.listen(port)?);
        Ok(edge
            .clone()
            .serve(listener, move |_, stream, peer| serve(Arc::clone(&this), stream, peer)))
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn with_master<T>(&self, act: impl FnOnce(&mut Master, Duration) -> T) -> T {
        self.with_state(|state, now| act(&mut state.master, now))
    }

    /// Lends the state, and then does all that the master wants done.
    fn with_state<T>(&self, act: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = self.state.lock();
        let now = self.now();
        let result = act(&mut state, now);
        while let outputs = state.master.take_outputs()
            && !outputs.is_empty()
        {
            outputs.into_iter().for_each(|output| self.carry_out(output, &mut state, now));
        }
        result
    }

    fn carry_out(&self, output: Output, state: &mut State, now: Duration) {
        match output {
            Output::Send(datagram) => self.ports.send(datagram.link, &datagram.bytes),
            Output::Push(game, change) => {
                if let Some(browsers) = state.browsers.get_mut(&game) {
                    browsers.tell(&change);
                }
            }
            Output::Tell(news) => state.nodes.tell(&news),
            Output::OpenRelay(request) => {
                state.master.relay_opened(request.cookie, self.open_relay(request), now)
            }
            Output::OtherKey(host, game, key) => {
                let name = &self.games[game].name;
                let advice = format_args!(
                    "a host of {name} has another key than its list; if players see no hosts, set key = {key:?}"
                );
                self.note(host, advice);
            }
            Output::Refused(host, game, why) => {
                *state.refusals.entry(why).or_default() += 1;
                self.note(host, format_args!("refused a host of {game}: {why}"));
            }
        }
    }

    async fn keep_time(self: Arc<Self>) {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            let public_address = self.lobby.node().public_ipv4();
            self.with_master(|master, now| {
                master.set_public_address(public_address);
                master.tick(now);
            });
        }
    }

    async fn serve_udp(self: Arc<Self>, port: usize) {
        let (duty, socket) = &self.ports.all[port];
        let receive = |link: Link, datagram: &[u8]| match duty {
            _ if self.ban_reason(*link.remote.ip()).is_some() => {}
            Duty::Reports => self.with_master(|it, now| it.receive_report(link, datagram, now)),
            Duty::Negotiation => {
                self.with_master(|it, now| it.receive_negotiation(link, datagram, now))
            }
            Duty::CdKeys => self.answer_stranger(link, || cd_key::answer(datagram)),
            Duty::Dns => self.answer_stranger(link, || {
                let ours = self.vantage(*link.remote.ip(), *link.local.ip()).server;
                dns::answer(datagram, &self.games, self.addresses(ours))
            }),
        };
        socket.receive_for_ever(receive).await;
    }

    fn answer_stranger(&self, link: Link, answer: impl FnOnce() -> Option<Vec<u8>>) {
        if self.with_master(|master, now| master.admits_stranger(*link.remote.ip(), now))
            && let Some(answer) = answer()
        {
            self.ports.send(link, &answer);
        }
    }

    fn vantage(&self, player: Ipv4Addr, reached: Ipv4Addr) -> Vantage {
        Vantage::new(player, reached, self.lobby.node().public_ipv4())
    }

    fn vantage_of(&self, peer: &Peer) -> Result<Vantage, Rejection> {
        match (peer.address.ip(), peer.reached) {
            (IpAddr::V4(player), IpAddr::V4(reached)) => Ok(self.vantage(player, reached)),
            _ => Err(Rejection::because("it came by IPv6, which GameSpy's protocols lack")),
        }
    }

    fn ban_reason(&self, address: Ipv4Addr) -> Option<String> {
        self.lobby.node().ban_reason(address.into())
    }

    /// Returns a future that ends once one of the `addresses` is banned.
    fn until_banned<const N: usize>(
        &self,
        addresses: [Ipv4Addr; N],
    ) -> impl Future<Output = ()> + use<N> {
        let (lobby, mut bans) = (Arc::clone(&self.lobby), self.bans.subscribe());
        async move {
            let is_banned =
                |address: &Ipv4Addr| lobby.node().ban_reason((*address).into()).is_some();
            while !addresses.iter().any(is_banned) && bans.changed().await.is_ok() {}
        }
    }

    /// A filter that cannot be read matches every host, since real games send such filters.
    fn read_filter(&self, text: &[u8], client: SocketAddr) -> Filter {
        Filter::parse(text).unwrap_or_else(|why| {
            self.note(client, format_args!("{why}, so it matches every host"));
            Filter::default()
        })
    }

    fn groups(&self, game: GameId) -> Vec<Group> {
        let census = Census::of(&self.hosts(game));
        let venue = self.venues.of_game(game);
        let Ok(hub) = self.lobby.title(&venue.title.id).map(|it| it.hub()) else {
            return Vec::new();
        };
        let waiting =
            |id| hub.room(&venue.scope, &group(id, &venue)).map_or(0, |it| it.members.len() as u32);
        match &self.games[game].lobbies {
            Lobbies::Own(lobbies) => {
                lobbies.iter().map(|it| census.own_group(it, waiting(it.id))).collect()
            }
            Lobbies::OfTitle(_) => hub.lobbies().iter().map(|it| census.title_group(it)).collect(),
        }
    }

    fn note(&self, from: impl Display, what: impl Display) {
        self.log.pass(|held_back| info!(%from, held_back, "GameSpy: {what}"));
    }
}
