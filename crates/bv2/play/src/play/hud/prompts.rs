//! What the player can do next.

use bv2_game::arsenal::PICKUP_REACH;
use bv2_player::{Babo, Player};
use bv2_wire::ProjectileKind;
use glam::{Vec2, vec2};

use super::{Hud, RADIUS};
use crate::play::names;
use crate::play::respawn::Respawn;
use crate::settings::Action;
use crate::ui::palette::*;
use crate::ui::{Rect, SCREEN, Style, Ui};

fn level(y: f32) -> Vec2 {
    vec2(SCREEN.centre().x, y)
}

fn notice(ui: &mut Ui, y: f32, text: &str, style: Style) {
    let area = Rect::around(level(y), ui.width_of(text, style) + 32.0, style.size + 18.0);
    ui.round(area, RADIUS, faded(PANEL, 0.85));
    ui.label(area, text, style.centred());
}

impl Hud<'_> {
    pub fn draw_prompt(&self, ui: &mut Ui, respawn: &Respawn, followed: Option<&Player>) {
        match self.client.babo() {
            Some(babo) => self.prompt_the_living(ui, babo),
            None if self.me.team.plays() => self.prompt_the_dead(ui, respawn),
            None => self.prompt_a_spectator(ui, followed),
        }
    }

    fn prompt_the_living(&self, ui: &mut Ui, babo: &Babo) {
        let within_reach = self.world.projectiles.iter().find(|item| {
            item.flight.kind == ProjectileKind::DroppedWeapon
                && (item.flight.position - babo.position).truncate().length() <= PICKUP_REACH
        });
        if let Some(weapon) = within_reach.and_then(|item| item.weapon) {
            let text = format!("Pick up: {}", names::weapon(weapon));
            self.draw_hints(ui, level(470.0), &[(self.button(Action::PickUp), &text)]);
        }
        if self.world.flag_carried_by(self.me.slot).is_some() {
            notice(
                ui,
                515.0,
                "You have the flag. Take it to your own!",
                Style::LABEL.colour(ACCENT),
            );
        }
    }

    fn prompt_the_dead(&self, ui: &mut Ui, respawn: &Respawn) {
        if let Some(epitaph) = &self.news.epitaph {
            notice(ui, 372.0, epitaph, Style::LABEL.size(17.0));
        }
        let is_coming = respawn.is_wanted || self.world.variables.force_respawn;
        let wait = self.me.respawn_wait.0.ceil();
        if wait > 0.0 {
            let words = if is_coming { "Spawning in" } else { "Ready in" };
            notice(ui, 420.0, &format!("{words} \x09{wait:.0}"), Style::HEADING);
        } else if is_coming {
            notice(ui, 420.0, "Spawning…", Style::HEADING);
        }
        if !is_coming {
            let hints = [(Action::Fire, "Respawn"), (Action::Menu, "Change weapons")];
            self.draw_hints(ui, level(468.0), &hints.map(|(it, text)| (self.button(it), text)));
        }
        if !respawn.has_lived {
            let hints = [
                (Action::Fire, "Fire"),
                (Action::Grenade, "Grenade"),
                (Action::Molotov, "Molotov"),
                (Action::Secondary, "Secondary"),
                (Action::Scores, "Scores"),
                (Action::Menu, "Menu"),
            ];
            let mut all = vec![(self.movement_keys(), "Move")];
            all.extend(hints.map(|(action, text)| (self.button(action), text)));
            self.draw_hints(ui, level(564.0), &all);
        }
    }

    fn prompt_a_spectator(&self, ui: &mut Ui, followed: Option<&Player>) {
        if let Some(player) = followed {
            let text = format!("\x07Following \x08{}", names::player(player, self.world));
            notice(ui, 520.0, &text, Style::LABEL);
        }
        let hints = [
            (self.movement_keys(), "Look around"),
            (if self.input.uses_pad() { "Right stick" } else { "Wheel" }.to_owned(), "Zoom"),
            (self.button(Action::Fire), "Follow a player"),
            (self.button(Action::Menu), "Join"),
        ];
        self.draw_hints(ui, level(564.0), &hints);
    }

    fn movement_keys(&self) -> String {
        if self.input.uses_pad() {
            return "Left stick".to_owned();
        }
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|it| self.button(it)).join(" ")
    }
}
