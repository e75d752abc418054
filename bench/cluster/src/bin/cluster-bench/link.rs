//! A connection to a node that is kept for request after request.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_rig::PATIENCE;
use bench_rig::http::Response;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

pub const LONGEST_POLL: Duration = Duration::from_secs(25);

pub struct Link {
    stream: TcpStream,
    received: Vec<u8>,
}

impl Link {
    pub async fn open(node: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(node).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, received: Vec::with_capacity(1024) })
    }

    /// The body of a successful answer.
    pub async fn call(&mut self, request: &str) -> Result<String> {
        self.stream.write_all(request.as_bytes()).await?;
        self.received.clear();
        loop {
            let read = timeout(LONGEST_POLL + PATIENCE, self.stream.read_buf(&mut self.received));
            ensure!(read.await.context("no answer came")?? > 0, "a node closed a connection");
            if let Some(response) = Response::parse(&self.received)? {
                return Ok(response.body.to_owned());
            }
        }
    }
}
