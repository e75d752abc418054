//! Writing to a client that may have stopped reading.

use std::io;
use std::time::Duration;

use edge::Rejection;
use socket2::SockRef;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

const TIME_TO_WRITE: Duration = Duration::from_secs(60);
/// Left alone, the system would hold megabytes for a client that does not read.
const SEND_BUFFER_BYTES: usize = 64 << 10;

pub(super) fn limit_send_buffer(stream: &TcpStream) {
    // This fails only for a connection that has been reset, whose requests still count.
    let _ = SockRef::from(stream).set_send_buffer_size(SEND_BUFFER_BYTES);
}

/// The outer error is for a client that has stopped reading. What it has not read is then discarded.
pub(super) async fn write(
    stream: &mut TcpStream,
    bytes: &[u8],
) -> Result<io::Result<()>, Rejection> {
    timeout(TIME_TO_WRITE, stream.write_all(bytes)).await.map_err(|_| {
        let _ = stream.set_zero_linger();
        Rejection::because("it has stopped reading")
    })
}
