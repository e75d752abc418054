//! Plays a demo back through a fresh session.

use std::io::Read;
use std::sync::Arc;

use bv2_wire::{ClientMessage, ServerMessage, SlotSet, Text};

use super::format::{DemoError, Reader, Record};
use super::idle::IdleSkipper;
use super::{Checkpoint, Digest, Input, MOST_TICKS};
use crate::session::player::Player;
use crate::session::rounds::Game;
use crate::session::{Event, Output, Scoreboard, Session};
use crate::setup::check_map;
use crate::variables::VARIABLES;

/// No session gets this far, and the rules can add any delay to it.
const LAST_FRAME: u64 = u64::MAX / 2;
/// The ticks of an empty session that cannot be skipped. An `f32` clock runs for 12 days at most.
const MOST_EMPTY_TICKS: u32 = 1 << 26;

/// What came of playing a demo back.
#[derive(Debug)]
pub struct Replay {
    /// The scores as the game ended, or as it stood when the demo did.
    pub scoreboard: Scoreboard,
    /// How many ticks were played back or skipped.
    pub ticks: u64,
    /// The tick by which the output had stopped matching the recording's, if it did.
    pub diverged_by: Option<u64>,
    /// Whether the file stops short, as it does after a crash or while it is being written.
    pub cut_off: bool,
}

/// Runs a demo to its end. `sent` sees each message of the session, and who it was for.
pub fn replay(
    file: impl Read,
    mut sent: impl FnMut(SlotSet, &ServerMessage),
) -> Result<Replay, DemoError> {
    let mut replayer = Replayer::new(file)?;
    let mut pass_on = |_: &Session, output: Output| {
        if let Output::Send { to, message } = output {
            sent(to, &message);
        }
    };
    while replayer.step(&mut pass_on)? != Step::End {}
    Ok(replayer.outcome())
}

/// What a step of a replay was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Record,
    Tick,
    End,
}

/// A replay under way.
#[derive(Debug)]
pub(super) struct Replayer<R> {
    reader: Reader<R>,
    pub session: Session,
    digest: Digest,
    result: Option<Box<Scoreboard>>,
    ticks: u64,
    /// What is left of the run of ticks that the last record began.
    ticks_due: u32,
    skipper: IdleSkipper,
    empty_ticks: u32,
    /// Whether the next game has begun.
    pub is_over: bool,
    pub diverged_by: Option<u64>,
}

impl<R: Read> Replayer<R> {
    pub fn new(file: R) -> Result<Self, DemoError> {
        let mut reader = Reader::new(file)?;
        let Some(Record::Input(Input::Start(checkpoint))) = reader.next()? else {
            return Err(DemoError::Damaged("it does not start with a game".into()));
        };
        let session = Session::resume(*checkpoint)?;
        Ok(Self {
            reader,
            digest: Digest { counts_private_chat: session.is_first_edition(), ..Digest::default() },
            session,
            result: None,
            ticks: 0,
            ticks_due: 0,
            skipper: IdleSkipper::default(),
            empty_ticks: 0,
            is_over: false,
            diverged_by: None,
        })
    }

    /// Plays one record or one tick. `hear` gets each output, with the session as the step left it.
    pub fn step(&mut self, mut hear: impl FnMut(&Session, Output)) -> Result<Step, DemoError> {
        let step = if self.ticks_due > 0 { self.tick()? } else { self.read()? };
        while let Some(output) = self.session.poll_output() {
            match &output {
                Output::Send { to, message } => self.digest.add(*to, message),
                Output::Event(Event::GameOver(board)) => self.result = Some(board.clone()),
                _ => {}
            }
            hear(&self.session, output);
        }
        Ok(step)
    }

    pub fn outcome(&self) -> Replay {
        let result = self.result.as_deref().cloned();
        Replay {
            scoreboard: result.unwrap_or_else(|| self.session.result(true)),
            ticks: self.ticks,
            diverged_by: self.diverged_by,
            cut_off: self.reader.cut_off,
        }
    }

