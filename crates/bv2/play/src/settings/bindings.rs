//! Which buttons do what.

use std::collections::BTreeMap;

use port_host::Button;
use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($action:ident $label:literal $key:ident $($pad:ident)?,)*) => {
        /// Something that a player does in a game, to which buttons can be bound.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action {
            $(#[doc = $label] $action,)*
        }

        impl Action {
            /// Every action, in the order in which Options lists them.
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// Returns what Options calls it.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$action => $label,)*
                }
            }

            fn usual_buttons(self) -> &'static [Button] {
                match self {
                    $(Self::$action => &[Button::$key $(, Button::$pad)?],)*
                }
            }
        }
    };
}

actions! {
    Up "Move up" KEY_W,
    Down "Move down" KEY_S,
    Left "Move left" KEY_A,
    Right "Move right" KEY_D,
    Fire "Fire, respawn" MOUSE_LEFT PAD_RIGHT_TRIGGER,
    Grenade "Grenade" MOUSE_RIGHT PAD_RIGHT_SHOULDER,
    Molotov "Molotov" MOUSE_MIDDLE PAD_LEFT_SHOULDER,
    Secondary "Secondary" SPACE PAD_LEFT_TRIGGER,
    PickUp "Pick up" KEY_F PAD_X,
    Chat "Chat" KEY_T,
    TeamChat "Team chat" KEY_Y,
    Scores "Scoreboard" TAB PAD_BACK,
    Menu "Menu" ESCAPE PAD_START,
    VoteYes "Vote yes" F1 PAD_UP,
    VoteNo "Vote no" F2 PAD_DOWN,
    Console "Console" BACKQUOTE,
}

impl Action {
    /// Returns the button that stands for its control on a touch screen. These take the last
    /// numbers, which no gamepad reaches.
    pub fn on_screen(self) -> Button {
        Button::numbered(Button::COUNT - 1 - self as usize).expect("there are few actions")
    }
}

/// The names of the buttons, for each action that the player has changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<String>>);

impl Bindings {
    /// Returns an action's buttons, with the keyboard's or the mouse's first.
    pub fn buttons(&self, action: Action) -> Vec<Button> {
        let named = |names: &Vec<String>| names.iter().filter_map(|it| Button::named(it)).collect();
        self.0.get(&action).map_or_else(|| action.usual_buttons().to_vec(), named)
    }

    /// Returns an action's first button on that device, or `None` if it has none there.
    pub fn button(&self, action: Action, device: Device) -> Option<Button> {
        self.buttons(action).into_iter().find(|&button| Device::of(button) == device)
    }

    /// Returns whether a button may be bound. The number keys say the quick messages, and a button
    /// without a name could not be saved.
    pub fn can_bind(button: Button) -> bool {
        button.name().is_some_and(|name| !name.starts_with("Digit"))
    }

    /// Binds a button. An action that had `button` gets this one's old button in exchange, and is
    /// returned.
    pub fn bind(&mut self, action: Action, button: Button) -> Option<Action> {
        let device = Device::of(button);
        // Escape also closes whatever is open, so it is no use to any other action.
        let old = self.button(action, device).filter(|&old| old != Button::ESCAPE && old != button);
        let mut displaced = None;
        for &other in Action::ALL {
            if other != action && self.buttons(other).contains(&button) {
                self.set(other, device, old.filter(|_| displaced.is_none()));
                displaced.get_or_insert(other);
            }
        }
        self.set(action, device, Some(button));
        displaced
    }

    /// Leaves an action without a button on that device. The other device keeps its own.
    pub fn clear(&mut self, action: Action, device: Device) {
        self.set(action, device, None);
    }

    fn set(&mut self, action: Action, device: Device, button: Option<Button>) {
        let mut buttons = self.buttons(action);
        buttons.retain(|&other| Device::of(other) != device);
        buttons.extend(button);
        buttons.sort();
        if buttons == action.usual_buttons() {
            self.0.remove(&action);
        } else {
            self.0.insert(
                action,
                buttons.into_iter().filter_map(Button::name).map(str::to_owned).collect(),
            );
        }
    }

    /// Drops the names that are no button's. An action whose every button was misspelt goes back to
    /// its usual ones.
    pub(super) fn drop_unknown(&mut self) {
        self.0.retain(|_, names| {
            let was_unbound = names.is_empty();
            names.retain(|name| Button::named(name).is_some());
            names.truncate(MOST_BUTTONS);
            was_unbound || !names.is_empty()
        });
    }
}

/// The most buttons for one action, in a file that was edited by hand.
const MOST_BUTTONS: usize = 8;

/// The two sets of buttons that are bound separately.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    Keys,
    /// The buttons and triggers of the first pad. Its sticks cannot be rebound.
    Gamepad,
}

impl Device {
    /// Tells a button's device by its number: a gamepad's come last.
    pub fn of(button: Button) -> Self {
        if button < Button::PAD_A { Self::Keys } else { Self::Gamepad }
    }
}

/// Returns what a player calls it.
pub fn button_label(button: Button) -> String {
    let name = match button {
        Button::MOUSE_LEFT => "Left click",
        Button::MOUSE_RIGHT => "Right click",
        Button::MOUSE_MIDDLE => "Middle click",
        Button::PAD_LEFT_SHOULDER => "Left bumper",
        Button::PAD_RIGHT_SHOULDER => "Right bumper",
        Button::PAD_LEFT_STICK => "Left stick in",
        Button::PAD_RIGHT_STICK => "Right stick in",
        Button::PAD_UP => "D-pad up",
        Button::PAD_DOWN => "D-pad down",
        Button::PAD_LEFT => "D-pad left",
        Button::PAD_RIGHT => "D-pad right",
        _ => button.name().unwrap_or("?"),
    };
    let bare = ["Key", "Digit", "Pad"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
    let mut label = String::new();
    for character in bare.unwrap_or(name).chars() {
        if character.is_ascii_uppercase() && !label.is_empty() {
            label.extend([' ', character.to_ascii_lowercase()]);
        } else {
            label.push(character);
        }
    }
    label
}
