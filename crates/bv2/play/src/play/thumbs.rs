//! Playing by touch. Thumbs become a gamepad's sticks and the actions' buttons, so the rest of the
//! game reads them as it does those.

use bv2_player::Client;
use glam::{Vec2, vec2};
use port_host::State;

use super::{hud, vote};
use crate::settings::Action;
use crate::ui::{Finger, Rect, Ui};

/// How far a thumb goes to push a stick all the way.
pub const STICK_RADIUS: f32 = 48.0;
/// The aiming stick fires when it is pushed further than this, so that a light touch only aims.
pub const FIRING_PUSH: f32 = 0.6;
const WEAPON_SIDE: f32 = 58.0;
const TAB_SIZE: Vec2 = vec2(46.0, 44.0);

/// A stick is wherever a thumb lands on its half of the screen.
#[derive(Debug, Clone, Copy)]
pub struct Stick {
    touch: u64,
    pub centre: Vec2,
    /// Its length is at most 1.
    pub push: Vec2,
}

impl Stick {
    /// Follows the thumb. The centre is dragged along, so that turning round takes no long way back.
    fn follow(self, finger: &Finger) -> Self {
        let push = ((finger.at - self.centre) / STICK_RADIUS).clamp_length_max(1.0);
        Self { centre: finger.at - push * STICK_RADIUS, push, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Thumbs {
    /// The stick that moves, and the one that aims.
    pub sticks: [Option<Stick>; 2],
    /// The buttons of this frame.
    pub buttons: Vec<(Action, Rect)>,
    pub shows_scores: bool,
    /// The touch that holds each button.
    holds: Vec<(u64, Action)>,
    states: [State; Action::ALL.len()],
}

impl Thumbs {
    /// Turns this frame's fingers into axes and buttons of `ui`.
    pub fn work(&mut self, ui: &mut Ui, client: &Client, may_vote: bool) {
        if !ui.uses_touch {
            self.let_go();
            return;
        }
        self.buttons = buttons(ui.screen, client, may_vote, self.shows_scores);
        for finger in ui.fingers.iter().filter(|finger| finger.state == State::Pressed) {
            match self.buttons.iter().find(|(_, area)| area.contains(finger.at)) {
                Some(&(action, _)) => self.holds.push((finger.touch, action)),
                None => {
                    let stick = Stick { touch: finger.touch, centre: finger.at, push: Vec2::ZERO };
                    self.sticks[usize::from(finger.at.x > ui.screen.centre().x)]
                        .get_or_insert(stick);
                }
            }
        }
        let held = |touch| ui.fingers.iter().find(|it| it.touch == touch && it.state.is_down());
        self.holds.retain(|&(touch, _)| held(touch).is_some());
        self.sticks =
            self.sticks.map(|stick| stick.and_then(|it| Some(it.follow(held(it.touch)?))));

        for (stick, axis) in self.sticks.into_iter().zip([0, 3]) {
            if let Some(Stick { push, .. }) = stick {
                ui.axes[axis..][..2].copy_from_slice(&push.to_array());
            }
        }
        // Without a babo, any tap there respawns, or follows the next player.
        let fires = self.sticks[1]
            .is_some_and(|it| it.push.length() > FIRING_PUSH || client.babo().is_none());
        for (&action, state) in Action::ALL.iter().zip(&mut self.states) {
            let is_held = self.holds.iter().any(|&(_, held)| held == action);
            *state = state.then(is_held || fires && action == Action::Fire);
            ui.put(action.on_screen(), *state);
        }
        self.shows_scores ^= ui.pressed(Action::Scores.on_screen());
    }

    /// Forgets what is held, in a frame in which the fingers do not play.
    pub fn let_go(&mut self) {
        *self = Self::default();
    }
}

fn buttons(
    screen: Rect,
    client: &Client,
    may_vote: bool,
    shows_scores: bool,
) -> Vec<(Action, Rect)> {
    let (world, mut edge) = (client.world(), screen.inset(10.0, 14.0));
    let mut top = edge.cut_top(TAB_SIZE.y);
    let team_chat = world.game_type.has_teams().then_some(Action::TeamChat);
    let tabs = [Action::Menu, Action::Scores, Action::Chat].into_iter().chain(team_chat);
    let mut buttons: Vec<_> = tabs.map(|action| (action, top.cut_right(TAB_SIZE.x))).collect();

    if client.babo().is_some() && world.is_playing() && !shows_scores {
        let mut column = edge.cut_right(WEAPON_SIDE);
        column.cut_bottom(hud::GEAR_HEIGHT + 4.0);
        let weapons = [
            (Action::Secondary, world.variables.enable_secondary),
            (Action::Grenade, true),
            (Action::Molotov, world.variables.enable_molotov),
        ];
        let allowed = weapons.into_iter().filter(|&(_, is_allowed)| is_allowed);
        buttons.extend(allowed.map(|(action, _)| (action, column.cut_bottom(WEAPON_SIDE))));
        if hud::weapon_within_reach(client).is_some() {
            let at = vec2(screen.centre().x, screen.height - 130.0);
            buttons.push((Action::PickUp, Rect::around(at, 220.0, TAB_SIZE.y)));
        }
    }
    if may_vote {
        buttons.extend(
            [Action::VoteYes, Action::VoteNo]
                .into_iter()
                .zip(vote::ballots(hud::vote_panel(screen))),
        );
    }
    buttons
}
