//! Rows that scroll.

use glam::Vec2;
use port_host::Button;

use super::palette::*;
use super::widgets::RADIUS;
use super::{Rect, Ui};

/// What a list remembers between frames.
#[derive(Debug, Default)]
pub struct List {
    /// The selected row's index. [`Ui::list`] pulls it back if there are fewer rows.
    pub selected: usize,
    scroll: f32,
    last_click: Option<f32>,
}

impl Ui {
    /// Shows rows that scroll, and returns whether the selected one was double-clicked or entered.
    pub fn list(
        &mut self,
        area: Rect,
        list: &mut List,
        rows: usize,
        row_height: f32,
        mut draw_row: impl FnMut(&mut Self, Rect, usize),
    ) -> bool {
        self.round(area, RADIUS, WELL);
        if rows == 0 {
            return false;
        }
        let (response, inside) = (self.interact(area), area.inset(4.0, 4.0));
        let mut entered = response.clicked && self.touch.swipe.is_none();
        list.selected = list.selected.min(rows - 1);
        let page = (inside.height / row_height) as usize;
        if response.focused
            && let Some(row) = self.row_by_keys(list.selected, rows - 1, page)
        {
            let top = row as f32 * row_height;
            (list.selected, list.scroll) =
                (row, list.scroll.min(top).max(top + row_height - inside.height));
        }
        let overflow = (rows as f32 * row_height - inside.height).max(0.0);
        let on_bar = overflow > 0.0 && self.pointer.x > inside.max().x - 10.0;
        if let Some(swipe) = self.touch.swipe.filter(|_| response.held) {
            list.scroll -= swipe.y;
        } else if response.held && on_bar {
            list.scroll = (self.pointer.y - inside.y) / inside.height * overflow;
        } else if response.hovered {
            list.scroll -= self.wheel * 2.0 * row_height;
        }
        list.scroll = list.scroll.clamp(0.0, overflow);
        let under = ((self.pointer.y - inside.y + list.scroll) / row_height) as usize;
        let under = Some(under).filter(|&row| response.hovered && !on_bar && row < rows);
        if entered && self.released(Button::MOUSE_LEFT) {
            let is_quick =
                list.last_click.replace(self.seconds).is_some_and(|at| self.seconds - at < 0.45);
            entered = is_quick && under == Some(list.selected);
            list.selected = under.unwrap_or(list.selected);
        }

        let first = (list.scroll / row_height) as usize;
        self.clipped(inside, |ui| {
            for row in (first..rows).take((inside.height / row_height) as usize + 2) {
                let top = inside.y + row as f32 * row_height - list.scroll;
                let place = Rect::new(inside.x, top, inside.width - overflow.min(8.0), row_height);
                if row == list.selected {
                    ui.round(place, 5.0, faded(ACCENT, 0.18));
                } else if under == Some(row) {
                    ui.round(place, 5.0, CONTROL);
                }
                draw_row(ui, place.inset(10.0, 0.0), row);
            }
        });
        if overflow > 0.0 {
            let height = (inside.height * inside.height / (inside.height + overflow)).max(20.0);
            let top = inside.y + (inside.height - height) * list.scroll / overflow;
            self.round(Rect::new(inside.max().x - 4.0, top, 4.0, height), 2.0, HOVER);
        }
        self.show_focus(area, response);
        entered
    }

    /// Returns the row that the keys lead to. An arrow that leads out of the list is left to move
    /// the focus.
    fn row_by_keys(&mut self, row: usize, last: usize, page: usize) -> Option<usize> {
        let jumps = [
            (Button::HOME, 0),
            (Button::END, last),
            (Button::PAGE_UP, row.saturating_sub(page)),
            (Button::PAGE_DOWN, last.min(row + page)),
        ];
        match self.take_step(Vec2::Y) {
            0 => jumps.into_iter().find(|&(key, _)| self.take_press(key)).map(|(_, row)| row),
            -1 if row > 0 => Some(row - 1),
            1 if row < last => Some(row + 1),
            step => {
                self.return_step(Vec2::Y * step as f32);
                None
            }
        }
    }
}
