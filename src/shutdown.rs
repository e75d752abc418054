//! The ways that an operator or a service manager asks us to stop.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

#[cfg(unix)]
#[derive(Debug)]
pub struct Signals(Signal, Signal);

#[cfg(windows)]
#[derive(Debug)]
pub struct Signals(CtrlC, CtrlClose);

impl Signals {
    /// From here on, Ctrl-C and SIGTERM no longer end the process by themselves.
    #[cfg(unix)]
    pub fn listen() -> io::Result<Self> {
        Ok(Self(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }

    /// From here on, Ctrl-C and closing the console no longer end the process at once.
    #[cfg(windows)]
    pub fn listen() -> io::Result<Self> {
        Ok(Self(ctrl_c()?, ctrl_close()?))
    }

    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
