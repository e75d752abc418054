//! One port for both framings: a WebSocket client speaks at once, and an original one waits.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use bv2_wire::framing::{Greeting, Link, Pace};
use tungstenite::handshake::derive_accept_key;

use super::stream::{Stream, is_transient};
use super::{MAX_HEAD_BYTES, MAX_HEADERS, header};
use crate::{Listener, Socket};

const SILENCE_OF_AN_ORIGINAL: Duration = Duration::from_millis(300);
const UPGRADE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_NEWCOMERS: usize = 64;
const MAX_NEWCOMERS_PER_ADDRESS: usize = 16;

#[derive(Debug)]
pub(super) struct Acceptor {
    listener: TcpListener,
    port: u16,
    newcomers: Vec<Newcomer>,
    greeted: u32,
}

#[derive(Debug)]
struct Newcomer {
    tcp: TcpStream,
    address: Ipv4Addr,
    since: Instant,
}

enum Verdict {
    Original,
    Upgraded,
    Unwelcome,
}

impl Acceptor {
    pub fn open(address: SocketAddrV4) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        Ok(Self { listener, port, newcomers: Vec::new(), greeted: 0 })
    }

    fn take_newcomers(&mut self) {
        for _ in self.newcomers.len()..MAX_NEWCOMERS {
            let Ok((tcp, SocketAddr::V4(from))) = self.listener.accept() else { return };
            let address = *from.ip();
            let others = self.newcomers.iter().filter(|other| other.address == address).count();
            if (others < MAX_NEWCOMERS_PER_ADDRESS || address.is_loopback())
                && tcp.set_nonblocking(true).and(tcp.set_nodelay(true)).is_ok()
            {
                self.newcomers.push(Newcomer { tcp, address, since: Instant::now() });
            }
        }
    }
}

impl Listener for Acceptor {
    fn port(&self) -> u16 {
        self.port
    }

    fn accept(&mut self) -> Option<(Box<dyn Socket>, Ipv4Addr)> {
        self.take_newcomers();
        loop {
            let mut newcomers = self.newcomers.iter_mut().enumerate();
            let (index, verdict) = newcomers.find_map(|(i, one)| Some((i, one.judge()?)))?;
            let Newcomer { tcp, address, .. } = self.newcomers.remove(index);
            let link = match verdict {
                Verdict::Upgraded => Link::websocket_server(),
                Verdict::Original => {
                    self.greeted = self.greeted.wrapping_add(1);
                    let seed = RandomState::new().hash_one(self.greeted) as u32;
                    Link::babonet_server(Greeting::new(self.greeted, seed), Pace::PerTick)
                }
                Verdict::Unwelcome => {
                    log::debug!("{address} opened with neither framing");
                    continue;
                }
            };
            return Some((Box::new(Stream::new(Box::new(tcp), link)), address));
        }
    }
}

impl Newcomer {
    /// Decides which framing the newcomer speaks, or returns `None` while it is too early to tell.
    fn judge(&mut self) -> Option<Verdict> {
        let mut head = [0; MAX_HEAD_BYTES];
        let count = match self.tcp.peek(&mut head) {
            Ok(count @ 1..) => count,
            Err(error) if is_transient(&error) => {
                return (self.since.elapsed() >= SILENCE_OF_AN_ORIGINAL)
                    .then_some(Verdict::Original);
            }
            _ => return Some(Verdict::Unwelcome),
        };
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let length = match request.parse(&head[..count]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(_) if count < MAX_HEAD_BYTES && self.since.elapsed() < UPGRADE_TIMEOUT => {
                return None;
            }
            _ => return Some(Verdict::Unwelcome),
        };
        let key = header(request.headers, "Sec-WebSocket-Key");
        let accept = key.filter(|_| request.method == Some("GET")).map(derive_accept_key);
        let answer = match &accept {
            Some(accept) => format!(
                "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n\
                 Upgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
            ),
            None => "HTTP/1.1 426 Upgrade Required\r\nUpgrade: websocket\r\n\
                     Connection: close\r\nContent-Length: 0\r\n\r\n"
                .into(),
        };
        // A new socket's buffer has room for the whole answer.
        let answered = self.tcp.read_exact(&mut head[..length]).is_ok()
            && self.tcp.write_all(answer.as_bytes()).is_ok();
        Some(if answered && accept.is_some() { Verdict::Upgraded } else { Verdict::Unwelcome })
    }
}
