//! A connection to chat on port 6667, once its client has signed on.

mod arrival;

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use edge::Rejection;
use lobby_core::Kind;
use lobby_core::hub::Hub;
use lobby_core::room::Act;
use lobby_service::Connection;
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

use self::arrival::Arrival;
use super::GameSpy;
use super::duplex::{DEAR, Duplex, Parting};
use crate::chat::{Lines, Listener, Nick, Query, Request, View, home_of};
use crate::venues::Venue;
use crate::wire::chat::take_line;

const PING_INTERVAL: Duration = Duration::from_secs(150);
/// A game that is loading a level answers late, so it gets five minutes from the first ping.
const MAX_UNANSWERED_PINGS: u8 = 2;
/// A list looks at every room, with the hub locked.
const COST_OF_LIST: u32 = 20 * DEAR;

/// A connection, from its first byte on.
struct Client {
    server: Arc<GameSpy>,
    socket: Duplex,
    venue: Venue,
    listener: Listener,
}

/// A client that has signed on.
struct SignedOn<'a> {
    client: &'a mut Client,
    connection: Connection,
    /// A client that has named no game keeps this, to sign on again where its first channel belongs.
    undecided: Option<Box<Arrival>>,
    silent_intervals: u8,
}

impl GameSpy {
    pub(super) async fn keep_beat(self: Arc<Self>) {
        loop {
            sleep(Hub::BEAT).await;
            self.lobby.titles().iter().for_each(|title| title.hub().beat());
        }
    }

    pub(super) async fn serve_chat(
        self: Arc<Self>,
        stream: TcpStream,
        peer: edge::Peer,
    ) -> Result<(), Rejection> {
        let (socket, venue) = (Duplex::new(&self, stream, peer)?, self.venues.of_nobody());
        let listener = Listener { is_quiet: false, is_person: true };
        let mut client = Client { server: self, socket, venue, listener };
        let Err(parting) = client.converse().await;
        match parting {
            Parting::Broken(rejection) => return Err(rejection),
            Parting::Refused(why) => client.lines().add(format_args!("ERROR :{why}")),
            Parting::Done => client.lines().add("ERROR :goodbye"),
        }
        Box::pin(client.socket.close()).await
    }
}

impl Client {
    /// The boxes keep an idle connection's task small.
    async fn converse(&mut self) -> Result<Infallible, Parting> {
        let (connection, undecided) = Box::pin(self.sign_on()).await?;
        let mut chatter = SignedOn { client: self, connection, undecided, silent_intervals: 0 };
        chatter.tell(|lines, view| lines.welcome(view.hub))?;
        let mut timer = pin!(sleep(PING_INTERVAL));
        loop {
            chatter.client.socket.flush().await?;
            match take_line(&mut chatter.client.socket.unread)? {
                Some(line) => Box::pin(chatter.answer(line)).await?,
                None => poll_fn(|context| chatter.poll_idle(context, timer.as_mut())).await?,
            }
        }
    }

    fn lines(&mut self) -> Lines<'_> {
        Lines { unsent: &mut self.socket.unsent, venue: &self.venue, nick: "*" }
    }
}

