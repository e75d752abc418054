//! `settings.toml`, which is never replaced while it holds something that would be lost.

use std::io::{self, ErrorKind};

use bv2_game::Dice;
use port_files::Files;

use super::{Settings, salvage};

const FILE: &str = "settings.toml";
const MOST_COPIES: u32 = 99;
/// How many losses a notice names.
const MOST_NAMED: usize = 6;

impl Settings {
    /// A first run gets a name of its own.
    pub fn load(files: &mut Files, dice: &mut Dice) -> Self {
        let usual = Self { name: format!("Babo {}", 100 + dice.seed() % 900), ..Self::default() };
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
        match put_aside(files, &bytes) {
            Ok(copy) => settings.telling(format!(
                "{summary}\nThe rest is in use, and the original is saved as {copy}."
            )),
            Err(why) => settings.unsaved(&format!("{summary}\nNo copy of it can be made: {why}.")),
        }
    }

    /// Replaces the file, unless [`spares_file`](Self::spares_file) is set: then it succeeds
    /// without writing.
    pub fn save(&self, files: &mut Files) -> io::Result<()> {
        if self.spares_file {
            return Ok(());
        }
        files.write(FILE, toml::to_string(self).map_err(io::Error::other)?.as_bytes())
    }

    fn unsaved(self, why: &str) -> Self {
        let notice = format!("{why}\nIt is left alone, so what you change now will not be saved.");
        Self { spares_file: true, ..self }.telling(notice)
    }

    fn telling(self, notice: String) -> Self {
        log::warn!("{notice}");
        Self { notice: Some(notice), ..self }
    }
}

fn list(losses: &[String]) -> String {
    let short = |loss: &String| loss.chars().filter(|it| !it.is_control()).take(40).collect();
    let named = losses.iter().take(MOST_NAMED).map(short).collect::<Vec<String>>().join(", ");
    match losses.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// Returns the copy's name. An earlier copy is never replaced.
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
    Err(io::Error::other(format!("there are {MOST_COPIES} already")))
}
