//! The signals of Unix.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};

use super::hang_ups::HangUps;

#[derive(Debug)]
pub struct Signals {
    interrupt: Signal,
    terminate: Signal,
    hang_up: Option<Signal>,
}

impl Signals {
    /// From here on, Ctrl-C, SIGTERM and SIGHUP no longer end the process by themselves.
    pub fn listen() -> io::Result<Self> {
        let hang_up = (!ignores_hang_ups()).then(|| signal(SignalKind::hangup())).transpose()?;
        let interrupt = signal(SignalKind::interrupt())?;
        Ok(Self { interrupt, terminate: signal(SignalKind::terminate())?, hang_up })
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

    /// Returns once a stop that has begun should wait for nobody, which takes another signal.
    pub async fn hurry(&mut self) {
        self.next().await;
    }
}

/// Whether we were started by `nohup` or its like, whose choice a handler of ours would undo.
#[allow(unsafe_code, reason = "only the C library can tell")]
pub(super) fn ignores_hang_ups() -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
