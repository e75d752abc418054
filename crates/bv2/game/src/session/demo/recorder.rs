//! Notes a session's inputs, with stand-ins for whatever is private.
//!
//! An input is noted after it has been acted on. By then the maps that it read are on record, and
//! it is known whether a password in it was right, which is all that a replay needs of one.

use std::collections::BTreeSet;
use std::sync::Arc;

use bv2_map::{MapFile, MapName};
use bv2_wire::{Audience, ClientMessage, Slot, Text};

use super::format::Record;
use super::{Checkpoint, Digest, Input, MOST_BYTES, MOST_TICKS, Piece};
use crate::Command;
use crate::bans::Terms;
use crate::command::Target;
use crate::session::admin::digest;
use crate::session::{Issuer, Output, Session};
use crate::time::seconds;
use crate::variables::{Assignment, VARIABLES, Value};

/// This stands in for every password that is not empty.
const STAND_IN: &str = "secret";
const TICKS_PER_PIECE: u64 = seconds(2) as u64;
/// A game that nobody plays leaves no file, unless this much has piled up all the same.
const MOST_HELD_BACK: usize = 1 << 20;

#[derive(Debug, Default)]
pub(in crate::session) struct Recorder {
    pub digest: Digest,
    pending: Vec<u8>,
    pending_ticks: u32,
    ticks: u64,
    /// How much has been handed out, or `None` until the demo has begun.
    bytes_handed_out: Option<usize>,
    maps: BTreeSet<MapName>,
}

impl Recorder {
    fn note(&mut self, record: Record) {
        if self.pending_ticks > 0 {
            Record::Ticks(std::mem::take(&mut self.pending_ticks)).append_to(&mut self.pending);
        }
        record.append_to(&mut self.pending);
    }

    pub fn note_map(&mut self, file: &Arc<MapFile>) {
        if self.maps.insert(file.name().clone()) {
            self.note(Record::Input(Input::Map(file.clone())));
        }
    }
}

fn disguise(assignment: Assignment) -> Assignment {
    let variable = assignment.variable();
    if !variable.is_secret() || *assignment.value() == Value::Text(Text::default()) {
        return assignment;
    }
    Assignment::new(variable.name, Value::Text(STAND_IN.into())).expect("secrets are text")
}

impl Session {
    /// Ends the demo of the game in progress, if there is one.
    pub fn end_demo(&mut self) {
        self.hand_out_demo();
        if self.recorder.take().is_some_and(|recorder| recorder.bytes_handed_out.is_some()) {
            self.outputs.push_back(Output::Demo(Piece::End));
        }
    }

    pub(in crate::session) fn begin_demo(&mut self) {
        if !self.wants_demo() {
            return;
        }
        let mut variables = self.vars.clone();
        for variable in VARIABLES.iter().filter(|variable| variable.is_secret()) {
            if let Ok(assignment) = Assignment::new(variable.name, variable.value(&variables)) {
                disguise(assignment).apply(&mut variables);
            }
        }
        self.recorder = Some(Recorder::default());
        self.record(Input::Start(Box::new(Checkpoint {
            seed: self.game.seed,
            map: self.game.file.clone(),
            map_names: self.map_names.clone(),
            variables,
            players: self.players.clone(),
            house: self.house.clone(),
        })));
    }

    /// Returns whether a new game could start without anybody noticing. A demo begins with a game,
    /// so an empty session starts a new one when recording is turned on.
    pub(in crate::session) fn can_begin_demo_unnoticed(&self) -> bool {
        self.wants_demo() && self.recorder.is_none() && self.is_empty()
    }

    /// A match that was set up is always recorded, and its warm-up never.
    fn wants_demo(&self) -> bool {
        if self.house.fixture.is_some() { self.is_live() } else { self.house.record }
    }

