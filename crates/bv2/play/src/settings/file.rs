//! `settings.toml`, which is never replaced while it holds something that would be lost.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use bv2_game::Dice;
use port_files::Files;
use toml::{Table, Value};

use super::{Settings, salvage};

const FILE: &str = "settings.toml";
const COPIES: &str = "settings-old-*.toml";
const MOST_COPIES: u32 = 99;
/// How many losses a notice names.
const MOST_NAMED: usize = 6;

impl Settings {
    /// Loads the settings. A first run gets a name of its own.
    pub fn load(files: &mut Files, dice: &mut Dice) -> Self {
        let name = format!("Babo {}", 100 + dice.seed() % 900);
        let usual = Self { name, name_is_made_up: files.stat(FILE).is_err(), ..Self::default() };
        if let Err(why) = blank_passwords_in_copies(files) {
            log::warn!("a password may be left in {COPIES}: {why}");
        }
        let settings = Self::read(files, usual);
        settings.notice.iter().for_each(|notice| log::warn!("{notice}"));
        settings
    }

    fn read(files: &mut Files, usual: Self) -> Self {
        let bytes = match files.read(FILE) {
            Ok(bytes) => bytes,
            Err(why) if why.kind() == ErrorKind::NotFound => return usual,
            Err(why) => return usual.unsaved(&format!("{FILE} cannot be read: {why}.")),
        };
        let (settings, losses) = salvage::read(&bytes, usual);
        if losses.is_empty() {
            return settings;
        }
        let summary =
            format!("Not everything in {FILE} could be kept as it was: {}.", list(&losses));
        match put_aside(files, &without_password(&bytes)) {
            Ok(copy) => settings.telling(format!(
                "{summary}\nThe rest is in use, and the original is saved as {copy}."
            )),
            Err(why) => settings.unsaved(&format!("{summary}\nNo copy of it can be made: {why}.")),
        }
    }

    /// Saves what differs from `before`, and keeps the rest as the file has it now, because another
    /// tab or window may have changed that. With [`spares_file`](Self::spares_file) set, it succeeds
    /// without writing.
    pub fn save(&self, before: &Self, files: &mut Files) -> io::Result<()> {
        if self.spares_file {
            return Ok(());
        }
        let (name, name_is_made_up) = (self.name.clone(), self.name_is_made_up);
        let stored = Self::read(files, Self { name, name_is_made_up, ..Self::default() });
        if stored.spares_file {
            return Err(io::Error::other(stored.notice.unwrap_or_default().replace('\n', " ")));
        }
        let mut table = stored.for_file();
        carry_changes(&before.for_file(), self.for_file(), &mut table);
        files.write(FILE, toml::to_string(&table).map_err(io::Error::other)?.as_bytes())
    }

    fn for_file(&self) -> Table {
        let mut settings = self.clone();
        settings.hosting.forget_password();
        salvage::table_of(&settings)
    }

    fn unsaved(self, why: &str) -> Self {
        let notice = format!("{why}\nIt is left alone, so what you change now will not be saved.");
        Self { spares_file: true, ..self }.telling(notice)
    }

    fn telling(self, notice: String) -> Self {
        Self { notice: Some(notice), ..self }
    }
}

/// Does to `target` what turned `before` into `after`.
fn carry_changes(before: &Table, after: Table, target: &mut Table) {
    target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        match (before.get(&key), value, target.get_mut(&key)) {
            (Some(Value::Table(before)), Value::Table(after), Some(Value::Table(target))) => {
                carry_changes(before, after, target);
            }
            (Some(old), value, _) if *old == value => {}
            (_, value, _) => drop(target.insert(key, value)),
        }
    }
}

/// Returns the same bytes, unless they hold a password. The file may be broken, so this goes by
/// lines.
fn without_password(bytes: &[u8]) -> Cow<'_, [u8]> {
    let blank = |line: &str| {
        let at = line.to_ascii_lowercase().find("password")?;
        let value = line[at + "password".len()..].trim_start_matches(['"', '\'']).trim_start();
        let is_set = !matches!(value.strip_prefix(['=', ':'])?.trim(), "" | "\"\"");
        is_set.then(|| format!("{}password = \"\"\n", &line[..at]))
    };
    let text = salvage::decode(bytes);
    let lines = text.split_inclusive('\n');
    let blanked: String = lines.map(|line| blank(line).unwrap_or_else(|| line.into())).collect();
    if blanked == text { bytes.into() } else { blanked.into_bytes().into() }
}

fn blank_passwords_in_copies(files: &mut Files) -> io::Result<()> {
    for copy in files.find(COPIES)? {
        if let Cow::Owned(blanked) = without_password(&files.read(&copy.name)?) {
            files.write(&copy.name, &blanked)?;
        }
    }
    Ok(())
}

fn list(losses: &[String]) -> String {
    let short = |loss: &String| loss.chars().filter(|it| !it.is_control()).take(40).collect();
    let named = losses.iter().take(MOST_NAMED).map(short).collect::<Vec<String>>().join(", ");
    match losses.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// Keeps a copy of the file, and returns the copy's name. An earlier copy is never replaced.
fn put_aside(files: &mut Files, bytes: &[u8]) -> io::Result<String> {
    for name in (1..=MOST_COPIES).map(|number| format!("settings-old-{number}.toml")) {
        match files.read(&name) {
            Ok(earlier) if earlier == bytes => return Ok(name),
            Err(why) if why.kind() == ErrorKind::NotFound => {
                return files.write(&name, bytes).map(|()| name);
            }
            _ => {}
        }
    }
    Err(io::Error::other(format!(
        "there are {MOST_COPIES} already; delete those that you do not need"
    )))
}
