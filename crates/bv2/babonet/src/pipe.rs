//! The two ends of a connection within one process.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Socket, State};

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug, Default)]
struct Lane {
    messages: VecDeque<Vec<u8>>,
    bytes: usize,
}

#[derive(Debug)]
pub(crate) struct Pipe {
    incoming: Arc<Mutex<Lane>>,
    outgoing: Arc<Mutex<Lane>>,
}

impl Pipe {
    pub fn pair() -> (Self, Self) {
        let near = Self { incoming: Arc::default(), outgoing: Arc::default() };
        let far = Self { incoming: near.outgoing.clone(), outgoing: near.incoming.clone() };
        (near, far)
    }
}

impl Socket for Pipe {
    fn state(&mut self) -> State {
        let other_end_lives = Arc::strong_count(&self.incoming) > 1;
        if other_end_lives { State::Open } else { State::Closed(Error::Closed) }
    }

    fn send(&mut self, message: &[u8]) {
        let mut lane = lock(&self.outgoing);
        lane.bytes += message.len();
        lane.messages.push_back(message.into());
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut lane = lock(&self.incoming);
        let message = lane.messages.pop_front()?;
        lane.bytes -= message.len();
        Some(message)
    }

    fn queued_bytes(&self) -> usize {
        lock(&self.outgoing).bytes
    }
}
