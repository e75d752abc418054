//! WebSockets through a gasm runner, which can neither listen nor send datagrams.

use ::gasm::net::{self, Conn, Recv};

use crate::{Address, Error, Socket, State, Transport};

/// The transport of a gasm guest. It reaches only what the runner's `--allow-net` permits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gasm;

impl Transport for Gasm {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        let denied =
            || Error::Network("the runner allows no connection there; see its --allow-net".into());
        Ok(Box::new(Connection {
            inner: Conn::open(&address.url()).ok_or_else(denied)?,
            opened: false,
        }))
    }
}

#[derive(Debug)]
struct Connection {
    inner: Conn,
    opened: bool,
}

impl Socket for Connection {
    fn state(&mut self) -> State {
        match self.inner.state() {
            net::State::Connecting => State::Connecting,
            net::State::Open => {
                self.opened = true;
                State::Open
            }
            net::State::Error if !self.opened => State::Failed(Error::Refused),
            net::State::Closed | net::State::Error => State::Closed(Error::Closed),
        }
    }

    fn send(&mut self, message: &[u8]) {
        self.inner.send(message);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        match self.inner.recv() {
            Recv::Message(message) => Some(message),
            Recv::Empty | Recv::Closed => None,
        }
    }
}
