//! What a title's font can show. Lengths are counted in the title's encoding.

mod looks;

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use self::looks::likeness;
use self::looks::{is_invisible, looks_like, plain_form, shapes_text};
use crate::{Kind, Result};

/// The name on moderators' chat lines, which no player may take.
pub(crate) const MODERATOR: &str = "Moderator";
/// The name of a player whose own is past mending.
const ANYBODY: &str = "Player";

/// How the game keeps its text. The API is UTF-8 either way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// UTF-8 has every character.
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    /// Windows-1252 has a byte for each character. The characters that it lacks are forbidden.
    #[serde(rename = "windows-1252")]
    Windows1252,
    /// The encoding is not known, so every byte but a control passes as it is. Pages show it as
    /// Windows-1252.
    #[serde(rename = "bytes")]
    Bytes,
}

/// What a title allows in names and in chat. Each limit is in bytes.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextRules {
    /// The game's encoding, which is that of the top lists too.
    pub encoding: Encoding,
    /// The longest name of a player, at sign-in and in a host's report.
    pub player_name: u8,
    /// The longest name of a hosted game.
    pub game_name: u8,
    /// The longest name of a lobby.
    pub lobby_name: u8,
    /// The longest level, mode, or value of a game's key.
    pub label: u8,
    /// The longest line of chat.
    pub chat: u16,
    /// The longest message of the day.
    pub motd: u16,
    /// Characters that the game takes as commands. Control characters always are.
    pub forbidden: String,
    /// More characters, which chat and the message of the day may have all the same.
    pub forbidden_in_names: String,
}

impl Default for TextRules {
    fn default() -> Self {
        Self {
            encoding: Encoding::Utf8,
            player_name: 31,
            game_name: 63,
            lobby_name: 63,
            label: 63,
            chat: 500,
            motd: 1000,
            forbidden: String::new(),
            forbidden_in_names: String::new(),
        }
    }
}

