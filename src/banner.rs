//! What start-up tells the operator: what listens where, how to join, what to forward.

use std::fmt;
use std::net::SocketAddr;

use bv2_host::{Config, Framings, HostName, SessionHandle};
use bv2_wire::framing::Framing;

/// The original client subtracts this from the port in its `bv2.db`.
const DATABASE_PORT_OFFSET: u32 = 1000;

#[derive(Debug)]
pub struct Banner<'a> {
    pub config: &'a Config,
    pub http: SocketAddr,
    pub game_list: SocketAddr,
    pub sessions: Vec<SessionHandle>,
}

impl fmt::Display for Banner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rejoin {} is listening:", env!("CARGO_PKG_VERSION"))?;
        self.listeners(f)?;
        writeln!(f, "\nTo join:")?;
        self.ways_to_join(f)?;
        writeln!(f)?;
        self.forwarding(f)?;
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
        writeln!(f, "  {}  HTTP", place(self.http))
    }

    fn ways_to_join(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = self.host();
        // The original client takes nothing but dotted IPv4.
        let dotted = match &host {
            HostName::Address(address) if address.is_ipv4() => address.to_string(),
            _ => format!("<IPv4 address of {host}>"),
        };
        let original = |framings: Framings| framings.accepts(Framing::BaboNet);
        let (list_port, http_port) = (self.game_list.port(), self.http.port());

        if let Some(session) = self.sessions.first() {
            if original(self.config.game_framings) {
                let port = session.address().port();
                writeln!(f, "  Original client   in its console: connect {dotted} {port}")?;
            }
            writeln!(f, "  WebSocket         ws://{host}:{http_port}/bv2/{}", session.id())?;
        }
        if original(self.config.master_framings) {
            let port = u32::from(list_port) + DATABASE_PORT_OFFSET;
            writeln!(f, "  Game Browser      in bv2.db, MasterServers: IP {dotted}, Port {port}")?;
        }
        if self.config.master_framings.accepts(Framing::WebSocket) {
            writeln!(f, "  openbv            launch it with master={host}:{list_port}")?;
        }
        Ok(())
    }

    fn forwarding(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.http.ip().is_loopback() {
            return writeln!(f, "Only this machine can connect, because of --bind.");
        }
        let listeners = self.sessions.iter().map(SessionHandle::address);
        let ports: Vec<_> =
            listeners.chain([self.game_list]).map(|a| a.port().to_string()).collect();
        let (ports, http_port) = (ports.join(", "), self.http.port());
        if self.config.public_address.is_none() {
            writeln!(f, "Players on your network use this machine's address there.")?;
        }
        writeln!(
            f,
            "For internet play, forward TCP ports {ports} (and {http_port} for /bv2/ URLs)."
        )?;
        writeln!(f, "Forward the game ports for UDP too, so that the Game Browser shows a ping.")?;
        if self.config.public_address.is_none() {
            writeln!(f, "Behind a router, also set --public-address.")?;
        }
        Ok(())
    }

    /// The best name that we know for ourselves.
    fn host(&self) -> HostName {
        let bound = self.config.bind.filter(|address| !address.is_unspecified());
        let own = HostName::Address(bound.unwrap_or([127, 0, 0, 1].into()));
        self.config.public_address.clone().unwrap_or(own)
    }
}
