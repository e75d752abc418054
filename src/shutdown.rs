//! The ways that an operator or a service manager asks us to stop.

#[cfg(unix)]
mod hang_ups;

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

#[cfg(unix)]
pub use self::hang_ups::HangUps;

#[cfg(unix)]
#[derive(Debug)]
pub struct Signals {
    interrupt: Signal,
    terminate: Signal,
    hang_up: Option<Signal>,
}

#[cfg(windows)]
#[derive(Debug)]
pub struct Signals {
    interrupt: CtrlC,
    terminate: CtrlClose,
    hang_up: Option<CtrlClose>,
}

impl Signals {
    /// From here on, Ctrl-C, SIGTERM and SIGHUP no longer end the process by themselves.
    #[cfg(unix)]
    pub fn listen() -> io::Result<Self> {
        let hang_up = (!ignores_hang_ups()).then(|| signal(SignalKind::hangup())).transpose()?;
        let interrupt = signal(SignalKind::interrupt())?;
        Ok(Self { interrupt, terminate: signal(SignalKind::terminate())?, hang_up })
    }

    /// From here on, Ctrl-C and closing the console no longer end the process at once.
    #[cfg(windows)]
    pub fn listen() -> io::Result<Self> {
        Ok(Self { interrupt: ctrl_c()?, terminate: ctrl_close()?, hang_up: None })
    }

    /// Leaves SIGHUP to the server, for which it can also mean a reload.
    pub fn split() -> io::Result<(Self, HangUps)> {
        // This comes first, since it has to see whether SIGHUP was ignored.
        let hang_ups = HangUps::listen()?;
        Ok((Self { hang_up: None, ..Self::listen()? }, hang_ups))
    }

    /// Only the first call heeds SIGHUP. A closing terminal and its shell each send one, and that is
    /// no request to cut the stop short.
    pub async fn next(&mut self) {
        let mut hang_up = self.hang_up.take();
        tokio::select! {
            _ = self.interrupt.recv() => {}
            _ = self.terminate.recv() => {}
            Some(()) = async { hang_up.as_mut()?.recv().await } => {}
        }
    }
}

/// Windows has no SIGHUP, so there only the admin page reloads.
#[cfg(windows)]
pub struct HangUps;

#[cfg(windows)]
impl HangUps {
    fn listen() -> io::Result<Self> {
        Ok(Self)
    }

    pub async fn until_terminal_closes<F: Future>(&mut self, _reload: impl Fn() -> F) {
        std::future::pending().await
    }
}

/// Whether we were started by `nohup` or its like, whose choice a handler of ours would undo.
#[cfg(unix)]
#[allow(unsafe_code, reason = "only the C library can tell")]
fn ignores_hang_ups() -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
