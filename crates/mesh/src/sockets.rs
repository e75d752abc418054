//! [`Net`] on real sockets. It remembers which are ready, so a quiet one costs no system call.

use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::{IpAddr, Shutdown, SocketAddr};
use std::time::{Duration, Instant};

use mio::event::Source;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use slab::Slab;
use socket2::{Domain, Type};

use crate::net::{Handle, Net};
use crate::{Error, Result};

/// No sleep is longer, so that timers need not be asked when they are due.
const TICK: Duration = Duration::from_millis(50);
/// A longer gap between polls may mean that the process was stopped.
const STALE: Duration = Duration::from_secs(1);

#[derive(Debug)]
enum Socket {
    Listener(TcpListener),
    Stream(TcpStream),
}

#[derive(Debug)]
struct Slot {
    socket: Socket,
    readable: bool,
    writable: bool,
    /// Whether the peer has hung up, and reads must go on until they find that.
    closing: bool,
}

#[derive(Debug)]
pub(crate) struct Sockets {
    /// Where it listens and dials from.
    address: Option<IpAddr>,
    poll: Poll,
    events: Events,
    slots: Slab<Slot>,
    started: Instant,
    polled_at: Duration,
}

impl Sockets {
    pub fn new(address: Option<IpAddr>) -> Result<Self> {
        Ok(Self {
            address: address.map(|address| address.to_canonical()),
            poll: Poll::new().map_err(Error::Poll)?,
            events: Events::with_capacity(256),
            slots: Slab::new(),
            started: Instant::now(),
            polled_at: Duration::ZERO,
        })
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Learns which sockets are ready, sleeping for up to `limit` or a tick if none is. Returns the
    /// time.
    pub fn wait(&mut self, limit: Duration) -> Duration {
        self.poll(limit);
        let now = self.now();
        // A stop cuts the poll short, and what came meanwhile must not pass for silence.
        if now - mem::replace(&mut self.polled_at, now) >= STALE {
            self.poll(Duration::ZERO);
        }
        now
    }

    /// Closes the sending half. The peer reads the end of the stream after all that was written.
    pub fn stop_writing(&mut self, connection: Handle) {
        if let Ok(Slot { socket: Socket::Stream(stream), .. }) = self.slot(connection) {
            // It fails only if the connection has, which a read finds.
            let _ = stream.shutdown(Shutdown::Write);
        }
    }

    fn poll(&mut self, limit: Duration) {
        // A signal is the only way for it to fail, and is no worse than a timeout.
        let _ = self.poll.poll(&mut self.events, Some(limit.min(TICK)));
        for event in &self.events {
            if let Some(slot) = self.slots.get_mut(event.token().0) {
                slot.closing |= event.is_read_closed() || event.is_error();
                slot.readable |= event.is_readable() || slot.closing;
                slot.writable |= event.is_writable() || slot.closing;
            }
        }
    }

    fn add(&mut self, mut socket: Socket) -> io::Result<Handle> {
        let token = Token(self.slots.vacant_key());
        let (source, interest): (&mut dyn Source, _) = match &mut socket {
            Socket::Listener(listener) => (listener, Interest::READABLE),
            Socket::Stream(stream) => {
                stream.set_nodelay(true)?;
                (stream, Interest::READABLE | Interest::WRITABLE)
            }
        };
        self.poll.registry().register(source, token, interest)?;
        Ok(Handle(self.slots.insert(Slot {
            socket,
            readable: true,
            writable: true,
            closing: false,
        })))
    }

    fn slot(&mut self, handle: Handle) -> io::Result<&mut Slot> {
        self.slots.get_mut(handle.0).ok_or_else(|| ErrorKind::NotConnected.into())
    }
}

impl Net for Sockets {
    fn listen(&mut self, port: u16) -> io::Result<Handle> {
        let address = SocketAddr::new(self.address.unwrap_or([0; 4].into()), port);
        self.add(Socket::Listener(TcpListener::bind(address)?))
    }

    fn accept(&mut self, listener: Handle) -> Option<(Handle, IpAddr)> {
        let Ok(Slot { socket: Socket::Listener(listener), readable: readable @ true, .. }) =
            self.slot(listener)
        else {
            return None;
        };
        // After any other error, such as running out of files, the caller is still there.
        let accepted = listener.accept();
        let (stream, from) =
            accepted.inspect_err(|why| *readable = why.kind() != ErrorKind::WouldBlock).ok()?;
        Some((self.add(Socket::Stream(stream)).ok()?, from.ip().to_canonical()))
    }

    fn dial(&mut self, to: SocketAddr) -> io::Result<Handle> {
        let socket = socket2::Socket::new(Domain::for_address(to), Type::STREAM, None)?;
        socket.set_nonblocking(true)?;
        // The peer knows us by the address that we call from.
        if let Some(address) = self.address {
            socket.bind(&SocketAddr::new(address, 0).into())?;
        }
        match socket.connect(&to.into()) {
            Err(why) if !is_ringing(&why) => Err(why),
            _ => self.add(Socket::Stream(TcpStream::from_std(socket.into()))),
        }
    }

    fn answered(&mut self, connection: Handle) -> io::Result<Option<IpAddr>> {
        let Socket::Stream(stream) = &self.slot(connection)?.socket else { return Ok(None) };
        if let Some(why) = stream.take_error()? {
            return Err(why);
        }
        Ok(stream.peer_addr().ok().map(|peer| peer.ip().to_canonical()))
    }

    fn read(&mut self, connection: Handle, buffer: &mut [u8]) -> io::Result<usize> {
        let Slot { socket: Socket::Stream(stream), readable: readable @ true, closing, .. } =
            self.slot(connection)?
        else {
            return Ok(0);
        };
        match stream.read(buffer) {
            Ok(0) => Err(io::Error::new(ErrorKind::UnexpectedEof, "it closed the connection")),
            Ok(length) => {
                // A short read has emptied the socket, but Windows reports again only after a failed one.
                *readable = length == buffer.len() || *closing || cfg!(windows);
                Ok(length)
            }
            Err(why) => unless_blocked(why, readable),
        }
    }

    fn write(&mut self, connection: Handle, bytes: &[u8]) -> io::Result<usize> {
        let Slot { socket: Socket::Stream(stream), writable: writable @ true, readable, closing } =
            self.slot(connection)?
        else {
            return Ok(0);
        };
        let outcome = stream.write(bytes).or_else(|why| unless_blocked(why, writable));
        outcome.inspect_err(|_| (*readable, *closing) = (true, true))
    }

    fn close(&mut self, handle: Handle) {
        self.slots.try_remove(handle.0);
    }
}

fn unless_blocked(why: io::Error, ready: &mut bool) -> io::Result<usize> {
    match why.kind() {
        ErrorKind::WouldBlock => *ready = false,
        ErrorKind::Interrupted => {}
        _ => return Err(why),
    }
    Ok(0)
}

fn is_ringing(why: &io::Error) -> bool {
    #[cfg(unix)]
    if why.raw_os_error() == Some(libc::EINPROGRESS) {
        return true;
    }
    why.kind() == ErrorKind::WouldBlock
}
