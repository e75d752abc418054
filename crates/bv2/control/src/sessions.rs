//! The sessions that exist, running or not.

mod editing;
mod storing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bv2_game::Setup;
use bv2_host::{SessionHandle, SessionId, StartError};
use bv2_map::MapName;
use bv2_wire::Cause;
use tracing::error;

pub(crate) use self::storing::{Settings, read_settings};
use crate::{Control, Error, Feed, PlannedMatch};

const MAX_SESSIONS: usize = 1024;
pub(crate) const DEFAULT_ID: &str = "default";
/// Under this key the store remembers that the default session is not wanted.
const DEFAULT_DELETED: &str = "default-session-deleted";

/// Where a session's settings come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// rejoin made it because there was no other. It is stored once an operator changes anything.
    Default,
    /// A launch script describes it, so changes last only until the session restarts.
    Script(PathBuf),
    /// The database keeps it, with every change.
    Stored,
}

/// A session that this node looks after, running or stopped, as it was at one moment.
#[derive(Debug, Clone)]
pub struct ManagedSession {
    /// Its id, which is unique in the cluster and part of its URLs.
    pub id: SessionId,
    /// Where its settings come from, which decides whether changes are stored.
    pub source: Source,
    /// The way to the running game, or `None` while it is stopped.
    pub running: Option<SessionHandle>,
    /// Why it is not running although it should be.
    pub problem: Option<String>,
    /// Its recent chat and log, which stay live and outlast the session's restarts.
    pub feed: Arc<Feed>,
    /// Its settings as of its last start, stop or change.
    pub setup: Arc<Setup>,
    /// The port that it had before an operator first chose another.
    pub(crate) replaced_port: Option<u16>,
    /// What its script said when it was last read.
    pub(crate) scripted_as: Option<Arc<Setup>>,
    /// The match that a moderator has set up in it, until that is over.
    pub planned: Option<Arc<PlannedMatch>>,
}

impl ManagedSession {
    pub(crate) fn new(id: SessionId, source: Source, setup: Setup) -> Self {
        let (running, problem, feed, replaced_port, planned) = Default::default();
        let scripted_as = setup.scripted.then(|| Arc::new(setup.clone()));
        let setup = setup.into();
        Self { id, source, running, problem, feed, setup, replaced_port, scripted_as, planned }
    }

    /// The way to the running game, or [`Error::Stopped`].
    pub fn handle(&self) -> Result<&SessionHandle, Error> {
        self.running.as_ref().ok_or(Error::Stopped)
    }

    /// Its name without colours, or its id if it was stored with a blank one.
    pub fn title(&self) -> String {
        let name = self.setup.variables.game_name.to_string();
        if name.trim().is_empty() { self.id.to_string() } else { name }
    }

    async fn note_live_setup(&mut self) {
        if let Some(handle) = &self.running
            && let Some(setup) = handle.with(|arena| arena.session().setup()).await
        {
            self.setup = Arc::new(setup);
        }
    }
}

impl Control {
    /// This node's sessions, stopped ones included.
    pub fn sessions(&self) -> Vec<ManagedSession> {
        self.sessions.lock().clone()
    }

    /// Finds one of this node's sessions by its id, in any letter case.
    pub fn session(&self, id: &str) -> Result<ManagedSession, Error> {
        let found = self
            .sessions
            .lock()
            .iter()
            .find(|session| session.id.as_str().eq_ignore_ascii_case(id))
            .cloned();
        found.ok_or_else(|| Error::NoSuchSession(id.into()))
    }

    /// The built-in maps in rotation, with the variables of `bv2.cfg` if there is one.
    pub fn default_setup(&self) -> Setup {
        Setup::standard(self.content().base_variables(), &self.maps())
    }

    /// Whether to make the default session: there is no other, and nobody has deleted it.
    pub async fn needs_default_session(&self) -> Result<bool, Error> {
        let is_alone = self.cluster().roster().is_none_or(|roster| roster.has_no_sessions());
        Ok(is_alone
            && self.sessions().is_empty()
            && self.store.value(DEFAULT_DELETED).await?.is_none())
    }

    /// The settings that a launch script leads to. Nothing is started.
    pub fn read_script(&self, path: &Path) -> Result<Setup, Error> {
        self.content().launch(path, &self.maps()).map_err(Error::Script)
    }

    /// Loads the stored sessions without starting them, and returns the ids of those to
    /// [`Control::resume`]. In a cluster it loads this node's share. Call it first, so that they keep
    /// their ids.
    pub async fn load_sessions(&self) -> Result<Vec<SessionId>, Error> {
        let stored = match self.cluster().roster() {
            Some(roster) => self.claim_share(&roster).await?,
            None => self.store.sessions().await?,
        };
        stored.iter().filter_map(|stored| self.load_session(stored).transpose()).collect()
    }

