//! What players say and show to each other: chat, names, skins and sounds.

use bv2_wire::{Audience, Look, NetId, ServerMessage, Slot, SlotSet, Sound, SoundCue, Text};

use super::player::Player;
use super::{Event, Session, Violation};
use crate::time::seconds;

const GREETING_DELAY: u64 = seconds(1) as u64;
/// The bytes that a chat message holds after `Server: `.
const NOTICE_LINE_BYTES: usize = 120;
const NOTICE_LINES: usize = 5;

fn from_the_server(line: &[u8]) -> ServerMessage {
    let text = Text::concat(&[b"\x08Server: ", line]);
    ServerMessage::Chat { audience: Audience::Private, text }
}

/// Returns the private lines from the server that it takes to say `words`.
pub(super) fn notice(words: &str) -> Vec<ServerMessage> {
    let text = Text::from(words);
    text.as_bytes().chunks(NOTICE_LINE_BYTES).take(NOTICE_LINES).map(from_the_server).collect()
}

impl Session {
    pub(super) fn chat(
        &mut self,
        from: Slot,
        audience: Audience,
        text: Text,
    ) -> Result<(), Violation> {
        let player = &mut self.players[from];
        player.throttles.chat.take(self.house.frame, "chat")?;
        let (team, is_muted) = (player.team, player.is_silenced());
        if let Some(command) = self.command_in(from, &text) {
            self.obey_chat(from, command);
            return Ok(());
        }
        if is_muted {
            self.tell(from, b"You are muted");
            return Ok(());
        }
        let (to, audience) = match audience {
            Audience::Private => return Err(Violation::Impossible("a private line")),
            Audience::Everyone => (self.players.admitted(), audience),
            _ => (self.players.on(team), team.into()),
        };
        let to_team = audience != Audience::Everyone;
        let line =
            if self.is_first_edition() { text } else { self.attributed(from, to_team, &text) };
        self.send(to, ServerMessage::Chat { audience, text: line.clone() });
        self.report(Event::Said { slot: from, line, to_team });
        Ok(())
    }

    /// Sends a private line from the server.
    pub(super) fn tell(&mut self, to: impl Into<SlotSet>, line: &[u8]) {
        self.send(to, from_the_server(line));
    }

    /// Sends as many private lines from the server as `words` take.
    pub(super) fn notify(&mut self, to: Slot, words: &str) {
        notice(words).into_iter().for_each(|line| self.send(to, line));
    }

    /// Answers a player in private, if they are still there.
    pub fn answer(&mut self, player: NetId, words: &str) {
        self.players
            .matching(|it| it.net_id == player)
            .iter()
            .for_each(|it| self.notify(it, words));
    }

    /// Says something in private to each player who may give commands.
    pub fn alert_moderators(&mut self, words: &str) {
        self.players.matching(Player::has_console).iter().for_each(|it| self.notify(it, words));
    }

    pub(super) fn proclaim(&mut self, words: &str) {
        self.announce(Text::from(words).as_bytes());
    }

    pub(super) fn announce(&mut self, line: &[u8]) {
        let text = Text::concat(&[b"console : \x08", line]);
        self.broadcast(ServerMessage::Chat { audience: Audience::Everyone, text: text.clone() });
        self.report(Event::Announced { line: text });
    }

    /// Greets a player. That waits while their client is downloading, since it would lose the
    /// greeting.
    pub(super) fn greet(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        if player.greeted
            || self.house.frame < player.arrived + GREETING_DELAY
            || player.sync.is_deaf()
        {
            return;
        }
        player.greeted = true;
        if self.vars.send_join_message {
            self.tell(slot, self.vars.join_message.clone().as_bytes());
        }
        // Whoever has signed in by now has been told their name.
        if self.players[slot].identity.is_none() {
            self.explain_name(slot);
        }
    }

    pub(super) fn change_look(&mut self, slot: Slot, look: Look) {
        let player = &mut self.players[slot];
        (player.look, player.look_changed) = (look, true);
        self.announce_changes(slot);
    }

    /// Announces a new name or skin. Changes that come too fast are merged, not lost: the latest
    /// goes out when there is room.
    pub(super) fn announce_changes(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        let changed = player.name_changed || player.look_changed;
        if !changed || player.throttles.appearance.take(self.house.frame, "a new look").is_err() {
            return;
        }
        let name = std::mem::take(&mut player.name_changed).then(|| player.name.clone());
        let look = std::mem::take(&mut player.look_changed).then_some(player.look);
        if let Some(name) = name {
            // An original client would answer by asking for its own name again.
            let to =
                self.players.admitted().filter(|it| it != slot || self.players[it].has_our_client);
            self.send(to, ServerMessage::Renamed { slot, name: name.clone() });
            self.report(Event::Renamed { slot, name });
        }
        if let Some(look) = look {
            self.broadcast(ServerMessage::LookChanged { slot, look });
        }
    }

    pub(super) fn relay_sound(&mut self, from: Slot, cue: SoundCue) -> Result<(), Violation> {
        if !matches!(cue.sound, Sound::Overheat | Sound::PhotonCharge) {
            return Err(Violation::Impossible("that sound"));
        }
        self.players[from].throttles.sounds.take(self.house.frame, "a sound")?;
        let cue = SoundCue { volume: cue.volume.min(150), range: cue.range.clamp(1, 5), ..cue };
        self.send(self.players.admitted() - from, ServerMessage::Sound { cue });
        Ok(())
    }
}
