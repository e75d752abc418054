//! Menus and the HUD, in a layout of 1066 by 600 units from the top left. On a small screen the
//! layout is compact: 420 units high, so that everything in it is larger.
//!
//! It is immediate: a screen describes itself anew at each frame, and a widget returns what the
//! player did with it. All of it is one texture, and so one draw call.

mod atlas;
mod field;
mod focus;
mod keyboard;
mod list;
mod paint;
pub mod palette;
mod rect;
mod text;
mod touch;
mod widgets;

use glam::{Vec2, vec2};
use port_gl1::Gl;
use port_host::{Button, File, Input, State, TextEntry};

use self::atlas::Atlas;
pub use self::field::Field;
use self::focus::Focus;
pub use self::focus::Response;
use self::keyboard::Keyboard;
pub use self::list::List;
use self::paint::Mesh;
pub use self::palette::Colour;
pub use self::rect::Rect;
use self::text::Captions;
pub use self::text::{Style, capitalised};
pub use self::touch::Finger;
use self::touch::Touch;
pub use self::widgets::{Cue, ROW};

/// The whole of the usual layout, whatever the window's size in pixels.
pub const SCREEN: Rect = Rect::new(0.0, 0.0, 1066.0, 600.0);
const COMPACT_HEIGHT: f32 = 420.0;

/// Something that only the host can do.
#[derive(Debug)]
pub enum Errand {
    Copy(String),
    /// Asks for a file with this extension, which comes as [`Ui::file`].
    ChooseFile(&'static str),
}

/// One frame's input, and the shapes and text that the frame has asked for so far.
#[derive(Debug)]
pub struct Ui {
    /// The whole layout of this frame.
    pub screen: Rect,
    /// Whether a finger was used since the mouse last was.
    pub uses_touch: bool,
    /// The fingers that do not work the pointer; see [`Ui::keep_fingers`].
    pub fingers: Vec<Finger>,
    /// A file that has just been chosen, or dropped on the window.
    pub file: Option<File>,
    /// What the host is to do after this frame.
    pub errand: Option<Errand>,
    /// The field that the device's own keyboard types in.
    pub(crate) entry: Option<TextEntry>,
    /// What that keyboard has made of the field's text.
    entered: Option<String>,
    touch: Touch,
    /// The pointer's place, in units.
    pub pointer: Vec2,
    pub pointer_moved: bool,
    /// The wheel's notches since the last frame, positive away from the player.
    pub wheel: f32,
    /// The gamepad's X, Y, Z, Rx, Ry and Rz. Down is positive.
    pub axes: [f32; 6],
    /// The characters typed since the last frame. Backspace is 8 and Enter is 13.
    pub typed: Vec<char>,
    /// The seconds since the game began, for things that blink or pulse.
    pub seconds: f32,
    /// The time since the last frame.
    pub frame_seconds: f32,
    buttons: Vec<State>,
    /// The number of pixels in a unit.
    scale: f32,
    clip: Rect,
    atlas: Atlas,
    mesh: Mesh,
    focus: Focus,
    keyboard: Option<Keyboard>,
    captions: Captions,
    cue: Option<Cue>,
}

impl Ui {
    pub(crate) fn new(gl: &mut Gl) -> Self {
        Self {
            screen: SCREEN,
            uses_touch: false,
            fingers: Vec::new(),
            file: None,
            errand: None,
            entry: None,
            entered: None,
            touch: Touch::default(),
            pointer: Vec2::ZERO,
            pointer_moved: false,
            wheel: 0.0,
            axes: [0.0; 6],
            typed: Vec::new(),
            seconds: 0.0,
            frame_seconds: 0.0,
            buttons: vec![State::Idle; Button::COUNT],
            scale: 1.0,
            clip: SCREEN,
            atlas: Atlas::new(gl),
            mesh: Mesh::default(),
            focus: Focus::default(),
            keyboard: None,
            captions: Captions::default(),
            cue: None,
        }
    }