impl TextRules {
    /// Encodes text that has passed these rules.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        self.code_page().encode(text).0
    }

    /// Decodes what an unpatched game has sent.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.code_page().decode_without_bom_handling(bytes).0
    }

    /// Cuts a line to the length of chat, for a game that cannot be asked to shorten it.
    pub fn cut_line<'a>(&self, text: &'a str) -> &'a str {
        self.cut(text, self.chat.into())
    }

    /// Replaces each character that the game takes as a command by `?`.
    pub fn defuse(&self, text: &str) -> String {
        text.replace(
            |glyph| self.forbidden.contains(glyph) || self.forbidden_in_names.contains(glyph),
            "?",
        )
    }

    /// Returns the nearest to `typed` that is allowed as a label, or else `?`.
    pub fn mend_label(&self, typed: &str) -> String {
        Some(self.mend(typed, self.label)).filter(|it| !it.is_empty()).unwrap_or_else(|| "?".into())
    }

    /// Returns the nearest to `typed` that [`TextRules::player_name`] allows, for a game that would
    /// only try a refused name again.
    pub fn mend_name(&self, typed: &str) -> String {
        let mended = self.player_name(&self.mend(typed, self.player_name));
        mended.unwrap_or_else(|_| self.cut(ANYBODY, self.player_name.into()).to_owned())
    }

    /// Returns the name with a number after it, within the length of a name.
    pub fn numbered_name(&self, name: &str, number: impl std::fmt::Display) -> String {
        let number = number.to_string();
        let stem = self.cut(name, usize::from(self.player_name).saturating_sub(number.len()));
        format!("{stem}{number}")
    }

    /// Refuses a name that is blank, too long or has a forbidden character. `what` starts the message.
    pub fn check_name(&self, what: &str, name: &str, limit: u8) -> Result<()> {
        self.check_glyphs(what, name, &self.forbidden_in_names)?;
        self.check_length(what, name, limit.into())
    }

    /// Puts text into the title's characters as far as it has them: each accent joins its letter,
    /// and a typographic quote, dash or space that the title lacks becomes the plain one.
    pub fn fit(&self, text: &str) -> String {
        // Most text is like this, and in a cluster every node checks every line.
        if text.chars().all(|glyph| glyph.is_ascii() && self.shows(glyph)) {
            return text.to_owned();
        }
        let fit = |glyph: char| {
            let plain = (!self.shows(glyph)).then(|| plain_form(glyph));
            plain.filter(|it| it.chars().all(|it| self.shows(it))).unwrap_or_else(|| glyph.into())
        };
        text.nfc().map(fit).collect()
    }

    /// Tells whether a name would pass for a moderator's.
    pub fn is_reserved(name: &str) -> bool {
        looks_like(name, MODERATOR)
    }

    /// Returns the name as others get it. It may neither hide a character nor pass for a moderator's.
    pub fn player_name(&self, typed: &str) -> Result<String> {
        let name = self.fit(typed).trim_matches(is_space).to_owned();
        self.check_name("the name", &name, self.player_name)?;
        if Self::is_reserved(&name) {
            return Kind::Invalid.refuse("bad_text", "that name is kept for the moderators");
        }
        let mut pairs = " ".chars().chain(name.chars()).zip(name.chars());
        match pairs.find(|&(before, glyph)| self.is_invisible(glyph) && !shapes_text(before, glyph))
        {
            Some((_, glyph)) => {
                let why =
                    format!("the name has the invisible U+{:04X}; remove it", u32::from(glyph));
                Kind::Invalid.refuse("bad_text", why)
            }
            None => Ok(name),
        }
    }

    /// Does what [`TextRules::fit`] does, and drops outer spaces and invisible characters.
    pub fn tidy(&self, text: &str) -> String {
        let mut seen = String::new();
        for glyph in text.chars() {
            let before = seen.chars().next_back().unwrap_or(' ');
            if !self.is_invisible(glyph) || (self.shows(glyph) && shapes_text(before, glyph)) {
                seen.push(glyph);
            }
        }
        self.fit(&seen).trim_matches(is_space).to_owned()
    }

    /// Checks a player's name in a host's report. What sign-in would refuse as misleading is mended,
    /// since a refusal would let whoever joins a game unlist it.
    pub fn reported_name(&self, reported: &str) -> Result<String> {
        let name = self.tidy(reported);
        self.check_name("a player's name", &name, self.player_name)?;
        Ok(if Self::is_reserved(&name) { "?".into() } else { name })
    }

    /// Checks a message of the day, which may have the characters that only names may not.
    pub fn check_motd(&self, motd: &str) -> Result<()> {
        self.check_glyphs("the message of the day", motd, "")?;
        self.check_length("the message of the day", motd, self.motd.into())
    }

    /// Returns the line as others get it, with `?` for what the game cannot show, and nothing
    /// invisible.
    pub fn chat_line(&self, text: &str) -> Result<String> {
        let (mut line, mut before) = (String::with_capacity(text.len()), ' ');
        for glyph in self.fit(text).chars() {
            if !self.is_invisible(glyph) {
                line.push(if self.shows(glyph) { glyph } else { '?' });
            } else if self.shows(glyph) && shapes_text(before, glyph) {
                line.push(glyph);
            }
            before = glyph;
        }
        self.check_length("a chat line", &line, self.chat.into())?;
        Ok(line)
    }

    fn code_page(&self) -> &'static encoding_rs::Encoding {
        match self.encoding {
            Encoding::Utf8 => UTF_8,
            Encoding::Windows1252 | Encoding::Bytes => WINDOWS_1252,
        }
    }

    fn cut<'a>(&self, text: &'a str, max_bytes: usize) -> &'a str {
        &text[..match self.encoding {
            Encoding::Utf8 => text.floor_char_boundary(max_bytes),
            _ => text.char_indices().nth(max_bytes).map_or(text.len(), |(at, _)| at),
        }]
    }

    fn mend(&self, typed: &str, max_bytes: u8) -> String {
        let is_bad = |glyph| !self.shows(glyph) || self.forbidden_in_names.contains(glyph);
        self.cut(&self.tidy(typed).replace(is_bad, "_"), max_bytes.into()).to_owned()
    }

    fn is_invisible(&self, glyph: char) -> bool {
        is_invisible(glyph) && self.encoding != Encoding::Bytes
    }

    fn shows(&self, glyph: char) -> bool {
        let in_font = match self.encoding {
            Encoding::Utf8 => true,
            Encoding::Windows1252 | Encoding::Bytes => {
                glyph.is_ascii() || !WINDOWS_1252.encode(glyph.encode_utf8(&mut [0; 4])).2
            }
        };
        let breaks_line = matches!(glyph, '\u{2028}' | '\u{2029}');
        let is_control =
            glyph.is_control() && (glyph.is_ascii() || self.encoding != Encoding::Bytes);
        in_font && !is_control && !breaks_line && !self.forbidden.contains(glyph)
    }

    fn check_glyphs(&self, what: &str, text: &str, also_forbidden: &str) -> Result<()> {
        let is_bad = |&glyph: &char| !self.shows(glyph) || also_forbidden.contains(glyph);
        let Some(glyph) = text.chars().find(is_bad) else { return Ok(()) };
        let why = format!("{what} has {glyph:?}, which the game cannot show; remove it");
        Kind::Invalid.refuse("bad_text", why)
    }

    fn check_length(&self, what: &str, text: &str, limit: usize) -> Result<()> {
        let bytes = self.encode(text).len();
        if text.chars().all(|glyph| glyph.is_whitespace() || is_invisible(glyph)) {
            Kind::Invalid.refuse("bad_text", format_args!("{what} is empty"))
        } else if bytes > limit {
            let why = format!("{what} has {bytes} bytes; the limit is {limit}");
            Kind::Invalid.refuse("too_long", why)
        } else {
            Ok(())
        }
    }
}

fn is_space(glyph: char) -> bool {
    glyph.is_whitespace() && !glyph.is_control()
}
