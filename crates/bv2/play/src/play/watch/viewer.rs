//! A demo on show: how time passes in it, and where the watcher looks.

use bv2_game::TICKS_PER_SECOND;

use super::controls::{self, Gestures, Panel, SPEEDS, Wish};
use super::projector::Projector;
use super::reel::{Capture, Reel};
use super::{ViewerState, Viewing, loading};
use crate::play::camera::Camera;
use crate::play::input::{self, Input};
use crate::play::{names, scoreboard};
use crate::screen::Context;
use crate::settings::{Action, Bindings};
use crate::ui::{SCREEN, Ui};

/// The replay's steps in a frame. They must leave time for the picture, if there is one yet.
const STEPS_WHILE_SHOWING: u32 = 5_000;
const STEPS_WHILE_WAITING: u32 = 20_000;
/// A jump to a capture lands this long before it.
const RUN_UP_TICKS: usize = 5 * TICKS_PER_SECOND as usize;
/// A longer frame means that the window was hidden, and the demo has waited.
const LONGEST_FRAME_SECONDS: f32 = 0.5;
/// Any faster, and the sounds are only noise.
const FASTEST_WITH_SOUND: f32 = 2.0;

/// A place to go to as soon as the reel has been read that far.
#[derive(Debug, Clone, Copy)]
enum Goal {
    Seconds(u32),
    NextCapture,
}

#[derive(Debug)]
pub struct Viewer {
    reel: Reel,
    projector: Projector,
    goal: Option<Goal>,
    /// How far the picture is from the tick before the projector's to that one.
    fraction: f32,
    speed: f32,
    is_paused: bool,
    shows_scores: bool,
    camera: Camera,
    input: Input,
    gestures: Gestures,
}

impl Viewer {
    pub fn new(file: Vec<u8>, start_seconds: u32, seed: u64) -> Result<Self, String> {
        let reel = Reel::new(file).map_err(|why| why.to_string())?;
        let (projector, mut camera) = (Projector::new(&reel, seed), Camera::default());
        camera.tick(&projector.client, glam::Vec2::ZERO);
        Ok(Self {
            reel,
            projector,
            goal: Some(Goal::Seconds(start_seconds)),
            fraction: 1.0,
            speed: 1.0,
            is_paused: false,
            shows_scores: false,
            camera,
            input: Input::default(),
            gestures: Gestures::default(),
        })
    }

    /// Moves the camera, which runs on the watcher's time and not on the demo's.
    pub fn tick(&mut self, context: &mut Context) {
        self.camera.haste = if self.is_paused { 0 } else { self.speed as u8 };
        self.camera.tick(&self.projector.client, self.input.take_controls(None).movement);
        let view = self.camera.view(1.0, &context.settings, SCREEN);
        // The ticks go on in a hidden window, where the demo waits for its frames.
        if self.state() == ViewerState::Playing && !self.input.is_stale() {
            context.sounds.tick(&self.projector.client, &view);
        } else {
            context.sounds.stand_still();
        }
    }

    /// Takes input and draws, and returns whether the watcher leaves. It fails if the demo turns
    /// out to have nothing to show.
    pub fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Result<bool, String> {
        self.reel.read(if self.goal.is_some() { STEPS_WHILE_WAITING } else { STEPS_WHILE_SHOWING });
        if self.reel.is_complete() && self.reel.ticks.is_empty() {
            return Err(self.reel.flaw.take().unwrap_or_else(|| "nobody plays in it".into()));
        }
        self.pursue_goal(context);
        if self.goal.is_some() {
            let read = names::clock(self.reel.seconds_at(self.reel.last_tick()));
            return Ok(loading(ui, &format!("{read} so far")));
        }
        self.pass_time(context, ui);

        let view = self.camera.view(context.tick_fraction, &context.settings, ui.screen);
        // The player's own buttons could clash with the viewer's keys.
        let bindings = Bindings::default();
        self.input.sample(ui, &bindings, &view, false);
        let shows_scores = self.shows_scores || input::is_down(ui, &bindings, Action::Scores);
        let map = shows_scores.then(|| self.reel.map.name().to_string());
        self.projector.draw(context, ui, view, self.fraction, map.as_deref());

        let panel = Panel {
            reel: &self.reel,
            tick: self.projector.tick,
            state: self.state(),
            speed: self.speed,
            following: self.following(),
            shows_scores: self.shows_scores,
            has_next_capture: self.next_capture().is_some(),
            way_out: controls::way_out(context.launch.exit),
        };
        let wish = controls::by_key(ui).or(panel.frame(ui));
        self.gestures.steer(ui, &view, &mut self.camera);
        Ok(wish.is_some_and(|wish| self.grant(context, wish)))
    }

