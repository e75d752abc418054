//! Which buttons do what.

use std::collections::BTreeMap;

use port_host::Button;
use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($action:ident $label:literal $key:ident $($pad:ident)?,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action {
            $($action,)*
        }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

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
    Menu "Team and weapons" ESCAPE PAD_START,
    VoteYes "Vote yes" F1 PAD_UP,
    VoteNo "Vote no" F2 PAD_DOWN,
    Console "Console" BACKQUOTE,
}

/// The names of the buttons, for each action that the player has changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<String>>);

impl Bindings {
    /// The keyboard's or the mouse's first.
    pub fn buttons(&self, action: Action) -> Vec<Button> {
        let named = |names: &Vec<String>| names.iter().filter_map(|it| Button::named(it)).collect();
        self.0.get(&action).map_or_else(|| action.usual_buttons().to_vec(), named)
    }
}
