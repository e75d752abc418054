//! `rejoin bv2`: tools for Babo Violent 2.

mod bots;
mod map;
mod replay;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Send bots to play on a server
    #[command(after_help = "Example:\n  rejoin bv2 bots 127.0.0.1:3333 --count 6 --skill hard")]
    Bots(bots::Args),
    /// Check, convert and draw maps
    #[command(after_help = "Example:\n  rejoin bv2 map DM-Kiln --output kiln.png")]
    Map(map::Args),
    /// Play a demo back, check it, and print its scoreboard
    #[command(after_help = "Example:\n  rejoin bv2 replay rejoin-data/demos/friday.demo")]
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
