//! Takes a command to whoever can carry it out.

use anyhow::Context;
use bv2_game::bans::{Ban, Terms};
use bv2_game::command::{HostCommand, Target};
use bv2_game::script::Script;
use bv2_game::{Command, CommandError, Issuer, Setup};
use bv2_host::unix_time;
use bv2_wire::Text;

use crate::bans::describe;
use crate::{Control, Error, LineKind, Session, Source};

impl Control {
    /// Runs a typed line, and enters it in the audit log and the session's feed.
    pub async fn console(&self, actor: &str, id: &str, line: &Text) -> Result<Vec<String>, Error> {
        let command = Command::parse(line).map_err(CommandError::from)?;
        let summary = self.summarise(id, &command, line).await;
        let lifted = match &command {
            Command::Host(command) => self.ban_lifted_by(command),
            _ => None,
        };
        let only_prints =
            matches!(command, Command::Show(_) | Command::Host(HostCommand::ListBans));
        let answer = self.execute(actor, id, command).await?;
        if let (false, Ok(session)) = (only_prints, self.session(id)) {
            session.feed.add(LineKind::Console, format!("{actor} ran: {summary}"));
            let lifted = lifted.map_or(String::new(), |ban| format!(" {ban}"));
            let detail = format!("{}: {summary}{lifted}", session.id);
            self.audit(actor, "ran a command", &detail).await?;
        }
        Ok(answer)
    }

    /// Ask before the command runs, while the players that it is about are still there.
    async fn summarise(&self, id: &str, command: &Command, line: &Text) -> String {
        let summary = command.summary(line);
        let Ok(Session { running: Some(handle), .. }) = self.session(id) else { return summary };
        let (plain, command) = (summary.clone(), command.clone());
        let named = handle.with(move |arena| arena.session().with_names(&plain, &command));
        named.await.unwrap_or(summary)
    }

    /// For the audit log, since a ban's number passes to the next one.
    pub(crate) fn ban_lifted_by(&self, command: &HostCommand) -> Option<String> {
        let HostCommand::Unban(number) = command else { return None };
        let Ban { subject, name, .. } = self.bans().into_iter().nth(*number)?.ban;
        Some(if name.is_empty() { subject.to_string() } else { format!("{subject} ({name})") })
    }

    /// Runs a command with the rights of the server's own console, and returns what it has to say.
    pub async fn execute(
        &self,
        actor: &str,
        id: &str,
        command: Command,
    ) -> Result<Vec<String>, Error> {
        match command {
            Command::Host(command) => self.execute_here(actor, id, command).await,
            Command::Ban { target, terms } => self.ban_players(actor, id, target, terms).await,
            command => self.execute_in_session(id, command).await,
        }
    }

    async fn execute_in_session(&self, id: &str, command: Command) -> Result<Vec<String>, Error> {
        let changing = self.changing.lock().await;
        let session = self.session(id)?;
        if let Some(handle) = &session.running {
            let answer =
                handle.with(|arena| arena.session_mut().execute(Issuer::Operator, command));
            let answer = answer.await.ok_or(Error::Stopped)??;
            self.save_changes(session).await?;
            return Ok(answer);
        }
        match command {
            Command::Dedicate(map) => {
                let mut setup =
                    Setup { rotation: vec![map.clone()], ..Setup::clone(&session.setup) };
                // Checked alone, since a rotation passes over a map that cannot be played.
                self.first_map(&setup)?;
                let others = session.setup.rotation.iter().filter(|&other| *other != map);
                setup.rotation.extend(others.cloned());
                self.relaunch(session, setup).await?;
            }
            Command::Set(_)
            | Command::AddMap(_)
            | Command::AllowVote(_)
            | Command::ForbidVotes
            | Command::OpenTeams(_)
            | Command::CloseTeams
            | Command::Bots(_)
            | Command::Record(_) => {
                drop(changing);
                self.edit_session(id, None, vec![command]).await?;
            }
            _ => return Err(Error::Stopped),
        }
        Ok(Vec::new())
    }

    /// Done here and not by the session, so that the answer waits until the bans are stored.
    async fn ban_players(
        &self,
        actor: &str,
        id: &str,
        target: Target,
        terms: Terms,
    ) -> Result<Vec<String>, Error> {
        let session = self.session(id)?;
        let players = session.handle()?.with(move |arena| arena.session().players(&target));
        let mut lines = Vec::new();
        for player in players.await.ok_or(Error::Stopped)?? {
            let Some(address) = player.address else { continue };
            let ban = Ban::new(address.into(), player.name.to_string(), terms.clone(), unix_time());
            let banned = self.ban(actor, ban).await;
            let kick = Command::Kick(Target::Connections(vec![player.net_id]));
            // They may have left meanwhile.
            session
                .handle()?
                .with(|arena| arena.session_mut().execute(Issuer::Operator, kick))
                .await;
            lines.push(format!("banned {}", describe(&banned?.ban)));
        }
        match lines.is_empty() {
            true => {
                Err(CommandError::Unsuitable("a bot cannot be banned; send the bots away instead")
                    .into())
            }
            false => Ok(lines),
        }
    }

    pub(crate) async fn execute_here(
        &self,
        actor: &str,
        id: &str,
        command: HostCommand,
    ) -> Result<Vec<String>, Error> {
        let line = match command {
            HostCommand::Execute(name) => return self.run_script(actor, id, &name).await,
            HostCommand::ListBans if self.bans().is_empty() => "(none)".into(),
            HostCommand::ListBans => {
                let bans = self.bans().into_iter().enumerate();
                return Ok(bans
                    .map(|(number, entry)| format!("[{number:02}] {}", describe(&entry.ban)))
                    .collect());
            }
            HostCommand::Ban { subject, name, terms } => {
                let entry = self.ban(actor, Ban::new(subject, name, terms, unix_time())).await?;
                format!("banned {}", describe(&entry.ban))
            }
            HostCommand::Unban(number) => {
                let entry = self.bans().into_iter().nth(number).ok_or(Error::NoSuchBan)?;
                format!("lifted the ban on {}", self.unban(&entry.id).await?.ban.subject)
            }
            HostCommand::Stop => format!("{} is stopped", self.stop_session(id).await?.id),
            HostCommand::Restart => {
                format!(
                    "{id} runs on port {}",
                    self.restart_session(id).await?.setup.variables.port
                )
            }
            HostCommand::Quit => {
                self.quit.notify_one();
                "stopping the server".into()
            }
        };
        Ok(vec![line])
    }

    /// The answer is the script's warnings. As at start-up, a bad line does not stop it.
    async fn run_script(&self, actor: &str, id: &str, name: &str) -> Result<Vec<String>, Error> {
        let beside = match self.session(id)?.source {
            Source::Script(path) => Some(path),
            Source::Default | Source::Stored => None,
        };
        let mut include = |name: &str| self.content.include(beside.as_deref(), name);
        let found = include(name).with_context(|| format!("cannot read the script {name:?}"));
        let (file, bytes) = found.map_err(Error::Script)?;
        let Script { commands, mut warnings, .. } = Script::read(&file, &bytes, &mut include);
        for (place, command) in commands {
            if let Err(error) = Box::pin(self.execute(actor, id, command)).await {
                warnings.push(place.warn(format_args!("skipped: {error}")));
            }
        }
        Ok(warnings.iter().map(ToString::to_string).chain([format!("ran {file}")]).collect())
    }
}
