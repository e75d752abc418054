//! What moderators see and do.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;
use std::net::IpAddr;
use std::time::Duration;

use super::state::{Author, ChatLine, GuestMute, Hub, Player};
use crate::Result;
use crate::api::{LobbyId, PlayerId};
use crate::event::Event;
use crate::room::{Act, Audience, Handle, Manner};
use crate::text::MODERATOR;

const REMEMBERED_LINES: usize = 200;
/// In a cluster the lines are in the database, where a quiet title would keep them for ever.
const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// The sizes of a hub's tables.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The people who are signed in.
    pub players: usize,
    /// The games that are listed, in all lobbies.
    pub games: usize,
    /// The entries of every other table, none of which may outlive the players for long.
    pub bookkeeping: usize,
}

impl Hub {
    /// Lists the last 200 lines of all lobbies from the last day, oldest first.
    pub fn recent_chat(&self) -> impl Iterator<Item = &ChatLine> {
        self.recent_chat.iter()
    }

    /// Returns the name and the identity of somebody who is signed in, or has said a recent line.
    pub fn identify(&self, player: PlayerId) -> Option<(&str, Author)> {
        if let Some(present) = self.players.get(&player) {
            return Some((&present.name, present.as_author()));
        }
        let line = self.recent_chat.iter().rfind(|line| line.player == player)?;
        Some((&line.name, *self.authors.get(&player)?))
    }

    /// Returns the mutes that hold for guests, by neighbourhood.
    pub fn guest_mutes(&self) -> &BTreeMap<IpAddr, GuestMute> {
        &self.guest_mutes
    }

    /// Refuses the player's chat `until` a time by the hub's clock, or lifts the mute if that is zero.
    /// A guest's mute also holds for the guests who sign in from their neighbourhood meanwhile, and
    /// if the guest has left, for those who are there already.
    pub fn mute(&mut self, player: PlayerId, until: Duration) {
        let Some((name, author)) = self.identify(player) else { return };
        let name = name.to_owned();
        let before = self.players.get_mut(&player).map(|it| replace(&mut it.muted_until, until));
        let Author::Guest { home, .. } = author else { return };
        match before {
            Some(_) => {}
            None if until.is_zero() => return self.unmute_guests(home),
            None => self.guests_at(home).for_each(|it| it.muted_until = it.muted_until.max(until)),
        }
        let remembered = self.guest_mutes.entry(home).or_default();
        // A neighbour's longer mute is neither shortened nor lifted.
        if remembered.until <= before.unwrap_or_default().max(until) {
            *remembered = GuestMute { until, name };
        }
    }

    /// Lifts the mutes of all guests from a neighbourhood, whether they are signed in or not.
    pub fn unmute_guests(&mut self, home: IpAddr) {
        self.guest_mutes.remove(&home);
        self.guests_at(home).for_each(|guest| guest.muted_until = Duration::ZERO);
    }

    fn guests_at(&mut self, home: IpAddr) -> impl Iterator<Item = &mut Player> {
        self.players.values_mut().filter(move |it| it.guest_home() == Some(home))
    }

    /// Says a line as the moderator, whose player id is 0.
    pub fn say(&mut self, lobby: LobbyId, text: &str, now: Duration) -> Result<()> {
        self.publish(lobby, 0, Manner::Speech, self.title.text.chat_line(text)?, now)
    }

    /// Counts what the hub holds, for metrics and for tests that look for leaks.
    pub fn counts(&self) -> Counts {
        let index = &self.index;
        let keys = index.by_token.len() + index.by_nat_key.len() + index.by_profile.len();
        let chat = index.chatters.len() + index.by_nick.len() + index.rooms.len();
        let groups = index.group_sizes.len() + index.watchers.len();
        let members: usize =
            self.lobbies.values().map(|it| it.members.len() + it.games.len()).sum();
        let bookkeeping =
            keys + chat + groups + members + self.matches.len() + self.farewells.len();
        Counts { players: self.people().count(), games: self.games.len(), bookkeeping }
    }

    pub(super) fn expire_moderation(&mut self, now: Duration) {
        self.recent_chat.retain(|line| now.saturating_sub(line.at) < REMEMBERED_FOR);
        let quoted: BTreeSet<_> = self.recent_chat.iter().map(|line| line.player).collect();
        self.authors.retain(|player, _| quoted.contains(player));
        self.guest_mutes.retain(|_, mute| now < mute.until);
    }

    /// Gives a spoken line to a lobby's members and to the moderators.
    pub(super) fn publish(
        &mut self,
        lobby: LobbyId,
        player: PlayerId,
        manner: Manner,
        text: String,
        now: Duration,
    ) -> Result<()> {
        let heard_in = self.lobby(lobby)?;
        let (to, has_chatters) =
            (Audience::Room(heard_in.place()), !heard_in.room.seats.is_empty());
        let room = heard_in.is_room().then(|| heard_in.rules.name.clone());
        let name = self.players.get(&player).map_or(MODERATOR, |it| &it.name).to_owned();
        let plain = match manner {
            Manner::Action => self.title.text.cut_line(&format!("* {text}")).to_owned(),
            _ => text.clone(),
        };
        if has_chatters {
            let by = self.handle(player).unwrap_or_else(|_| Handle::moderator());
            self.tell_room(lobby, by, Act::Say { to, manner, text });
        }
        if self.recent_chat.len() == REMEMBERED_LINES {
            self.recent_chat.pop_front();
        }
        let line =
            ChatLine { at: now, lobby, room, player, name: name.clone(), text: plain.clone() };
        self.recent_chat.push_back(line);
        self.authors.extend(self.players.get(&player).map(|it| (player, it.as_author())));
        self.tell_lobby(lobby, Event::Chat { player_id: player, name, text: plain });
        Ok(())
    }
}
