//! The clock of the whole process, and sleeping by it. Any thread may use them, with or without a
//! host.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use c_boundary::{guard, lock};

use super::{play_sound, with};
use crate::settings;

/// A sleep plays the sound that is due this often, which is less than a frame.
const NAP: Duration = Duration::from_millis(10);

/// A loop that sleeps for 0 until a virtual clock has moved must end too.
const LEAST_SLEEP: Duration = Duration::from_micros(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Pace {
    Unhosted,
    Real,
    /// The host's latest reading. It stands still once that host has closed.
    Virtual(Duration),
}

static PACE: Mutex<Pace> = Mutex::new(Pace::Unhosted);

/// What is added to every reading. Each new host's clock starts afresh, but a game's must not go back.
static HEAD_START: Mutex<Duration> = Mutex::new(Duration::ZERO);

thread_local! {
    /// The virtual time at which this thread last woke. Only the host's thread moves the host's
    /// clock, so another may be ahead of it.
    static WOKEN: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LAST_READ: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn pace() -> Pace {
    let will_be_virtual = || {
        cfg!(feature = "gasm")
            || settings::get("host").as_deref() == Some("headless")
            || settings::get("frames").is_some()
    };
    let pace = *lock(&PACE);
    if pace == Pace::Unhosted && will_be_virtual() { Pace::Virtual(Duration::ZERO) } else { pace }
}

/// Returns whether no host is open, and nothing says that the run must be repeatable.
pub fn is_unhosted() -> bool {
    pace() == Pace::Unhosted
}

/// Takes up the pace of the host that this thread has just opened.
pub(super) fn opened() {
    WOKEN.set(Duration::ZERO);
    *lock(&PACE) = Pace::Real;
    follow_host();
}

pub(super) fn closed() {
    let mut pace = lock(&PACE);
    if *pace == Pace::Real {
        *pace = Pace::Unhosted;
    }
}

/// Lets every thread read the clock of this thread's host, and returns whether that is a virtual one.
pub(super) fn follow_host() -> bool {
    skip(Duration::ZERO)
}

/// Moves the clock of this thread's host on. It returns false unless there is such a host, and its
/// clock is virtual.
fn skip(time: Duration) -> bool {
    let now = with(|platform| platform.host().skip(time).then(|| platform.now())).flatten();
    now.inspect(|&now| *lock(&PACE) = Pace::Virtual(now)).is_some()
}

pub fn now() -> Duration {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let head_start = *lock(&HEAD_START);
    match pace() {
        Pace::Virtual(host) => (host + head_start).max(WOKEN.get()),
        // A guest's pace is always virtual, and it must not import the system's clock.
        _ if cfg!(feature = "gasm") => Duration::ZERO,
        Pace::Unhosted | Pace::Real => STARTED.elapsed() + head_start,
    }
}

/// Lets `time` pass a nap at a time, and plays the sound that comes due.
fn pass(time: Duration, mut nap: impl FnMut(Duration)) {
    let mut left = time;
    loop {
        let (time, before) = (left.min(NAP), now());
        nap(time);
        let is_virtual = matches!(pace(), Pace::Virtual(_));
        if is_virtual && !skip(time) {
            WOKEN.set(before + time);
        }
        play_sound();
        left = left.saturating_sub(if is_virtual { time } else { now().saturating_sub(before) });
        if left.is_zero() {
            return;
        }
    }
}

/// Waits for another thread, for up to `most` of real time. `nap` waits for up to the time that it
/// is given, and returns whether the wait is over.
///
/// How long a thread takes differs from run to run, so this moves a virtual clock only if it times out.
#[cfg(not(target_family = "wasm"))]
pub fn wait_for(most: Option<Duration>, mut nap: impl FnMut(Duration) -> bool) {
    let started = Instant::now();
    let left = || most.map_or(NAP, |most| most.saturating_sub(started.elapsed()));
    while !nap(left().min(NAP)) {
        match (pace(), most.filter(|_| left().is_zero())) {
            (Pace::Virtual(_), Some(most)) => return pass(most, |_| {}),
            (Pace::Virtual(_), None) => {}
            (_, Some(_)) => return,
            (_, None) => play_sound(),
        }
    }
}

/// Moves a virtual clock on to the time at which another thread ended this one's wait.
#[cfg(not(target_family = "wasm"))]
pub fn catch_up(time: Duration) {
    if matches!(pace(), Pace::Virtual(_)) && time > now() {
        pass(time.saturating_sub(now()), |_| {});
    }
}

/// Waits, unless nothing could tell: a headless game that has no other thread need not be kept.
fn doze(_time: Duration) {
    #[cfg(not(target_family = "wasm"))]
    let has_company = crate::threads::any_running();
    #[cfg(target_family = "wasm")]
    let has_company = false;
    if has_company || !follow_host() {
        #[cfg(not(feature = "gasm"))]
        std::thread::sleep(_time);
    }
}

/// Returns the microseconds on the process's clock, which is virtual in a headless run.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_clock() -> u64 {
    guard(0, || {
        let (now, last) = (now(), LAST_READ.get());
        *lock(&HEAD_START) += last.saturating_sub(now);
        LAST_READ.set(now.max(last));
        LAST_READ.get().as_micros() as u64
    })
}

/// Sleeps by the process's clock.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_sleep(milliseconds: u32) {
    guard((), || pass(Duration::from_millis(milliseconds.into()).max(LEAST_SLEEP), doze));
}
