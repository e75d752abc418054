//! The columns of the game list.

use std::cmp::Ordering;

use bv2_wire::master::Access;
use glam::{Vec2, vec2};

use super::listing::Listed;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui, capitalised};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr)]
enum Column {
    Name,
    Map,
    Type,
    #[default]
    Players,
    Ping,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    pub has_pings: bool,
    sorted_by: Column,
    is_reversed: bool,
}

impl Table {
    fn columns(&self, mut row: Rect) -> impl Iterator<Item = (Column, Rect)> + use<> {
        let ping = self.has_pings.then(|| (Column::Ping, row.cut_right(80.0)));
        let [players, kind, map] = [100.0, 160.0, 160.0].map(|width| row.cut_right(width));
        [(Column::Name, row), (Column::Map, map), (Column::Type, kind), (Column::Players, players)]
            .into_iter()
            .chain(ping)
    }

    /// Orders two games by this column. The fullest and the nearest come first.
    pub fn compare(&self, one: &Listed, other: &Listed) -> Ordering {
        let words = |text: &bv2_wire::Text| text.to_string().to_lowercase();
        let ping = |game: &Listed| game.ping_ms.unwrap_or(u16::MAX);
        let order = match self.sorted_by {
            Column::Name => words(&one.row.name).cmp(&words(&other.row.name)),
            Column::Map => words(&one.row.map).cmp(&words(&other.row.map)),
            Column::Type => one.row.game_type.code().cmp(&other.row.game_type.code()),
            Column::Players => other.row.players.cmp(&one.row.players),
            Column::Ping => ping(one).cmp(&ping(other)),
        };
        if self.is_reversed { order.reverse() } else { order }
    }

    pub fn heads(&mut self, ui: &mut Ui, area: Rect) {
        for (column, place) in self.columns(area) {
            let is_sorted = self.sorted_by == column;
            let place = Rect { x: place.x - 8.0, width: place.width - 4.0, ..place };
            if ui.tile(place, false).clicked {
                (self.sorted_by, self.is_reversed) = (column, is_sorted && !self.is_reversed);
            }
            let colour = if is_sorted { ACCENT } else { MUTED };
            ui.label(place.inset(8.0, 0.0), column.into(), Style::LABEL.size(13.0).colour(colour));
            if is_sorted {
                let at = vec2(place.max().x - 13.0, place.centre().y);
                let rise = if self.is_reversed == (column == Column::Players) { 3.0 } else { -3.0 };
                ui.triangle(
                    [vec2(-5.0, rise), vec2(5.0, rise), vec2(0.0, -rise)].map(|it| at + it),
                    ACCENT,
                );
            }
        }
    }

    pub fn row(&self, ui: &mut Ui, area: Rect, Listed { row, ping_ms, .. }: &Listed) {
        for (column, mut place) in self.columns(area) {
            place.cut_right(12.0);
            let (text, colour) = match (column, *ping_ms) {
                (Column::Name, _) => {
                    if row.access == Access::Password {
                        padlock(ui, place.cut_right(24.0).centre());
                    }
                    (Ui::coloured(&row.name), TEXT)
                }
                (Column::Map, _) => (row.map.to_string(), MUTED),
                (Column::Type, _) => (capitalised(row.game_type.label()), MUTED),
                (Column::Players, _) => {
                    let colour = match row.players {
                        0 => MUTED,
                        players if players >= row.max_players => BAD,
                        _ => TEXT,
                    };
                    (format!("{} / {}", row.players, row.max_players), colour)
                }
                (Column::Ping, None) => ("–".into(), MUTED),
                (Column::Ping, Some(ms)) => {
                    (format!("{ms} ms"), [GOOD, ACCENT, BAD][usize::from(ms / 90).min(2)])
                }
            };
            ui.label(place, &text, Style::BODY.colour(colour));
        }
    }
}

fn padlock(ui: &mut Ui, at: Vec2) {
    ui.ring(at - vec2(0.0, 2.5), 4.5, 1.7, ACCENT);
    ui.round(Rect::around(at + vec2(0.0, 2.5), 12.0, 9.0), 2.0, ACCENT);
}
