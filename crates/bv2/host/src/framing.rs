//! Tells the two framings apart on one port.
//!
//! An original client stays silent until it is greeted, and a WebSocket client sends its request
//! at once. Silence is the only difference.

use std::mem::MaybeUninit;
use std::time::Duration;

use bv2_wire::framing::{Framing, Greeting, Link, Pace};
use edge::{Peer, Rejection};
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::time::timeout;

const HTTP_GET: &[u8] = b"GET ";
const TLS_MAJOR_VERSION: u8 = 3;

/// What the log says of a connection for which [`is_late_request`] holds.
pub(crate) const LATE_REQUEST: &str = "it asked for a WebSocket after it had been greeted as an original \
    client; raise --sniff-wait-ms, or send it to the HTTP port, which does not wait";

/// Whether bytes that are no baboNet are the start of HTTP or TLS.
pub(crate) fn is_late_request(bytes: &[u8]) -> bool {
    bytes.starts_with(HTTP_GET) || bytes.starts_with(&[tls::FIRST_BYTE, TLS_MAJOR_VERSION])
}

/// Whether a newcomer is told why it is refused, although it has not said which client it is. An
/// original client would print an error, so ours asks again over a WebSocket.
pub(crate) fn hears_refusals(framing: Framing) -> bool {
    framing == Framing::WebSocket
}

/// Waits for a newcomer to speak, and consumes nothing.
pub(crate) async fn sniff(stream: &TcpStream, wait: Duration) -> Result<Framing, Rejection> {
    let mut opening = [0; HTTP_GET.len()];
    // After a stall of our own, the timer may fire before tokio has seen what came in time.
    if timeout(wait, stream.peek(&mut opening)).await.is_err()
        && SockRef::from(stream).peek(&mut [MaybeUninit::uninit()]).is_err()
    {
        return Ok(Framing::BaboNet);
    }
    let length = stream.peek(&mut opening).await?;
    match &opening[..length] {
        [] => Err(Rejection::Left),
        // No original client speaks TLS.
        [tls::FIRST_BYTE, ..] => Ok(Framing::WebSocket),
        bytes if HTTP_GET.starts_with(bytes) => Ok(Framing::WebSocket),
        bytes => Err(Rejection::because(format!(
            "it opened with \"{}\", which is neither baboNet nor WebSocket",
            bytes.escape_ascii()
        ))),
    }
}

/// The server's side of `framing`, for a newcomer.
pub(crate) fn server_link(framing: Framing, peer: &Peer, pace: Pace) -> Link {
    match framing {
        Framing::BaboNet => Link::babonet_server(Greeting::new(peer.number, rand::random()), pace),
        Framing::WebSocket => Link::websocket_server(),
    }
}
