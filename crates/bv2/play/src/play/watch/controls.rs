//! The viewer's controls: the panel along the bottom, the keys, and dragging on the picture.

use glam::{Vec2, vec2};
use port_host::Button;

use super::ViewerState;
use super::reel::Reel;
use crate::Exit;
use crate::play::camera::Camera;
use crate::play::hud::flag_icon;
use crate::play::names;
use crate::stage::View;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SKIP_SECONDS: isize = 5;
/// The chat's lines begin just above this.
const HEIGHT: f32 = 64.0;
const TIMELINE_HEIGHT: f32 = 28.0;
const GAP: f32 = 6.0;

/// Something that the watcher asks for.
#[derive(Debug, Clone, Copy)]
pub enum Wish {
    Leave,
    PlayOrPause,
    /// Goes to a tick of the reel.
    Go(usize),
    /// Goes on or back by seconds.
    Skip(isize),
    /// Goes on or back by ticks, and pauses.
    Step(isize),
    NextCapture,
    /// Goes up or down among the [`SPEEDS`].
    Speed(isize),
    Follow {
        backwards: bool,
    },
    FreeCamera,
    Scores,
}

pub fn way_out(exit: Option<Exit>) -> &'static str {
    if exit == Some(Exit::PublicPage) { "Match page" } else { "Quit" }
}

pub fn by_key(ui: &mut Ui) -> Option<Wish> {
    const KEYS: [(Button, Wish); 10] = [
        (Button::ESCAPE, Wish::Leave),
        (Button::SPACE, Wish::PlayOrPause),
        (Button::HOME, Wish::Go(0)),
        (Button::END, Wish::Go(usize::MAX)),
        (Button::COMMA, Wish::Step(-1)),
        (Button::PERIOD, Wish::Step(1)),
        (Button::KEY_N, Wish::NextCapture),
        (Button::KEY_Q, Wish::Follow { backwards: true }),
        (Button::KEY_E, Wish::Follow { backwards: false }),
        (Button::KEY_F, Wish::FreeCamera),
    ];
    // The gamepad's arrows are left to move among the buttons.
    let mut arrows = |keys: [Button; 2], axis: Vec2| {
        let is_held = keys.into_iter().any(|key| ui.is_down(key));
        is_held.then(|| ui.take_step(axis) as isize).filter(|&step| step != 0)
    };
    let skip = arrows([Button::ARROW_LEFT, Button::ARROW_RIGHT], Vec2::X);
    let speed = arrows([Button::ARROW_UP, Button::ARROW_DOWN], Vec2::NEG_Y);
    let key = KEYS.into_iter().find(|&(key, _)| ui.take_press(key)).map(|(_, wish)| wish);
    key.or(skip.map(|way| Wish::Skip(way * SKIP_SECONDS))).or(speed.map(Wish::Speed))
}

fn strip(screen: Rect) -> Rect {
    Rect { y: screen.height - HEIGHT, height: HEIGHT, ..screen }
}

fn timeline(screen: Rect) -> Rect {
    strip(screen).cut_top(TIMELINE_HEIGHT).inset(58.0, 0.0)
}

pub fn holds_timeline(ui: &Ui) -> bool {
    ui.is_holding(timeline(ui.screen))
}

/// What the panel shows in one frame.
#[derive(Debug)]
pub struct Panel<'a> {
    pub reel: &'a Reel,
    pub tick: usize,
    pub state: ViewerState,
    pub speed: f32,
    pub following: Option<String>,
    pub shows_scores: bool,
    pub has_next_capture: bool,
    pub way_out: &'static str,
}

