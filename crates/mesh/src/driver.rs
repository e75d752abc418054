//! A pod and a console on real sockets and the real clock. Neither starts a thread.

use std::time::{Duration, SystemTime};

use derive_more::{Deref, DerefMut};

use crate::console::{self, Console};
use crate::pod::{self, Pod};
use crate::sockets::Sockets;
use crate::wire::{GameId, HostId, MAX_DESTINATIONS, Message};
use crate::{Egg, Error, Result};

/// A pod on real sockets. What [`Pod`] does without a network is reached through it.
#[derive(Debug, Deref, DerefMut)]
pub struct SocketPod {
    #[deref]
    #[deref_mut]
    pod: Pod,
    net: Sockets,
}

impl SocketPod {
    /// Listens on both ports at once. See [`Pod::open`].
    pub fn open(config: pod::Config) -> Result<Self> {
        let mut net = Sockets::new(Some(config.address))?;
        Ok(Self { pod: Pod::open(&mut net, config)?, net })
    }

    /// Runs one turn of [`Pod::pump`]. It never waits.
    pub fn pump(&mut self) -> Option<pod::Event> {
        let now = self.net.now();
        let event = self.pod.deliver(&mut self.net, now);
        if event.is_none() {
            self.advance(Duration::ZERO);
        }
        event
    }

    /// Sends one queued request; see [`Pod::background`].
    pub fn background(&mut self) -> bool {
        self.pod.background(&mut self.net)
    }

    /// Pumps and drains until there is an event. It returns `None` once `limit` has passed and
    /// nothing is left to do, so a limit of zero suits a game's frame loop.
    pub fn wait(&mut self, limit: Duration) -> Option<pod::Event> {
        let (mut now, mut last_turn) = (self.net.now(), false);
        let deadline = now.saturating_add(limit);
        loop {
            if let Some(event) = self.pod.deliver(&mut self.net, now) {
                return Some(event);
            }
            while self.background() {}
            let sleep =
                if self.pod.is_idle { deadline.saturating_sub(now) } else { Duration::ZERO };
            if last_turn && self.pod.is_idle {
                return None;
            }
            now = self.advance(sleep);
            last_turn = now >= deadline;
        }
    }

    /// Sends a message. See [`Pod::send`]. In reliable mode it waits, for at most
    /// [`PATIENCE`](crate::PATIENCE).
    pub fn send(&mut self, to: &[HostId], message: Message) -> Result<()> {
        let since = self.net.now();
        // A queue that filled in unreliable mode must not refuse a reliable message.
        let now = self.hold(to, since, since);
        let sent = self.pod.send(&mut self.net, to, message, now);
        self.hold(to, since, now);
        sent.and_then(|()| self.pod.check_open(to))
    }

    /// Sends a message to every connected pod. One that is lost on the way is an event, not an
    /// error.
    pub fn broadcast(&mut self, message: Message) -> Result<()> {
        message.check()?;
        let peers: Vec<_> = self.pod.peers().collect();
        let sends = peers.chunks(MAX_DESTINATIONS).map(|to| match self.send(to, message) {
            Err(Error::NotConnected(_)) => Ok(()),
            outcome => outcome,
        });
        sends.fold(Ok(()), Result::and)
    }

    /// Reports that the game has loaded; see [`Pod::loaded`].
    pub fn loaded(&mut self) -> Result<()> {
        let now = self.net.now();
        self.pod.loaded(&mut self.net, now)
    }

    /// Leaves the mission; see [`Pod::leave`].
    pub fn leave(&mut self) {
        let now = self.net.now();
        self.pod.leave(&mut self.net, now);
    }

    /// Polls the sockets for up to `sleep`, and returns the time.
    fn advance(&mut self, sleep: Duration) -> Duration {
        let now = self.net.wait(sleep);
        self.pod.advance(&mut self.net, now);
        now
    }

    /// Waits while a reliable send is held up, and returns the time.
    fn hold(&mut self, to: &[HostId], since: Duration, mut now: Duration) -> Duration {
        while self.pod.must_wait(&mut self.net, to, since, now) {
            now = self.net.wait(Duration::MAX);
        }
        now
    }
}

/// A console on real sockets. [`Console`]'s queries are reached through it.
#[derive(Debug, Deref)]
pub struct SocketConsole {
    #[deref]
    console: Console,
    net: Sockets,
    game: GameId,
}

impl SocketConsole {
    /// Makes a console, which dials nobody until [`SocketConsole::start`].
    pub fn open(config: console::Config) -> Result<Self> {
        // A pod may still be in a mission of the last console's, whose id must not come again.
        let game = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as GameId;
        Ok(Self { console: Console::new(config), net: Sockets::new(None)?, game })
    }

    /// Starts a mission; see [`Console::start`].
    pub fn start(&mut self, egg: Egg) -> Result<()> {
        let now = self.net.now();
        self.game = self.game.wrapping_add(1);
        self.console.start(&mut self.net, egg, self.game, now)
    }

    /// Ends the mission early; see [`Console::stop`].
    pub fn stop(&mut self, why: &str) {
        let now = self.net.now();
        self.console.stop(&mut self.net, why, now);
    }

    /// Sends a message; see [`Console::send`].
    pub fn send(&mut self, to: &[HostId], message: Message) -> Result<()> {
        let now = self.net.now();
        self.console.send(&mut self.net, to, message, now)
    }

    /// Returns the next event, or `None` after `limit`. Keep calling it between missions too: pods
    /// drop a silent console.
    pub fn wait(&mut self, limit: Duration) -> Option<console::Event> {
        let (mut now, mut last_turn) = (self.net.now(), false);
        let deadline = now.saturating_add(limit);
        loop {
            let event = self.console.deliver(&mut self.net, now);
            if event.is_some() || last_turn {
                return event;
            }
            let idle = self.console.is_idle;
            now = self.net.wait(if idle { deadline.saturating_sub(now) } else { Duration::ZERO });
            self.console.advance(&mut self.net, now);
            last_turn = now >= deadline;
        }
    }
}
