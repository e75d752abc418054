//! Running totals of the workers' time and the players' traffic.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

/// Totals since the host started, over all workers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meter {
    /// How many turns were taken. A worker takes 30 a second, or one while its sessions are empty.
    pub ticks: u64,
    /// The time spent in those turns.
    pub busy: Duration,
    /// The bytes read from seated players, without the overhead of TLS and TCP.
    pub bytes_in: u64,
    /// The bytes written to them, counted in the same way.
    pub bytes_out: u64,
    /// Players' connections that are seated now.
    pub connections: usize,
}

/// One turn's bytes. A worker counts in plain numbers and adds them to the totals once.
#[derive(Debug, Default)]
pub(crate) struct Traffic {
    pub bytes_in: usize,
    pub bytes_out: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Totals {
    ticks: AtomicU64,
    busy_nanos: AtomicU64,
    bytes_in: AtomicU64,
    bytes_out: AtomicU64,
    connections: AtomicUsize,
}

impl Totals {
    pub fn add_turn(&self, busy: Duration, traffic: Traffic) {
        self.ticks.fetch_add(1, Relaxed);
        self.busy_nanos.fetch_add(busy.as_nanos() as u64, Relaxed);
        self.bytes_in.fetch_add(traffic.bytes_in as u64, Relaxed);
        self.bytes_out.fetch_add(traffic.bytes_out as u64, Relaxed);
    }

    pub fn seated(&self) {
        self.connections.fetch_add(1, Relaxed);
    }

    pub fn unseated(&self) {
        self.connections.fetch_sub(1, Relaxed);
    }

    pub fn read(&self) -> Meter {
        Meter {
            ticks: self.ticks.load(Relaxed),
            busy: Duration::from_nanos(self.busy_nanos.load(Relaxed)),
            bytes_in: self.bytes_in.load(Relaxed),
            bytes_out: self.bytes_out.load(Relaxed),
            connections: self.connections.load(Relaxed),
        }
    }
}
