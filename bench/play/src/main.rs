//! `play-bench [FRAMES]`: how long a whole frame of the client takes outside the GL driver.
//!
//! The client hosts a deathmatch with 15 bots on the smallest built-in map, so that most of them are
//! in view, and its own player runs about and shoots. A frame includes input, the server and its bots,
//! the picture, the HUD and the mixing of sound. It is all one thread, which never waits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bv2_babonet::{Network, Offline};
use bv2_game::{Session, Setup, Variables};
use bv2_map::MapLibrary;
use bv2_play::{DEMO_WINDOW, Destination, Game, demo};
use bv2_player::Arena;
use port_files::{Files, Memory};
use port_gl1::es::{Es, Null};
use port_host::{Error, Event, Headless, Host};

const SEED: u64 = 1;
const PLAYERS: u8 = 16;
/// Ten seconds, in which everybody joins and spawns.
const WARM_UP_FRAMES: usize = 600;

fn main() -> Result<()> {
    let frames = std::env::args().nth(1).map_or(Ok(3600), |frames| frames.parse());
    let frames: usize = frames.ok().filter(|&n| n >= 2).context("usage: play-bench [FRAMES]")?;
    let maps = Arc::new(MapLibrary::built_in());
    let setup = endless_fight(&maps)?;
    println!("{PLAYERS} players on {}, {frames} frames at 60 Hz", setup.rotation[0].as_str());

    let (mut launch, script) = demo(SEED, (WARM_UP_FRAMES + frames) as u64);
    launch.destination =
        Some(Destination::Hosted { setup: setup.clone().into(), maps: maps.clone(), port: None });
    let host = Unhashed(Headless::new(DEMO_WINDOW, Box::new(Null), script));
    let files = Files::new(Box::new(Memory::default()), Box::new(Memory::default()));
    let mut game = Game::open(Box::new(host), files, Network::new(Offline), launch)?;
    let mut running = true;
    let times = time(WARM_UP_FRAMES + frames, || running &= game.frame());
    ensure!(running, "the game ended early");
    report("a whole frame", &times[WARM_UP_FRAMES..]);
    report("a frame while joining", &times[..WARM_UP_FRAMES]);

    // The same game with a bot in the player's place. It ticks at every other frame.
    let mut arena = Arena::new(Session::new(&setup, maps, SEED)?, SEED);
    arena.set_watched(true);
    let times = time((WARM_UP_FRAMES + frames) / 2, || {
        arena.tick();
        while arena.poll_output().is_some() {}
    });
    ensure!(arena.bots().count() == usize::from(PLAYERS), "the game did not fill with bots");
    report("server and bots alone, a tick", &times[WARM_UP_FRAMES / 2..]);
    Ok(())
}

fn endless_fight(maps: &MapLibrary) -> Result<Setup> {
    let variables = Variables {
        game_time_limit: 0.0,
        score_limit: 0,
        time_to_spawn: 0.0,
        force_respawn: true,
        ..Variables::pro()
    };
    let smallest = maps.iter().min_by_key(|file| file.map().area()).context("no maps")?;
    let mut setup = Setup::standard(variables, maps);
    (setup.rotation, setup.bots.players) = (vec![smallest.name().clone()], PLAYERS);
    Ok(setup)
}

fn time(count: usize, mut work: impl FnMut()) -> Vec<Duration> {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..count).map(once).collect()
}

fn report(what: &str, times: &[Duration]) {
    let mut times = times.to_vec();
    times.sort();
    let [median, p99, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3);
    println!("{what:<30} median {median:6.2} ms   p99 {p99:6.2} ms   most {most:6.2} ms");
}

/// A headless host that does not hash the picture and the sound, which no player's host does.
struct Unhashed(Headless);

impl Host for Unhashed {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        Ok(Box::new(Null))
    }

    fn window_size(&self) -> [u32; 2] {
        self.0.window_size()
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn begin_frame(&mut self) {
        self.0.begin_frame();
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.0.poll_event()
    }

    fn present(&mut self) {}

    fn sound_wanted(&mut self, rate: u32) -> usize {
        self.0.sound_wanted(rate)
    }

    fn play(&mut self, samples: &[f32]) {
        std::hint::black_box(samples);
    }
}
