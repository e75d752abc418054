//! A load balancer with no stickiness at all: each request goes to the next node.
//!
//! It passes over a node that refuses the connection. A request that was sent is never sent again:
//! if its node dies, the caller's connection closes without an answer.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use bench_rig::{NODE_HEADER, Node};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

/// Runs on a thread of its own until it is dropped.
#[derive(Debug)]
pub struct Proxy {
    address: SocketAddr,
    rota: Arc<Rota>,
    _runtime: Runtime,
}

impl Proxy {
    /// Listens on a free loopback port, before the HTTP ports of `nodes`.
    pub fn start(nodes: &[Node]) -> Result<Self> {
        Self::before(nodes.iter().map(|node| (node.name.clone(), node.http)).collect())
    }

    /// Where callers connect.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Takes in a new node, or a restarted one at its new port.
    pub fn add(&self, node: &Node) {
        let mut turns = self.rota.turns();
        turns.retain(|(name, _)| *name != node.name);
        turns.push_back((node.name.clone(), node.http));
    }

    fn before(nodes: Turns) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
        let (address, rota) = (listener.local_addr()?, Arc::new(Rota(nodes.into())));
        let shared = Arc::clone(&rota);
        runtime.spawn(async move {
            while let Ok((caller, _)) = listener.accept().await {
                tokio::spawn(forward(caller, Arc::clone(&shared)));
            }
        });
        Ok(Self { address, rota, _runtime: runtime })
    }
}

type Turns = VecDeque<(String, SocketAddr)>;

#[derive(Debug)]
struct Rota(Mutex<Turns>);

impl Rota {
    fn turns(&self) -> MutexGuard<'_, Turns> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn connect(&self) -> io::Result<(String, TcpStream)> {
        let turns = self.turns().clone();
        for (name, address) in turns {
            self.pass_turn();
            if let Ok(stream) = TcpStream::connect(address).await {
                return Ok((name, stream));
            }
        }
        Err(io::ErrorKind::ConnectionRefused.into())
    }

    fn pass_turn(&self) {
        self.turns().rotate_left(1);
    }
}

/// Each answer tells the caller to close, so a connection is one request and no body needs parsing.
async fn forward(mut caller: TcpStream, rota: Arc<Rota>) -> io::Result<u64> {
    let (name, mut node) = rota.connect().await?;
    caller.set_nodelay(true)?;
    node.set_nodelay(true)?;
    let ((mut from_caller, mut to_caller), (from_node, mut to_node)) =
        (caller.split(), node.split());
    let answer = async {
        let (mut from_node, mut head) = (BufReader::new(from_node), String::new());
        if from_node.read_line(&mut head).await? > 0 {
            head += &format!("{NODE_HEADER}: {name}\r\nconnection: close\r\n");
        }
        to_caller.write_all(head.as_bytes()).await?;
        copy(&mut from_node, &mut to_caller).await
    };
    tokio::select! {
        asked = copy(&mut from_caller, &mut to_node) => asked,
        answered = answer => answered,
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    const REQUEST: &[u8] = b"GET / HTTP/1.1\r\n\r\n";
    const OK: &str = "HTTP/1.1 200 OK\r\n\r\n";

    /// Gives these answers, and then refuses connections.
    fn node(name: &str, answers: &'static [&str]) -> (String, SocketAddr) {
        let listener = TcpListener::bind("127.0.0.254:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || {
            let mut listener = Some(listener);
            for (number, answer) in (1..).zip(answers) {
                let mut stream = listener.as_ref().unwrap().accept().unwrap().0;
                listener.take_if(|_| number == answers.len());
                stream.read_exact(&mut [0; REQUEST.len()]).unwrap();
                stream.write_all(answer.as_bytes()).unwrap();
            }
        });
        (name.to_owned(), address)
    }

    /// Who answers, or nothing if nobody does.
    fn ask(proxy: &Proxy) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(proxy.address).unwrap(), String::new());
        stream.write_all(REQUEST).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer.lines().find_map(|line| line.strip_prefix("x-node: ")).unwrap_or("").to_owned()
    }

    #[test]
    fn nodes_take_turns_and_one_that_refuses_is_passed_over() {
        let nodes = [node("a", &[OK; 3]), node("b", &[OK]), node("c", &[OK; 3])];
        let proxy = Proxy::before(nodes.into()).unwrap();
        assert_eq!([(); 7].map(|()| ask(&proxy)), ["a", "b", "c", "a", "c", "a", "c"]);
    }

    #[test]
    fn a_request_that_a_node_took_is_not_sent_again() {
        let proxy = Proxy::before([node("dying", &[""]), node("b", &[OK])].into()).unwrap();
        assert_eq!([ask(&proxy), ask(&proxy)], ["", "b"]);
    }
}
