//! Paths and texts as people type them. Each is taken for what it means, or refused with the reason.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

const QUOTES: [char; 6] = ['"', '\'', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'];

/// The file or folder that `typed` means, where a relative path starts at `folder`.
pub fn path(folder: &Path, typed: &Path) -> anyhow::Result<PathBuf> {
    let text = typed.to_string_lossy();
    ensure!(!text.trim().is_empty(), "the path is empty; leave it out, or write . for this folder");
    // However odd its name, what is there is what was meant.
    let literal = folder.join(typed);
    if literal.symlink_metadata().is_ok() {
        return Ok(literal);
    }
    // It is not quoted, since a URL may hold a password.
    ensure!(!text.contains("://"), "this is a URL; write a path on this machine");
    if let Some(slip) = slip(&text).or_else(|| slip_in_path(&text)) {
        bail!("{text:?} {slip}");
    }
    match typed.strip_prefix("~") {
        Ok(rest) => {
            Ok(env::home_dir().context("~ is unknown here; write the path in full")?.join(rest))
        }
        Err(_) if text.starts_with('~') => {
            bail!("{text:?} starts with ~, which is understood only as ~/; write the path in full")
        }
        Err(_) => Ok(literal),
    }
}

/// A name, a URL or a secret, which no error quotes. `None` if it is blank.
pub fn text(option: &str, typed: &Option<String>) -> anyhow::Result<Option<String>> {
    let Some(text) = typed.as_deref().map(str::trim).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    match slip(text) {
        Some(slip) => bail!("{option} {slip}"),
        None => Ok(Some(text.to_owned())),
    }
}

/// What a shell would have removed or replaced, but an env file or a configuration file does not.
pub fn slip(text: &str) -> Option<&'static str> {
    let is_capitals = |name| is_variable(name) && !name.contains(char::is_lowercase);
    let is_placeholder = text.strip_prefix('$').is_some_and(is_capitals)
        || text.strip_prefix('%').and_then(|it| it.strip_suffix('%')).is_some_and(is_capitals)
        || text.split_once("${").is_some_and(|(_, rest)| rest.contains('}'));
    if text.trim() != text {
        Some("starts or ends with a space or a line break; remove that")
    } else if text.starts_with(QUOTES) && text.ends_with(QUOTES) {
        Some("has quotes as part of its value; remove them")
    } else {
        is_placeholder.then_some(UNEXPANDED)
    }
}

const UNEXPANDED: &str = "names a variable, which rejoin does not expand; write its value instead";

fn slip_in_path(text: &str) -> Option<&'static str> {
    let has_variable = text.split('$').skip(1).any(|rest| rest.starts_with(starts_a_name))
        || text.rsplit_once('%').is_some_and(|(it, _)| it.split('%').skip(1).any(is_variable));
    let has_drive = matches!(text.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    [
        (has_variable, UNEXPANDED),
        (text.contains(char::is_control), "holds a control character; retype it"),
        (text.starts_with(QUOTES) || text.ends_with('"'), "has a stray quote; remove it"),
        (text.contains(" # "), "holds a comment; put that on a line of its own"),
        (text == "-", "would be a file of that name, not a pipe; name a file"),
        (has_drive && !cfg!(windows), "is a Windows path; write where it is on this machine"),
        (
            text.contains('\\') && !cfg!(windows),
            "has backslashes, which separate folders only on Windows; write / instead",
        ),
    ]
    .into_iter()
    .find_map(|(applies, slip)| applies.then_some(slip))
}

fn starts_a_name(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

/// The brackets are those of `%ProgramFiles(x86)%`.
fn is_variable(name: &str) -> bool {
    name.len() > 2
        && name.starts_with(starts_a_name)
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "_()".contains(it))
}
