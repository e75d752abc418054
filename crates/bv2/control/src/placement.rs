//! Acting on each of the cluster's rosters: taking in bans and maps, taking over sessions, and handing them on.

use std::net::Ipv4Addr;
use std::sync::Arc;

use bv2_host::{SessionHandle, SessionId, StartError};
use bv2_wire::Cause;
use cluster::{Roster, RunningSession, Workload};
use edge::ListenError;
use tracing::{error, info, warn};

use crate::sessions::DEFAULT_ID;
use crate::upkeep::is_in_play;
use crate::{Control, Error, ManagedSession, Source};

/// How far above its own port a session looks for a free one on its new node.
const PORTS_TRIED: u16 = 1024;

/// The default session, for a node that makes it when the cluster has no session at all.
#[derive(Clone, Copy, Debug)]
pub struct DefaultSession {
    /// `--game-port`, which overrides its port on this node.
    pub port: Option<u16>,
}

impl Workload for Control {
    fn running(&self) -> Vec<RunningSession> {
        let describe = |it: SessionHandle| RunningSession {
            id: it.id().to_string(),
            port: it.address().port(),
            players: it.listing().players.into(),
            listing: serde_json::json!(it.listing()),
        };
        self.sessions().into_iter().filter_map(|session| session.running).map(describe).collect()
    }

    fn public_ipv4(&self) -> Option<Ipv4Addr> {
        self.host.known_public_ipv4()
    }

    async fn give_up(&self) {
        let stored =
            || self.sessions().into_iter().filter(|it| !matches!(it.source, Source::Script(_)));
        // They stop first, since a change that waits for the database may hold the lock for a while.
        for session in stored() {
            self.host.stop_session(&session.id, Cause::Restarting).await;
        }
        let _changing = self.changing.lock().await;
        for session in stored() {
            self.drop_session(&session.id, Cause::Restarting).await;
        }
    }
}

impl Control {
    /// From now on, takes over sessions that have no node, and other nodes' bans and maps.
    pub fn follow_cluster(self: &Arc<Self>, default: Option<DefaultSession>) {
        self.spawn(Arc::clone(self).follow_rosters(default));
    }

    async fn follow_rosters(self: Arc<Self>, default: Option<DefaultSession>) {
        let (mut roster, mut followed) = (Arc::<Roster>::default(), Arc::<Roster>::default());
        let mut complaint = None;
        loop {
            roster = self.cluster().roster_after(&roster).await;
            let shared = self.follow_store(&roster, &followed).await;
            if shared.is_ok() {
                followed = Arc::clone(&roster);
            }
            let problem =
                shared.and(self.place(&roster, default).await).err().map(|it| it.to_string());
            if let Some(problem) = problem.as_ref().filter(|_| problem != complaint) {
                warn!("this node is behind the cluster for now: {problem}");
            }
            complaint = problem;
            self.cluster().acted_on(&roster);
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

    async fn place(&self, roster: &Roster, default: Option<DefaultSession>) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let Some(this) =
            roster.this().filter(|it| Some(&it.id) == self.cluster().node_id().as_ref())
        else {
            return Ok(());
        };
        let is_draining = self.cluster().is_draining();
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
        if is_draining { Ok(()) } else { self.take_over(&this.id, roster, default).await }
    }

    async fn take_over(
        &self,
        node: &str,
        roster: &Roster,
        default: Option<DefaultSession>,
    ) -> Result<(), Error> {
        for stored in self.claim_share(roster).await? {
            info!(session = stored.id, "taking over");
            match self.load_session(&stored) {
                Ok(Some(id)) => self.launch_on_a_free_port(self.session(id.as_str())?),
                Ok(None) => {}
                Err(why) => error!("{why}"),
            }
        }
        if let Some(DefaultSession { port }) = default
            && self.needs_default_session().await?
            && self.store.hold_new_session(node, DEFAULT_ID).await?
        {
            let mut setup = self.default_setup();
            setup.variables.port = port.unwrap_or(setup.variables.port);
            let id = SessionId::like(DEFAULT_ID, |_| false);
            self.launch_on_a_free_port(ManagedSession::new(id, Source::Default, setup));
        }
        Ok(())
    }

    /// Claims this node's share of the stored sessions, and returns those that are not loaded yet.
    pub(crate) async fn claim_share(
        &self,
        roster: &Roster,
    ) -> Result<Vec<store::StoredSession>, Error> {
        let (node, mut claimed) = (self.cluster().node_id().unwrap_or_default(), Vec::new());
        for id in roster.share().into_iter().filter(|id| self.session(id).is_err()) {
            claimed.extend(self.store.hold_stored_session(&node, id).await?);
        }
        Ok(claimed)
    }

    /// Starts a session whose port was free on its last node, but may not be here.
    pub(crate) fn launch_on_a_free_port(&self, mut session: ManagedSession) {
        let own_port = session.setup.variables.port;
        for port in own_port..=own_port.saturating_add(PORTS_TRIED) {
            Arc::make_mut(&mut session.setup).variables.port = port;
            match self.launch(&mut session) {
                Err(Error::Start(
                    StartError::PortTaken { .. } | StartError::Listen(ListenError::Busy(..)),
                )) => continue,
                Err(why) => {
                    error!(session = %session.id, "cannot start: {why}");
                    self.trouble(format!("the session {} cannot start: {why}", session.id));
                }
                Ok(()) if port == own_port => {}
                Ok(()) => {
                    warn!(session = %session.id, "port {own_port} is in use here; taking {port}")
                }
            }
            break;
        }
        self.publish(session);
        self.cluster().hurry();
    }

    /// Claims the id of a script's session, which ran on while this node had no lease.
    async fn hold_again(&self, node: &str, id: &SessionId) -> Result<(), Error> {
        if !self.store.hold_new_session(node, id.as_str()).await? {
            warn!(session = %id, "stopping: another node has a session of this name by now");
            self.drop_session(id, Cause::Stopped).await;
        }
        Ok(())
    }

    /// Lets go of a session, unless people are in the middle of a match there.
    async fn hand_on(&self, node: &str, session: ManagedSession) -> Result<(), Error> {
        let id = session.id.clone();
        if let Some(game) = &session.running
            && is_in_play(game).await
        {
            return Ok(());
        }
        self.commit(session).await;
        self.save_all().await.map_err(Error::Backlog)?;
        self.drop_session(&id, Cause::Restarting).await;
        info!(session = %id, "handed on");
        Ok(self.store.release_session(node, id.as_str()).await?)
    }
}
