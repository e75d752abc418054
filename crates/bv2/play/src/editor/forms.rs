//! What the dialogs look like. Each gives `None` until it is answered.

use bv2_map::{MAX_AUTHOR_BYTES, MAX_SIDE, MIN_SIDE, MapName, Theme};
use bv2_wire::{GameType, Text};
use glam::{IVec2, ivec2};
use strum::VariantArray;

use super::plan::Plan;
use super::shelf;
use super::trial::Trial;
use crate::ui::palette::BAD;
use crate::ui::{Field, List, ROW, Rect, Style, Ui, capitalised};

pub const TO_A_SERVER: &str =
    "To put a map on a server, its owner uploads the .bvm file under Maps on the admin page.";

#[derive(Debug)]
pub struct Form {
    name: String,
    author: String,
    pub theme: Theme,
    sides: [String; 2],
}

impl Form {
    pub fn of(plan: &Plan) -> Self {
        let sides = plan.size().to_array().map(|side| side.to_string());
        Self { name: plan.name.clone(), author: plan.author.to_markup(), theme: plan.theme, sides }
    }

    fn size(&self) -> Result<IVec2, String> {
        shelf::check_name(self.name.trim()).map_err(|why| why.to_string())?;
        match self.sides.each_ref().map(|side| side.trim().parse()) {
            [Ok(x @ MIN_SIDE..=MAX_SIDE), Ok(y @ MIN_SIDE..=MAX_SIDE)] => Ok(ivec2(x, y)),
            _ => Err(format!("Each side has {MIN_SIDE} to {MAX_SIDE} cells.")),
        }
    }

    /// Shows the form, and returns the size once it is accepted.
    pub fn ask(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        verb: &str,
    ) -> Option<Result<IVec2, Cancelled>> {
        let mut room = ui.dialog(heading, 460.0, 346.0);
        let mut row = |ui: &mut Ui, label| {
            let mut area = room.row(ROW);
            ui.label(area.cut_left(140.0), label, Style::BODY);
            area
        };
        let field = |hint, limit| Field { hint, limit, ..Field::default() };
        let area = row(ui, "Name");
        ui.prefer(area);
        let mut entered = ui.field(area, &mut self.name, field("DM-Garden", MapName::MAX_BYTES));
        let area = row(ui, "Author");
        entered |= ui.field(area, &mut self.author, field("", MAX_AUTHOR_BYTES));
        let area = row(ui, "Theme");
        ui.choice(area, "", &mut self.theme, Theme::VARIANTS, |it| capitalised(&it.to_string()));
        let areas = row(ui, "Width and height").columns::<2>(8.0);
        for (area, side) in areas.into_iter().zip(&mut self.sides) {
            entered |= ui.field(area, side, field("", 3));
        }

        let size = self.size();
        let [cancel, accept] = room.cut_bottom(ROW).columns(10.0);
        match &size {
            Ok(_) => ui.paragraph(room, "A player sees about 14 × 8 cells at once.", Style::NOTE),
            Err(why) => ui.paragraph(room, why, Style::NOTE.colour(BAD)),
        };
        if ui.button(cancel, "Cancel") | ui.take_back() {
            return Some(Err(Cancelled));
        }
        let Ok(size) = size else {
            ui.disabled_button(accept, verb);
            return None;
        };
        (ui.main_button(accept, verb) || entered).then_some(Ok(size))
    }

    pub fn fill_in(&self, plan: &mut Plan, size: IVec2) {
        plan.resize(size);
        self.name.trim().clone_into(&mut plan.name);
        // An author may have bytes that the field cannot show.
        if self.author != plan.author.to_markup() {
            plan.author = Text::from_markup(&self.author).cut(MAX_AUTHOR_BYTES);
        }
        plan.theme = self.theme;
    }
}

#[derive(Debug)]
pub struct Cancelled;

pub fn question<const N: usize>(
    ui: &mut Ui,
    heading: &str,
    text: &str,
    answers: [&str; N],
    on_escape: usize,
) -> Option<usize> {
    let lines = ui.wrap(text, 408.0, Style::BODY).len().max(2);
    let room = ui.dialog(heading, 460.0, 146.0 + lines as f32 * Style::BODY.line_height());
    ui.paragraph(room, text, Style::BODY);
    buttons(ui, room, answers, on_escape)
}

/// Shows a row of buttons along the bottom. The last is the main one.
fn buttons<const N: usize>(
    ui: &mut Ui,
    mut room: Rect,
    answers: [&str; N],
    on_escape: usize,
) -> Option<usize> {
    let mut chosen = ui.take_back().then_some(on_escape);
    for (at, area) in room.cut_bottom(ROW).columns::<N>(10.0).into_iter().enumerate() {
        let button = if at + 1 == N { Ui::main_button } else { Ui::button };
        chosen = button(ui, area, answers[at]).then_some(at).or(chosen);
    }
    chosen
}

/// What is wanted of the list of maps.
#[derive(Debug)]
pub enum Pick<'a> {
    Cancel,
    FromDisk,
    Delete(&'a str),
    Open { name: &'a str, is_own: bool },
}

pub fn choose_map<'a>(
    ui: &mut Ui,
    maps: &'a [(String, bool)],
    list: &mut List,
) -> Option<Pick<'a>> {
    let mut room = ui.dialog("Open a map", 560.0, 460.0);
    let area = room.row(room.height - ROW - 52.0);
    ui.prefer(area);
    let entered = ui.list(area, list, maps.len(), 28.0, |ui, row, at| {
        let (name, is_own) = &maps[at];
        ui.label(row, name, Style::BODY);
        ui.label(
            row,
            if *is_own { "Yours" } else { "Built in, opens as a copy" },
            Style::NOTE.right(),
        );
    });
    ui.paragraph(room, TO_A_SERVER, Style::NOTE);
    let [cancel, from_disk, delete, open] = room.cut_bottom(ROW).columns(10.0);
    let &(ref name, is_own) = maps.get(list.selected)?;
    if !is_own {
        ui.disabled_button(delete, "Delete");
    }
    let picks = [
        (ui.button(cancel, "Cancel") | ui.take_back()).then_some(Pick::Cancel),
        ui.button(from_disk, "From disk…").then_some(Pick::FromDisk),
        (is_own && ui.button(delete, "Delete")).then_some(Pick::Delete(name)),
        (ui.main_button(open, "Open") || entered).then_some(Pick::Open { name, is_own }),
    ];
    picks.into_iter().flatten().next()
}

pub fn choose_trial(ui: &mut Ui, trial: &mut Trial, has_flags: bool) -> Option<bool> {
    let mut room = ui.dialog("Try with bots", 460.0, 252.0);
    let mut types = GameType::ALL.to_vec();
    types.retain(|&it| has_flags || it != GameType::CaptureTheFlag);
    ui.choice(room.row(ROW), "Game", &mut trial.game_type, &types, |it| capitalised(it.label()));
    ui.choice(room.row(ROW), "Bots", &mut trial.bots, &Vec::from_iter(0..16), u8::to_string);
    ui.paragraph(room, "Leave the game to come back here.", Style::NOTE);
    Some(buttons(ui, room, ["Cancel", "Play"], 0)? == 1)
}
