//! Events on their way to a player. Each is turned into JSON once and shared by all who get it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use super::Hub;
use crate::api::{Event, PlayerId};
use crate::{Kind, Result};

const MAX_QUEUED: usize = 256;

pub(super) type Letter = Arc<str>;

pub(super) fn letter(event: &Event) -> Letter {
    serde_json::to_string(event).expect("an event is plain data").into()
}

/// Stands for one poll. A newer poll of the same session displaces it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ticket(u64);

#[derive(Debug, Default)]
pub(super) struct Mailbox {
    /// How many events came before the first of `queue`.
    passed: u64,
    queue: VecDeque<Letter>,
    poll: Ticket,
    waker: Option<Waker>,
}

impl Mailbox {
    pub fn post(&mut self, mail: &Letter) {
        if self.queue.len() >= MAX_QUEUED {
            self.passed = self.next();
            self.queue = [letter(&Event::Resync)].into();
        }
        self.queue.push_back(Arc::clone(mail));
        self.wake();
    }

    pub fn wake(&mut self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    fn next(&self) -> u64 {
        self.passed + self.queue.len() as u64
    }
}

impl Hub {
    /// Forgets the events that `after` has passed.
    pub fn begin_poll(&mut self, player: PlayerId, after: u64, now: Duration) -> Result<Ticket> {
        let session = self.session_mut(player)?;
        let mailbox = &mut session.mailbox;
        if after > mailbox.next() {
            let message =
                format!("after is {after}, but this session has had {} events", mailbox.next());
            return Err(Kind::Invalid.because("bad_cursor", message));
        }
        mailbox.queue.drain(..after.saturating_sub(mailbox.passed) as usize);
        mailbox.passed = mailbox.passed.max(after);
        mailbox.wake();
        mailbox.poll.0 += 1;
        session.last_poll = now;
        Ok(mailbox.poll)
    }

    /// Ready once there is an event, a newer poll, or no session any more.
    pub fn poll_ready(&mut self, player: PlayerId, ticket: Ticket, waker: &Waker) -> Poll<()> {
        match self.sessions.get_mut(&player).map(|session| &mut session.mailbox) {
            Some(mailbox) if mailbox.poll == ticket && mailbox.queue.is_empty() => {
                mailbox.waker = Some(waker.clone());
                Poll::Pending
            }
            _ => Poll::Ready(()),
        }
    }

    /// Lets go of a poll whose caller has hung up.
    pub fn abandon_poll(&mut self, player: PlayerId, ticket: Ticket) {
        if let Some(session) =
            self.sessions.get_mut(&player).filter(|session| session.mailbox.poll == ticket)
        {
            session.mailbox.waker = None;
        }
    }

    /// The JSON of [`Events`](crate::api::Events). They stay queued until a later poll passes them.
    pub fn take_events(&mut self, player: PlayerId, now: Duration) -> Result<String> {
        let session = self.session_mut(player)?;
        session.last_poll = now;
        let Mailbox { queue, .. } = &session.mailbox;
        let mut json =
            String::with_capacity(queue.iter().map(|mail| mail.len() + 1).sum::<usize>() + 48);
        json += r#"{"events":["#;
        for (position, mail) in queue.iter().enumerate() {
            json += if position == 0 { "" } else { "," };
            json += mail;
        }
        Ok(json + r#"],"next":"# + &session.mailbox.next().to_string() + "}")
    }
}