impl Panel<'_> {
    pub fn frame(&self, ui: &mut Ui) -> Option<Wish> {
        let mut area = strip(ui.screen);
        ui.fill(area, PANEL);
        self.draw_flaw(ui);
        let dragged = self.timeline(ui, area.cut_top(TIMELINE_HEIGHT));
        self.buttons(ui, area.cut_top(32.0).inset(8.0, 0.0)).or(dragged)
    }

    fn draw_flaw(&self, ui: &mut Ui) {
        let Some(flaw) = &self.reel.flaw else { return };
        let end = clock(self.reel.seconds_at(self.reel.last_tick()));
        let text = format!("This demo stops early, at {end}: {flaw}.");
        let style = Style::BODY.size(13.0).colour(ACCENT).centred();
        let width = (ui.width_of(&text, style) + 24.0).min(ui.screen.width);
        let area = Rect::new(ui.screen.width - width, strip(ui.screen).y - 24.0, width, 24.0);
        ui.fill(area, PANEL);
        ui.label(area, &text, style);
    }

    fn timeline(&self, ui: &mut Ui, mut row: Rect) -> Option<Wish> {
        let (area, last) = (timeline(ui.screen), self.reel.last_tick());
        let style = Style::LABEL.size(13.0).centred();
        ui.label(row.cut_left(area.x), &clock(self.reel.seconds_at(self.tick)), style);
        let more = if self.reel.is_complete() { "" } else { "+" };
        let end = format!("{}{more}", clock(self.reel.seconds_at(last)));
        ui.label(row.cut_right(area.x), &end, style.colour(MUTED));

        let track = Rect::around(area.centre() + vec2(0.0, 3.0), area.width - 16.0, 5.0);
        let place = |tick: usize| {
            vec2(track.x + track.width * tick as f32 / last.max(1) as f32, track.centre().y)
        };
        ui.round(track, 2.5, HOVER);
        ui.round(Rect { width: place(self.tick).x - track.x, ..track }, 2.5, ACCENT);
        for capture in &self.reel.captures {
            let foot = place(capture.tick);
            flag_icon(ui, foot + vec2(4.5, -7.0), 14.0, names::team_colour(capture.team));
        }
        let response = ui.interact(area);
        ui.disc(place(self.tick), if response.hovered { 8.0 } else { 6.5 }, TEXT);
        let part = ((ui.pointer.x - track.x) / track.width).clamp(0.0, 1.0);
        let tick = (part * last as f32).round() as usize;
        (response.held && tick != self.tick).then_some(Wish::Go(tick))
    }

    fn buttons(&self, ui: &mut Ui, mut row: Rect) -> Option<Wish> {
        // A narrow screen has them closer together.
        let scale = (row.width / 900.0).min(1.0);
        let style = Style::LABEL.size(if scale < 0.95 { 13.0 } else { 14.0 }).centred();
        let mut wish = None;
        let mut button = |ui: &mut Ui, area: Rect, text: &str, is_lit: bool, wanted: Wish| {
            if ui.tile(area, is_lit).clicked {
                wish = Some(wanted);
            }
            ui.label(area, text, style.colour(if is_lit { ACCENT } else { TEXT }));
        };
        let mut right = |width: f32| row.cut_right(width * scale).inset(GAP / 2.0, 0.0);
        let [leave, scores, next, name, previous] =
            [104.0, 70.0, 38.0, 124.0, 38.0].map(&mut right);
        let mut left = |width: f32| row.cut_left(width * scale).inset(GAP / 2.0, 0.0);
        let play = match self.state {
            ViewerState::Playing => "Pause",
            ViewerState::Ended => "Replay",
            _ => "Play",
        };
        button(ui, left(74.0), play, false, Wish::PlayOrPause);
        button(ui, left(56.0), &format!("–{SKIP_SECONDS} s"), false, Wish::Skip(-SKIP_SECONDS));
        button(ui, left(56.0), &format!("+{SKIP_SECONDS} s"), false, Wish::Skip(SKIP_SECONDS));
        button(ui, left(68.0), "Slower", false, Wish::Speed(-1));
        ui.label(left(54.0), &format!("{}×", self.speed), style.colour(ACCENT));
        button(ui, left(68.0), "Faster", false, Wish::Speed(1));
        if self.has_next_capture {
            button(ui, left(118.0), "Next capture", false, Wish::NextCapture);
        } else if !self.reel.captures.is_empty() {
            ui.label(left(118.0), "Next capture", style.colour(faded(MUTED, 0.6)));
        }

        button(ui, previous, "‹", false, Wish::Follow { backwards: true });
        match &self.following {
            Some(player) => button(ui, name, player, true, Wish::FreeCamera),
            None => button(ui, name, "Free camera", false, Wish::Follow { backwards: false }),
        }
        button(ui, next, "›", false, Wish::Follow { backwards: false });
        button(ui, scores, "Scores", self.shows_scores, Wish::Scores);
        button(ui, leave, self.way_out, false, Wish::Leave);
        wish
    }
}

/// Returns the time that has passed. The game's own clock rounds up, since it counts down.
fn clock(seconds: f32) -> String {
    names::clock(seconds.floor())
}

/// Dragging the picture moves the camera, and the wheel or two fingers zoom.
#[derive(Debug, Default)]
pub struct Gestures {
    /// Where the pointer was in the last frame of a drag.
    grip: Option<Vec2>,
    /// How far apart two fingers were in the last frame.
    span: Option<f32>,
}

impl Gestures {
    pub fn steer(&mut self, ui: &mut Ui, view: &View, camera: &mut Camera) {
        const SLACK: f32 = 6.0;

        let keys = f32::from(ui.pressed(Button::EQUAL)) - f32::from(ui.pressed(Button::MINUS));
        camera.zoom(keys);
        camera.take_zoom(ui);

        let grips = !strip(ui.screen).contains(ui.pointer) && ui.take_press(Button::MOUSE_LEFT);
        self.grip = if grips { Some(ui.pointer) } else { self.grip };
        self.grip.take_if(|_| !ui.is_down(Button::MOUSE_LEFT));
        let span = self.grip.and(ui.fingers.first()).map(|other| other.at.distance(ui.pointer));
        match (self.grip, std::mem::replace(&mut self.span, span).zip(span)) {
            (_, Some((before, now))) => {
                camera.zoom(view.height * (1.0 - before / now.max(1.0)).clamp(-0.5, 0.5));
                self.grip = Some(ui.pointer);
            }
            // A tap, or the first finger of a pinch, does not let go of a player.
            (Some(grip), None) if camera.is_free() || grip.distance(ui.pointer) > SLACK => {
                camera.drag(view.floor_at(grip) - view.floor_at(ui.pointer));
                self.grip = Some(ui.pointer);
            }
            _ => {}
        }
    }
}
