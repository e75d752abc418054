//! The page's queue of events.

use port_host::{Button, Event, File};

use crate::page;

mod js {
    #[link(wasm_import_module = "input")]
    unsafe extern "C" {
        /// Takes the next event, and returns its kind or 0. Its name, text or file is left as
        /// the answer.
        pub safe fn next_event(numbers: &mut [f32; 4]) -> u32;
        pub fn choose_file(extension: *const u8, length: usize);
    }
}

const DOWN: u32 = 1;
const UP: u32 = 2;
const CHARACTER: u32 = 3;
const POINTER: u32 = 4;
const WHEEL: u32 = 5;
const AXIS: u32 = 6;
const BLUR: u32 = 7;
const TOUCH: u32 = 8;
const TEXT: u32 = 9;
const FILE: u32 = 10;

pub fn choose_file(extension: &str) {
    unsafe { js::choose_file(extension.as_ptr(), extension.len()) }
}

/// Fetches a file, which the page has left as its name and then its bytes.
fn file(name_bytes: usize, is_readable: bool) -> File {
    let mut name = page::answer();
    let bytes = name.split_off(name_bytes);
    let bytes = is_readable.then_some(bytes).ok_or_else(|| "the browser cannot read it".into());
    File { name: String::from_utf8_lossy(&name).into_owned(), bytes }
}

/// Takes the next event. Keys that the game has no number for are passed over.
pub fn next_event() -> Option<Event> {
    let button = || Button::named(&page::answer_text());
    loop {
        let mut numbers = [0.0; 4];
        let kind = js::next_event(&mut numbers);
        let [first, second, third, fourth] = numbers.map(|number| number as i32);
        let event = match kind {
            DOWN => button().map(Event::Down),
            UP => button().map(Event::Up),
            CHARACTER => char::from_u32(first as u32).map(Event::Character),
            POINTER => Some(Event::Pointer { at: [first, second], moved: [third, fourth] }),
            WHEEL => Some(Event::Wheel(first)),
            AXIS => Some(Event::Axis(first as usize, numbers[1])),
            BLUR => Some(Event::Blur),
            TOUCH => Some(Event::Touch {
                finger: third as u32,
                at: [first, second],
                is_down: fourth != 0,
            }),
            TEXT => Some(Event::Text(page::answer_text())),
            FILE => Some(Event::File(file(first as usize, second != 0))),
            _ => return None,
        };
        if event.is_some() {
            return event;
        }
    }
}
