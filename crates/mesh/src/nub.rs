//! The layer below the manager, in the manner of the pods' NetNub: byte streams by handle, driven
//! by one command block. It is for a port that keeps the game's own manager.

mod block;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use zerocopy::{FromBytes, IntoBytes};

pub use self::block::*;
use crate::link::Queue;
use crate::net::{Handle, Net};
use crate::sockets::Sockets;
use crate::{PATIENCE, Result};

const MAX_HANDLES: usize = 256;

#[derive(Debug)]
enum Connection {
    Listening(Handle),
    Dialling(Handle),
    Up(Stream),
    /// The peer has gone, and the game has yet to close its handle.
    Gone,
}

#[derive(Debug)]
struct Stream {
    socket: Handle,
    peer: IpAddr,
    /// At most one send, of which the network has taken a part or nothing.
    rest: Queue,
}

impl Stream {
    fn new(socket: Handle, peer: IpAddr) -> Self {
        Self { socket, peer, rest: Queue::default() }
    }

    /// Sends what it can of the last send, and returns whether nothing is left.
    fn flush(&mut self, net: &mut Sockets) -> io::Result<bool> {
        while self.rest.drain_one(net, self.socket)? {}
        Ok(self.rest.is_empty())
    }

    /// Winds the stream down, and returns true until the peer has closed too. To close on unread
    /// bytes would reset the connection, and lose what the system has yet to send.
    fn linger(&mut self, net: &mut Sockets) -> bool {
        let Ok(flushed) = self.flush(net) else { return false };
        if flushed {
            net.stop_writing(self.socket);
        }
        net.read(self.socket, &mut [0; NUB_BUFFER_SIZE]).is_ok() || !flushed
    }
}

/// Up to 256 handles on real sockets. They move on only during [`Nub::command`].
#[derive(Debug)]
pub struct Nub {
    net: Sockets,
    listeners: HashMap<u16, Handle>,
    /// Handles count up from 1, so that a stale one never names a new connection.
    connections: BTreeMap<u32, Connection>,
    last_handle: u32,
    last_received: u32,
    /// Streams that were closed, with the time until which their last sends may take to leave.
    lingering: Vec<(Stream, Duration)>,
    blocking: bool,
}

impl Nub {
    /// Makes a nub that listens at `address` and dials from it. `None` is any.
    pub fn open(address: Option<Ipv4Addr>) -> Result<Self> {
        Ok(Self {
            net: Sockets::new(address.map(IpAddr::from))?,
            listeners: HashMap::new(),
            connections: BTreeMap::new(),
            last_handle: 0,
            last_received: 0,
            lingering: Vec::new(),
            blocking: true,
        })
    }

    /// Carries out the block's function, and leaves the answer and the status in it.
    pub fn command(&mut self, block: &mut NubBlock) -> NubStatus {
        self.net.wait(Duration::ZERO);
        self.settle();
        let request = block.buffer.get(..block.length as usize).ok_or(NubStatus::BadLength);
        let answer = request.and_then(|request| self.answer(block.function, request));
        let (status, reply) = answer.unwrap_or_else(|status| (status, Vec::new()));
        block.buffer[..reply.len()].copy_from_slice(&reply);
        (block.status, block.length) = (status as u32, reply.len() as u32);
        status
    }

    fn answer(&mut self, function: u32, request: &[u8]) -> Result<(NubStatus, Vec<u8>), NubStatus> {
        let done = |reply: &[u8]| (NubStatus::Ok, reply.to_vec());
        Ok(match NubFunction::from_repr(function as usize).ok_or(NubStatus::BadFunction)? {
            NubFunction::Open => done(self.dial(exactly(request)?)?.as_bytes()),
            NubFunction::Listen => done(self.listen(exactly(request)?)?.as_bytes()),
            NubFunction::Check => done(self.peer(exactly(request)?)?.as_bytes()),
            NubFunction::Send => {
                let (handle, data) = with_data(request)?;
                (self.send(handle, data), Vec::new())
            }
            NubFunction::MultipleSend => {
                let (NubDestinations { count, mut handles }, data) = with_data(request)?;
                let used = handles.get_mut(..count as usize).ok_or(NubStatus::BadLength)?;
                let mut worst = NubStatus::Ok;
                for handle in used {
                    let status = self.send(*handle, data);
                    (*handle, worst) = (status as u32, worst.max(status));
                }
                (worst, NubDestinations { count, handles }.as_bytes().to_vec())
            }
            NubFunction::MultipleReceive => (NubStatus::Ok, self.receive()),
            NubFunction::SetSwitches => {
                self.blocking = exactly::<u32>(request)? != 0;
                done(&[])
            }
            NubFunction::Close => self.close(exactly(request)?).map(|()| done(&[]))?,
        })
    }

    /// Moves every connection on as far as it can go.
    fn settle(&mut self) {
        let (now, net) = (self.net.now(), &mut self.net);
        for connection in self.connections.values_mut() {
            match *connection {
                Connection::Listening(listener) => {
                    if let Some((socket, peer)) = net.accept(listener) {
                        *connection = Connection::Up(Stream::new(socket, peer));
                    }
                }
                Connection::Dialling(socket) => match net.answered(socket) {
                    Ok(None) => {}
                    Ok(Some(peer)) => *connection = Connection::Up(Stream::new(socket, peer)),
                    Err(_) => {
                        net.close(socket);
                        *connection = Connection::Gone;
                    }
                },
                // A receive finds the failure, after all that the peer had sent.
                Connection::Up(ref mut stream) => drop(stream.flush(net)),
                Connection::Gone => {}
            }
        }
        self.lingering.retain_mut(|(stream, until)| {
            let lingers = stream.linger(net) && now < *until;
            if !lingers {
                net.close(stream.socket);
            }
            lingers
        });
    }

