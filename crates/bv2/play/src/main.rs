//! `rejoin-play`: the game on the desktop, or headless.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use bv2_babonet::{Native, Network, Offline};
use bv2_game::{Setup, Variables};
use bv2_map::MapLibrary;
use bv2_play::{Destination, Game, Launch};
use clap::Parser;
use port_files::{Files, Memory};
use port_gl1::native::Surfaceless;
use port_host::{Event, Headless, Script};

#[derive(Debug, Parser)]
struct Options {
    #[arg(long)]
    headless: bool,
    #[arg(long, default_value_t = 600)]
    frames: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long)]
    script: Option<PathBuf>,
    #[arg(long)]
    screenshot: Option<String>,
    /// Start at the title
    #[arg(long)]
    menu: bool,
    #[arg(long)]
    master: Option<String>,
    address: Option<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut script = match &options.script {
        Some(path) => std::fs::read_to_string(path).context("the script")?.parse()?,
        None => Script::default(),
    };
    options
        .screenshot
        .into_iter()
        .for_each(|path| script.add(options.frames, Event::Screenshot(path)));
    script.add(options.frames + 1, Event::Quit);
    let host = Headless::new([1280, 720], Box::new(Surfaceless::open(1280, 720)?), script);
    let online = options.address.is_some() || options.master.is_some();
    let network = if online { Network::new(Native::default()) } else { Network::new(Offline) };
    let maps = Arc::new(MapLibrary::built_in());
    let hosted = Destination::Hosted {
        setup: Setup::standard(Variables::pro(), &maps).into(),
        maps,
        port: None,
    };
    let joined =
        options.address.map(|address| Destination::Server { address, password: String::new() });
    let destination = (!options.menu).then_some(joined.unwrap_or(hosted));
    let launch = Launch {
        seed: options.seed,
        destination,
        master: options.master,
        can_quit: true,
        ..Launch::default()
    };
    let files = Files::new(Box::new(Memory::default()), Box::new(Memory::default()));
    let mut game = Game::open(Box::new(host), files, network, launch)?;
    while game.frame() {}
    game.hashes().inspect(|hashes| println!("{hashes}"));
    Ok(())
}
