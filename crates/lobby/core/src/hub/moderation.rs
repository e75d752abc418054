//! What moderators see and do.

use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use crate::Result;
use crate::api::{Event, LobbyId, PlayerId, ProfileId};
use crate::text::MODERATOR;

const REMEMBERED_LINES: usize = 200;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChatLine {
    pub at: Duration,
    pub lobby: LobbyId,
    pub player: PlayerId,
    pub name: String,
    pub text: String,
}

#[derive(Debug)]
pub struct PlayerView<'a> {
    pub id: PlayerId,
    pub name: &'a str,
    pub profile: Option<ProfileId>,
    pub address: IpAddr,
    pub lobby: Option<LobbyId>,
    pub hosting: bool,
    pub muted_until: Duration,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub sessions: usize,
    pub games: usize,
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

    pub fn mute(&mut self, player: PlayerId, until: Duration) {
        self.sessions.entry(player).and_modify(|session| session.muted_until = until);
    }

    /// A moderator's line. Its player id, 0, is nobody's.
    pub fn say(&mut self, lobby: LobbyId, text: &str, now: Duration) -> Result<()> {
        self.lobby(lobby)?;
        self.publish(lobby, 0, MODERATOR.to_owned(), self.title.text.chat_line(text)?, now);
        Ok(())
    }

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
