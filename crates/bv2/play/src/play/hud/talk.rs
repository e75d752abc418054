//! The left of the screen: what was said, and the vote.

use glam::vec2;

use super::{Hud, MARGIN, RADIUS, bar};
use crate::play::vote::{VOTE_SECONDS, Voting, question};
use crate::play::{chat, names};
use crate::settings::Action;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const LINE_SECONDS: f32 = 9.0;
const LINE_HEIGHT: f32 = 20.0;
const STYLE: Style = Style::BODY.size(13.5);

impl Hud<'_> {
    /// Draws the chat and the vote. Older lines come back while the player is typing.
    pub fn draw_talk(&self, ui: &mut Ui, voting: &Voting, is_typing: bool) {
        let (seconds, rows, bottom) = match is_typing {
            true => (f32::MAX, 10, chat::LINE.y - 4.0),
            false => (LINE_SECONDS, 6, chat::LINE.max().y),
        };
        let wrapped = self.news.lines.within(seconds).flat_map(|(text, left)| {
            let lines = ui.wrap(text, chat::LINE.width - 16.0, STYLE);
            lines.into_iter().rev().map(move |line| (line, left))
        });
        let mut column = Rect { y: 0.0, height: bottom, ..chat::LINE };
        for (line, left) in wrapped.take(rows).collect::<Vec<_>>() {
            let row = column.cut_bottom(LINE_HEIGHT).cut_left(ui.width_of(&line, STYLE) + 16.0);
            column.cut_bottom(1.0);
            ui.round(row, 5.0, faded(PANEL, 0.8 * left.min(1.0)));
            ui.label(row.inset(7.0, 0.0), &line, STYLE.colour(faded(TEXT, left)));
        }
        self.draw_vote(ui, voting);
    }

    fn draw_vote(&self, ui: &mut Ui, voting: &Voting) {
        let Some(vote) = &self.world.vote else { return };
        let panel = Rect::new(MARGIN, 164.0, 270.0, 100.0);
        ui.round(panel, RADIUS, PANEL);
        let mut area = panel.inset(12.0, 9.0);
        let caller = self.world.player(vote.caller).map_or("Somebody".into(), names::plain);
        ui.label(area.cut_top(18.0), &format!("{caller} calls a vote"), Style::NOTE);
        ui.label(area.cut_top(24.0), &question(&vote.command, self.world), Style::LABEL.size(14.0));
        let track = area.cut_bottom(3.0);
        bar(ui, track, 1.0 - voting.age_seconds / VOTE_SECONDS, ACCENT);

        let sides =
            [(Action::VoteYes, "Yes", vote.yes, GOOD), (Action::VoteNo, "No", vote.no, BAD)];
        for (place, (action, word, count, colour)) in area.columns::<2>(8.0).into_iter().zip(sides)
        {
            let (place, text) =
                (place.inset(0.0, 6.0).moved(vec2(0.0, -2.0)), format!("{word}  {count}"));
            ui.round(place, 5.0, faded(colour, 0.16));
            ui.label(place.inset(9.0, 0.0), &text, Style::LABEL.size(13.5).colour(colour));
            if voting.may_vote {
                ui.label(
                    place.inset(9.0, 0.0),
                    &self.button(action),
                    Style::LABEL.size(12.0).right(),
                );
            }
        }
    }
}
