//! Takes a command to whoever can carry it out.

use anyhow::Context;
use bv2_game::bans::Terms;
use bv2_game::command::{HostCommand, Target};
use bv2_game::script::Script;
use bv2_game::{Command, CommandError, Issuer, PlayerView, Setup};
use bv2_wire::Text;

use crate::{Actor, BanEntry, Control, Deed, Error, LineKind, ManagedSession, Source};

const MOST_BANS_LISTED: usize = 500;

impl Control {
    /// Runs a typed line, and enters it in the audit log and the session's feed.
    pub async fn console(&self, actor: &str, id: &str, line: &Text) -> Result<Vec<String>, Error> {
        let command = Command::parse(line).map_err(CommandError::from)?;
        let summary = self.summarise(id, &command, line).await;
        let only_prints =
            matches!(command, Command::Show(_) | Command::Host(HostCommand::ListBans));
        let answer = self.execute(actor, id, command).await?;
        if let (false, Ok(session)) = (only_prints, self.session(id)) {
            session.feed.add(LineKind::Console, format!("{actor} ran: {summary}"));
            self.audit(actor, Deed::in_session("ran a command", &session.id, summary)).await?;
        }
        Ok(answer)
    }

    /// Describes a command with its players' names. Call it first, while those players are still there.
    async fn summarise(&self, id: &str, command: &Command, line: &Text) -> String {
        let summary = command.summary(line);
        let Ok(ManagedSession { running: Some(handle), .. }) = self.session(id) else {
            return summary;
        };
        let (plain, command) = (summary.clone(), command.clone());
        let named = handle.with(move |arena| arena.session().with_names(&plain, &command));
        named.await.unwrap_or(summary)
    }

    /// Runs a command with the rights of the server's own console, and returns what it has to say.
    pub async fn execute(
        &self,
        actor: &str,
        id: &str,
        command: Command,
    ) -> Result<Vec<String>, Error> {
        match command {
            Command::Host(command) => self.execute_here(actor.into(), id, command).await,
            Command::Ban { target, terms } => self.ban_players(actor, id, target, terms).await,
            Command::Dismiss { target, banned, reason } => {
                let reason = self.reason_for_players(&reason);
                self.execute_in_session(id, Command::Dismiss { target, banned, reason }).await
            }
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
            self.save_changes(session).await;
            return Ok(answer);
        }
        match command {
            Command::Dedicate(map) => {
                let mut setup =
                    Setup { rotation: vec![map.clone()], ..Setup::clone(&session.setup) };
                // The map is checked alone, since a rotation passes over a map that cannot be played.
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

    /// Bans players here and not in the session, which has forgotten a player who has just left.
    async fn ban_players(
        &self,
        actor: &str,
        id: &str,
        target: Target,
        terms: Terms,
    ) -> Result<Vec<String>, Error> {
        let mut lines = Vec::new();
        for player in self.players(id, target).await? {
            let Some(address) = player.address else { continue };
            let ban =
                self.ban(actor.into(), address.into(), player.name.to_string(), terms.clone());
            lines.push(format!("banned {}", ban.await?.describe()));
        }
        match lines.is_empty() {
            true => {
                Err(CommandError::Unsuitable("a bot cannot be banned; send the bots away instead")
                    .into())
            }
            false => Ok(lines),
        }
    }

    /// A session's players who match `target`. A connection also finds one who has left lately.
    pub async fn players(&self, id: &str, target: Target) -> Result<Vec<PlayerView>, Error> {
        let (session, wanted) = (self.session(id)?, target.clone());
        let present = session.handle()?.with(move |arena| arena.session().players(&wanted));
        match (present.await.ok_or(Error::Stopped)?, target) {
            (Err(gone), Target::Connections(ids)) => {
                let visitors = ids.into_iter().map(|id| session.feed.visitor(id));
                Ok(visitors.collect::<Option<_>>().ok_or(gone)?)
            }
            (present, _) => Ok(present?),
        }
    }

    pub(crate) async fn execute_here(
        &self,
        actor: Actor<'_>,
        id: &str,
        command: HostCommand,
    ) -> Result<Vec<String>, Error> {
        let line = match command {
            HostCommand::Execute(name) => return self.run_script(actor.name, id, &name).await,
            HostCommand::ListBans => return Ok(self.with_bans(list_bans)),
            HostCommand::Ban { subject, name, terms } => {
                format!("banned {}", self.ban(actor, subject, name, terms).await?.describe())
            }
            HostCommand::Unban(number) => {
                let entry = self.with_bans(|bans| bans.get(number).cloned());
                let lifted = self.unban(actor.name, &entry.ok_or(Error::NoSuchBan)?.id)?;
                format!("lifted the ban on {}", lifted.ban.subject)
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

    /// Runs a script and returns its warnings. As at start-up, a bad line does not stop it.
    async fn run_script(&self, actor: &str, id: &str, name: &str) -> Result<Vec<String>, Error> {
        let beside = match self.session(id)?.source {
            Source::Script(path) => Some(path),
            Source::Default | Source::Stored => None,
        };
        let mut include = |name: &str| self.content().include(beside.as_deref(), name);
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

fn list_bans(bans: &[BanEntry]) -> Vec<String> {
    let older = bans.len().saturating_sub(MOST_BANS_LISTED);
    let lines = bans.iter().enumerate().skip(older);
    let lines = lines.map(|(number, entry)| format!("[{number:02}] {}", entry.describe()));
    let remark = match older {
        0 => bans.is_empty().then(|| "(none)".into()),
        _ => Some(format!("({older} older ones are on the admin page)")),
    };
    remark.into_iter().chain(lines).collect()
}
