//! A pretend network with one master on it. It opens no socket.

use std::collections::VecDeque;
use std::net::SocketAddrV4;
use std::sync::{Arc, Mutex};

use bv2_babonet::{Address, Datagrams, Error, Lan, Socket, State, Transport};
use bv2_wire::master::{Access, FromMaster, Row, RowHost};
use bv2_wire::{GameType, Message, peer};

pub const MASTER: &str = "127.0.0.1:10207";

pub fn game(name: &str, port: u16, players: u8) -> Row {
    Row {
        map: "DM-Kiln".into(),
        name: name.into(),
        access: Access::Open,
        host: RowHost::Unstated,
        port,
        players,
        max_players: 8,
        game_type: GameType::Deathmatch,
        version: "2.11".into(),
        database_version: 8,
    }
}

pub fn message(message: FromMaster) -> Vec<u8> {
    let mut bytes = [message.kind().to_le_bytes(), [0; 2]].concat();
    message.encode(&mut bytes);
    bytes
}

#[derive(Debug, Clone, Default)]
pub struct Pretend {
    /// What whoever is on the master's port says when asked for the list.
    pub answer: Vec<Vec<u8>>,
    /// The one port that answers pings. Without one there is no UDP.
    pub pingable: Option<u16>,
    pub can_listen: bool,
    /// The games that answer a search of the local network.
    pub neighbours: Vec<Row>,
    pub opened: Arc<Mutex<Vec<String>>>,
}

impl Pretend {
    pub fn listing(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut answer: Vec<_> =
            rows.into_iter().map(|row| message(FromMaster::Game { row })).collect();
        answer.insert(0, message(FromMaster::Count { rows: answer.len() as i16 }));
        Self { answer, ..Self::default() }
    }

    pub fn last_opened(&self) -> String {
        self.opened.lock().unwrap().last().cloned().unwrap_or_default()
    }
}

impl Transport for Pretend {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        self.opened.lock().unwrap().push(address.url());
        match address.port() {
            10207 => Ok(Box::new(Visit { answer: self.answer.clone().into(), was_asked: false })),
            _ => Err(Error::Refused),
        }
    }

    fn can_listen(&self) -> bool {
        self.can_listen
    }

    fn join_lan(&self) -> Result<Option<Lan>, Error> {
        let everyone = SocketAddrV4::new([127, 255, 255, 255].into(), peer::LAN_PORT);
        Ok(Some((Box::new(Neighbours(self.neighbours.clone(), Vec::new())), everyone)))
    }

    fn bind(&self, _port: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        Ok(self.pingable.map(|port| Box::new(Pongs(port, Vec::new())) as _))
    }
}

#[derive(Debug)]
struct Visit {
    answer: VecDeque<Vec<u8>>,
    was_asked: bool,
}

impl Socket for Visit {
    fn state(&mut self) -> State {
        State::Open
    }

    fn send(&mut self, message: &[u8]) {
        self.was_asked = message == b"\xe7\x03\0\x002.11\0";
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.answer.pop_front_if(|_| self.was_asked)
    }
}

#[derive(Debug)]
struct Pongs(u16, Vec<SocketAddrV4>);

impl Datagrams for Pongs {
    fn port(&self) -> u16 {
        50000
    }

    fn send(&mut self, datagram: &[u8], to: SocketAddrV4) {
        self.1.extend((peer::is_ping(datagram) && to.port() == self.0).then_some(to));
    }

    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)> {
        Some((peer::PONG.into(), self.1.pop()?))
    }
}

#[derive(Debug)]
struct Neighbours(Vec<Row>, Vec<Row>);

impl Datagrams for Neighbours {
    fn port(&self) -> u16 {
        peer::LAN_PORT
    }

    fn send(&mut self, datagram: &[u8], _to: SocketAddrV4) {
        if peer::is_lan_query(datagram) {
            self.1.extend(self.0.clone());
        }
    }

    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)> {
        let from = SocketAddrV4::new([127, 0, 0, 9].into(), peer::LAN_PORT);
        Some((peer::lan_answer(self.1.pop()?), from))
    }
}
