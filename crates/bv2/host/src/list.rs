//! The game list that the Game Browser asks for, and our reports to other people's lists.

mod address;
mod registry;
mod report;
mod rows;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bv2_wire::framing::Pace;
use bv2_wire::master::{FromMaster, Row, RowHost, ToMaster};
use tokio::time::{sleep, timeout};
use tracing::info;

pub(crate) use self::address::PublicAddress;
use self::registry::Registry;
pub(crate) use self::report::report;
use self::rows::Browser;
pub(crate) use self::rows::{Via, is_local, row};
use crate::config::{Config, Framings};
use crate::remote::{Channel, ChannelError};
use crate::sessions::Directory;
use crate::socket::Socket;
use crate::stream::Arrival;

/// A browsing client is silent while it pings the rows, for up to a second each.
const IDLE_TIME: Duration = Duration::from_secs(120);

/// A list is thousands of times the size of the request, so one connection gets few of them.
const PAUSE_AFTER_LIST: Duration = Duration::from_millis(250);

/// Why a visit to the game list was cut short.
#[derive(Debug, thiserror::Error)]
pub(crate) enum VisitError {
    #[error("it asked the game list nothing in time")]
    Silent,
    #[error(transparent)]
    Channel(#[from] ChannelError),
}

#[derive(Debug)]
pub(crate) struct GameList {
    sessions: Arc<Directory>,
    game_framings: Framings,
    pub public_address: PublicAddress,
    registry: Mutex<Registry>,
    handshake_time: Duration,
}

impl GameList {
    pub fn new(config: &Config, sessions: Arc<Directory>, public_address: PublicAddress) -> Self {
        let loopback = IpAddr::from(Ipv4Addr::LOCALHOST);
        let proxied = config.trusted_proxies.iter().any(|range| range.contains(&loopback));
        Self {
            sessions,
            game_framings: config.game_framings,
            public_address,
            registry: Mutex::new(Registry::new(
                config.accept_registrations,
                config.limits,
                !proxied,
            )),
            handshake_time: config.limits.handshake_time(),
        }
    }

    /// Serves a browsing client or a reporting server until it leaves.
    pub async fn serve(&self, arrival: Arrival<Socket>, via: Via) -> Result<(), VisitError> {
        let link = arrival.link(Pace::AtOnce);
        let Arrival { stream, peer, framing, early_bytes } = arrival;
        let browser = Browser { framing, via, address: peer.address.ip(), reached: peer.reached };
        let mut channel = Channel::new(stream, link, early_bytes);

        let visit = self.converse(&mut channel, browser).await;
        channel.close().await;
        visit
    }

    async fn converse(&self, channel: &mut Channel, visitor: Browser) -> Result<(), VisitError> {
        let mut patience = self.handshake_time;
        let mut refusal_logged = false;
        while let Some(request) =
            timeout(patience, channel.receive()).await.map_err(|_| VisitError::Silent)??
        {
            patience = IDLE_TIME;
            match request {
                // Whatever the version: the original master's own check is switched off.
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
                    if let Err(why) = self.registry().report(from, visitor.framing, row, now)
                        && !std::mem::replace(&mut refusal_logged, true)
                    {
                        info!(%from, port, "did not list an outside game: {why}");
                    }
                }
                ToMaster::Withdraw { port } => self.registry().withdraw(visitor.address, port),
                ToMaster::SurveyAnswered | ToMaster::SurveyDeclined => {
                    channel.send(&FromMaster::SurveyDone);
                }
            }
        }
        Ok(())
    }

    async fn rows_for(&self, browser: Browser) -> Vec<Row> {
        let public_address = self.public_address.get().await;
        let (nodes, mut ours) = (&self.sessions.nodes, Vec::new());
        if nodes.lists_own_sessions() {
            let sessions = self.sessions.all().into_iter();
            ours.extend(sessions.filter_map(|s| rows::describe(s.listing(), s.address().port())));
        }
        ours.extend(nodes.elsewhere().into_iter().filter_map(|session| {
            let host = session.ipv4.map_or(RowHost::Unstated, RowHost::At);
            Some(Row { host, ..rows::describe(session.listing, session.port)? })
        }));
        ours.retain(|_| self.game_framings.accepts(browser.framing));
        let registry = self.registry();
        browser.rows(public_address, &ours, registry.games(browser.framing, Instant::now()))
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.registry.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
