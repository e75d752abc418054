//! Chat lines that are meant for the server. Every client can send them, and no player hears them.

use bv2_wire::{Slot, Text};

use super::{Code, Event, Issuer, Session};
use crate::Command;
use crate::command::{MatchCommand, hint, nearest};

const WORDS: [&str; 8] =
    ["help", "login", "ready", "unready", "report", "start", "restart", "cancel"];

/// A line such as `!report they are flying`.
pub(super) struct ChatCommand {
    /// What follows the `!`, in lower case.
    word: String,
    rest: String,
}

impl ChatCommand {
    /// Reads a line's words. Any line with a code in it is a login, so that no slip gives one away.
    pub fn read(words: &[u8]) -> Option<Self> {
        let words = Text::from_bytes(words).to_string();
        match Code::find(&words) {
            Some(Code(rest)) => Some(Self { word: "login".into(), rest }),
            None => Self::after_prefix(words.trim_start().strip_prefix(['!', '/'])?.trim_start()),
        }
    }

    fn after_prefix(line: &str) -> Option<Self> {
        let (word, rest) =
            line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        let word = word.to_ascii_lowercase();
        let is_meant = word.starts_with("login") || nearest(&word, WORDS.into_iter()).is_some();
        is_meant.then(|| Self { word, rest: rest.trim_start_matches(':').trim().into() })
    }

    /// Returns a word with the same effect on other players, which tells of no report and has no code
    /// stuck to it.
    pub fn known_word(&self) -> &'static str {
        WORDS.into_iter().find(|&word| word == self.word && word != "report").unwrap_or("help")
    }
}

impl Session {
    pub(super) fn obey_chat(&mut self, slot: Slot, ChatCommand { word, rest }: ChatCommand) {
        let answer = match word.as_str() {
            "help" => Err(self.chat_help(slot)),
            "login" => self.pass_code_on(slot, rest),
            "ready" => self.set_ready(slot, true),
            "unready" => self.set_ready(slot, false),
            "report" => self.pass_report_on(slot, rest),
            "start" => self.run_match(slot, MatchCommand::Start, "startmatch"),
            "restart" => self.run_match(slot, MatchCommand::Restart, "restartmatch"),
            "cancel" => self.run_match(slot, MatchCommand::Cancel, "cancelmatch"),
            _ => {
                Err(format!("There is no such command{}", hint(&nearest(&word, WORDS.into_iter()))))
            }
        };
        if let Err(words) = answer {
            words.lines().for_each(|line| self.notify(slot, line));
        }
    }

    fn chat_help(&self, slot: Slot) -> String {
        let more = if self.players[slot].has_console() {
            "\nYou may also !start, !restart or !cancel it."
        } else {
            ""
        };
        format!(
            "!login CODE signs you in. !report TEXT calls a moderator.\nBefore a match, say !ready or !unready.{more}"
        )
    }

    fn pass_code_on(&mut self, slot: Slot, code: String) -> Result<(), String> {
        let player = &mut self.players[slot];
        if player.identity.is_some() {
            return Err(format!("You are signed in as {} already.", player.name));
        } else if code.is_empty() {
            return Err("Get a code on this server's web page, and say !login CODE. Never type your password here.".into());
        }
        let has_room = player.throttles.codes.take(self.house.frame, "a code");
        has_room.map_err(|_| "That is too many codes. Wait ten seconds.")?;
        let player = player.net_id;
        self.report(Event::CodeGiven { player, code: Code(code) });
        Ok(())
    }

    fn pass_report_on(&mut self, slot: Slot, text: String) -> Result<(), String> {
        if text.is_empty() {
            return Err(
                "Say who and what, as in: !report Blue's sniper shoots through walls".into()
            );
        }
        self.report(Event::Reported { by: Box::new(self.player_view(slot)), text });
        Ok(())
    }

    fn run_match(&mut self, slot: Slot, command: MatchCommand, word: &str) -> Result<(), String> {
        let player = &self.players[slot];
        if !player.has_console() {
            return Err("Only a moderator can do that.".into());
        }
        let (name, admin) = (player.name.clone(), player.net_id);
        // A demo has the chat line, so the command is not recorded as well.
        self.obey(Issuer::Admin(admin), Command::Match(command)).map_err(|why| why.to_string())?;
        self.report(Event::AdminCommand { name, command: word.into() });
        Ok(())
    }
}