    fn tick(&mut self) -> Result<Step, DemoError> {
        // A demo holds one game.
        if self.is_over {
            self.diverged_by.get_or_insert(self.ticks);
            return Ok(Step::End);
        }
        self.session.tick();
        self.is_over = self.session.game.is_new;
        let passed = 1 + self.skipper.skip(&mut self.session, self.ticks_due - 1);
        self.ticks_due -= passed;
        self.ticks += u64::from(passed);
        self.empty_ticks += u32::from(self.session.is_empty());
        if self.empty_ticks > MOST_EMPTY_TICKS {
            return Err(DemoError::Damaged("it has no end of empty ticks".into()));
        }
        Ok(Step::Tick)
    }

    fn read(&mut self) -> Result<Step, DemoError> {
        let Some(record) = self.reader.next()? else { return Ok(Step::End) };
        match record {
            Record::Ticks(count) if self.ticks + u64::from(count) > MOST_TICKS => {
                return Err(DemoError::Damaged("it claims to last over three years".into()));
            }
            Record::Ticks(count) => {
                (self.ticks_due, self.skipper) = (count, IdleSkipper::default())
            }
            // What was refused when it was recorded is refused again.
            Record::Message(slot, message) => {
                drop(self.session.receive(slot, with_quotes(message)))
            }
            Record::Input(input) => self.session.repeat(input),
            Record::Digest(recorded) if recorded != self.digest.value() => {
                self.diverged_by.get_or_insert(self.ticks);
            }
            Record::Digest(_) => {}
        }
        Ok(Step::Record)
    }
}

/// Puts empty quotes after a password variable that has no value. The first edition noted a cleared
/// password with nothing after its name, which is now refused.
fn with_quotes(message: ClientMessage) -> ClientMessage {
    let clears = |line: &Text| {
        let mut secrets = VARIABLES.iter().filter(|variable| variable.is_secret());
        secrets.any(|secret| line.as_bytes() == format!("set {} ", secret.name).as_bytes())
    };
    match message {
        ClientMessage::Console { line } if clears(&line) => {
            ClientMessage::Console { line: Text::concat(&[line.as_bytes(), b"\"\""]) }
        }
        other => other,
    }
}

impl Session {
    fn resume(checkpoint: Checkpoint) -> Result<Self, DemoError> {
        let Checkpoint { seed, map, map_names, variables, players, house } = checkpoint;
        let is_sound = players.is_consistent()
            && house.frame.max(house.played) <= LAST_FRAME
            && players.seated().iter().all(|slot| players[slot].arrived <= house.frame);
        if !is_sound || check_map(&map, variables.game_type).is_err() {
            return Err(DemoError::Damaged("its game cannot have started that way".into()));
        }
        let game = Game::new(map, &variables, seed);
        let mut session =
            Self { map_names, ..Self::assemble(variables, players, house, game, Arc::default()) };
        // It records too, as the original did: that is part of how it behaves.
        session.begin_demo();
        Ok(session)
    }

    fn repeat(&mut self, input: Input) {
        match input {
            Input::Connect { is_bot: true, .. } => drop(self.connect_bot()),
            Input::Connect { is_bot: false, is_muted, home } => {
                let address = Some([0, 0, 0, 0].into());
                let _ = self.seat(Player { address, home, is_muted, ..Player::default() });
            }
            Input::Disconnect(slot) => self.disconnect(slot),
            Input::Execute(issuer, command) => drop(self.execute(issuer, command)),
            Input::Map(file) => {
                Arc::make_mut(&mut self.maps).insert(file);
            }
            Input::Library { map_names, rotation } => {
                (self.maps, self.map_names, self.house.rotation) =
                    (Arc::default(), map_names, rotation);
            }
            Input::Start(_) => {}
        }
    }
}
