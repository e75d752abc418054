//! `rejoin bv2`: tools for Babo Violent 2.

mod bots;
mod map;
mod replay;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Send bots to play on a server
    Bots(bots::Args),
    /// Check, convert and draw maps
    Map(map::Args),
    /// Play a demo back, check it, and print its scoreboard
    Replay(replay::Args),
}

impl Tool {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bots(args) => crate::block_on(bots::run(args)),
            Self::Map(args) => map::run(args),
            Self::Replay(args) => replay::run(args),
        }
    }
}
