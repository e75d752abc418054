//! Decides what to ask the service and when, and what to tell the game. It has no I/O or clock.
//!
//! One call is in flight at a time, so requests take effect in the order in which they were made,
//! and each is judged by the state that those before it have left.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use lobby_core::nat::{Key, Packet};

use self::devices::DeviceKeys;
use self::session::Session;
use crate::api::{PlayerId, ProfileId};
use crate::traversal::{Outbox, Peer, Standing};
use crate::{Error, Event, Reply, Request, Ticket};

mod devices;
mod session;

const MAX_QUEUED: usize = 64;
pub const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// How long an outage is ridden out. The service unlists a game after 45 s of silence.
const PATIENCE: Duration = Duration::from_secs(30);

/// A request on its way to the worker.
#[derive(Debug)]
pub struct Call {
    pub request: Request,
    pub token: Option<String>,
    pub device_key: Option<String>,
}

/// A call's success, with every name in it looked up.
#[derive(Debug)]
pub enum Answer {
    Reply(Reply),
    Admitted(Admission),
    Introduced(Peer),
    PasswordChanged { device_key: Option<String> },
}

#[derive(Debug)]
pub struct Admission {
    pub token: String,
    pub player_id: PlayerId,
    pub profile_id: Option<ProfileId>,
    pub device_key: Option<String>,
    pub motd: String,
    pub nat_key: Key,
    pub nat_address: SocketAddr,
    /// This machine's address on the way to the service.
    pub local_ip: Option<IpAddr>,
}

/// An item of the long poll.
#[derive(Debug)]
pub enum Notice {
    Event(Event),
    Visitor { player_id: PlayerId, name: String, peer: Peer },
    NatMoved(SocketAddr),
    Resync,
}

#[derive(Debug)]
struct Errand {
    /// The game's ticket, or `None` for the library's own chores.
    ticket: Option<Ticket>,
    request: Request,
    has_registered: bool,
    failing_since: Option<Instant>,
    not_before: Option<Instant>,
}

impl Errand {
    fn new(ticket: Option<Ticket>, request: Request) -> Self {
        Self { ticket, request, has_registered: false, failing_since: None, not_before: None }
    }
}

#[derive(Debug, Default)]
pub struct Conductor {
    pub device_keys: DeviceKeys,
    session: Option<Session>,
    queue: VecDeque<Errand>,
    in_flight: Option<Errand>,
    /// The join whose punch is under way.
    joining: Option<Ticket>,
    local_port: Option<u16>,
    watching: bool,
    tickets: u64,
    events: Vec<Event>,
}

impl Conductor {
    pub fn request(&mut self, request: Request) -> Result<Ticket, Error> {
        request.check()?;
        if self.queue.len() >= MAX_QUEUED {
            return Err(Error::QueueFull);
        }
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        self.queue.push_back(Errand::new(Some(ticket), request));
        Ok(ticket)
    }

    pub fn watch_games(&mut self, watching: bool) {
        self.watching = watching;
        if let Some(session) = &mut self.session {
            session.forget_games();
        }
    }

    pub fn set_socket(&mut self, local_port: Option<u16>, now: Instant) {
        self.local_port = local_port;
        self.abandon_join(Error::Cancelled);
        if let Some(session) = &mut self.session {
            session.traversal.stop();
            if let Some(port) = local_port {
                session.traversal.register(port, now);
            }
        }
    }

    pub fn token(&self) -> Option<&str> {
        self.session.as_ref().map(|session| session.token.as_str())
    }

    /// Returns whether notices may be taken now. Notices wait while a call is in flight that they
    /// must not overtake: an arrival would be overwritten by the older list of players, and a
    /// deleted profile would seem a lost service.
    pub fn is_listening(&self) -> bool {
        let request = self.in_flight.as_ref().map(|errand| &errand.request);
        !matches!(request, Some(Request::JoinLobby(_) | Request::DeleteProfile(_)))
    }

