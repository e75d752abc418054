//! SIGHUP means two things: an operator wants a reload, or our terminal has been closed. We tell
//! them apart by whether the terminal goes away with the signal.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::time::Duration;

use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::time::sleep;

use super::unix::ignores_hang_ups;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
/// A terminal that has been gone for this many looks has left us running on purpose, as `disown` does.
const LOOKS_TO_FORGET: u8 = 3;
/// Some terminals send the signal just before they close.
const TIME_TO_CLOSE: Duration = Duration::from_millis(500);

pub struct HangUps {
    signal: Signal,
    /// How many [`terminals`] we have had lately. Under `nohup`, none counts.
    terminals: usize,
}

impl HangUps {
    /// From here on, SIGHUP no longer ends the process by itself.
    pub(super) fn listen() -> io::Result<Self> {
        let terminals = if ignores_hang_ups() { 0 } else { terminals() };
        Ok(Self { signal: signal(SignalKind::hangup())?, terminals })
    }

    /// Calls `reload` for each SIGHUP, and returns at the one that comes from a closing terminal.
    pub async fn until_terminal_closes<F: Future>(&mut self, reload: impl Fn() -> F) {
        let mut looks_in_vain = 0;
        loop {
            tokio::select! {
                _ = self.signal.recv() => {
                    if self.terminal_closes().await {
                        return;
                    }
                    reload().await;
                }
                () = sleep(LOOK_INTERVAL), if self.terminals > 0 => {
                    looks_in_vain = if terminals() < self.terminals { looks_in_vain + 1 } else { 0 };
                    if looks_in_vain == LOOKS_TO_FORGET {
                        (self.terminals, looks_in_vain) = (terminals(), 0);
                    }
                }
            }
        }
    }

    async fn terminal_closes(&self) -> bool {
        if self.terminals > 0 {
            sleep(TIME_TO_CLOSE).await;
        }
        terminals() < self.terminals
    }
}

/// Counts our standard input and our controlling terminal, as far as each is an open terminal.
fn terminals() -> usize {
    usize::from(io::stdin().is_terminal()) + usize::from(File::open("/dev/tty").is_ok())
}
