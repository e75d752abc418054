//! What sessions report: events to keep, and commands from their admins, votes and scripts.

use std::sync::Arc;

use bv2_game::command::HostCommand;
use bv2_game::{Event, Issuer};
use bv2_host::{News, Notice, SessionId};
use tracing::warn;

use crate::{Control, Error, Session, spawn_in};

/// An in-game admin's connection cannot take much more at once.
const MOST_LINES_TO_AN_ADMIN: usize = 200;

impl Control {
    pub(crate) async fn heed_sessions(self: Arc<Self>) {
        loop {
            let Notice { session: id, news } = self.host.next_notice().await;
            match news {
                News::Request { issuer, command } => self.grant(id.as_str(), issuer, command).await,
                News::Marker(_) => {}
                News::Event { event, demo } => {
                    if let Ok(session) = self.session(id.as_str()) {
                        session.feed.add_event(&event);
                        if matches!(event, Event::GameOver(_)) {
                            self.note_game_over(&id);
                        }
                    }
                    // A deleted session's last match arrives after it has gone.
                    self.keep(id, event, demo);
                }
            }
        }
    }

    /// Stores what an event leaves behind, without making the next notice wait for the database.
    fn keep(self: &Arc<Self>, session: SessionId, event: Event, demo: Option<Arc<str>>) {
        if !matches!(
            event,
            Event::GameOver(_) | Event::AdminCommand { .. } | Event::VoteEnded { passed: true, .. }
        ) {
            return;
        }
        let control = Arc::clone(self);
        spawn_in(&self.writes, async move {
            let id = session.as_str();
            let kept = match event {
                Event::GameOver(scoreboard) => control.record_match(id, &scoreboard, demo).await,
                Event::AdminCommand { name, command } => {
                    control.keep_command(id, &format!("{name} (in game)"), &command).await
                }
                Event::VoteEnded { command, .. } => {
                    control.keep_command(id, "a vote", &command.to_string()).await
                }
                _ => Ok(()),
            };
            if let Err(error) = kept {
                warn!(session = id, "cannot store what happened: {error}");
            }
        });
    }

    async fn keep_command(&self, id: &str, actor: &str, command: &str) -> Result<(), Error> {
        let saved = {
            let _changing = self.changing.lock().await;
            self.save_changes(self.session(id)?).await
        };
        self.audit(actor, "ran a command", &format!("{id}: {command}")).await.and(saved)
    }

    async fn grant(&self, id: &str, issuer: Issuer, command: HostCommand) {
        let actor = match issuer {
            Issuer::Operator => "a script",
            Issuer::Admin(_) => "an in-game admin",
            Issuer::Vote => "a vote",
        };
        let lifted = self.ban_lifted_by(&command);
        let answer = self.execute_here(actor, id, command).await;
        if let (Ok(_), Some(ban)) = (&answer, lifted)
            && let Err(error) = self.audit(actor, "lifted a ban", &ban).await
        {
            warn!(session = id, "cannot store what happened: {error}");
        }
        let answer = answer.unwrap_or_else(|error| {
            warn!(session = id, "a command failed: {error}");
            vec![error.to_string()]
        });
        if let (Issuer::Admin(admin), Ok(Session { running: Some(handle), .. })) =
            (issuer, self.session(id))
        {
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
