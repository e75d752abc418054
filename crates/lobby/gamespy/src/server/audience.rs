//! Those who are told of changes, each through a queue of their own.

use tokio::sync::mpsc::{Receiver, Sender, channel};

/// A listener whose queue is full is dropped, and finds the queue closed. It holds up nobody else.
#[derive(Debug)]
pub(super) struct Audience<T>(Vec<Sender<T>>);

impl<T> Default for Audience<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Audience<T> {
    pub fn join(&mut self, capacity: usize) -> Receiver<T> {
        // Where nothing changes, nothing else would forget those who have left.
        self.0.retain(|listener| !listener.is_closed());
        let (sender, receiver) = channel(capacity);
        self.0.push(sender);
        receiver
    }

    pub fn tell(&mut self, news: &T) {
        self.0.retain(|listener| listener.try_send(news.clone()).is_ok());
    }
}