    fn pursue_goal(&mut self, context: &mut Context) {
        let tick = match self.goal {
            None => return,
            Some(Goal::Seconds(seconds)) => self.reel.tick_at(seconds).filter(|&tick| {
                self.reel.is_complete() || tick + 2 * RUN_UP_TICKS < self.reel.ticks.len()
            }),
            Some(Goal::NextCapture) => self.next_capture().map(run_up_to),
        };
        self.goal.take_if(|_| tick.is_some() || self.reel.is_complete());
        let Some(tick) = tick else { return };
        self.seek(context, tick);
        // Whoever comes for a capture wants to see who makes it.
        let is_near = |it: &&Capture| (tick..tick + 2 * RUN_UP_TICKS).contains(&it.tick);
        let near = || self.reel.captures.iter().filter(is_near);
        if let Some(capture) = near().find(|it| run_up_to(it) == tick).or(near().next()) {
            self.camera.follow(Some(capture.by));
        }
    }

    fn next_capture(&self) -> Option<&Capture> {
        self.reel.captures.iter().find(|capture| run_up_to(capture) > self.projector.tick)
    }

    fn pass_time(&mut self, context: &mut Context, ui: &Ui) {
        // The picture stays with a finger that holds the timeline.
        if self.state() != ViewerState::Playing || controls::holds_timeline(ui) {
            return;
        }
        let seconds = ui.frame_seconds.min(LONGEST_FRAME_SECONDS) * self.speed;
        self.fraction += seconds * TICKS_PER_SECOND as f32;
        while self.fraction > 1.0 && self.projector.tick < self.reel.last_tick() {
            let sounds = (self.speed <= FASTEST_WITH_SOUND).then_some(&mut context.sounds);
            self.projector.advance(&self.reel, sounds);
            self.fraction -= 1.0;
        }
        self.fraction = self.fraction.min(1.0);
        self.shows_scores |= self.state() == ViewerState::Ended;
    }

    fn seek(&mut self, context: &mut Context, tick: usize) {
        let had_ended = self.state() == ViewerState::Ended;
        self.projector.jump(&self.reel, tick.min(self.reel.last_tick()));
        self.fraction = 1.0;
        self.shows_scores = self.shows_scores && !had_ended || self.state() == ViewerState::Ended;
        context.sounds.leave_game();
        context.sounds.stand_still();
    }

    /// Does what the watcher asks, and returns whether that is to leave.
    fn grant(&mut self, context: &mut Context, wish: Wish) -> bool {
        let now = self.projector.tick;
        match wish {
            Wish::Leave => return true,
            Wish::PlayOrPause if self.state() == ViewerState::Ended => {
                self.is_paused = false;
                self.seek(context, 0);
            }
            Wish::PlayOrPause => self.is_paused ^= true,
            Wish::Go(tick) => self.seek(context, tick),
            Wish::Skip(seconds) => {
                self.seek(context, now.saturating_add_signed(seconds * TICKS_PER_SECOND as isize));
            }
            Wish::Step(ticks) if ticks > 0 && now < self.reel.last_tick() => {
                (self.is_paused, self.fraction) = (true, 1.0);
                self.projector.advance(&self.reel, None);
            }
            Wish::Step(ticks) => {
                self.is_paused = true;
                self.seek(context, now.saturating_add_signed(ticks));
            }
            Wish::NextCapture => {
                self.goal = Some(Goal::NextCapture);
                self.pursue_goal(context);
            }
            Wish::Speed(steps) => {
                let at = SPEEDS.iter().position(|&speed| speed == self.speed).unwrap_or(0);
                self.speed = SPEEDS[at.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
            }
            Wish::Follow { backwards } => {
                self.camera.follow_another(&self.projector.client, backwards);
            }
            Wish::FreeCamera => self.camera.follow(None),
            Wish::Scores => self.shows_scores ^= true,
        }
        false
    }

    fn state(&self) -> ViewerState {
        if self.goal.is_some() {
            ViewerState::Loading
        } else if self.reel.is_complete() && self.projector.tick == self.reel.last_tick() {
            ViewerState::Ended
        } else if self.is_paused {
            ViewerState::Paused
        } else {
            ViewerState::Playing
        }
    }

    fn following(&self) -> Option<String> {
        self.camera.followed(&self.projector.client).map(names::plain)
    }

    pub fn viewing(&self) -> Viewing {
        let reel = &self.reel;
        Viewing {
            state: self.state(),
            seconds: reel.seconds_at(self.projector.tick),
            end_seconds: reel.is_complete().then(|| reel.seconds_at(reel.last_tick())),
            speed: self.speed,
            scores: scoreboard::team_points(self.projector.client.world()),
            captures: reel.captures.iter().map(|capture| reel.seconds_at(capture.tick)).collect(),
            following: self.following(),
            problem: reel.flaw.clone(),
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        self.projector.stage.close(&mut context.gl);
        context.sounds.leave_game();
    }
}

/// Returns the tick at which a jump to a capture lands. It is never the first, from which the
/// capture must still count as the next.
fn run_up_to(capture: &Capture) -> usize {
    capture.tick.saturating_sub(RUN_UP_TICKS).max(1)
}
