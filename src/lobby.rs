//! Starts the lobby service beside the games.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Weak};

use anyhow::{Context, anyhow, bail};
use bv2_control::{Control, files};
use cluster::Cluster;
use edge::HostName;
use lobby_core::title::{MAX_FILE_BYTES, Title};
use lobby_gamespy::venues::shared_title;
use lobby_http::Downloads;
use lobby_service::{Config, Node, Service, StartError};
use lobby_thug::lists;
use tracing::warn;

use crate::settings::Settings;

const NAT_PORT: u16 = 5152;
pub const TOP_LISTS: Downloads =
    Downloads { names: &lists::FILES, write: lists::file, by_host: &lists::BY_HOST };

/// Reads the operator's titles, and adds each built-in one unless a file takes its id.
pub fn read_titles(settings: &Settings) -> anyhow::Result<Vec<Title>> {
    let mut titles = Vec::new();
    for path in &settings.titles {
        let read = || {
            anyhow::Ok(Title::parse(
                &files::read_text(path, MAX_FILE_BYTES)?,
                &lobby_thug::MEASURES,
            )?)
        };
        let title = read().with_context(|| format!("cannot use the title {}", path.display()))?;
        titles.push((path.display().to_string(), title));
    }
    let mut built_in = vec![lobby_thug::title()];
    if settings.gamespy.is_some() {
        built_in.extend(lobby_thug::other_titles().into_iter().chain([shared_title()]));
    }
    for (position, title) in built_in.into_iter().enumerate() {
        if titles.iter().all(|(_, own)| own.id != title.id) {
            // The first title is the one that the pages open with.
            let place = if position == 0 { 0 } else { titles.len() };
            titles.insert(place, ("the built-in title".into(), title));
        }
    }
    let mut owners = HashMap::new();
    for (source, title) in &titles {
        for id in title.paths() {
            if let Some(rival) = owners.insert(id, source) {
                bail!(
                    "{rival} and {source} both use the id {id}; change it in one, or leave one out"
                );
            }
        }
    }
    Ok(titles.into_iter().map(|(_, title)| title).collect())
}

pub async fn start(
    control: &Arc<Control>,
    settings: &Settings,
    titles: Vec<Title>,
) -> anyhow::Result<Arc<Service>> {
    let public_host = settings.edge.public_address.as_ref().map(|host| match host {
        HostName::Address(address) => address.to_string(),
        name => name.to_string(),
    });
    let config = Config {
        titles,
        bind: settings.edge.bind,
        public_host,
        nat_port: settings.nat_port.unwrap_or(NAT_PORT),
        relay_ports: settings.relay_ports.clone(),
        encode_packet: lobby_thug::encode,
    };
    let start = |config| {
        let node =
            ThisNode { games: Arc::downgrade(control), cluster: Arc::clone(control.cluster()) };
        Service::start(config, control.store().clone(), Box::new(node))
    };
    let started = match start(config.clone()).await {
        // Clients are told the port, and a second server on a machine may have no use for the lobby.
        Err(StartError::NatPort(_, cause))
            if settings.nat_port.is_none() && cause.kind() == io::ErrorKind::AddrInUse =>
        {
            warn!(
                "UDP port {NAT_PORT} is in use, so the lobby takes a free one; --nat-port chooses it"
            );
            start(Config { nat_port: 0, ..config }).await
        }
        started => started,
    };
    let service = started.map_err(|error| match error {
        StartError::NatPort(..) => {
            anyhow!("cannot start the lobby: {error}. Choose another with --nat-port.")
        }
        other => anyhow!("cannot start the lobby: {other}"),
    })?;
    let names = Arc::downgrade(&service);
    let is_owned = move |name: &str| names.upgrade().is_some_and(|it| it.owner_of(name).is_some());
    control.host().owned_names().follow(is_owned);
    let lobby = Arc::clone(&service);
    control.on_ban(move |ban| {
        let lobby = Arc::clone(&lobby);
        async move { lobby.enforce_ban(|address| ban.subject.matches(address, None)).await }
    });
    Ok(service)
}

/// The lobby shares the games' address bans. The link to them is weak, since they hold the lobby to tell it of each ban.
struct ThisNode {
    games: Weak<Control>,
    cluster: Arc<Cluster>,
}

impl Node for ThisNode {
    fn ban_reason(&self, address: IpAddr) -> Option<String> {
        self.games.upgrade()?.host().ban_reason(address)
    }

    fn public_ipv4(&self) -> Option<Ipv4Addr> {
        self.games.upgrade()?.host().known_public_ipv4()
    }

    fn is_draining(&self) -> bool {
        self.cluster.is_draining()
    }

    fn is_cut_off(&self) -> bool {
        self.cluster.is_cut_off()
    }
}
