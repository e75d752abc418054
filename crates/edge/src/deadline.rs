//! Deadlines for an HTTP client that stalls. They run only while we wait for the client, so a long
//! poll or a stream of events may stay quiet for as long as it likes.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::BoxError;
use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

use crate::socket::Socket;

/// The slowest upload that goes through, whatever its size.
const MIN_BODY_BYTES_PER_SECOND: u32 = 4096;

/// A request's body, which has `grace` from when it is first asked for and earns more as it comes.
pub(crate) struct TimedBody {
    body: Incoming,
    grace: Duration,
    deadline: Option<Pin<Box<Sleep>>>,
}

impl TimedBody {
    pub fn new(body: Incoming, grace: Duration) -> Self {
        Self { body, grace, deadline: None }
    }
}

impl Body for TimedBody {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        self: Pin<&mut Self>,
        cx: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let Self { body, grace, deadline } = self.get_mut();
        let deadline = deadline.get_or_insert_with(|| Box::pin(sleep(*grace)));
        let Poll::Ready(frame) = Pin::new(body).poll_frame(cx) else {
            ready!(deadline.as_mut().poll(cx));
            return Poll::Ready(Some(Err("the request's body came too slowly".into())));
        };
        let frame = frame.transpose()?;
        if let Some(data) = frame.as_ref().and_then(Frame::data_ref) {
            let earned = Duration::from_secs(data.len() as u64) / MIN_BODY_BYTES_PER_SECOND;
            let later = deadline.deadline() + earned;
            deadline.as_mut().reset(later);
        }
        Poll::Ready(frame.map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// A socket whose writes fail once the client has taken nothing for `patience`.
pub(crate) struct TimedWrites {
    pub socket: Socket,
    /// Bytes that were taken from the socket and put back. They are read first.
    pub unread: Bytes,
    patience: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
}

impl TimedWrites {
    pub fn new(socket: Socket, patience: Duration) -> Self {
        Self { socket, unread: Bytes::new(), patience, stalled: None }
    }

    fn attempt<T>(
        &mut self,
        cx: &mut Context,
        write: impl FnOnce(Pin<&mut Socket>, &mut Context) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if let done @ Poll::Ready(_) = write(Pin::new(&mut self.socket), cx) {
            self.stalled = None;
            return done;
        }
        ready!(
            self.stalled.get_or_insert_with(|| Box::pin(sleep(self.patience))).as_mut().poll(cx)
        );
        Poll::Ready(Err(io::Error::new(ErrorKind::TimedOut, "it stopped reading")))
    }
}

impl AsyncRead for TimedWrites {
    fn poll_read(self: Pin<&mut Self>, cx: &mut Context, to: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Self { socket, unread, .. } = self.get_mut();
        if unread.is_empty() {
            return Pin::new(socket).poll_read(cx, to);
        }
        to.put_slice(&unread.split_to(unread.len().min(to.remaining())));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for TimedWrites {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.get_mut().attempt(cx, |socket, cx| socket.poll_write(cx, bytes))
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.get_mut().attempt(cx, |socket, cx| socket.poll_write_vectored(cx, pieces))
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.get_mut().attempt(cx, Socket::poll_flush)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.get_mut().attempt(cx, Socket::poll_shutdown)
    }
}
