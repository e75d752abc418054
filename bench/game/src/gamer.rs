//! A scripted player on a socket.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::os::fd::{AsRawFd, RawFd};
use std::time::Instant;

use anyhow::{Result, bail};
use bench_rig::http;
use bv2_wire::framing::{Frames, Link, Packet};
use bv2_wire::{ClientMessage, Message, ServerMessage};

use crate::transport::Stream;
use crate::{Player, Tally, Transport};

/// A [`Player`] and its connection. Nothing on it blocks once it is connected.
#[derive(Debug)]
pub struct Gamer {
    /// The script that it follows.
    pub player: Player,
    stream: Box<dyn Stream>,
    descriptor: RawFd,
    link: Link,
    frames: Frames,
    transport: Transport,
    last_clock: Option<Instant>,
    pub(crate) last_shot: Option<Instant>,
}

impl Gamer {
    /// Connects to a game on loopback.
    pub fn connect(game: SocketAddr, transport: &Transport, seat: u32) -> Result<Self> {
        Self::over(http::connect(game)?, transport, seat)
    }

    /// On a blocking socket that the caller has connected.
    pub fn over(socket: TcpStream, transport: &Transport, seat: u32) -> Result<Self> {
        let (descriptor, handle) = (socket.as_raw_fd(), socket.try_clone()?);
        let (stream, link) = transport.open(socket)?;
        handle.set_nonblocking(true)?;
        let player = match transport {
            Transport::Floor => Player::alive(seat),
            _ => Player::new(seat),
        };
        let (frames, transport) = (Frames::default(), transport.clone());
        let (last_clock, last_shot) = (None, None);
        Ok(Self { player, stream, descriptor, link, frames, transport, last_clock, last_shot })
    }

    pub(crate) fn descriptor(&self) -> RawFd {
        self.descriptor
    }

    /// When the game last told it the time.
    pub(crate) fn last_clock(&self) -> Option<Instant> {
        self.last_clock
    }

    /// Hears all that has arrived. The end of the stream is an error.
    pub fn read(&mut self, buffer: &mut [u8], tally: &mut Tally) -> Result<()> {
        loop {
            let count = match self.stream.read(buffer) {
                Ok(0) => bail!("the server closed the connection"),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                read => read?,
            };
            (tally.reads, tally.bytes) = (tally.reads + 1, tally.bytes + count);
            match self.transport {
                Transport::Floor => {}
                _ => self.hear(&buffer[..count], tally)?,
            }
            // A short read has emptied the socket, unless TLS stands before it.
            if count < buffer.len() && !matches!(self.transport, Transport::Tls(_)) {
                return Ok(());
            }
        }
    }

    fn hear(&mut self, mut bytes: &[u8], tally: &mut Tally) -> Result<()> {
        while let Some(Packet { kind, payload }) = self.link.next_packet(&mut bytes)? {
            // The original sends some fields uninitialised, which a strict reading refuses.
            let Ok(Some(message)) = ServerMessage::decode(kind, payload) else { continue };
            match message {
                ServerMessage::Clock { .. } => {
                    let now = Instant::now();
                    tally.clock_gaps.extend(self.last_clock.replace(now).map(|last| now - last));
                }
                ServerMessage::Shot { shooter, .. } if Some(shooter) != self.player.slot() => {
                    tally.shooters.push(shooter);
                }
                _ => {}
            }
            self.player.hear(&message);
        }
        Ok(())
    }

    /// Queues a packet that the script would never send.
    pub fn queue(&mut self, packet: Packet<'_>) {
        self.link.send(self.frames.of_packet(packet));
    }

    /// Sends what the player has to say, in one write.
    pub fn write(&mut self) -> Result<()> {
        self.write_at_most(usize::MAX)
    }

    /// The same, cut off after `bytes`.
    pub fn write_at_most(&mut self, bytes: usize) -> Result<()> {
        for message in self.player.outbox.drain(..) {
            if let ClientMessage::Shoot { .. } = message {
                self.last_shot = Some(Instant::now());
            }
            self.link.send(self.frames.of(&message));
        }
        let waiting = self.link.next_write();
        if !waiting.is_empty() {
            match self.stream.write(&waiting[..waiting.len().min(bytes)]) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => self.link.written(written?),
            }
        }
        Ok(())
    }
}
