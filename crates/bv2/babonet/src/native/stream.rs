//! An open connection in either framing, on a socket that does not block.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use bv2_wire::framing::{Frames, Framing, FramingError, Link, MAX_WRITE_BYTES};
use bv2_wire::{DecodeError, Message};

use super::network_error;
use crate::{Error, MAX_QUEUED_BYTES, Packet, Socket, State};

/// The original must not be sent more than one of its reads in a tick. Updates cannot count the
/// ticks, since the game makes two in each. This is a tick, less room for an early one.
const PACE_WINDOW: Duration = Duration::from_millis(25);

/// Reads are limited so that a flood of messages that hold no packet cannot keep an update from
/// returning.
const MAX_READS_WITHOUT_PACKET: usize = 16;

pub(super) trait Bytes: Read + Write + Send {}

impl<T: Read + Write + Send> Bytes for T {}

#[derive(derive_more::Debug)]
#[debug("Stream({link:?})")]
pub(super) struct Stream {
    bytes: Box<dyn Bytes>,
    link: Link,
    frames: Frames,
    arrived: VecDeque<Vec<u8>>,
    ended: Option<Error>,
    window_start: Instant,
    window_bytes: usize,
}

impl Stream {
    pub fn new(bytes: Box<dyn Bytes>, link: Link) -> Self {
        let (frames, arrived, ended, window_bytes) = Default::default();
        Self { bytes, link, frames, arrived, ended, window_start: Instant::now(), window_bytes }
    }

    /// Reads until there is a packet or nothing more.
    fn read(&mut self) -> Result<(), Error> {
        let mut buffer = [0; 4096];
        let has_fillers = self.link.framing() == Framing::BaboNet;
        for _ in 0..MAX_READS_WITHOUT_PACKET {
            let mut input = match self.bytes.read(&mut buffer) {
                Ok(0) => return Err(Error::Closed),
                Ok(count) => &buffer[..count],
                Err(error) if is_transient(&error) => break,
                Err(error) => return Err(network_error(error)),
            };
            while let Some(packet) = self.link.next_packet(&mut input).map_err(framing_error)? {
                if !(has_fillers && packet.kind == 0 && packet.payload == [0; 4]) {
                    self.arrived.push_back(Packet::new(packet.kind, packet.payload).to_message());
                }
            }
            // Answers to pings pile up if the other side never reads.
            if self.link.queued_bytes() > MAX_QUEUED_BYTES {
                return Err(Error::TooSlow);
            }
            if !self.arrived.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        if self.window_start.elapsed() >= PACE_WINDOW {
            self.window_bytes = 0;
        }
        let paced = self.link.framing() == Framing::BaboNet;
        let write = self.link.next_write();
        if !write.is_empty() && (!paced || self.window_bytes + write.len() <= MAX_WRITE_BYTES) {
            let count = self.bytes.write(write)?;
            self.link.written(count);
            if self.window_bytes == 0 {
                self.window_start = Instant::now();
            }
            self.window_bytes += count;
        }
        self.bytes.flush()
    }
}

impl Socket for Stream {
    fn state(&mut self) -> State {
        self.ended.clone().map_or(State::Open, State::Closed)
    }

    fn send(&mut self, message: &[u8]) {
        if let Some(packet) = Packet::from_message(message) {
            self.link.send(self.frames.of(&packet));
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        if self.arrived.is_empty() && self.ended.is_none() {
            self.ended = self.read().err();
        }
        self.arrived.pop_front()
    }

    fn flush(&mut self) {
        match self.write().map_err(|error| (is_transient(&error), network_error(error))) {
            // Reading will find the close too, after the other side's last packets.
            Ok(()) | Err((true, _) | (_, Error::Closed)) => {}
            Err((_, error)) => self.ended = Some(error),
        }
    }

    fn is_babonet(&self) -> bool {
        self.link.framing() == bv2_wire::framing::Framing::BaboNet
    }

    fn queued_bytes(&self) -> usize {
        self.link.queued_bytes()
    }
}

/// Lets a link carry the packet's hint.
impl Message for Packet {
    fn kind(&self) -> u16 {
        self.kind
    }

    fn encode(&self, out: &mut Vec<u8>) {
        out.extend(&self.payload);
    }

    fn decode(kind: u16, payload: &[u8]) -> Result<Option<Self>, DecodeError> {
        Ok(Some(Self::new(kind, payload)))
    }

    fn is_unreliable(&self) -> bool {
        self.unreliable
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.link.close();
        self.flush();
    }
}

pub(super) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn framing_error(error: FramingError) -> Error {
    match error {
        FramingError::Closed => Error::Closed,
        error => Error::Garbled(error.to_string()),
    }
}
