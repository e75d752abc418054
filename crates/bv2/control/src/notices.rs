//! What sessions report: events to keep, and commands from their admins, votes and scripts.

use std::fmt::Display;
use std::sync::Arc;

use bv2_game::command::HostCommand;
use bv2_game::{Event, Issuer};
use bv2_host::{News, Notice, SessionId};
use tracing::warn;

use crate::{Actor, Control, Deed, ManagedSession, spawn_in};

/// An in-game admin's connection cannot take much more at once.
const MOST_LINES_TO_AN_ADMIN: usize = 200;

impl Control {
    pub(crate) async fn heed_sessions(self: Arc<Self>) {
        loop {
            let Notice { session: id, news } = self.host.next_notice().await;
            match news {
                News::Request { issuer, command } => self.grant(&id, issuer, command).await,
                News::Newcomer(player) => {
                    self.session(id.as_str()).iter().for_each(|it| it.feed.add_visitor(&player));
                }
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
        let ran = |actor: &str, command: &dyn Display| {
            self.note(actor, Deed::in_session("ran a command", &session, command));
        };
        match event {
            Event::GameOver(board) => self.record_match(session.as_str(), &board, demo),
            Event::AdminCommand { name, command } => ran(&format!("{name} (in game)"), &command),
            Event::VoteEnded { command, passed: true } => ran("a vote", &command),
            _ => return,
        }
        let control = Arc::clone(self);
        spawn_in(&self.writes, async move {
            let changing = control.changing.lock().await;
            if let Ok(session) = control.session(session.as_str()) {
                control.save_changes(session).await;
            }
            drop(changing);
            control.save_if_possible().await;
        });
    }

    async fn grant(&self, session: &SessionId, issuer: Issuer, command: HostCommand) {
        let actor = match issuer {
            Issuer::Operator => "a script".into(),
            Issuer::Admin(admin) => {
                Actor { name: "an in-game admin", seat: Some((session, admin)) }
            }
            Issuer::Vote => "a vote".into(),
        };
        let id = session.as_str();
        let answer = self.execute_here(actor, id, command).await.unwrap_or_else(|error| {
            warn!(session = id, "a command failed: {error}");
            vec![error.to_string()]
        });
        if let (Issuer::Admin(admin), Ok(ManagedSession { running: Some(handle), .. })) =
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
