//! The client of the stats service.

use std::io::Write;
use std::net::TcpStream;

use anyhow::{Context, Result, ensure};
use lobby_gamespy::wire::presence::{decode, encode};
use lobby_gamespy::wire::stats::{frame, game_response, player_response};

use crate::{Way, cut_at, read_some, value};

/// A connection to the stats service on port 29920. Its bytes are text here, one character each.
#[derive(Debug)]
pub struct Stats {
    /// The number that players prove their passwords for.
    pub id: u32,
    stream: TcpStream,
    unread: Vec<u8>,
}

impl Stats {
    /// Connects as a game. A refusal's error is the server's message.
    pub fn open(way: impl Into<Way>, (game, key): (&str, &str)) -> Result<Self> {
        let mut stats = Self { id: 0, stream: way.into().connect(29920)?, unread: Vec::new() };
        let greeting = stats.message()?;
        ensure!(greeting.len() + 7 == 38, "the SDK would time out on {greeting}");
        let challenge = value(&greeting, '\\', "challenge").context("no challenge")?;
        let response = game_response(challenge.as_bytes(), key.as_bytes());
        let answer =
            stats.ask(&format!(r"\auth\\gamename\{game}\response\{response}\port\0\id\1"))?;
        stats.id = value(&answer, '\\', "sesskey").with_context(|| answer.clone())?.parse()?;
        Ok(stats)
    }

    /// Returns a player's answer to this connection's challenge.
    pub fn response(&self, password: &str) -> String {
        player_response(self.id, &encode(password))
    }

    /// Proves a player's password, and returns the answer.
    pub fn prove(&mut self, profile: u32, password: &str) -> Result<String> {
        self.ask(&format!(r"\authp\\pid\{profile}\resp\{}\lid\0", self.response(password)))
    }

    /// Writes a record that is named by its profile, its type and its index, and returns the answer.
    pub fn write(
        &mut self,
        [profile, kind, index]: [u32; 3],
        is_merge: bool,
        data: &str,
    ) -> Result<String> {
        let (merge, length) = (u8::from(is_merge), data.chars().count());
        self.ask(&format!(r"\setpd\\pid\{profile}\ptype\{kind}\dindex\{index}\kv\{merge}\lid\0\length\{length}\data\{data}"))
    }

    /// Asks for some `keys` of such a record, or with none for all of it.
    pub fn ask_for(&mut self, [profile, kind, index]: [u32; 3], keys: &[&str]) -> Result<()> {
        let keys: String = keys.iter().map(|key| format!("\x01{key}")).collect();
        self.send(&format!(r"\getpd\\pid\{profile}\ptype\{kind}\dindex\{index}\keys\{keys}\lid\0"))
    }

    /// Does that, and returns the data unless it is refused.
    pub fn read(&mut self, record: [u32; 3], keys: &[&str]) -> Result<Option<String>> {
        self.ask_for(record, keys)?;
        self.data()
    }

    /// Returns the data of the next answer, unless that is a refusal.
    pub fn data(&mut self) -> Result<Option<String>> {
        let answer = self.message()?;
        let (head, data) = answer.split_once(r"\data\").context("no data")?;
        ensure!(
            value(head, '\\', "length") == Some(&data.chars().count().to_string()),
            "cut short: {answer:?}"
        );
        Ok(head.starts_with(r"\getpdr\1\").then(|| data.into()))
    }

    /// Reports a match, whose `snapshot` is pairs, and waits until the server is through with it.
    pub fn report(&mut self, number: i32, snapshot: &str) -> Result<()> {
        let (id, snapshot) = (self.id, snapshot.replace('\\', "\x01"));
        self.send(&format!(r"\newgame\\connid\{id}\sesskey\{number}"))?;
        self.send(&format!(r"\updgame\\sesskey\{number}\connid\{id}\done\1\gamedata\{snapshot}"))?;
        self.ask(r"\getpid\\nick\a\keyhash\b\lid\0").map(drop)
    }

    /// Sends a message, and returns the next that comes.
    pub fn ask(&mut self, message: &str) -> Result<String> {
        self.send(message)?;
        self.message()
    }

    /// Masks a message, and sends it.
    pub fn send(&mut self, message: &str) -> Result<()> {
        Ok(self.stream.write_all(&frame(&encode(message)))?)
    }

    /// Reads once, and counts the whole messages that have come.
    pub fn receive(&mut self) -> Result<usize> {
        self.unread.extend(read_some(&self.stream)?);
        Ok(self.unread.windows(7).filter(|it| it == br"\final\").count())
    }

    fn message(&mut self) -> Result<String> {
        loop {
            match cut_at(&mut self.unread, br"\final\") {
                Some(masked) => return Ok(decode(&frame(&masked)[..masked.len()])),
                None => _ = self.receive()?,
            }
        }
    }
}
