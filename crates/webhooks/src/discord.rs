//! Discord's format: one embed, in which other people's text can do nothing but be read.

use std::fmt::{self, Write};

use serde_json::{Value, json};

use crate::Event;

/// Discord's limit on an embed's description, which it counts in UTF-16 at worst.
const MAX_DESCRIPTION_UNITS: usize = 4096;
const MAX_QUOTED_CHARACTERS: usize = 400;
const CUT: &str = "…";

/// Shows somebody else's text as inline code, where Discord sees no formatting, mention, emoji or
/// link. Escaping would not do: no backslash stops a bare URL from becoming a link.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars().map(|character| match character {
            '`' => '\'',
            // These would turn the rest of the line around.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => ' ',
            _ if character.is_control() || character.is_whitespace() => ' ',
            _ => character,
        });
        f.write_char('`')?;
        characters.by_ref().take(MAX_QUOTED_CHARACTERS).try_for_each(|it| f.write_char(it))?;
        if characters.next().is_some() {
            f.write_str(CUT)?;
        }
        // Two backticks in a row would open a quotation, not close one.
        f.write_str(if self.0.is_empty() { " `" } else { "`" })
    }
}

pub(crate) fn message(event: &Event, site: &str) -> Value {
    let units = |line: &str| line.encode_utf16().count() + 1;
    let link = event.link(site);
    let mut room =
        MAX_DESCRIPTION_UNITS.saturating_sub(units(CUT) + link.as_deref().map_or(0, units));
    let mut lines = Vec::new();
    // Only whole lines are left out, so that no quotation is left open.
    for line in &event.lines {
        let Some(left) = room.checked_sub(units(line)) else {
            lines.push(CUT);
            break;
        };
        room = left;
        lines.push(line);
    }
    lines.extend(link.as_deref());
    json!({
        "embeds": [{
            "title": event.title,
            "description": lines.join("\n"),
            "timestamp": event.timestamp(),
        }],
        "allowed_mentions": { "parse": [] },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::EventKind;

    #[test]
    fn no_text_gets_out_of_its_quotation() {
        for (text, shown) in [
            ("@everyone **hi** <@1>", "`@everyone **hi** <@1>`"),
            ("` [win](https://example.test) ```", "`' [win](https://example.test) '''`"),
            ("a\r\n# b\u{2028}c\u{202e}d", "`a  # b c d`"),
            ("", "` `"),
        ] {
            assert_eq!(Quoted(text).to_string(), shown);
        }
    }

    #[test]
    fn a_long_message_loses_whole_lines_and_keeps_its_link() {
        let mut event = Event::new(EventKind::Report, "Report");
        event.lines = vec![Quoted(&"🎯".repeat(5000)).to_string(); 50];
        event.page = Some("matches/7".into());

        let message = message(&event, "https://example.test");

        let description = message["embeds"][0]["description"].as_str().unwrap();
        assert!(description.encode_utf16().count() <= MAX_DESCRIPTION_UNITS);
        assert!(description.ends_with("🎯…`\n…\nhttps://example.test/matches/7"));
    }
}
