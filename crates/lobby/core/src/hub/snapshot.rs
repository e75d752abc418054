//! A hub as bytes, for a node that joins a cluster. The ratings are left out: they are in the store.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::games::Game;
use super::lobbies::Lobby;
use super::mailbox::Letter;
use super::matches::Match;
use super::sessions::{Farewell, Session};
use super::{ChatLine, Hub, NatPort};
use crate::api::{GameId, LobbyId, PlayerId};
use crate::nat::Key;
use crate::title::Title;

/// Each letter stands once, and each mailbox names its letters by their positions.
type Mail = (Vec<Letter>, Vec<(PlayerId, Vec<usize>)>);

#[derive(Deserialize)]
struct Snapshot(
    Title,
    String,
    HashMap<PlayerId, Session>,
    HashMap<Key, Farewell>,
    BTreeMap<LobbyId, Lobby>,
    HashMap<GameId, Game>,
    HashMap<Key, Match>,
    VecDeque<ChatLine>,
    Vec<(NatPort, Duration)>,
    u32,
    Mail,
    /// Version 1 ends before the guests' mutes.
    #[serde(default)]
    HashMap<IpAddr, Duration>,
);

impl Hub {
    /// All but the ratings and the parked polls, as JSON for [`Hub::restore`].
    pub fn snapshot(&self) -> Vec<u8> {
        let Self {
            title,
            motd,
            sessions,
            farewells,
            lobbies,
            games,
            matches,
            recent_chat,
            ports,
            last_id,
            guest_mutes,
            // These follow from the store or from the sessions.
            book: _,
            by_token: _,
            by_nat_key: _,
            by_profile: _,
            per_crowd: _,
            attendance: _,
            watchers: _,
        } = self;
        let mail = self.mail();
        let parts = (
            title,
            motd,
            sessions,
            farewells,
            lobbies,
            games,
            matches,
            recent_chat,
            ports,
            last_id,
            mail,
            guest_mutes,
        );
        serde_json::to_vec(&parts).expect("a hub is plain data")
    }

    /// Becomes the hub of a [`Hub::snapshot`], but keeps its own ratings. No bytes are an empty hub.
    pub fn restore(&mut self, snapshot: &[u8]) -> serde_json::Result<()> {
        let mut hub = match snapshot {
            [] => Self { motd: self.motd.clone(), ..Self::new(self.title.clone()) },
            _ => Self::from_snapshot(serde_json::from_slice(snapshot)?),
        };
        std::mem::swap(&mut hub.book, &mut self.book);
        self.sessions.values_mut().for_each(|session| session.mailbox.wake());
        *self = hub;
        Ok(())
    }

    fn from_snapshot(snapshot: Snapshot) -> Self {
        let Snapshot(
            title,
            motd,
            sessions,
            farewells,
            lobbies,
            games,
            matches,
            recent_chat,
            ports,
            last_id,
            mail,
            guest_mutes,
        ) = snapshot;
        let mut hub = Self {
            motd,
            farewells,
            lobbies,
            games,
            matches,
            recent_chat,
            ports,
            last_id,
            guest_mutes,
            ..Self::new(title)
        };
        for (id, session) in sessions {
            hub.seat(id, session);
        }
        let (letters, queues) = mail;
        for (player, positions) in queues {
            let queue = positions.into_iter().filter_map(|position| letters.get(position)).cloned();
            hub.sessions.entry(player).and_modify(|session| session.mailbox.queue.extend(queue));
        }
        hub
    }

    fn mail(&self) -> Mail {
        let (mut letters, mut positions) = (Vec::new(), HashMap::new());
        let mut position = |letter: &Letter| {
            *positions.entry(Arc::as_ptr(letter)).or_insert_with(|| {
                letters.push(Arc::clone(letter));
                letters.len() - 1
            })
        };
        let queues = self.sessions.iter().map(|(&player, session)| {
            (player, session.mailbox.queue.iter().map(&mut position).collect())
        });
        let queues = queues.collect();
        (letters, queues)
    }
}
