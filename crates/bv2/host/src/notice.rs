//! What sessions tell the rest of the program.

use std::sync::Arc;

use bv2_game::command::HostCommand;
use bv2_game::{Event, Issuer, Listing, PlayerView};
use tokio::sync::{mpsc, oneshot};
use tracing::warn;

use crate::session_id::SessionId;

/// A worker never waits, so beyond this many, notices are dropped.
const MAX_WAITING: usize = 8192;

/// What [`Host::next_notice`](crate::Host::next_notice) returns.
#[derive(Debug)]
pub struct Notice {
    /// Where it comes from. That session may have stopped since.
    pub session: SessionId,
    /// What happened, or what is asked for.
    pub news: News,
}

/// The part of a session's output that its worker cannot deal with alone.
#[derive(Debug)]
pub enum News {
    /// Something happened in the game.
    Event {
        /// The event, for the log and the history.
        event: Event,
        /// The name of the file that the game is being recorded to, if any.
        demo: Option<Arc<str>>,
    },
    /// A person has joined. A moderator may want to ban them after they have left.
    Newcomer(Box<PlayerView>, Listing),
    /// A person has signed in, or goes by another name.
    Alias(Box<PlayerView>),
    /// The session has hit a bug, and starts afresh if it can.
    Crash,
    /// A command that reaches beyond the session.
    Request {
        /// Who is owed the answer.
        issuer: Issuer,
        /// The command, for the program to carry out.
        command: HostCommand,
    },
    /// This comes from no session. Dropping it says that every earlier notice has been dealt with.
    Marker(oneshot::Sender<()>),
}

#[derive(Debug)]
pub(crate) struct Notices(mpsc::Sender<Notice>);

impl Notices {
    pub fn new() -> (Self, mpsc::Receiver<Notice>) {
        let (sender, receiver) = mpsc::channel(MAX_WAITING);
        (Self(sender), receiver)
    }

    pub async fn flush(&self) {
        let (marker, dropped) = oneshot::channel();
        let notice = Notice { session: SessionId::nobody(), news: News::Marker(marker) };
        if self.0.send(notice).await.is_ok() {
            let _ = dropped.await;
        }
    }

    pub fn post(&self, session: &SessionId, news: News) {
        if let Err(refused) = self.0.try_send(Notice { session: session.clone(), news })
            && matches!(refused.into_inner().news, News::Request { .. })
        {
            warn!(%session, "a command was lost: {MAX_WAITING} notices are waiting to be read");
        }
    }
}