impl SignedOn<'_> {
    /// Passes events on, until the client has sent something or is slow to take them. A line of chat
    /// costs each listener one turn of this, with one lock and one write.
    fn poll_idle(
        &mut self,
        context: &mut Context<'_>,
        mut timer: Pin<&mut Sleep>,
    ) -> Poll<Result<(), Parting>> {
        self.hear(Some(context.waker()), |_, _| {})?;
        if !self.client.socket.try_flush()? {
            return Poll::Ready(Ok(()));
        }
        if self.client.socket.poll_receive(context)?.is_ready() {
            self.silent_intervals = 0;
            return Poll::Ready(Ok(()));
        }
        timer.as_mut().poll(context).map(|()| {
            timer.reset(Instant::now() + PING_INTERVAL);
            match self.silent_intervals {
                0 => {}
                1..=MAX_UNANSWERED_PINGS => self.client.lines().add("PING :s"),
                _ => return Kind::SignedOut.refuse("expired", "no answer to a ping"),
            }
            self.silent_intervals += 1;
            Ok(())
        })
    }

    /// Passes on the events so far, and then lets `more` add lines about the hub as it is after them.
    fn hear<T>(
        &mut self,
        waker: Option<&Waker>,
        more: impl FnOnce(Lines<'_>, View<'_>) -> T,
    ) -> Result<T, Parting> {
        let (me, listener) = (self.connection.player.id(), self.client.listener);
        let mut lines = self.client.lines();
        Ok(self.connection.read(waker, |mail, hub| {
            let view = View { hub, me };
            mail.iter().for_each(|letter| lines.hear(letter, view, listener));
            more(lines, view)
        })?)
    }

    fn tell<T>(
        &mut self,
        answer: impl FnOnce(&mut Lines<'_>, View<'_>) -> T,
    ) -> Result<T, Parting> {
        self.hear(None, |lines, view| {
            let nick = view.hub.handle(view.me).map(|me| me.nick).unwrap_or_default();
            answer(&mut Lines { nick: &nick, ..lines }, view)
        })
    }

    async fn answer(&mut self, line: Vec<u8>) -> Result<(), Parting> {
        let line = self.client.venue.title.text.decode(&line);
        match Request::read(&line, &self.client.venue) {
            Request::Act(acts) => {
                for act in acts {
                    self.act(act).await?;
                }
            }
            Request::Join(channels) => {
                for (channel, password) in channels {
                    self.join(channel, password).await?;
                }
            }
            Request::Nick(wanted) => {
                if let Some(act) = self.tell(|lines, _| lines.renaming(wanted))? {
                    self.act(act).await?;
                }
            }
            Request::Ask(query) => {
                if let Query::List(_) = query {
                    self.client.socket.keep_pace(COST_OF_LIST, &self.client.server).await;
                }
                self.tell(|lines, view| lines.reply(&query, view))?;
            }
            Request::Quiet(is_quiet) => {
                self.tell(|lines, view| {
                    if !is_quiet {
                        lines.names_of_all_rooms(view)
                    }
                })?;
                self.client.listener.is_quiet = is_quiet;
            }
            other => {
                let address = self.client.socket.address;
                self.tell(|lines, _| lines.answer_anybody(&other, address))?;
            }
        }
        Ok(self.client.socket.finish_request(1, &self.client.server).await?)
    }

    async fn act(&mut self, act: Act) -> Result<(), Parting> {
        self.client.socket.keep_pace(DEAR - 1, &self.client.server).await;
        let outcome = self.connection.player.act(act.clone()).await.map_err(|error| error.0);
        if let Act::Quit { .. } = act {
            return Err(Parting::Done);
        }
        self.tell(|lines, view| lines.acted(&act, outcome, view))
    }

    async fn join(&mut self, channel: &str, password: &str) -> Result<(), Parting> {
        let server = Arc::clone(&self.client.server);
        if let Some(home) = self.undecided.as_ref().and_then(|_| home_of(channel, &server.venues)) {
            self.move_to(home).await?;
        }
        match Request::entry(channel, password, &self.client.venue, &server.venues) {
            Ok(entry) => self.act(entry).await,
            Err(why) => self.tell(|lines, _| lines.refuse_entry(channel, "", why)),
        }
    }

    /// Signs on again in another venue. The client sees itself leave its rooms, and perhaps be renamed.
    async fn move_to(&mut self, venue: Venue) -> Result<(), Parting> {
        let Some(arrival) = self.undecided.take() else { return Ok(()) };
        let Some(before) = self.tell(|lines, view| lines.leave_all_rooms(view))? else {
            return Ok(());
        };
        self.client.venue = venue;
        let nick = Nick::mended(&before.nick, &self.client.venue);
        self.connection = self.client.sign_in_anyhow(&arrival, nick).await?;
        self.tell(|lines, _| {
            let nick = lines.nick;
            if nick != before.nick {
                lines.by(&before, format_args!("NICK :{nick}"));
            }
        })
    }
}
