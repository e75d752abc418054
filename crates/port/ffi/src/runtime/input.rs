//! Buttons, the pointer, the gamepad and text.

use std::ffi::c_int;
use std::sync::{LazyLock, Mutex};

use c_boundary::lock;
use port_host::{Button, Change, Event, PointerStyle, Queue, Queued};

use super::with;

#[repr(C)]
#[derive(Debug, Default)]
pub struct Pointer {
    at: [c_int; 2],
    moved: [c_int; 2],
    wheel: c_int,
}

/// `RejoinPortEvent`.
#[repr(C)]
#[derive(Debug)]
pub struct OrderedEvent {
    kind: c_int,
    value: i32,
    at: [c_int; 2],
}

static QUEUE: LazyLock<Mutex<Queue>> = LazyLock::new(Mutex::default);

pub(super) fn enqueue(event: &Event) {
    lock(&QUEUE).take(event);
}

pub(super) fn forget_queue() {
    *lock(&QUEUE) = Queue::default();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_next_event(event: *mut OrderedEvent) -> c_int {
    let Some(Queued { change, pointer }) = lock(&QUEUE).pop() else { return 0 };
    let (kind, value) = match change {
        Change::Down(button) => (1, button.id() as i32),
        Change::Up(button) => (2, button.id() as i32),
        Change::Character(typed) => (3, typed as i32),
        Change::Wheel(turn) => (4, turn),
        Change::Lost(count) => (5, count.try_into().unwrap_or(i32::MAX)),
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { c_boundary::store(event, OrderedEvent { kind, value, at: pointer }) };
    1
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_sample_input() {
    with(|platform| platform.input.sample());
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_button(id: c_int) -> c_int {
    let button = usize::try_from(id).ok().and_then(Button::numbered);
    button.and_then(|button| with(|platform| platform.input.state(button))).unwrap_or_default()
        as c_int
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_pointer(pointer: *mut Pointer) {
    let now = with(|platform| {
        let input = &platform.input;
        Pointer { at: input.pointer(), moved: input.pointer_motion(), wheel: input.wheel() }
    });
    // SAFETY: the caller upholds the crate's contract.
    unsafe { c_boundary::store(pointer, now.unwrap_or_default()) };
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_axis(axis: c_int) -> f32 {
    let axes = with(|platform| platform.input.axes()).unwrap_or_default();
    axes.get(axis as usize).copied().unwrap_or(0.0)
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_next_character() -> u32 {
    next_character().map_or(0, u32::from)
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_next_cp1252() -> c_int {
    let encode =
        |typed: char| match encoding_rs::WINDOWS_1252.encode(typed.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => Some(bytes[0]),
            _ => None,
        };
    std::iter::from_fn(next_character).find_map(encode).map_or(0, c_int::from)
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_show_pointer(shown: c_int) {
    with(|it| it.set_pointer_style(PointerStyle { hidden: shown == 0, ..it.pointer_style() }));
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_confine_pointer(confined: c_int) {
    with(|it| it.set_pointer_style(PointerStyle { confined: confined != 0, ..it.pointer_style() }));
}

fn next_character() -> Option<char> {
    with(|platform| platform.input.next_character())?
}