    fn dial(&mut self, to: NubEndpoint) -> Result<u32, NubStatus> {
        let port = u16::try_from(to.port).map_err(|_| NubStatus::NoSocket)?;
        self.add(|nub| nub.net.dial(SocketAddr::from((to.address, port))).map(Connection::Dialling))
    }

    /// Starts to wait for a caller. Listens on one port take its callers in order, whoever they
    /// are.
    fn listen(&mut self, at: NubEndpoint) -> Result<u32, NubStatus> {
        let port = u16::try_from(at.port).map_err(|_| NubStatus::NoSocket)?;
        self.add(|nub| {
            let known = nub.listeners.get(&port).copied();
            let listener = known.map_or_else(|| nub.net.listen(port), Ok)?;
            nub.listeners.insert(port, listener);
            Ok(Connection::Listening(listener))
        })
    }

    fn add(
        &mut self,
        make: impl FnOnce(&mut Self) -> io::Result<Connection>,
    ) -> Result<u32, NubStatus> {
        if self.connections.len() + self.lingering.len() >= MAX_HANDLES {
            return Err(NubStatus::NoSocket);
        }
        let handle = self.last_handle.checked_add(1).ok_or(NubStatus::NoSocket)?;
        let connection = make(self).map_err(|_| NubStatus::NoSocket)?;
        self.connections.insert(handle, connection);
        self.last_handle = handle;
        Ok(handle)
    }

    fn peer(&mut self, handle: u32) -> Result<[u8; 4], NubStatus> {
        match stream(&mut self.connections, handle)?.peer {
            IpAddr::V4(peer) => Ok(peer.octets()),
            IpAddr::V6(_) => Err(NubStatus::NoSocket),
        }
    }

    /// Sends all of the data, or none.
    fn send(&mut self, handle: u32, data: &[u8]) -> NubStatus {
        let stream = match stream(&mut self.connections, handle) {
            Ok(stream) => stream,
            Err(status) => return status,
        };
        let deadline = self.net.now() + if self.blocking { PATIENCE } else { Duration::ZERO };
        let mut flush = |stream: &mut Stream, data: &[u8]| {
            if !data.is_empty() {
                stream.rest.send(&mut self.net, stream.socket, data)?;
            }
            while !stream.flush(&mut self.net)? && self.net.now() < deadline {
                self.net.wait(Duration::MAX);
            }
            io::Result::Ok(stream.rest.is_empty())
        };
        match flush(stream, &[]) {
            Ok(false) => NubStatus::DataDumped,
            Ok(true) if flush(stream, data).is_ok() => NubStatus::Ok,
            _ => NubStatus::Disconnected,
        }
    }

    /// Returns a record from each connection that has something, from after the one that was last
    /// served.
    fn receive(&mut self) -> Vec<u8> {
        let (mut reply, mut data) = (Vec::new(), [0; NUB_MAX_RECEIVE]);
        let mut handles: Vec<_> = self.connections.keys().copied().collect();
        let served = handles.partition_point(|&handle| handle <= self.last_received);
        handles.rotate_left(served);
        for handle in handles {
            if reply.len() + size_of::<NubRecord>() + data.len() > NUB_BUFFER_SIZE {
                break;
            }
            let Ok(&mut Stream { socket, .. }) = stream(&mut self.connections, handle) else {
                continue;
            };
            let length = match self.net.read(socket, &mut data) {
                Ok(0) => continue,
                Ok(length) => length,
                Err(_) => {
                    self.net.close(socket);
                    self.connections.insert(handle, Connection::Gone);
                    0
                }
            };
            reply.extend(NubRecord { handle, length: length as u32 }.as_bytes());
            reply.extend(&data[..length]);
            reply.resize(reply.len().next_multiple_of(4), 0);
            self.last_received = handle;
        }
        reply
    }

    fn close(&mut self, handle: u32) -> Result<(), NubStatus> {
        match self.connections.remove(&handle).ok_or(NubStatus::BadHandle)? {
            Connection::Dialling(socket) => self.net.close(socket),
            Connection::Up(stream) => self.lingering.push((stream, self.net.now() + PATIENCE)),
            Connection::Listening(_) | Connection::Gone => {}
        }
        self.settle();
        Ok(())
    }
}

fn stream(
    connections: &mut BTreeMap<u32, Connection>,
    handle: u32,
) -> Result<&mut Stream, NubStatus> {
    match connections.get_mut(&handle).ok_or(NubStatus::BadHandle)? {
        Connection::Up(stream) => Ok(stream),
        Connection::Gone => Err(NubStatus::Disconnected),
        Connection::Listening(_) | Connection::Dialling(_) => Err(NubStatus::Pending),
    }
}

fn exactly<T: FromBytes>(request: &[u8]) -> Result<T, NubStatus> {
    T::read_from_bytes(request).map_err(|_| NubStatus::BadLength)
}

fn with_data<T: FromBytes>(request: &[u8]) -> Result<(T, &[u8]), NubStatus> {
    let parts = T::read_from_prefix(request).ok();
    parts.filter(|(_, data)| data.len() <= NUB_MAX_SEND).ok_or(NubStatus::BadLength)
}
