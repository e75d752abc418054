//! Changing a session's settings, which are first tried on a session that nobody plays.

use std::sync::Arc;

use bv2_game::variables::{Assignment, Value};
use bv2_game::{Command, CommandError, Issuer, Setup};
use bv2_map::MapName;

use super::ManagedSession;
use crate::{Control, Error};

impl Control {
    /// Changes a session's settings, all of them or none. Only a new port restarts it.
    pub async fn edit_session(
        &self,
        id: &str,
        port: Option<u16>,
        changes: Vec<Command>,
    ) -> Result<ManagedSession, Error> {
        self.edit_session_if(id, port, changes, |_| true).await
    }

    /// The same, but [`store::Error::Stale`] unless the session `is_as_seen` by whoever chose the changes.
    pub async fn edit_session_if(
        &self,
        id: &str,
        port: Option<u16>,
        mut changes: Vec<Command>,
        is_as_seen: impl FnOnce(&ManagedSession) -> bool,
    ) -> Result<ManagedSession, Error> {
        let _changing = self.changing.lock().await;
        let mut session = self.session(id)?;
        session.note_live_setup().await;
        if !is_as_seen(&session) {
            return Err(store::Error::Stale.into());
        }
        // Only the game type can be refused for the map in play, so it goes before anything is done.
        let game_type = changes.extract_if(.., |change| sets_game_type(change)).last();
        changes.splice(..0, game_type);
        let mut setup = self.rehearse(&session.setup, &changes)?;
        setup.variables.port = port.unwrap_or(setup.variables.port);

        match &session.running {
            Some(handle) if port.is_some_and(|port| port != handle.address().port()) => {
                return self.relaunch(session, setup).await;
            }
            Some(handle) => {
                // The console may have named another port for the next start.
                let port = port.filter(|&port| port != session.setup.variables.port);
                let port =
                    port.and_then(|port| Assignment::new("sv_port", Value::Int(port.into())).ok());
                changes.extend(port.map(Command::Set));
                let map = self.first_map(&setup)?;
                let applied = handle.with(move |arena| apply(arena.session_mut(), changes, &map));
                applied.await.ok_or(Error::Stopped)??;
            }
            None => session.setup = Arc::new(setup),
        }
        Ok(self.commit(session).await)
    }

    /// The settings that `changes` would lead to, if they could be played.
    pub fn rehearse(&self, setup: &Setup, changes: &[Command]) -> Result<Setup, Error> {
        let mut setup = setup.clone();
        let mut rest = Vec::new();
        for change in changes {
            match change {
                Command::Set(assignment) => assignment.apply(&mut setup.variables),
                Command::SetRotation(names) => {
                    setup.rotation.clone_from(names);
                    rest.push(change);
                }
                _ => rest.push(change),
            }
        }
        let mut rehearsal = bv2_game::Session::new(&setup, self.maps(), 0)?;
        for change in rest {
            rehearsal.execute(Issuer::Operator, change.clone())?;
        }
        Ok(rehearsal.setup())
    }
}

fn sets_game_type(change: &Command) -> bool {
    matches!(change, Command::Set(set) if set.variable().name == "sv_gameType")
}

/// Applies the changes, and moves to `suitable_map` if the map in play cannot host a new game type.
fn apply(
    game: &mut bv2_game::Session,
    changes: Vec<Command>,
    suitable_map: &MapName,
) -> Result<(), CommandError> {
    for change in changes {
        match game.execute(Issuer::Operator, change.clone()) {
            Err(CommandError::Map(_)) if sets_game_type(&change) => {
                game.execute(Issuer::Operator, Command::ChangeMap(Some(suitable_map.clone())))?;
                game.execute(Issuer::Operator, change)?;
            }
            answer => drop(answer?),
        }
    }
    Ok(())
}
