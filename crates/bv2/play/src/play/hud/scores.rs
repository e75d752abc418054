//! The top of the screen: the clock, who leads, the flags and the latest kills.

use bv2_wire::{Flag, FlagState, GameType};
use glam::vec2;

use super::{Hud, MARGIN, RADIUS, flag_icon};
use crate::play::names;
use crate::play::news::Kill;
use crate::play::scoreboard::{points, ranking, team_points};
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const FIGURE: Style = Style::LABEL.size(21.0).centred();
const CAPTION: Style = Style::BODY.size(10.5).centred();
const KILL_SECONDS: f32 = 6.0;
const HEADLINE_SECONDS: f32 = 3.0;
const HURRY_SECONDS: f32 = 30.0;

fn clock(screen: Rect) -> Rect {
    Rect::new(screen.centre().x - 44.0, MARGIN, 88.0, 44.0)
}

/// Returns a place to the left of the clock for side 0, and to the right for side 1.
fn beside(screen: Rect, side: usize, distance: f32, width: f32) -> Rect {
    let clock = clock(screen);
    let offset = (clock.width + width) / 2.0 + distance;
    Rect::around(clock.centre() + vec2([-offset, offset][side], 0.0), width, clock.height)
}

fn plaque(
    ui: &mut Ui,
    area: Rect,
    ground: Colour,
    (figure, colour): (&str, Colour),
    caption: &str,
) {
    ui.round(area, RADIUS, ground);
    let mut inside = area.inset(4.0, 3.0);
    ui.label(inside.cut_bottom(14.0), caption, CAPTION.colour(faded(TEXT, 0.85)));
    ui.label(inside, figure, FIGURE.colour(colour));
}

impl Hud<'_> {
    pub(super) fn draw_scores(&self, ui: &mut Ui) {
        self.draw_clock(ui);
        if !self.world.game_type.has_teams() {
            return self.draw_rivals(ui);
        }
        for (flag, points) in Flag::ALL.into_iter().zip(team_points(self.world)) {
            let (team, area) = (flag.team(), beside(ui.screen, flag.index(), 4.0, 70.0));
            let ground = faded(mix(names::team_colour(team), INK, 0.3), 0.85);
            let caption = if self.me.team == team { "Your team" } else { names::team(team) };
            plaque(ui, area, ground, (&points.to_string(), TEXT), caption);
            if self.world.game_type == GameType::CaptureTheFlag {
                self.draw_flag_state(ui, flag);
            }
        }
    }

    fn draw_clock(&self, ui: &mut Ui) {
        let (world, variables) = (self.world, &self.world.variables);
        let in_rounds = world.game_type == GameType::Champion && variables.round_time_limit > 0.0;
        let game = (variables.game_time_limit > 0.0).then_some(world.game_seconds_left);
        let (seconds, caption) = match (in_rounds, game) {
            (true, Some(game)) => {
                (Some(world.round_seconds_left), format!("Game {}", names::clock(game)))
            }
            (true, None) => (Some(world.round_seconds_left), "Round".to_owned()),
            (false, _) => {
                (game, names::limit(world).map_or(String::new(), |it| format!("First to {it}")))
            }
        };
        let colour = if seconds.is_some_and(|it| it < HURRY_SECONDS) { BAD } else { TEXT };
        plaque(
            ui,
            clock(ui.screen),
            GLASS,
            (&seconds.map_or("–:––".into(), names::clock), colour),
            &caption,
        );
    }

    /// Draws the scores of the player and the best of the others, or for a spectator the best two.
    fn draw_rivals(&self, ui: &mut Ui) {
        let ranking = ranking(self.world);
        let rank = ranking.iter().position(|player| self.is_me(player));
        let other = usize::from(rank.unwrap_or(0) == 0);
        for (side, at) in [rank.unwrap_or(0), other].into_iter().enumerate() {
            let Some(player) = ranking.get(at) else { continue };
            let (caption, colour) = match rank == Some(at) {
                true => (format!("You, {} of {}", at + 1, ranking.len()), ACCENT),
                false => (names::plain(player), TEXT),
            };
            let figure = points(player, self.world).to_string();
            plaque(ui, beside(ui.screen, side, 4.0, 88.0), GLASS, (&figure, colour), &caption);
        }
    }

    fn draw_flag_state(&self, ui: &mut Ui, flag: Flag) {
        let (mut area, colour) =
            (beside(ui.screen, flag.index(), 78.0, 54.0), names::team_colour(flag.team()));
        let blink = 0.65 + 0.35 * libm::sinf(ui.seconds * 8.0);
        let (caption, tint, strength) = match self.world.flags[flag.index()].state {
            FlagState::Home | FlagState::Awarded => ("Home", TEXT, 1.0),
            FlagState::Dropped => ("Dropped", ACCENT, blink),
            FlagState::Carried(_) => ("Taken", ACCENT, blink),
        };
        ui.round(area, RADIUS, GLASS);
        ui.label(area.cut_bottom(20.0), caption, CAPTION.colour(tint));
        flag_icon(ui, area.centre() + vec2(0.0, 3.0), 18.0, faded(colour, strength));
    }

    pub(super) fn draw_kills(&self, ui: &mut Ui) {
        const NAME_WIDTH: f32 = 112.0;

        let (mut column, is_tight) =
            (ui.screen.inset(MARGIN, MARGIN), ui.uses_touch || ui.is_compact());
        // The top row is taken there, by the scores or by the touch screen's buttons.
        column.cut_top(if is_tight { 50.0 } else { 0.0 });
        for (Kill { killer, means, victim, involves_me }, left) in
            self.news.kills.within(KILL_SECONDS).take(if ui.is_compact() { 1 } else { 6 })
        {
            let strength = left * 2.0;
            let name = Style::LABEL.size(13.0).colour(faded(TEXT, strength));
            let note = Style::NOTE.size(11.5).colour(faded(mix(MUTED, TEXT, 0.4), strength));
            let parts = [(killer.as_str(), name), (*means, note), (victim.as_str(), name)];
            let widths = parts.map(|(text, style)| match ui.width_of(text, style) {
                0.0 => 0.0,
                width => width.min(NAME_WIDTH) + 8.0,
            });
            let mut row = column.cut_top(24.0).cut_right(widths.iter().sum::<f32>() + 12.0);
            column.cut_top(3.0);
            ui.round(row, 6.0, faded(GLASS, strength));
            if *involves_me {
                ui.outline(row, 6.0, 1.0, faded(ACCENT, strength));
            }
            row.cut_left(6.0);
            for ((text, style), width) in parts.into_iter().zip(widths) {
                ui.label(row.cut_left(width).inset(3.5, 0.0), text, style.centred());
            }
        }
    }

    pub(super) fn draw_headlines(&self, ui: &mut Ui) {
        let mut banner = |y: f32, text: &str, size: f32, colour: Colour, strength: f32| {
            let style = Style::LABEL.size(size).centred().colour(faded(colour, strength));
            let width = ui.width_of(text, style) + 30.0;
            let area = Rect::around(vec2(ui.screen.centre().x, y), width, size + 16.0);
            ui.round(area, RADIUS, faded(PANEL, 0.85 * strength.min(1.0)));
            ui.label(area, text, style);
        };
        for ((text, colour), left) in self.news.headline.within(HEADLINE_SECONDS) {
            banner(110.0, text, 21.0, mix(*colour, TEXT, 0.15), left * 3.0);
        }
        for (text, left) in self.news.triumph.within(2.0) {
            banner(150.0, text, 15.0, TEXT, left * 3.0);
        }
    }
}