    /// Loads one stored session, and returns its id if it should be running.
    pub(crate) fn load_session(
        &self,
        stored: &store::StoredSession,
    ) -> Result<Option<SessionId>, Error> {
        let id = SessionId::like(&stored.id, |id| self.session(id).is_ok());
        let Settings { setup, replaced_port, planned } = read_settings(stored)?;
        let session = self.publish(ManagedSession {
            replaced_port,
            planned: planned.map(Arc::new),
            ..ManagedSession::new(id, Source::Stored, setup)
        });
        Ok(stored.running.then_some(session.id))
    }

    /// Starts a stored session. A failure stops nothing else, since the admin page is the way to
    /// mend it. `default_port` is the port of the session that began as the default, unless an
    /// operator has chosen another since it was last changed.
    pub fn resume(&self, id: &SessionId, default_port: Option<u16>) {
        let Ok(mut session) = self.session(id.as_str()) else { return };
        let is_outdated = |port| session.replaced_port.is_some_and(|old| port == old || port == 0);
        if let Some(port) = default_port.filter(|&it| id.as_str() == DEFAULT_ID && !is_outdated(it))
        {
            Arc::make_mut(&mut session.setup).variables.port = port;
            session.replaced_port = None;
        }
        if self.cluster().roster().is_some() {
            return self.launch_on_a_free_port(session);
        }
        if let Err(why) = self.launch(&mut session) {
            error!(session = %id, "cannot start: {why}; change its settings in the admin page");
            self.trouble(format!("the session {id} cannot start: {why}"));
        }
        self.publish(session);
    }

    /// Starts a session that is not stored: a script's, or else the default one.
    pub async fn start_unstored(
        &self,
        script: Option<&Path>,
        setup: Setup,
    ) -> Result<ManagedSession, Error> {
        let _changing = self.changing.lock().await;
        let name = script.map_or(DEFAULT_ID.into(), |path| {
            path.file_stem().unwrap_or_default().to_string_lossy()
        });
        let source = script.map_or(Source::Default, |path| Source::Script(path.into()));
        let mut session = self.draft(&name, source, setup).await?;
        if script.is_some() {
            session.planned = self.scripts_match(&session.id).await?.map(Arc::new);
        }
        self.launch(&mut session)?;
        Ok(self.publish(session))
    }

    /// Starts and stores a new session. Its id is made from its name.
    pub async fn create_session(&self, setup: Setup) -> Result<ManagedSession, Error> {
        let _changing = self.changing.lock().await;
        if self.cluster().is_draining() {
            return Err(Error::Draining);
        }
        // Once another is stored, the default one would not be made again.
        if let Some(default) =
            self.sessions().into_iter().find(|session| session.source == Source::Default)
        {
            self.commit(default).await;
        }
        self.save_all().await.map_err(Error::Backlog)?;
        let mut session =
            self.draft(&setup.variables.game_name.to_string(), Source::Stored, setup).await?;
        self.launch(&mut session)?;
        session.note_live_setup().await;
        if let Err(error) = self.save(&session).await {
            self.host.stop_session(&session.id, Cause::Stopped).await;
            return Err(error.into());
        }
        Ok(self.publish(session))
    }

