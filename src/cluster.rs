//! Joins the cluster that a PostgreSQL database stands for, and waits out a drain.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use bv2_control::{Control, NodeConfig};
use bv2_host::NodePort;
use tokio::time::{sleep, timeout};
use tracing::warn;

use crate::settings::Settings;

/// A match without limits never ends, and neither need a relay or a tunnel.
const LONGEST_DRAIN: Duration = Duration::from_secs(3600);
const LOOK_INTERVAL: Duration = Duration::from_millis(250);

/// `None` on SQLite.
pub async fn join(control: &Arc<Control>, settings: &Settings) -> anyhow::Result<Option<NodePort>> {
    if control.store().is_sqlite() {
        return Ok(None);
    }
    let bind = settings.host.bind;
    let mut named = settings.node_address.or(bind.filter(|bind| !bind.is_unspecified()));
    if named.is_none() {
        named = address_towards_database(control).await;
    }
    let port =
        NodePort::open(named.unwrap_or(Ipv4Addr::LOCALHOST.into()), settings.node_port, bind)
            .map_err(|error| anyhow!("cannot open the node port: {error}. Check --node-port."))?;
    let address = port.address().clone();
    let public_name = settings.host.public_address.as_ref().map(ToString::to_string);
    let config = NodeConfig {
        name: settings
            .node_name
            .clone()
            .or(public_name)
            .unwrap_or(address.address.ip().to_string()),
        address,
        makes_default: settings.scripts.is_empty(),
        default_port: settings.game_port,
        id_file: settings.data.join("node-id"),
    };
    control.join_cluster(config).await.context("cannot join the cluster")?;
    Ok(Some(port))
}

/// Asks the routing table. Connecting a UDP socket sends nothing.
async fn address_towards_database(control: &Control) -> Option<IpAddr> {
    let database = tokio::net::lookup_host(control.store().postgres_address()?).await.ok()?;
    let database = database.min_by_key(|address| address.is_ipv6())?;
    let any: IpAddr = if database.is_ipv4() {
        Ipv4Addr::UNSPECIFIED.into()
    } else {
        Ipv6Addr::UNSPECIFIED.into()
    };
    let probe = UdpSocket::bind((any, 0)).ok()?;
    probe.connect(database).ok()?;
    Some(probe.local_addr().ok()?.ip())
}

/// Waits until the node has been told to drain, and no game depends on it any more.
pub async fn drained(control: &Control, lobby: &lobby_service::Service) {
    if control.roster().is_none() {
        return std::future::pending().await;
    }
    let nodes = control.host().nodes();
    until(|| nodes.is_draining()).await;
    lobby.withdraw().await;
    let is_idle =
        || control.sessions().is_empty() && nodes.open_tunnels() == 0 && lobby.open_relays() == 0;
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
