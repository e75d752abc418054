//! One session and the connections seated at it.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Instant;

use bv2_game::command::Target;
use bv2_game::{Command, Dismissal, Event as GameEvent, Issuer, Output, SetupError};
use bv2_wire::framing::{Frames, Framing};
use bv2_wire::{Cause, ClientMessage, Message, ServerMessage, Slot, SlotSet};
use edge::{Arrival, PolledSocket};
use mio::event::Event;
use mio::{Registry, Token};
use tracing::{debug, info};

use super::clock::{SECOND, Tick};
use super::connection::{Connection, Lost};
use super::effects::is_effect_for;
use super::game::Game;
use super::guesses::{Guesses, Machine};
use super::parting::Parting;
use super::shared::{Shared, TableId, Visit};
use crate::demos::Recording;
use crate::framing::{hears_refusals, is_late_request};
use crate::meter::Traffic;
use crate::notice::News;
use crate::session_id::SessionId;

/// Missed ticks are made up back to back, up to this many. After a longer stall the game resumes
/// where it stopped, instead of timing out players who had no chance to answer.
const MAX_CATCH_UP_TICKS: Tick = 2 * SECOND;

/// What a worker lends to the table that it is working on.
#[derive(Debug)]
pub(super) struct Context {
    pub now: Tick,
    /// How long an effect may wait for a write.
    pub effects_wait: Tick,
    pub registry: Registry,
    pub frames: Frames,
    pub parting: Vec<Parting>,
    pub traffic: Traffic,
    pub shared: Arc<Shared>,
}

#[derive(Debug)]
pub(super) struct Table {
    id: TableId,
    session: SessionId,
    game: Game,
    recording: Recording,
    guesses: Guesses,
    seats: [Option<Box<Connection>>; Slot::COUNT],
    taken: SlotSet,
    /// The worker's tick that the game has reached.
    ticked: Tick,
    /// When the listing is next looked at, unless a seat changes first.
    listing_due: Tick,
}

impl Table {
    pub fn new(id: TableId, session: SessionId, game: Game, now: Tick) -> Self {
        let (recording, guesses, seats, taken) = Default::default();
        Self { id, session, game, recording, guesses, seats, taken, ticked: now, listing_due: now }
    }

    pub fn session(&self) -> &SessionId {
        &self.session
    }

    /// Whether nobody would notice its ticks being saved up.
    pub fn is_idle(&self) -> bool {
        self.taken.is_empty() && self.game.arena.session().is_empty()
    }

    /// The table that an event is for.
    pub fn addressee(event: &Event) -> TableId {
        event.token().0 / Slot::COUNT
    }

    fn token(&self, slot: Slot) -> Token {
        Token(self.id * Slot::COUNT + slot.index())
    }

    pub fn notice(&mut self, event: &Event) {
        if let Some(connection) = &mut self.seats[event.token().0 % Slot::COUNT] {
            connection.notice(event);
        }
    }

    /// Plays one tick: it reads every socket, steps the game, and writes.
    pub fn turn(&mut self, cx: &mut Context, buffer: &mut [u8]) {
        for slot in self.taken {
            self.read(slot, cx, buffer);
        }
        self.catch_up(cx);
        for slot in self.taken {
            self.write(slot, cx);
        }
        if self.listing_due <= cx.now || self.is_idle() {
            self.game.publish_listing();
            self.guesses.forget_rested(Instant::now());
            self.listing_due = cx.now + SECOND;
        }
    }

    pub fn seat(&mut self, arrival: Arrival<PolledSocket>, framing: Framing, cx: &mut Context) {
        if self.is_idle() {
            self.catch_up(cx);
        }
        let (mut connection, early_bytes) = Connection::new(arrival, framing);
        let from = connection.peer.address;
        let seated = match cx.shared.bans.check(from.ip(), None) {
            Ok(()) => (self.game.arena.connect(from.ip()))
                .map_err(|full| (full.to_string(), Cause::Full, String::new())),
            Err(banned) => Err((banned.to_string(), Cause::Banned, banned.reason)),
        };
        let slot = match seated {
            Ok(slot) => slot,
            Err((refusal, cause, reason)) => {
                info!(session = %self.session, %from, "refused a connection: {refusal}");
                cx.shared.refusals.count(cause);
                if hears_refusals(framing) {
                    let farewell = self.game.arena.session().farewell(cause, &reason);
                    connection.link.send(cx.frames.of(&farewell));
                }
                cx.parting.push(Parting::new(connection, cx.now));
                return;
            }
        };
        let tls = if connection.socket.has_tls() { " with TLS" } else { "" };
        info!(session = %self.session, slot = slot.index(), %from, "connected over {framing}{tls}");
        let registered = connection.socket.register(&cx.registry, self.token(slot));
        self.seats[slot.index()] = Some(Box::new(connection));
        self.taken.insert(slot);
        cx.shared.totals.seated();
        self.listing_due = cx.now;
        self.deliver(cx);

        let fed = registered.map_err(Lost::Io).and_then(|()| self.feed(slot, &early_bytes, cx));
        if let Err(lost) = fed {
            self.lose(slot, &lost, cx);
        }
    }

