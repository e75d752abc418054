//! The address that the game list names as ours.

use std::net::Ipv4Addr;
use std::time::Duration;

use edge::HostName;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

/// A home connection's address changes now and then, and its dynamic name follows.
const LOOKUP_INTERVAL: Duration = Duration::from_secs(60);

/// How long a list waits for the very first look-up.
const FIRST_LOOKUP_TIME: Duration = Duration::from_secs(2);

/// The IPv4 address behind the configured public address, kept current.
#[derive(Debug)]
pub(crate) struct PublicAddress {
    /// It is marked as changed once there has been a look-up.
    latest: watch::Receiver<Option<Ipv4Addr>>,
}

impl PublicAddress {
    pub fn track(host: Option<HostName>, tasks: &mut JoinSet<()>) -> Self {
        let (publish, latest) = watch::channel(None);
        if let Some(host) = host {
            tasks.spawn(follow(host, publish));
        }
        Self { latest }
    }

    pub async fn get(&self) -> Option<Ipv4Addr> {
        // The clone has seen no look-up, so this waits only before the first.
        let mut latest = self.latest.clone();
        let _ = timeout(FIRST_LOOKUP_TIME, latest.changed()).await;
        self.known()
    }

    pub fn known(&self) -> Option<Ipv4Addr> {
        *self.latest.borrow()
    }
}

async fn follow(host: HostName, publish: watch::Sender<Option<Ipv4Addr>>) {
    let mut previous = None;
    loop {
        let found = host.ipv4().await;
        // After a failure the last address that we had stays in use.
        publish.send_modify(|latest| *latest = found.clone().ok().or(*latest));
        if previous.as_ref() != Some(&found) {
            match &found {
                Ok(address) => info!("the game list names {address} as our address"),
                Err(why) => warn!("the game list cannot use the public address {host}: {why}"),
            }
        }
        previous = Some(found);
        sleep(LOOKUP_INTERVAL).await;
    }
}
