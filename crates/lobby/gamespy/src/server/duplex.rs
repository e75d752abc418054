//! A connection that stays for hours, and is idle nearly all of that time.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::mem::MaybeUninit;
use std::net::Ipv4Addr;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use edge::Rejection;
use lobby_core::budget::{Budget, Rate};
use lobby_core::{Kind, Refusal};
use lobby_service::Peer;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf, copy, sink};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{GameSpy, tcp};
use crate::wire::TooLong;
use crate::wire::chat::Cipher;

/// A client has this long to sign in, or to put its one question.
pub(super) const TIME_TO_SIGN_IN: Duration = Duration::from_secs(30);
const READ_BYTES: usize = 2048;
/// An idle connection keeps no larger buffers than this.
const IDLE_BYTES: usize = 256;
const KEEP_ALIVE_AFTER: Duration = Duration::from_secs(120);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// What a client may ask for, in units of which a cheap request takes one.
const PACE: Rate = Rate::new(MAX_COST, 3000);
const MAX_COST: u32 = 1250;
/// What a request costs that reaches the store or other players.
pub(super) const DEAR: u32 = 5;
const BYTES_PER_UNIT: usize = 1024;

/// Takes one protocol's next whole message from what is unread.
type Take<T> = fn(&mut Vec<u8>) -> Result<Option<T>, TooLong>;

#[derive(Debug)]
pub(super) struct Duplex {
    pub unread: Vec<u8>,
    pub unsent: Vec<u8>,
    pub address: Ipv4Addr,
    stream: TcpStream,
    /// This keeps the connection's place among those that the edge counts.
    admitted: edge::Peer,
    /// The first deciphers, and the second enciphers.
    ciphers: Option<Box<[Cipher; 2]>>,
    /// How much of `unsent` is enciphered already.
    enciphered: usize,
    pace: Budget,
}

impl Duplex {
    pub fn new(
        server: &GameSpy,
        stream: TcpStream,
        admitted: edge::Peer,
    ) -> Result<Self, Rejection> {
        let address = server.vantage_of(&admitted)?.player;
        tcp::limit_send_buffer(&stream);
        // These games may rightly be silent for hours, so only TCP can tell that one has gone.
        let _ = SockRef::from(&stream)
            .set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEP_ALIVE_AFTER));
        let (unread, unsent, ciphers, enciphered, pace) = Default::default();
        Ok(Self { unread, unsent, address, stream, admitted, ciphers, enciphered, pace })
    }

    /// Returns who the client is to the lobby service.
    pub fn peer(&self) -> Peer {
        let address = self.admitted.address.ip();
        Peer { address, neighbourhood: edge::neighbourhood(address), confidential: false }
    }

    /// Takes all that is unread, and all that is added to `unsent` from now on, to be under a cipher.
    pub fn start_ciphers(&mut self, mut ciphers: [Cipher; 2]) {
        ciphers[0].apply(&mut self.unread);
        (self.ciphers, self.enciphered) = (Some(Box::new(ciphers)), self.unsent.len());
    }

    pub fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Rejection>> {
        if self.unread.is_empty() {
            self.unread.shrink_to(IDLE_BYTES);
        }
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut buffer = ReadBuf::uninit(&mut space);
        // A game that is switched off resets its connection, which is not worth a line in the log.
        let read = ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer));
        if read.is_err() || buffer.filled().is_empty() {
            return Poll::Ready(Err(Rejection::Left));
        }
        if let Some(ciphers) = &mut self.ciphers {
            ciphers[0].apply(buffer.filled_mut());
        }
        self.unread.extend_from_slice(buffer.filled());
        Poll::Ready(Ok(()))
    }

    /// Reads until `take` finds a whole message. Nothing is lost if the future is dropped.
    pub async fn receive<T>(&mut self, take: Take<T>) -> Result<T, Parting> {
        loop {
            if let Some(message) = take(&mut self.unread)? {
                return Ok(message);
            }
            poll_fn(|context| self.poll_receive(context)).await?;
        }
    }

    /// Does the same for a client that has yet to sign in, which must not outstay a `deadline` by
    /// talking either.
    pub async fn receive_by<T>(&mut self, deadline: Instant, take: Take<T>) -> Result<T, Parting> {
        match timeout_at(deadline, self.receive(take)).await {
            Ok(message) if Instant::now() < deadline => message,
            _ => Kind::Invalid.refuse("too_slow", "you took too long to sign in"),
        }
    }

    /// Sends as much as the system takes at once, and returns whether that was all.
    pub fn try_flush(&mut self) -> Result<bool, Rejection> {
        if self.unsent.is_empty() {
            return Ok(true);
        }
        if let Some(ciphers) = &mut self.ciphers {
            ciphers[1].apply(&mut self.unsent[self.enciphered..]);
        }
        match self.stream.try_write(&self.unsent) {
            Ok(sent) => _ = self.unsent.drain(..sent),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => return Err(Rejection::Left),
        }
        self.enciphered = self.unsent.len();
        self.unsent.shrink_to(IDLE_BYTES);
        Ok(self.unsent.is_empty())
    }

    /// Sends everything. Nothing else happens meanwhile, so a client that does not read holds up only
    /// itself.
    pub async fn flush(&mut self) -> Result<(), Rejection> {
        if !self.try_flush()? {
            let rest = std::mem::take(&mut self.unsent);
            self.enciphered = 0;
            Box::pin(tcp::write(&mut self.stream, &rest)).await?.map_err(|_| Rejection::Left)?;
        }
        Ok(())
    }

    /// Sends the answer to a request, and then waits for as long as the request's `cost` and the
    /// answer's size demand. A refusal would lose what a game takes for done.
    pub async fn finish_request(&mut self, cost: u32, server: &GameSpy) -> Result<(), Rejection> {
        let cost = (cost + (self.unsent.len() / BYTES_PER_UNIT) as u32).min(MAX_COST);
        self.flush().await?;
        self.keep_pace(cost, server).await;
        Ok(())
    }

    pub async fn keep_pace(&mut self, cost: u32, server: &GameSpy) {
        while let Err(wait) = self.pace.take(cost, PACE, server.now()) {
            sleep(wait).await;
        }
    }

    /// Sends the last words. Closing with bytes unread would reset the connection, and lose them.
    pub async fn close(mut self) -> Result<(), Rejection> {
        self.flush().await?;
        let drain = async {
            self.stream.shutdown().await?;
            copy(&mut self.stream, &mut sink()).await
        };
        let _ = timeout(TIME_TO_CLOSE, drain).await;
        Ok(())
    }
}

/// Why a conversation is over.
#[derive(Debug, derive_more::From)]
pub(super) enum Parting {
    /// The client is told this, and then the connection is closed.
    Refused(Refusal),
    /// The connection is of no more use.
    Broken(Rejection),
    /// All has been said.
    Done,
}

impl From<lobby_service::Error> for Parting {
    fn from(error: lobby_service::Error) -> Self {
        Self::Refused(error.0)
    }
}

impl From<TooLong> for Parting {
    fn from(error: TooLong) -> Self {
        Self::Refused(Kind::Invalid.because("unreadable", error))
    }
}
