//! Posting events to players, and handing them to whichever wire reads for a player.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use super::players::ended;
use super::state::{Hub, Lobby, Player, Talk};
use crate::api::{LobbyId, PlayerId, ProfileId};
use crate::event::{Event, Letter};
use crate::mailbox::{Mail, Mailbox, Ticket, Unread};
use crate::nat::Key;
use crate::room::{Act, Handle};
use crate::{Kind, Result};

/// In a room with more chatters than this, lines that follow each other closely go out together.
const CROWD: usize = 16;

impl Hub {
    /// How often to call [`Hub::beat`], and so the longest that a line waits.
    pub const BEAT: Duration = Duration::from_millis(300);

    /// Posts an event to one player, if they are signed in.
    pub fn tell(&mut self, player: PlayerId, event: Event) {
        self.players.entry(player).and_modify(|player| player.mailbox.post(&Letter::new(event)));
    }

    /// Posts an event to those in a lobby whose games are ported.
    pub(super) fn tell_lobby(&mut self, lobby: LobbyId, event: Event) {
        let Some(Lobby { members, room, .. }) = self.lobbies.get(&lobby) else { return };
        if members.len() > room.seats.len() {
            let ported = members.iter().filter(|member| !room.seats.contains_key(member));
            post(&mut self.players, ported.copied(), event, Mailbox::post);
        }
    }

    /// Tells the chatters in a lobby what somebody has done. A speaker's game shows its own lines.
    pub(super) fn tell_room(&mut self, lobby: LobbyId, by: Handle, act: Act) {
        let Some(Lobby { room, talk, .. }) = self.lobbies.get_mut(&lobby) else { return };
        let (speaker, may_wait) = match act {
            Act::Say { manner, .. } => {
                (Some(by.id), manner.is_spoken() && room.seats.len() > CROWD)
            }
            _ => (None, false),
        };
        let waits = may_wait && *talk != Talk::Quiet;
        if may_wait {
            *talk = if waits { Talk::Waiting } else { Talk::Lively };
        }
        let listeners = room.seats.keys().copied().filter(|&id| Some(id) != speaker);
        let how = if waits { Mailbox::leave } else { Mailbox::post };
        post(&mut self.players, listeners, Event::Acted { by, act }, how);
    }

    /// Wakes the listeners for whom lines wait. Nearly all that chat costs is the write to each
    /// listener, which those lines then share.
    pub fn beat(&mut self) {
        for Lobby { room, talk, .. } in self.lobbies.values_mut() {
            if std::mem::take(talk) == Talk::Waiting {
                *talk = Talk::Lively;
                for &id in room.seats.keys() {
                    self.players.entry(id).and_modify(|listener| listener.mailbox.wake());
                }
            }
        }
    }

    /// Tells a chatter's act to them, and once to each who shares a room with them.
    pub(super) fn tell_company(&mut self, by: Handle, act: Act) {
        let seated = self.rooms_of(by.id).flat_map(|it| it.room.seats.keys());
        let company: BTreeSet<_> = seated.copied().chain([by.id]).collect();
        post(&mut self.players, company, Event::Acted { by, act }, Mailbox::post);
    }

    /// Hands a connection the events that follow its `cursor`, and has `waker` woken at the next.
    /// It fails if the token is no longer this player's, or events were dropped.
    pub fn collect_mail(
        &mut self,
        player: PlayerId,
        token: Key,
        cursor: &mut u64,
        waker: Option<&Waker>,
    ) -> Result<Mail> {
        let Some(Player { mailbox, .. }) =
            self.players.get_mut(&player).filter(|it| it.token == token)
        else {
            return Err(self.authenticate(token).and_then(Result::err).unwrap_or_else(ended));
        };
        if let Some(waker) = waker {
            mailbox.waker = Some(waker.clone());
        }
        let behind = || Kind::SignedOut.because("too_slow", "your connection has fallen behind");
        mailbox.take(cursor).ok_or_else(behind)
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

    /// Notes that the player reads on this node, and returns whether that is new.
    pub fn note_reader(&mut self, player: PlayerId) -> bool {
        let mailbox = self.players.get_mut(&player).map(|it| &mut it.mailbox);
        mailbox.is_some_and(|it| !std::mem::replace(&mut it.is_read_here, true))
    }

    /// Tells whether anybody who shares a lobby or a room with the `speaker` reads on this node.
    pub fn is_heard_here(&self, speaker: PlayerId) -> bool {
        let mut listeners = self.rooms_of(speaker).flat_map(|lobby| &lobby.members);
        listeners.any(|id| self.players.get(id).is_some_and(|it| it.mailbox.is_read_here))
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

fn post(
    players: &mut HashMap<PlayerId, Player>,
    to: impl IntoIterator<Item = PlayerId>,
    event: Event,
    how: fn(&mut Mailbox, &Arc<Letter>),
) {
    let letter = Letter::new(event);
    for id in to {
        if let Some(player) = players.get_mut(&id) {
            how(&mut player.mailbox, &letter);
        }
    }
}
