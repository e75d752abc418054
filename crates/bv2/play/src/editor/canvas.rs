//! The map on the screen: moving the view, painting with the mouse, and the marks over the picture.

use glam::{IVec2, Vec2, Vec3, vec2};
use port_host::Button;

use super::brush::{Brush, Mirror, Patch, Tool};
use super::document::Document;
use super::panels::WORKSPACE;
use super::plan::Plan;
use crate::stage::View;
use crate::ui::palette::*;
use crate::ui::{SCREEN, Ui};

pub const TALLEST_WALL: u8 = 9;
const LOWEST_VIEW: f32 = 11.0;
const ZOOM_PER_NOTCH: f32 = 0.87;
/// The speed of panning, in view heights a second.
const PAN_SPEED: f32 = 0.9;
/// Cells that are smaller than this, in units, get no grid.
const FINEST_GRID: f32 = 9.0;
const PAN_KEYS: [(Button, Vec2); 4] = [
    (Button::KEY_W, Vec2::Y),
    (Button::KEY_S, Vec2::NEG_Y),
    (Button::KEY_A, Vec2::NEG_X),
    (Button::KEY_D, Vec2::X),
];

#[derive(Debug)]
pub struct Canvas {
    pub view: View,
    /// The place that a finding is about.
    pub beacon: Option<Vec2>,
    /// The point under the pointer, on the floor or on top of a wall.
    cursor: Option<Vec3>,
    drag: Option<Drag>,
}

#[derive(Debug, Clone, Copy)]
enum Drag {
    /// The view is dragged, and this point of the floor stays under the pointer.
    Pan(Button, Vec2),
    /// The brush is dragged. It stays at the level of `start`, or new walls would rise under the
    /// pointer and deflect it.
    Stroke { button: Button, start: Vec3, last: Option<Vec2> },
}

impl Canvas {
    pub fn showing(size: IVec2) -> Self {
        let mut view =
            View { centre: size.as_vec2() / 2.0, height: 1.0, tilt: 0.0, screen: SCREEN };
        let room = view.floor_at(WORKSPACE.max()) - view.floor_at(WORKSPACE.min());
        view.height = ((size.as_vec2() / room.abs()).max_element() + 3.0).max(LOWEST_VIEW);
        view.centre += view.centre - view.floor_at(WORKSPACE.centre());
        Self { view, beacon: None, cursor: None, drag: None }
    }

    pub fn point_at(&mut self, place: Vec2) {
        (self.view.centre, self.beacon) = (place, Some(place));
    }

    pub fn let_go(&mut self, document: &mut Document) {
        document.end_stroke();
        (self.drag, self.cursor) = (None, None);
    }

    /// Takes a frame's input. `is_free` says that no panel is under the pointer.
    pub fn work(&mut self, ui: &mut Ui, is_free: bool, brush: &Brush, document: &mut Document) {
        self.steer(ui, is_free, document.plan().size());
        self.cursor = is_free.then(|| self.pick(ui.pointer, document.plan()));
        if let (None, Some(start)) = (self.drag, self.cursor) {
            let buttons = [Button::MOUSE_LEFT, Button::MOUSE_RIGHT, Button::MOUSE_MIDDLE];
            self.drag = buttons.into_iter().find(|&button| ui.take_press(button)).map(|button| {
                if button == Button::MOUSE_MIDDLE || ui.is_down(Button::SPACE) {
                    Drag::Pan(button, self.view.floor_at(ui.pointer))
                } else {
                    Drag::Stroke { button, start, last: None }
                }
            });
        }
        match self.drag {
            Some(Drag::Pan(button, held)) if ui.is_down(button) => {
                self.view.centre += held - self.view.floor_at(ui.pointer);
            }
            Some(Drag::Stroke { button, start, last }) => {
                let at = self.level_at(ui.pointer, start.z);
                let (removes, is_over) = (button == Button::MOUSE_RIGHT, !ui.is_down(button));
                let patches = match (brush.paints(), brush.fills_rectangles) {
                    (true, true) if is_over => vec![brush.rectangle(start.truncate(), at)],
                    (true, false) if last != Some(at) => dabs(brush, last.unwrap_or(at), at),
                    // A flag can be dragged, but a drag must not strew spawn points.
                    (false, _) if last.is_none() || removes || brush.tool != Tool::Spawn => {
                        vec![brush.dab(at)]
                    }
                    _ => Vec::new(),
                };
                if !patches.is_empty() {
                    document.change(|plan| {
                        patches.into_iter().for_each(|patch| brush.apply(plan, patch, removes));
                    });
                }
                (self.cursor, self.beacon) = (Some(at.extend(start.z)), None);
                self.drag = Some(Drag::Stroke { button, start, last: Some(at) });
                if is_over {
                    self.let_go(document);
                }
            }
            _ => self.drag = None,
        }
    }