    /// Stops a session and forgets it. A script's is refused, and the default one is not made again.
    pub async fn delete_session(&self, id: &str) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let session = self.session(id)?;
        if matches!(session.source, Source::Script(_)) {
            return Err(Error::Scripted);
        }
        // An edit that is still on its way must not bring the session back.
        let _turn = self.backlog.pause().await;
        if session.id.as_str() == DEFAULT_ID {
            self.store.put_value(DEFAULT_DELETED, b"1").await?;
        }
        match self.cluster().node_id() {
            Some(node) => self.store.delete_held_session(&node, session.id.as_str()).await?,
            None => self.store.delete_session(session.id.as_str()).await?,
        }
        self.drop_session(&session.id, Cause::Stopped).await;
        Ok(())
    }

    /// Stops a session and takes it off this node. The store is left as it is.
    pub(crate) async fn drop_session(&self, id: &SessionId, cause: Cause) {
        self.host.stop_session(id, cause).await;
        self.sessions.lock().retain(|other| other.id != *id);
    }

    /// Stops a session and drops its players. A stored one stays stopped when the server restarts.
    pub async fn stop_session(&self, id: &str) -> Result<ManagedSession, Error> {
        let _changing = self.changing.lock().await;
        let mut session = self.session(id)?;
        self.halt(&mut session, Cause::Stopped).await;
        Ok(self.commit(session).await)
    }

    /// Starts a session afresh, whether it was running or not. A script is read again.
    pub async fn restart_session(&self, id: &str) -> Result<ManagedSession, Error> {
        let _changing = self.changing.lock().await;
        let mut session = self.session(id)?;
        session.note_live_setup().await;
        let setup = match &session.source {
            Source::Script(path) => self.read_script(path)?,
            Source::Default | Source::Stored => Setup::clone(&session.setup),
        };
        let script = setup.scripted.then(|| Arc::new(setup.clone()));
        let session = self.relaunch(session, setup).await?;
        Ok(self.publish(ManagedSession { scripted_as: script, ..session }))
    }

    /// The map that `setup` would start on.
    pub(crate) fn first_map(&self, setup: &Setup) -> Result<MapName, Error> {
        Ok(setup.first_map(&self.maps())?.name().clone())
    }

    /// Starts a session with other settings. If those fail, it goes on with the ones that it had.
    pub(crate) async fn relaunch(
        &self,
        mut session: ManagedSession,
        setup: Setup,
    ) -> Result<ManagedSession, Error> {
        // Nobody is dropped for settings that cannot be played.
        self.first_map(&setup)?;
        let running_on = session.running.as_ref().map(|handle| handle.address().port());
        let wanted = setup.variables.port;
        if running_on.is_some_and(|port| port != wanted) {
            self.check_port(&session, wanted).and_then(|()| self.host.check_game_port(wanted))?;
        }
        self.halt(&mut session, Cause::Restarting).await;
        let mut before = std::mem::replace(&mut session.setup, Arc::new(setup));
        let Err(error) = self.launch(&mut session) else { return Ok(self.commit(session).await) };
        if let Some(port) = running_on {
            Arc::make_mut(&mut before).variables.port = port;
            session.setup = before;
            let _ = self.launch(&mut session);
        } else {
            session.setup = before;
        }
        self.publish(session);
        Err(error)
    }

    /// A new session, with an id that no other has on any node.
    async fn draft(
        &self,
        name: &str,
        source: Source,
        setup: Setup,
    ) -> Result<ManagedSession, Error> {
        if self.sessions.lock().len() >= MAX_SESSIONS {
            return Err(Error::TooMany { what: "sessions", limit: MAX_SESSIONS });
        }
        let mut refused = Vec::new();
        loop {
            let is_taken = |id: &str| self.session(id).is_ok() || refused.iter().any(|it| it == id);
            let id = SessionId::like(name, is_taken);
            match self.cluster().node_id() {
                Some(node) if !self.store.hold_new_session(&node, id.as_str()).await? => {}
                _ => return Ok(ManagedSession::new(id, source, setup)),
            }
            if source == Source::Default {
                return Err(Error::OnAnotherNode(id.to_string()));
            }
            refused.push(id.to_string());
        }
    }

    pub(crate) fn publish(&self, session: ManagedSession) -> ManagedSession {
        let mut sessions = self.sessions.lock();
        match sessions.iter_mut().find(|other| other.id == session.id) {
            Some(place) => *place = session.clone(),
            None => sessions.push(session.clone()),
        }
        session
    }

    pub(crate) fn launch(&self, session: &mut ManagedSession) -> Result<(), Error> {
        let started = self.check_port(session, session.setup.variables.port).and_then(|()| {
            self.host.start_session(session.id.as_str(), Setup::clone(&session.setup), self.maps())
        });
        session.problem = started.as_ref().err().map(ToString::to_string);
        let handle = started?;
        Arc::make_mut(&mut session.setup).variables.port = handle.address().port();
        session.running = Some(handle);
        Ok(())
    }

    /// A session that can move has its port to itself in the whole cluster, so that
    /// `/bv2/port/<port>` leads to it from every node.
    fn check_port(&self, session: &ManagedSession, port: u16) -> Result<(), StartError> {
        let roster = self.cluster().roster().unwrap_or_default();
        let rival = roster.on_port_elsewhere(port).filter(|&id| id != session.id.as_str());
        match rival.filter(|_| !matches!(session.source, Source::Script(_))) {
            Some(id) => {
                Err(StartError::PortTaken { port, session: SessionId::like(id, |_| false) })
            }
            None => Ok(()),
        }
    }

    async fn halt(&self, session: &mut ManagedSession, cause: Cause) {
        session.note_live_setup().await;
        (session.running, session.problem) = (None, None);
        self.host.stop_session(&session.id, cause).await;
    }
}
