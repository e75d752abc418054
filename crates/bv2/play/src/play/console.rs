//! The console: a log, and a line to type commands in.

use std::collections::VecDeque;

use glam::Vec2;
use port_host::Button;

use super::command::{PlayerCommand, has_secret};
use super::input::take_press;
use crate::settings::{Action, Bindings};
use crate::ui::palette::*;
use crate::ui::{Field, Rect, Style, Ui};

const LINES_KEPT: usize = 400;
const COMMANDS_KEPT: usize = 50;
const HEIGHT: f32 = 340.0;
const STYLE: Style = Style::BODY.size(13.5);
/// A tab in a line starts a second column here.
const USAGE_WIDTH: f32 = 380.0;
const PAGE_LINES: f32 = 12.0;

#[derive(Debug, Default)]
pub struct Console {
    pub is_open: bool,
    /// The log's lines, newest first like the history.
    log: VecDeque<String>,
    history: VecDeque<String>,
    recalled: Option<usize>,
    line: String,
    /// How many lines the log is scrolled back from the newest.
    scroll: f32,
}

impl Console {
    pub fn print(&mut self, line: String) {
        self.log.push_front(line);
        self.log.truncate(LINES_KEPT);
        if self.scroll >= 1.0 {
            self.scroll += 1.0;
        }
    }

    pub fn complain(&mut self, line: &str) {
        self.print(format!("\x06{line}"));
    }

    pub fn clear(&mut self) {
        self.log.clear();
    }

    pub fn toggle(&mut self, ui: &mut Ui, bindings: &Bindings) {
        if take_press(ui, bindings, Action::Console) || self.is_open && ui.take_back() {
            self.is_open = !self.is_open;
            // The key that opens the console also types a character.
            ui.typed.clear();
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) -> Option<PlayerCommand> {
        if !self.is_open {
            return None;
        }
        let whole = Rect { height: HEIGHT, ..ui.screen };
        ui.fill(whole, [10, 13, 20, 255]);
        ui.fill(Rect { y: whole.height, height: 2.0, ..whole }, ACCENT);
        let mut area = whole.inset(16.0, 10.0);
        let prompt = area.cut_bottom(30.0);
        area.cut_bottom(6.0);
        self.draw_log(ui, area);

        let step = ui.take_step(Vec2::Y);
        if step != 0 {
            self.recall(step < 0);
            // A field that gains the focus puts its caret at the end.
            ui.set_focus(whole);
        }
        ui.set_focus(prompt);
        let field = Field { hint: "Type a command, or help", limit: 200, ..Field::default() };
        if ui.field(prompt, &mut self.line, field) { self.enter() } else { None }
    }

    fn draw_log(&mut self, ui: &mut Ui, mut area: Rect) {
        let pages =
            f32::from(ui.pressed(Button::PAGE_UP)) - f32::from(ui.pressed(Button::PAGE_DOWN));
        let oldest = self.log.len().saturating_sub(1) as f32;
        self.scroll = (self.scroll + 3.0 * ui.wheel + PAGE_LINES * pages).clamp(0.0, oldest);
        for entry in self.log.iter().skip(self.scroll as usize) {
            for line in ui.wrap(entry, area.width, STYLE).iter().rev() {
                if area.height < STYLE.line_height() {
                    return;
                }
                let mut row = area.cut_bottom(STYLE.line_height());
                if let Some((usage, help)) = line.split_once('\t') {
                    ui.label(row.cut_left(USAGE_WIDTH), usage, STYLE);
                    ui.label(row, help, STYLE);
                } else {
                    ui.label(row, line, STYLE);
                }
            }
        }
    }

    fn recall(&mut self, older: bool) {
        self.recalled = match self.recalled {
            Some(at) if !older => at.checked_sub(1),
            None if !older => return,
            at => Some(at.map_or(0, |at| at + 1)).filter(|&it| it < self.history.len()).or(at),
        };
        self.line = self.recalled.map_or(String::new(), |at| self.history[at].clone());
    }

    fn enter(&mut self) -> Option<PlayerCommand> {
        let line = std::mem::take(&mut self.line);
        (self.recalled, self.scroll) = (None, 0.0);
        let word = line.split_whitespace().next()?;
        if has_secret(&line) {
            self.print(format!("\x03> {word} …"));
        } else {
            self.print(format!("\x03> {line}"));
            self.history.retain(|earlier| *earlier != line);
            self.history.push_front(line.clone());
            self.history.truncate(COMMANDS_KEPT);
        }
        PlayerCommand::parse(&line).inspect_err(|why| self.complain(why)).ok()
    }
}
