//! A blocking client for either framing.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use bv2_wire::framing::{Frames, Framing, FramingError, Link, Pace};
use bv2_wire::master::{FromMaster, Row, ToMaster};
use bv2_wire::{ClientMessage, Message, ServerMessage, Slot};

use crate::server::PATIENCE;

pub const FRAMINGS: [Framing; 2] = [Framing::BaboNet, Framing::WebSocket];

pub struct Client<S = TcpStream> {
    pub socket: S,
    pub link: Link,
}

pub fn connect(to: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(to).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.set_nodelay(true).unwrap();
    socket
}

pub fn upgrade_request(path: &str) -> String {
    format!(
        "GET {path} HTTP/1.1\r\nHost: test\r\nConnection: keep-alive, Upgrade\r\n\
         Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    )
}

/// Everything that the server sends before it closes.
pub fn rest_of(mut socket: impl Read) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = socket.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Client {
    pub fn open(to: SocketAddr, framing: Framing) -> Self {
        match framing {
            Framing::BaboNet => {
                let mut client =
                    Self { socket: connect(to), link: Link::babonet_client(Pace::AtOnce) };
                let mut greeting = [0; 37];
                client.socket.read_exact(&mut greeting).unwrap();
                assert_eq!(client.link.next_packet(&mut &greeting[..]), Ok(None));
                client
            }
            Framing::WebSocket => Self::at(to, "/"),
        }
    }

    pub fn at(to: SocketAddr, path: &str) -> Self {
        Self::over(connect(to), path)
    }
}

impl<S: Read + Write> Client<S> {
    pub fn over(socket: S, path: &str) -> Self {
        let mut client = Self { socket, link: Link::websocket_client() };
        client.socket.write_all(upgrade_request(path).as_bytes()).unwrap();
        client.expect_upgrade();
        client
    }

    pub fn expect_upgrade(&mut self) {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            head.push(self.byte().expect("a response").into());
        }
        assert!(head.starts_with("HTTP/1.1 101"), "{head}");
        assert!(head.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="), "{head}");
    }

    fn byte(&mut self) -> Option<u8> {
        let mut byte = [0];
        match self.socket.read(&mut byte) {
            Ok(count) => (count > 0).then_some(byte[0]),
            Err(error) => panic!("the connection did not end in good order: {error}"),
        }
    }

    pub fn queue(&mut self, message: &impl Message) {
        self.link.send(Frames::default().of(message));
    }

    pub fn flush(&mut self) {
        let bytes = self.link.next_write().to_vec();
        self.link.written(bytes.len());
        self.socket.write_all(&bytes).unwrap();
    }

    pub fn send(&mut self, message: &impl Message) {
        self.queue(message);
        self.flush();
    }

    /// `None` once the server has closed.
    pub fn receive<M: Message>(&mut self) -> Option<M> {
        loop {
            let Some(byte) = self.byte() else {
                assert_eq!(self.link.framing(), Framing::BaboNet, "a WebSocket says goodbye");
                return None;
            };
            let byte = [byte];
            let decoded = match self.link.next_packet(&mut &byte[..]) {
                Err(FramingError::Closed) => return None,
                packet => packet.unwrap().and_then(|p| M::decode(p.kind, p.payload).unwrap()),
            };
            if decoded.is_some() {
                return decoded;
            }
        }
    }

    /// Skips to the first message that `pick` likes, answering pings. `None` if the server closes.
    pub fn until<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> Option<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "the message never came");
            match self.receive()? {
                ServerMessage::Ping { slot } => self.send(&ClientMessage::Pong { slot }),
                message => {
                    if let Some(picked) = pick(message) {
                        return Some(picked);
                    }
                }
            }
        }
    }

    pub fn download(&mut self, map: &str) -> Vec<u8> {
        self.send(&ClientMessage::RequestMap { name: map.into() });
        let mut file = Vec::new();
        self.until(|message| match message {
            ServerMessage::MapChunk { chunk } => {
                file.extend_from_slice(chunk.bytes());
                chunk.bytes().is_empty().then_some(())
            }
            _ => None,
        });
        file
    }

    pub fn until_closed(&mut self) {
        assert_eq!(self.until(|_| None::<()>), None);
    }

    pub fn slot(&mut self) -> Slot {
        match self.receive() {
            Some(ServerMessage::NewPlayer { slot, .. }) => slot,
            other => panic!("the first message was {other:?}"),
        }
    }

    /// Gets as far as the state dump. Returns our slot and the map's name.
    pub fn join(&mut self) -> (Slot, String) {
        let slot = self.slot();
        self.send(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: "".into() });
        self.send(&ClientMessage::Ready { slot, password: "".into() });
        (slot, self.map_name())
    }

    pub fn map_name(&mut self) -> String {
        let map = self.until(|message| match message {
            ServerMessage::ServerInfo { map, .. } => Some(map.to_string()),
            _ => None,
        });
        map.expect("a state dump")
    }

    pub fn browse(&mut self) -> Vec<Row> {
        self.send(&ToMaster::List { version: "2.11".into() });
        self.rows()
    }

    pub fn rows(&mut self) -> Vec<Row> {
        let Some(FromMaster::Count { rows }) = self.receive() else { panic!("no count") };
        let row = |_| match self.receive() {
            Some(FromMaster::Game { row }) => row,
            other => panic!("{other:?} is not a row"),
        };
        (0..rows).map(row).collect()
    }
}
