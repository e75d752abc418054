//! What is tied to a place in the picture: the crosshair, names, wounds and the way to the flags.

use std::f32::consts::TAU;

use bv2_game::BABO_RADIUS;
use bv2_player::Babo;
use bv2_wire::{Primary, Slot};
use glam::{Vec2, Vec3, vec2};

use super::gear::life_colour;
use super::{Hud, bar, flag_icon, part};
use crate::play::names;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const HIT_SECONDS: f32 = 0.3;
const WOUND_SECONDS: f32 = 0.8;
const LOW_LIFE: f32 = 0.3;
/// The sniper's mask closes between these heights of the camera.
const SCOPE_HEIGHTS: [f32; 2] = [10.0, 12.0];
const SCOPE_RADIUS: f32 = 118.0;

/// Returns the direction that is this many turns clockwise from the top.
fn heading(turns: f32) -> Vec2 {
    Vec2::from_angle((turns - 0.25) * TAU)
}

/// Draws part of a ring, between two radii and two headings.
fn arc(ui: &mut Ui, centre: Vec2, [inner, outer]: [f32; 2], [from, to]: [f32; 2], colour: Colour) {
    let steps = (part(to - from) * 48.0).ceil();
    for step in 0..steps as u8 {
        let [a, b] = [step, step + 1].map(|it| heading(from + (to - from) * f32::from(it) / steps));
        ui.triangle([a * inner, a * outer, b * outer].map(|it| centre + it), colour);
        ui.triangle([a * inner, b * outer, b * inner].map(|it| centre + it), colour);
    }
}

