//! Measures what GameSpy's hosts and lists cost, beside a server that only moves the same bytes, and
//! beside another master server if one is named. Linux only.
//!
//! It starts every server itself, on loopback. A wrong list fails the run.
//!
//! ```text
//! gamespy-bench --rejoin target/release/rejoin
//! ```

mod floor;
mod hosts;

use std::io::Write;
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use bench_rig::{Figures, Node, Process, Recipe, Usage, load_average, markdown};
use clap::Parser;
use gamespy_client::packets::Wish;
use gamespy_client::{Browser, Host, KEY, OldHost, legacy_list};

use crate::hosts::{GAME, HOSTS, OF_GAME};

const LISTS: u32 = 500;
const RIVAL_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 1, 1);
/// Each of these matches every other host, which only its last test shows.
const WISHES: [(&str, Wish<'_>); 2] = [
    (
        "two tests and five fields",
        Wish {
            game: GAME,
            asking: (GAME, KEY),
            filter: "password = 0 and numplayers < maxplayers",
            fields: r"\hostname\mapname\gametype\numplayers\maxplayers",
            ..Wish::ALL
        },
    ),
    (
        "four tests and eight fields",
        Wish {
            game: GAME,
            asking: (GAME, KEY),
            filter: "gamever = '1.41' and password = 0 and hostname like '%night%' and numplayers < maxplayers",
            fields: r"\hostname\mapname\gametype\numplayers\maxplayers\password\gamever\hostport",
            ..Wish::ALL
        },
    ),
];

/// Measures GameSpy's hosts and lists. Starts every server itself, on loopback.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE", required_unless_present = "floor")]
    rejoin: Option<PathBuf>,
    /// A program that runs another master server. It gets the address to bind, and a list of the games
    /// as 333networks' JSON
    #[arg(long, value_name = "FILE")]
    rival: Option<PathBuf>,
    /// Be the floor, whose replies have this many bytes
    #[arg(long, hide = true)]
    floor: Option<usize>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let Some(rejoin) = options.rejoin else {
        return floor::serve(options.floor.unwrap_or_default());
    };
    println!(
        "The load is {}. {HOSTS} hosts report, {OF_GAME} of them for the game that is listed.\n",
        load_average()?
    );
    let mut recipe = Recipe::new(&rejoin);
    recipe.add_option("--gamespy", "true");
    recipe.add_file("--gamespy-list", "games.json", hosts::games_json());
    let node = Node::start(&recipe)?;
    let (usage, server) = (node.usage(), node.address);

    let list_host =
        |number| Host::list(hosts::address(number), server, KEY, &hosts::report(number)).map(drop);
    let filtered = || {
        each_list(|wish| {
            cpu_ms(usage, LISTS, || {
                let count = Browser::open(server, wish)?.reply.entries.len();
                ensure!(count == OF_GAME as usize / 2, "the list has {count} hosts");
                Ok(())
            })
        })
    };
    let mut with_few = Figures::default();
    let mut ours = fill(usage, server, list_host, || filtered().map(|it| with_few = it))?;
    ours.add("Of that memory, their heartbeats, KiB", 2, hosts::heartbeat_kib());
    let with_all = filtered()?;
    let floor = each_list(|wish| floor::measure(server, &wish.encode(), LISTS))?;
    println!(
        "{}",
        markdown(&[
            ("4,800 other hosts", with_few),
            ("48,000", with_all),
            ("Sockets alone", floor)
        ])
    );
    drop(node);
    let rival = options.rival.map(measure_rival).transpose()?.map(|figures| ("The rival", figures));
    println!("{}", markdown(&rival.into_iter().chain([("rejoin", ours)]).collect::<Vec<_>>()));
    Ok(())
}

fn each_list(cpu_ms: impl Fn(&Wish<'_>) -> Result<f64>) -> Result<Figures> {
    let mut figures = Figures::default();
    for (name, wish) in &WISHES {
        figures.add(format!("CPU for 1,000 of 2,000 hosts, with {name}, ms"), 3, cpu_ms(wish)?);
    }
    Ok(figures)
}

/// Lists all hosts, with a pause for `meanwhile` at a tenth of the other games' hosts.
fn fill(
    usage: Usage,
    server: Ipv4Addr,
    list_host: impl Fn(u32) -> Result<()>,
    meanwhile: impl FnOnce() -> Result<()>,
) -> Result<Figures> {
    let (mut figures, empty_kib, first) =
        (Figures::default(), usage.heap_kib()?, OF_GAME + (HOSTS - OF_GAME) / 10);
    (0..first).try_for_each(&list_host)?;
    meanwhile()?;
    let mut rest = first..HOSTS;
    let host_ms = cpu_ms(usage, HOSTS - first, || rest.next().map_or(Ok(()), &list_host))?;
    let grown_kib = usage.heap_kib()? - empty_kib;
    let legacy = || {
        let bytes = legacy_list(server, GAME, None, &format!(r"\list\cmp\gamename\{GAME}"))?.len();
        ensure!(bytes == 6 * OF_GAME as usize + 7, "the legacy list has {bytes} bytes");
        Ok(())
    };
    figures.add("CPU to list a host, µs", 1, host_ms * 1000.0);
    figures.add("CPU for a legacy list of 2,000, ms", 3, cpu_ms(usage, LISTS, legacy)?);
    figures.add("Memory for each host, KiB", 2, grown_kib as f64 / f64::from(HOSTS));
    Ok(figures)
}

/// The rival's hosts are of the first generation, which every master server takes.
fn measure_rival(program: PathBuf) -> Result<Figures> {
    let mut games = tempfile::NamedTempFile::new()?;
    games.write_all(hosts::games_json().as_bytes())?;
    let mut rival = Process::spawn(
        "the rival",
        Command::new(program).arg(RIVAL_ADDRESS.to_string()).arg(games.path()),
    )?;
    rival.wait_until(|_| TcpStream::connect((RIVAL_ADDRESS, 28900)).ok())?;
    let list_host = |number| {
        OldHost::prove(hosts::address(number), RIVAL_ADDRESS, &hosts::game(number)).map(drop)
    };
    fill(rival.usage(), RIVAL_ADDRESS, list_host, || Ok(()))
}

/// Returns a server's CPU time for each of so many `times` of the work.
fn cpu_ms(usage: Usage, times: u32, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let before = usage.cpu()?;
    (0..times).try_for_each(|_| work())?;
    Ok((usage.cpu()? - before).as_secs_f64() * 1000.0 / f64::from(times))
}