    pub fn visit(&mut self, work: Visit, cx: &mut Context) {
        if self.is_idle() {
            self.catch_up(cx);
        }
        work(&mut self.game.arena);
        self.deliver(cx);
        self.game.publish_listing();
    }

    pub fn close(&mut self, cause: Cause, why: &str, cx: &mut Context) {
        self.game.arena.session_mut().wind_up();
        self.deliver(cx);
        self.clear(cause, why, cx);
    }

    /// Sees everyone off without telling the game, which is about to go.
    fn clear(&mut self, cause: Cause, why: &str, cx: &mut Context) {
        self.recording = Recording::default();
        for slot in self.taken {
            self.tell_our_client(slot, &self.game.arena.session().farewell(cause, ""), cx);
            self.unseat(slot, &why, cx);
        }
    }

    pub fn restart(&mut self, cx: &mut Context) -> Result<(), SetupError> {
        self.clear(Cause::Restarting, "the session is restarting", cx);
        self.ticked = cx.now;
        self.game.restart()
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let missed = cx.now - std::mem::replace(&mut self.ticked, cx.now);
        for _ in 0..missed.min(MAX_CATCH_UP_TICKS) {
            self.game.arena.tick();
            self.deliver(cx);
        }
    }

    fn read(&mut self, slot: Slot, cx: &mut Context, buffer: &mut [u8]) {
        // An earlier player's message may have had this one kicked.
        let Some(connection) = &mut self.seats[slot.index()] else { return };
        let fed = connection.read(buffer).and_then(|bytes| match self.feed(slot, bytes, cx) {
            Err(Lost::Framing(_)) if is_late_request(bytes) => Err(Lost::LateRequest),
            fed => fed,
        });
        if let Err(lost) = fed {
            self.lose(slot, &lost, cx);
        }
    }

    /// Hands the game every message in `bytes`, for as long as their sender stays seated.
    fn feed(&mut self, slot: Slot, mut bytes: &[u8], cx: &mut Context) -> Result<(), Lost> {
        if bytes.is_empty() {
            return Ok(());
        }
        cx.traffic.bytes_in += bytes.len();
        while let Some(connection) = &mut self.seats[slot.index()]
            && let Some(packet) = connection.link.next_packet(&mut bytes)?
        {
            match ClientMessage::decode(packet.kind, packet.payload) {
                Ok(Some(message)) => {
                    self.screen(slot, &message, cx)?;
                    if let Err(violation) = self.game.arena.receive(slot, message) {
                        self.complain(slot, &violation);
                    }
                    self.deliver(cx);
                }
                Ok(None) => {
                    let (session, kind) = (&self.session, packet.kind);
                    debug!(%session, slot = slot.index(), kind, "ignored an unknown message");
                }
                Err(malformed) => self.complain(slot, &malformed),
            }
        }
        Ok(())
    }

    /// Keeps a banned network card, one guess too many and an owned name from reaching the game.
    fn screen(&mut self, slot: Slot, message: &ClientMessage, cx: &Context) -> Result<(), Lost> {
        if let ClientMessage::Introduce { name, .. } | ClientMessage::Rename { name, .. } = message
            && cx.shared.owned_names.has(name)
        {
            let withhold = Command::Withhold { slot, name: name.clone() };
            let _ = self.game.arena.session_mut().execute(Issuer::Operator, withhold);
        }
        let Some(connection) = &mut self.seats[slot.index()] else { return Ok(()) };
        match message {
            ClientMessage::Introduce { name, mac, .. } => {
                let mac = mac.to_string().parse().ok();
                let machine = mac.map_or(Machine::Named(name.as_bytes().into()), Machine::Card);
                // The game, too, goes by the first introduction alone.
                connection.machine.get_or_insert(machine);
                Ok(cx.shared.bans.check(connection.peer.address.ip(), mac)?)
            }
            ClientMessage::Hello => {
                connection.is_our_client = true;
                Ok(())
            }
            ClientMessage::Ready { .. }
                if !connection.has_joined
                    && !self.guesses.allows(connection.guesser(), Instant::now())
                    && self.game.arena.session().listing().has_password =>
            {
                Err(Lost::Guessing)
            }
            _ => Ok(()),
        }
    }

