//! A server's memory and open files over a soak.

use std::fmt;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use bench_rig::{Figures, Usage, markdown};

const SAMPLES_A_QUARTER: u32 = 60;
const MEMORY_TOLERANCE: f64 = 1.05;
/// Open files follow the number of players, who come at random.
const FILES_TOLERANCE: f64 = 1.25;

/// The median of each quarter.
pub struct Quarters(Vec<Sample>);

struct Sample {
    memory_kib: f64,
    heap_kib: f64,
    files: f64,
}

impl Quarters {
    /// Samples a server throughout `time`, unless the soak is cut short.
    pub fn take(usage: Usage, time: Duration, is_cut_short: impl Fn() -> bool) -> Result<Self> {
        let sample = |_| {
            sleep(time / 4 / SAMPLES_A_QUARTER);
            ensure!(!is_cut_short(), "the soak was cut short");
            Sample::take(usage)
        };
        let quarter =
            |_| (0..SAMPLES_A_QUARTER).map(sample).collect::<Result<_>>().map(Sample::median);
        (0..4).map(quarter).collect::<Result<_>>().map(Self)
    }

    /// The first quarter fills caches and buffers, so the last is held against the second.
    pub fn check_flat(&self) -> Result<()> {
        let (second, last) = (&self.0[1], &self.0[3]);
        ensure!(last.memory_kib <= second.memory_kib * MEMORY_TOLERANCE, "memory has grown");
        ensure!(last.heap_kib <= second.heap_kib * MEMORY_TOLERANCE, "the heap has grown");
        ensure!(last.files <= second.files * FILES_TOLERANCE, "open files have grown");
        Ok(())
    }
}

impl fmt::Display for Quarters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |(number, quarter): (u8, &Sample)| {
            let mut figures = Figures::default();
            figures.add("PSS, MiB", 1, quarter.memory_kib / 1024.0);
            figures.add("PSS without code, MiB", 2, quarter.heap_kib / 1024.0);
            figures.add("Open files", 0, quarter.files);
            (format!("Quarter {number}"), figures)
        };
        f.write_str(&markdown(&(1..).zip(&self.0).map(column).collect::<Vec<_>>()))
    }
}

impl Sample {
    fn take(usage: Usage) -> Result<Self> {
        Ok(Self {
            memory_kib: usage.memory_kib()? as f64,
            heap_kib: usage.heap_kib()? as f64,
            files: usage.open_files()? as f64,
        })
    }

    /// A mean would follow how many samples happen to catch the 19 MiB of a password's hash.
    fn median(samples: Vec<Self>) -> Self {
        let of = |figure: fn(&Self) -> f64| {
            let mut values: Vec<_> = samples.iter().map(figure).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Self {
            memory_kib: of(|it| it.memory_kib),
            heap_kib: of(|it| it.heap_kib),
            files: of(|it| it.files),
        }
    }
}
