//! Sound for a game that opens no host, and so has no frames to play it by.

use super::is_in_callback;
use crate::runtime::clock;

#[cfg(feature = "desktop")]
static SPEAKER: std::sync::Mutex<Option<port_host::Speaker>> = std::sync::Mutex::new(None);

/// Opens the sound device, unless a host is open or the run is to be repeatable.
pub fn start_if_needed() {
    if let Some(rate) = unhosted_rate() {
        start(rate);
    }
}

fn unhosted_rate() -> Option<u32> {
    super::with(|mixer| mixer.rate()).filter(|_| clock::is_unhosted() && !is_in_callback())
}

#[cfg(feature = "desktop")]
fn start(rate: u32) {
    let mut speaker = c_boundary::lock(&SPEAKER);
    if !speaker.as_ref().is_some_and(|speaker| speaker.plays_at(rate)) {
        *speaker = None;
        let fill = |block: &mut [f32]| c_boundary::guard((), || super::mix(block));
        *speaker = Some(crate::files::unwrapped(|| port_host::Speaker::open(rate, fill)));
    }
}

/// A page has no thread to mix on, so each swap of the game's own window plays what is due.
#[cfg(target_os = "emscripten")]
#[unsafe(no_mangle)]
extern "C" fn rejoin_page_play_unhosted() {
    if let Some(rate) = unhosted_rate() {
        let mut samples = vec![0.0; 2 * port_page::sound_wanted(rate)];
        c_boundary::guard((), || super::mix(&mut samples));
        port_page::play(&samples);
    }
}

#[cfg(target_os = "emscripten")]
fn start(_rate: u32) {}

#[cfg(not(any(feature = "desktop", target_os = "emscripten")))]
fn start(_rate: u32) {
    static WARNING: std::sync::Once = std::sync::Once::new();
    WARNING.call_once(|| {
        log::warn!("this library was built without SDL2, so sound waits until a host is open");
    });
}

/// Closes the sound device. A callback cannot, since it runs on the device's thread.
pub fn stop() {
    #[cfg(feature = "desktop")]
    if !is_in_callback() {
        *c_boundary::lock(&SPEAKER) = None;
    }
}
