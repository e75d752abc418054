//! Starts GameSpy's services beside the lobby.

mod hosts;
mod keys;

use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use bv2_control::{Control, files};
use edge::{Edge, HostName, ListenError, Listener};
use lobby_core::dialect::{Dialect, Plain};
use lobby_core::title::Title;
use lobby_gamespy::games::lists::{List, MAX_FILE_BYTES};
use lobby_gamespy::games::{Entry, Games, Lobbies};
use lobby_gamespy::master::{Limits, RelayPolicy};
use lobby_gamespy::venues::SHARED_TITLE;
use lobby_gamespy::wire::{UDP_PORTS, WEB_PORT};
use lobby_gamespy::{Config, GameSpy};
use lobby_service::Service;
use lobby_thug::{LIKE_UNDERGROUND, Underground};
use tokio::task::JoinSet;
use tracing::{info, warn};

pub use self::hosts::Tool;
use crate::options::Options;

const SKIPPED_ROWS_NAMED: usize = 20;

/// What the options say about GameSpy.
#[derive(Debug)]
pub struct Settings {
    lists: Vec<PathBuf>,
    entries: Vec<Entry>,
    limits: Limits,
    relay: RelayPolicy,
    second_address: Option<Ipv4Addr>,
    pub dns_port: Option<u16>,
    pub web_port: Option<u16>,
    key_file: Option<PathBuf>,
    shows_addresses: bool,
}

impl Settings {
    /// Returns `None` if GameSpy's services are off. With `gamespy = false` the other options may stay.
    pub fn from_options(options: &Options) -> anyhow::Result<Option<Self>> {
        let (second_address, limits) =
            (options.gamespy_second_address, options.limits.unwrap_or_default());
        let Some(is_on) = options.gamespy else {
            let given = [
                ("--gamespy-list", !options.gamespy_list.is_empty()),
                ("--gamespy-second-address", second_address.is_some()),
                ("--gamespy-dns-port", options.gamespy_dns_port.is_some()),
                ("--gamespy-web-port", options.gamespy_web_port.is_some()),
                ("--gamespy-key-file", options.gamespy_key_file.is_some()),
                ("--gamespy-join-homies", options.gamespy_join_homies == Some(true)),
                ("[[gamespy-game]]", !options.gamespy_game.is_empty()),
            ];
            return match given.into_iter().find(|&(_, is_given)| is_given) {
                Some((option, _)) => {
                    bail!("{option} needs --gamespy, or gamespy = true in the file")
                }
                None => Ok(None),
            };
        };
        ensure!(
            options.gamespy_dns_port.is_none_or(|port| !UDP_PORTS.contains(&port.get())),
            "--gamespy-dns-port is one of the games' own ports; consoles ask on port 53"
        );
        let bind = options.bind.map(|address| address.to_canonical());
        ensure!(
            !is_on || bind.is_none_or(|bind| bind.is_ipv4() || bind.is_unspecified()),
            "GameSpy's protocols have no IPv6; give --bind an IPv4 address, or leave it out"
        );
        if let Some(second) = second_address.map(IpAddr::V4) {
            ensure!(
                !second.is_unspecified(),
                "--gamespy-second-address names one address of this machine"
            );
            let public = options.public_address.as_ref().map(|host| &host.0);
            ensure!(
                bind != Some(second) && public != Some(&HostName::Address(second)),
                "--gamespy-second-address must differ from --public-address and --bind"
            );
        }
        Ok(is_on.then(|| Self {
            lists: options.gamespy_list.clone(),
            entries: options.gamespy_game.clone(),
            limits: Limits {
                hosts: limits.gamespy_hosts,
                per_game: limits.gamespy_hosts_per_game,
                per_address: limits.gamespy_hosts_per_address,
            },
            relay: options.gamespy_relay.as_ref().map(|relay| relay.0).unwrap_or_default(),
            second_address,
            dns_port: options.gamespy_dns_port.map(Into::into),
            web_port: options.gamespy_web_port,
            key_file: options.gamespy_key_file.clone(),
            shows_addresses: options.gamespy_join_homies.unwrap_or_default(),
        }))
    }

