//! Keeps one session on one outside master's list, as an original server would.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::body::Body;
use bv2_wire::framing::{Link, Pace};
use bv2_wire::master::{FromMaster, ToMaster};
use hyper::upgrade::Parts;
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{interval, timeout};
use tracing::{info, warn};
use tungstenite::handshake::client::generate_key;

use super::address::MasterAddress;
use super::channel::{Channel, ChannelError};
use super::rows;
use crate::sessions::SessionHandle;

const REPORT_INTERVAL: Duration = Duration::from_secs(20);
const CONNECT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
enum ReportError {
    #[error("{0}")]
    Lookup(String),
    #[error("it did not answer in time")]
    TooSlow,
    #[error("it answered {0} instead of opening a WebSocket")]
    NoUpgrade(StatusCode),
    #[error(transparent)]
    Request(#[from] hyper::http::Error),
    #[error(transparent)]
    Http(#[from] hyper::Error),
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reports until the session stops, then withdraws it. `bind` is the address that it listens on.
pub(crate) async fn report(session: SessionHandle, master: MasterAddress, bind: Option<IpAddr>) {
    let mut reporter = Reporter { master, bind, channel: None, listed: false, working: None };
    tokio::select! {
        () = reporter.keep_listed(&session) => {}
        () = session.stopped() => {}
    }
    reporter.withdraw(&session).await;
}

#[derive(Debug)]
struct Reporter {
    master: MasterAddress,
    bind: Option<IpAddr>,
    channel: Option<Channel>,
    /// Whether the master may have a row of ours.
    listed: bool,
    /// Whether the last report went out. Only a change is logged.
    working: Option<bool>,
}

impl Reporter {
    async fn keep_listed(&mut self, session: &SessionHandle) {
        let mut reports = interval(REPORT_INTERVAL);
        reports.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                _ = reports.tick() => self.report(session).await,
                () = until_closed(&mut self.channel) => self.channel = None,
            }
        }
    }

    async fn report(&mut self, session: &SessionHandle) {
        let Some(row) = rows::describe(session.listing(), session.address().port()) else {
            return self.withdraw(session).await;
        };
        let sent = self.send(&ToMaster::Report { row }).await;
        self.listed |= sent.is_ok();
        if self.working.replace(sent.is_ok()) != Some(sent.is_ok()) {
            let (session, master) = (session.id(), &self.master);
            match sent {
                Ok(()) => info!(%session, "reporting to {master}"),
                Err(why) => warn!(%session, "cannot report to {master} yet: {why}"),
            }
        }
    }

    async fn withdraw(&mut self, session: &SessionHandle) {
        if self.listed
            && let Err(why) =
                self.send(&ToMaster::Withdraw { port: session.address().port() }).await
        {
            warn!(session = %session.id(), "cannot withdraw from {}: {why}", self.master);
        }
        self.listed = false;
        if let Some(channel) = self.channel.take() {
            channel.close().await;
        }
    }

    /// A failure drops the connection, so that the next message makes a new one.
    async fn send(&mut self, message: &ToMaster) -> Result<(), ReportError> {
        let mut channel = match self.channel.take() {
            Some(channel) => channel,
            None => {
                timeout(CONNECT_TIME, self.connect()).await.map_err(|_| ReportError::TooSlow)??
            }
        };
        channel.send(message);
        channel.flush().await?;
        self.channel = Some(channel);
        Ok(())
    }

    async fn connect(&self) -> Result<Channel, ReportError> {
        // The master lists the address that we come from: IPv4, and one that the session is on.
        let address = self.master.host.ipv4().await.map_err(ReportError::Lookup)?;
        let socket = TcpSocket::new_v4()?;
        if let Some(ours @ IpAddr::V4(_)) = self.bind {
            socket.bind(SocketAddr::new(ours, 0))?;
        }
        let stream = socket.connect((address, self.master.port).into()).await?;
        stream.set_nodelay(true)?;
        match &self.master.websocket_path {
            Some(path) => self.upgrade(stream, path).await,
            None => Ok(Channel::new(stream, Link::babonet_client(Pace::AtOnce), Vec::new())),
        }
    }

    async fn upgrade(&self, stream: TcpStream, path: &str) -> Result<Channel, ReportError> {
        let request = Request::get(path)
            .header(header::HOST, format!("{}:{}", self.master.host, self.master.port))
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key())
            .body(Body::empty())?;
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        let exchange = async {
            let response = sender.send_request(request).await?;
            match response.status() {
                StatusCode::SWITCHING_PROTOCOLS => Ok(hyper::upgrade::on(response).await?),
                status => Err(ReportError::NoUpgrade(status)),
            }
        };
        let (upgraded, ()) =
            tokio::try_join!(exchange, async { Ok(connection.with_upgrades().await?) })?;
        let Parts { io, read_buf, .. } =
            upgraded.downcast::<TokioIo<TcpStream>>().expect("hyper returns what it was given");
        Ok(Channel::new(io.into_inner(), Link::websocket_client(), read_buf.to_vec()))
    }
}

/// Answers pings and ignores the rest: nothing that a master tells a server is safe to obey.
async fn until_closed(channel: &mut Option<Channel>) {
    let Some(channel) = channel else { return std::future::pending().await };
    while let Ok(Some(_)) = channel.receive::<FromMaster>().await {}
}
