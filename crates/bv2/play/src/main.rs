//! `rejoin-play`: the game on the desktop, or headless.

use std::fs::File;
use std::io::Read;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use bv2_babonet::{Framing, Native, Network, Offline};
use bv2_play::play::MOST_DEMO_BYTES;
use bv2_play::web::NativeWeb;
use bv2_play::{DEMO_WINDOW, DemoSource, Destination, Exit, Game, Launch, Screening, demo};
use clap::{Parser, value_parser};
use port_files::{Files, FolderStore, Memory, Store, explain};
use port_gl1::es::{Es, Null};
use port_gl1::native::Surfaceless;
use port_host::{Headless, Host, Script};

/// Plays Babo Violent 2, on rejoin's servers and the original's.
#[derive(Debug, Parser)]
#[command(name = "rejoin-play", version)]
#[command(after_help = "Example:\n  rejoin-play play.example.org --name Ada")]
struct Options {
    /// A game to join: HOST, HOST:PORT, or a ws:// or wss:// URL
    address: Option<String>,
    /// That game's password
    #[arg(long, requires = "address")]
    password: Option<String>,
    /// The name to play under
    #[arg(long)]
    name: Option<String>,
    /// The game list to browse: HOST:PORT, or a URL
    #[arg(long, value_name = "ADDRESS")]
    master: Option<String>,
    /// A demo to watch
    #[arg(long, value_name = "FILE", conflicts_with_all = ["address", "menu"])]
    watch: Option<PathBuf>,
    /// Where in that demo to begin
    #[arg(long, value_name = "SECONDS", requires = "watch")]
    at: Option<u32>,
    /// Where settings and maps are kept [default: rejoin-play in the user's data folder; headless, nowhere]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address on which a hosted game listens [default: all]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<Ipv4Addr>,
    /// Fill the screen; Alt+Enter switches
    #[arg(long, conflicts_with = "headless")]
    fullscreen: bool,
    /// All chance comes from it [default: the time; headless, 0]
    #[arg(long)]
    seed: Option<u64>,

    /// Open no window. Play a hosted game by scripted input, and print `video=HASH audio=HASH`
    #[arg(long, help_heading = "Headless")]
    headless: bool,
    /// How many to play, at 60 a second of virtual time
    #[arg(long, help_heading = "Headless", requires = "headless", default_value_t = 600, value_parser = value_parser!(u64).range(1..=10_000_000))]
    frames: u64,
    /// Input, in place of the built-in script
    #[arg(long, help_heading = "Headless", requires = "headless", value_name = "FILE")]
    script: Option<PathBuf>,
    /// Save the last frame as a PNG. Only then is anything drawn, which takes Mesa's EGL
    #[arg(long, help_heading = "Headless", requires = "headless", value_name = "FILE")]
    screenshot: Option<String>,
    /// Start at the title, and not in a game
    #[arg(long, help_heading = "Headless", requires = "headless", conflicts_with = "address")]
    menu: bool,
}

impl Options {
    fn launch(&self, seed: u64) -> Result<Launch> {
        let password = self.password.clone().unwrap_or_default();
        let destination =
            self.address.clone().map(|address| Destination::Server { address, password });
        let (master, name) = (self.master.clone(), self.name.clone());
        let (asks_for_name, exit) = (!self.headless, Some(Exit::Desktop));
        let web = Some(Rc::new(NativeWeb::default()) as _);
        let file =
            self.watch.as_deref().map(read_demo).transpose().context("cannot use --watch")?;
        let start_seconds = self.at.unwrap_or(0);
        let screening =
            file.map(|file| Screening { source: DemoSource::File(file), start_seconds });
        Ok(Launch {
            seed,
            destination,
            screening,
            master,
            name,
            asks_for_name,
            exit,
            web,
            site: None,
        })
    }