    fn steer(&mut self, ui: &Ui, is_free: bool, size: IVec2) {
        let whole = Self::showing(size).view;
        let keys = f32::from(ui.pressed(Button::EQUAL)) - f32::from(ui.pressed(Button::MINUS));
        let notches = keys + if is_free { ui.wheel } else { 0.0 };
        if notches != 0.0 {
            let held = self.view.floor_at(ui.pointer);
            let height = self.view.height * libm::powf(ZOOM_PER_NOTCH, notches);
            self.view.height = height.clamp(LOWEST_VIEW, 1.4 * whole.height);
            self.view.centre += held - self.view.floor_at(ui.pointer);
        }
        if ui.pressed(Button::KEY_F) {
            self.view = whole;
        }
        for (key, direction) in PAN_KEYS {
            if ui.is_down(key) && !ui.holds_control() {
                self.view.centre += direction * PAN_SPEED * self.view.height * ui.frame_seconds;
            }
        }
        self.view.centre =
            self.view.centre.clamp(whole.centre.min(Vec2::ZERO), whole.centre.max(size.as_vec2()));
    }

    /// Returns what is under the pointer at that height above the floor.
    fn level_at(&self, pointer: Vec2, z: f32) -> Vec2 {
        self.view.floor_at(pointer).lerp(self.view.centre, z / self.view.height)
    }

    fn pick(&self, pointer: Vec2, plan: &Plan) -> Vec3 {
        let top = |height: u8| {
            let at = self.level_at(pointer, height.into());
            let wall = plan.cell(at.floor().as_ivec2())?.wall?;
            (wall >= height).then_some(at.extend(height.into()))
        };
        let floor = self.view.floor_at(pointer).extend(0.0);
        (1..=TALLEST_WALL).rev().find_map(top).unwrap_or(floor)
    }

    pub fn cell(&self) -> Option<IVec2> {
        self.cursor.map(bv2_map::cell_of)
    }

    pub fn draw(&self, ui: &mut Ui, brush: &Brush, plan: &Plan) {
        let (size, on_floor) =
            (plan.size().as_vec2(), |at: Vec2| self.view.project(at.extend(0.0)));
        let cell = on_floor(Vec2::X).x - on_floor(Vec2::ZERO).x;
        for (axis, mirror) in [(Vec2::X, Mirror::TopBottom), (Vec2::Y, Mirror::LeftRight)] {
            let mut rule = |at: f32, width, colour| {
                let across = Vec2::ONE - axis;
                let ends = [axis * at + across, axis * at + across * (size - 1.0)].map(on_floor);
                ui.line(ends[0], ends[1], width, colour);
            };
            if cell >= FINEST_GRID {
                (1..size.dot(axis) as i32).for_each(|at| rule(at as f32, 1.0, [0, 0, 0, 34]));
            }
            if ![Mirror::Off, mirror].contains(&brush.mirror) {
                rule(size.dot(axis) / 2.0, 1.5, faded(ACCENT, 0.7));
            }
        }

        let radius = (0.27 * cell).max(3.0);
        let spawns = plan.places.spawns.iter().map(|spawn| on_floor(spawn.truncate()));
        for at in spawns.filter(|&at| SCREEN.contains(at)) {
            ui.disc(at, radius + 1.5, SHADOW);
            ui.disc(at, radius, TEXT);
            ui.disc(at, radius * 0.45, GOOD);
        }
        for (pod, colour) in plan.places.pods.into_iter().zip([BLUE, RED]) {
            if pod != Vec3::ZERO {
                let at = on_floor(pod.truncate());
                ui.ring(at, 2.0 * radius + 1.0, 5.0, SHADOW);
                ui.ring(at, 2.0 * radius, 3.0, colour);
            }
        }
        if let Some(place) = self.beacon {
            let pulse = ui.seconds.fract();
            ui.ring(on_floor(place), 22.0, 3.0, ACCENT);
            ui.ring(on_floor(place), 22.0 + 18.0 * pulse, 3.0, faded(ACCENT, 1.0 - pulse));
        }
        self.draw_cursor(ui, brush, plan.size());
    }

    fn draw_cursor(&self, ui: &mut Ui, brush: &Brush, size: IVec2) {
        let Some(cursor) = self.cursor else { return };
        let patch = match self.drag {
            Some(Drag::Pan(..)) => return,
            Some(Drag::Stroke { start, .. }) if brush.paints() && brush.fills_rectangles => {
                brush.rectangle(start.truncate(), cursor.truncate())
            }
            _ => brush.dab(cursor.truncate()),
        };
        for (image, [first, last]) in brush.images(patch, size).enumerate() {
            let (min, max) = (first.as_vec2(), last.as_vec2() + 1.0);
            let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
                .map(|corner| self.view.project((corner + brush.offset()).extend(cursor.z)));
            let colour = faded(ACCENT, if image == 0 { 1.0 } else { 0.6 });
            ui.fill(crate::ui::Rect::between(corners[3], corners[1]), faded(colour, 0.25));
            (0..4).for_each(|at| ui.line(corners[at], corners[(at + 1) % 4], 2.0, colour));
        }
    }
}

/// Returns patches along a line, so that a fast hand leaves no gaps.
fn dabs(brush: &Brush, from: Vec2, to: Vec2) -> Vec<Patch> {
    let steps = (2.0 * from.distance(to)).ceil().clamp(1.0, 1000.0);
    let dab = |step: u32| brush.dab(from.lerp(to, step as f32 / steps));
    let mut patches: Vec<_> = (1..=steps as u32).map(dab).collect();
    patches.dedup();
    patches
}
