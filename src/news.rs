//! Passes on to the webhooks what happens in the games.

mod events;

use std::sync::Arc;

use bv2_control::{Control, Happening};
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, oneshot};
use tokio::task::JoinSet;
use tracing::warn;
use webhooks::Webhooks;

use crate::troubles::Troubles;

pub struct Newsroom {
    pub webhooks: Arc<Webhooks>,
    pub troubles: Arc<Troubles>,
    /// Dropping it lets the relay end, once that has caught up.
    open: oneshot::Sender<()>,
    relay: JoinSet<()>,
}

impl Newsroom {
    /// Call it before any session starts, so that one that fails to is heard of.
    pub async fn open(control: &Control) -> webhooks::Result<Self> {
        let webhooks = Webhooks::start(control.store().clone()).await?;
        if !control.store().is_sqlite() {
            control.spawn(Arc::clone(&webhooks).follow_cluster());
        }
        let troubles = Arc::new(Troubles::new(webhooks.clone(), Arc::clone(control.cluster())));
        let ((open, closed), mut tasks) = (oneshot::channel(), JoinSet::new());
        tasks.spawn(relay(control.happenings(), closed, webhooks.clone(), troubles.clone()));
        Ok(Self { webhooks, troubles, open, relay: tasks })
    }

    /// Delivers the last results. The caller sets a deadline.
    pub async fn close(self) {
        drop(self.open);
        self.relay.join_all().await;
        self.webhooks.flush().await;
    }
}

async fn relay(
    mut happenings: broadcast::Receiver<Happening>,
    mut closed: oneshot::Receiver<()>,
    webhooks: Arc<Webhooks>,
    troubles: Arc<Troubles>,
) {
    loop {
        let happening = tokio::select! {
            biased;
            happening = happenings.recv() => happening,
            _ = &mut closed => return,
        };
        let event = match happening {
            Ok(Happening::MatchStarted(start)) => Some(events::match_started(&start)),
            Ok(Happening::MatchEnded(played)) => events::match_ended(&played),
            Ok(Happening::GameFull(game)) => Some(events::game_full(&game)),
            Ok(Happening::Reported(report)) => Some(events::report(&report)),
            Ok(Happening::Trouble(message)) => {
                troubles.session_failed(message).await;
                None
            }
            Err(RecvError::Lagged(missed)) => {
                warn!("the webhooks have missed {missed} events");
                None
            }
            Err(RecvError::Closed) => return,
        };
        if let Some(event) = event {
            webhooks.send(event).await;
        }
    }
}
