//! `rejoin bv2 replay`.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use bv2_game::TICKS_PER_SECOND;
use bv2_game::demo::replay;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .demo file
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let context = || format!("cannot replay {}", file.display());
    let mut messages = 0;
    let demo = File::open(&file)
        .map_err(|error| anyhow!("{error}; name a file in the demos folder of a server's data"))
        .with_context(context)?;
    let replay = replay(demo, |to, _| messages += to.len()).with_context(context)?;

    println!("{}\n", replay.scoreboard);
    if let Some(tick) = replay.diverged_by {
        bail!(
            "the replay of {} differs from the recording by second {}, so this scoreboard is not the \
             real one; the demo is damaged or comes from a newer rejoin, so copy it again or upgrade",
            file.display(),
            tick / u64::from(TICKS_PER_SECOND),
        );
    }
    println!(
        "Reproduced {} ticks and {messages} messages; the output matches the recording.",
        replay.ticks
    );
    if replay.cut_off {
        println!(
            "The file stops short: it is still being written, or its server did not stop cleanly."
        );
    }
    Ok(())
}
