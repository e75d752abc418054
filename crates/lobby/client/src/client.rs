//! The handle that a game holds. It carries messages between the conductor, the workers and the
//! game's socket.

use std::net::SocketAddr;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use lobby_core::nat::Packet;

use crate::conductor::{Call, Conductor};
use crate::http::Service;
use crate::traversal::Outbox;
use crate::workers::{self, Answers, MAX_UNREAD_POLLS, Polls};
use crate::{Error, Event, Request, Ticket};

/// The value of `REJOIN_LOBBY_URL` when the library was built, or else a service on this machine.
pub const DEFAULT_URL: &str = match option_env!("REJOIN_LOBBY_URL") {
    Some(url) => url,
    None => "http://127.0.0.1:8080",
};

type SendDatagram = Box<dyn FnMut(SocketAddr, &[u8]) + Send>;

/// One player's link to the service. Dropping it returns at once, and signs out in the background.
#[derive(derive_more::Debug)]
#[debug("Client")]
pub struct Client {
    conductor: Conductor,
    service: Service,
    calls: SyncSender<Call>,
    answers: Answers,
    /// The long poll of the current sign-in, known by its token.
    poller: Option<(String, Polls)>,
    send: Option<SendDatagram>,
}

impl Client {
    /// Makes a client. `url` is the player's setting, if there is one, and overrides
    /// [`DEFAULT_URL`].
    pub fn new(url: Option<&str>) -> Result<Self, Error> {
        let service = Service::new(url.filter(|url| !url.is_empty()).unwrap_or(DEFAULT_URL))?;
        let (calls, answers) = workers::spawn_caller(service.clone())?;
        Ok(Self {
            conductor: Conductor::default(),
            service,
            calls,
            answers,
            poller: None,
            send: None,
        })
    }

    /// Queues a request behind at most 63 others. Its result comes as [`Event::Finished`].
    pub fn request(&mut self, request: Request) -> Result<Ticket, Error> {
        self.conductor.request(request)
    }

    /// Returns what the service knows this device by, once `login` has signed in here. Save it with
    /// the player's settings, and other people's wrong passwords will not lock the player out.
    pub fn device_key(&self, login: &str) -> Option<&str> {
        self.conductor.device_keys.get(login)
    }

    /// Takes back a saved [`Self::device_key`], for the next sign-in of `login`.
    pub fn set_device_key(&mut self, login: &str, key: &str) {
        self.conductor.device_keys.set(login, key.to_owned());
    }

    /// Turns the watching of games on or off. While it is on, the lobby's games are fetched every 3
    /// s, and changes come as [`Event::Games`].
    pub fn watch_games(&mut self, watching: bool) {
        self.conductor.watch_games(watching);
    }

    /// Lends the game's UDP socket, which is bound to `local_port`. `send` must not block, and is
    /// called only within [`Self::pump`] and [`Self::receive`].
    pub fn attach_socket(
        &mut self,
        local_port: u16,
        send: impl FnMut(SocketAddr, &[u8]) + Send + 'static,
    ) -> Result<(), Error> {
        if local_port == 0 {
            return Err(Error::Invalid("the port is the one that the socket is bound to, never 0"));
        }
        self.send = Some(Box::new(send));
        self.conductor.set_socket(Some(local_port), Instant::now());
        Ok(())
    }

    /// Forgets the socket, and abandons a join that is under way.
    pub fn detach_socket(&mut self) {
        self.send = None;
        self.conductor.set_socket(None, Instant::now());
    }

    /// Takes a datagram from the game's socket. Returns whether it has the library's format.
    pub fn receive(&mut self, from: SocketAddr, datagram: &[u8]) -> bool {
        let Some(packet) = Packet::decode(datagram) else { return false };
        let outbox = self.conductor.receive(workers::canonical(from), packet, Instant::now());
        self.transmit(outbox);
        true
    }

    /// Does what is due, and returns what has happened. Call it once a frame.
    #[must_use = "each event is returned only once"]
    pub fn pump(&mut self) -> Vec<Event> {
        let now = Instant::now();
        if let Ok(result) = self.answers.try_recv() {
            self.conductor.answered(result, now);
        }
        self.follow_session();
        if let Some((_, polls)) = self.poller.as_ref().filter(|_| self.conductor.is_listening()) {
            for (result, ended) in polls.try_iter().take(MAX_UNREAD_POLLS) {
                self.conductor.polled(result, ended);
            }
        }
        let outbox = self.conductor.tick(now);
        self.transmit(outbox);
        if let Some(call) = self.conductor.next_call(now)
            && let Err(error) = self.calls.try_send(call)
        {
            self.conductor.answered(Err(Error::NoThread(error.to_string())), now);
        }
        self.conductor.take_events()
    }

    fn follow_session(&mut self) {
        let token = self.conductor.token();
        if token == self.poller.as_ref().map(|(token, _)| token.as_str()) {
            return;
        }
        self.poller = None;
        let Some(token) = token.map(str::to_owned) else { return };
        match workers::spawn_poller(self.service.clone(), token.clone()) {
            Ok(polls) => self.poller = Some((token, polls)),
            Err(error) => self.conductor.lose_session(error),
        }
    }

    fn transmit(&mut self, outbox: Outbox) {
        let Some(send) = &mut self.send else { return };
        for (to, packet) in outbox {
            send(to, &lobby_thug::encode(packet));
        }
    }
}