    /// Returns the call to make now, if any. Its result goes to [`Self::answered`].
    pub fn next_call(&mut self, now: Instant) -> Option<Call> {
        if self.in_flight.is_some() {
            return None;
        }
        let chore = self.session.as_ref().and_then(|session| session.chore(self.watching, now));
        let errand =
            chore.map(|request| Errand::new(None, request)).or_else(|| self.next_errand(now))?;
        let token = self.token().filter(|_| errand.request.needs_session()).map(str::to_owned);
        let mut request = errand.request.clone();
        if let (Some(session), Some(port)) = (&self.session, self.local_port) {
            session.add_local_address(&mut request, port);
        }
        match request {
            // The sign-in ends now rather than on the reply, which the poll's 401 could overtake.
            Request::SignOut => self.end_session(),
            Request::JoinGame(..) => self.abandon_join(Error::Cancelled),
            _ => {}
        }
        self.in_flight = Some(errand);
        let device_key = self.device_keys.for_request(&request);
        Some(Call { request, token, device_key })
    }

    fn next_errand(&mut self, now: Instant) -> Option<Errand> {
        loop {
            let mut errand = self.queue.pop_front()?;
            match self.is_ready(&mut errand, now) {
                Ok(true) => return Some(errand),
                Ok(false) => {
                    self.queue.push_front(errand);
                    return None;
                }
                Err(error) => self.finish(errand.ticket, Err(error)),
            }
        }
    }

    fn is_ready(&mut self, errand: &mut Errand, now: Instant) -> Result<bool, Error> {
        let Some(session) = &mut self.session else {
            return if errand.request.needs_session() { Err(Error::SignedOut) } else { Ok(true) };
        };
        match errand.request {
            Request::SignIn(_) => Err(Error::AlreadySignedIn),
            _ if errand.not_before.is_some_and(|time| now < time) => Ok(false),
            Request::Host(_) if session.is_hosting() => Ok(true),
            // The service must know the router's present port before it introduces anybody.
            Request::Host(_) | Request::JoinGame(..) => {
                let port = self.local_port.ok_or(Error::NoSocket)?;
                if !errand.has_registered || session.traversal.standing().is_none() {
                    errand.has_registered = true;
                    session.traversal.register(port, now);
                }
                match session.traversal.standing() {
                    Some(Standing::Unanswered) => Err(Error::UdpBlocked),
                    standing => Ok(standing == Some(Standing::Registered)),
                }
            }
            _ => Ok(true),
        }
    }

    pub fn answered(&mut self, result: Result<Answer, Error>, now: Instant) {
        let Some(errand) = self.in_flight.take() else { return };
        match result {
            Ok(Answer::Admitted(admission)) => {
                self.session = Some(Session::new(&admission));
                self.set_socket(self.local_port, now);
                let Admission { player_id, profile_id, device_key, motd, .. } = admission;
                self.device_keys.renew(device_key);
                self.finish(errand.ticket, Ok(Reply::SignedIn { player_id, profile_id, motd }));
            }
            Ok(Answer::Introduced(host)) => match (&mut self.session, self.local_port) {
                (Some(session), Some(_)) => {
                    session.traversal.join(host, now);
                    self.joining = errand.ticket;
                }
                (Some(_), None) => self.finish(errand.ticket, Err(Error::Cancelled)),
                (None, _) => self.finish(errand.ticket, Err(Error::SignedOut)),
            },
            Ok(Answer::PasswordChanged { device_key }) => {
                self.device_keys.renew(device_key);
                self.finish(errand.ticket, Ok(Reply::Done));
            }
            Ok(Answer::Reply(reply)) => self.succeeded(errand, reply, now),
            Err(error) => self.failed(errand, error, now),
        }
    }

