//! Sending, and what the two modes make of a network that will not take a message yet.

use std::time::Duration;

use super::Pod;
use crate::net::Net;
use crate::wire::{HostId, Message};
use crate::{Error, PATIENCE, Result};

/// Whether a send waits. In both modes, each host gets messages whole and in the order in which
/// they were sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A send waits until the network has accepted the message.
    Reliable,
    /// A send never waits. The message is queued, or refused if the queue is full.
    Unreliable,
}

impl Pod {
    /// Returns the mode, which is reliable in the lobby and unreliable from the order to load.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Sets the mode until the next order to load, or the return to the lobby.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// Sends a message to at most ten hosts. The error is the first host's that failed; the others
    /// still get it. It never waits: a driver does that, for as long as [`Self::must_wait`] says.
    pub fn send(
        &mut self,
        net: &mut impl Net,
        to: &[HostId],
        message: Message,
        now: Duration,
    ) -> Result<()> {
        self.hosts.send(net, to, message, now)
    }

    /// Sends one queued request, of the next host in turn. Returns true if that got anywhere.
    pub fn background(&mut self, net: &mut impl Net) -> bool {
        self.hosts.drain_one(net)
    }

    /// Returns whether a reliable send that began at `since` is still held up. A host that holds it
    /// up for too long is disconnected.
    pub fn must_wait(
        &mut self,
        net: &mut impl Net,
        to: &[HostId],
        since: Duration,
        now: Duration,
    ) -> bool {
        if self.mode == Mode::Unreliable || !to.iter().any(|&host| self.has_queue(host)) {
            return false;
        }
        // Two pods may be waiting on each other, and the rest must not take this one for dead.
        self.hosts.fill(net, now);
        self.is_idle = false;
        self.beat(net, now);
        while self.background(net) {}
        for &host in to {
            if now >= since + PATIENCE
                && self.has_queue(host)
                && let Some(link) = self.hosts.get(host).link()
            {
                link.fail(format!("it accepted nothing for {} s", PATIENCE.as_secs()));
            }
        }
        to.iter().any(|&host| self.has_queue(host))
    }

    /// Checks that the hosts have lasted through a wait.
    pub(crate) fn check_open(&self, to: &[HostId]) -> Result<()> {
        let gone = to.iter().find(|&&host| !self.hosts.is_open(host));
        gone.map_or(Ok(()), |&host| Err(Error::NotConnected(host)))
    }

    fn has_queue(&mut self, host: HostId) -> bool {
        self.hosts.is_open(host)
            && self.hosts.get(host).link().is_some_and(|it| !it.queue.is_empty())
    }
}