    /// Adds the lists to the built-in games, and then applies the operator's own tables.
    fn read_games(&self) -> anyhow::Result<Games> {
        let mut games = Games::built_in();
        for path in &self.lists {
            let read = || anyhow::Ok(List::parse(&files::read(path, MAX_FILE_BYTES)?)?);
            let List { rows, skipped } =
                read().with_context(|| format!("cannot use the list {}", path.display()))?;
            if !skipped.is_empty() {
                let named = skipped[..skipped.len().min(SKIPPED_ROWS_NAMED)].join(", ");
                info!("{}: skipped {} garbled rows: {named}", path.display(), skipped.len());
            }
            games.add_listed(rows);
        }
        games.configure(self.entries.clone()).map_err(|why| anyhow!("cannot use {why}"))?;
        Ok(games)
    }

    /// Reads the games and the keys, and checks the games against the lobby's `titles`.
    pub fn config(&self, titles: &[Title], data: &Path) -> anyhow::Result<Config> {
        let with_lobbies =
            titles.iter().filter(|it| !it.lobbies.is_empty() && it.id != SHARED_TITLE);
        let (games, ids) = (self.read_games()?, Vec::from_iter(with_lobbies.map(|it| &*it.id)));
        for game in games.iter() {
            if let Lobbies::OfTitle(id) = &game.lobbies {
                let (name, known) = (&game.name, ids.join(", "));
                ensure!(
                    ids.contains(&&**id),
                    "the game {name:?} has the lobbies of {id:?}, and the titles here are {known}"
                );
            }
        }
        let (keys, shares_keys) =
            (keys::read(self.key_file.as_deref(), data)?, self.key_file.is_none());
        let Self { limits, relay, second_address, dns_port, shows_addresses, .. } = *self;
        Ok(Config {
            games,
            limits,
            relay,
            second_address,
            dns_port,
            keys,
            shares_keys,
            shows_addresses,
            dialect_of,
        })
    }

    /// Opens the games' own HTTP port, unless the server's is that port. A web server in front may
    /// rightly have port 80, so only one that the operator has chosen must open.
    pub fn open_web_port(&self, edge: &Edge, http_port: u16) -> anyhow::Result<Option<Listener>> {
        let port = self.web_port.unwrap_or(WEB_PORT);
        match (port == 0 || port != http_port).then(|| edge.listen(port)).transpose() {
            Err(why) if self.web_port.is_none() => {
                warn!(
                    "{why}, so Tony Hawk's Underground for the PS2 cannot go online; let rejoin have that port, or pass it on to the HTTP port"
                );
                Ok(None)
            }
            opened => opened.map_err(|why| {
                anyhow!("cannot start GameSpy's services: {why}. Check --gamespy-web-port.")
            }),
        }
    }
}

fn dialect_of(title: &str) -> &'static dyn Dialect {
    if LIKE_UNDERGROUND.contains(&title) { &Underground } else { &Plain }
}

pub async fn start(
    config: Config,
    control: &Control,
    lobby: &Arc<Service>,
    tasks: &mut JoinSet<()>,
) -> anyhow::Result<Arc<GameSpy>> {
    keys::check(&config.keys, control.store()).await?;
    let (dns_port, cluster) = (config.dns_port, Arc::clone(control.cluster()));
    let started = GameSpy::start(config, control.host().edge(), Arc::clone(lobby), cluster, tasks);
    let gamespy = started.map_err(|error| {
        let way_out = match error {
            ListenError::Busy("UDP", port) if Some(port) == dns_port => {
                "If that is the system's own resolver, choose an address for rejoin with --bind"
            }
            ListenError::Busy(..) => {
                "Games know no other port, so stop that one, or use another address with --bind"
            }
            ListenError::Forbidden(..) if cfg!(windows) => {
                "Windows or another program has reserved it, and games know no other port"
            }
            ListenError::Forbidden(..) => "Give rejoin the capability CAP_NET_BIND_SERVICE",
            ListenError::ForeignAddress(_) => {
                "If a router or a cloud maps it to this machine, leave out --bind"
            }
            ListenError::Other(..) => "Check --bind",
        };
        anyhow!("cannot start GameSpy's services: {error}. {way_out}.")
    })?;
    let (enforcer, mut new_bans) = (Arc::clone(&gamespy), control.watch_bans());
    tasks.spawn(async move {
        while let Some(bans) = new_bans.recv().await {
            enforcer
                .enforce_ban(|address| bans.iter().any(|ban| ban.subject.matches(address, None)));
        }
    });
    Ok(gamespy)
}
