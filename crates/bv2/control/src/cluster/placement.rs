//! Acting on each roster: taking in bans and maps, taking over sessions, and handing them on.

use std::sync::Arc;
use std::time::Duration;

use bv2_host::{ListenError, SessionId, StartError};
use tracing::{error, info, warn};

use super::Roster;
use crate::sessions::DEFAULT_ID;
use crate::{Control, Error, ManagedSession, Source, lock};

/// How long a drained session's players get to see the final scores.
const TIME_FOR_SCORES: Duration = Duration::from_secs(5);
/// How far above its own port a session looks for a free one on its new node.
const PORTS_TRIED: u16 = 1024;

impl Control {
    pub(super) async fn follow_rosters(self: Arc<Self>) {
        let membership = self.membership();
        let mut rosters = membership.roster.subscribe();
        let (mut followed, mut complaint) = (Arc::new(Roster::default()), None);
        loop {
            let roster = Arc::clone(&rosters.borrow_and_update());
            let shared = self.follow_store(&roster, &followed).await;
            if shared.is_ok() {
                followed = Arc::clone(&roster);
            }
            let problem = shared.and(self.place(&roster).await).err().map(|it| it.to_string());
            if let Some(problem) = problem.as_ref().filter(|_| problem != complaint) {
                warn!("this node is behind the cluster for now: {problem}");
            }
            complaint = problem;
            membership.settled.send_replace(roster.asked_at);
            let _ = rosters.changed().await;
        }
    }

    /// Takes in what other nodes have stored.
    async fn follow_store(&self, roster: &Roster, before: &Roster) -> Result<(), Error> {
        let after_outage = roster.outages != before.outages;
        if after_outage || roster.bans_edition != before.bans_edition {
            self.read_bans().await?;
        }
        if roster.maps_edition != before.maps_edition {
            self.read_maps().await?;
        }
        if after_outage {
            let _changing = self.changing.lock().await;
            for session in self.sessions().into_iter().filter(|it| it.source == Source::Stored) {
                // This finds out whether it was deleted, although the answer was lost.
                self.commit(session).await;
            }
        }
        Ok(())
    }

    async fn place(&self, roster: &Roster) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let Some(this) = roster.this().filter(|it| Some(&it.id) == self.node_id().as_ref()) else {
            return Ok(());
        };
        let is_draining = self.host.nodes().is_draining();
        // A session that failed to start leaves its id held.
        for id in this.sessions.iter().filter(|id| self.session(id).is_err()) {
            if is_draining || !roster.stored_sessions.contains(id) {
                self.store.release_session(&this.id, id).await?;
            }
        }
        for session in self.sessions() {
            match session.source {
                _ if is_draining => self.hand_on(&this.id, session).await?,
                // Once another is stored, the default one would not be made again.
                Source::Default if !roster.stored_sessions.is_empty() => {
                    self.commit(session).await;
                }
                Source::Script(_) if !this.sessions.iter().any(|id| id == session.id.as_str()) => {
                    self.hold_again(&this.id, &session.id).await?;
                }
                _ => {}
            }
        }
        if is_draining { Ok(()) } else { self.take_over(&this.id, roster).await }
    }

    async fn take_over(&self, node: &str, roster: &Roster) -> Result<(), Error> {
        for stored in self.claim_share(roster).await? {
            info!(session = stored.id, "taking over");
            match self.load_session(&stored) {
                Ok(Some(id)) => self.launch_on_a_free_port(self.session(id.as_str())?),
                Ok(None) => {}
                Err(why) => error!("{why}"),
            }
        }
        let config = &self.membership().config;
        if config.makes_default
            && self.needs_default_session().await?
            && self.store.hold_new_session(node, DEFAULT_ID).await?
        {
            let mut setup = self.default_setup();
            setup.variables.port = config.default_port.unwrap_or(setup.variables.port);
            let id = SessionId::like(DEFAULT_ID, |_| false);
            self.launch_on_a_free_port(ManagedSession::new(id, Source::Default, setup));
        }
        Ok(())
    }

    /// The stored sessions that are this node's from now on, and are not loaded yet.
    pub(crate) async fn claim_share(
        &self,
        roster: &Roster,
    ) -> Result<Vec<store::StoredSession>, Error> {
        let (node, mut claimed) = (self.node_id().unwrap_or_default(), Vec::new());
        for id in roster.share().into_iter().filter(|id| self.session(id).is_err()) {
            claimed.extend(self.store.hold_stored_session(&node, id).await?);
        }
        Ok(claimed)
    }

    /// Its port was free on its last node, but may not be here.
    pub(crate) fn launch_on_a_free_port(&self, mut session: ManagedSession) {
        let own_port = session.setup.variables.port;
        for port in own_port..=own_port.saturating_add(PORTS_TRIED) {
            Arc::make_mut(&mut session.setup).variables.port = port;
            match self.launch(&mut session) {
                Err(Error::Start(
                    StartError::PortTaken { .. } | StartError::Listen(ListenError::Busy(..)),
                )) => continue,
                Err(why) => error!(session = %session.id, "cannot start: {why}"),
                Ok(()) if port == own_port => {}
                Ok(()) => {
                    warn!(session = %session.id, "port {own_port} is in use here; taking {port}")
                }
            }
            break;
        }
        self.publish(session);
        self.membership().hurry.notify_one();
    }

    /// For a script's session, which ran on while this node had no lease.
    async fn hold_again(&self, node: &str, id: &SessionId) -> Result<(), Error> {
        if !self.store.hold_new_session(node, id.as_str()).await? {
            warn!(session = %id, "stopping: another node has a session of this name by now");
            self.drop_session(id).await;
        }
        Ok(())
    }

    /// Lets go of a session, unless people are in the middle of a match there.
    async fn hand_on(&self, node: &str, session: ManagedSession) -> Result<(), Error> {
        let id = session.id.clone();
        let is_over = (lock(&self.membership().games_over).get(&id))
            .is_some_and(|ended| ended.elapsed() >= TIME_FOR_SCORES);
        if let (Some(handle), false) = (&session.running, is_over)
            && handle.with(|arena| arena.session().listing().players > 0).await == Some(true)
        {
            return Ok(());
        }
        self.commit(session).await;
        self.save_all().await.map_err(Error::Backlog)?;
        self.drop_session(&id).await;
        info!(session = %id, "handed on");
        Ok(self.store.release_session(node, id.as_str()).await?)
    }
}
