//! Getting events to a player, and keeping the player present.
//!
//! A wire does both in one of two ways. It calls [`PlayerHandle::read_events`] again and again, and the
//! player is signed out after 60 s without a call. Or it has a [`Connection`], and the player stays for
//! as long as that lives.

use std::future::poll_fn;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Waker;
use std::time::Duration;

use lobby_core::hub::{Hub, Mail, Ticket, Unread};
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};

use crate::commands::Hold;
use crate::error::Result;
use crate::player::PlayerHandle;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Keeps a player signed in, however long they are silent. Dropping it signs them out.
#[derive(Debug)]
pub struct Connection {
    /// Makes the player's calls.
    pub player: PlayerHandle,
    cursor: u64,
    runtime: Handle,
}

impl Connection {
    /// Hands `read` the player's new events, and the hub as it is after them. `waker` is woken at the
    /// next event. It fails with the reason once the player is signed out, or has fallen too far behind.
    pub fn read<T>(
        &mut self,
        waker: Option<&Waker>,
        read: impl FnOnce(Mail, &Hub) -> T,
    ) -> Result<T> {
        let Self { player, cursor, .. } = self;
        let mut hub = player.title().hub();
        player.title().note_reader(&mut hub, player.id);
        let mail = hub.collect_mail(player.id, player.token, cursor, waker)?;
        if let Some(replica) = player.title().replica.as_ref().filter(|_| !mail.is_empty()) {
            replica.note_reading(&hub, player.id, *cursor);
        }
        Ok(read(mail, &hub))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let player = self.player.clone();
        self.runtime.spawn(async move {
            // Nothing else would ever sign the player out, so this must outlast an outage.
            while player.sign_out().await.is_err() && player.hub().is_ok() {
                sleep(RETRY_INTERVAL).await;
            }
            player.service.connections.fetch_sub(1, Relaxed);
        });
    }
}

/// Lets go of a waiting task however the wait ends, a hang-up included.
struct Waiting<'a>(&'a PlayerHandle, Ticket);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.title().hub().end_wait(self.0.id, self.1);
    }
}

impl PlayerHandle {
    /// Ties the player to a connection that this node holds.
    pub(crate) async fn hold(&self) -> Result<Connection> {
        self.service.connections.fetch_add(1, Relaxed);
        // This is made first, so that the player is signed out if the command fails or is cancelled.
        let connection = Connection { player: self.clone(), cursor: 0, runtime: Handle::current() };
        self.execute(Hold { player: self.id, node: self.service.node_id }).await?;
        Ok(connection)
    }

    /// Waits up to `wait` for events that follow the cursor `after`, and hands them to `read`, which
    /// runs with the hub locked. A newer call ends the wait. Each call counts as a sign of life.
    pub async fn read_events<T>(
        &self,
        after: u64,
        wait: Duration,
        read: impl FnOnce(Unread) -> T,
    ) -> Result<T> {
        let ticket = match self.begin_wait(after).await {
            Ok(ticket) if !wait.is_zero() => Some(ticket),
            // Without the box, every parked poll would have room for this future.
            _ => Box::pin(self.begin_when_current(after, wait)).await?,
        };
        if let Some(ticket) = ticket {
            let _waiting = Waiting(self, ticket);
            let ready = poll_fn(|task| self.title().hub().poll_wait(self.id, ticket, task.waker()));
            let _ = timeout(wait, ready).await;
        }
        let mut hub = self.hub()?;
        self.title().note_reading(&mut hub, self.id, after);
        Ok(read(hub.unread(self.id, after)?))
    }

    async fn begin_wait(&self, after: u64) -> Result<Ticket> {
        let title = self.title();
        // A new follower whose event is not noted as read is announced again at the next sign-in.
        let followers = title.hub().followers_read(self.id, after);
        for (follower, me) in followers {
            let note = Box::pin(title.store.note_follower_announced(follower, &title.rules.id, me));
            if title.is_journal_down() || note.await.is_err() {
                break;
            }
        }
        let mut hub = self.hub()?;
        title.note_reader(&mut hub, self.id);
        let ticket = hub.begin_wait(self.id, after)?;
        title.note_reading(&mut hub, self.id, after);
        Ok(ticket)
    }

    /// Serves a reader who will not wait, or whose cursor is from a node that is further ahead. If this
    /// node cannot get as far, it only pauses, and the reader asks again from the same place.
    async fn begin_when_current(&self, after: u64, wait: Duration) -> Result<Option<Ticket>> {
        let is_current = self.title().catch_up().await;
        drop(self.hub()?);
        let begun = self.begin_wait(after).await;
        if begun.is_err() && !is_current {
            sleep(wait.min(RETRY_INTERVAL)).await;
            return Ok(None);
        }
        begun.map(Some)
    }
}
