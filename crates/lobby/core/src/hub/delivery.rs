//! Posting events to players, and handing them to whichever wire reads for a player.

use std::task::{Poll, Waker};
use std::time::Duration;

use super::state::{Hub, Player};
use crate::api::{LobbyId, PlayerId, ProfileId};
use crate::event::{Event, Letter};
use crate::mailbox::{Ticket, Unread};
use crate::{Kind, Result};

impl Hub {
    /// Posts an event to one player, if they are signed in.
    pub fn tell(&mut self, player: PlayerId, event: Event) {
        self.players.entry(player).and_modify(|player| player.mailbox.post(&Letter::new(event)));
    }

    pub(super) fn tell_lobby(&mut self, lobby: LobbyId, event: Event) {
        let letter = Letter::new(event);
        for member in self.lobbies.get(&lobby).into_iter().flat_map(|lobby| &lobby.members) {
            if let Some(player) = self.players.get_mut(member) {
                player.mailbox.post(&letter);
            }
        }
    }

    /// Returns the events that follow the cursor `after`. They stay queued until a cursor passes them.
    pub fn unread(&self, player: PlayerId, after: u64) -> Result<Unread<'_>> {
        Ok(self.player(player)?.mailbox.unread(after))
    }

    /// Forgets the events that `after` has passed, and displaces any earlier wait. Only the node where
    /// the player reads does this.
    pub fn begin_wait(&mut self, player: PlayerId, after: u64) -> Result<Ticket> {
        let mailbox = &mut self.player_mut(player)?.mailbox;
        if after > mailbox.posted {
            let why =
                format!("after is {after}, but this session has had {} events", mailbox.posted);
            return Kind::Invalid.refuse("bad_cursor", why);
        }
        mailbox.forget_until(after);
        mailbox.wake();
        mailbox.ticket.0 += 1;
        Ok(mailbox.ticket)
    }

    /// Is ready once the player has an event, has begun a newer wait, or is signed out.
    pub fn poll_wait(&mut self, player: PlayerId, ticket: Ticket, waker: &Waker) -> Poll<()> {
        match self.players.get_mut(&player).map(|player| &mut player.mailbox) {
            Some(mailbox) if mailbox.ticket == ticket && mailbox.queue.is_empty() => {
                mailbox.waker = Some(waker.clone());
                Poll::Pending
            }
            _ => Poll::Ready(()),
        }
    }

    /// Lets go of the task that was waiting, which may have been cancelled.
    pub fn end_wait(&mut self, player: PlayerId, ticket: Ticket) {
        if let Some(player) = self.players.get_mut(&player).filter(|it| it.mailbox.ticket == ticket)
        {
            player.mailbox.waker = None;
        }
    }

    /// Notes that the player is alive, and has read up to `after`. Every node does this.
    pub fn note_reading(&mut self, player: PlayerId, after: u64, now: Duration) {
        if let Some(player) = self.players.get_mut(&player) {
            player.mailbox.forget_until(after);
            player.last_seen = now;
        }
    }

    /// Lists the new followers whose events `after` passes, each with the player's own profile.
    pub fn followers_read(&self, player: PlayerId, after: u64) -> Vec<(ProfileId, ProfileId)> {
        let player = self.players.get(&player).filter(|it| after <= it.mailbox.posted);
        let Some(Player { mailbox, profile: Some(me), .. }) = player else { return Vec::new() };
        let read = mailbox.queue.range(..mailbox.passed_by(after));
        read.filter_map(|letter| match &letter.event {
            Event::NewFollower(follower) => Some((follower.profile_id, *me)),
            _ => None,
        })
        .collect()
    }
}
