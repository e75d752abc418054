//! What start-up tells the operator: what listens where, how to join, what to forward.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use bv2_host::{Framings, HostName, SessionHandle};
use bv2_wire::framing::Framing;
use bv2_wire::master::DATABASE_PORT_OFFSET;

use crate::settings::Settings;

pub struct Banner<'a> {
    pub settings: &'a Settings,
    pub http: SocketAddr,
    /// Where other nodes reach this one, in a cluster.
    pub node: Option<SocketAddr>,
    pub game_list: SocketAddr,
    pub lobby: Arc<lobby_server::Service>,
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
        let web = web_address(self.settings, self.http.port());
        match &self.owner_link {
            Some(path) => writeln!(
                f,
                "\nOpen this one-time link to create the admin page's owner:\n  {web}{path}\n"
            )?,
            None => writeln!(f, "\nThe admin page is at {web}/admin\n")?,
        }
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
        let (list_port, http_port) = (self.game_list.port(), self.http.port());

        match self.offers_play {
            true => writeln!(f, "  Browser           {}/", web_address(self.settings, http_port))?,
            false => writeln!(f, "  Browser           run scripts/build-web, and build again")?,
        }
        if let Some(session) = self.sessions.first() {
            if original(self.settings.host.game_framings) {
                let port = session.address().port();
                writeln!(f, "  Original client   in its console: connect {dotted} {port}")?;
            }
            writeln!(f, "  WebSocket         ws://{host}:{http_port}/bv2/{}", session.id())?;
        }
        if original(self.settings.host.master_framings) {
            let port = u32::from(list_port) + DATABASE_PORT_OFFSET;
            writeln!(f, "  Game Browser      in bv2.db, MasterServers: IP {dotted}, Port {port}")?;
        }
        if self.settings.host.master_framings.accepts(Framing::WebSocket) {
            writeln!(f, "  openbv            launch it with master={host}:{list_port}")?;
        }
        let titles: Vec<_> =
            self.lobby.realms().iter().map(|realm| realm.title.id.as_str()).collect();
        writeln!(
            f,
            "  Lobby             {} for {}",
            web_address(self.settings, http_port),
            titles.join(", ")
        )
    }

    fn forwarding(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.http.ip().is_loopback() {
            return writeln!(f, "Only this machine can connect, because of --bind.");
        }
        let listeners = self.sessions.iter().map(SessionHandle::address);
        let ports: Vec<_> =
            listeners.chain([self.game_list]).map(|a| a.port().to_string()).collect();
        let (ports, http_port) = (ports.join(", "), self.http.port());
        if self.settings.host.public_address.is_none() {
            writeln!(f, "Players on your network use this machine's address there.")?;
        }
        writeln!(
            f,
            "For internet play, forward TCP ports {ports} (and {http_port} for /bv2/ URLs)."
        )?;
        writeln!(f, "Forward the game ports for UDP too, so that the Game Browser shows a ping.")?;
        let (nat, relay) = (self.lobby.nat_address().port(), &self.settings.relay_ports);
        writeln!(
            f,
            "The lobby needs TCP {http_port}, and UDP {nat} and {}-{}.",
            relay.start(),
            relay.end()
        )?;
        if self.settings.host.public_address.is_none() {
            writeln!(f, "Behind a router, also set --public-address.")?;
        }
        Ok(())
    }
}

/// The best name that we know for ourselves.
fn our_name(settings: &Settings) -> HostName {
    let bound = settings.host.bind.filter(|address| !address.is_unspecified());
    let own = HostName::Address(bound.unwrap_or([127, 0, 0, 1].into()));
    settings.host.public_address.clone().unwrap_or(own)
}

/// Where a browser finds the HTTP port, without a slash at the end.
pub fn web_address(settings: &Settings, port: u16) -> String {
    match (&settings.tls, &settings.host.public_address) {
        (Some(tls::Source::Acme(acme)), _) if !acme.domains.is_empty() => {
            format!("https://{}:{port}", acme.domains[0])
        }
        (Some(_), Some(name)) => format!("https://{name}:{port}"),
        _ => format!("http://{}:{port}", our_name(settings)),
    }
}