    fn tell_our_client(&mut self, slot: Slot, message: &ServerMessage, cx: &mut Context) {
        if let Some(connection) = self.seats[slot.index()].as_mut().filter(|it| it.is_our_client) {
            connection.link.send(cx.frames.of(message));
        }
    }

    fn welcome(&mut self, slot: Slot, cx: &mut Context) {
        self.tell_our_client(slot, &ServerMessage::GameId { id: self.session.as_str().into() }, cx);
        let Some(connection) = &mut self.seats[slot.index()] else { return };
        connection.has_joined = true;
        let session = self.game.arena.session();
        if session.listing().has_password {
            self.guesses.note_right(connection.guesser());
        }
        for player in session.players(&Target::Slot(slot)).unwrap_or_default() {
            cx.shared
                .notices
                .post(&self.session, News::Newcomer(Box::new(player), session.listing()));
        }
    }

    /// Carries out all that the game has asked for.
    pub fn deliver(&mut self, cx: &mut Context) {
        while let Some(output) = self.game.arena.poll_output() {
            match output {
                Output::Send { to, message } => {
                    let frames = cx.frames.of(&message);
                    for slot in to {
                        if let Some(connection) = &mut self.seats[slot.index()] {
                            connection.link.send(frames);
                            let waits = is_effect_for(slot, &message);
                            let wait = if waits { cx.effects_wait } else { 0 };
                            connection.deadline.note(cx.now + wait);
                        }
                    }
                }
                Output::Close { slot, reason } => {
                    if let (Dismissal::WrongPassword, Some(it)) =
                        (&reason, &self.seats[slot.index()])
                    {
                        self.guesses.note_wrong(it.guesser(), Instant::now());
                        cx.shared.refusals.count(Cause::WrongPassword);
                    }
                    self.unseat(slot, &reason, cx);
                }
                Output::Event(event) => {
                    info!(session = %self.session, "{event}");
                    match event {
                        GameEvent::Joined { slot, .. } => self.welcome(slot, cx),
                        GameEvent::Renamed { slot, .. } | GameEvent::SignedIn { slot, .. } => {
                            let found = self.game.arena.session().players(&Target::Slot(slot));
                            for player in found.unwrap_or_default() {
                                cx.shared
                                    .notices
                                    .post(&self.session, News::Alias(Box::new(player)));
                            }
                        }
                        _ => {}
                    }
                    let demo = self.recording.file_name();
                    cx.shared.notices.post(&self.session, News::Event { event, demo });
                }
                Output::Demo(piece) => self.recording.add(piece, &self.session, &cx.shared.demos),
                Output::Request { issuer, command } => {
                    cx.shared
                        .notices
                        .post(&self.session, News::Request { issuer, command: *command });
                }
            }
        }
    }

    fn write(&mut self, slot: Slot, cx: &mut Context) {
        let Some(connection) = &mut self.seats[slot.index()] else { return };
        if !connection.deadline.is_due(cx.now, connection.link.queued_bytes()) {
            return;
        }
        let lost = match connection.write() {
            Err(error) => Lost::Io(error),
            Ok(_) if connection.link.queued_bytes() > cx.shared.send_queue_bytes => {
                Lost::NotReading(cx.shared.send_queue_bytes)
            }
            Ok(count) => {
                connection.deadline.note_write(cx.now, connection.link.queued_bytes());
                cx.traffic.bytes_out += count;
                return;
            }
        };
        self.lose(slot, &lost, cx);
    }

    fn lose(&mut self, slot: Slot, why: &Lost, cx: &mut Context) {
        if let Some((cause, reason)) = why.farewell() {
            cx.shared.refusals.count(cause);
            self.tell_our_client(slot, &self.game.arena.session().farewell(cause, reason), cx);
        }
        self.unseat(slot, why, cx);
        self.game.arena.disconnect(slot);
        self.deliver(cx);
    }

    fn unseat(&mut self, slot: Slot, why: &dyn Display, cx: &mut Context) {
        let Some(mut connection) = self.seats[slot.index()].take() else { return };
        self.taken.remove(slot);
        cx.shared.totals.unseated();
        self.listing_due = cx.now;
        let from = connection.peer.address;
        info!(session = %self.session, slot = slot.index(), %from, "disconnected: {why}");
        // Its token goes to the seat's next occupant, so a socket that keeps it has to close now.
        if connection.socket.deregister(&cx.registry).is_ok() {
            cx.parting.push(Parting::new(*connection, cx.now));
        }
    }

    fn complain(&mut self, slot: Slot, why: &dyn Display) {
        let Some(connection) = &mut self.seats[slot.index()] else { return };
        let (session, from) = (&self.session, connection.peer.address);
        connection.complaints.pass(|held_back| {
            info!(%session, slot = slot.index(), %from, held_back, "dropped a message: {why}");
        });
    }
}
