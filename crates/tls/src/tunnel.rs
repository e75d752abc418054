//! An established connection's TLS, for a caller that polls its own sockets and counts its system
//! calls: each method reads or writes the socket once at most, and none blocks.

use std::io::{self, ErrorKind, IoSlice, Read, Write};

use rustls::ServerConnection;
use tokio::net::TcpStream;

use crate::Stream;

/// The keys and buffers of a [`Stream`], without its socket.
#[derive(Debug)]
pub struct Tunnel(ServerConnection);

/// What one read brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// This many bytes came, perhaps none, and more may be waiting.
    Some(usize),
    /// This many came, and the socket had less than was asked for.
    Short(usize),
    /// This many came, and the socket said that it is empty.
    Last(usize),
    /// The peer has closed, and all that it sent has been read.
    End,
}

impl Received {
    /// Reads a socket that has no TLS.
    #[inline]
    pub fn from_plain(socket: &mut impl Read, buffer: &mut [u8]) -> io::Result<Self> {
        match socket.read(buffer) {
            Ok(0) => Ok(Self::End),
            Ok(count) if count < buffer.len() => Ok(Self::Short(count)),
            Ok(count) => Ok(Self::Some(count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Self::Last(0)),
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Self::Some(0)),
            Err(error) => Err(error),
        }
    }
}

impl Tunnel {
    /// Takes a stream apart. What has been decrypted but not read, or encrypted but not sent, comes
    /// along.
    pub fn split(stream: Stream) -> (TcpStream, Self) {
        let (socket, session) = stream.into_inner();
        (socket, Self(session))
    }

    /// Reads and decrypts. The socket is left alone until all that was decrypted has been taken, so
    /// what is held here stays within a record and one read.
    pub fn read(&mut self, socket: &mut impl Read, buffer: &mut [u8]) -> io::Result<Received> {
        let mut socket = Watched { socket, last: Received::Some(0) };
        if self.0.wants_read() {
            self.0.read_tls(&mut socket).or_else(nothing_for_now)?;
        }
        let state = self.0.process_new_packets().map_err(io::Error::other)?;
        let count = match self.0.reader().read(buffer) {
            Ok(0) => return Ok(Received::End),
            // Many clients hang up without TLS's goodbye.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(Received::End),
            read => read.or_else(nothing_for_now)?,
        };
        let holds_more = state.plaintext_bytes_to_read() > count || state.peer_has_closed();
        Ok(match socket.last {
            Received::Short(_) if !holds_more => Received::Short(count),
            Received::Last(_) if !holds_more => Received::Last(count),
            _ => Received::Some(count),
        })
    }

    /// Takes as many of `bytes` as there is room for, and sends what the socket accepts. Call it
    /// with none to send what is left over.
    pub fn write(&mut self, socket: &mut impl Write, bytes: &[u8]) -> io::Result<usize> {
        let taken = self.0.writer().write(bytes)?;
        if self.0.wants_write() {
            self.0.write_tls(&mut Direct(socket)).or_else(nothing_for_now)?;
        }
        Ok(taken)
    }

    /// Queues TLS's goodbye, once. It returns true when that and all before it has been written.
    pub fn close(&mut self) -> bool {
        self.0.send_close_notify();
        !self.0.wants_write()
    }
}

fn nothing_for_now(error: io::Error) -> io::Result<usize> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(0),
        _ => Err(error),
    }
}

/// Sends a lone record with `write`, since the kernel takes a longer way for `write_vectored`.
struct Direct<'a, S>(&'a mut S);

impl<S: Write> Write for Direct<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_vectored(&mut self, records: &[IoSlice]) -> io::Result<usize> {
        match records {
            [record] => self.0.write(record),
            _ => self.0.write_vectored(records),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// rustls chooses how much to ask for, so only from in between can a short read be seen.
struct Watched<'a, S> {
    socket: &'a mut S,
    last: Received,
}

impl<S: Read> Read for Watched<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.last = Received::from_plain(self.socket, buffer)?;
        match self.last {
            Received::End => Ok(0),
            Received::Some(0) | Received::Last(_) => Err(ErrorKind::WouldBlock.into()),
            Received::Some(count) | Received::Short(count) => Ok(count),
        }
    }
}
