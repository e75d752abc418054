//! SDL's events as ours.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use sdl2::controller::{Axis, Button as PadButton, GameController};
use sdl2::event::{Event as Sdl, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;

use crate::{Button, Event, File};

/// The first gamepad that is plugged in.
pub(super) struct Pad {
    subsystem: Option<sdl2::GameControllerSubsystem>,
    open: Option<GameController>,
    triggers: [f32; 2],
}

impl Pad {
    pub fn new(sdl: &sdl2::Sdl) -> Self {
        let subsystem = sdl.game_controller().inspect_err(|why| log::warn!("no gamepads: {why}"));
        Self { subsystem: subsystem.ok(), open: None, triggers: [0.0; 2] }
    }

    /// Looks for a gamepad, and returns whether the one in use has gone.
    fn look_again(&mut self) -> bool {
        let gone = self.open.take_if(|pad| !pad.attached()).is_some();
        if let (None, Some(pads)) = (&self.open, &self.subsystem) {
            self.open = (0..pads.num_joysticks().unwrap_or(0)).find_map(|at| pads.open(at).ok());
            self.triggers = [0.0; 2];
        }
        gone
    }

    /// Reports a trigger's movement. DirectInput puts both triggers on Z. Each is a button too.
    fn pull(&mut self, side: usize, value: f32, events: &mut VecDeque<Event>) {
        let was = std::mem::replace(&mut self.triggers[side], value);
        events.push_back(Event::Axis(2, self.triggers[0] - self.triggers[1]));
        if (was > 0.5) != (value > 0.5) {
            let button = [Button::PAD_LEFT_TRIGGER, Button::PAD_RIGHT_TRIGGER][side];
            events.push_back(if value > 0.5 { Event::Down(button) } else { Event::Up(button) });
        }
    }
}

pub(super) fn is_alt_enter(event: &Sdl) -> bool {
    matches!(event, Sdl::KeyDown { scancode: Some(Scancode::Return), repeat: false, keymod, .. }
        if keymod.contains(Mod::LALTMOD))
}

pub(super) fn translate(event: Sdl, density: f32, pad: &mut Pad, events: &mut VecDeque<Event>) {
    let key = |code: Option<Scancode>| Button::with_usb_usage(code? as u16);
    let pixels = |points: [i32; 2]| points.map(|it| (it as f32 * density) as i32);
    match event {
        Sdl::Quit { .. } => events.push_back(Event::Quit),
        Sdl::Window { win_event: WindowEvent::FocusLost, .. } => events.push_back(Event::Blur),
        Sdl::KeyDown { scancode, repeat, .. } => {
            events.extend(key(scancode).filter(|_| !repeat).map(Event::Down));
            events.extend(key(scancode).and_then(Button::control_character).map(Event::Character));
        }
        Sdl::KeyUp { scancode, .. } => events.extend(key(scancode).map(Event::Up)),
        Sdl::TextInput { text, .. } => events.extend(text.chars().map(Event::Character)),
        Sdl::DropFile { filename, .. } => events.push_back(Event::File(read(Path::new(&filename)))),
        Sdl::MouseMotion { x, y, xrel, yrel, .. } => {
            events.push_back(Event::Pointer { at: pixels([x, y]), moved: [xrel, yrel] });
        }
        Sdl::MouseButtonDown { mouse_btn, .. } => events.extend(mouse(mouse_btn).map(Event::Down)),
        Sdl::MouseButtonUp { mouse_btn, .. } => events.extend(mouse(mouse_btn).map(Event::Up)),
        Sdl::MouseWheel { y, .. } => events.push_back(Event::Wheel(y.saturating_mul(120))),
        Sdl::ControllerDeviceAdded { .. } | Sdl::ControllerDeviceRemoved { .. } => {
            events.extend(pad.look_again().then_some(Event::Blur));
        }
        Sdl::ControllerButtonDown { button, .. } => events.extend(on_pad(button).map(Event::Down)),
        Sdl::ControllerButtonUp { button, .. } => events.extend(on_pad(button).map(Event::Up)),
        Sdl::ControllerAxisMotion { axis, value, .. } => {
            let value = f32::from(value) / f32::from(i16::MAX);
            match axis {
                Axis::LeftX => events.push_back(Event::Axis(0, value)),
                Axis::LeftY => events.push_back(Event::Axis(1, value)),
                Axis::RightX => events.push_back(Event::Axis(3, value)),
                Axis::RightY => events.push_back(Event::Axis(4, value)),
                Axis::TriggerLeft => pad.pull(0, value, events),
                Axis::TriggerRight => pad.pull(1, value, events),
            }
        }
        _ => {}
    }
}

fn read(path: &Path) -> File {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(File::MOST_BYTES as u64).read_to_end(&mut bytes));
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    File { name, bytes: read.map(|_| bytes).map_err(|why| why.to_string()) }
}

fn mouse(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::MOUSE_LEFT,
        MouseButton::Right => Button::MOUSE_RIGHT,
        MouseButton::Middle => Button::MOUSE_MIDDLE,
        MouseButton::X1 => Button::MOUSE_BACK,
        MouseButton::X2 => Button::MOUSE_FORWARD,
        MouseButton::Unknown => return None,
    })
}

fn on_pad(button: PadButton) -> Option<Button> {
    Some(match button {
        PadButton::A => Button::PAD_A,
        PadButton::B => Button::PAD_B,
        PadButton::X => Button::PAD_X,
        PadButton::Y => Button::PAD_Y,
        PadButton::LeftShoulder => Button::PAD_LEFT_SHOULDER,
        PadButton::RightShoulder => Button::PAD_RIGHT_SHOULDER,
        PadButton::Back => Button::PAD_BACK,
        PadButton::Start => Button::PAD_START,
        PadButton::LeftStick => Button::PAD_LEFT_STICK,
        PadButton::RightStick => Button::PAD_RIGHT_STICK,
        PadButton::DPadUp => Button::PAD_UP,
        PadButton::DPadDown => Button::PAD_DOWN,
        PadButton::DPadLeft => Button::PAD_LEFT,
        PadButton::DPadRight => Button::PAD_RIGHT,
        _ => return None,
    })
}
