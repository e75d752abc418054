//! The first screen.

use glam::{Vec2, vec2};

use super::browser::Browser;
use super::host::{Host, quick_game};
use super::join::Join;
use super::profile::Profile;
use super::{BUTTON_WIDTH, Options, footer};
use crate::account::Account;
use crate::editor::Editor;
use crate::play::Play;
use crate::screen::{Context, Next, Screen};
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

type Entry = (&'static str, fn(&mut Context) -> Next);

const ENTRIES: [Entry; 6] = [
    ("Game Browser", |context| Next::open(Browser::new(context))),
    ("Join by address", |context| Next::open(Join::by_address(&context.settings))),
    ("Host a game", |context| Next::open(Host::new(context))),
    ("Profile", |context| Next::open(Profile::new(context))),
    ("Map editor", |context| Next::open(Editor::new(context))),
    ("Options", |_| Next::open(Options::default())),
];

/// The main menu, which lies at the bottom of the stack of screens.
#[derive(Debug, Default)]
pub struct Title {
    /// The button that led away, which has the focus on the way back.
    left_by: Option<Rect>,
}

impl Screen for Title {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        if let Some(notice) = &context.settings.notice {
            if show_notice(ui, notice) {
                context.settings.notice = None;
            }
            return Next::Stay;
        }
        // A compact screen has no room for one column of buttons, and takes two.
        let (mut column, across) = match ui.is_compact() {
            true => (Rect::new(32.0, 166.0, 340.0, 0.0), 2),
            false => (Rect::new(64.0, 204.0, 262.0, 0.0), 1),
        };
        let (dark, clear, edge) = (faded(PANEL, 0.97), faded(PANEL, 0.0), column.max().x + 4.0);
        ui.fill(Rect { width: edge, ..ui.screen }, dark);
        ui.shade(Rect { x: edge, width: 260.0, ..ui.screen }, [dark, clear, clear, dark]);
        wordmark(ui, column.min() - vec2(6.0, 112.0));
        let style = Style::BODY.size(18.0).colour(MUTED);
        ui.text(column.min() - vec2(0.0, 38.0), "Plays Babo Violent 2", style);
        let who = match context.account.as_ref().and_then(Account::name) {
            Some(name) => format!("Signed in as {name}"),
            None => format!("Playing as {}", Ui::coloured(&context.settings.player_name())),
        };
        let corner = ui.screen.max() - vec2(24.0, 24.0);
        ui.text(corner, &who, Style::LABEL.right().shadowed());

        if let Some(area) = self.left_by.take() {
            ui.prefer(area);
        }
        let mut next = Next::Stay;
        if ui.main_button(column.row(48.0), "Quick game against bots") {
            let destination = quick_game(&mut context.dice);
            next = Next::open(Play::start(context, destination));
        }
        column.cut_top(6.0);
        let exit = context.launch.exit.map(|exit| -> Entry { (exit.label(), |_| Next::Quit) });
        let places = std::iter::repeat_with(|| column.row(36.0)).flat_map(|row| match across {
            1 => vec![row],
            _ => row.columns::<2>(8.0).into(),
        });
        for ((text, open), area) in ENTRIES.into_iter().chain(exit).zip(places) {
            if ui.button(area, text) {
                (self.left_by, next) = (Some(area), open(context));
            }
        }
        next
    }
}

/// Draws the game's name, whose "o" is a babo that rolls on the spot.
fn wordmark(ui: &mut Ui, mut pen: Vec2) {
    const RADIUS: f32 = 27.0;
    let style = Style::LABEL.size(92.0);
    pen.x += ui.text(pen, "rej", style);
    let centre = pen + vec2(RADIUS + 3.0, 7.5);
    ui.disc(centre, RADIUS, mix(ACCENT, RED, 0.45));
    ui.disc(centre - 2.0, RADIUS - 3.0, ACCENT);
    for spot in 0..3 {
        let (sin, cos) =
            libm::sincosf(ui.seconds * 1.2 + spot as f32 * std::f32::consts::TAU / 3.0);
        ui.disc(centre + vec2(cos, sin) * 13.5, 5.5, INK);
    }
    ui.text(pen + vec2(2.0 * RADIUS + 5.0, 0.0), "in", style);
}

/// Shows a notice, and returns true once it has been read.
fn show_notice(ui: &mut Ui, notice: &str) -> bool {
    let lines = ui.wrap(notice, 548.0, Style::BODY).len() as f32;
    let mut area = ui.dialog("Your settings", 600.0, 150.0 + lines * Style::BODY.line_height());
    let mut footer = footer(&mut area);
    ui.paragraph(area, notice, Style::BODY);
    ui.main_button(footer.cut_right(BUTTON_WIDTH), "OK") | ui.take_back()
}
