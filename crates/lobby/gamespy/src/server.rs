//! The [`Master`] and the lists, given sockets, a clock, the lobby service and the other nodes.

mod audience;
mod legacy;
mod list;
mod ports;
mod relay;
mod status;
mod tcp;
mod udp;

use std::collections::HashMap;
use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use cluster::Cluster;
use edge::{Edge, ListenError, LogThrottle, Peer, Rejection};
use futures_util::{StreamExt, stream};
use lobby_service::Service;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};
use tracing::info;

use self::audience::Audience;
use self::ports::{Duty, Ports};
pub use self::status::{Figures, HostedGame};
use crate::addresses::{Link, Vantage};
use crate::browser::Change;
use crate::filter::Filter;
use crate::games::{GameId, Games, Lobbies};
use crate::groups::{Census, Group};
use crate::master::{Limits, Master, News, Output, Refusal, RelayPolicy, Rules, TICK};
use crate::names::Addresses;
use crate::wire::dns;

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
}

/// GameSpy's services on one node.
#[derive(Debug)]
pub struct GameSpy {
    games: Arc<Games>,
    second_address: Option<Ipv4Addr>,
    lobby: Arc<Service>,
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
        let Config { games, limits, relay, second_address, dns_port } = config;
        let [lists, legacy] =
            [crate::wire::LIST_PORT, crate::wire::LEGACY_LIST_PORT].map(|port| edge.listen(port));
        let (lists, legacy, games) = (lists?, legacy?, Arc::new(games));
        let ports = Ports::open(edge.config().bind, second_address, dns_port)?;
        let master = Master::new(
            Arc::clone(&games),
            Rules { limits, relay, probe: Some(ports.probe) },
            rand::random(),
        );
        let (browsers, nodes, lists_served, refusals) = Default::default();
        let this = Arc::new(Self {
            games,
            second_address,
            lobby,
            ports,
            state: Mutex::new(State { master, browsers, nodes, lists_served, refusals }),
            started: Instant::now(),
            bans: Default::default(),
            log: LogThrottle::new(20, Duration::from_secs(5)),
        });

        let [for_lists, for_legacy, for_news] = [(); 3].map(|()| Arc::clone(&this));
        tasks.spawn(edge.clone().serve(lists, move |edge, stream, peer| {
            Arc::clone(&for_lists).serve_list(edge, stream, peer)
        }));
        tasks.spawn(edge.clone().serve(legacy, move |edge, stream, peer| {
            Arc::clone(&for_legacy).serve_legacy(edge, stream, peer)
        }));
        let hear = move |news| for_news.with_master(|master, now| master.hear(news, now));
        tasks.spawn(async move { cluster.follow_feeds(FEED_PATH, hear).await });
        for port in 0..this.ports.all.len() {
            tasks.spawn(Arc::clone(&this).serve_udp(port));
        }
        tasks.spawn(Arc::clone(&this).keep_time());
        Ok(this)
    }

    /// Returns the route at which other nodes follow this one.
    pub fn router(self: &Arc<Self>) -> Router {
        let this = Arc::clone(self);
        cluster::offer_feed(FEED_PATH, move || {
            let mut state = this.state.lock();
            let (so_far, mut later) =
                (state.master.news_so_far(this.now()), state.nodes.join(MAX_UNSENT_NEWS));
            stream::iter(so_far).chain(stream::poll_fn(move |context| later.poll_recv(context)))
        })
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
                self.note(host.into(), advice);
            }
            Output::Refused(host, game, why) => {
                *state.refusals.entry(why).or_default() += 1;
                self.note(host.into(), format_args!("refused a host of {game}: {why}"));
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
            Duty::Dns => self.answer_dns(link, datagram),
        };
        socket.receive_for_ever(receive).await;
    }

    fn answer_dns(&self, link: Link, datagram: &[u8]) {
        let (player, reached) = (*link.remote.ip(), *link.local.ip());
        if self.with_master(|master, now| master.admits_stranger(player, now))
            && let Some(answer) =
                dns::answer(datagram, self.addresses(self.vantage(player, reached).server))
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
        match &self.games[game].lobbies {
            Lobbies::Own(lobbies) => lobbies.iter().map(|lobby| census.own_group(lobby)).collect(),
            Lobbies::OfTitle(id) => {
                let lobbies = self.lobby.title(id).map(|title| title.hub().lobbies());
                lobbies.iter().flatten().map(|lobby| census.title_group(lobby)).collect()
            }
        }
    }

    fn note(&self, from: SocketAddr, what: impl Display) {
        self.log.pass(|held_back| info!(%from, held_back, "GameSpy: {what}"));
    }
}
