//! The original's text files: launch scripts and `main/bv2.cfg`.
//!
//! A bad line is a [`Warning`]: the old value stays and the file goes on.

mod config;
mod launch;
mod lines;
mod warnings;

use std::io;

use bv2_wire::Text;
pub use config::read_config;
pub use launch::{Launch, ScriptError, launch};
pub use warnings::{MAX_WARNINGS, Place, Warning, Warnings};

use crate::Command;
use crate::command::{HostCommand, ParseError, nearest};

/// The largest script or configuration file.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep `execute` may nest, and how many scripts one run may read.
const MAX_DEPTH: usize = 8;
const MAX_SCRIPTS: usize = 64;

/// Finds the script that an `execute` names, and gives its path and its bytes.
pub type Include<'a> = dyn FnMut(&str) -> io::Result<(String, Vec<u8>)> + 'a;

/// A script's commands, with those of the scripts that it executes in their places.
#[derive(Debug, Default)]
pub struct Script {
    /// The commands in the order that they run. Each file's begin with [`Command::ForbidVotes`].
    pub commands: Vec<(Place, Command)>,
    /// Lines that were skipped, or that are read otherwise than their author may expect.
    pub warnings: Warnings,
    /// The warning about the first skipped line that seems meant to set the game's password.
    lost_password: Option<Warning>,
    /// The files being read, outermost first.
    open: Vec<String>,
    files_read: usize,
}

impl Script {
    /// Reads `bytes`, which warnings call `file`. It never fails: a bad line becomes a warning.
    pub fn read(file: &str, bytes: &[u8], include: &mut Include) -> Self {
        let mut script = Self::default();
        script.append(file, bytes, include);
        script
    }

    fn append(&mut self, file: &str, bytes: &[u8], include: &mut Include) {
        self.open.push(file.into());
        self.files_read += 1;
        // Running a script starts the list of votable commands afresh.
        self.commands.push((Place { file: file.into(), line: 1 }, Command::ForbidVotes));
        for line in lines::read(file, bytes, &mut self.warnings) {
            if line
                .text
                .split_whitespace()
                .next()
                .is_some_and(|w| w.eq_ignore_ascii_case("endscript"))
            {
                break;
            }
            let place = line.place.clone();
            let command = match parse(&line.text.replace('\t', " ")) {
                Ok(command) => command,
                Err(error) => {
                    if self.lost_password.is_none() && names_password(&line.text) {
                        self.lost_password = Some(place.warn(&error));
                    }
                    self.warnings.push(place.warn(format_args!("skipped: {error}")));
                    continue;
                }
            };
            self.warnings.extend(line.skipped_by_original().map(|why| {
                place.warn(format_args!("this line runs here, but the original skipped it: {why}"))
            }));
            self.warnings.extend(line.lost_characters());
            if let Command::Set(assignment) = &command {
                self.warnings.extend(assignment.caveat().map(|caveat| place.warn(caveat)));
            }
            match command {
                Command::Host(HostCommand::Execute(name)) => self.execute(&place, &name, include),
                command => self.commands.push((place, command)),
            }
        }
        self.open.pop();
    }

    fn execute(&mut self, place: &Place, name: &str, include: &mut Include) {
        let problem = if self.open.len() == MAX_DEPTH || self.files_read == MAX_SCRIPTS {
            format!("scripts may nest {MAX_DEPTH} deep and number {MAX_SCRIPTS} in all")
        } else {
            match include(name) {
                Ok((file, _)) if self.open.contains(&file) => {
                    format!("{file} would execute itself")
                }
                Ok((file, bytes)) => return self.append(&file, &bytes, include),
                Err(error) => format!("cannot read the script {name:?}: {error}; check its name"),
            }
        };
        self.warnings.push(place.warn(format_args!("skipped: {problem}")));
    }
}

/// Reads a script's line. In a password, `^` is a character like any other.
fn parse(line: &str) -> Result<Command, ParseError> {
    match Command::parse(&line.into()) {
        Ok(Command::Set(assignment)) if assignment.variable().is_secret() => {
            Ok(Command::Set(assignment))
        }
        _ => Command::parse(&with_colours(line)),
    }
}

/// Returns whether one of a line's first two words is `sv_password`, or a slip for it.
fn names_password(line: &str) -> bool {
    let mut words = line.split([' ', '\t', '=', '"']).filter(|word| !word.is_empty()).take(2);
    words.any(|word| {
        word.to_ascii_lowercase().starts_with("sv_pass")
            || nearest(word, ["sv_password"].into_iter()).is_some()
    })
}

/// Turns a line into game text. `^1` to `^9` are colours. Before anything else, `^` removes itself
/// and that character.
fn with_colours(line: &str) -> Text {
    let mut markup = String::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            '^' => markup.extend(
                characters
                    .next()
                    .filter(|c| matches!(c, '1'..='9'))
                    .into_iter()
                    .flat_map(|digit| ['^', digit]),
            ),
            other => markup.push(other),
        }
    }
    Text::from_markup(&markup)
}
