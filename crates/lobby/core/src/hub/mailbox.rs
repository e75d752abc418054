//! Events on their way to a player. Each is turned into JSON once and shared by all who get it.
//!
//! An event's number does not depend on what has been read, so a cursor is good on every node.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use super::sessions::Session;
use crate::api::{Event, PlayerId, ProfileId};
use crate::{Kind, Result};

/// With a `resync` in front, an answer has 256 events at most.
const MAX_QUEUED: usize = 255;

pub(super) type Letter = Arc<str>;

pub(super) fn letter(event: &Event) -> Letter {
    serde_json::to_string(event).expect("an event is plain data").into()
}

/// Stands for one poll. A newer poll of the same session displaces it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ticket(u64);

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Mailbox {
    /// How many events came before the first of `queue`.
    passed: u64,
    /// How many the player has had. Below `passed`, some were dropped unread.
    read: u64,
    #[serde(skip)]
    pub queue: VecDeque<Letter>,
    #[serde(skip)]
    poll: Ticket,
    #[serde(skip)]
    waker: Option<Waker>,
}

impl Mailbox {
    pub fn post(&mut self, mail: &Letter) {
        if self.queue.len() >= MAX_QUEUED {
            self.queue.pop_front();
            self.passed += 1;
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

    fn forget_until(&mut self, after: u64) {
        self.read = self.read.max(after.min(self.next()));
        self.queue.drain(..self.read.saturating_sub(self.passed) as usize);
        self.passed = self.passed.max(self.read);
    }
}

impl Hub {
    /// Forgets the events that `after` has passed, and counts as a sign of life.
    pub fn begin_poll(&mut self, player: PlayerId, after: u64, now: Duration) -> Result<Ticket> {
        let ticket = self.open_poll(player, after)?;
        self.note_poll(player, after, now);
        Ok(ticket)
    }

    /// The new followers whose events a poll from `after` will pass, each with the player's own profile.
    pub fn followers_read(&self, player: PlayerId, after: u64) -> Vec<(ProfileId, ProfileId)> {
        let session = self.sessions.get(&player).filter(|it| after <= it.mailbox.next());
        let Some(Session { mailbox, profile: Some(me), .. }) = session else { return Vec::new() };
        let read = mailbox.queue.iter().take(after.saturating_sub(mailbox.passed) as usize);
        // Nearly all letters are of other kinds, and not worth parsing.
        let notices = read.filter(|mail| mail.starts_with(r#"{"type":"new_follower""#));
        let follower = |mail: &Letter| match serde_json::from_str(mail) {
            Ok(Event::NewFollower(follower)) => Some((follower.profile_id, *me)),
            _ => None,
        };
        notices.filter_map(follower).collect()
    }

    /// The half of [`Hub::begin_poll`] that only the polled node does.
    pub fn open_poll(&mut self, player: PlayerId, after: u64) -> Result<Ticket> {
        let mailbox = &mut self.session_mut(player)?.mailbox;
        if after > mailbox.next() {
            let message =
                format!("after is {after}, but this session has had {} events", mailbox.next());
            return Err(Kind::Invalid.because("bad_cursor", message));
        }
        mailbox.forget_until(after);
        mailbox.wake();
        mailbox.poll.0 += 1;
        Ok(mailbox.poll)
    }

    /// The half that every node does.
    pub fn note_poll(&mut self, player: PlayerId, after: u64, now: Duration) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.mailbox.forget_until(after);
            session.last_poll = now;
        }
    }

    /// The time of the player's last sign of life, which their session's expiry goes by.
    pub fn last_noted_poll(&self, player: PlayerId) -> Result<Duration> {
        Ok(self.session(player)?.last_poll)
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

    /// [`Hub::events`], as a sign of life.
    pub fn take_events(&mut self, player: PlayerId, now: Duration) -> Result<String> {
        self.session_mut(player)?.last_poll = now;
        self.events(player)
    }

    /// The JSON of [`Events`](crate::api::Events). They stay queued until a later poll passes them.
    pub fn events(&self, player: PlayerId) -> Result<String> {
        let mailbox = &self.session(player)?.mailbox;
        let resync = (mailbox.read < mailbox.passed).then(|| letter(&Event::Resync));
        let letters = || resync.iter().chain(&mailbox.queue);
        let mut json =
            String::with_capacity(letters().map(|mail| mail.len() + 1).sum::<usize>() + 48);
        json += r#"{"events":["#;
        for (position, mail) in letters().enumerate() {
            json += if position == 0 { "" } else { "," };
            json += mail;
        }
        Ok(json + r#"],"next":"# + &mailbox.next().to_string() + "}")
    }
}