    fn succeeded(&mut self, errand: Errand, reply: Reply, now: Instant) {
        match (&mut self.session, errand.ticket) {
            (Some(_), _) if matches!(errand.request, Request::DeleteProfile(_)) => {
                self.end_session()
            }
            (Some(session), Some(_)) => session.note(errand.request, now),
            (Some(session), None) => {
                let news = session.chore_done(&errand.request, reply, now);
                let is_wanted = |news: &Event| self.watching || !matches!(news, Event::Games(_));
                return self.events.extend(news.filter(is_wanted));
            }
            (None, _) => {}
        }
        self.finish(errand.ticket, Ok(reply));
    }

    fn failed(&mut self, mut errand: Errand, error: Error, now: Instant) {
        // With a password, a 401 may be about that rather than the token.
        if error.is_unauthorized() && !errand.request.carries_password() {
            self.lose_session(error.clone());
        }
        // Before a sign-in there is nothing to ride out, and the player should hear at once.
        let Some(session) = &mut self.session else {
            return self.finish(errand.ticket, Err(error));
        };
        if errand.ticket.is_none() {
            return self.events.extend(session.chore_failed(&errand.request, error, now));
        }
        let may_repeat = match &error {
            Error::Unreachable { maybe_delivered: false, .. } => true,
            Error::Unreachable { .. } => errand.request.is_repeatable(),
            Error::Refused { code, .. } => code == "database" && errand.request.is_repeatable(),
            _ => false,
        };
        if may_repeat && now < *errand.failing_since.get_or_insert(now) + PATIENCE {
            errand.not_before = Some(now + RETRY_INTERVAL);
            self.queue.push_front(errand);
        } else {
            self.finish(errand.ticket, Err(error));
        }
    }

    /// Takes the result of one long poll.
    pub fn polled(&mut self, result: Result<Vec<Notice>, Error>, now: Instant) {
        let Some(session) = &mut self.session else { return };
        let notices = match result {
            Ok(notices) => notices,
            Err(error) => {
                let since = *session.failing_since.get_or_insert(now);
                if error.is_unauthorized() || since + PATIENCE <= now {
                    self.lose_session(error);
                }
                return;
            }
        };
        session.failing_since = None;
        for notice in notices {
            match notice {
                Notice::Event(event) => self.events.push(event),
                Notice::NatMoved(address) => session.traversal.move_to(address, now),
                Notice::Resync => session.resync(now),
                Notice::Visitor { player_id, name, peer } => {
                    session.traversal.welcome(peer, now);
                    self.events.push(Event::Visitor { player_id, name });
                }
            }
        }
    }

    /// Takes a packet from the game's socket, and returns what to send in response.
    pub fn receive(&mut self, from: SocketAddr, packet: Packet, now: Instant) -> Outbox {
        let Some(session) = &mut self.session else { return Outbox::new() };
        session.traversal.receive(from, packet, now);
        session.traversal.take_outbox()
    }

    /// Returns the datagrams that are due.
    pub fn tick(&mut self, now: Instant) -> Outbox {
        let Some(session) = &mut self.session else { return Outbox::new() };
        session.traversal.tick(now);
        let outbox = session.traversal.take_outbox();
        if let Some(outcome) = session.traversal.take_outcome() {
            let ticket = self.joining.take();
            self.finish(ticket, outcome.map(Reply::Connected));
        }
        outbox
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn lose_session(&mut self, error: Error) {
        if self.session.is_some() {
            self.events.push(Event::Lost(error));
            self.end_session();
        }
    }

    fn end_session(&mut self) {
        self.abandon_join(Error::SignedOut);
        self.session = None;
    }

    fn abandon_join(&mut self, error: Error) {
        if let Some(session) = &mut self.session {
            session.traversal.abandon_join();
        }
        let ticket = self.joining.take();
        self.finish(ticket, Err(error));
    }

    fn finish(&mut self, ticket: Option<Ticket>, result: Result<Reply, Error>) {
        self.events.extend(ticket.map(|ticket| Event::Finished(ticket, result)));
    }
}

#[cfg(test)]
mod tests;
