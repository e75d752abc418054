//! A hub as bytes, for a node that joins a cluster. The ratings are left out, since the store has them.

use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state::Hub;
use super::version_1;
use crate::api::PlayerId;
use crate::event::{Event, Letter};
use crate::ratings::Stale;

/// It is written from references, and read into values.
#[derive(Serialize, Deserialize)]
struct Snapshot<H, E> {
    hub: H,
    /// Each queued event stands here once, however many players it waits for.
    events: Vec<E>,
    mailboxes: BTreeMap<PlayerId, Queued>,
}

#[derive(Serialize, Deserialize)]
struct Queued {
    read: u64,
    /// The player's events, as positions in the snapshot's list.
    events: Vec<usize>,
}

impl Hub {
    /// Writes the hub and its queued events as JSON, for [`Hub::restore`].
    pub fn snapshot(&self) -> Vec<u8> {
        let (mut events, mut positions, mut mailboxes) =
            (Vec::new(), HashMap::new(), BTreeMap::new());
        for (id, player) in BTreeMap::from_iter(self.players()) {
            let queued = player.mailbox.queue.iter().map(|letter| {
                *positions.entry(Arc::as_ptr(letter)).or_insert_with(|| {
                    events.push(&letter.event);
                    events.len() - 1
                })
            });
            mailboxes.insert(id, Queued { read: player.mailbox.read, events: queued.collect() });
        }
        serde_json::to_vec(&Snapshot { hub: self, events, mailboxes }).expect("a hub is plain data")
    }

    /// Becomes the hub of a snapshot, or an empty hub if there are no bytes. It keeps its own ratings,
    /// and marks them as stale. After an error it is unchanged.
    pub fn restore(&mut self, snapshot: &[u8]) -> serde_json::Result<()> {
        let mut hub = match snapshot {
            [] => Self::new(self.title.clone()),
            [b'[', ..] => {
                Self::from_snapshot(serde_json::from_value(version_1::upgrade(snapshot)?)?)
            }
            _ => Self::from_snapshot(serde_json::from_slice(snapshot)?),
        };
        if snapshot.is_empty() {
            hub.motd = take(&mut self.motd);
        }
        (hub.ratings, hub.stale_ratings) = (take(&mut self.ratings), take(&mut self.stale_ratings));
        hub.stale_ratings.push(Stale::Everything);
        self.players.values_mut().for_each(|player| player.mailbox.wake());
        *self = hub;
        Ok(())
    }

    fn from_snapshot(Snapshot { mut hub, events, mailboxes }: Snapshot<Self, Event>) -> Self {
        let letters: Vec<_> = events.into_iter().map(Letter::new).collect();
        for (id, mut player) in take(&mut hub.players) {
            if let Some(Queued { read, events }) = mailboxes.get(&id) {
                player.mailbox.read = *read;
                player
                    .mailbox
                    .queue
                    .extend(events.iter().filter_map(|&at| letters.get(at)).cloned());
            }
            hub.insert_player(id, player);
        }
        take(&mut hub.games).into_iter().for_each(|(id, game)| hub.insert_game(id, game));
        take(&mut hub.lobbies).into_values().for_each(|lobby| hub.insert_lobby(lobby));
        hub
    }
}
