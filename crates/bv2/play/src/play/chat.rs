//! Speaking: the chat line and the quick messages.

use bv2_player::Client;
use bv2_wire::Text;
use port_host::Button;

use super::input::take_press;
use crate::settings::{Action, Settings};
use crate::ui::palette::*;
use crate::ui::{Field, Rect, Style, Ui};

/// What is left of a message's 129 bytes after the longest name and tags.
const MOST_CHARACTERS: usize = 76;
const QUICK_INTERVAL: f32 = 0.9;
const QUICK_KEYS: [Button; 10] = [
    Button::DIGIT_1,
    Button::DIGIT_2,
    Button::DIGIT_3,
    Button::DIGIT_4,
    Button::DIGIT_5,
    Button::DIGIT_6,
    Button::DIGIT_7,
    Button::DIGIT_8,
    Button::DIGIT_9,
    Button::DIGIT_0,
];

/// Returns the place of the line that is being typed.
pub fn line(screen: Rect) -> Rect {
    Rect::new(14.0, screen.height - 98.0, 400.0, 32.0)
}

#[derive(Debug, Default)]
pub struct Chat {
    draft: Option<Draft>,
    next_quick_seconds: f32,
}

#[derive(Debug)]
struct Draft {
    words: String,
    to_team: bool,
}

impl Chat {
    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    /// Watches for the keys that open chat, in a frame in which nothing else has the keyboard.
    pub fn listen(&mut self, ui: &mut Ui, settings: &Settings, client: &mut Client) {
        // Without teams, a side is only a colour.
        let has_side =
            client.world().game_type.has_teams() || client.me().is_some_and(|me| !me.team.plays());
        for (action, to_team) in [(Action::Chat, false), (Action::TeamChat, has_side)] {
            if take_press(ui, &settings.bindings, action) {
                self.draft = Some(Draft { words: String::new(), to_team });
                ui.typed.clear();
            }
        }
        let is_bound =
            |key| Action::ALL.iter().any(|&it| settings.bindings.buttons(it).contains(&key));
        if let Some(at) = QUICK_KEYS.iter().position(|&key| ui.pressed(key) && !is_bound(key))
            && !settings.quick_messages[at].is_empty()
            && ui.seconds >= self.next_quick_seconds
        {
            client.say(&Text::from_markup(&settings.quick_messages[at]), at >= 5 && has_side);
            self.next_quick_seconds = ui.seconds + QUICK_INTERVAL;
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, client: &mut Client) {
        let Some(Draft { words, to_team }) = &mut self.draft else { return };
        let mut area = line(ui.screen);
        ui.round(area, 7.0, PANEL);
        let (audience, colour) = if *to_team { ("Team", GOOD) } else { ("All", ACCENT) };
        ui.label(area.cut_left(58.0), audience, Style::LABEL.centred().colour(colour));
        ui.set_focus(area);
        ui.start_typing();
        let hint = match (ui.uses_touch, *to_team) {
            (false, _) => "Enter sends",
            (true, false) => "Say to everybody",
            (true, true) => "Say to your team",
        };
        let field = Field { hint, limit: MOST_CHARACTERS, ..Field::default() };
        let entered = ui.game_field(area, words, field);
        // A phone has no Escape.
        let taps_away = ui.uses_touch && ui.pressed(Button::MOUSE_LEFT);
        if entered && !words.trim().is_empty() {
            client.say(&Text::from_markup(words.trim()), *to_team);
        }
        if entered || taps_away || ui.take_back() {
            self.draft = None;
            ui.forget_focus();
        }
    }
}
