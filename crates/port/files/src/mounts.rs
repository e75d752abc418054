//! Absolute paths that lead into the game's folder.

use std::io::{Error, ErrorKind, Result};

use crate::path::{self, SEPARATORS};
use crate::{MAX_PATH_BYTES, ROOT, name};

const MOST_MOUNTS: usize = 64;
const VARIABLE_MARKS: [char; 3] = ['~', '$', '%'];

/// The places where a game expects its files, and the folder of its own that each one stands for.
///
/// ```
/// let mut mounts = port_files::Mounts::default();
/// mounts.add("/usr/share/games/orbs", "")?;
/// mounts.add("/home/ada", "home")?;
/// assert_eq!(mounts.resolve("/home/ada/.orbsrc").unwrap(), "/game/home/.orbsrc");
/// assert_eq!(mounts.resolve("/etc/passwd"), None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Mounts(Vec<Mount>);

#[derive(Debug)]
struct Mount {
    names: Vec<String>,
    /// It starts with [`ROOT`].
    folder: String,
}

impl Mounts {
    /// Makes `place` stand for `folder`, which is `""` for the root. It replaces an earlier mount of
    /// the same place.
    pub fn add(&mut self, place: &str, folder: &str) -> Result<()> {
        let names = steps(place).ok_or_else(|| {
            invalid(format!("{place:?} is not an absolute path of up to {MAX_PATH_BYTES} bytes"))
        })?;
        if is_in_root(&names) {
            return Err(invalid(format!("{ROOT} is the game's folder already")));
        }
        let inside = path::parse(folder).map_err(|_| not_inside(folder))?;
        self.0.retain(|it| it.names.len() != names.len() || it.shared(&names) < names.len());
        if self.0.len() == MOST_MOUNTS {
            return Err(invalid(format!("there are {MOST_MOUNTS} mounts already")));
        }
        let names = names.into_iter().map(str::to_owned).collect();
        self.0.push(Mount { names, folder: [vec![ROOT], inside].concat().join("/") });
        Ok(())
    }

    /// Adds a mount as a person writes it. `place` may start with `~`, `$NAME`, `${NAME}` or
    /// `%NAME%`, which `variable` looks up.
    pub fn add_typed(&mut self, place: &str, folder: &str, variable: Variable) -> Result<()> {
        let folder = bare(folder);
        if folder.starts_with(VARIABLE_MARKS) {
            return Err(not_inside(folder));
        }
        self.add(&expand(bare(place), variable)?, folder)
    }

    /// Adds a list such as `/usr/share/games/orbs; ~=home`, and returns why any part was left out.
    pub fn add_list(&mut self, list: &str, variable: Variable) -> Vec<Error> {
        let add = |entry: &str| {
            let (place, folder) = entry.split_once('=').unwrap_or((entry, ""));
            let later_words = [place, folder].map(|part| bare(part).split_whitespace().skip(1));
            let starts_an_entry =
                |word: &&str| word.starts_with(VARIABLE_MARKS) || is_absolute(word);
            if let Some(word) = later_words.into_iter().flatten().map(bare).find(starts_an_entry) {
                return Err(invalid(format!("{entry:?} needs a semicolon before {word:?}")));
            }
            self.add_typed(place, folder, variable)
        };
        entries(list).map(add).filter_map(Result::err).collect()
    }

    /// Returns the folders that the mounts stand for.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|mount| mount.folder.as_str())
    }

    /// Returns where the longest mount that fits leads `path`, or `None` if none does.
    pub fn resolve(&self, path: &str) -> Option<String> {
        let names = steps(path).filter(|names| !is_in_root(names))?;
        let around = self.0.iter().filter(|mount| mount.shared(&names) == mount.names.len());
        match around.max_by_key(|mount| mount.names.len()) {
            Some(it) => Some([&[it.folder.as_str()], &names[it.names.len()..]].concat().join("/")),
            // A game may make each folder on the way to its own, so those must seem to exist.
            None => self.0.iter().any(|it| it.shared(&names) == names.len()).then(|| ROOT.into()),
        }
    }
}

type Variable = fn(&str) -> Option<String>;

impl Mount {
    /// Returns how many names the mount and a path have in common at their start.
    fn shared(&self, names: &[&str]) -> usize {
        self.names.iter().zip(names).take_while(|(own, other)| name::same(own, other)).count()
    }
}

fn invalid(why: String) -> Error {
    Error::new(ErrorKind::InvalidInput, why)
}

fn not_inside(folder: &str) -> Error {
    invalid(format!(
        "{folder:?} is not a folder inside the game's; the settings `assets` and `store` name the \
         machine's folders"
    ))
}

fn is_in_root(names: &[&str]) -> bool {
    names.first().is_some_and(|first| name::same(first, &ROOT[1..]))
}

/// Returns whether a path starts with a separator or a drive.
pub fn is_absolute(path: &str) -> bool {
    let has_drive = matches!(
        path.as_bytes(),
        [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic()
    );
    has_drive || path.starts_with(SEPARATORS)
}

/// Returns the names of an absolute path, with `.` and `..` resolved. A drive is the first name.
fn steps(path: &str) -> Option<Vec<&str>> {
    if !is_absolute(path) || path.len() > MAX_PATH_BYTES {
        return None;
    }
    let mut names = Vec::new();
    for step in path.split(SEPARATORS) {
        match step {
            "" | "." => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    Some(names)
}

/// Returns an absolute path without its `.` and `..`, or `None` for any other.
pub fn plain(path: &str) -> Option<String> {
    steps(path).map(|names| format!("/{}", names.join("/")))
}

/// Drops the blanks and quotes around a text.
fn bare(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\''))
}

/// Splits a list at semicolons, commas, line ends, and the colons that do not follow a drive.
fn entries(list: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = list.match_indices([';', ',', '\n', ':']).chain([(list.len(), "")]);
    ends.filter_map(move |(end, mark)| {
        let entry = bare(&list[start..end]);
        if mark == ":" && matches!(entry.as_bytes(), [letter] if letter.is_ascii_alphabetic()) {
            return None;
        }
        start = end + 1;
        Some(entry).filter(|entry| !entry.is_empty())
    })
}

fn expand(place: &str, variable: Variable) -> Result<String> {
    let (first, rest) = place.split_at(place.find(SEPARATORS).unwrap_or(place.len()));
    let name = match first {
        "~" => "HOME",
        _ if first.starts_with(['$', '%']) => first.trim_matches(['$', '{', '}', '%']),
        _ => return Ok(place.to_owned()),
    };
    match variable(name).filter(|value| !value.is_empty()) {
        Some(value) => Ok(value + rest),
        None => Err(invalid(format!("{place:?} needs the variable {name}, which is not set"))),
    }
}
