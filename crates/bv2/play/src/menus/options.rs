//! Sound, view, quick messages and controls.

mod controls;

use port_host::Button;

use self::controls::Controls;
use super::{back_button, footer};
use crate::screen::{Context, Next, Screen};
use crate::settings::{MESSAGE_LENGTH, Settings};
use crate::ui::palette::{ACCENT, PANEL};
use crate::ui::{Field, ROW, Rect, Style, Ui};

const PAGES: [&str; 3] = ["Sound and view", "Quick messages", "Controls"];

/// The options screen, which can be opened from a game too.
#[derive(Debug, Default)]
pub struct Options {
    page: usize,
    controls: Controls,
    is_over_game: bool,
}

impl Options {
    /// Opens the options on a plain ground, so that no second match runs behind them.
    pub fn over_game() -> Self {
        Self { is_over_game: true, ..Self::default() }
    }

    fn choose_page(&mut self, ui: &mut Ui, area: Rect) {
        let (tabs, count) = (area.columns::<3>(8.0), PAGES.len());
        for (button, step) in
            [(Button::PAD_LEFT_SHOULDER, count - 1), (Button::PAD_RIGHT_SHOULDER, 1)]
        {
            if ui.take_press(button) {
                self.page = (self.page + step) % count;
                ui.set_focus(tabs[self.page]);
            }
        }
        ui.prefer(tabs[self.page]);
        for (page, tab) in tabs.into_iter().enumerate() {
            if ui.option(tab, PAGES[page], self.page == page) {
                self.page = page;
            }
        }
    }
}

impl Screen for Options {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let settings = &mut context.settings;
        if self.is_over_game {
            ui.fill(ui.screen, PANEL);
        }
        if self.controls.ask(ui, &mut settings.bindings) {
            return Next::Stay;
        }
        let mut area = ui.dialog("Options", 920.0, 510.0);
        let mut footer = footer(&mut area);
        self.choose_page(ui, area.row(ROW));
        area.cut_top(6.0);
        let is_done = back_button(ui, &mut footer);
        match self.page {
            0 => sound_and_view(ui, area, settings),
            1 => quick_messages(ui, area, &mut settings.quick_messages),
            _ => self.controls.show(ui, area, footer, &mut settings.bindings),
        }
        if is_done { Next::Back } else { Next::Stay }
    }

    fn is_opaque(&self) -> bool {
        self.is_over_game
    }
}

fn section(ui: &mut Ui, area: &mut Rect, text: &str) {
    ui.label(area.cut_top(26.0), text, Style::LABEL.size(13.0).colour(ACCENT));
}

fn sound_and_view(ui: &mut Ui, area: Rect, settings: &mut Settings) {
    let percent = |text: &str, part: f32| format!("{text}  {:.0}%", part * 100.0);
    let [mut sound, mut view] = area.columns(24.0);
    section(ui, &mut sound, "Sound");
    ui.slider(sound.row(ROW), &percent("Volume", settings.volume), &mut settings.volume);
    ui.slider(sound.row(ROW), &percent("Music", settings.music_volume), &mut settings.music_volume);
    section(ui, &mut view, "View");
    ui.toggle(view.row(ROW), "Tilt the view to show the walls' sides", &mut settings.tilted_view);
    ui.toggle(view.row(ROW), "Shake the view at explosions", &mut settings.screen_shake);
    ui.toggle(view.row(ROW), "Show players' names", &mut settings.show_names);
    ui.toggle(view.row(ROW), "Show the frame rate", &mut settings.show_frame_rate);
}

fn quick_messages(ui: &mut Ui, mut area: Rect, messages: &mut [String; 10]) {
    ui.label(area.cut_bottom(24.0), "In a game, a number key says its message.", Style::NOTE);
    let (mut columns, height) = (area.columns::<2>(24.0), ((area.height - 58.0) / 5.0).min(40.0));
    section(ui, &mut columns[0], "To everybody");
    section(ui, &mut columns[1], "To your team");
    for (at, message) in messages.iter_mut().enumerate() {
        let mut row = columns[at / 5].row(height);
        ui.label(row.cut_left(24.0), &((at + 1) % 10).to_string(), Style::LABEL);
        ui.game_field(
            row,
            message,
            Field { hint: "Nothing", limit: MESSAGE_LENGTH, is_secret: false },
        );
    }
}
