//! openbv's framing: one binary WebSocket message per packet.

use std::io::{self, Read, Write};

use tungstenite::error::{CapacityError, Error};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Bytes, Message};

use super::queue::ByteQueue;
use super::{Frames, FramingError, MAX_PAYLOAD_BYTES, PACKET_HEADER_BYTES, Packet};

const MAX_MESSAGE_BYTES: usize = PACKET_HEADER_BYTES + MAX_PAYLOAD_BYTES;

/// tungstenite's default is 128 KiB per connection; a player sends some 50 bytes a tick.
const READ_BUFFER_BYTES: usize = 256;

#[derive(Debug)]
pub(super) struct WebSocket {
    role: Role,
    context: WebSocketContext,
    /// The message that the last packet handed out points into.
    current: Bytes,
}

impl WebSocket {
    pub fn new(role: Role) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        Self { role, context: WebSocketContext::new(role, Some(config)), current: Bytes::new() }
    }

    /// Takes the next packet. Answers to pings and to a close go to `output`.
    pub fn next_packet(
        &mut self,
        input: &mut &[u8],
        output: &mut ByteQueue,
    ) -> Result<Option<Packet<'_>>, FramingError> {
        // Letting go of the last message lets tungstenite reuse its buffer.
        self.current = Bytes::new();
        let mut pipe = Pipe { input, output };
        self.current = loop {
            match self.context.read(&mut pipe) {
                Ok(Message::Binary(bytes)) => break bytes,
                Ok(Message::Text(_)) => return Err(FramingError::NotBinary),
                // The next read sends the answer that these call for.
                Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {}
                Ok(Message::Close(_)) => {
                    // This reports the close that we have just seen.
                    let _ = self.context.flush(&mut pipe);
                    return Err(FramingError::Closed);
                }
                // The pipe's only failure is running dry.
                Err(Error::Io(_)) => return Ok(None),
                Err(Error::ConnectionClosed | Error::AlreadyClosed) => {
                    return Err(FramingError::Closed);
                }
                Err(Error::Capacity(CapacityError::MessageTooLong { size, .. })) => {
                    return Err(FramingError::Oversized(size - PACKET_HEADER_BYTES));
                }
                Err(error) => return Err(FramingError::WebSocket(error.to_string())),
            }
        };
        match self.current.split_first_chunk() {
            Some((&[low, high, _hint, _zero], payload)) => {
                Ok(Some(Packet { kind: u16::from_le_bytes([low, high]), payload }))
            }
            None => Err(FramingError::Runt(self.current.len())),
        }
    }

    /// Frames a packet into `output`, unless either side has closed.
    pub fn send(&mut self, frames: &Frames, output: &mut ByteQueue) {
        if !self.context.can_write() {
            return;
        }
        match self.role {
            Role::Server => output.extend_from_slice(&frames.websocket),
            // A client masks every frame afresh, so it cannot share them.
            Role::Client => {
                let message = Message::Binary(Bytes::copy_from_slice(frames.websocket_message()));
                self.context
                    .write(&mut Pipe { input: &mut &[][..], output }, message)
                    .expect("an open WebSocket can write to memory");
            }
        }
    }

    pub fn close(&mut self, output: &mut ByteQueue) {
        let frame = CloseFrame { code: CloseCode::Normal, reason: "".into() };
        // This fails only if the WebSocket is closed already.
        let _ = self.context.close(&mut Pipe { input: &mut &[][..], output }, Some(frame));
    }
}

/// Appends the header of a server's frame for a message of `length` bytes.
pub(super) fn write_frame_header(length: usize, out: &mut Vec<u8>) {
    FrameHeader { opcode: OpCode::Data(Data::Binary), ..FrameHeader::default() }
        .format(length as u64, out)
        .expect("writing to memory cannot fail");
}

/// Stands in for the socket that tungstenite expects.
struct Pipe<'a, 'input> {
    input: &'a mut &'input [u8],
    output: &'a mut ByteQueue,
}

impl Read for Pipe<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.input.read(buffer)
    }
}

impl Write for Pipe<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
