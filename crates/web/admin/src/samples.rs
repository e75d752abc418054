//! The recent past of the server's load, for the overview's charts.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_control::{Control, now};
use serde::Serialize;
use tokio::sync::Mutex;
use utoipa::ToSchema;

const INTERVAL: Duration = Duration::from_secs(2);
/// This many samples cover ten minutes.
const KEPT: usize = 300;

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub(crate) struct Sample {
    at: i64,
    /// How many sessions were running.
    sessions: usize,
    /// How many people were playing, without bots.
    players: usize,
    /// The mean time that a worker took over one tick of all its sessions.
    tick_ms: f64,
    bytes_in_per_second: f64,
    bytes_out_per_second: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Samples(Arc<Mutex<VecDeque<Sample>>>);

impl Samples {
    /// Takes samples from now until the server stops.
    pub fn start(control: &Arc<Control>) -> Self {
        let samples = Self::default();
        control.spawn(take_for_ever(Arc::clone(control), samples.clone()));
        samples
    }

    pub async fn all(&self) -> Vec<Sample> {
        self.0.lock().await.iter().copied().collect()
    }
}

async fn take_for_ever(control: Arc<Control>, samples: Samples) {
    let mut last = (Instant::now(), control.host().meter());
    loop {
        tokio::time::sleep(INTERVAL).await;
        let (time, meter) = (Instant::now(), control.host().meter());
        let (then, before) = std::mem::replace(&mut last, (time, meter));
        let seconds = (time - then).as_secs_f64();
        let running: Vec<_> =
            control.sessions().into_iter().filter_map(|session| session.running).collect();
        let sample = Sample {
            at: now(),
            sessions: running.len(),
            players: running.iter().map(|session| usize::from(session.listing().players)).sum(),
            tick_ms: 1000.0 * (meter.busy - before.busy).as_secs_f64()
                / (meter.ticks - before.ticks).max(1) as f64,
            bytes_in_per_second: (meter.bytes_in - before.bytes_in) as f64 / seconds,
            bytes_out_per_second: (meter.bytes_out - before.bytes_out) as f64 / seconds,
        };
        let mut samples = samples.0.lock().await;
        if samples.len() == KEPT {
            samples.pop_front();
        }
        samples.push_back(sample);
    }
}
