//! Turns a launch script into the [`Setup`] of the session that it would start.

use std::sync::Arc;

use bv2_map::{MapLibrary, MapName};

use super::{Include, Place, Script, Warning, Warnings};
use crate::command::HostCommand;
use crate::session::never_chosen;
use crate::setup::check_map;
use crate::{Command, Setup, SetupError, Variables, map_names};

/// What came of a launch script.
#[derive(Debug)]
pub struct Launch {
    /// The setup. It is an error only if no game can start, or if it would lack the password that
    /// it was meant to have.
    pub setup: Result<Setup, ScriptError>,
    /// The warnings in line order, the script's own before those of the scripts that it executes.
    pub warnings: Vec<Warning>,
}

/// Why a launch script cannot start a session.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ScriptError {
    #[error("{file} starts no game; add a line `dedicate <map>` before any `endscript`")]
    NoDedicate { file: String },
    #[error("{0}")]
    NoMap(Warning),
    #[error("{0}; the game would be open to anybody, so mend the line or remove it")]
    LostPassword(Warning),
}

/// Reads the script `bytes`, which messages call `file`, on top of the variables `base`.
pub fn launch(
    file: &str,
    bytes: &[u8],
    base: Variables,
    maps: &Arc<MapLibrary>,
    include: &mut Include,
) -> Launch {
    let Script { commands, warnings, lost_password, .. } = Script::read(file, bytes, include);
    let setup = Setup { variables: base, scripted: true, ..Setup::default() };
    let mut draft = Draft { setup, warnings, dedicated: None, rotation: Vec::new() };
    for (place, command) in commands {
        draft.follow(place, command);
    }
    let setup = match lost_password {
        Some(line) if draft.setup.variables.password.is_empty() => {
            Err(ScriptError::LostPassword(line))
        }
        _ => draft.finish(file, maps),
    };
    Launch { setup, warnings: draft.warnings.sorted(file) }
}

struct Draft {
    setup: Setup,
    warnings: Warnings,
    dedicated: Option<Place>,
    /// The maps, which are checked at the end, when the game type is known.
    rotation: Vec<(Place, MapName)>,
}

impl Draft {
    fn follow(&mut self, place: Place, command: Command) {
        let started = self.dedicated.is_some();
        let ignored_by_original = match &command {
            Command::AddMap(_) | Command::AllowVote(_) if !started => Some("before"),
            Command::Set(set) if started && set.variable().name == "sv_port" => Some("after"),
            _ => None,
        };
        self.warnings.extend(ignored_by_original.map(|when| {
            place.warn(format_args!(
                "this line runs here, but the original skipped it: it comes {when} dedicate"
            ))
        }));
        match command {
            Command::Set(assignment) => assignment.apply(&mut self.setup.variables),
            Command::Dedicate(name) if !started => {
                self.rotation.insert(0, (place.clone(), name));
                self.dedicated = Some(place);
            }
            Command::AddMap(name) => self.rotation.push((place, name)),
            Command::RemoveMap(name) => {
                let first = self.dedicated.as_ref();
                self.rotation.retain(|(place, listed)| *listed != name || Some(place) == first);
            }
            Command::AllowVote(key) => self.setup.votable.push(key),
            Command::ForbidVotes => self.setup.votable.clear(),
            Command::Bots(fill) => self.setup.bots = fill,
            Command::Record(on) => self.setup.record = on,
            Command::Host(HostCommand::Stop | HostCommand::Restart | HostCommand::Quit) => {
                self.warnings.push(
                    place.warn("skipped: a launch script cannot end the game that it starts"),
                );
            }
            Command::Show(_) => {}
            command => self.setup.commands.push(command),
        }
    }

    fn finish(&mut self, file: &str, maps: &MapLibrary) -> Result<Setup, ScriptError> {
        self.dedicated.as_ref().ok_or_else(|| ScriptError::NoDedicate { file: file.into() })?;
        let mut setup = self.setup.clone();
        let (mut places, mut problems) = (Vec::new(), Vec::new());
        let mut can_start = false;
        for (place, name) in &self.rotation {
            let file = map_names::look_up(maps, name);
            let verdict = file.clone().and_then(|file| check_map(file, setup.variables.game_type));
            // A map without flags stays listed, for when the game type changes.
            if let (Ok(file), Ok(()) | Err(SetupError::NoFlags(_))) = (file, &verdict)
                && !setup.rotation.contains(file.name())
            {
                places.push(place);
                setup.rotation.push(file.name().clone());
            }
            can_start |= verdict.is_ok();
            problems.extend(verdict.err().map(|error| place.warn(error)));
        }
        let never = never_chosen(&setup.rotation, maps, &setup.variables);
        for (name, place) in setup.rotation.iter().zip(places).filter(|it| never.contains(it.0)) {
            problems.push(place.warn(format_args!(
                "the rotation will never choose {name}, since another map's size fits better for \
                 any number of players; set sv_minTilesPerBabo and sv_maxTilesPerBabo to 0 to \
                 play every map in order"
            )));
        }
        let fatal = (!can_start).then(|| problems.remove(0));
        self.warnings.extend(problems);
        fatal.map_or(Ok(setup), |warning| Err(ScriptError::NoMap(warning)))
    }
}
