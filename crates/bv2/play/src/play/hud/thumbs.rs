//! The sticks and buttons of a touch screen.

use glam::vec2;

use super::gear::{grenade, molotov};
use super::{Hud, RADIUS, weapon_within_reach};
use crate::play::names;
use crate::play::thumbs::{FIRING_PUSH, STICK_RADIUS, Thumbs};
use crate::settings::Action;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const CAPTION: Style = Style::LABEL.size(11.5).centred();

impl Hud<'_> {
    pub fn draw_thumbs(&self, ui: &mut Ui, thumbs: &Thumbs) {
        if self.world.is_playing() && !thumbs.shows_scores {
            self.draw_sticks(ui, thumbs);
        }
        for &(action, area) in &thumbs.buttons {
            let is_lit =
                ui.is_down(action.on_screen()) || action == Action::Scores && thumbs.shows_scores;
            self.draw_button(ui, action, area, if is_lit { mix(ACCENT, INK, 0.55) } else { GLASS });
        }
    }

    fn draw_sticks(&self, ui: &mut Ui, thumbs: &Thumbs) {
        let captions = match (self.client.babo(), self.me.team.plays()) {
            (Some(_), _) => ["Move", "Aim, fire"],
            (None, false) => ["Look", "Zoom"],
            (None, true) => return,
        };
        let level = ui.screen.height - 126.0;
        let rests = [vec2(92.0, level), vec2(ui.screen.width - 150.0, level)];
        for (side, stick) in thumbs.sticks.iter().enumerate() {
            let centre = stick.map_or(rests[side], |stick| stick.centre);
            ui.disc(centre, STICK_RADIUS, faded(GLASS, 0.45));
            ui.ring(centre, STICK_RADIUS, 2.0, faded(TEXT, 0.45));
            if let Some(stick) = stick {
                let fires = side == 1 && stick.push.length() > FIRING_PUSH;
                ui.disc(
                    centre + stick.push * STICK_RADIUS,
                    22.0,
                    faded(if fires { ACCENT } else { TEXT }, 0.7),
                );
            } else {
                ui.text(centre, captions[side], CAPTION.size(13.5).shadowed());
            }
        }
    }

    fn draw_button(&self, ui: &mut Ui, action: Action, area: Rect, ground: Colour) {
        let tab = |ui: &mut Ui, text: &str, style| {
            ui.round(area.inset(1.5, 0.0), RADIUS, ground);
            ui.text(area.centre(), text, style);
        };
        let disc = |ui: &mut Ui| {
            ui.disc(area.centre(), area.width / 2.0 - 3.0, ground);
            ui.ring(area.centre(), area.width / 2.0 - 3.0, 1.5, faded(TEXT, 0.45));
            area.centre()
        };
        match (action, self.client.babo().map(|babo| &babo.weapons)) {
            (Action::Menu, _) => tab(ui, "Menu", CAPTION),
            (Action::Scores, _) => tab(ui, "Scores", CAPTION),
            (Action::Chat, _) => tab(ui, "Chat", CAPTION),
            (Action::TeamChat, _) => tab(ui, "Team", CAPTION),
            (Action::PickUp, _) => {
                let weapon = weapon_within_reach(self.client).map_or("", names::weapon);
                tab(ui, &format!("Pick up: {weapon}"), Style::LABEL.centred());
            }
            (Action::Secondary, Some(weapons)) => {
                let (at, is_ready) = (disc(ui), weapons.secondary_cooldown() <= 0.0);
                let style = CAPTION.colour(if is_ready { TEXT } else { MUTED });
                ui.text(at, names::weapon(weapons.secondary), style);
            }
            (Action::Grenade, Some(weapons)) => {
                let at = disc(ui);
                grenade(ui, at, weapons.grenades > 0);
            }
            (Action::Molotov, Some(weapons)) => {
                let at = disc(ui);
                molotov(ui, at, weapons.molotovs > 0);
            }
            // The vote's own panel draws its two.
            _ => {}
        }
    }
}