    pub(in crate::session) fn record(&mut self, input: Input) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(Record::Input(input));
        }
    }

    pub(in crate::session) fn record_command(&mut self, issuer: Issuer, mut command: Command) {
        if let Command::Dismiss { reason, .. } | Command::Ban { terms: Terms { reason, .. }, .. } =
            &mut command
        {
            reason.clear();
        }
        match command {
            Command::Host(_) | Command::Show(_) => {}
            Command::Set(assignment) => {
                self.record(Input::Execute(issuer, Command::Set(disguise(assignment))))
            }
            Command::Say { to, .. } if to != Target::Everyone => {
                self.record(Input::Execute(issuer, Command::Say { to, text: Text::default() }))
            }
            command => self.record(Input::Execute(issuer, command)),
        }
    }

    pub(in crate::session) fn record_library(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.maps.clear();
            let (map_names, rotation) = (self.map_names.clone(), self.house.rotation.clone());
            self.record(Input::Library { map_names, rotation });
        }
    }

    pub(in crate::session) fn record_message(
        &mut self,
        from: Slot,
        message: ClientMessage,
        accepted: bool,
    ) {
        use ClientMessage::{AdminLogin, CallVote, Chat, Console, Introduce, Ready};

        let message = match message {
            // Its command is on record already, without the rest of what was typed.
            Console { .. } => return,
            AdminLogin { .. } | CallVote { .. } if !accepted => return,
            AdminLogin { .. } => {
                let hash = if self.players[from].is_admin {
                    digest(&STAND_IN.into())
                } else {
                    String::new()
                };
                AdminLogin { user: hash.as_str().into(), password: hash.as_str().into() }
            }
            Introduce { slot, name, .. } => Introduce { slot, name, mac: Text::default() },
            Ready { slot, .. } => {
                let right = self.players.seated().contains(from);
                Ready { slot, password: if right { STAND_IN } else { "" }.into() }
            }
            // A demo may be public, so it has only what all could hear, and the word of a command.
            Chat { audience, text } if self.players.seated().contains(from) => {
                let was_heard = accepted && !self.players[from].is_silenced();
                let text = match self.command_in(from, &text) {
                    Some(command) => format!("!{}", command.known_word()).as_str().into(),
                    None if was_heard && audience == Audience::Everyone => text,
                    None => Text::default(),
                };
                Chat { audience, text }
            }
            other => other,
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.note(Record::Message(from, message));
        }
        if self.recorder.as_ref().is_some_and(|recorder| recorder.bytes_handed_out.is_none()) {
            self.hand_out_demo();
        }
    }

    pub(in crate::session) fn record_tick(&mut self) {
        let mut full = false;
        if let Some(recorder) = &mut self.recorder {
            recorder.pending_ticks += 1;
            recorder.ticks += 1;
            full = recorder.bytes_handed_out > Some(MOST_BYTES) || recorder.ticks == MOST_TICKS;
        }
        if self.game.is_new {
            self.end_demo();
            self.begin_demo();
        } else if full {
            self.end_demo();
        } else if self.game.is_ending() {
            // People open a result's demo at once.
            self.hand_out_demo();
        } else if self.house.frame.is_multiple_of(TICKS_PER_PIECE) && !self.is_empty() {
            self.hand_out_demo();
        }
    }

    /// Hands out the next piece of the demo. Each piece ends with the digest so far, so that a file
    /// cut off by a crash can be checked too.
    fn hand_out_demo(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        if recorder.bytes_handed_out.is_none() {
            if self.players.admitted().is_empty() && recorder.pending.len() < MOST_HELD_BACK {
                return;
            }
            self.outputs
                .push_back(Output::Demo(Piece::Begin { map: self.game.file.name().clone() }));
        }
        recorder.note(Record::Digest(recorder.digest.value()));
        *recorder.bytes_handed_out.get_or_insert(0) += recorder.pending.len();
        self.outputs.push_back(Output::Demo(Piece::More(std::mem::take(&mut recorder.pending))));
    }
}
