//! What moderators see and do.

use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use crate::Result;
use crate::api::{Event, LobbyId, PlayerId, ProfileId};
use crate::text::MODERATOR;

const REMEMBERED_LINES: usize = 200;
/// In a cluster the lines are in the database, where a quiet title would keep them for ever.
const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// One of the last 200 lines of a title's chat, from the last day.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChatLine {
    /// By the hub's clock.
    pub at: Duration,
    /// Where it was said.
    pub lobby: LobbyId,
    /// 0 is a moderator.
    pub player: PlayerId,
    /// The speaker's, at that time.
    pub name: String,
    /// As the lobby got it.
    pub text: String,
}

/// A session, as moderators see it.
#[derive(Debug)]
pub struct PlayerView<'a> {
    /// Lasts for this session.
    pub id: PlayerId,
    /// The one that they signed in with.
    pub name: &'a str,
    /// `None` for a guest.
    pub profile: Option<ProfileId>,
    /// Where they signed in from.
    pub address: IpAddr,
    /// `None` while they are in none.
    pub lobby: Option<LobbyId>,
    /// Whether they have a listed game.
    pub hosting: bool,
    /// By the hub's clock. A time that has passed means no mute.
    pub muted_until: Duration,
}

/// The sizes of a hub's tables.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Players who are signed in.
    pub sessions: usize,
    /// Those listed, in all lobbies.
    pub games: usize,
    /// Those remembered, finished or not.
    pub matches: usize,
    /// Entries of every other table, none of which may outlive the sessions for long.
    pub bookkeeping: usize,
}

impl Hub {
    /// In no order.
    pub fn players(&self) -> impl Iterator<Item = PlayerView<'_>> {
        self.sessions.iter().map(|(&id, session)| PlayerView {
            id,
            name: &session.name,
            profile: session.profile,
            address: session.address,
            lobby: session.lobby,
            hosting: session.hosting.is_some(),
            muted_until: session.muted_until,
        })
    }

    /// Of all lobbies, oldest first.
    pub fn recent_chat(&self) -> impl Iterator<Item = &ChatLine> {
        self.recent_chat.iter()
    }

    /// Refuses this session's chat until then, by the hub's clock, and zero lifts the mute. That of a
    /// guest also holds for the guests who sign in from their neighbourhood meanwhile.
    pub fn mute(&mut self, player: PlayerId, until: Duration) {
        let Some(session) = self.sessions.get_mut(&player) else { return };
        let before = std::mem::replace(&mut session.muted_until, until);
        let Some(home) = session.guest_home() else { return };
        let remembered = self.guest_mutes.entry(home).or_default();
        // A neighbour's longer mute is neither shortened nor lifted.
        if *remembered <= before.max(until) {
            *remembered = until;
        }
    }

    /// A moderator's line. Its player id, 0, is nobody's.
    pub fn say(&mut self, lobby: LobbyId, text: &str, now: Duration) -> Result<()> {
        self.lobby(lobby)?;
        self.publish(lobby, 0, MODERATOR.to_owned(), self.title.text.chat_line(text)?, now);
        Ok(())
    }

    /// For metrics, and for tests that look for leaks.
    pub fn counts(&self) -> Counts {
        let indexes = self.by_token.len() + self.by_nat_key.len() + self.by_profile.len();
        let members: usize =
            self.lobbies.values().map(|lobby| lobby.members.len() + lobby.games.len()).sum();
        Counts {
            sessions: self.sessions.len(),
            games: self.games.len(),
            matches: self.matches.len(),
            bookkeeping: indexes
                + members
                + self.per_crowd.len()
                + self.watchers.len()
                + self.farewells.len(),
        }
    }

    pub(super) fn expire_chat(&mut self, now: Duration) {
        self.recent_chat.retain(|line| now.saturating_sub(line.at) < REMEMBERED_FOR);
    }

    pub(super) fn publish(
        &mut self,
        lobby: LobbyId,
        player: PlayerId,
        name: String,
        text: String,
        now: Duration,
    ) {
        self.broadcast(
            lobby,
            &Event::Chat { player_id: player, name: name.clone(), text: text.clone() },
        );
        if self.recent_chat.len() == REMEMBERED_LINES {
            self.recent_chat.pop_front();
        }
        self.recent_chat.push_back(ChatLine { at: now, lobby, player, name, text });
    }
}
