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
    let mut reader = Reader::new(file)?;
    let Some(Record::Input(Input::Start(checkpoint))) = reader.next()? else {
        return Err(DemoError::Damaged("it does not start with a game".into()));
    };
    let mut session = Session::resume(*checkpoint)?;
    let mut digest =
        Digest { counts_private_chat: session.is_first_edition(), ..Digest::default() };
    let mut result = None;
    let (mut ticks, mut diverged_by) = (0, None);
    let (mut empty_ticks, mut is_over) = (0, false);

    while let Some(record) = reader.next()? {
        let mut drain = |session: &mut Session| {
            while let Some(output) = session.poll_output() {
                match output {
                    Output::Send { to, message } => {
                        digest.add(to, &message);
                        sent(to, &message);
                    }
                    Output::Event(Event::GameOver(scoreboard)) => result = Some(*scoreboard),
                    _ => {}
                }
            }
        };
        match record {
            Record::Ticks(count) if ticks + u64::from(count) > MOST_TICKS => {
                return Err(DemoError::Damaged("it claims to last over three years".into()));
            }
            Record::Ticks(count) => {
                let (mut left, mut skipper) = (count, IdleSkipper::default());
                while left > 0 && !is_over {
                    session.tick();
                    drain(&mut session);
                    is_over = session.game.is_new;
                    left -= 1;
                    left -= skipper.skip(&mut session, left);
                    empty_ticks += u32::from(session.is_empty());
                    if empty_ticks > MOST_EMPTY_TICKS {
                        return Err(DemoError::Damaged("it has no end of empty ticks".into()));
                    }
                }
                ticks += u64::from(count - left);
                // A demo holds one game.
                if left > 0 {
                    diverged_by = diverged_by.or(Some(ticks));
                    break;
                }
            }
            // What was refused when it was recorded is refused again.
            Record::Message(slot, message) => {
                let _ = session.receive(slot, with_quotes(message));
                drain(&mut session);
            }
            Record::Input(input) => {
                session.repeat(input);
                drain(&mut session);
            }
            Record::Digest(recorded) if recorded != digest.value() => {
                diverged_by = diverged_by.or(Some(ticks))
            }
            Record::Digest(_) => {}
        }
    }
    let scoreboard = result.unwrap_or_else(|| session.result(true));
    Ok(Replay { scoreboard, ticks, diverged_by, cut_off: reader.cut_off })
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
