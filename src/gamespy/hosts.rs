//! `rejoin gamespy hosts`: prints the lines that point a game at this server.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use edge::HostName;
use lobby_gamespy::names::Addresses;

use crate::options::{Options, Parsed};
use crate::settings::Settings;

const HOSTS_FILES: &str = "\
# Add these lines to C:\\Windows\\System32\\drivers\\etc\\hosts, or elsewhere to /etc/hosts.\n";

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Print the lines for a player's hosts file that point a game at this server
    #[command(
        after_help = "Example:\n  rejoin gamespy hosts battlefield2 --public-address 203.0.113.7"
    )]
    Hosts(Args),
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's name, such as thps5pc, or words of its title
    #[arg(required = true)]
    game: Vec<String>,
    /// Configuration file [default: rejoin.toml, if there is one]
    #[arg(long, env = "REJOIN_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The name or address at which players reach the server [default: --bind]
    #[arg(long, env = "REJOIN_PUBLIC_ADDRESS", value_name = "HOST")]
    public_address: Option<Parsed<HostName>>,
    /// The one address that the server listens on, if it has one
    #[arg(long, env = "REJOIN_BIND", value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// The server's second public address, if it has one
    #[arg(long, env = "REJOIN_GAMESPY_SECOND_ADDRESS", value_name = "IPV4")]
    gamespy_second_address: Option<Ipv4Addr>,
    /// A public list of games to search too; repeatable [env: REJOIN_GAMESPY_LIST]
    #[arg(long, value_name = "FILE")]
    gamespy_list: Vec<PathBuf>,
}

impl Tool {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Hosts(Args {
            game,
            config,
            public_address,
            bind,
            gamespy_second_address,
            gamespy_list,
        }) = self;
        let options = Options {
            config,
            public_address,
            bind,
            gamespy_second_address,
            gamespy_list,
            ..Options::default()
        };
        let Settings { edge, gamespy, .. } =
            Settings::load(Options { gamespy: Some(true), ..options })?;
        let gamespy = gamespy.expect("it has just been switched on");
        let games = gamespy.read_games()?;
        let found =
            games.search(&game.join(" ")).map_err(|why| match gamespy.lists.is_empty() {
                true => {
                    anyhow!(
                        "{why}\nTo know some 3,000 more, name a public list with --gamespy-list."
                    )
                }
                false => anyhow!(why),
            })?;

        let bound = edge.bind.filter(|address| !address.is_unspecified()).map(HostName::Address);
        let host = edge.public_address.or(bound).context(
            "say where players reach this server with --public-address; on a LAN, that is its address there",
        )?;
        crate::block_on(async {
            let first = host.ipv4().await.map_err(|why| anyhow!("cannot use {host}: {why}"))?;
            let lines =
                Addresses::new(first, gamespy.second_address).hosts_file(&games, found.game);
            Ok(write!(io::stdout(), "{HOSTS_FILES}{lines}{}", found.remarks())?)
        })
    }
}
