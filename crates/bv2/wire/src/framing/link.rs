//! One end of a connection, in either framing.

use tungstenite::protocol::Role;

use super::batch_reader::BatchReader;
use super::batch_writer::{BatchWriter, Pace};
use super::queue::ByteQueue;
use super::websocket::WebSocket;
use super::{Frames, Framing, FramingError, Greeting, Packet};

/// Turns received bytes into packets, and packets into bytes to write.
///
/// A link never refuses to queue: its owner watches [`Link::queued_bytes`] and decides when a
/// peer has fallen too far behind.
#[derive(Debug)]
pub struct Link {
    codec: Codec,
    /// Bytes that are ready for the socket.
    output: ByteQueue,
    /// Whether `output` is a write that was offered and not yet taken in full.
    write_in_progress: bool,
}

#[derive(Debug)]
enum Codec {
    BaboNet(BatchReader, BatchWriter),
    WebSocket(Box<WebSocket>),
}

impl Link {
    /// Makes a server's end of a baboNet link. Its first write opens with `greeting`.
    pub fn babonet_server(greeting: Greeting, pace: Pace) -> Self {
        let writer = BatchWriter::new(pace, Some(greeting.tags()));
        let mut link = Self::new(Codec::BaboNet(BatchReader::greeted(greeting), writer));
        link.output.extend_from_slice(&greeting.to_bytes());
        link
    }

    /// Makes a client's end of a baboNet link. It holds back what it is given to send until the
    /// server's greeting has arrived.
    pub fn babonet_client(pace: Pace) -> Self {
        Self::new(Codec::BaboNet(BatchReader::default(), BatchWriter::new(pace, None)))
    }

    /// Makes a server's end of a WebSocket, which takes over after the HTTP upgrade.
    pub fn websocket_server() -> Self {
        Self::new(Codec::WebSocket(Box::new(WebSocket::new(Role::Server))))
    }

    /// Makes a client's end of a WebSocket, which takes over after the HTTP upgrade.
    pub fn websocket_client() -> Self {
        Self::new(Codec::WebSocket(Box::new(WebSocket::new(Role::Client))))
    }

    fn new(codec: Codec) -> Self {
        Self { codec, output: ByteQueue::default(), write_in_progress: false }
    }

    /// Returns the framing, which is fixed for the life of the link.
    pub fn framing(&self) -> Framing {
        match self.codec {
            Codec::BaboNet(..) => Framing::BaboNet,
            Codec::WebSocket(_) => Framing::WebSocket,
        }
    }

    /// Takes the next packet off the front of `input`, which may be cut anywhere.
    ///
    /// Call it until it returns `None`; by then it has kept whatever was left of `input`.
    pub fn next_packet<'a, 'input: 'a>(
        &'a mut self,
        input: &mut &'input [u8],
    ) -> Result<Option<Packet<'a>>, FramingError> {
        match &mut self.codec {
            Codec::BaboNet(reader, writer) => {
                if let Some(greeting) = reader.read_greeting(input) {
                    writer.tags = Some(greeting.tags());
                }
                reader.next_packet(input)
            }
            Codec::WebSocket(websocket) => websocket.next_packet(input, &mut self.output),
        }
    }

    /// Queues a packet for [`Link::next_write`].
    pub fn send(&mut self, frames: &Frames) {
        match &mut self.codec {
            Codec::BaboNet(_, writer) => writer.waiting.extend_from_slice(&frames.babonet),
            Codec::WebSocket(websocket) => websocket.send(frames, &mut self.output),
        }
    }

    /// Queues a WebSocket's goodbye behind what was sent. baboNet has none.
    pub fn close(&mut self) {
        if let Codec::WebSocket(websocket) = &mut self.codec {
            websocket.close(&mut self.output);
        }
    }

    /// Returns the bytes for the next write, empty if there are none. Report what the socket took
    /// with [`Link::written`]. In a game, write once per tick and no more: see [`Pace`].
    pub fn next_write(&mut self) -> &[u8] {
        // The rest of a write that the socket cut short goes alone, so it stays within the pace.
        if !self.write_in_progress
            && let Codec::BaboNet(_, writer) = &mut self.codec
        {
            writer.fill(&mut self.output);
        }
        self.write_in_progress = !self.output.is_empty();
        self.output.as_slice()
    }

    /// Records that the socket took the first `count` bytes of [`Link::next_write`].
    pub fn written(&mut self, count: usize) {
        self.output.consume(count);
        self.write_in_progress = !self.output.is_empty();
    }

    /// Returns how much has been sent but not yet written.
    pub fn queued_bytes(&self) -> usize {
        self.output.len()
            + match &self.codec {
                Codec::BaboNet(_, writer) => writer.waiting.len(),
                Codec::WebSocket(_) => 0,
            }
    }
}
