//! Who a chat line says it is from. The message has no sender: a client writes its own tags and
//! name before the words, so the session checks those, and writes them again if they mislead.

use bv2_wire::{Slot, Text};

use super::Session;
use super::chat_commands::ChatCommand;
use super::names::outline;
use super::player::Player;

const SEPARATOR: &[u8] = b" : ";
const WHITE: &[u8] = b"\x08";
const DEAD: &[u8] = b"(dead)";
/// What the session calls itself.
const RESERVED_NAMES: [&str; 2] = ["console", "server"];
const TAG_WORDS: [&str; 3] = ["(dead)", "(team)", "(spectator)"];
/// A longer gap could push the words after it to the start of a line of their own.
const MOST_BLANKS: usize = 3;

impl Session {
    /// Returns `line` as it is if it names its sender, and otherwise its words behind the sender's
    /// name.
    pub(super) fn attributed(&self, from: Slot, to_team: bool, line: &Text) -> Text {
        let (player, line) = (&self.players[from], line.as_bytes());
        let (mark, team_tag) = player.team.chat_tags();
        let team_tag = if to_team { team_tag } else { b"" };
        // The client may not have heard of a death or a spawn yet, so it is believed on those.
        let is_true = |tags: &[u8]| {
            let untrue = [mark, DEAD, team_tag]
                .iter()
                .fold(tags, |rest, &tag| rest.strip_prefix(tag).unwrap_or(rest));
            untrue.is_empty()
        };
        let dead = if player.team.plays() && !self.is_alive(from) { DEAD } else { b"" };
        let true_tags = [mark, dead, team_tag].concat();

        let (tags, words) = match self.around_signature(from, line) {
            Some((tags, words)) => (if is_true(tags) { tags } else { &true_tags }, words.to_vec()),
            None => (&true_tags[..], [WHITE, line].concat()),
        };
        let name = self.speaker(from);
        Text::from(without_gaps(&[tags, name.as_bytes(), SEPARATOR, &words].concat()))
    }

    /// Returns what comes before and after the sender's name in a line, if it has that name.
    fn around_signature<'a>(&self, from: Slot, line: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let Player { name, asked_name, .. } = &self.players[from];
        [name, asked_name]
            .iter()
            .find_map(|name| split(line, &[name.as_bytes(), SEPARATOR].concat()))
    }

    /// Returns the command that a line is, if it is one. A client may have signed it with a name that
    /// has changed since.
    pub(super) fn command_in(&self, from: Slot, line: &Text) -> Option<ChatCommand> {
        let line = line.as_bytes();
        let signed = self.around_signature(from, line).or_else(|| split(line, SEPARATOR));
        let command = signed.and_then(|(_, words)| ChatCommand::read(words));
        let is_unsigned = self.around_signature(from, line).is_none();
        let command = command.or_else(|| ChatCommand::read(line).filter(|_| is_unsigned));
        command.filter(|_| !self.is_first_edition())
    }

    /// Returns the name that chat gives a player. One that could pass for the server's, or for a
    /// line of its own, is quoted behind the slot: `#3 "console"`.
    pub(super) fn speaker(&self, slot: Slot) -> Text {
        let player = &self.players[slot];
        if !is_misleading(&player.name) || self.is_first_edition() {
            return player.name.clone();
        }
        format!("#{slot} \"{}\"", player.name.to_string().replace([':', '"'], "")).as_str().into()
    }
}

fn split<'a>(line: &'a [u8], mark: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = line.windows(mark.len()).position(|it| it == mark)?;
    Some((&line[..at], &line[at + mark.len()..]))
}

pub(super) fn is_misleading(name: &Text) -> bool {
    let name = name.to_string().to_lowercase();
    // Clients are shown `%` as `#`.
    let is_like_a_slot = name.contains(['#', '%']) && name.contains('"');
    let letters = outline(&name);
    is_like_a_slot
        || name.contains(':')
        || TAG_WORDS.iter().any(|tag| name.contains(tag))
        || letters.is_empty()
        || RESERVED_NAMES.iter().any(|reserved| outline(reserved) == letters)
}

/// Shortens each run of bytes that draw nothing, whatever colours are among them.
fn without_gaps(line: &[u8]) -> Vec<u8> {
    let mut blanks = 0;
    let keep = |byte: &u8| {
        match byte {
            1..=9 => return true,
            b'!'..=b'~' | 0x80..=0x9f => blanks = 0,
            _ => blanks += 1,
        }
        blanks <= MOST_BLANKS
    };
    line.iter().copied().filter(keep).collect()
}
