//! Running a game where the host owns the loop.

use std::cell::Cell;

use c_boundary::guard;

use super::Game;

thread_local! {
    static RUNNING: Cell<Option<Game>> = const { Cell::new(None) };
}

/// Leaves the frames to the runner.
pub(super) fn run(game: Game) {
    RUNNING.set(Some(game));
}

/// Runs one frame of the game given to `rejoin_port_run`. Ends the guest once that has quit or
/// panicked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_step() {
    // SAFETY: the game's functions and context last for as long as it runs.
    match RUNNING.take().filter(|game| guard(false, || unsafe { game.frame() })) {
        Some(game) => run(game),
        None => gasm::exit(0),
    }
}
