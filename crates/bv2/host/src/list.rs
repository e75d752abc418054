//! The game list that the Game Browser asks for, and our reports to other people's lists.

mod address;
mod registry;
mod report;
mod rows;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_wire::framing::{Framing, Pace};
use bv2_wire::master::{FromMaster, Row, RowHost, ToMaster};
use cluster::Cluster;
use edge::{Arrival, Rejection};
use parking_lot::Mutex;
use tokio::time::{sleep, timeout};
use tracing::info;

pub(crate) use self::address::PublicAddress;
use self::registry::Registry;
pub(crate) use self::report::report;
use self::rows::Browser;
pub(crate) use self::rows::Via;
use crate::config::{Config, Framings};
use crate::framing::server_link;
use crate::remote::Channel;
use crate::sessions::Directory;

/// A browsing client is silent while it pings the rows, for up to a second each.
const IDLE_TIME: Duration = Duration::from_secs(120);

/// A list is thousands of times the size of the request, so one connection gets few of them.
const PAUSE_AFTER_LIST: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) struct GameList {
    sessions: Arc<Directory>,
    cluster: Arc<Cluster>,
    game_framings: Framings,
    pub public_address: PublicAddress,
    registry: Mutex<Registry>,
    handshake_time: Duration,
}

impl GameList {
    pub fn new(
        config: &Config,
        edge: &edge::Config,
        sessions: Arc<Directory>,
        cluster: Arc<Cluster>,
        public_address: PublicAddress,
    ) -> Self {
        let registry = Mutex::new(Registry::new(config, !edge.trusts(Ipv4Addr::LOCALHOST.into())));
        let (game_framings, handshake_time) = (config.game_framings, edge.handshake_time);
        Self { sessions, cluster, game_framings, public_address, registry, handshake_time }
    }

    /// Serves a browsing client or a reporting server until it leaves.
    pub async fn serve(
        &self,
        arrival: Arrival,
        framing: Framing,
        via: Via,
    ) -> Result<(), Rejection> {
        let Arrival { socket, peer, early_bytes } = arrival;
        let browser = Browser { framing, via, address: peer.address.ip(), reached: peer.reached };
        let mut channel =
            Channel::new(socket, server_link(framing, &peer, Pace::AtOnce), early_bytes);
        let visit = self.converse(&mut channel, browser).await;
        channel.close().await;
        visit
    }

    async fn converse(&self, channel: &mut Channel, visitor: Browser) -> Result<(), Rejection> {
        let mut patience = self.handshake_time;
        let mut refusal_logged = false;
        let silent = |_| Rejection::because("it asked the game list nothing in time");
        while let Some(request) = timeout(patience, channel.receive()).await.map_err(silent)?? {
            patience = IDLE_TIME;
            match request {
                // Every version gets the list, as it did from the original master.
                ToMaster::List { .. } => {
                    let rows = self.rows_for(visitor).await;
                    channel.send(&FromMaster::Count { rows: rows.len() as i16 });
                    for row in rows {
                        channel.send(&FromMaster::Game { row });
                    }
                    channel.flush().await?;
                    sleep(PAUSE_AFTER_LIST).await;
                }
                // A refused server keeps its connection, or it would only come back.
                ToMaster::Report { row } => {
                    let (from, port, now) = (visitor.address, row.port, Instant::now());
                    if let Err(why) = self.registry.lock().report(from, visitor.framing, row, now)
                        && !std::mem::replace(&mut refusal_logged, true)
                    {
                        info!(%from, port, "did not list an outside game: {why}");
                    }
                }
                ToMaster::Withdraw { port } => self.registry.lock().withdraw(visitor.address, port),
                ToMaster::SurveyAnswered | ToMaster::SurveyDeclined => {
                    channel.send(&FromMaster::SurveyDone);
                }
            }
        }
        Ok(())
    }

    async fn rows_for(&self, browser: Browser) -> Vec<Row> {
        let public_address = self.public_address.get().await;
        let mut ours = Vec::new();
        if self.cluster.holds_its_sessions() {
            let sessions = self.sessions.all().into_iter();
            ours.extend(sessions.filter_map(|s| rows::describe(s.listing(), s.address().port())));
        }
        let roster = self.cluster.roster().unwrap_or_default();
        ours.extend(roster.running_elsewhere().filter_map(|(node, session)| {
            let listing = serde_json::from_value(session.listing.clone()).ok()?;
            let host = node.ipv4.map_or(RowHost::Unstated, RowHost::At);
            Some(Row { host, ..rows::describe(listing, session.port)? })
        }));
        ours.retain(|_| self.game_framings.accepts(browser.framing));
        let registry = self.registry.lock();
        browser.rows(public_address, &ours, registry.games(browser.framing, Instant::now()))
    }
}
