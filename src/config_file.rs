//! Reads `rejoin.toml`, and says where a mistake in it is.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use bv2_control::files;
use clap::Args;
use toml::de::{DeTable, DeValue};

use crate::limits::Limits;
use crate::options::Options;
use crate::typed;

pub const DEFAULT_NAME: &str = "rejoin.toml";
const MAX_FILE_BYTES: usize = 1 << 20;

const BACKSLASHES: &str = "the backslashes are the cause: outside single quotes, each starts an \
    escape such as \\n. Put the value in single quotes, or write a path with forward slashes";

/// How serde ends a complaint, and what an operator would call that.
const EXPECTATIONS: [(&str, &str); 9] = [
    ("a sequence", "a list in brackets, such as [\"one\", \"two\"]"),
    ("u16", "a number from 0 to 65535"),
    ("a nonzero u16", "a number from 1 to 65535"),
    ("a string", "text in quotes"),
    ("u32", "a number from 0 up"),
    ("usize", "a number from 0 up"),
    ("u64", "a number from 0 up"),
    ("a boolean", "true or false, without quotes"),
    ("path string", "a path in quotes"),
];

pub fn read(path: &Path) -> anyhow::Result<Options> {
    let text = files::read_text(path, MAX_FILE_BYTES)
        .with_context(|| format!("cannot read the configuration file {}", path.display()))?;
    let options = parse(path, &text)?;
    Ok(Options { config: Some(path.to_owned()), as_written: text.parse()?, ..options })
}

/// Reads the file that applies when none is named.
pub fn read_default() -> anyhow::Result<Options> {
    let path = Path::new(DEFAULT_NAME);
    // A link that leads nowhere is a mistake to report, not the absence of a file.
    if path.symlink_metadata().is_ok() {
        return read(path);
    }
    // Notepad adds the ending, and Explorer hides it.
    ensure!(
        !path.with_added_extension("txt").exists(),
        "{DEFAULT_NAME}.txt is not read under that name; rename it to {DEFAULT_NAME}"
    );
    Ok(Options::default())
}

pub fn parse(path: &Path, text: &str) -> anyhow::Result<Options> {
    let line_at = |offset| {
        let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (index + 1, text.lines().nth(index).unwrap_or_default())
    };
    // toml's own report quotes the line, which may hold a database password.
    let mistake = |offset, complaint: &str| {
        let (number, line) = line_at(offset);
        let is_key = |key: &&str| !key.contains([':', '#', '\r']);
        let key = line.split_once('=').map(|(key, _)| key.trim()).filter(is_key);
        let key = key.map_or(String::new(), |key| format!("{key}: "));
        anyhow!("{}:{number}: {key}{complaint}", path.display())
    };
    let offset_of = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);

    let table = DeTable::parse(text).map_err(|error| {
        let offset = offset_of(&error);
        let before_comment = line_at(offset).1.split(" #").next().unwrap_or_default();
        match pasted_character(text, offset) {
            Some(complaint) => mistake(offset, &complaint),
            None if has_lone_backslash(before_comment) => mistake(offset, BACKSLASHES),
            None => mistake(offset, error.message().trim_end()),
        }
    })?;
    let mut values = table.get_ref().values().flat_map(|value| match value.get_ref() {
        DeValue::Array(items) => items.as_ref(),
        _ => std::slice::from_ref(value),
    });
    let is_mangled = |written: &str| written.starts_with('"') && has_lone_backslash(written);
    if let Some(value) = values.find(|it| it.get_ref().is_str() && is_mangled(&text[it.span()])) {
        return Err(mistake(value.span().start, BACKSLASHES));
    }
    let mut options: Options = toml::from_str(text).map_err(|error| {
        let (offset, complaint) = (offset_of(&error), error.message().trim_end());
        let heading = line_at(offset).1.trim().strip_prefix('[').and_then(|it| it.split_once(']'));
        let complaint = match heading.filter(|_| complaint.starts_with("invalid type: map")) {
            Some((key @ "gamespy-game", _)) => format!("write [[{key}]], with two brackets"),
            Some((key, _)) => format!("{key} is no table; write it as a line, {key} = …"),
            None => in_plain_words(complaint),
        };
        mistake(offset, &complaint)
    })?;

    // A file means the same from whichever folder rejoin is started.
    let folder = path.parent().unwrap_or(Path::new(""));
    for (key, path) in options.paths() {
        let offset = table.get_ref().get(key).map_or(0, |value| value.span().start);
        *path = typed::path(folder, path).map_err(|why| mistake(offset, &why.to_string()))?;
    }
    Ok(options)
}

