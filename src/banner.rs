//! What start-up tells the operator: what listens where, how to join, what to forward.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use bv2_host::{Framings, SessionHandle};
use bv2_wire::framing::Framing;
use bv2_wire::master::DATABASE_PORT_OFFSET;
use edge::HostName;
use lobby_gamespy::GameSpy;
use lobby_gamespy::wire;

use crate::settings::Settings;

pub struct Banner<'a> {
    pub settings: &'a Settings,
    pub http: SocketAddr,
    /// Where other nodes reach this one, in a cluster.
    pub node: Option<SocketAddr>,
    pub game_list: SocketAddr,
    pub lobby: Arc<lobby_service::Service>,
    pub gamespy: Option<Arc<GameSpy>>,
    /// The games' own HTTP port, if they have one beside the server's.
    pub games_http: Option<SocketAddr>,
    pub sessions: Vec<SessionHandle>,
    pub offers_play: bool,
    /// The path that creates the owner, while there is none.
    pub owner_link: Option<String>,
}

impl fmt::Display for Banner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rejoin {} is listening:", env!("CARGO_PKG_VERSION"))?;
        self.listeners(f)?;
        writeln!(f, "\nTo join:")?;
        self.ways_to_join(f)?;
        writeln!(f)?;
        self.forwarding(f)?;
        writeln!(f)?;
        self.admin_page(f)?;
        writeln!(f)?;
        self.play_link(f)?;
        writeln!(f)?;
        if crate::console::is_available() {
            writeln!(f, "Type `help` for the console's commands.")?;
        }
        writeln!(f, "Ctrl-C stops the server.")
    }
}

impl Banner<'_> {
    fn listeners(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |address: SocketAddr| match address.ip().is_unspecified() {
            true => format!("*:{}", address.port()),
            false => address.to_string(),
        };
        for session in &self.sessions {
            let (id, listing) = (session.id(), session.listing());
            let (name, map) = (listing.name, listing.map);
            writeln!(f, "  {}  session {id}: \"{name}\" on {map}", place(session.address()))?;
        }
        writeln!(f, "  {}  game list", place(self.game_list))?;
        writeln!(f, "  {}  NAT traversal (UDP)", place(self.lobby.nat_address()))?;
        if let Some(gamespy) = &self.settings.gamespy {
            let ports = [
                (Some(wire::REPORTING_PORT), "reports (UDP)"),
                (Some(wire::NEGOTIATION_PORT), "NAT negotiation (UDP)"),
                (Some(wire::LEGACY_LIST_PORT), "legacy list"),
                (Some(wire::LIST_PORT), "list"),
                (Some(wire::PRESENCE_PORT), "logins and buddies"),
                (Some(wire::SEARCH_PORT), "profile search"),
                (Some(wire::CHAT_PORT), "chat"),
                (Some(wire::STATS_PORT), "stats"),
                (Some(wire::CD_KEY_PORT), "CD keys (UDP)"),
                (self.games_http.map(|it| it.port()), "message of the day"),
                (gamespy.dns_port, "DNS (UDP)"),
            ];
            for (port, duty) in ports.into_iter().filter_map(|(port, duty)| Some((port?, duty))) {
                writeln!(f, "  {}  GameSpy {duty}", place((self.http.ip(), port).into()))?;
            }
        }
        if let Some(node) = self.node {
            writeln!(f, "  {node}  other nodes")?;
        }
        writeln!(f, "  {}  HTTP", place(self.http))
    }

    fn ways_to_join(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = our_name(self.settings);
        // The original client takes nothing but dotted IPv4.
        let dotted = match &host {
            HostName::Address(address) if address.is_ipv4() => address.to_string(),
            _ => format!("<IPv4 address of {host}>"),
        };
        let original = |framings: Framings| framings.accepts(Framing::BaboNet);
        let origin = Origin::for_players(self.settings, self.http.port());
        let (web, sockets) = (origin.url("http"), origin.url("ws"));

        writeln!(f, "  Browser           {web}/")?;
        if let Some(session) = self.sessions.first() {
            if original(self.settings.host.game_framings) {
                let port = session.address().port();
                writeln!(f, "  Original client   in its console: connect {dotted} {port}")?;
            }
            writeln!(f, "  WebSocket         {sockets}/bv2/{}", session.id())?;
        }
        if original(self.settings.host.master_framings) {
            let port = u32::from(self.game_list.port()) + DATABASE_PORT_OFFSET;
            writeln!(f, "  Game Browser      in bv2.db, MasterServers: IP {dotted}, Port {port}")?;
        }
        if self.settings.host.master_framings.accepts(Framing::WebSocket) {
            writeln!(f, "  openbv            launch it with master={sockets}/master")?;
        }
        if let Some(count) = self.gamespy.as_ref().map(|gamespy| gamespy.games().iter().len()) {
            writeln!(f, "  GameSpy           for {count} games, see: rejoin gamespy hosts GAME")?;
        }
        let titles: Vec<_> =
            self.lobby.titles().iter().map(|title| title.rules.id.as_str()).collect();
        writeln!(f, "  Lobby             {web} for {}", titles.join(", "))
    }

    fn admin_page(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = Origin::for_passwords(self.settings, self.http.port());
        let web = origin.url("http");
        match &self.owner_link {
            Some(path) => {
                writeln!(f, "Open this one-time link to create the admin page's owner:")?;
                writeln!(f, "  {web}{path}")?;
            }
            None => writeln!(f, "The admin page is at {web}/admin")?,
        }
        if !origin.has_tls && !self.http.ip().is_loopback() {
            let Origin { host, port, .. } = origin;
            let server = self.settings.edge.public_address.as_ref();
            let server = server.map_or("SERVER".into(), HostName::to_string);
            writeln!(f, "To sign in over the internet, use HTTPS or a tunnel:")?;
            writeln!(f, "  ssh -L {port}:{host}:{port} {}", server.trim_matches(['[', ']']))?;
        }
        Ok(())
    }

    fn play_link(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.offers_play {
            writeln!(f, "This server lacks the game for browsers. Run this, and build it again:")?;
            return writeln!(f, "  rustup target add wasm32-unknown-unknown");
        }
        let web = Origin::for_players(self.settings, self.http.port()).url("http");
        let game = self.sessions.first().map(|session| format!("?game={}", session.id()));
        writeln!(f, "Play in your browser:\n  {web}/play{}", game.unwrap_or_default())
    }

    fn forwarding(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.http.ip().is_loopback() {
            return writeln!(f, "Only this machine can connect, because of --bind.");
        }
        let listeners = self.sessions.iter().map(SessionHandle::address);
        let ports: Vec<_> =
            listeners.chain([self.game_list]).map(|a| a.port().to_string()).collect();
        let (ports, http_port) = (ports.join(", "), self.http.port());
        if self.settings.edge.public_address.is_none() {
            writeln!(f, "Players on your network use this machine's address there.")?;
        }
        writeln!(
            f,
            "For internet play, forward TCP ports {ports} (and {http_port} for browsers and openbv)."
        )?;
        writeln!(f, "Forward the game ports for UDP too, so that the Game Browser shows a ping.")?;
        let (nat, relay) = (self.lobby.nat_address().port(), &self.settings.relay_ports);
        writeln!(
            f,
            "The lobby needs TCP {http_port}, and UDP {nat} and {}-{}.",
            relay.start(),
            relay.end()
        )?;
        if self.gamespy.is_some() {
            let list = |ports: &[u16]| Vec::from_iter(ports.iter().map(u16::to_string)).join(", ");
            let (tcp, udp) = (list(&wire::TCP_PORTS), list(&wire::UDP_PORTS));
            writeln!(
                f,
                "GameSpy games need TCP {}, {tcp}, and UDP {udp} and {}-{}.",
                wire::WEB_PORT,
                relay.start(),
                relay.end()
            )?;
        }
        if self.settings.edge.public_address.is_none() {
            writeln!(f, "Behind a router, also set --public-address.")?;
        }
        Ok(())
    }
}

