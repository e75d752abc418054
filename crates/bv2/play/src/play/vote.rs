//! The player's part in votes, and the maps that there are to vote for.

use bv2_game::{Countdown, DT};
use bv2_player::{Client, World};
use bv2_wire::{GameType, ServerMessage, Slot, Text, Votable};

use super::{hud, names};
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

pub const PANEL_HEIGHT: f32 = 118.0;
const VOTE_SECONDS: f32 = 30.0;
/// The original's server refuses a vote by saying nothing, so the wait for its answer is limited.
pub const ANSWER_SECONDS: f32 = 3.0;
const MOST_MAPS: usize = 512;

#[derive(Debug, Default)]
pub struct Voting {
    pub may_vote: bool,
    /// What the server allows. The original's does not say.
    pub votable: Option<Votable>,
    age_seconds: f32,
    pub maps: Vec<String>,
    answer_wait: Option<Countdown>,
    is_own: bool,
}

impl Voting {
    pub fn call(&mut self, client: &mut Client, command: Text) {
        client.call_vote(command);
        self.answer_wait = Some(Countdown(ANSWER_SECONDS));
    }

    pub fn cast(&mut self, client: &mut Client, yes: bool) {
        if std::mem::take(&mut self.may_vote) {
            client.cast_ballot(yes);
        }
    }

    pub fn observe(&mut self, message: &ServerMessage, client: &Client) {
        match message {
            &ServerMessage::VoteCalled { slot, .. } => {
                self.may_vote = client.me().is_some_and(|me| me.team.plays());
                (self.is_own, self.age_seconds) = (client.slot() == Some(slot), 0.0);
                self.answer_wait.take_if(|_| self.is_own);
            }
            &ServerMessage::Votable { motions } => self.votable = Some(motions),
            ServerMessage::VoteResult { .. } => self.may_vote = false,
            ServerMessage::MapListed { name } if self.maps.len() < MOST_MAPS => {
                let name = name.to_string();
                if let Err(place) = self.maps.binary_search(&name) {
                    self.maps.insert(place, name);
                }
            }
            _ => {}
        }
    }

    /// Lets a tick pass, and returns true when the player's call turns out to have been refused.
    pub fn tick(&mut self, client: &mut Client) -> bool {
        self.age_seconds += DT;
        if std::mem::take(&mut self.is_own) {
            self.cast(client, true);
        }
        self.answer_wait.take_if(Countdown::tick).is_some()
    }

    /// Draws the running vote, and returns whether there is one.
    pub fn draw(&self, ui: &mut Ui, panel: Rect, world: &World) -> bool {
        let Some(vote) = &world.vote else { return false };
        ui.round(panel, 9.0, PANEL);
        ui.outline(panel, 9.0, 1.0, faded(ACCENT, 0.5));
        let mut area = panel.inset(12.0, 8.0);
        let caller = world.player(vote.caller).map_or("Somebody".into(), names::plain);
        ui.label(area.cut_top(18.0), &format!("{caller} calls a vote"), Style::NOTE);
        let text = area.cut_top(40.0);
        ui.clipped(text, |ui| {
            ui.paragraph(text, &question(&vote.command, world), Style::LABEL.size(14.0))
        });
        hud::bar(ui, area.cut_bottom(3.0), 1.0 - self.age_seconds / VOTE_SECONDS, ACCENT);
        let sides = [("Yes", vote.yes, GOOD), ("No", vote.no, BAD)];
        for (place, (word, count, colour)) in ballots(panel).into_iter().zip(sides) {
            ui.round(place, 5.0, faded(colour, 0.16));
            let style = Style::LABEL.size(13.5).colour(colour);
            ui.label(place.inset(9.0, 0.0), &format!("{word}  {count}"), style);
        }
        true
    }
}

/// Returns the places of Yes and No in a vote's panel.
pub fn ballots(panel: Rect) -> [Rect; 2] {
    panel.inset(12.0, 16.0).cut_bottom(34.0).columns(8.0)
}

/// Returns the usual commands in plain words, and any other as it is.
fn question(command: &Text, world: &World) -> String {
    let command = command.to_string();
    let plain = match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["changemap"] => Some("Go to the next map?".to_owned()),
        ["changemap", map] => Some(format!("Change the map to {map}?")),
        ["kickid", slot] => {
            let player = slot.parse().ok().and_then(Slot::new).and_then(|it| world.player(it));
            player.map(|player| format!("Kick {}?", names::plain(player)))
        }
        ["kick", ref name @ ..] => Some(format!("Kick {}?", name.join(" "))),
        ["set", "sv_gameType", code] => {
            let game_type = code.parse().ok().and_then(GameType::from_code);
            game_type.map(|it| format!("Play {}?", it.label()))
        }
        _ => None,
    };
    plain.unwrap_or(command)
}
