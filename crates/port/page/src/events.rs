//! The shell's queue of events. Each is a line of words, such as `down KeyW` or `wheel -120`.

use std::ffi::CStr;

use port_host::{Button, Event};

unsafe extern "C" {
    /// Takes the next line, and returns false if there is none.
    safe fn rejoin_page_next_event(line: &mut [u8; 64]) -> bool;
}

/// Takes the next event. Keys that the layer has no number for are passed over.
pub fn next() -> Option<Event> {
    let mut line = [0; _];
    while rejoin_page_next_event(&mut line) {
        let text = CStr::from_bytes_until_nul(&line).ok().and_then(|line| line.to_str().ok());
        if let Some(event) = text.and_then(parse) {
            return Some(event);
        }
    }
    None
}

fn parse(line: &str) -> Option<Event> {
    let number = |word: &str| word.parse::<i32>().ok();
    Some(match line.split(' ').collect::<Vec<_>>()[..] {
        ["down", name] => Event::Down(Button::named(name)?),
        ["up", name] => Event::Up(Button::named(name)?),
        ["character", code] => Event::Character(char::from_u32(code.parse().ok()?)?),
        ["pointer", x, y, across, down] => {
            Event::Pointer { at: [number(x)?, number(y)?], moved: [number(across)?, number(down)?] }
        }
        ["wheel", turn] => Event::Wheel(number(turn)?),
        ["axis", axis, value] => Event::Axis(axis.parse().ok()?, value.parse().ok()?),
        ["blur"] => Event::Blur,
        _ => return None,
    })
}
