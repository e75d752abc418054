//! The own life and weapons, in the bottom corners.

use bv2_game::arsenal::MOST_GRENADES;
use bv2_player::Weapons;
use bv2_wire::Primary;
use glam::{Vec2, vec2};

use super::{Hud, MARGIN, RADIUS, bar, part};
use crate::play::names;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

pub const HEIGHT: f32 = 44.0;
const SHELLS: u8 = 6;
const SPENT: Colour = [255, 255, 255, 40];

pub fn life_colour(life: f32) -> Colour {
    if life > 0.5 {
        mix(ACCENT, GOOD, life * 4.0 - 2.0)
    } else {
        mix(BAD, ACCENT, life * 4.0 - 1.0)
    }
}

fn bottom_row(ui: &Ui) -> Rect {
    ui.screen.inset(MARGIN, MARGIN).cut_bottom(HEIGHT)
}

impl Hud<'_> {
    pub(super) fn draw_life(&self, ui: &mut Ui) {
        let (panel, life) = (bottom_row(ui).cut_left(240.0), part(self.me.life));
        ui.round(panel, RADIUS, GLASS);
        let (mut inside, colour) = (panel.inset(13.0, 0.0), life_colour(life));
        let cross = inside.cut_left(16.0).centre();
        ui.round(Rect::around(cross, 16.0, 6.0), 1.5, colour);
        ui.round(Rect::around(cross, 6.0, 16.0), 1.5, colour);
        let figure = format!("{:.0}", (life * 100.0).max(1.0));
        ui.label(inside.cut_left(58.0), &figure, Style::LABEL.size(24.0).centred());
        let track = inside.inset(0.0, 16.0);
        bar(ui, track, 1.0, WELL);
        bar(ui, track, self.instruments.recent_life, faded(TEXT, 0.8));
        bar(ui, track, life, colour);
    }

    pub(super) fn draw_weapons(&self, ui: &mut Ui, weapons: &Weapons) {
        let variables = &self.world.variables;
        let mut row = bottom_row(ui);
        let mut panel = |ui: &mut Ui, width| {
            let area = row.cut_right(width);
            row.cut_right(6.0);
            ui.round(area, RADIUS, GLASS);
            area.inset(12.0, 6.0)
        };
        let area = panel(ui, 176.0);
        self.draw_gun(ui, area, weapons);

        if variables.enable_secondary {
            let mut area = panel(ui, 92.0);
            let ready =
                if self.me.turret.is_some() { 0.0 } else { 1.0 - weapons.secondary_cooldown() };
            let colour = if ready < 1.0 { MUTED } else { TEXT };
            let track = area.cut_bottom(8.0).inset(0.0, 1.5);
            ui.label(
                area,
                names::weapon(weapons.secondary),
                Style::LABEL.size(13.5).colour(colour),
            );
            bar(ui, track, 1.0, WELL);
            bar(ui, track, ready, if ready < 1.0 { MUTED } else { ACCENT });
        }

        let places = MOST_GRENADES + u8::from(variables.enable_molotov);
        let mut area = panel(ui, 24.0 + 20.0 * f32::from(places));
        for place in 0..MOST_GRENADES {
            grenade(ui, area.cut_left(20.0).centre(), place < weapons.grenades);
        }
        if variables.enable_molotov {
            molotov(ui, area.centre() + vec2(2.0, 0.0), weapons.molotovs > 0);
        }
    }

    fn draw_gun(&self, ui: &mut Ui, mut area: Rect, weapons: &Weapons) {
        let track = area.cut_bottom(8.0).inset(0.0, 1.5);
        ui.label(area, names::weapon(weapons.primary()), Style::LABEL);
        let counts_shells =
            weapons.primary() == Primary::Shotgun && self.world.variables.shotgun_reloads;
        if weapons.is_overheated() {
            ui.label(area, "Too hot", Style::NOTE.bold().right().colour(BAD));
        } else if counts_shells && weapons.shells() == 0 {
            ui.label(area, "Reloading", Style::NOTE.bold().right().colour(ACCENT));
        } else if counts_shells {
            for shell in (0..SHELLS).rev() {
                let colour = if shell < weapons.shells() { ACCENT } else { SPENT };
                ui.round(area.cut_right(8.0).inset(1.5, 5.0), 2.0, colour);
            }
        }
        let (filled, colour) = self.gauge(weapons).unwrap_or((1.0, ACCENT));
        bar(ui, track, 1.0, WELL);
        bar(ui, track, filled, colour);
    }

    /// Returns the charge, the wait or what is left before overheating, unless the gun is simply
    /// ready.
    pub(super) fn gauge(&self, weapons: &Weapons) -> Option<(f32, Colour)> {
        if weapons.charge() > 0.0 {
            Some((weapons.charge(), CODES[2]))
        } else if let Some(readiness) = self.instruments.readiness() {
            Some((readiness, TEXT))
        } else {
            let colour =
                if weapons.is_overheated() { BAD } else { mix(BAD, ACCENT, weapons.reserve()) };
            (weapons.reserve() < 1.0).then_some((weapons.reserve(), colour))
        }
    }
}

pub fn grenade(ui: &mut Ui, at: Vec2, is_held: bool) {
    ui.disc(at + vec2(0.0, 3.0), 7.5, if is_held { GOOD } else { SPENT });
    ui.round(Rect::around(at - vec2(0.0, 7.0), 6.0, 5.0), 1.5, if is_held { TEXT } else { SPENT });
}

pub fn molotov(ui: &mut Ui, at: Vec2, is_held: bool) {
    let glass = if is_held { CODES[5] } else { SPENT };
    ui.round(Rect::around(at + vec2(0.0, 4.0), 10.0, 14.0), 3.0, glass);
    ui.fill(Rect::around(at - vec2(0.0, 6.0), 4.0, 6.0), glass);
    if is_held {
        ui.disc(at + vec2(1.0, -11.0), 2.8, CODES[8]);
    }
}
