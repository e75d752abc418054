//! Runs what would block, a name look-up or a handshake, on a thread of its own.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Lookup};

const MAX_THREADS: usize = 64;

/// The time allowed for a whole job: look-up, connection, TLS, and the upgrade or the greeting.
pub const TIMEOUT: Duration = Duration::from_secs(15);

/// Counts the threads at work. Each holds a weak reference, which goes however the thread ends.
#[derive(Clone, Debug, Default)]
pub struct Background(Arc<()>);

impl Background {
    pub(super) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = channel();
        let place = Arc::downgrade(&self.0);
        // Without a thread the sender is dropped, which the job reports.
        if Arc::weak_count(&self.0) <= MAX_THREADS {
            let _ = thread::Builder::new().name("babonet".into()).spawn(move || {
                let _place = place;
                let _ = sender.send(work());
            });
        }
        Job { result, deadline: Instant::now() + TIMEOUT }
    }
}

#[derive(Debug)]
pub(super) struct Job<T> {
    result: Receiver<Result<T, Error>>,
    deadline: Instant,
}

impl<T> Job<T> {
    pub fn result(&mut self) -> Poll<Result<T, Error>> {
        match self.result.try_recv() {
            Ok(result) => Poll::Ready(result),
            Err(TryRecvError::Empty) if Instant::now() < self.deadline => Poll::Pending,
            Err(TryRecvError::Empty) => Poll::Ready(Err(Error::TimedOut)),
            Err(TryRecvError::Disconnected) => Poll::Ready(Err(Error::TooMany)),
        }
    }
}

impl Lookup for Job<Ipv4Addr> {
    fn poll(&mut self) -> Poll<Result<Ipv4Addr, Error>> {
        self.result()
    }
}
