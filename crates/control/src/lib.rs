//! Runs sessions on an operator's behalf: starts and stops them, keeps the bans that they share,
//! and carries out the commands that reach beyond one of them.
//!
//! ```
//! use std::net::Ipv4Addr;
//!
//! use bv2_game::Command;
//! use bv2_host::{Config, Host};
//! use control::{Control, Source, content::Content};
//!
//! # #[tokio::main] async fn main() -> anyhow::Result<()> {
//! let host = Host::new(Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Config::default() });
//! let content = Content::load(None)?;
//! let mut setup = content.default_setup();
//! setup.variables.port = 0;
//!
//! let control = Control::start(host, content);
//! let session = control.add_session("friday", Source::Default, setup).await?;
//! let answer = control.execute(session.id(), Command::parse(&"set sv_winLimit 3".into())?).await?;
//!
//! assert_eq!(answer, ["sv_winLimit = 3"]);
//! control.stop().await;
//! # Ok(()) }
//! ```

mod bans;
mod commands;
pub mod content;
pub mod files;
mod sessions;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bv2_game::CommandError;
use bv2_game::bans::Ban;
use bv2_host::{Host, StartError};
pub use sessions::Source;
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use crate::content::Content;
use crate::sessions::Managed;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no session {0:?}")]
    NoSuchSession(String),
    #[error("the session is stopped; `restart` or `dedicate <map>` starts it")]
    Stopped,
    #[error("there is no such ban; banlist shows them")]
    NoSuchBan,
    #[error("there are {0} bans already, which is the limit; lift some, or ban ranges")]
    TooManyBans(usize),
    #[error("cannot read the script {0:?}: {1}")]
    Script(String, std::io::Error),
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Start(#[from] StartError),
}

#[derive(Debug)]
pub struct Control {
    host: Host,
    content: Content,
    /// Held while a session starts or stops, so that two orders cannot interleave.
    sessions: tokio::sync::Mutex<Vec<Managed>>,
    bans: Mutex<Vec<Ban>>,
    quit: Notify,
    listener: OnceLock<AbortHandle>,
}

impl Control {
    /// Use it inside a tokio runtime, and end it with [`Control::stop`].
    pub fn start(host: Host, content: Content) -> Arc<Self> {
        let bans = Mutex::new(content.bans.clone());
        let (sessions, quit, listener) = Default::default();
        let control = Arc::new(Self { host, content, sessions, bans, quit, listener });
        control.change_bans(|_| ());
        control
            .listener
            .get_or_init(|| tokio::spawn(Arc::clone(&control).heed_sessions()).abort_handle());
        control
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Waits until somebody runs `quit`.
    pub async fn asked_to_quit(&self) {
        self.quit.notified().await;
    }

    pub async fn stop(&self) {
        self.host.stop().await;
        self.listener.get().inspect(|listener| listener.abort());
    }
}

/// Nothing that is guarded here can be left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
