//! A network in memory, on which a test can tamper with what a server sends.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard};

use bv2_babonet::{Address, Error, Listener, Socket, State, Transport};
use bv2_wire::{ClientMessage, Message, ServerMessage};

pub const VISITOR: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 7);

#[derive(Debug, Default)]
pub struct Exchange {
    /// Nothing gets through to a client.
    pub is_cut: bool,
    /// The server seems to be the original's: none of rejoin's own messages gets through.
    pub is_original: bool,
    pub tamper: Option<fn(&mut ServerMessage)>,
    /// What the next client to listen hears besides its server.
    pub forged: VecDeque<Vec<u8>>,
    /// All that clients have heard from servers.
    pub heard: Vec<Vec<u8>>,
    /// All that clients have sent.
    sent: Vec<Vec<u8>>,
    pub dialled: Vec<String>,
    pub ports: Vec<u16>,
    waiting: VecDeque<End>,
}

#[derive(Debug, Clone, Default)]
pub struct Wires(Arc<Mutex<Exchange>>);

impl Wires {
    pub fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap()
    }

    /// Returns each chat line that a client has sent, whatever the server made of it.
    pub fn chat_sent(&self) -> Vec<String> {
        let line = |bytes: &Vec<u8>| match ClientMessage::decode(
            u16::from_le_bytes([bytes[0], bytes[1]]),
            &bytes[4..],
        ) {
            Ok(Some(ClientMessage::Chat { text, .. })) => Some(text.to_string()),
            _ => None,
        };
        self.exchange().sent.iter().filter_map(line).collect()
    }
}

pub fn encode(message: &impl Message) -> Vec<u8> {
    let mut bytes = [message.kind().to_le_bytes(), [0; 2]].concat();
    let mut payload = Vec::new();
    message.encode(&mut payload);
    bytes.extend(payload);
    bytes
}

pub fn decode(bytes: &[u8]) -> Option<ServerMessage> {
    ServerMessage::decode(u16::from_le_bytes([bytes[0], bytes[1]]), &bytes[4..]).ok()?
}

impl Transport for Wires {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        let mut exchange = self.exchange();
        exchange.dialled.push(address.url());
        if !exchange.ports.contains(&address.port()) {
            return Err(Error::Refused);
        }
        let queues = Arc::default();
        exchange.waiting.push_back(End { queues: Arc::clone(&queues), of_client: None });
        Ok(Box::new(End { queues, of_client: Some(self.clone()) }))
    }

    fn listen(&self, port: u16) -> Result<Option<Box<dyn Listener>>, Error> {
        if self.exchange().ports.contains(&port) {
            return Err(Error::Port { port, reason: "another program is using it".into() });
        }
        self.exchange().ports.push(port);
        Ok(Some(Box::new(Door { wires: self.clone(), port })))
    }
}

#[derive(Debug)]
struct Door {
    wires: Wires,
    port: u16,
}

impl Listener for Door {
    fn port(&self) -> u16 {
        self.port
    }

    fn accept(&mut self) -> Option<(Box<dyn Socket>, Ipv4Addr)> {
        Some((Box::new(self.wires.exchange().waiting.pop_front()?), VISITOR))
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        if let Ok(mut exchange) = self.wires.0.lock() {
            exchange.ports.retain(|&port| port != self.port);
        }
    }
}

#[derive(Debug)]
struct End {
    /// To the server, and to the client.
    queues: Arc<Mutex<[VecDeque<Vec<u8>>; 2]>>,
    of_client: Option<Wires>,
}

impl Socket for End {
    fn state(&mut self) -> State {
        if Arc::strong_count(&self.queues) == 2 {
            State::Open
        } else {
            State::Closed(Error::Closed)
        }
    }

    fn send(&mut self, message: &[u8]) {
        if let Some(wires) = &self.of_client {
            wires.exchange().sent.push(message.into());
        }
        self.queues.lock().unwrap()[usize::from(self.of_client.is_none())]
            .push_back(message.into());
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut queues = self.queues.lock().unwrap();
        let Some(wires) = &self.of_client else { return queues[0].pop_front() };
        let mut exchange = wires.exchange();
        queues[1].retain(|bytes| {
            !exchange.is_original || u16::from_le_bytes([bytes[0], bytes[1]]) < 3000
        });
        let Some(bytes) = queues[1].pop_front().filter(|_| !exchange.is_cut) else {
            return exchange.forged.pop_front();
        };
        let mut message = decode(&bytes).expect("our server's messages are sound");
        exchange.tamper.iter().for_each(|tamper| tamper(&mut message));
        exchange.heard.push(bytes);
        Some(encode(&message))
    }
}
