//! A connection to presence on port 29900, once its client has logged in.

mod login;
mod requests;

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use edge::Rejection;
use lobby_service::{Connection, Proven};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

pub(super) use self::login::directory;
use super::GameSpy;
use super::duplex::{DEAR, Duplex, Parting};
use crate::presence::{BuddyList, Request, Sight, error_code};
use crate::venues::Venue;
use crate::wire::presence::{Fields, Reply};

/// A game never answers this, but a write is how TCP finds out that the game has gone.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(60);

/// A client that has logged in.
struct Buddy<'a> {
    server: &'a GameSpy,
    socket: &'a mut Duplex,
    venue: Venue,
    proven: Proven,
    connection: Connection,
    list: BuddyList,
}

impl GameSpy {
    pub(super) async fn serve_presence(
        self: Arc<Self>,
        stream: TcpStream,
        peer: edge::Peer,
    ) -> Result<(), Rejection> {
        let mut socket = Duplex::new(&self, stream, peer)?;
        let Err(parting) = self.converse_with_buddy(&mut socket).await;
        match parting {
            Parting::Broken(rejection) => return Err(rejection),
            Parting::Refused(why) => {
                Reply::error(error_code(b"", why.code), true, None, &why.message)
                    .send(&mut socket.unsent)
            }
            Parting::Done => {}
        }
        Box::pin(socket.close()).await
    }

    /// The boxes keep an idle connection's task small.
    async fn converse_with_buddy(&self, socket: &mut Duplex) -> Result<Infallible, Parting> {
        let mut buddy = Box::pin(Buddy::log_in(self, socket)).await?;
        let mut timer = pin!(sleep(KEEP_ALIVE_INTERVAL));
        loop {
            buddy.socket.flush().await?;
            if buddy.list.has_errands() {
                Box::pin(buddy.run_errands()).await?;
            } else if let Some(fields) = Fields::take(&mut buddy.socket.unread)? {
                Box::pin(buddy.answer(fields)).await?;
            } else {
                poll_fn(|context| buddy.poll_idle(context, timer.as_mut())).await?;
            }
        }
    }
}

impl Buddy<'_> {
    /// Waits until there is something to send, to fetch or to read.
    fn poll_idle(
        &mut self,
        context: &mut Context<'_>,
        mut timer: Pin<&mut Sleep>,
    ) -> Poll<Result<(), Parting>> {
        self.hear(Some(context.waker()), |_, _, _| {})?;
        if timer.as_mut().poll(context).is_ready() {
            timer.reset(Instant::now() + KEEP_ALIVE_INTERVAL);
            Reply::new("ka", "").send(&mut self.socket.unsent);
        }
        if !self.socket.unsent.is_empty() || self.list.has_errands() {
            return Poll::Ready(Ok(()));
        }
        self.socket.poll_receive(context).map_err(Parting::Broken)
    }

    /// Passes on the events so far, and then lets `more` work with the hub as it is after them.
    fn hear(
        &mut self,
        waker: Option<&Waker>,
        more: impl FnOnce(&mut BuddyList, Sight<'_>, &mut Vec<u8>),
    ) -> Result<(), Parting> {
        let Self { server, socket, venue, connection, list, .. } = self;
        let me = connection.player.id();
        Ok(connection.read(waker, |mail, hub| {
            let sight = Sight { hub, me, venue, shows_addresses: server.shows_addresses };
            mail.iter().for_each(|letter| list.hear(&letter.event, sight, &mut socket.unsent));
            more(list, sight, &mut socket.unsent);
        })?)
    }

    /// Sends the requests and messages that wait in the store. If that fails, they wait for the next login.
    async fn run_errands(&mut self) -> Result<(), Parting> {
        let ((askers, has_messages), player) = (self.list.take_errands(), &self.connection.player);
        if !askers.is_empty() {
            for it in player.requests_of(&askers).await.unwrap_or_default() {
                BuddyList::request(it.from, it.sent_at, &it.text, &self.venue)
                    .send(&mut self.socket.unsent);
            }
        }
        let messages =
            if has_messages { player.messages().await.unwrap_or_default() } else { Vec::new() };
        for (_, it) in &messages {
            BuddyList::message(it.from, it.sent_at, &it.text, &self.venue)
                .send(&mut self.socket.unsent);
        }
        self.socket.flush().await?;
        if let Some(&(last, _)) = messages.last() {
            let _ = player.forget_messages(last).await;
        }
        Ok(())
    }

    async fn answer(&mut self, fields: Fields) -> Result<(), Parting> {
        self.hear(None, |_, _, _| {})?;
        let id = fields.get("id").map(|_| fields.number("id"));
        let outcome = match Request::read(&fields) {
            Ok(request) => self.carry_out(request, id.unwrap_or(0)).await,
            Err(refusal) => Err(refusal.into()),
        };
        match outcome {
            Err(Parting::Refused(why)) => {
                let code = error_code(fields.command(), why.code);
                Reply::error(code, false, id, &why.message).send(&mut self.socket.unsent);
            }
            other => other?,
        }
        Ok(self.socket.finish_request(DEAR, self.server).await?)
    }
}
