//! All that is drawn over the game. It only reads.

mod gear;
mod marks;
mod minimap;
mod prompts;
mod scores;
mod talk;
mod thumbs;

use bv2_player::{Client, Player, World};
use glam::{Vec2, vec2};

pub use self::gear::HEIGHT as GEAR_HEIGHT;
use self::minimap::Plan;
pub use self::prompts::weapon_within_reach;
pub use self::talk::vote_panel;
use super::input::Input;
use super::news::News;
use crate::settings::{Action, Device, Settings, button_label};
use crate::stage::{Stage, View};
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const MARGIN: f32 = 14.0;
const RADIUS: f32 = 9.0;
const KEY_STYLE: Style = Style::LABEL.size(12.0).centred();

/// One frame's sight of the game.
#[derive(Debug)]
pub struct Hud<'a> {
    pub client: &'a Client,
    pub world: &'a World,
    /// The own player. For the onlooker of a demo it is a spectator whose slot means nothing.
    pub me: &'a Player,
    pub settings: &'a Settings,
    pub view: View,
    pub fraction: f32,
    pub stage: &'a Stage,
    pub input: &'a Input,
    pub news: &'a News,
    pub instruments: &'a Instruments,
}

/// What the HUD must remember between frames.
#[derive(Debug, Default)]
pub struct Instruments {
    plan: Plan,
    maps_seen: u32,
    /// The seconds until the gun is ready, and what that wait began at.
    wait: f32,
    whole_wait: f32,
    /// A value that trails the life, to show what was just lost.
    recent_life: f32,
    frame_seconds: f32,
}

impl Instruments {
    pub fn tick(&mut self, client: &Client) {
        if let Some(map) = client.map().filter(|_| self.maps_seen != client.maps_loaded()) {
            (self.plan, self.maps_seen) = (Plan::of(map), client.maps_loaded());
        }
        let wait = client.babo().map_or(0.0, |babo| babo.weapons.seconds_until_ready());
        if wait > std::mem::replace(&mut self.wait, wait) {
            self.whole_wait = wait;
        }
        let life = client.me().map_or(0.0, |me| part(me.life));
        self.recent_life = (self.recent_life - 0.015).max(life);
    }

    pub fn count_frame(&mut self, seconds: f32) {
        let weight = if self.frame_seconds > 0.0 { 0.05 } else { 1.0 };
        self.frame_seconds += (seconds - self.frame_seconds) * weight;
    }

    /// Returns how ready the gun is, from 0 to 1, during a wait long enough to be worth showing.
    fn readiness(&self) -> Option<f32> {
        (self.wait > 0.0 && self.whole_wait > 0.3).then(|| part(1.0 - self.wait / self.whole_wait))
    }
}

/// Clamps a value to between 0 and 1, whatever a server has sent.
fn part(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

pub fn bar(ui: &mut Ui, area: Rect, filled: f32, colour: Colour) {
    let width = area.width * part(filled);
    if width >= 2.0 {
        ui.round(Rect { width, ..area }, (area.height / 2.0).min(4.0), colour);
    }
}

pub fn flag_icon(ui: &mut Ui, centre: Vec2, size: f32, colour: Colour) {
    let point = |x, y| centre + vec2(x, y) * size;
    let opacity = f32::from(colour[3]) / 255.0;
    ui.triangle([point(-0.3, -0.5), point(0.5, -0.18), point(-0.3, 0.14)], colour);
    ui.line(point(-0.32, -0.5), point(-0.32, 0.5), size / 9.0, faded(TEXT, opacity));
}

impl Hud<'_> {
    pub fn draw_panels(&self, ui: &mut Ui) {
        self.draw_minimap(ui);
        self.draw_scores(ui);
        self.draw_kills(ui);
        self.draw_headlines(ui);
        if let Some(babo) = self.client.babo() {
            self.draw_life(ui);
            self.draw_weapons(ui, &babo.weapons);
        }
    }

    pub fn draw_warnings(&self, ui: &mut Ui, is_lagging: bool) {
        if is_lagging {
            let area = Rect::around(vec2(ui.screen.centre().x, 190.0), 260.0, 32.0);
            ui.round(area, RADIUS, PANEL);
            ui.label(area, "Waiting for the server…", Style::LABEL.centred().colour(BAD));
        }
        if self.settings.show_frame_rate {
            let rate = 1.0 / self.instruments.frame_seconds.max(0.001);
            let text =
                format!("{rate:.0} fps  ·  {} ms", i32::from(self.me.ping_ticks.max(0)) * 33);
            let at = vec2(ui.screen.centre().x, ui.screen.height - 10.0);
            ui.text(at, &text, Style::NOTE.colour(TEXT).centred().shadowed());
        }
    }

    fn is_me(&self, player: &Player) -> bool {
        self.client.slot() == Some(player.slot)
    }

    /// Names an action's button, on the device in use if it has one there.
    fn button(&self, action: Action) -> String {
        let on = |device| self.settings.bindings.button(action, device);
        let on_pad = on(Device::Gamepad).filter(|_| self.input.uses_pad());
        on_pad.or(on(Device::Keys)).map_or("Unbound".to_owned(), button_label)
    }

    /// Draws keys, each with what it does, in as many rows as they need. The last is at `centre`.
    fn draw_hints(&self, ui: &mut Ui, centre: Vec2, hints: &[(String, &str)]) {
        const GAP: f32 = 16.0;

        let style = Style::BODY.size(14.0);
        let widths = |ui: &Ui, (key, text): &(String, &str)| {
            [(ui.width_of(key, KEY_STYLE) + 12.0).max(22.0), ui.width_of(text, style) + 7.0]
        };
        let width = |ui: &Ui, row: &[(String, &str)]| {
            row.iter().flat_map(|hint| widths(ui, hint)).sum::<f32>() + GAP * row.len() as f32
        };
        let fits = |&count: &usize| {
            hints.chunks(count).all(|row| width(ui, row) < ui.screen.width - 4.0 * MARGIN)
        };
        let in_a_row =
            (1..=hints.len()).map(|rows| hints.len().div_ceil(rows)).find(fits).unwrap_or(1);
        for (above, row) in hints.chunks(in_a_row).rev().enumerate() {
            let mut area =
                Rect::around(centre - vec2(0.0, 38.0 * above as f32), width(ui, row), 22.0);
            ui.round(area.inset(-2.0, -6.0), RADIUS, GLASS);
            for hint in row {
                let [key, text] = widths(ui, hint);
                area.cut_left(GAP / 2.0);
                let cap = area.cut_left(key);
                ui.round(cap, 5.0, faded(TEXT, 0.92));
                ui.label(cap, &hint.0, KEY_STYLE.colour(INK));
                ui.label(area.cut_left(text), hint.1, style.right());
                area.cut_left(GAP / 2.0);
            }
        }
    }
}
