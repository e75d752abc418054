//! What the player can do next.

use bv2_game::TICKS_PER_SECOND;
use bv2_game::arsenal::PICKUP_REACH;
use bv2_player::{Client, Player};
use bv2_wire::{ProjectileKind, Weapon};
use glam::{Vec2, vec2};

use super::{Hud, RADIUS};
use crate::play::names;
use crate::play::respawn::Respawn;
use crate::settings::Action;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

/// The controls are shown for this much of a visit's first lives.
const LESSON_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Returns the middle of the screen's width, this far above its bottom.
fn level(ui: &Ui, height: f32) -> Vec2 {
    vec2(ui.screen.centre().x, ui.screen.height - height)
}

fn notice(ui: &mut Ui, height: f32, text: &str, style: Style) {
    let area = Rect::around(level(ui, height), ui.width_of(text, style) + 32.0, style.size + 18.0);
    ui.round(area, RADIUS, faded(PANEL, 0.85));
    ui.label(area, text, style.centred());
}

pub fn weapon_within_reach(client: &Client) -> Option<Weapon> {
    let babo = client.babo()?;
    let within_reach = client.world().projectiles.iter().find(|item| {
        item.flight.kind == ProjectileKind::DroppedWeapon
            && (item.flight.position - babo.position).truncate().length() <= PICKUP_REACH
    });
    within_reach?.weapon
}

impl Hud<'_> {
    pub fn draw_prompt(&self, ui: &mut Ui, respawn: &Respawn, followed: Option<&Player>) {
        match self.client.babo() {
            Some(_) => self.prompt_the_living(ui, respawn),
            None if self.me.team.plays() => self.prompt_the_dead(ui, respawn),
            None => self.prompt_a_spectator(ui, followed),
        }
    }

    fn prompt_the_living(&self, ui: &mut Ui, respawn: &Respawn) {
        if self.world.flag_carried_by(self.me.slot).is_some() {
            notice(
                ui,
                85.0,
                "You have the flag. Take it to your own!",
                Style::LABEL.colour(ACCENT),
            );
        }
        // A touch screen's controls say what they are.
        if ui.uses_touch {
            return;
        }
        if let Some(weapon) = weapon_within_reach(self.client) {
            let text = format!("Pick up: {}", names::weapon(weapon));
            self.draw_hints(ui, level(ui, 130.0), &[(self.button(Action::PickUp), &text)]);
        } else if respawn.ticks_lived < LESSON_TICKS {
            // A compact screen has room for them only above the babo.
            self.teach_the_controls(ui, if ui.is_compact() { 256.0 } else { 130.0 });
        }
    }

    fn prompt_the_dead(&self, ui: &mut Ui, respawn: &Respawn) {
        if let Some(epitaph) = &self.news.epitaph {
            notice(ui, 228.0, epitaph, Style::LABEL.size(17.0));
        }
        let is_coming = respawn.is_wanted || self.world.variables.force_respawn;
        let wait = self.me.respawn_wait.0.ceil();
        if wait > 0.0 {
            let words = if is_coming { "Spawning in" } else { "Ready in" };
            notice(ui, 180.0, &format!("{words} \x09{wait:.0}"), Style::HEADING);
        } else if is_coming {
            notice(ui, 180.0, "Spawning…", Style::HEADING);
        }
        if ui.uses_touch {
            if !is_coming {
                notice(ui, 132.0, "Tap the right half to respawn", Style::LABEL);
            }
            return;
        }
        if !is_coming {
            let hints = [(Action::Fire, "Respawn"), (Action::Menu, "Change weapons")];
            self.draw_hints(ui, level(ui, 132.0), &hints.map(|(it, text)| (self.button(it), text)));
        }
        if respawn.ticks_lived < LESSON_TICKS {
            self.teach_the_controls(ui, 36.0);
        }
    }

    fn teach_the_controls(&self, ui: &mut Ui, height: f32) {
        let hints = [
            (Action::Fire, "Fire"),
            (Action::Grenade, "Grenade"),
            (Action::Molotov, "Molotov"),
            (Action::Secondary, "Secondary"),
            (Action::Chat, "Chat"),
            (Action::Scores, "Scores"),
            (Action::Menu, "Menu"),
        ];
        let mut all = vec![(self.movement_keys(), "Move")];
        all.extend(hints.map(|(action, text)| (self.button(action), text)));
        self.draw_hints(ui, level(ui, height), &all);
    }

    fn prompt_a_spectator(&self, ui: &mut Ui, followed: Option<&Player>) {
        if let Some(player) = followed {
            let text = format!("\x07Following \x08{}", names::player(player, self.world));
            notice(ui, 118.0, &text, Style::LABEL);
        }
        if ui.uses_touch {
            return notice(
                ui,
                36.0,
                "Tap the right half to follow a player, or Menu to join",
                Style::BODY,
            );
        }
        let hints = [
            (self.movement_keys(), "Look around"),
            (if self.input.uses_pad() { "Right stick" } else { "Wheel" }.to_owned(), "Zoom"),
            (self.button(Action::Fire), "Follow a player"),
            (self.button(Action::Chat), "Chat"),
            (self.button(Action::Menu), "Join"),
        ];
        self.draw_hints(ui, level(ui, 36.0), &hints);
    }

    fn movement_keys(&self) -> String {
        if self.input.uses_pad() {
            return "Left stick".to_owned();
        }
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|it| self.button(it)).join(" ")
    }
}
