//! A player on a WebSocket, whatever carries it.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use bv2_game::{Skill, TICKS_PER_SECOND};
use bv2_player::{Bot, Client, Profile};
use bv2_wire::framing::{Frames, Link};
use bv2_wire::{ClientMessage, Message, ServerMessage};

use crate::link::{NAME, PATIENCE};

pub struct Player<S> {
    socket: S,
    link: Link,
    /// Answers pings and the client check, as the game does while nobody touches it.
    spectator: Option<Client>,
}

impl<S: Read + Write> Player<S> {
    /// Claims to be forwarded for `192.0.2.66`, which nobody should believe.
    pub fn open(mut socket: S, path: &str) -> Self {
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {NAME}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\
             X-Forwarded-For: 192.0.2.66\r\n\r\n"
        );
        socket.write_all(request.as_bytes()).unwrap();
        let mut player = Self { socket, link: Link::websocket_client(), spectator: None };
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            head.push(player.byte().into());
        }
        assert!(head.starts_with("HTTP/1.1 101"), "{head}");
        player
    }

    /// Joins, spawns and rolls on until `watcher` has been told of it in two places.
    pub fn play_before(&mut self, watcher: &mut Player<impl Read + Write + Send>) {
        watcher.spectate();
        let mut bot = Bot::new("Ada".into(), Skill::default(), 7);
        while bot.client().slot().is_none() {
            bot.receive(&self.receive());
        }
        let ada = bot.client().slot();

        std::thread::scope(|scope| {
            let watching = scope.spawn(|| {
                let (deadline, mut first_seen) = (Instant::now() + PATIENCE, None);
                loop {
                    assert!(Instant::now() < deadline, "Ada never moved");
                    if let ServerMessage::Moved { motion, .. } = watcher.receive()
                        && Some(motion.slot) == ada
                        && *first_seen.get_or_insert(motion.position) != motion.position
                    {
                        return;
                    }
                }
            });
            let mut next_tick = Instant::now();
            while !watching.is_finished() {
                while next_tick < Instant::now() {
                    bot.tick();
                    next_tick += Duration::from_secs(1) / TICKS_PER_SECOND;
                }
                while let Some(message) = bot.poll_message() {
                    self.send(&message);
                }
                bot.receive(&self.receive());
            }
        });
    }

    pub fn spectate(&mut self) {
        self.spectator = Some(Client::new(Profile::named("Grace".into()), 7));
        while !matches!(self.receive(), ServerMessage::ServerInfo { .. }) {}
    }

    pub fn receive(&mut self) -> ServerMessage {
        loop {
            let byte = [self.byte()];
            let Some(packet) = self.link.next_packet(&mut &byte[..]).unwrap() else { continue };
            let message = ServerMessage::decode(packet.kind, packet.payload).unwrap().unwrap();
            if let Some(spectator) = &mut self.spectator {
                spectator.receive(&message);
            }
            while let Some(answer) = self.spectator.as_mut().and_then(Client::poll_message) {
                self.send(&answer);
            }
            return message;
        }
    }

    fn send(&mut self, message: &ClientMessage) {
        self.link.send(Frames::default().of(message));
        let count = self.socket.write(self.link.next_write()).unwrap();
        self.link.written(count);
    }

    fn byte(&mut self) -> u8 {
        let mut byte = [0];
        self.socket.read_exact(&mut byte).expect("the connection stays open");
        byte[0]
    }
}