impl Hud<'_> {
    pub fn draw_marks(&self, ui: &mut Ui, is_aiming: bool) {
        if !self.world.is_playing() {
            return;
        }
        if self.settings.show_names {
            self.draw_names(ui);
        }
        if let Some(babo) = self.client.babo().filter(|_| is_aiming) {
            self.draw_scope(ui, babo);
            self.draw_bearings(ui);
        }
        self.draw_wounds(ui);
    }

    fn position_of(&self, slot: Slot) -> Option<Vec3> {
        let pose = self.world.player(slot)?.pose?;
        Some(self.stage.position_of(slot, self.fraction).unwrap_or(pose.position))
    }

    /// Returns the place in the layout just north of a babo, if that is on the screen.
    fn above(&self, slot: Slot) -> Option<Vec2> {
        let at = self.view.project(self.position_of(slot)? + Vec3::Y * 1.7 * BABO_RADIUS);
        self.view.screen.contains(at).then_some(at)
    }

    fn draw_names(&self, ui: &mut Ui) {
        let is_watching = !self.me.team.plays();
        for player in self.world.players() {
            let Some(at) = self.above(player.slot) else { continue };
            let is_me = self.is_me(player);
            let is_friend = is_watching || self.world.are_teammates(self.me.slot, player.slot);
            if !is_me && (is_friend || self.world.variables.show_enemy_names) {
                let name = names::player(player, self.world);
                let (at, style) = (at - vec2(0.0, 12.0), Style::LABEL.size(11.5).centred());
                ui.round(Rect::around(at, ui.width_of(&name, style) + 10.0, 16.0), 5.0, SHADOW);
                ui.text(at, &name, style);
            }
            if (is_me || is_friend) && player.life < 1.0 {
                let track = Rect::around(at, 32.0, 4.0);
                bar(ui, track.inset(-1.0, -1.0), 1.0, SHADOW);
                bar(ui, track, player.life, life_colour(part(player.life)));
            }
        }
    }

    /// Draws a mark at the screen's edge for each flag that the minimap shows and the view does
    /// not.
    fn draw_bearings(&self, ui: &mut Ui) {
        let reach = self.view.screen.centre() - vec2(40.0, 100.0);
        for (flag, position) in self.known_flags() {
            let offset = self.view.project(position) - self.view.screen.centre();
            let Some(way) = offset.try_normalize() else { continue };
            if !self.view.screen.contains(self.view.screen.centre() + offset) {
                let at = self.view.screen.centre() + way / (way / reach).length();
                let (colour, side) = (names::team_colour(flag.team()), way.perp() * 6.0);
                ui.disc(at, 13.0, GLASS);
                ui.triangle(
                    [way * 22.0, way * 14.0 + side, way * 14.0 - side].map(|it| at + it),
                    colour,
                );
                flag_icon(ui, at, 14.0, colour);
            }
        }
    }

    fn aim(&self, ui: &Ui, babo: &Babo) -> Vec2 {
        let from = self.position_of(self.me.slot).unwrap_or(babo.position).truncate();
        let by_stick = self.input.stick_reach(babo);
        by_stick.map_or(ui.pointer, |reach| self.view.project((from + reach).extend(0.0)))
    }

    /// Draws the scope's mask. As in the original, a sniper pays for the far view by seeing little
    /// else.
    fn draw_scope(&self, ui: &mut Ui, babo: &Babo) {
        let [open, closed] = SCOPE_HEIGHTS;
        let strength = part((self.view.height - open) / (closed - open));
        if babo.weapons.primary() == Primary::Sniper && strength > 0.0 {
            let (at, dark) = (self.aim(ui, babo), faded([0, 0, 0, 240], strength));
            arc(ui, at, [SCOPE_RADIUS, 2.0 * self.view.screen.width], [0.0, 1.0], dark);
            ui.ring(at, SCOPE_RADIUS + 2.0, 4.0, faded([0, 0, 0, 255], strength));
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                ui.line(at + way * 26.0, at + way * SCOPE_RADIUS, 1.0, faded(SHADOW, strength));
            }
        }
    }

    fn draw_wounds(&self, ui: &mut Ui) {
        let mut wounds = self.news.wounds.within(WOUND_SECONDS).peekable();
        let flash = wounds.peek().map_or(0.0, |(_, left)| left / WOUND_SECONDS);
        let is_low = self.me.is_alive() && self.me.life < LOW_LIFE;
        let throb = if is_low { 0.45 + 0.2 * libm::sinf(ui.seconds * 6.0) } else { 0.0 };
        let strength = (flash * flash).max(throb);
        if strength > 0.0 {
            let (red, clear) = (faded([210, 10, 20, 120], strength), [210, 10, 20, 0]);
            let (mut rows, mut columns) = (self.view.screen, self.view.screen);
            ui.shade(rows.cut_top(90.0), [red, red, clear, clear]);
            ui.shade(rows.cut_bottom(90.0), [clear, clear, red, red]);
            ui.shade(columns.cut_left(130.0), [red, clear, clear, red]);
            ui.shade(columns.cut_right(130.0), [clear, red, red, clear]);
        }
        let Some(centre) = self.position_of(self.me.slot).map(|it| self.view.project(it)) else {
            return;
        };
        for (way, left) in wounds.filter(|(way, _)| **way != Vec2::ZERO) {
            let turns = libm::atan2f(way.x, way.y) / TAU;
            let colour = faded(RED, 0.7 * left / WOUND_SECONDS);
            arc(ui, centre, [54.0, 59.0], [turns - 0.06, turns + 0.06], colour);
        }
    }

    pub fn draw_crosshair(&self, ui: &mut Ui) {
        let Some(babo) = self.client.babo() else { return };
        let at = self.aim(ui, babo);
        let spokes = |ui: &mut Ui, turns: f32, [inner, outer]: [f32; 2], colour: Colour| {
            let shadow = faded(SHADOW, f32::from(colour[3]) / 255.0);
            for way in [0.0, 0.25, 0.5, 0.75].map(|it| heading(it + turns)) {
                ui.line(at + way * (inner - 1.0), at + way * (outer + 1.0), 4.0, shadow);
                ui.line(at + way * inner, at + way * outer, 2.0, colour);
            }
        };
        spokes(ui, 0.0, [5.0, 11.0], TEXT);
        if let Some((filled, colour)) = self.gauge(&babo.weapons) {
            ui.ring(at, 18.5, 4.5, faded(SHADOW, 0.5));
            arc(ui, at, [15.0, 17.5], [0.0, filled], colour);
        }
        for (&has_killed, left) in self.news.hit.within(HIT_SECONDS) {
            let (colour, length) = if has_killed { (RED, 12.0) } else { (ACCENT, 7.0) };
            let inner = 12.0 - 4.0 * left / HIT_SECONDS;
            spokes(ui, 0.125, [inner, inner + length], faded(colour, 2.0 * left / HIT_SECONDS));
        }
    }
}
