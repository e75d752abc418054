//! The events of a Windows console.

use std::io;

use tokio::signal::windows::{self, CtrlBreak, CtrlC, CtrlClose, CtrlShutdown};

#[derive(Debug)]
pub struct Signals {
    ctrl_c: CtrlC,
    ctrl_break: CtrlBreak,
    close: CtrlClose,
    shutdown: CtrlShutdown,
    /// Windows ends the process about five seconds after it has told of a close or a shutdown.
    is_time_short: bool,
}

impl Signals {
    /// From here on, Ctrl-C, Ctrl-Break, a closed console and a shutdown no longer end the process
    /// at once.
    pub fn listen() -> io::Result<Self> {
        Ok(Self {
            ctrl_c: windows::ctrl_c()?,
            ctrl_break: windows::ctrl_break()?,
            close: windows::ctrl_close()?,
            shutdown: windows::ctrl_shutdown()?,
            is_time_short: false,
        })
    }

    pub fn split() -> io::Result<(Self, HangUps)> {
        Ok((Self::listen()?, HangUps))
    }

    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.ctrl_c.recv() => {}
            _ = self.ctrl_break.recv() => {}
            _ = self.close.recv() => self.is_time_short = true,
            _ = self.shutdown.recv() => self.is_time_short = true,
        }
    }

    /// Returns once a stop that has begun should wait for nobody, so that there is time to store.
    pub async fn hurry(&mut self) {
        if !self.is_time_short {
            self.next().await;
        }
    }
}

/// Windows has no SIGHUP, so there only the admin page reloads.
pub struct HangUps;

impl HangUps {
    pub async fn until_terminal_closes<F: Future>(&mut self, _reload: impl Fn() -> F) {
        std::future::pending().await
    }
}
