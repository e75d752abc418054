//! Reads `rejoin.toml`, and says where a mistake in it is.

use std::path::Path;

use anyhow::{Context, anyhow};
use control::files;

use crate::options::Options;

pub const DEFAULT_NAME: &str = "rejoin.toml";
const MAX_FILE_BYTES: usize = 1 << 20;

/// How serde ends a complaint, and what an operator would call that.
const EXPECTATIONS: [(&str, &str); 7] = [
    ("a sequence", "a list in brackets, such as [\"one\", \"two\"]"),
    ("u16", "a number from 0 to 65535"),
    ("u32", "a number from 0 up"),
    ("usize", "a number from 0 up"),
    ("u64", "a number from 0 up"),
    ("a boolean", "true or false, without quotes"),
    ("path string", "a path in quotes"),
];

pub fn read(path: &Path) -> anyhow::Result<Options> {
    let text = files::read_text(path, MAX_FILE_BYTES)
        .with_context(|| format!("cannot read the configuration file {}", path.display()))?;
    parse(path, &text)
}

pub fn parse(path: &Path, text: &str) -> anyhow::Result<Options> {
    // toml's own report quotes the line, which may hold a database password.
    let mut options: Options = toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let key = text.lines().nth(line - 1).and_then(|line| line.split_once('='));
        let key = key.map_or(String::new(), |(key, _)| format!("{}: ", key.trim()));
        let complaint = pasted_character(text, offset)
            .unwrap_or_else(|| in_plain_words(error.message().trim_end()));
        anyhow!("{}:{line}: {key}{complaint}", path.display())
    })?;

    // A file means the same from whichever folder rejoin is started.
    let folder = path.parent().unwrap_or(Path::new(""));
    let Options { script, title, content, web_module, data, tls_cert, tls_key, acme_ca, .. } =
        &mut options;
    for path in [content, web_module, data, tls_cert, tls_key, acme_ca]
        .into_iter()
        .flatten()
        .chain(script)
        .chain(title)
    {
        *path = folder.join(&path);
    }
    Ok(options)
}

/// Text from a web page or a word processor brings look-alikes, which toml's complaint does not name.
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
    if let Some(key) = meant.filter(|key| expected.contains(key)) {
        return format!("{what}; did you mean {key}?");
    }
    let plain = match EXPECTATIONS.iter().find(|(serdes, _)| *serdes == expected) {
        Some((_, plain)) => plain,
        None if expected.starts_with("a nonzero ") => "a number from 1 up",
        None => expected,
    };
    format!("{what}, expected {plain}")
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
            ("workers = 0", "expected a number from 1 up"),
            ("lan-discovery = 'no'", "expected true or false, without quotes"),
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
