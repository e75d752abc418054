//! Decides what to ask the service and when, and what to tell the game. It has no I/O or clock.
//!
//! One call is in flight at a time, so requests take effect in the order in which they were made,
//! and each is judged by the state that those before it have left.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use lobby_core::nat::{Key, Packet};

use self::devices::DeviceKeys;
use self::signed_in::SignedIn;
use crate::api::{PlayerId, ProfileId};
use crate::traversal::{Outbox, Peer, Standing};
use crate::{Error, Event, Reply, Request, Ticket};

mod devices;
mod signed_in;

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
struct PendingCall {
    /// The game's ticket, or `None` for the library's own chores.
    ticket: Option<Ticket>,
    request: Request,
    has_registered: bool,
    failing_since: Option<Instant>,
    not_before: Option<Instant>,
}

impl PendingCall {
    fn new(ticket: Option<Ticket>, request: Request) -> Self {
        Self { ticket, request, has_registered: false, failing_since: None, not_before: None }
    }
}

#[derive(Debug, Default)]
pub struct Conductor {
    pub device_keys: DeviceKeys,
    signed_in: Option<SignedIn>,
    queue: VecDeque<PendingCall>,
    in_flight: Option<PendingCall>,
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
        self.queue.push_back(PendingCall::new(Some(ticket), request));
        Ok(ticket)
    }

    pub fn watch_games(&mut self, watching: bool) {
        self.watching = watching;
        if let Some(signed_in) = &mut self.signed_in {
            signed_in.forget_games();
        }
    }

    pub fn set_socket(&mut self, local_port: Option<u16>, now: Instant) {
        self.local_port = local_port;
        self.abandon_join(Error::Cancelled);
        if let Some(signed_in) = &mut self.signed_in {
            signed_in.traversal.stop();
            if let Some(port) = local_port {
                signed_in.traversal.register(port, now);
            }
        }
    }

    pub fn token(&self) -> Option<&str> {
        self.signed_in.as_ref().map(|signed_in| signed_in.token.as_str())
    }

    /// Returns whether notices may be taken now. Notices wait while a call is in flight that they
    /// must not overtake: an arrival would be overwritten by the older list of players, and a
    /// deleted profile would seem a lost service.
    pub fn is_listening(&self) -> bool {
        let request = self.in_flight.as_ref().map(|pending| &pending.request);
        !matches!(request, Some(Request::JoinLobby(_) | Request::DeleteProfile(_)))
    }

    /// Returns the call to make now, if any. Its result goes to [`Self::answered`].
    pub fn next_call(&mut self, now: Instant) -> Option<Call> {
        if self.in_flight.is_some() {
            return None;
        }
        let chore =
            self.signed_in.as_ref().and_then(|signed_in| signed_in.chore(self.watching, now));
        let pending = chore
            .map(|request| PendingCall::new(None, request))
            .or_else(|| self.next_pending(now))?;
        let token = self.token().filter(|_| pending.request.needs_sign_in()).map(str::to_owned);
        let mut request = pending.request.clone();
        if let (Some(signed_in), Some(port)) = (&self.signed_in, self.local_port) {
            signed_in.add_local_address(&mut request, port);
        }
        match request {
            // The sign-in ends now rather than on the reply, which the poll's 401 could overtake.
            Request::SignOut => self.end_sign_in(),
            Request::JoinGame(..) => self.abandon_join(Error::Cancelled),
            _ => {}
        }
        self.in_flight = Some(pending);
        let device_key = self.device_keys.for_request(&request);
        Some(Call { request, token, device_key })
    }

    fn next_pending(&mut self, now: Instant) -> Option<PendingCall> {
        loop {
            let mut pending = self.queue.pop_front()?;
            match self.is_ready(&mut pending, now) {
                Ok(true) => return Some(pending),
                Ok(false) => {
                    self.queue.push_front(pending);
                    return None;
                }
                Err(error) => self.finish(pending.ticket, Err(error)),
            }
        }
    }

    fn is_ready(&mut self, pending: &mut PendingCall, now: Instant) -> Result<bool, Error> {
        let Some(signed_in) = &mut self.signed_in else {
            return if pending.request.needs_sign_in() { Err(Error::SignedOut) } else { Ok(true) };
        };
        match pending.request {
            Request::SignIn(_) => Err(Error::AlreadySignedIn),
            _ if pending.not_before.is_some_and(|time| now < time) => Ok(false),
            Request::Host(_) if signed_in.is_hosting() => Ok(true),
            // The service must know the router's present port before it introduces anybody.
            Request::Host(_) | Request::JoinGame(..) => {
                let port = self.local_port.ok_or(Error::NoSocket)?;
                if !pending.has_registered || signed_in.traversal.standing().is_none() {
                    pending.has_registered = true;
                    signed_in.traversal.register(port, now);
                }
                match signed_in.traversal.standing() {
                    Some(Standing::Unanswered) => Err(Error::UdpBlocked),
                    standing => Ok(standing == Some(Standing::Registered)),
                }
            }
            _ => Ok(true),
        }
    }

    pub fn answered(&mut self, result: Result<Answer, Error>, now: Instant) {
        let Some(pending) = self.in_flight.take() else { return };
        match result {
            Ok(Answer::Admitted(admission)) => {
                self.signed_in = Some(SignedIn::new(&admission));
                self.set_socket(self.local_port, now);
                let Admission { player_id, profile_id, device_key, motd, .. } = admission;
                self.device_keys.renew(device_key);
                self.finish(pending.ticket, Ok(Reply::SignedIn { player_id, profile_id, motd }));
            }
            Ok(Answer::Introduced(host)) => match (&mut self.signed_in, self.local_port) {
                (Some(signed_in), Some(_)) => {
                    signed_in.traversal.join(host, now);
                    self.joining = pending.ticket;
                }
                (Some(_), None) => self.finish(pending.ticket, Err(Error::Cancelled)),
                (None, _) => self.finish(pending.ticket, Err(Error::SignedOut)),
            },
            Ok(Answer::PasswordChanged { device_key }) => {
                self.device_keys.renew(device_key);
                self.finish(pending.ticket, Ok(Reply::Done));
            }
            Ok(Answer::Reply(reply)) => self.succeeded(pending, reply, now),
            Err(error) => self.failed(pending, error, now),
        }
    }

    fn succeeded(&mut self, pending: PendingCall, reply: Reply, now: Instant) {
        match (&mut self.signed_in, pending.ticket) {
            (Some(_), _) if matches!(pending.request, Request::DeleteProfile(_)) => {
                self.end_sign_in()
            }
            (Some(signed_in), Some(_)) => signed_in.note(pending.request, now),
            (Some(signed_in), None) => {
                let news = signed_in.chore_done(&pending.request, reply, now);
                let is_wanted = |news: &Event| self.watching || !matches!(news, Event::Games(_));
                return self.events.extend(news.filter(is_wanted));
            }
            (None, _) => {}
        }
        self.finish(pending.ticket, Ok(reply));
    }

    fn failed(&mut self, mut pending: PendingCall, error: Error, now: Instant) {
        // With a password, a 401 may be about that rather than the token.
        if error.is_unauthorized() && !pending.request.carries_password() {
            self.lose_session(error.clone());
        }
        // Before a sign-in there is nothing to ride out, and the player should hear at once.
        let Some(signed_in) = &mut self.signed_in else {
            return self.finish(pending.ticket, Err(error));
        };
        if pending.ticket.is_none() {
            return self.events.extend(signed_in.chore_failed(&pending.request, error, now));
        }
        let may_repeat = match &error {
            Error::Unreachable { maybe_delivered: false, .. } => true,
            Error::Unreachable { .. } => pending.request.is_repeatable(),
            Error::Refused { code, .. } => code == "database" && pending.request.is_repeatable(),
            _ => false,
        };
        if may_repeat && now < *pending.failing_since.get_or_insert(now) + PATIENCE {
            pending.not_before = Some(now + RETRY_INTERVAL);
            self.queue.push_front(pending);
        } else {
            self.finish(pending.ticket, Err(error));
        }
    }

    /// Takes the result of one long poll.
    pub fn polled(&mut self, result: Result<Vec<Notice>, Error>, now: Instant) {
        let Some(signed_in) = &mut self.signed_in else { return };
        let notices = match result {
            Ok(notices) => notices,
            Err(error) => {
                let since = *signed_in.failing_since.get_or_insert(now);
                if error.is_unauthorized() || since + PATIENCE <= now {
                    self.lose_session(error);
                }
                return;
            }
        };
        signed_in.failing_since = None;
        for notice in notices {
            match notice {
                Notice::Event(event) => self.events.push(event),
                Notice::NatMoved(address) => signed_in.traversal.move_to(address, now),
                Notice::Resync => signed_in.resync(now),
                Notice::Visitor { player_id, name, peer } => {
                    signed_in.traversal.welcome(peer, now);
                    self.events.push(Event::Visitor { player_id, name });
                }
            }
        }
    }

    /// Takes a packet from the game's socket, and returns what to send in response.
    pub fn receive(&mut self, from: SocketAddr, packet: Packet, now: Instant) -> Outbox {
        let Some(signed_in) = &mut self.signed_in else { return Outbox::new() };
        signed_in.traversal.receive(from, packet, now);
        signed_in.traversal.take_outbox()
    }

    /// Returns the datagrams that are due.
    pub fn tick(&mut self, now: Instant) -> Outbox {
        let Some(signed_in) = &mut self.signed_in else { return Outbox::new() };
        signed_in.traversal.tick(now);
        let outbox = signed_in.traversal.take_outbox();
        if let Some(outcome) = signed_in.traversal.take_outcome() {
            let ticket = self.joining.take();
            self.finish(ticket, outcome.map(Reply::Connected));
        }
        outbox
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn lose_session(&mut self, error: Error) {
        if self.signed_in.is_some() {
            self.events.push(Event::Lost(error));
            self.end_sign_in();
        }
    }

    fn end_sign_in(&mut self) {
        self.abandon_join(Error::SignedOut);
        self.signed_in = None;
    }

    fn abandon_join(&mut self, error: Error) {
        if let Some(signed_in) = &mut self.signed_in {
            signed_in.traversal.abandon_join();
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
