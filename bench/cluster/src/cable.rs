//! A node's own way to the database, which can fail without a word.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

/// Forwards connections until it is cut. From then on they stay open and carry nothing, as after a
/// power cut.
#[derive(Debug)]
pub struct Cable {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    _runtime: Runtime,
}

#[derive(Debug, Default)]
struct State {
    is_cut: bool,
    /// A connection that has seen a cut stays silent for good.
    cuts: u32,
    trigger: Option<&'static str>,
}

impl State {
    fn cut(&mut self) {
        *self = Self { is_cut: true, cuts: self.cuts + 1, trigger: None };
    }

    fn carries(&mut self, bytes: &[u8], cuts_at_first: u32) -> bool {
        if self
            .trigger
            .is_some_and(|word| bytes.windows(word.len()).any(|it| it == word.as_bytes()))
        {
            self.cut();
        }
        !self.is_cut && self.cuts == cuts_at_first
    }
}

impl Cable {
    pub(crate) fn to(database: SocketAddr) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
        let (address, state) = (listener.local_addr()?, Arc::<Mutex<State>>::default());
        let shared = Arc::clone(&state);
        runtime.spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                tokio::spawn(forward(node, database, Arc::clone(&shared)));
            }
        });
        Ok(Self { address, state, _runtime: runtime })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Cuts it just before it would carry this word.
    pub fn cut_at(&self, word: &'static str) {
        with(&self.state, |state| state.trigger = Some(word));
    }

    /// New connections work again.
    pub fn mend(&self) {
        with(&self.state, |state| state.is_cut = false);
    }
}

fn with<T>(state: &Mutex<State>, work: impl FnOnce(&mut State) -> T) -> T {
    work(&mut state.lock().unwrap_or_else(PoisonError::into_inner))
}

async fn forward(mut node: TcpStream, to: SocketAddr, state: Arc<Mutex<State>>) -> Result<()> {
    let (mut database, cuts) = (TcpStream::connect(to).await?, with(&state, |state| state.cuts));
    [&node, &database].into_iter().try_for_each(|stream| stream.set_nodelay(true))?;
    let ((from_node, to_node), (from_database, to_database)) = (node.split(), database.split());
    tokio::select! {
        carried = carry(from_node, to_database, &state, cuts) => carried,
        carried = carry(from_database, to_node, &state, cuts) => carried,
    }
}

async fn carry(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    state: &Mutex<State>,
    cuts: u32,
) -> Result<()> {
    let mut buffer = vec![0; 8192];
    loop {
        let count = from.read(&mut buffer).await?;
        match with(state, |state| state.carries(&buffer[..count], cuts)) {
            false => return std::future::pending().await,
            true if count == 0 => return Ok(()),
            true => to.write_all(&buffer[..count]).await?,
        }
    }
}
