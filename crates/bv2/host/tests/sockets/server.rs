//! A host on free loopback ports.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_game::{BotFill, Setup, Variables};
use bv2_host::{Config, Host, SessionHandle};
use bv2_map::MapLibrary;
use edge::{Edge, Site};
use tokio::runtime::Runtime;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Server {
    pub host: Host,
    pub runtime: Runtime,
    pub http: SocketAddr,
    pub list: SocketAddr,
    pub lan: SocketAddr,
}

impl Server {
    pub fn start() -> Self {
        Self::with(Config::default())
    }

    pub fn with(config: Config) -> Self {
        Self::on(Runtime::new().unwrap(), config, edge::Config::default())
    }

    pub fn on(runtime: Runtime, config: Config, edge: edge::Config) -> Self {
        let inside = runtime.enter();
        let edge = Edge::new(edge::Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..edge });
        let host = Host::new(config, edge.clone(), Arc::default());
        let listener = edge.listen(0).unwrap();
        let (http, list) = (listener.address(), host.serve_game_list(0).unwrap());
        let router = Arc::clone(host.cluster()).health_router();
        runtime.spawn(
            edge.serve_site(
                listener,
                Site { websockets: vec![host.websockets()], ..router.into() },
            ),
        );
        let lan = host.serve_lan_discovery(0).unwrap();
        drop(inside);
        Self { host, runtime, http, list, lan }
    }

    pub fn session(&mut self, name: &str) -> SessionHandle {
        self.session_with(name, |_| {})
    }

    pub fn session_with(&mut self, name: &str, change: fn(&mut Variables)) -> SessionHandle {
        let maps = Arc::new(MapLibrary::built_in());
        let mut variables = Variables { port: 0, game_name: name.into(), ..Variables::pro() };
        change(&mut variables);
        let setup = Setup { bots: BotFill::default(), ..Setup::standard(variables, &maps) };
        let _inside = self.runtime.enter();
        self.host.start_session(name, setup, maps).unwrap()
    }

    pub fn stop(self) {
        self.runtime.block_on(self.host.stop());
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(20));
    }
}
