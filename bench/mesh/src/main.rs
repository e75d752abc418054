//! Measures two pods on loopback beside two bare TCP sockets that move the same bytes.
//!
//! ```text
//! cargo run --release -p mesh-bench
//! ```

mod ends;

use std::time::Instant;

use anyhow::{Result, ensure};
use rejoin_mesh::wire::MAX_BODY;

use crate::ends::{End, bare_pair, pod_pair};

/// The two kinds alternate this often, so that whatever else the machine does hits both alike.
const ROUNDS: usize = 31;
const MESSAGES: u32 = 20_000;
const ROUND_TRIPS: u32 = 2000;

#[derive(Clone, Copy)]
enum Work {
    /// One way, and then a single answer.
    Stream,
    Echo,
}

impl Work {
    /// Seconds for each message, or for each round trip.
    fn time<E: End + Send>(self, [near, far]: &mut [E; 2], size: usize) -> Result<f64> {
        let (turns, per_turn) = match self {
            Self::Stream => (1, MESSAGES),
            Self::Echo => (ROUND_TRIPS, 1),
        };
        let body = vec![7; size];
        std::thread::scope(|threads| {
            let answerer = threads.spawn(|| {
                (0..turns).try_for_each(|_| {
                    (0..per_turn).try_for_each(|_| far.receive(size))?;
                    far.send(&body)
                })
            });
            let started = Instant::now();
            for _ in 0..turns {
                (0..per_turn).try_for_each(|_| near.send(&body))?;
                near.receive(size)?;
            }
            let seconds = started.elapsed().as_secs_f64();
            ensure!(matches!(answerer.join(), Ok(Ok(()))), "the far end failed");
            Ok(seconds / f64::from(turns * per_turn))
        })
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() -> Result<()> {
    let (mut pods, mut bare) = (pod_pair()?, bare_pair()?);
    println!("{:<36}{:>10}{:>10}{:>12}", "", "mesh", "bare TCP", "time ratio");
    for (work, size) in
        [Work::Stream, Work::Echo].into_iter().flat_map(|work| [(work, 64), (work, MAX_BODY)])
    {
        let round = |_| Ok((work.time(&mut pods, size)?, work.time(&mut bare, size)?));
        let (ours, theirs) = (0..ROUNDS).map(round).collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let times = [median(ours), median(theirs)];
        let (name, decimals, [ours, theirs]) = match work {
            Work::Stream => ("Messages a second", 0, times.map(f64::recip)),
            Work::Echo => ("Round trip in µs", 1, times.map(|seconds| seconds * 1e6)),
        };
        let name = format!("{name}, {size} bytes");
        println!(
            "{name:<36}{ours:>10.decimals$}{theirs:>10.decimals$}{:>12.2}",
            times[0] / times[1]
        );
    }
    Ok(())
}
