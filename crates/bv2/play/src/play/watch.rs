//! Watching a demo.
//!
//! The demo is replayed once, ahead of the picture, onto a `Reel`. A `Projector` shows any moment of
//! that, and a `Viewer` adds the camera and the controls. [`Watch`] fetches the file, and says why
//! one cannot be shown.

mod controls;
mod projector;
mod reel;
mod viewer;

use serde::Serialize;

use self::viewer::Viewer;
use super::{dialogs, names};
use crate::launch::{DemoSource, Screening};
use crate::screen::{Context, Next, Screen};
use crate::ui::{ROW, Style, Ui};
use crate::web::{Answer, Exchange, Request};

/// The largest demo that can be watched.
pub const MOST_DEMO_BYTES: usize = 128 << 20;

/// The screen of a demo.
#[derive(Debug)]
pub struct Watch {
    state: State,
    start_seconds: u32,
}

#[derive(Debug)]
enum State {
    Fetching(Box<dyn Exchange>),
    Showing(Box<Viewer>),
    Failed(String),
}

/// What the viewer of a demo is showing. A browser's page carries it as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Viewing {
    /// What the viewer is doing.
    pub state: ViewerState,
    /// The position, in the match's own played time.
    pub seconds: f32,
    /// The last position, once the whole demo has been read.
    pub end_seconds: Option<f32>,
    /// How many seconds of the match pass in one.
    pub speed: f32,
    /// The blue team's points at this position, and the red team's.
    pub scores: [i16; 2],
    /// The position of each capture that has been read so far.
    pub captures: Vec<f32>,
    /// The name of the player whom the camera follows.
    pub following: Option<String>,
    /// Why the demo cannot be shown, or not to its end.
    pub problem: Option<String>,
}

/// What the viewer of a demo is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ViewerState {
    /// The position that was asked for has not been read yet.
    #[default]
    Loading,
    /// Time passes.
    Playing,
    /// Time stands still.
    Paused,
    /// The last moment is on show.
    Ended,
    /// There is nothing to show.
    Failed,
}

impl Watch {
    /// Opens the demo, or begins to fetch it. A failure is shown on this screen, not returned.
    pub fn start(context: &mut Context, Screening { source, start_seconds }: Screening) -> Self {
        let state = match (source, &context.launch.web) {
            (DemoSource::File(file), _) => State::opening(context, Ok(file), start_seconds),
            (DemoSource::Url(url), Some(web)) => {
                let request = Request { url, json: None, token: None, most_bytes: MOST_DEMO_BYTES };
                State::Fetching(web.send(request))
            }
            (DemoSource::Url(_), None) => State::Failed("this client cannot download it".into()),
        };
        Self { state, start_seconds }
    }
}

impl State {
    fn opening(context: &mut Context, file: Result<Vec<u8>, String>, start_seconds: u32) -> Self {
        let viewer = file.and_then(|file| Viewer::new(file, start_seconds, context.dice.seed()));
        viewer.map_or_else(Self::Failed, |viewer| Self::Showing(Box::new(viewer)))
    }
}

impl Screen for Watch {
    fn tick(&mut self, context: &mut Context) {
        if let State::Showing(viewer) = &mut self.state {
            viewer.tick(context);
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        if let State::Fetching(exchange) = &mut self.state
            && let Some(answer) = exchange.poll()
        {
            let file = answer.and_then(Answer::accepted);
            self.state = State::opening(context, file, self.start_seconds);
        }
        let way_out = controls::way_out(context.launch.exit);
        let leaves = match &mut self.state {
            State::Fetching(_) => loading(ui, "Downloading"),
            State::Failed(why) => explain(ui, why, way_out),
            State::Showing(viewer) => viewer.frame(context, ui).unwrap_or_else(|why| {
                self.state = State::Failed(why);
                false
            }),
        };
        if leaves { Next::Quit } else { Next::Stay }
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn viewing(&self) -> Option<Viewing> {
        Some(match &self.state {
            State::Fetching(_) => Viewing::default(),
            State::Showing(viewer) => viewer.viewing(),
            State::Failed(why) => {
                let (state, problem) = (ViewerState::Failed, Some(why.clone()));
                Viewing { state, problem, ..Viewing::default() }
            }
        })
    }

    fn close(&mut self, context: &mut Context) {
        if let State::Showing(viewer) = &mut self.state {
            viewer.close(context);
        }
    }
}

/// Shows the wait for a demo, and returns true if the watcher gives up.
fn loading(ui: &mut Ui, detail: &str) -> bool {
    dialogs::backdrop(ui);
    dialogs::wait(ui, "Loading the demo", detail) || ui.take_back()
}

/// Shows why there is no demo, and returns true once the watcher leaves.
fn explain(ui: &mut Ui, why: &str, way_out: &str) -> bool {
    dialogs::backdrop(ui);
    let mut area = ui.dialog("This demo cannot be played", 560.0, 220.0);
    let button = area.cut_bottom(ROW + 4.0).cut_right(150.0);
    ui.clipped(area, |ui| ui.paragraph(area, &names::sentence(why), Style::BODY));
    ui.main_button(button, way_out) || ui.take_back()
}
