//! The client of chat, which is an IRC client too.

use std::io::Write;
use std::net::TcpStream;

use anyhow::{Context, Result, bail, ensure};
use lobby_gamespy::wire::chat::{Cipher, split, user_name};
use lobby_gamespy::wire::presence::{decode, encode};

use crate::{Way, cut_at, ipv4, read_some};

/// A connection to chat.
#[derive(Debug)]
pub struct Chat {
    /// The nick that the server has given it.
    pub nick: String,
    /// The connection itself.
    pub stream: TcpStream,
    unread: Vec<u8>,
    /// The first enciphers, and the second deciphers.
    ciphers: Option<[Cipher; 2]>,
}

impl Chat {
    /// Connects to a port, in clear.
    pub fn connect(way: impl Into<Way>, port: u16) -> Result<Self> {
        Ok(Self {
            nick: String::new(),
            stream: way.into().connect(port)?,
            unread: Vec::new(),
            ciphers: None,
        })
    }

    /// Connects as a game does, and switches the cipher on.
    pub fn encrypted(way: impl Into<Way>, (game, key): (&str, &str)) -> Result<Self> {
        let mut chat = Self::connect(way, 6667)?;
        chat.send(&format!("CRYPT des 1 {game}"))?;
        let answer = chat.line()?;
        let ("705", ["*", outgoing, incoming]) = (split(&answer).0, &split(&answer).1[..]) else {
            bail!("{answer}")
        };
        ensure!(chat.unread.is_empty(), "the SDK would not decipher what came with the challenges");
        chat.ciphers =
            Some([outgoing, incoming].map(|it| Cipher::new(it.as_bytes(), key.as_bytes())));
        Ok(chat)
    }

    /// Asks for a nick, under a user name that gives away the address and claims a `profile`.
    pub fn introduce(&mut self, nick: &str, profile: u32) -> Result<()> {
        let user = user_name(*ipv4(self.stream.local_addr()?)?.ip(), profile);
        self.send(&format!("USER {user} 127.0.0.1 peerchat.gamespy.com :machine\r\nNICK {nick}"))
    }

    /// Does that, and waits until the server has said all that it greets with.
    pub fn sign_on(mut self, nick: &str, profile: u32) -> Result<Self> {
        self.introduce(nick, profile)?;
        self.nick = split(&self.until(" 001 ")?).1[0].into();
        self.until(" 376 ").map(|_| self)
    }

    /// Enters a channel, and returns the lines that came until its list of names was complete.
    pub fn join(&mut self, channel: &str) -> Result<Vec<String>> {
        let lines = self.exchange(&format!("JOIN {channel}"))?;
        ensure!(lines.iter().any(|line| line.contains(" 366 ")), "{lines:?}");
        Ok(lines)
    }

    /// Sends a line, and ends it.
    pub fn send(&mut self, line: &str) -> Result<()> {
        let mut bytes = encode(&format!("{line}\r\n"));
        self.ciphers.iter_mut().for_each(|[outgoing, _]| outgoing.apply(&mut bytes));
        Ok(self.stream.write_all(&bytes)?)
    }

    /// Reads once, and keeps what came for [`Chat::take_line`].
    pub fn receive(&mut self) -> Result<()> {
        let mut bytes = read_some(&self.stream)?;
        self.ciphers.iter_mut().for_each(|[_, incoming]| incoming.apply(&mut bytes));
        self.unread.extend(bytes);
        Ok(())
    }

    /// Returns a line that has come already, unchecked.
    pub fn take_line(&mut self) -> Option<String> {
        cut_at(&mut self.unread, b"\r\n").map(|line| decode(&line))
    }

    /// Waits for the next line.
    pub fn line(&mut self) -> Result<String> {
        loop {
            match self.take_line() {
                Some(line) => return check(&line).map(|()| line),
                None => self.receive()?,
            }
        }
    }

    /// Skips to the first line that holds the `text`.
    pub fn until(&mut self, text: &str) -> Result<String> {
        let mut skipped = Vec::new();
        loop {
            match self.line().with_context(|| format!("no {text} came, only {skipped:?}"))? {
                line if line.contains(text) => return Ok(line),
                line => skipped.push(line),
            }
        }
    }

    /// Sends a line, and returns all that the server has sent until it was through with that.
    pub fn exchange(&mut self, line: &str) -> Result<Vec<String>> {
        self.send(&format!("{line}\r\nPING :through"))?;
        let is_last =
            |line: &Result<String>| line.as_ref().is_ok_and(|it| it.ends_with(" :through"));
        std::iter::repeat_with(|| self.line()).take_while(|it| !is_last(it)).collect()
    }
}

/// Fails on a line that the SDK would drop, or that would crash it.
pub fn check(line: &str) -> Result<()> {
    let (command, parameters) = split(line);
    ensure!(!line.contains(['\0', '\r', '\n']), "garbled: {line:?}");
    ensure!(line.starts_with(':') || ["PING", "ERROR"].contains(&command), "no prefix: {line}");
    let count = match command {
        "JOIN" | "NICK" | "QUIT" => 1,
        "PRIVMSG" | "NOTICE" | "UTM" | "ATM" | "PART" | "TOPIC" | "INVITE" | "302" => 2,
        "KICK" | "315" | "318" | "319" | "331" | "332" | "366" | "367" | "368" | "433" | "707" => 3,
        "322" | "353" | "700" | "701" | "703" | "704" => 4,
        "702" => 5,
        "311" => 6,
        "352" => 8,
        _ => parameters.len(),
    };
    ensure!(parameters.len() == count, "the SDK would drop this: {line}");
    if let ("702" | "704", [.., "BCAST", pairs]) = (command, &parameters[..]) {
        let parts = Vec::from_iter(pairs.split('\\').skip(1));
        let is_pairs =
            parts.len() % 2 == 0 && parts.iter().step_by(2).all(|name| name.starts_with("b_"));
        ensure!(is_pairs && !parts.is_empty(), "this would crash the SDK: {line}");
    }
    Ok(())
}
