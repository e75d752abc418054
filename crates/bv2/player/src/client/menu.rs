//! What a player does from the menu, the console and the chat line. Before the client is in the
//! game, a request to the server is dropped.

use bv2_wire::{Audience, ClientMessage, Look, Slot, TeamChoice, Text};

use super::Client;
use crate::Loadout;

impl Client {
    /// Chooses the weapons for the next spawn.
    pub fn choose_weapons(&mut self, loadout: Loadout) {
        self.loadout = loadout;
    }

    /// Asks for a team. It changes when the server says so.
    pub fn choose_team(&mut self, team: TeamChoice) {
        self.request(|slot| ClientMessage::ChooseTeam { slot, team: Some(team) });
    }

    /// Changes the player's name, which shows in this client's world at once.
    pub fn rename(&mut self, name: Text) {
        self.profile.name = name.clone();
        if let Some(slot) = self.slot {
            // The server tells everybody else.
            self.world.update(slot, |player| player.name = name.clone());
        }
        self.request(|slot| ClientMessage::Rename { slot, name });
    }

    /// Changes the player's look, for later spawns too.
    pub fn change_look(&mut self, look: Look) {
        self.profile.look = look;
        self.request(|slot| ClientMessage::ChangeLook { slot, look });
    }

    /// Sends a chat line. A chat message has no sender, so the client writes its name and tags into
    /// the line.
    pub fn say(&mut self, words: &Text, to_team: bool) {
        let Some(me) = self.me() else { return };
        let (mark, team_tag) = me.team.chat_tags();
        let dead: &[u8] = if me.team.plays() && !me.is_alive() { b"(dead)" } else { b"" };
        let (audience, tag) =
            if to_team { (me.team.into(), team_tag) } else { (Audience::Everyone, &[][..]) };
        let text =
            Text::concat(&[mark, dead, tag, me.name.as_bytes(), b" : \x08", words.as_bytes()]);
        self.request(|_| ClientMessage::Chat { audience, text });
    }

    /// Proposes a console line. A server that refuses it sends no answer.
    pub fn call_vote(&mut self, command: Text) {
        self.request(|slot| ClientMessage::CallVote { slot, command });
    }

    /// Votes yes or no. The server counts only the first in each vote.
    pub fn cast_ballot(&mut self, yes: bool) {
        self.request(|slot| ClientMessage::Ballot { slot, yes });
    }

    fn request(&mut self, message: impl FnOnce(Slot) -> ClientMessage) {
        if let Some(slot) = self.slot.filter(|_| self.joining.attentive) {
            self.send(message(slot));
        }
    }
}
