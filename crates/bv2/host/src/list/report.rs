//! Keeps one session on one outside master's list, as an original server would.

use std::net::IpAddr;
use std::time::Duration;

use bv2_wire::master::{FromMaster, ToMaster};
use tokio::time::interval;
use tracing::{info, warn};

use super::rows;
use crate::remote::{Channel, DialError, MasterAddress};
use crate::sessions::SessionHandle;

const REPORT_INTERVAL: Duration = Duration::from_secs(20);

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
    async fn send(&mut self, message: &ToMaster) -> Result<(), DialError> {
        let mut channel = match self.channel.take() {
            Some(channel) => channel,
            None => self.master.dial(self.bind).await?,
        };
        channel.send(message);
        channel.flush().await?;
        self.channel = Some(channel);
        Ok(())
    }
}

/// Answers pings and ignores the rest: nothing that a master tells a server is safe to obey.
async fn until_closed(channel: &mut Option<Channel>) {
    let Some(channel) = channel else { return std::future::pending().await };
    while let Ok(Some(_)) = channel.receive::<FromMaster>().await {}
}
