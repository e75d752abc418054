//! The left of the screen: what was said, and the vote.

use super::{Hud, MARGIN};
use crate::play::chat;
use crate::play::vote::{self, Voting};
use crate::settings::Action;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const LINE_SECONDS: f32 = 9.0;
const LINE_HEIGHT: f32 = 20.0;
const STYLE: Style = Style::BODY.size(13.5);

pub fn vote_panel(screen: Rect) -> Rect {
    Rect::new(MARGIN, 0.27 * screen.height, (0.3 * screen.width).min(270.0), vote::PANEL_HEIGHT)
}

impl Hud<'_> {
    /// Draws the chat and the vote. Older lines come back while the player is typing.
    pub fn draw_talk(&self, ui: &mut Ui, voting: &Voting, is_typing: bool) {
        let mut line = chat::line(ui.screen);
        let (seconds, rows, bottom) = match is_typing {
            true => (f32::MAX, 10, line.y - 4.0),
            false => (LINE_SECONDS, if ui.is_compact() { 3 } else { 6 }, line.max().y),
        };
        if ui.uses_touch && !is_typing {
            // The left thumb would hide them.
            line.x += 136.0;
        }
        let wrapped = self.news.lines.within(seconds).flat_map(|(text, left)| {
            let lines = ui.wrap(text, line.width - 16.0, STYLE);
            lines.into_iter().rev().map(move |line| (line, left))
        });
        let mut column = Rect { y: 0.0, height: bottom, ..line };
        for (line, left) in wrapped.take(rows).collect::<Vec<_>>() {
            let row = column.cut_bottom(LINE_HEIGHT).cut_left(ui.width_of(&line, STYLE) + 16.0);
            column.cut_bottom(1.0);
            ui.round(row, 5.0, faded(PANEL, 0.8 * left.min(1.0)));
            ui.label(row.inset(7.0, 0.0), &line, STYLE.colour(faded(TEXT, left)));
        }
        let panel = vote_panel(ui.screen);
        if voting.draw(ui, panel, self.world) && voting.may_vote && !ui.uses_touch {
            for (place, action) in
                vote::ballots(panel).into_iter().zip([Action::VoteYes, Action::VoteNo])
            {
                ui.label(
                    place.inset(9.0, 0.0),
                    &self.button(action),
                    Style::LABEL.size(12.0).right(),
                );
            }
        }
    }
}
