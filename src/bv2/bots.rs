//! `rejoin bv2 bots`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, bail};
use bv2_game::Skill;
use bv2_host::{GameAddress, visit};
use bv2_player::{Bot, visitor_name};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::shutdown::Signals;

/// The original server admits four connections a second, and loses some of a larger burst.
const ARRIVAL_GAP: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game to join: HOST[:PORT] for baboNet (port 3333 by default), or a ws:// URL
    address: GameAddress,
    /// How many bots to send
    #[arg(long, short = 'n', default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=32))]
    count: u8,
    /// How well they play: easy, normal or hard
    #[arg(long, default_value_t = Skill::Normal)]
    skill: Skill,
    /// The game's password
    #[arg(long, env = "REJOIN_GAME_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Leave after this many seconds [default: stay until Ctrl-C]
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context("cannot listen for Ctrl-C")?;
    let (leave, told_to_leave) = watch::channel(false);
    let mut visits = JoinSet::new();
    for index in 0..args.count {
        let name = visitor_name(index.into());
        let password = args.password.as_deref().unwrap_or_default().into();
        let mut bot = Bot::new(name.clone(), args.skill, rand::random()).with_password(password);
        let (address, mut told_to_leave) = (args.address.clone(), told_to_leave.clone());
        visits.spawn(async move {
            let ended = tokio::select! {
                ended = async { sleep(ARRIVAL_GAP * index.into()).await; visit(&address, &mut bot).await } => Some(ended),
                _ = told_to_leave.changed() => None,
            };
            let outcome = match (ended, tally(&bot)) {
                (Some(Err(error)), _) => Err(format!("cannot play on {address}: {error}")),
                (Some(Ok(())), None) => Err("turned away: the game is full, has another password, or bans this address".into()),
                (Some(Ok(())), Some(tally)) => Err(format!("the server closed the connection, with {tally}")),
                (None, tally) => tally.ok_or("had not finished joining".into()),
            };
            // The terminal may be the reason for leaving, and gone.
            let _ = writeln!(io::stdout(), "{name}: {}", outcome.as_ref().unwrap_or_else(|why| why));
            outcome.is_ok()
        });
    }

    let time = args.seconds.map_or(Duration::MAX, |seconds| Duration::from_secs(seconds.into()));
    let mut outcomes = std::pin::pin!(visits.join_all());
    let stayed = tokio::select! {
        stayed = &mut outcomes => stayed,
        () = async { tokio::select! { () = sleep(time) => {}, () = signals.next() => {} } } => {
            leave.send_replace(true);
            outcomes.await
        }
    };
    match stayed.iter().filter(|&&stayed| !stayed).count() {
        0 => Ok(()),
        lost => bail!("{lost} of {} bots did not play to the end", args.count),
    }
}

/// How a bot has done in the current game, if it got in.
fn tally(bot: &Bot) -> Option<String> {
    let tally = bot.client().map().and(bot.client().me())?.tally;
    Some(format!("score {}, kills {}, deaths {}", tally.score, tally.kills, tally.deaths))
}
