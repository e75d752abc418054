//! Matches that moderators have set up. Each waits with its session's settings until its warm-up is due,
//! so that it outlasts a restart and follows the session to another node.

use std::sync::Arc;
use std::time::Duration;

use bv2_game::command::MatchCommand;
use bv2_game::{Command, CommandError, Issuer, MatchPlan, MatchStatus, SetupError, check_map};
use bv2_host::SessionId;
use serde::{Deserialize, Serialize};

use crate::backlog::Change;
use crate::{Control, Deed, Error, ManagedSession, Source, now};

/// Everyday play goes on until this long before a match's start time.
pub const WARM_UP_SECONDS: i64 = 15 * 60;
/// A warm-up that lasts this long beyond the start time, or beyond the map before it, has been forgotten.
const PATIENCE_SECONDS: i64 = 3 * 3600;

/// A match, and when it is due.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedMatch {
    /// Who plays what, and who has won the maps so far.
    pub plan: MatchPlan,
    /// When its next map may start, in Unix seconds.
    pub starts_at: i64,
}

impl Control {
    /// Sets up a match in a running session that has none.
    pub async fn plan_match(&self, id: &str, mut planned: PlannedMatch) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let mut session = self.session(id)?;
        session.handle()?;
        if let Some(other) = &session.planned {
            return Err(Error::MatchPlanned(other.plan.to_string()));
        }
        let maps = self.maps();
        for name in &mut planned.plan.maps {
            let file =
                maps.get(name.as_str()).ok_or_else(|| SetupError::UnknownMap(name.clone()))?;
            check_map(file, planned.plan.game_type)?;
            name.clone_from(file.name());
        }
        session.planned = Some(Arc::new(planned));
        open_if_due(&session).await?;
        self.commit_match(session).await;
        Ok(())
    }

    /// Returns a session's match, with how it stands if its warm-up has begun.
    pub async fn planned_match(
        &self,
        id: &str,
    ) -> Result<Option<(Arc<PlannedMatch>, Option<MatchStatus>)>, Error> {
        let ManagedSession { planned, running, .. } = self.session(id)?;
        let Some(planned) = planned else { return Ok(None) };
        let Some(game) = running else { return Ok(Some((planned, None))) };
        Ok(Some((planned, game.with(|arena| arena.session().match_status()).await.flatten())))
    }

    /// Calls a session's match off, whether or not it has begun, and returns it.
    pub async fn cancel_match(&self, id: &str) -> Result<Arc<PlannedMatch>, Error> {
        let _changing = self.changing.lock().await;
        let mut session = self.session(id)?;
        let planned = session.planned.take().ok_or(Error::NoMatch)?;
        if let Some(game) = &session.running {
            let cancel = Command::Match(MatchCommand::Cancel);
            // It is refused if the warm-up has not begun.
            game.with(|arena| arena.session_mut().execute(Issuer::Operator, cancel)).await;
        }
        self.commit_match(session).await;
        Ok(planned)
    }

    async fn commit_match(&self, session: ManagedSession) {
        let session = self.commit(session).await;
        if matches!(session.source, Source::Script(_)) {
            self.enqueue(Change::Session(session.id));
            self.save_if_possible().await;
        }
    }

    /// A script's session has no row of its own, so its match is stored apart.
    pub(crate) async fn save_scripts_match(&self, session: &ManagedSession) -> store::Result<()> {
        let json = serde_json::json!(session.planned.as_deref()).to_string();
        self.store.put_value(&key(&session.id), json.as_bytes()).await
    }

    pub(crate) async fn scripts_match(
        &self,
        id: &SessionId,
    ) -> Result<Option<PlannedMatch>, Error> {
        let Some(json) = self.store.value(&key(id)).await? else { return Ok(None) };
        serde_json::from_slice(&json)
            .map_err(|why| Error::Unreadable(format!("match of {id}"), why.to_string()))
    }

    /// Takes in that the match `plan` has gone on to `next`, or is over.
    pub(crate) async fn note_progress(&self, id: &str, plan: u32, next: Option<MatchPlan>) {
        let _changing = self.changing.lock().await;
        if let Ok(mut session) = self.session(id)
            && session.planned.as_ref().is_some_and(|it| it.plan.id == plan)
        {
            session.planned = next.map(|plan| Arc::new(PlannedMatch { plan, starts_at: now() }));
            self.commit_match(session).await;
        }
    }

    pub(crate) async fn keep_appointments_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let due = self
                .sessions
                .lock()
                .iter()
                .filter(|it| it.planned.is_some())
                .map(|it| it.id.clone())
                .collect::<Vec<_>>();
            for id in due {
                if let Err(why) = self.keep_appointment(id.as_str()).await
                    && let Ok(planned) = self.cancel_match(id.as_str()).await
                {
                    let deed = Deed::in_session("cancelled a match", &id, &planned.plan);
                    self.note("rejoin", deed.because(&why));
                    self.trouble(format!("the match {} in {id} is cancelled: {why}", planned.plan));
                }
            }
        }
    }

    /// Opens a session's match if that is due, or says why it has to be called off.
    async fn keep_appointment(&self, id: &str) -> Result<(), String> {
        let Ok(Some((planned, status))) = self.planned_match(id).await else { return Ok(()) };
        let is_live = status.as_ref().is_some_and(|it| it.stage == bv2_game::Stage::Live);
        if !is_live && now() > planned.starts_at + PATIENCE_SECONDS {
            return Err("nobody started it within three hours".into());
        }
        if status.is_some() || now() < planned.starts_at - WARM_UP_SECONDS {
            return Ok(());
        }
        let _changing = self.changing.lock().await;
        let Ok(session) = self.session(id) else { return Ok(()) };
        open_if_due(&session).await.map_err(|why| why.to_string())
    }
}

fn key(session: &SessionId) -> String {
    format!("match-of-{session}")
}

async fn open_if_due(session: &ManagedSession) -> Result<(), CommandError> {
    let (Some(game), Some(planned)) = (&session.running, session.planned.clone()) else {
        return Ok(());
    };
    let wait = planned.starts_at - now();
    let open = game.with(move |arena| {
        // The news that it is over may still be on its way here.
        if wait > WARM_UP_SECONDS || arena.session().has_opened(planned.plan.id) {
            return Ok(());
        }
        let (plan, seconds_to_start) = (Box::new(planned.plan.clone()), wait.max(0) as u32);
        let open = Command::Match(MatchCommand::Open { plan, seconds_to_start });
        arena.session_mut().execute(Issuer::Operator, open).map(drop)
    });
    open.await.unwrap_or(Ok(()))
}
