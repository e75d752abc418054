//! `gl-bench [FRAME.jsonl.gz]`: frame time and draw calls, ours beside the driver's OpenGL 1.x.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gl_bench::{Player, Recording, Through, agreement};

const WARM_UP_FRAMES: usize = 5;
const FRAMES: usize = 100;

fn main() -> Result<()> {
    let recording = match std::env::args_os().nth(1) {
        Some(path) => Recording::read(Path::new(&path)).with_context(|| {
            format!("cannot read {}; usage: gl-bench [FRAME.jsonl.gz]", path.display())
        })?,
        None => Recording::arena(),
    };
    let open = |through| Player::open(&recording, through);
    let mut players = [open(Through::Driver)?, open(Through::Layer)?, open(Through::LayerAlone)?];

    // Taking turns frame by frame shares the machine's other load out evenly.
    let mut times: [Vec<Duration>; 3] = Default::default();
    for round in 0..WARM_UP_FRAMES + FRAMES {
        for (player, times) in players.iter_mut().zip(&mut times) {
            player.wake();
            let start = Instant::now();
            player.frame();
            times.extend((round >= WARM_UP_FRAMES).then(|| start.elapsed()));
        }
    }

    println!("{:<28}{:>11}{:>12}{:>12}", "", "median ms", "fastest ms", "draw calls");
    let labels = ["the driver's OpenGL 1.x", "ours, on its OpenGL ES 3", "ours, without a driver"];
    for ((label, player), mut times) in labels.into_iter().zip(&mut players).zip(times) {
        times.sort();
        let [median, fastest] =
            [times[FRAMES / 2], times[0]].map(|time| time.as_secs_f64() * 1000.0);
        let draws = player.layer().map_or(recording.draw_calls(), |gl| {
            gl.draw_calls() / (WARM_UP_FRAMES + FRAMES) as u64
        });
        println!("{label:<28}{median:>11.2}{fastest:>12.2}{draws:>12}");
    }
    let share = agreement(players[1].picture().chunks(4), players[0].picture().chunks(4));
    println!("{:.3}% of pixels agree within 8 of 255", share * 100.0);
    Ok(())
}