/// How a URL reaches the HTTP port.
struct Origin {
    has_tls: bool,
    host: String,
    port: u16,
}

impl Origin {
    fn for_players(settings: &Settings, port: u16) -> Self {
        let plain = || Self { has_tls: false, host: our_name(settings).to_string(), port };
        Self::with_tls(settings, port).unwrap_or_else(plain)
    }

    /// A password is not taken in clear from the internet, so the public address will not do.
    fn for_passwords(settings: &Settings, port: u16) -> Self {
        let local = || Self { has_tls: false, host: own_address(settings).to_string(), port };
        Self::with_tls(settings, port).unwrap_or_else(local)
    }

    /// The HTTPS origin, if there is a certificate and a name that it could be for.
    fn with_tls(settings: &Settings, port: u16) -> Option<Self> {
        let host = match settings.tls.as_ref()? {
            tls::Source::Acme(acme) => acme.domains.first()?.clone(),
            tls::Source::Files(_) => settings.edge.public_address.as_ref()?.to_string(),
        };
        Some(Self { has_tls: true, host, port })
    }

    /// `scheme` is `http` or `ws`, and gains an `s` with TLS.
    fn url(&self, scheme: &str) -> String {
        let Self { has_tls, host, port } = self;
        format!("{scheme}{}://{host}:{port}", if *has_tls { "s" } else { "" })
    }
}

/// The best name that we know for ourselves.
fn our_name(settings: &Settings) -> HostName {
    settings.edge.public_address.clone().unwrap_or_else(|| own_address(settings))
}

/// Where this machine reaches its own listeners.
fn own_address(settings: &Settings) -> HostName {
    let bound = settings.edge.bind.filter(|address| !address.is_unspecified());
    HostName::Address(bound.unwrap_or([127, 0, 0, 1].into()))
}

/// Where players' browsers find us, if the settings tell. Behind a proxy, they do not.
pub fn public_address(settings: &Settings) -> Option<String> {
    let has_name = settings.edge.public_address.is_some()
        || matches!(settings.tls, Some(tls::Source::Acme(_)));
    let is_direct = settings.edge.trusted_proxies.is_empty() && settings.http_port != 0;
    (has_name && is_direct).then(|| Origin::for_players(settings, settings.http_port).url("http"))
}

/// Where an operator's browser may send a password, without a slash at the end.
pub fn web_address(settings: &Settings, port: u16) -> String {
    Origin::for_passwords(settings, port).url("http")
}
