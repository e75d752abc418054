//! Takes a command to whoever can carry it out.

use std::sync::Arc;

use bv2_game::bans::Ban;
use bv2_game::command::HostCommand;
use bv2_game::script::Script;
use bv2_game::{Command, Issuer};
use bv2_host::{News, Notice, SessionId, unix_time};
use tracing::warn;

use crate::sessions::find;
use crate::{Control, Error, Source};

/// An in-game admin's connection cannot take much more at once.
const MOST_LINES_TO_AN_ADMIN: usize = 200;

impl Control {
    /// Runs a command with the rights of the server's own console, and returns what it has to say.
    pub async fn execute(&self, id: &SessionId, command: Command) -> Result<Vec<String>, Error> {
        if let Command::Host(command) = command {
            return self.execute_here(id, command).await;
        }
        let mut sessions = self.sessions.lock().await;
        let session = find(&mut sessions, id)?;
        if let Some(handle) = &session.running {
            let answer =
                handle.with(|arena| arena.session_mut().execute(Issuer::Operator, command));
            return Ok(answer.await.ok_or(Error::Stopped)??);
        }
        match command {
            Command::Set(assignment) => assignment.apply(&mut session.setup.variables),
            Command::ForbidVotes => session.setup.votable.clear(),
            Command::Dedicate(map) => {
                let before = std::mem::replace(&mut session.setup.rotation, vec![map]);
                self.launch(session).inspect_err(|_| session.setup.rotation = before)?;
            }
            _ => return Err(Error::Stopped),
        }
        Ok(Vec::new())
    }

    async fn execute_here(
        &self,
        id: &SessionId,
        command: HostCommand,
    ) -> Result<Vec<String>, Error> {
        let line = match command {
            HostCommand::Execute(name) => return self.run_script(id, &name).await,
            HostCommand::ListBans => return Ok(self.list_bans()),
            HostCommand::Ban { subject, name, terms } => {
                self.ban(Ban::new(subject, name, terms, unix_time()))?
            }
            HostCommand::Unban(number) => self.unban(number)?,
            HostCommand::Stop => {
                self.halt(find(&mut self.sessions.lock().await, id)?).await;
                format!("{id} is stopped")
            }
            HostCommand::Restart => {
                let mut sessions = self.sessions.lock().await;
                let session = find(&mut sessions, id)?;
                self.halt(session).await;
                format!("{id} runs on port {}", self.launch(session)?.address().port())
            }
            HostCommand::Quit => {
                self.quit.notify_one();
                "stopping the server".into()
            }
        };
        Ok(vec![line])
    }

    /// The answer is the script's warnings. As at start-up, a bad line does not stop it.
    async fn run_script(&self, id: &SessionId, name: &str) -> Result<Vec<String>, Error> {
        let beside = match &find(&mut self.sessions.lock().await, id)?.source {
            Source::Script(path) => Some(path.clone()),
            Source::Default => None,
        };
        let mut include = |name: &str| self.content.include(beside.as_deref(), name);
        let (file, bytes) = include(name).map_err(|error| Error::Script(name.into(), error))?;
        let Script { commands, mut warnings, .. } = Script::read(&file, &bytes, &mut include);
        for (place, command) in commands {
            if let Err(error) = Box::pin(self.execute(id, command)).await {
                warnings.push(place.warn(format_args!("skipped: {error}")));
            }
        }
        Ok(warnings.iter().map(ToString::to_string).chain([format!("ran {file}")]).collect())
    }

    /// Carries out what sessions pass on from their admins, votes and scripts.
    pub(crate) async fn heed_sessions(self: Arc<Self>) {
        loop {
            let Notice { session: id, news } = self.host.next_notice().await;
            let News::Request { issuer, command } = news else { continue };
            let answer = self.execute_here(&id, command).await.unwrap_or_else(|error| {
                warn!(session = %id, "a command failed: {error}");
                vec![error.to_string()]
            });
            let handle =
                find(&mut self.sessions.lock().await, &id).map(|session| session.running.clone());
            if let (Issuer::Admin(admin), Ok(Some(handle))) = (issuer, handle) {
                let latest = answer.len().saturating_sub(MOST_LINES_TO_AN_ADMIN);
                let tell = handle.with(move |arena| {
                    answer[latest..]
                        .iter()
                        .for_each(|line| arena.session_mut().tell_admin(admin, line));
                });
                tell.await;
            }
        }
    }
}
