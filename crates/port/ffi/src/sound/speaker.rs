//! Sound for a game that opens no host, and so has no frames to play it by.

use super::is_in_callback;
use crate::runtime::clock;

#[cfg(feature = "desktop")]
static SPEAKER: std::sync::Mutex<Option<port_host::Speaker>> = std::sync::Mutex::new(None);

/// Opens the sound device, unless a host is open or the run is to be repeatable.
pub fn start_if_needed() {
    let rate = super::with(|mixer| mixer.rate());
    if let Some(rate) = rate.filter(|_| clock::is_unhosted() && !is_in_callback()) {
        start(rate);
    }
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

#[cfg(not(feature = "desktop"))]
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
