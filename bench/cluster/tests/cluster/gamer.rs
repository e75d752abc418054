//! Babo Violent's clients, on WebSockets: a player, and the Game Browser.

use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow, bail};
use bench_rig::{Node, PATIENCE, eventually};
use bv2_wire::master::{FromMaster, Row, RowHost, ToMaster};
use bv2_wire::{ClientMessage, Message, ServerMessage, TeamChoice};
use socket2::{Domain, Socket, Type};
use tungstenite::WebSocket;

/// No node has this address, so a node that passes a player on cannot be taken for the player.
pub const HOME: Ipv4Addr = Ipv4Addr::new(127, 0, 1, 1);

/// Stays in the game and answers its pings until dropped.
pub struct Gamer {
    stream: TcpStream,
    messages: Arc<AtomicUsize>,
    reader: JoinHandle<Result<()>>,
}

impl Gamer {
    /// Fails unless the game has sent its state.
    pub fn join(server: SocketAddr, path: &str) -> Result<Self> {
        let mut link = Link::open(server, path)?;
        let ServerMessage::NewPlayer { slot, .. } = link.receive()? else { bail!("no slot") };
        link.send(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: "".into() })?;
        link.send(&ClientMessage::Ready { slot, password: "".into() })?;
        while !matches!(link.play()?, ServerMessage::ServerInfo { .. }) {}
        link.send(&ClientMessage::ChooseTeam { slot, team: Some(TeamChoice::Red) })?;

        let (stream, messages) = (link.0.get_ref().try_clone()?, Arc::<AtomicUsize>::default());
        stream.set_read_timeout(None)?;
        let count = Arc::clone(&messages);
        let reader = std::thread::spawn(move || {
            loop {
                link.play()?;
                count.fetch_add(1, Ordering::Relaxed);
            }
        });
        Ok(Self { stream, messages, reader })
    }

    pub fn is_connected(&self) -> bool {
        !self.reader.is_finished()
    }

    /// Waits for the game's next message.
    #[track_caller]
    pub fn plays_on(&self) {
        let before = self.messages.load(Ordering::Relaxed);
        eventually(true, || !self.is_connected() || self.messages.load(Ordering::Relaxed) > before);
        assert!(self.is_connected(), "the player was dropped");
    }
}

impl Drop for Gamer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn rows(list: SocketAddr) -> Vec<Row> {
    let mut link = Link::open(list, "/master").unwrap();
    link.send(&ToMaster::List { version: "2.11".into() }).unwrap();
    let FromMaster::Count { rows } = link.receive().unwrap() else { panic!("no count") };
    let row = |_| match link.receive().unwrap() {
        FromMaster::Game { row } => row,
        other => panic!("{other:?} is not a row"),
    };
    (0..rows).map(row).collect()
}

/// The name and address of each row of the list on a node's master port.
pub fn game_list(node: &Node) -> Vec<(String, SocketAddr)> {
    let describe = |row: Row| match row.host {
        RowHost::At(host) if host.is_loopback() => (row.name.to_string(), (host, row.port).into()),
        host => panic!("a row names {host:?}"),
    };
    rows(node.game_list).into_iter().map(describe).collect()
}

/// The ports of the games that a page finds at a node's `/master`, and joins beside it.
pub fn ports_for_pages(node: &Node) -> Vec<u16> {
    let ours = rows(node.http).into_iter().filter(|row| row.host == RowHost::Unstated);
    ours.map(|row| row.port).collect()
}

/// Where a node's list says that a game is. Two rows for it fail the test.
#[track_caller]
pub fn listed(node: &Node, game: &str) -> Option<SocketAddr> {
    let mut rows = game_list(node);
    rows.retain(|(name, _)| name == game);
    assert!(rows.len() < 2, "{} lists {rows:?}", node.name);
    rows.pop().map(|(_, address)| address)
}

struct Link(WebSocket<TcpStream>);

impl Link {
    fn open(server: SocketAddr, path: &str) -> Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        socket.bind(&SocketAddr::from((HOME, 0)).into())?;
        socket.connect(&server.into())?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let opened = tungstenite::client(format!("ws://{server}{path}"), TcpStream::from(socket));
        Ok(Self(opened.map_err(|error| anyhow!("{server}{path}: {error}"))?.0))
    }

    fn send(&mut self, message: &impl Message) -> Result<()> {
        let mut packet = [message.kind().to_le_bytes(), [0, 0]].concat();
        message.encode(&mut packet);
        Ok(self.0.send(packet.into())?)
    }

    fn receive<M: Message>(&mut self) -> Result<M> {
        loop {
            if let tungstenite::Message::Binary(packet) = self.0.read()?
                && let [low, high, _, _, payload @ ..] = &*packet
                && let Some(message) = M::decode(u16::from_le_bytes([*low, *high]), payload)?
            {
                return Ok(message);
            }
        }
    }

    /// The next message, answered as the game does while nobody touches it.
    fn play(&mut self) -> Result<ServerMessage> {
        let message = self.receive()?;
        match message {
            ServerMessage::Ping { slot } => self.send(&ClientMessage::Pong { slot })?,
            ServerMessage::HashSeed { words } => self.send(&ClientMessage::HashReply { words })?,
            _ => {}
        }
        Ok(message)
    }
}
