//! From the buttons and sticks of each frame to the controls of each tick.

use bv2_player::{Babo, Controls};
use bv2_wire::Primary;
use glam::{Vec2, vec2};
use port_host::Button;

use crate::settings::{Action, Bindings, Device};
use crate::stage::View;
use crate::ui::Ui;

const TRIGGERS: [Action; 5] =
    [Action::Fire, Action::Secondary, Action::Grenade, Action::Molotov, Action::PickUp];
/// The original's dead zone is 0.1, which a worn stick exceeds at rest.
pub const DEAD_ZONE: f32 = 0.18;
const AIM_DEAD_ZONE: f32 = 0.3;
/// With no frame for this long the window is hidden or covered, and nothing counts as held.
const STALE_TICKS: u32 = 15;

#[derive(Debug, Clone, Copy, Default)]
struct Trigger {
    is_down: bool,
    /// Whether no tick has seen the latest press.
    is_pending: bool,
    /// What the last tick was told.
    was_down: bool,
    /// Whether it went down in a menu, and counts for nothing until it has been let go.
    is_spent: bool,
}

impl Trigger {
    fn sample(&mut self, is_down: bool, pressed: bool, in_menu: bool) {
        self.is_spent = is_down && (in_menu || self.is_spent);
        self.is_down = is_down && !self.is_spent;
        self.is_pending = !in_menu && (self.is_pending || pressed && self.is_down);
    }

    fn take(&mut self) -> bool {
        // Of two quick presses, the second needs a tick without the button before it.
        self.was_down = match self.is_pending {
            true if self.was_down => false,
            true => std::mem::take(&mut self.is_pending),
            false => self.is_down,
        };
        self.was_down
    }
}

#[derive(Debug, Default)]
pub struct Input {
    triggers: [Trigger; TRIGGERS.len()],
    movement: Vec2,
    /// A step that began and ended between two ticks.
    nudge: Vec2,
    /// Where the right stick last pointed, unless the mouse has moved since.
    stick: Option<Vec2>,
    pointer_on_floor: Vec2,
    in_menu: bool,
    ticks_unsampled: u32,
}

fn buttons(bindings: &Bindings, action: Action) -> impl Iterator<Item = Button> {
    bindings.buttons(action).into_iter().chain([action.on_screen()])
}

pub fn is_down(ui: &Ui, bindings: &Bindings, action: Action) -> bool {
    buttons(bindings, action).any(|button| ui.is_down(button))
}

pub fn pressed(ui: &Ui, bindings: &Bindings, action: Action) -> bool {
    buttons(bindings, action).any(|button| ui.pressed(button))
}

pub fn take_press(ui: &mut Ui, bindings: &Bindings, action: Action) -> bool {
    buttons(bindings, action).any(|button| ui.take_press(button))
}

impl Input {
    pub fn sample(&mut self, ui: &Ui, bindings: &Bindings, view: &View, in_menu: bool) {
        (self.in_menu, self.ticks_unsampled) = (in_menu, 0);
        for (trigger, action) in self.triggers.iter_mut().zip(TRIGGERS) {
            trigger.sample(is_down(ui, bindings, action), pressed(ui, bindings, action), in_menu);
        }

        let key = |action| f32::from(is_down(ui, bindings, action));
        let keys =
            vec2(key(Action::Right) - key(Action::Left), key(Action::Up) - key(Action::Down));
        let push = |axis: f32| if axis.abs() < DEAD_ZONE { 0.0 } else { axis * 1.5 };
        let left = vec2(push(ui.axes[0]), -push(ui.axes[1]));
        self.movement = (keys + left).clamp(Vec2::NEG_ONE, Vec2::ONE) * f32::from(!in_menu);
        if self.movement != Vec2::ZERO {
            self.nudge = self.movement;
        }

        let right = vec2(ui.axes[3], -ui.axes[4]);
        if right.length() > AIM_DEAD_ZONE {
            self.stick = Some(right.clamp_length_max(1.0));
        } else if ui.pointer_moved && !ui.uses_touch {
            self.stick = None;
        } else if ui.first_pressed().map(Device::of) == Some(Device::Gamepad)
            || left != Vec2::ZERO
            || ui.uses_touch
        {
            self.stick.get_or_insert(Vec2::Y * AIM_DEAD_ZONE);
        }
        if !in_menu {
            self.pointer_on_floor = view.floor_at(ui.pointer);
        }
    }

    /// Returns whether frames have stopped coming.
    pub fn is_stale(&self) -> bool {
        self.ticks_unsampled > STALE_TICKS
    }

    pub fn uses_pad(&self) -> bool {
        self.stick.is_some()
    }

    /// Returns from the babo to what the right stick aims at. A sniper zooms by pushing it further.
    pub fn stick_reach(&self, babo: &Babo) -> Option<Vec2> {
        let farthest = if babo.weapons.primary() == Primary::Sniper { 6.0 } else { 3.0 };
        self.stick
            .map(|stick| stick.normalize() * (2.0 + (farthest - 2.0) * stick.length_squared()))
    }

    pub fn take_controls(&mut self, babo: Option<&Babo>) -> Controls {
        self.ticks_unsampled = self.ticks_unsampled.saturating_add(1);
        let by_stick = babo.and_then(|it| Some(it.position.truncate() + self.stick_reach(it)?));
        let aim = by_stick.unwrap_or(self.pointer_on_floor);
        if self.is_stale() {
            return Controls { aim, in_menu: true, ..Controls::default() };
        }
        let [fire, secondary, grenade, molotov, pick_up] =
            self.triggers.each_mut().map(Trigger::take);
        let nudge = std::mem::take(&mut self.nudge);
        let movement = if self.movement == Vec2::ZERO { nudge } else { self.movement };
        Controls {
            movement,
            aim,
            fire,
            secondary,
            grenade,
            molotov,
            pick_up,
            in_menu: self.in_menu,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_taps_between_ticks_that_follow_each_other_both_count() {
        let mut trigger = Trigger::default();
        let mut seen = Vec::new();
        for _ in 0..2 {
            trigger.sample(true, true, false);
            trigger.sample(false, false, false);
            seen.push(trigger.take());
        }
        seen.extend([trigger.take(), trigger.take()]);
        assert_eq!(seen, [true, false, true, false]);
    }

    #[test]
    fn the_click_that_closes_a_menu_does_not_fire() {
        let mut trigger = Trigger::default();
        trigger.sample(true, true, true);
        trigger.sample(true, false, false);
        assert!(!trigger.take());

        trigger.sample(false, false, false);
        trigger.sample(true, true, false);
        assert!(trigger.take());
    }
}
