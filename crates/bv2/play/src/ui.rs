//! Menus and the HUD, in a layout of 1066 by 600 units from the top left.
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
mod widgets;

use glam::{Vec2, vec2};
use port_gl1::Gl;
use port_host::{Button, Input, State};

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
pub use self::widgets::{Cue, ROW};

/// The whole layout, whatever the window's size in pixels.
pub const SCREEN: Rect = Rect::new(0.0, 0.0, 1066.0, 600.0);

/// One frame's input, and the shapes and text that the frame has asked for so far.
#[derive(Debug)]
pub struct Ui {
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

    pub(crate) fn begin(&mut self, input: &mut Input, [_, height]: [u32; 2], seconds: f32) {
        self.scale = height as f32 / SCREEN.height;
        let [x, y] = input.pointer();
        let pointer = vec2(x as f32, y as f32) / self.scale;
        (self.pointer_moved, self.pointer) = (pointer != self.pointer, pointer);
        (self.wheel, self.axes) = (input.wheel() as f32 / 120.0, input.axes());
        self.typed = std::iter::from_fn(|| input.next_character()).collect();
        (self.seconds, self.frame_seconds) = (self.seconds + seconds, seconds);
        for button in (0..).map_while(Button::numbered) {
            self.buttons[button.id()] = input.state(button);
        }
        self.atlas.make_room();
        self.captions.clear();
        self.move_focus();
        self.work_keyboard();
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
