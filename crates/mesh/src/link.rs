//! One connection's buffers: what has arrived, and what waits to leave.

use std::collections::VecDeque;
use std::time::Duration;

use crate::net::{Handle, Net};
use crate::wire::Packet;

const SMALLEST_PAD: usize = 4 * 1024;
const LARGEST_PAD: usize = 1024 * 1024;
const MAX_QUEUED: usize = 256 * 1024;

/// Frames on their way out, in order, however the network cuts them up.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    frames: VecDeque<Vec<u8>>,
    bytes: usize,
}

impl Queue {
    /// Sends a frame directly if nothing waits. Otherwise it queues the frame, and tries the oldest
    /// once.
    pub fn send(&mut self, net: &mut impl Net, to: Handle, frame: &[u8]) -> std::io::Result<()> {
        let direct = self.is_empty();
        let rest = if direct { &frame[net.write(to, frame)?..] } else { frame };
        if !rest.is_empty() {
            self.bytes += rest.len();
            self.frames.push_back(rest.to_vec());
        }
        if !direct {
            self.drain_one(net, to)?;
        }
        Ok(())
    }

    /// Tries the oldest frame. Returns true if any of it went.
    pub fn drain_one(&mut self, net: &mut impl Net, to: Handle) -> std::io::Result<bool> {
        let Some(frame) = self.frames.front_mut() else { return Ok(false) };
        let taken = net.write(to, frame)?;
        self.bytes -= taken;
        frame.drain(..taken);
        self.frames.pop_front_if(|rest| rest.is_empty());
        Ok(taken > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MAX_QUEUED
    }
}

#[derive(Debug)]
pub(crate) struct Link {
    handle: Handle,
    /// The bytes from `head` to `tail` have arrived and are not yet taken.
    pad: Vec<u8>,
    head: usize,
    tail: usize,
    pub queue: Queue,
    pub heard_at: Duration,
    /// Why nothing more will arrive.
    fault: Option<String>,
}

impl Link {
    pub fn new(handle: Handle, now: Duration) -> Self {
        let (pad, queue) = (vec![0; SMALLEST_PAD], Queue::default());
        Self { handle, pad, head: 0, tail: 0, queue, heard_at: now, fault: None }
    }

    /// Reads all that has arrived, or until the pad is full. Returns true if there is news.
    pub fn fill(&mut self, net: &mut impl Net, now: Duration) -> bool {
        let mut news = false;
        while self.fault.is_none() && self.make_room() {
            match net.read(self.handle, &mut self.pad[self.tail..]) {
                Ok(0) => break,
                Ok(length) => (self.tail, self.heard_at) = (self.tail + length, now),
                Err(why) => self.fail(why),
            }
            news = true;
        }
        news
    }

    /// Returns whether the last fill stopped for want of room, so that more may wait unannounced.
    pub fn is_brimming(&self) -> bool {
        self.tail == LARGEST_PAD
    }

    /// Returns the next whole packet. A fault comes after all that arrived before it.
    pub fn take(&mut self) -> Option<Result<Packet, String>> {
        match Packet::decode(&self.pad[self.head..self.tail]) {
            Ok(Some((packet, size))) => {
                self.head += size;
                Some(Ok(packet))
            }
            Ok(None) => self.fault.clone().map(Err),
            Err(why) => Some(Err(why)),
        }
    }

    pub fn send(&mut self, net: &mut impl Net, frame: &[u8]) {
        if self.fault.is_none()
            && let Err(why) = self.queue.send(net, self.handle, frame)
        {
            self.fail_writing(net, why);
        }
    }

    /// Tries to send the oldest frame, and returns whether anything changed.
    pub fn drain_one(&mut self, net: &mut impl Net) -> bool {
        self.queue.drain_one(net, self.handle).unwrap_or_else(|why| {
            self.fail_writing(net, why);
            true
        })
    }

    pub fn fail(&mut self, why: impl ToString) {
        self.fault.get_or_insert_with(|| why.to_string());
        self.queue = Queue::default();
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn close(self, net: &mut impl Net) {
        net.close(self.handle);
    }

    /// Stops sending, but not reading: the peer's last words may still be unread.
    fn fail_writing(&mut self, net: &mut impl Net, why: std::io::Error) {
        self.fill(net, self.heard_at);
        self.fail(why);
    }

    fn make_room(&mut self) -> bool {
        if self.head > 0 {
            self.pad.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        if self.tail == self.pad.len() && self.tail < LARGEST_PAD {
            self.pad.resize(2 * self.tail, 0);
        }
        self.tail < self.pad.len()
    }
}
