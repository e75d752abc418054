//! A `Link` on a tokio socket, for whatever is not a player on a worker.

use std::io;
use std::time::Duration;

use bv2_wire::framing::{Frames, FramingError, Link};
use bv2_wire::{DecodeError, Message};
use edge::{Rejection, Socket};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use crate::framing::{LATE_REQUEST, is_late_request};

const READ_BYTES: usize = 512;
const WRITE_TIME: Duration = Duration::from_secs(10);
const CLOSE_TIME: Duration = Duration::from_secs(1);

/// Why an open connection to a master, a browsing client or a game failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ChannelError {
    #[error("it stopped reading")]
    NotReading,
    #[error("{LATE_REQUEST}")]
    LateRequest,
    #[error(transparent)]
    Framing(#[from] FramingError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<ChannelError> for Rejection {
    fn from(error: ChannelError) -> Self {
        Self::because(error)
    }
}

#[derive(Debug)]
pub(crate) struct Channel {
    stream: Socket,
    link: Link,
    unread: Vec<u8>,
    frames: Frames,
}

impl Channel {
    pub fn new(stream: Socket, link: Link, unread: Vec<u8>) -> Self {
        Self { stream, link, unread, frames: Frames::default() }
    }

    /// Queues a message until the next `flush` or `receive`.
    pub fn send(&mut self, message: &impl Message) {
        self.link.send(self.frames.of(message));
    }

    /// Writes all that is queued. A baboNet client first has to wait for the server's greeting.
    pub async fn flush(&mut self) -> Result<(), ChannelError> {
        let flush = async {
            self.write().await?;
            while self.link.queued_bytes() > 0 {
                if !self.read().await? {
                    return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
                }
                self.discard_unread()?;
                self.write().await?;
            }
            Ok(())
        };
        timeout(WRITE_TIME, flush).await.map_err(|_| ChannelError::NotReading)?
    }

    /// The next message of a known kind, or `None` once the peer has left. It is safe to cancel.
    pub async fn receive<M: Message>(&mut self) -> Result<Option<M>, ChannelError> {
        loop {
            match self.decode() {
                Ok(None) => {}
                Err(ChannelError::Framing(FramingError::Closed)) => return Ok(None),
                Err(_) if is_late_request(&self.unread) => return Err(ChannelError::LateRequest),
                decoded => return decoded,
            }
            // A greeting or a pong may be due, and a peer that takes nothing is not read from.
            self.write().await?;
            if !self.read().await? {
                return Ok(None);
            }
        }
    }

    /// Says goodbye, and gives the peer a moment to take our last bytes and do the same.
    pub async fn close(mut self) {
        self.link.close();
        let goodbye = async {
            self.write().await?;
            self.stream.shutdown().await?;
            while self.read().await? {
                self.unread.clear();
            }
            io::Result::Ok(())
        };
        // Either way, the connection is over.
        let _ = timeout(CLOSE_TIME, goodbye).await;
    }

    fn decode<M: Message>(&mut self) -> Result<Option<M>, ChannelError> {
        let mut input = self.unread.as_slice();
        let mut message = None;
        while message.is_none()
            && let Some(packet) = self.link.next_packet(&mut input)?
        {
            message = M::decode(packet.kind, packet.payload)?;
        }
        self.unread.drain(..self.unread.len() - input.len());
        Ok(message)
    }

    fn discard_unread(&mut self) -> Result<(), FramingError> {
        let mut input = self.unread.as_slice();
        while self.link.next_packet(&mut input)?.is_some() {}
        self.unread.clear();
        Ok(())
    }

    /// Returns false at the end of the stream.
    async fn read(&mut self) -> io::Result<bool> {
        self.unread.reserve(READ_BYTES);
        Ok(self.stream.read_buf(&mut self.unread).await? > 0)
    }

    async fn write(&mut self) -> io::Result<()> {
        while let bytes @ [_, ..] = self.link.next_write() {
            let count = self.stream.write(bytes).await?;
            self.link.written(count);
        }
        self.stream.flush().await
    }
}
