//! What sessions report: events to keep, and commands from their admins, votes and scripts.

use std::fmt::Display;
use std::sync::Arc;

use bv2_game::command::HostCommand;
use bv2_game::{Event, Issuer, MatchPlan, PlayerView};
use bv2_host::{News, Notice, SessionId};
use tracing::warn;

use crate::{Actor, Control, Deed, ManagedSession, spawn_in};

/// An in-game admin's connection cannot take much more at once.
const MOST_LINES_TO_AN_ADMIN: usize = 200;

impl Control {
    pub(crate) async fn heed_sessions(self: Arc<Self>) {
        loop {
            let Notice { session: id, news } = self.host.next_notice().await;
            match (news, self.session(id.as_str()).ok()) {
                (News::Request { issuer, command }, _) => self.grant(&id, issuer, command).await,
                (News::Newcomer(player, listing), Some(session)) => {
                    session.feed.add_visitor(&player);
                    self.note_visit(&id, &player);
                    self.note_crowd(&session, &listing);
                }
                (News::Alias(player), Some(session)) => {
                    if player.profile.is_some() {
                        session.feed.note_sign_in(&player);
                    }
                    self.note_visit(&id, &player);
                }
                (News::Crash, _) => {
                    self.trouble(format!("the session {id} hit a bug; see the log"))
                }
                (News::Event { event, demo }, session) => {
                    if let Some(session) = session {
                        session.feed.add_event(&event);
                        self.follow_up(session, &event);
                    }
                    // A deleted session's last match arrives after it has gone.
                    self.keep(id, event, demo);
                }
                (News::Newcomer(..) | News::Alias(_) | News::Marker(_), _) => {}
            }
        }
    }

    /// Does what an event asks for, without making the next notice wait for it.
    fn follow_up(self: &Arc<Self>, session: ManagedSession, event: &Event) {
        let (control, id) = (Arc::clone(self), session.id.clone());
        match (event, session.running.clone()) {
            (&Event::CodeGiven { player, ref code }, Some(game)) => {
                let code = code.clone();
                self.spawn(async move { control.sign_in(game, player, code).await });
            }
            (Event::GameStarted { .. }, _) => {
                self.spawn(async move { control.note_start(session).await })
            }
            (Event::Reported { by, text }, _) => {
                let (by, text) = (PlayerView::clone(by), text.clone());
                spawn_in(&self.writes, async move {
                    control.take_report(session, by, text).await;
                    control.save_if_possible().await;
                });
            }
            (Event::MatchAdvanced(plan), _) => {
                let plan = MatchPlan::clone(plan);
                spawn_in(&self.writes, async move {
                    control.note_progress(id.as_str(), plan.id, Some(plan)).await;
                });
            }
            (&Event::MatchClosed { plan }, _) => {
                spawn_in(&self.writes, async move {
                    control.note_progress(id.as_str(), plan, None).await
                });
            }
            _ => {}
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
