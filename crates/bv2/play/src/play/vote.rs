//! The player's part in votes, and the maps that there are to vote for.

use bv2_game::{Countdown, DT};
use bv2_player::{Client, World};
use bv2_wire::{GameType, ServerMessage, Slot, Text};

use super::names;

pub const VOTE_SECONDS: f32 = 30.0;
/// A server refuses a vote by saying nothing, so the wait for its answer is limited.
pub const ANSWER_SECONDS: f32 = 3.0;
const MOST_MAPS: usize = 512;

#[derive(Debug, Default)]
pub struct Voting {
    pub may_vote: bool,
    pub age_seconds: f32,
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
}

/// Returns the usual commands in plain words, and any other as it is.
pub fn question(command: &Text, world: &World) -> String {
    let command = command.to_string();
    let plain = match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["changemap"] => Some("Go to the next map?".to_owned()),
        ["changemap", map] => Some(format!("Change the map to {map}?")),
        ["kickid", slot] => {
            let player = slot.parse().ok().and_then(Slot::new).and_then(|it| world.player(it));
            player.map(|player| format!("Kick {}?", names::plain(player)))
        }
        ["set", "sv_gameType", code] => {
            let game_type = code.parse().ok().and_then(GameType::from_code);
            game_type.map(|it| format!("Play {}?", it.label()))
        }
        _ => None,
    };
    plain.unwrap_or(command)
}
