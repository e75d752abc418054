//! Joins the cluster that a PostgreSQL database stands for, and waits out a drain.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use bv2_control::Control;
use cluster::{NodeConfig, NodePort};
use tokio::time::{sleep, timeout};
use tracing::warn;

use crate::settings::Settings;

/// A match without limits never ends, and a relay or a tunnel need not end either.
const LONGEST_DRAIN: Duration = Duration::from_secs(3600);
pub const LOOK_INTERVAL: Duration = Duration::from_millis(250);

/// Takes a lease, and returns the port for other nodes' calls. On SQLite there is neither.
pub async fn join(control: &Arc<Control>, settings: &Settings) -> anyhow::Result<Option<NodePort>> {
    if control.store().is_sqlite() {
        return Ok(None);
    }
    let bind = settings.edge.bind;
    let mut named = settings.node_address.or(bind.filter(|bind| !bind.is_unspecified()));
    if named.is_none() {
        named = address_towards_database(control).await;
    }
    let port = NodePort::open(
        control.host().edge(),
        named.unwrap_or(Ipv4Addr::LOCALHOST.into()),
        settings.node_port,
    )
    .map_err(|error| anyhow!("cannot open the node port: {error}. Check --node-port."))?;
    let address = port.address().clone();
    let public_address = settings.edge.public_address.as_ref().map(ToString::to_string);
    let name = settings.node_name.clone().or(public_address.clone());
    let name = name.unwrap_or(address.address.ip().to_string());
    let config =
        NodeConfig { name, address, public_address, id_file: settings.data.join("node-id") };
    let joined = control.cluster().join(control.store(), config, Arc::clone(control));
    joined.await.context("cannot join the cluster")?;
    Ok(Some(port))
}

async fn address_towards_database(control: &Control) -> Option<IpAddr> {
    let database = tokio::net::lookup_host(control.store().postgres_address()?).await.ok()?;
    edge::own_address_towards(database.min_by_key(|address| address.is_ipv6())?)
}

/// Waits until the node has been told to drain, and no game depends on it any more.
pub async fn drained(control: &Control, lobby: &lobby_service::Service) {
    let cluster = control.cluster();
    if cluster.roster().is_none() {
        return std::future::pending().await;
    }

    until(|| cluster.is_draining()).await;
    lobby.withdraw().await;
    let carried = || cluster.open_tunnels() + lobby.open_relays() + lobby.open_connections();
    let is_idle = || control.sessions().is_empty() && carried() == 0;
    if timeout(LONGEST_DRAIN, until(is_idle)).await.is_err() {
        warn!("games are still going on after an hour of draining");
    }
}

async fn until(holds: impl Fn() -> bool) {
    loop {
        sleep(LOOK_INTERVAL).await;
        if holds() {
            return;
        }
    }
}
