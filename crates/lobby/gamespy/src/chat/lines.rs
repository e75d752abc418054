//! Writing lines for one client.

use std::fmt::{self, Display};
use std::net::Ipv4Addr;

use lobby_core::api::{PlayerId, ProfileId};
use lobby_core::hub::Hub;
use lobby_core::room::{Act, Handle};

use super::channels::channel_name;
use super::nicks::Nick;
use super::requests::Request;
use crate::venues::Venue;
use crate::wire::chat::user_name;

/// The server's name, which is as short as GameSpy's was.
pub(super) const SERVER: &str = "s";

/// What is to be sent to a client.
#[derive(Debug)]
pub struct Lines<'a> {
    /// The bytes so far.
    pub unsent: &'a mut Vec<u8>,
    /// Where the client is, which decides the encoding.
    pub venue: &'a Venue,
    /// The client's nick, which is `*` until it has one.
    pub nick: &'a str,
}

/// The hub, as one chatter sees it.
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    /// The hub of the chatter's title.
    pub hub: &'a Hub,
    /// The chatter.
    pub me: PlayerId,
}

impl Lines<'_> {
    /// Adds a line. Nothing in it can end it early, or stop the client's reader.
    pub fn add(&mut self, line: impl Display) {
        let line = line.to_string();
        let bytes = self.venue.title.text.encode(&line);
        self.unsent.extend(bytes.iter().filter(|byte| !b"\r\n\0".contains(byte)));
        self.unsent.extend(b"\r\n");
    }

    /// Adds one of the server's answers. The SDK drops one that has the wrong number of parameters.
    pub fn answer(&mut self, number: impl Display, parameters: impl Display) {
        let nick = self.nick;
        self.add(format_args!(":{SERVER} {number} {nick} {parameters}"));
    }

    /// Adds the lines that complete a sign-on. The client adopts the nick that they name.
    pub fn welcome(&mut self, hub: &Hub) {
        self.answer("001", format_args!(":Welcome to {}", hub.title().name));
        self.answer(375, ":Message of the day");
        self.answer(372, format_args!(":{}", hub.motd));
        self.answer(376, ":End of the message");
    }

    /// Adds a line that a player or a moderator has caused.
    pub fn by(&mut self, handle: &Handle, line: fmt::Arguments<'_>) {
        self.add(format_args!(
            ":{}!{}@{} {line}",
            handle.nick,
            user(handle.profile),
            handle.host()
        ));
    }

    /// Answers what needs no sign-on. Only the client itself is ever told its `address`.
    pub fn answer_anybody(&mut self, request: &Request<'_>, address: Ipv4Addr) {
        match request {
            Request::OwnAddress => self.answer(302, format_args!(":=+@{address}")),
            Request::Ping(token) => self.add(format_args!(":{SERVER} PONG {SERVER} :{token}")),
            Request::Courtesy(number, parameters) => self.answer(number, parameters),
            _ => {}
        }
    }

    /// Returns the act of taking another nick after the sign-on, or refuses that nick.
    pub fn renaming(&mut self, wanted: &str) -> Option<Act> {
        match Nick::new(wanted, self.venue) {
            _ if !self.venue.dialect.follows_renaming() => {
                self.answer(
                    447,
                    ":this game's players keep their nick; connect again to change it",
                );
            }
            Some(Nick { nick, name }) => return Some(Act::Rename { nick, name }),
            None => self.refuse_nick(wanted),
        }
        None
    }

    /// Refuses a nick that the client can repair.
    pub fn refuse_nick(&mut self, wanted: &str) {
        let word = wanted.split([' ', ':']).find(|it| !it.is_empty()).unwrap_or("*");
        let why = "a nick has up to 63 bytes, no ! or backslash, and begins with none of # @ + :";
        self.answer(432, format_args!("{word} :{why}"));
    }

    /// Shows the client leaving each of its rooms, and returns its handle.
    pub fn leave_all_rooms(&mut self, View { hub, me }: View<'_>) -> Option<Handle> {
        let handle = hub.handle(me).ok()?;
        for lobby in hub.rooms_of(me) {
            self.by(&handle, format_args!("PART {} :", channel_name(&lobby.place())));
        }
        Some(handle)
    }
}

/// Every player seems to be at 127.0.0.1. With 0.0.0.0, the Peer SDK would discard the profile too.
pub(super) fn user(profile: Option<ProfileId>) -> String {
    user_name(Ipv4Addr::LOCALHOST, profile.unwrap_or(0))
}
