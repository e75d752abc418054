//! The player's name and looks.

use bv2_wire::{Primary, Text};
use glam::{Vec3, vec2, vec3};

use super::sign_in::account_row;
use super::{back_button, footer};
use crate::screen::{Context, Next, Screen};
use crate::settings::{NAME_LENGTH, SKINS, Settings};
use crate::stage::{Portrait, Stage};
use crate::ui::palette::*;
use crate::ui::{Field, ROW, Rect, Style, Ui};

const PRESETS: [[[u8; 3]; 3]; 10] = [
    [[255, 140, 40], [255, 236, 200], [70, 40, 30]],
    [[226, 44, 56], [250, 246, 240], [30, 24, 28]],
    [[255, 212, 40], [32, 30, 34], [255, 250, 220]],
    [[132, 220, 50], [22, 84, 48], [240, 255, 200]],
    [[30, 200, 180], [255, 120, 100], [14, 56, 72]],
    [[52, 128, 255], [214, 238, 255], [16, 30, 90]],
    [[140, 76, 232], [255, 208, 72], [40, 20, 72]],
    [[255, 116, 184], [130, 232, 255], [255, 246, 250]],
    [[238, 240, 246], [128, 140, 160], [255, 84, 60]],
    [[36, 38, 48], [70, 255, 170], [110, 118, 140]],
];

#[derive(Debug)]
pub(super) struct Profile {
    stage: Stage,
    /// Which of the three colours the sliders change.
    editing: usize,
    /// That colour's hue, saturation and brightness, which a grey or black would forget.
    mixture: [f32; 3],
    /// The name that comes back if the field is left empty.
    old_name: String,
}

impl Profile {
    pub fn new(context: &mut Context) -> Self {
        if let Some(account) = &mut context.account {
            account.problem = None;
            account.refresh();
        }
        Self {
            stage: Stage::new(0),
            editing: 0,
            mixture: mixture_of(context.settings.colours[0]),
            old_name: context.settings.name.clone(),
        }
    }

    fn choose_colours(&mut self, ui: &mut Ui, mut area: Rect, colours: &mut [[u8; 3]; 3]) {
        let mut has_jumped = false;
        for (place, preset) in area.row(42.0).columns::<10>(6.0).into_iter().zip(PRESETS) {
            if ui.tile(place, *colours == preset).clicked {
                (*colours, has_jumped) = (preset, true);
            }
            ui.disc(place.centre(), 16.0, HOVER);
            for (radius, colour) in [15.0, 9.5, 4.5].into_iter().zip(preset) {
                ui.disc(place.centre(), radius, opaque(colour));
            }
        }
        for (at, place) in area.row(ROW).columns::<3>(6.0).into_iter().enumerate() {
            if ui.option(place, &format!("Colour {}", at + 1), self.editing == at) {
                (self.editing, has_jumped) = (at, true);
            }
            ui.disc(vec2(place.x + 22.0, place.centre().y), 9.0, opaque(colours[at]));
        }
        if has_jumped {
            self.mixture = mixture_of(colours[self.editing]);
        }
        for (part, text) in ["Hue", "Saturation", "Brightness"].into_iter().enumerate() {
            let base = if part == 0 { [1.0; 3] } else { self.mixture };
            let colour_at = |value| {
                opaque(colour_of(std::array::from_fn(
                    |at| if at == part { value } else { base[at] },
                )))
            };
            if ui.spectrum(area.row(ROW), text, &mut self.mixture[part], colour_at) {
                colours[self.editing] = colour_of(self.mixture);
            }
        }
    }
}

fn choose_name(ui: &mut Ui, area: &mut Rect, settings: &mut Settings) {
    // A colour is two characters here and one byte in the game.
    let spare = NAME_LENGTH.saturating_sub(settings.player_name().as_bytes().len());
    let limit = settings.name.chars().count() + spare;
    let place = ui.captioned(area.row(ROW), "Name");
    ui.prefer(place);
    ui.game_field(place, &mut settings.name, Field { hint: "Your name", limit, is_secret: false });
    if ui.is_compact() {
        return;
    }
    let codes: String =
        ('1'..='9').zip('\x01'..).map(|(digit, code)| format!("{code}^{digit}  ")).collect();
    let help =
        Rect { x: place.x + 11.0, width: place.width, ..area.cut_top(20.0).moved(vec2(0.0, -4.0)) };
    ui.label(help, &format!("Colours: {codes}"), Style::NOTE);
}

impl Screen for Profile {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let mut area = ui.dialog("Profile", 880.0, 464.0);
        let (mut footer, mut stand) =
            (footer(&mut area), area.cut_right((area.width - 490.0).min(300.0)));
        let settings = &mut context.settings;
        area.cut_right(22.0);
        choose_name(ui, &mut area, settings);
        let name = |skin: &u8| format!("{skin} of {SKINS}");
        ui.choice(area.row(ROW), "Pattern", &mut settings.skin, &Vec::from_iter(1..=SKINS), name);
        self.choose_colours(ui, area, &mut settings.colours);
        let is_done = back_button(ui, &mut footer);
        let next = account_row(context, ui, footer);

        let settings = &context.settings;
        ui.round(stand, 10.0, WELL);
        let note = Style::NOTE.size(11.5).centred();
        ui.label(stand.cut_top(30.0), "Team games use your team's colours.", note);
        let name = Ui::coloured(&settings.player_name());
        ui.label(stand.cut_bottom(56.0).inset(10.0, 0.0), &name, Style::LABEL.size(20.0).centred());
        ui.disc(stand.centre(), 0.37 * stand.width, faded(CONTROL, 0.7));
        ui.flush(&mut context.gl);
        let gun = Primary::from_code(settings.primary as i8).unwrap_or(Primary::Smg);
        let (viewport, subject) = (ui.viewport(stand), Portrait::Babo(settings.look(), gun));
        self.stage.draw_portrait(&mut context.gl, viewport, subject, ui.seconds * 0.8);
        if is_done { Next::Back } else { next }
    }

    fn close(&mut self, context: &mut Context) {
        if Text::from_markup(&context.settings.name).to_string().trim().is_empty() {
            context.settings.name.clone_from(&self.old_name);
        }
        context.settings.name_is_made_up &= context.settings.name == self.old_name;
        self.stage.close(&mut context.gl);
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Colour {
    [red, green, blue, 255]
}

fn colour_of([hue, saturation, brightness]: [f32; 3]) -> [u8; 3] {
    let around = ((vec3(0.0, 2.0, 1.0) / 3.0 + hue).fract() * 6.0 - 3.0).abs();
    let pure = (around - 1.0).clamp(Vec3::ZERO, Vec3::ONE);
    (Vec3::ONE.lerp(pure, saturation) * brightness * 255.0).round().to_array().map(|it| it as u8)
}

fn mixture_of(colour: [u8; 3]) -> [f32; 3] {
    let parts = Vec3::from(colour.map(f32::from));
    let (most, strongest) = (parts.max_element(), parts.max_position());
    let range = most - parts.min_element();
    let lean = (parts[(strongest + 1) % 3] - parts[(strongest + 2) % 3]) / range.max(1.0);
    [((2.0 * strongest as f32 + lean) / 6.0 + 1.0).fract(), range / most.max(1.0), most / 255.0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sliders_start_at_the_very_colour() {
        for colour in PRESETS.into_iter().flatten().chain([[0; 3], [255; 3]]) {
            assert_eq!(colour_of(mixture_of(colour)), colour);
        }
    }
}
