//! A node's copy of the stored webhooks, with a queue for each.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use store::Store;
use tokio::time::{sleep, timeout};

use crate::post::post;
use crate::queue::{Queue, TIME_FOR_DATABASE};
use crate::{Delivery, Event, EventKind, Result, Subscription, Webhook, stored};

const LOOK_INTERVAL: Duration = Duration::from_secs(10);

/// All of a server's webhooks.
#[derive(Debug)]
pub struct Webhooks {
    store: Store,
    queues: Mutex<Vec<Queue>>,
    /// It is held from a look at the store until the queues match, so that no older look wins.
    turn: tokio::sync::Mutex<()>,
    lost: Arc<AtomicU64>,
}

impl Webhooks {
    /// Loads the stored webhooks.
    pub async fn start(store: Store) -> Result<Arc<Self>> {
        let (queues, turn, lost) = Default::default();
        let webhooks = Arc::new(Self { store, queues, turn, lost });
        webhooks.list().await?;
        Ok(webhooks)
    }

    /// Keeps a node's copy current, for the day when the database is away. It never returns.
    pub async fn follow_cluster(self: Arc<Self>) {
        loop {
            sleep(LOOK_INTERVAL).await;
            let _ = self.list().await;
        }
    }

    /// Returns the webhooks as they are stored now, oldest first.
    pub async fn list(&self) -> Result<Vec<Webhook>> {
        let _turn = self.turn.lock().await;
        let all = stored::read(&self.store).await?;
        let mut queues = self.queues.lock();
        queues.retain(|queue| all.iter().any(|webhook| webhook.id == queue.webhook().id));
        for webhook in &all {
            if queues.iter().all(|queue| queue.webhook().id != webhook.id) {
                queues.push(self.queue_for(webhook));
            }
        }
        Ok(all)
    }

    /// Checks and stores a new webhook.
    pub async fn add(&self, subscription: Subscription) -> Result<Webhook> {
        let (webhook, _turn) = (Webhook::new(subscription)?, self.turn.lock().await);
        stored::add(&self.store, webhook.clone()).await?;
        self.queues.lock().push(self.queue_for(&webhook));
        Ok(webhook)
    }

    /// Deletes a webhook, with whatever waits for it.
    pub async fn remove(&self, id: &str) -> Result<Webhook> {
        let _turn = self.turn.lock().await;
        let webhook = stored::remove(&self.store, id).await?;
        self.queues.lock().retain(|queue| queue.webhook().id != id);
        Ok(webhook)
    }

    /// Sends a test ahead of the queue, once, and says how that went.
    pub async fn test(&self, id: &str) -> Result<(Webhook, Delivery)> {
        let mut all = self.list().await?;
        let webhook = all.swap_remove(stored::position(&all, id)?);
        let mut event = Event::new(EventKind::Test, "Test");
        event.lines.push("This webhook works.".into());
        event.page = Some(String::new());
        let delivery = Delivery::new(&event, &post(&webhook, &event).await);
        stored::note(&self.store, id, delivery.clone()).await?;
        Ok((webhook, delivery))
    }

    /// Queues `event` for the webhooks that want it. It waits for no receiver.
    pub async fn send(&self, event: Event) {
        if !self.store.is_sqlite() {
            // Another node may have just changed them. Failing that, the copy will do.
            let _ = timeout(TIME_FOR_DATABASE, self.list()).await;
        }
        let (event, queues) = (Arc::new(event), self.queues.lock());
        for queue in queues.iter().filter(|queue| queue.webhook().wants(&event)) {
            queue.push(Arc::clone(&event));
        }
    }

    /// Waits until every receiver has all its events, or is failing. The caller sets a deadline.
    pub async fn flush(&self) {
        let waits: Vec<_> = self.queues.lock().iter().map(Queue::settled).collect();
        for wait in waits {
            wait.await;
        }
    }

    /// How many events this node has given up, after their last try or for lack of room.
    pub fn lost_events(&self) -> u64 {
        self.lost.load(Ordering::Relaxed)
    }

    fn queue_for(&self, webhook: &Webhook) -> Queue {
        Queue::start(webhook.clone(), self.store.clone(), Arc::clone(&self.lost))
    }
}
