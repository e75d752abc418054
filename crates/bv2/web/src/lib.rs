//! The game client as a WebAssembly module for a browser. On other targets this crate is empty.
//!
//! Each file here declares the imports that it needs, and the ES module of the same name in `page/`
//! supplies them. `page/main.js` calls [`start`] once, and then [`frame`] or [`idle`].
//!
//! ```sh
//! cargo run --release -- serve    # offers the module at /play
//! ```
//!
//! `browser/play.test.js` plays it in Chromium and Firefox, and compares [`demo`] with the native client.

#![cfg(all(target_arch = "wasm32", target_os = "unknown"))]
#![allow(unsafe_code, reason = "imports and exports")]

mod graphics;
mod host;
mod input;
mod keyboard;
mod page;
mod requests;
mod sockets;
mod storage;

use std::cell::RefCell;
use std::rc::Rc;

use bv2_babonet::{Network, Offline};
use bv2_play::play::Place;
use bv2_play::web::Site;
use bv2_play::{DEMO_WINDOW, DemoSource, Destination, Exit, Game, Launch, Screening};
use port_files::{Files, Memory, Store};
use port_gl1::es::Null;
use port_host::Headless;

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

/// Opens the game. If that fails, the page is told why.
#[unsafe(no_mangle)]
pub extern "C" fn start(seed: u64) {
    page::report_faults();
    let server = page::server();
    let join =
        |id| Destination::Server { address: format!("{server}bv2/{id}"), password: String::new() };
    let launch = Launch {
        seed,
        destination: page::game().map(join),
        screening: page::demo()
            .map(|(url, start_seconds)| Screening { source: DemoSource::Url(url), start_seconds }),
        master: Some(format!("{server}master")),
        name: None,
        asks_for_name: true,
        exit: Some(Exit::PublicPage),
        web: Some(Rc::new(requests::Fetch)),
        site: Site::parse(&server).ok(),
    };
    let network = Network::new(sockets::WebSockets);
    match Game::open(Box::new(host::Browser), files(storage::LocalStorage), network, launch) {
        Ok(game) => GAME.set(Some(game)),
        Err(why) => page::fail(&why.to_string()),
    }
}

/// Runs a frame, and returns false once the game has ended.
#[unsafe(no_mangle)]
pub extern "C" fn frame() -> bool {
    GAME.with_borrow_mut(|game| {
        let Some(game) = game.as_mut().and_then(|game| game.frame().then_some(game)) else {
            return false;
        };
        if let Some(viewing) = game.viewing() {
            page::show_viewing(&serde_json::to_string(&viewing).expect("it is plain data"));
            return true;
        }
        let place = game.place();
        page::show_game(
            &place.and_then(Place::link).unwrap_or_default(),
            place.map_or("", Place::name),
        );
        true
    })
}

/// Keeps the game going while the page gets no frames.
#[unsafe(no_mangle)]
pub extern "C" fn idle() {
    GAME.with_borrow_mut(|game| game.as_mut().map(Game::idle));
}

/// Saves what is unsaved, and leaves the server.
#[unsafe(no_mangle)]
pub extern "C" fn close() {
    if let Some(mut game) = GAME.take() {
        game.close();
    }
}

/// Plays what `rejoin-play --headless` plays, and prints the same line. It needs only the imports
/// of `page`, so it runs outside a browser too.
#[unsafe(no_mangle)]
pub extern "C" fn demo(seed: u64, frames: u32) {
    page::report_faults();
    let (launch, script) = bv2_play::demo(seed, frames.into());
    let host = Headless::new(DEMO_WINDOW, Box::new(Null), script);
    match Game::open(Box::new(host), files(Memory::default()), Network::new(Offline), launch) {
        Ok(mut game) => {
            while game.frame() {}
            game.hashes().inspect(|hashes| page::print(&hashes.to_string()));
        }
        Err(why) => page::fail(&why.to_string()),
    }
}

fn files(store: impl Store + 'static) -> Files {
    Files::new(Box::new(Memory::default()), Box::new(store))
}
