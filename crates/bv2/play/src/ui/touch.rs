//! Fingers. In a menu the first one is the mouse, and in a game they are kept for the thumb sticks.

use glam::Vec2;
use port_host::{Button, Input, State};

use super::Ui;

/// Where the pointer is between touches, so that nothing stays lit.
const NOWHERE: Vec2 = Vec2::splat(-1000.0);
/// A finger that has gone further than this is no longer tapping.
const TAP_REACH: f32 = 10.0;

/// A finger that the screen reads for itself.
#[derive(Debug, Clone, Copy)]
pub struct Finger {
    /// Tells this touch from every other.
    pub touch: u64,
    /// Its place in units, which may be outside the picture.
    pub at: Vec2,
    pub state: State,
}

#[derive(Debug, Default)]
pub(super) struct Touch {
    /// The touch that works the pointer, and where it began.
    pointing: Option<(u64, Vec2)>,
    are_kept: bool,
    mouse: [i32; 2],
    /// How far the pointing finger moved in this frame, once it is no longer tapping.
    pub swipe: Option<Vec2>,
}

impl Ui {
    /// Keeps the fingers that land before the next frame from working the pointer.
    pub fn keep_fingers(&mut self) {
        self.touch.are_kept = true;
    }

    /// Returns the pointer's place, if it is a finger's to give.
    pub(super) fn follow_fingers(&mut self, input: &Input) -> Option<Vec2> {
        let finger = |it: &port_host::Finger| Finger {
            touch: it.touch,
            at: self.in_units(it.at),
            state: it.state(),
        };
        self.fingers = input.fingers().iter().map(finger).collect();
        let touch = &mut self.touch;
        let mouse_moved = std::mem::replace(&mut touch.mouse, input.pointer()) != input.pointer();
        self.uses_touch = !self.fingers.is_empty() || self.uses_touch && !mouse_moved;

        touch.pointing.take_if(|(held, _)| self.fingers.iter().all(|it| it.touch != *held));
        let landed = self.fingers.iter().find(|finger| finger.state == State::Pressed);
        if !std::mem::take(&mut touch.are_kept)
            && let (None, Some(finger)) = (touch.pointing, landed)
        {
            (touch.pointing, touch.swipe) = (Some((finger.touch, finger.at)), None);
            self.focus.is_typing = false;
        }
        let Some((held, start)) = touch.pointing else {
            touch.swipe = None;
            return self.uses_touch.then_some(NOWHERE);
        };
        let finger = self.fingers.extract_if(.., |finger| finger.touch == held).next()?;
        if touch.swipe.is_some() || finger.at.distance(start) > TAP_REACH {
            touch.swipe = Some(finger.at - self.pointer);
        }
        self.put(Button::MOUSE_LEFT, finger.state);
        Some(finger.at)
    }
}
