//! Tells the two framings apart on one port.
//!
//! An original client stays silent until it is greeted, and a WebSocket client sends its request
//! at once. Silence is the only difference.

use std::time::Duration;

use bv2_wire::framing::Framing;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::Rejection;

const HTTP_GET: &[u8] = b"GET ";
const TLS_HANDSHAKE: u8 = 0x16;

/// Consumes nothing.
pub(super) async fn framing(stream: &TcpStream, wait: Duration) -> Result<Framing, Rejection> {
    let mut opening = [0; HTTP_GET.len()];
    let Ok(peeked) = timeout(wait, stream.peek(&mut opening)).await else {
        return Ok(Framing::BaboNet);
    };
    match &opening[..peeked?] {
        [] => Err(Rejection::Left),
        [TLS_HANDSHAKE, ..] => Err(Rejection::Tls),
        bytes if HTTP_GET.starts_with(bytes) => Ok(Framing::WebSocket),
        bytes => Err(Rejection::Gibberish(bytes.to_vec())),
    }
}