    pub(crate) fn begin(
        &mut self,
        input: &mut Input,
        size: [u32; 2],
        is_compact: bool,
        seconds: f32,
    ) {
        let [width, height] = size.map(|side| side as f32);
        let compact =
            Rect::new(0.0, 0.0, (width / height * COMPACT_HEIGHT).floor(), COMPACT_HEIGHT);
        let before = std::mem::replace(&mut self.screen, if is_compact { compact } else { SCREEN });
        (self.scale, self.clip) = (height / self.screen.height, self.screen);
        (self.file, self.entered, self.entry) = (input.take_file(), input.take_text(), None);
        (self.wheel, self.axes) = (input.wheel() as f32 / 120.0, input.axes());
        self.typed = std::iter::from_fn(|| input.next_character()).collect();
        (self.seconds, self.frame_seconds) = (self.seconds + seconds, seconds);
        for button in (0..).map_while(Button::numbered) {
            self.buttons[button.id()] = input.state(button);
        }
        let pointer = self.follow_fingers(input).unwrap_or(self.in_units(input.pointer()));
        (self.pointer_moved, self.pointer) = (pointer != self.pointer, pointer);
        self.atlas.make_room();
        self.captions.clear();
        self.move_focus(before != self.screen);
        self.work_keyboard();
    }

    fn in_units(&self, [x, y]: [i32; 2]) -> Vec2 {
        vec2(x as f32, y as f32) / self.scale
    }

    pub fn is_compact(&self) -> bool {
        self.screen.height < SCREEN.height
    }

    /// Sets a button's state for the rest of this frame, for a control that is drawn on the screen.
    pub fn put(&mut self, button: Button, state: State) {
        self.buttons[button.id()] = state;
    }

    /// Returns whether the button went down since the last frame.
    pub fn pressed(&self, button: Button) -> bool {
        self.buttons[button.id()] == State::Pressed
    }

    /// Returns whether the button came up since the last frame.
    pub fn released(&self, button: Button) -> bool {
        self.buttons[button.id()] == State::Released
    }

    /// Returns whether the button is down. That includes the frame of its press, even after the
    /// press has been taken.
    pub fn is_down(&self, button: Button) -> bool {
        self.buttons[button.id()].is_down()
    }

    pub fn holds_shift(&self) -> bool {
        self.holds(&[Button::SHIFT_LEFT, Button::SHIFT_RIGHT])
    }

    /// Returns whether either Control key, or Command, is down.
    pub fn holds_control(&self) -> bool {
        self.holds(&[Button::CONTROL_LEFT, Button::CONTROL_RIGHT])
            || self.holds(&[Button::META_LEFT, Button::META_RIGHT])
    }

    /// Takes a press of Control and a key. Windows reports AltGr, which types letters, as Control
    /// and Alt.
    pub fn take_shortcut(&mut self, key: Button) -> bool {
        self.holds_control() && !self.holds(&[Button::ALT_RIGHT]) && self.take_press(key)
    }

    /// Returns whether any of these keys is down. One that has just come up counts: a slow frame
    /// can hold both a shortcut's key and that release.
    fn holds(&self, modifiers: &[Button]) -> bool {
        modifiers.iter().any(|&key| self.is_down(key) || self.released(key))
    }

    /// Returns the lowest-numbered button whose press in this frame has not been taken.
    pub fn first_pressed(&self) -> Option<Button> {
        Button::numbered(self.buttons.iter().position(|&state| state == State::Pressed)?)
    }

    /// Keeps a press from whatever looks later in this frame.
    pub fn take_press(&mut self, button: Button) -> bool {
        let pressed = self.pressed(button);
        if pressed {
            self.buttons[button.id()] = State::Held;
        }
        pressed
    }

    /// Takes a press of Escape, or the gamepad's B.
    pub fn take_back(&mut self) -> bool {
        self.take_press(Button::ESCAPE) | self.take_press(Button::PAD_B)
    }

    pub(crate) fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }
}
