//! Carries a player's WebSocket to a session on another node.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use edge::Arrival;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, split};
use tokio::time::timeout;

use crate::call::{Errand, NodeAddress};
use crate::membership::Cluster;
use crate::roster::{Roster, RunningSession};

/// How long a player waits for news of a session that another node may just have started.
const TIME_FOR_NEWS: Duration = Duration::from_secs(1);
/// A session drops a player who does not answer long before this.
const LONGEST_STALL: Duration = Duration::from_secs(120);
const BUFFER_BYTES: usize = 2048;

/// The way to one session on another node. A draining node waits until all of these are dropped.
#[derive(Clone, Debug)]
pub struct Tunnel {
    node: NodeAddress,
    session: String,
    _counted: Arc<()>,
}

impl Cluster {
    /// Finds a `wanted` session on another node, and waits a moment if there is none yet.
    pub async fn tunnel_to(&self, wanted: impl Fn(&RunningSession) -> bool) -> Option<Tunnel> {
        let find = |roster: &Roster| {
            let (node, session) = roster.running_elsewhere().find(|(_, it)| wanted(it))?;
            let _counted = Arc::clone(&self.tunnels);
            Some(Tunnel { node: node.address.clone(), session: session.id.clone(), _counted })
        };
        let mut rosters = self.roster.subscribe();
        let is_settled = |it: &Arc<Roster>| it.others().next().is_none() || find(it).is_some();
        let roster = timeout(TIME_FOR_NEWS, rosters.wait_for(is_settled)).await.ok()?.ok()?;
        find(&roster)
    }

    /// How many players reach other nodes' sessions through this one.
    pub fn open_tunnels(&self) -> usize {
        Arc::strong_count(&self.tunnels) - 1
    }
}

impl Tunnel {
    /// Carries the player's bytes there and back, until either end hangs up.
    pub async fn carry(&self, arrival: Arrival) -> io::Result<()> {
        let Arrival { socket, peer, early_bytes } = arrival;
        let errand = Errand::Play { session: self.session.clone(), player: peer.address.ip() };
        let (from_node, to_node) = split(self.node.call(errand).await?);
        let (from_player, to_player) = split(socket);
        // The first end to finish ends both, or a dead player's half would stay open for ever.
        tokio::select! {
            carried = pump(early_bytes.as_slice().chain(from_player), to_node) => carried,
            carried = pump(from_node, to_player) => carried,
        }
    }
}

/// `tokio::io::copy` has no limit on a stall.
async fn pump(mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut buffer = [0; BUFFER_BYTES];
    loop {
        let length = timeout(LONGEST_STALL, from.read(&mut buffer)).await??;
        if length == 0 {
            return Ok(());
        }
        let write = async { to.write_all(&buffer[..length]).await.and(to.flush().await) };
        timeout(LONGEST_STALL, write).await??;
    }
}
