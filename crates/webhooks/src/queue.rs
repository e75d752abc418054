//! The events that wait for one receiver, and the task that delivers them in order.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use store::Store;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::post::{Failure, post};
use crate::{Delivery, Event, Webhook, stored};

const MAX_WAITING: usize = 256;
/// The pauses between the tries of one event.
const PAUSES: [Duration; 5] = [seconds(1), seconds(5), seconds(30), seconds(120), seconds(600)];
/// A receiver cannot ask for a longer pause than this.
const LONGEST_PAUSE: Duration = seconds(900);
/// Trouble with the database must not hold up the news of it.
pub(crate) const TIME_FOR_DATABASE: Duration = seconds(2);

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Dropping it ends its task, and with that the tries.
#[derive(Debug)]
pub(crate) struct Queue {
    courier: Arc<Courier>,
    waiting: mpsc::Sender<Arc<Event>>,
    _task: JoinSet<()>,
}

#[derive(Debug)]
struct Courier {
    webhook: Webhook,
    store: Store,
    lost: Arc<AtomicU64>,
    progress: watch::Sender<Progress>,
}

#[derive(Debug, Default)]
struct Progress {
    /// The events that wait, and the one under way.
    unfinished: usize,
    is_failing: bool,
}

impl Queue {
    /// Each event that is given up adds one to `lost`.
    pub fn start(webhook: Webhook, store: Store, lost: Arc<AtomicU64>) -> Self {
        let courier = Arc::new(Courier { webhook, store, lost, progress: Default::default() });
        let (waiting, events) = mpsc::channel(MAX_WAITING);
        let mut task = JoinSet::new();
        task.spawn(Arc::clone(&courier).run(events));
        Self { courier, waiting, _task: task }
    }

    pub fn webhook(&self) -> &Webhook {
        &self.courier.webhook
    }

    pub fn push(&self, event: Arc<Event>) {
        let Ok(place) = self.waiting.try_reserve() else {
            self.courier.lost.fetch_add(1, Ordering::Relaxed);
            return;
        };
        self.courier.progress.send_modify(|progress| progress.unfinished += 1);
        place.send(event);
    }

    /// Waits until all is delivered, or the receiver is failing.
    pub fn settled(&self) -> impl Future<Output = ()> + use<> {
        let mut progress = self.courier.progress.subscribe();
        async move {
            let _ = progress.wait_for(|it| it.unfinished == 0 || it.is_failing).await;
        }
    }
}

impl Courier {
    async fn run(self: Arc<Self>, mut events: mpsc::Receiver<Arc<Event>>) {
        while let Some(event) = events.recv().await {
            if !self.deliver(&event).await {
                self.lost.fetch_add(1, Ordering::Relaxed);
            }
            self.progress.send_modify(|progress| progress.unfinished -= 1);
        }
    }

    async fn deliver(&self, event: &Event) -> bool {
        let mut pauses = PAUSES.into_iter();
        loop {
            let outcome = post(&self.webhook, event).await;
            self.note(Delivery::new(event, &outcome)).await;
            let Err(Failure { retry_after, .. }) = outcome else { return true };
            let Some((asked, usual)) = retry_after.zip(pauses.next()) else { return false };
            sleep(asked.clamp(usual, LONGEST_PAUSE)).await;
        }
    }

    async fn note(&self, delivery: Delivery) {
        let Webhook { id, origin, .. } = &self.webhook;
        let was_failing = self.progress.borrow().is_failing;
        match &delivery.error {
            Some(why) if !was_failing => warn!(webhook = id, "cannot deliver to {origin}: {why}"),
            None if was_failing => info!(webhook = id, "delivering to {origin} again"),
            _ => {}
        }
        self.progress.send_modify(|progress| progress.is_failing = delivery.error.is_some());
        let _ = timeout(TIME_FOR_DATABASE, stored::note(&self.store, id, delivery)).await;
    }
}
