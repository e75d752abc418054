//! From what a game calls a file to the names that lead to it from the root.

use std::io::{Error, ErrorKind, Result};

use crate::name;

/// The working directory that a game is told it has. Any other absolute path needs a mount.
pub const ROOT: &str = "/game";
/// The longest path as a game gives it, before `.` and `..` are resolved.
pub const MAX_PATH_BYTES: usize = 1024;
/// The longest name of one file or folder.
pub const MAX_NAME_BYTES: usize = 255;

pub const SEPARATORS: [char; 2] = ['/', '\\'];

pub fn parse(path: &str) -> Result<Vec<&str>> {
    if path.len() > MAX_PATH_BYTES {
        return Err(Error::new(
            ErrorKind::InvalidFilename,
            format!("a path may have {MAX_PATH_BYTES} bytes"),
        ));
    }
    let outside =
        || Error::new(ErrorKind::PermissionDenied, "the path leads out of the game's folder");
    let mut steps = path.split(SEPARATORS).filter(|step| !matches!(*step, "" | "."));
    if path.starts_with(SEPARATORS)
        && !steps.next().is_some_and(|first| name::same(first, &ROOT[1..]))
    {
        let why =
            "the path is outside the game's folder, and the setting `mounts` does not have it";
        return Err(Error::new(ErrorKind::PermissionDenied, why));
    }
    let mut names = Vec::new();
    for step in steps {
        if step == ".." {
            names.pop().ok_or_else(outside)?;
            continue;
        }
        // Windows drops these, so they must not make a second name for a file.
        let name = step.trim_end_matches(['.', ' ']);
        if !is_name(name) {
            return Err(Error::new(
                ErrorKind::InvalidFilename,
                format!("{step:?} cannot be a file's name"),
            ));
        }
        names.push(name);
    }
    Ok(names)
}

/// Returns whether Windows allows a file to have this name. The colon matters most: it would name a
/// drive or a hidden stream.
pub fn is_name(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(|letter: char| letter < ' ' || r#"<>:"|?*/\"#.contains(letter))
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Returns the folder to search, and the last name, which alone may hold wildcards.
pub fn split_pattern(pattern: &str) -> (&str, &str) {
    pattern.split_at(pattern.rfind(SEPARATORS).map_or(0, |separator| separator + 1))
}