    /// Makes the network. The original's framing is the one that every server speaks. A URL asks
    /// for the other.
    fn network(&self) -> Network {
        let bind = self.bind.unwrap_or(Ipv4Addr::UNSPECIFIED);
        Network::new(Native { framing: Framing::BaboNet, bind, ..Native::default() })
    }
}

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().filter_or("REJOIN_LOG", "warn"));
    let options = Options::parse();
    let outcome = if options.headless { play_headless(&options) } else { play(&options) };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play(options: &Options) -> Result<()> {
    let folder = options.data.clone().or_else(|| Some(dirs::data_dir()?.join("rejoin-play")));
    let folder = folder.context("there is no home folder for the settings; give --data")?;
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
    let launch = options.launch(options.seed.unwrap_or(time))?;
    let mut game =
        Game::open(window(options.fullscreen)?, files(Some(&folder)), options.network(), launch)?;
    while game.frame() {}
    Ok(())
}

#[cfg(feature = "desktop")]
fn window(fullscreen: bool) -> Result<Box<dyn Host>> {
    let size = [1280, 720];
    let window =
        port_host::Window { title: "rejoin", size, fullscreen, most_frames_per_second: 240 };
    Ok(Box::new(port_host::Desktop::open(window)?))
}

#[cfg(not(feature = "desktop"))]
fn window(_fullscreen: bool) -> Result<Box<dyn Host>> {
    anyhow::bail!(
        "this build has no window. Install SDL2, and run: cargo run --release -p bv2-play --features desktop"
    )
}

fn play_headless(options: &Options) -> Result<()> {
    let (seed, frames) = (options.seed.unwrap_or(0), options.frames);
    let (hosted, mut script) = demo(seed, frames);
    let mut launch = options.launch(seed)?;
    if options.menu || options.watch.is_some() {
        script = Script::default();
    } else {
        launch.destination = launch.destination.or(hosted.destination);
    }
    if let Some(path) = &options.script {
        let script_file = File::open(path).and_then(Script::read);
        script = script_file.map_err(|why| explain(path, why)).context("cannot use --script")?;
    }
    if let Some(path) = &options.screenshot {
        File::create(path).map_err(|why| explain(path, why)).context("cannot use --screenshot")?;
    }
    script.end_after(frames);

    let device: Box<dyn Es> = if options.screenshot.is_some() || script.takes_screenshots() {
        Box::new(
            Surfaceless::open(DEMO_WINDOW[0], DEMO_WINDOW[1])
                .context("a screenshot needs Mesa's EGL")?,
        )
    } else {
        Box::new(Null)
    };
    let online = options.address.is_some() || options.master.is_some();
    let network = if online { options.network() } else { Network::new(Offline) };
    let host = Headless::new(DEMO_WINDOW, device, script);
    let mut game = Game::open(Box::new(host), files(options.data.as_deref()), network, launch)?;
    game.save_last_frame_as(options.screenshot.clone());
    let mut due = Instant::now();
    while game.frame() {
        // A server's clock is not virtual.
        if online {
            due += Duration::from_secs(1) / 60;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
    let hashes = game.hashes().context("the host keeps no hashes")?;
    drop(game);
    if let Some(path) = &options.screenshot {
        // A pipe or a device has no length to go by.
        let saved = std::fs::metadata(path)?;
        ensure!(
            !saved.is_file() || saved.len() > 0,
            "{path} holds no picture: the game showed no frame, or that could not be saved"
        );
    }
    println!("{hashes}");
    Ok(())
}

fn read_demo(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_DEMO_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|why| explain(path, why))?;
    let mebibytes = MOST_DEMO_BYTES >> 20;
    ensure!(bytes.len() <= MOST_DEMO_BYTES, "{} is over {mebibytes} MiB", path.display());
    Ok(bytes)
}

fn files(folder: Option<&Path>) -> Files {
    let store: Box<dyn Store> = match folder {
        Some(folder) => Box::new(FolderStore::private(folder)),
        None => Box::new(Memory::default()),
    };
    Files::new(Box::new(Memory::default()), store)
}
