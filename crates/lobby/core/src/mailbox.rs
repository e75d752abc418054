//! One player's queue of events.
//!
//! Events are numbered from 1 as they are posted, and a cursor is the number of the last one read.
//! The numbers do not depend on what has been read, so a cursor is good on every node.

use std::collections::{VecDeque, vec_deque};
use std::sync::Arc;
use std::task::Waker;

use serde::{Deserialize, Serialize};

use crate::event::Letter;

/// With a `resync` in front, a reader gets 256 events at most.
const MAX_QUEUED: usize = 255;
/// A connection that has missed an event cannot recover, so nobody's burst may fill its mailbox.
const MAX_QUEUED_FOR_CONNECTION: usize = 4096;

/// Names one wait for a player's events. A newer wait displaces it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ticket(pub(crate) u64);

/// The events that follow a cursor.
#[derive(Debug)]
pub struct Unread<'a> {
    /// Whether events before these were dropped, because the reader fell too far behind.
    pub has_gap: bool,
    /// The events, oldest first.
    pub letters: vec_deque::Iter<'a, Arc<Letter>>,
    /// The cursor that passes them.
    pub next: u64,
}

/// The events that a connection has taken out of its mailbox.
pub type Mail = VecDeque<Arc<Letter>>;

/// Only `posted` is the same on every node. The rest depends on where the player reads.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mailbox {
    pub posted: u64,
    /// The highest cursor that the player has sent.
    #[serde(skip)]
    pub read: u64,
    #[serde(skip)]
    pub queue: VecDeque<Arc<Letter>>,
    #[serde(skip)]
    pub ticket: Ticket,
    #[serde(skip)]
    pub is_connected: bool,
    /// Whether the player has ever read on this node.
    #[serde(skip)]
    pub is_read_here: bool,
    #[serde(skip)]
    pub waker: Option<Waker>,
}

impl Mailbox {
    pub fn post(&mut self, letter: &Arc<Letter>) {
        self.leave(letter);
        self.wake();
    }

    /// Queues a letter for whenever the reader looks next.
    pub fn leave(&mut self, letter: &Arc<Letter>) {
        let limit = if self.is_connected { MAX_QUEUED_FOR_CONNECTION } else { MAX_QUEUED };
        if self.queue.len() >= limit {
            self.queue.pop_front();
        }
        self.queue.push_back(Arc::clone(letter));
        self.posted += 1;
    }

    pub fn wake(&mut self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    pub fn unread(&self, after: u64) -> Unread<'_> {
        let from = after.max(self.read);
        Unread {
            has_gap: from + (self.queue.len() as u64) < self.posted,
            letters: self.queue.range(self.passed_by(from)..),
            next: self.posted.max(from),
        }
    }

    /// Takes out the events that follow the `cursor`, and moves it past them. There are none if some
    /// were dropped.
    pub fn take(&mut self, cursor: &mut u64) -> Option<Mail> {
        self.forget_until(*cursor);
        let is_whole = self.read + self.queue.len() as u64 >= self.posted;
        (self.read, *cursor) = (self.posted, self.posted);
        is_whole.then(|| std::mem::take(&mut self.queue))
    }

    /// Counts the queued events that the cursor `after` has passed.
    pub fn passed_by(&self, after: u64) -> usize {
        self.queue.len().saturating_sub(self.posted.saturating_sub(after) as usize)
    }

    pub fn forget_until(&mut self, after: u64) {
        self.read = self.read.max(after.min(self.posted));
        self.queue.drain(..self.passed_by(self.read));
    }
}
