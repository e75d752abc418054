//! The Babo Violent 2 client as a gasm guest. It is empty except on WebAssembly.
//!
//! ```sh
//! cargo build --profile web --target wasm32-unknown-unknown -p bv2-guest
//! cd target/wasm32-unknown-unknown/web
//! gasm-run bv2_guest.wasm --allow-net --param address=ws://127.0.0.1:3333
//! gasm-run bv2_guest.wasm --headless 601 --param frames=600 --param seed=1
//! ```
//!
//! `scripts/test-gasm` runs the last line, and compares its hashes with the native client's.
#![cfg(target_family = "wasm")]
// `gasm::game!` writes the exports, which are all that is public here.
#![allow(unsafe_code, missing_docs)]

use bv2_babonet::{Gasm, Network, Offline};
use bv2_play::{DEMO_WINDOW, Destination, Exit, Game, Launch, demo};
use gasm::param;
use port_files::{Files, Memory};
use port_gasm::{Device, Runner};
use port_host::Headless;

struct Guest(Game);

fn number(name: &str) -> Result<Option<u64>, String> {
    let parse =
        |text: String| text.parse().map_err(|_| format!("`{name}` is {text:?}, not a number"));
    param(name).map(parse).transpose()
}

impl gasm::Game for Guest {
    fn init() -> Result<Self, String> {
        port_gasm::start_logging();
        let seed = number("seed")?;
        let game = if let Some(frames) = number("frames")? {
            let (launch, script) = demo(seed.unwrap_or(0), frames.min(10_000_000));
            let host = Headless::new(DEMO_WINDOW, Box::new(Device::default()), script);
            let files = Files::new(Box::new(Memory::default()), Box::new(Memory::default()));
            Game::open(Box::new(host), files, Network::new(Offline), launch)
        } else {
            let password = param("password").unwrap_or_default();
            let launch = Launch {
                seed: seed.unwrap_or_else(|| gasm::time_ms().to_bits()),
                destination: param("address")
                    .map(|address| Destination::Server { address, password }),
                master: param("master"),
                name: param("name"),
                asks_for_name: true,
                exit: Some(Exit::Desktop),
                ..Launch::default()
            };
            Game::open(
                Box::new(Runner::new("rejoin")),
                port_gasm::files(),
                Network::new(Gasm),
                launch,
            )
        };
        game.map(Self).map_err(|why| why.to_string())
    }

    fn frame(&mut self) {
        if !self.0.frame() {
            if let Some(hashes) = self.0.hashes() {
                gasm::log(&hashes.to_string());
            }
            gasm::exit(0);
        }
    }

    fn exit(&mut self) {
        self.0.close();
    }
}

gasm::game!(Guest);
