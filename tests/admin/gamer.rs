//! A player as an unmodified client is one: it answers pings, and types into the chat.

use std::net::TcpStream;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bv2_wire::{Audience, ClientMessage, Message, ServerMessage, Slot, TeamChoice};
use tungstenite::WebSocket;

use crate::server::*;

/// It hangs up when it is dropped.
pub struct Gamer {
    name: String,
    slot: Slot,
    outbox: Sender<ClientMessage>,
    chat: Arc<Mutex<Vec<String>>>,
}

impl Gamer {
    pub fn join(server: &Server, name: &str) -> Self {
        Self::join_from(server, "127.0.0.1", name)
    }

    /// Returns once the game has admitted it.
    pub fn join_from(server: &Server, address: &str, name: &str) -> Self {
        let (mut socket, slot) = server.connection_from(address, "default");
        let ((outbox, wanted), chat) = (channel(), Arc::<Mutex<Vec<String>>>::default());
        let gamer = Self { name: name.into(), slot, outbox, chat: Arc::clone(&chat) };
        socket.get_ref().set_read_timeout(Some(Duration::from_millis(20))).unwrap();
        std::thread::spawn(move || {
            loop {
                let outcome = match wanted.try_recv() {
                    Ok(message) => send(&mut socket, &message),
                    Err(TryRecvError::Empty) => listen(&mut socket, slot, &chat),
                    Err(TryRecvError::Disconnected) => return,
                };
                if outcome.is_none() {
                    return;
                }
            }
        });
        gamer.send(ClientMessage::Introduce { slot, name: name.into(), mac: "".into() });
        gamer.send(ClientMessage::Ready { slot, password: "".into() });
        gamer.say("!help");
        gamer.hears("signs you in");
        gamer
    }

    pub fn send(&self, message: ClientMessage) {
        self.outbox.send(message).unwrap();
    }

    pub fn say(&self, words: &str) {
        let text = format!("{} : {words}", self.name).as_str().into();
        self.send(ClientMessage::Chat { audience: Audience::Everyone, text });
    }

    pub fn rename(&mut self, name: &str) {
        self.name = name.into();
        self.send(ClientMessage::Rename { slot: self.slot, name: name.into() });
    }

    pub fn choose(&self, team: TeamChoice) {
        self.send(ClientMessage::ChooseTeam { slot: self.slot, team: Some(team) });
    }

    /// Waits for a line of chat with these words, and forgets all up to it.
    #[track_caller]
    pub fn hears(&self, words: &str) {
        eventually(|| {
            let mut chat = self.chat.lock().unwrap();
            let place = chat.iter().position(|line| line.contains(words))?;
            Some(chat.drain(..=place).count())
        });
    }

    #[track_caller]
    pub fn sign_in(&self, profile: &Caller) {
        self.say(&format!("!login {}", code(profile)));
        self.hears("You are signed in");
    }

    /// Returns its line on the admin page's scoreboard.
    pub fn line(&self, server: &Server) -> Value {
        let players = server.root().get("/sessions/default/players")["players"].take();
        let is_mine = |it: &&Value| it["slot"] == self.slot.index();
        players.as_array().unwrap().iter().find(is_mine).cloned().unwrap_or_default()
    }
}

fn send(socket: &mut WebSocket<TcpStream>, message: &ClientMessage) -> Option<()> {
    let mut packet = [&message.kind().to_le_bytes()[..], &[0, 0]].concat();
    message.encode(&mut packet);
    socket.send(packet.into()).ok()
}

fn listen(socket: &mut WebSocket<TcpStream>, slot: Slot, chat: &Mutex<Vec<String>>) -> Option<()> {
    let packet = match socket.read() {
        Ok(tungstenite::Message::Binary(packet)) => packet,
        Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
            return Some(());
        }
        _ => return None,
    };
    let answer =
        match ServerMessage::decode(u16::from_le_bytes([packet[0], packet[1]]), &packet[4..]) {
            Ok(Some(ServerMessage::Ping { .. })) => ClientMessage::Pong { slot },
            Ok(Some(ServerMessage::HashSeed { words })) => ClientMessage::HashReply { words },
            Ok(Some(ServerMessage::Chat { text, .. })) => {
                chat.lock().unwrap().push(text.to_string());
                return Some(());
            }
            _ => return Some(()),
        };
    send(socket, &answer)
}

pub fn call(caller: &Caller, method: &str, path: &str, body: Value) -> Answer {
    caller.send(method, path, body.to_string().as_bytes())
}

/// Makes a profile that owns `name`, and returns its browser.
#[track_caller]
pub fn profile(server: &Server, name: &str) -> Caller {
    let new = json!({"login": name.to_lowercase(), "password": PASSWORD, "name": name});
    let answer = call(&server.nobody(), "POST", "/api/profiles", new);
    assert_eq!(answer.status, 200, "{}", answer.text());
    server.nobody().with("cookie", answer.cookie())
}

pub fn code(profile: &Caller) -> String {
    call(profile, "POST", "/api/code", json!({})).json()["code"].as_str().unwrap().into()
}