/// Returns whether a value has a backslash that was not meant as an escape. No value has a use for
/// escapes such as `\n`, so these were meant as backslashes. A doubled one, a quote, a character's
/// number and a continued line were not.
fn has_lone_backslash(written: &str) -> bool {
    let is_meant = |rest: &str| match rest.as_bytes() {
        [b'u', a, b, c, d, ..] | [b'U', b'0', b'0', a, b, c, d, ..] => {
            [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit)
        }
        [b'"', after @ ..] => !after.trim_ascii().is_empty(),
        [next, ..] => matches!(next, b'\r' | b'\n'),
        [] => false,
    };
    !written.replace(r"\\", "").split('\\').skip(1).all(is_meant)
}

/// Names the pasted character that caused a mistake. Text from a web page or a word processor
/// brings look-alikes, which toml's complaint does not name.
fn pasted_character(text: &str, offset: usize) -> Option<String> {
    // Inside quotes and comments they are harmless.
    let mut bare = text.get(offset..)?.chars().take_while(|it| !"\"'#\n".contains(*it));
    bare.find_map(|character| {
        let remedy = match character {
            '\u{2018}'..='\u{201f}' => "type a straight quote",
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "it is invisible; retype the line",
            _ if character.is_whitespace() && !character.is_ascii() => "type a plain space",
            _ => return None,
        };
        Some(format!("U+{:04X} is not allowed here: {remedy}", u32::from(character)))
    })
}

fn in_plain_words(complaint: &str) -> String {
    let Some((what, expected)) = complaint.rsplit_once(", expected ") else {
        return complaint.into();
    };
    // Variables and title files have underscores, so that is the likeliest slip.
    let meant = what.strip_prefix("unknown field ").map(|key| key.replace('_', "-").to_lowercase());
    if let Some(key) = meant {
        if let Some(key) =
            [key.clone(), key.replace("s`", "`")].iter().find(|key| expected.contains(*key))
        {
            return format!("{what}; did you mean {key}?");
        }
        let limits = toml::Table::try_from(Limits::default()).unwrap_or_default();
        if limits.contains_key(key.trim_matches('`')) {
            return format!("{what}; move this line below [limits]");
        }
        // A line that is added at the end of the file lands in the last table.
        let flags = Options::augment_args(clap::Command::new("serve"));
        let mut keys = flags.get_arguments().filter_map(clap::Arg::get_long);
        if keys.any(|known| known != "config" && known == key.trim_matches('`')) {
            return format!("{what} in a table; move this line above the first table");
        }
    }
    let plain = match EXPECTATIONS.iter().find(|(serdes, _)| *serdes == expected) {
        Some((_, plain)) => plain,
        None if expected.starts_with("a nonzero ") => "a number from 1 up",
        None => expected,
    };
    let is_quoted = what.starts_with("invalid type: string") && plain.starts_with("a number");
    format!("{what}, expected {plain}{}", if is_quoted { ", without quotes" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_likely_slip_is_answered_in_the_files_own_terms() {
        for (text, ending) in [
            ("http_port = 1", "did you mean `http-port`?"),
            ("[limits]\nSend_Queue_Bytes = 1", "did you mean `send-queue-bytes`?"),
            ("script = 'friday.cfg'", "expected a list in brackets, such as [\"one\", \"two\"]"),
            ("http-port = 80800", "expected a number from 0 to 65535"),
            ("http-port = '80'", "expected a number from 0 to 65535, without quotes"),
            ("workers = 0", "expected a number from 1 up"),
            ("lan-discovery = 'no'", "expected true or false, without quotes"),
            ("[limits]\nhttp-port = 1", "in a table; move this line above the first table"),
            ("connections = 1", "move this line below [limits]"),
            ("[gamespy]", "gamespy is no table; write it as a line, gamespy = …"),
            ("[gamespy-game]\nname = 'ut'", "write [[gamespy-game]], with two brackets"),
            ("[[gamespy-games]]", "did you mean `gamespy-game`?"),
            ("[[gamespy-game]]\nname = 'ut'\nkey = 123456", "expected text in quotes"),
            ("gamespy-dns-port = 70000", "expected a number from 1 to 65535"),
            ("gamespy-relay = true", "expected auto, always or never"),
            ("data = 1", "expected a path in quotes"),
            ("http-port\u{a0}= 1", "U+00A0 is not allowed here: type a plain space"),
            ("http-port =\u{3000}1", "U+3000 is not allowed here: type a plain space"),
            ("\u{200b}http-port = 1", "it is invisible; retype the line"),
            ("data = \u{201c}saves\u{201d}", "U+201C is not allowed here: type a straight quote"),
            ("data = 1 # \u{201c}saves\u{201d}", "expected a path in quotes"),
        ] {
            let error = parse(Path::new(DEFAULT_NAME), text).unwrap_err().to_string();
            assert!(error.ends_with(ending), "{error}");
        }
    }

    #[test]
    fn a_range_of_one_port_needs_no_quotes() {
        let options = parse(Path::new(DEFAULT_NAME), "relay-ports = 0").unwrap();
        assert_eq!(options.relay_ports.unwrap().0.0, 0..=0);
    }
}
