//! Plays a demo back through a fresh session.

use std::io::Read;
use std::sync::Arc;

use bv2_wire::{ServerMessage, SlotSet};

use super::format::{DemoError, Reader, Record};
use super::{Checkpoint, Digest, Input};
use crate::session::player::Player;
use crate::session::rounds::Game;
use crate::session::{Event, Output, Scoreboard, Session};
use crate::setup::check_map;

/// No session gets this far, and the rules can add any delay to it.
const LAST_FRAME: u64 = u64::MAX / 2;

/// What came of playing a demo back.
#[derive(Debug)]
pub struct Replay {
    /// As the game ended, or as it stood when the demo did.
    pub scoreboard: Scoreboard,
    /// How many were played back.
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
    let (mut digest, mut result) = (Digest::default(), None);
    let (mut ticks, mut diverged_by) = (0, None);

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
            Record::Ticks(count) => {
                ticks += u64::from(count);
                for _ in 0..count {
                    session.tick();
                    drain(&mut session);
                }
            }
            // What was refused when it was recorded is refused again.
            Record::Message(slot, message) => {
                let _ = session.receive(slot, message);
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
    let scoreboard = result.unwrap_or_else(|| session.scoreboard());
    Ok(Replay { scoreboard, ticks, diverged_by, cut_off: reader.cut_off })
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
            Input::Connect { is_bot: false, is_muted } => {
                let address = Some([0, 0, 0, 0].into());
                let _ = self.seat(Player { address, is_muted, ..Player::default() });
            }
            Input::Disconnect(slot) => self.disconnect(slot),
            Input::Execute(issuer, command) => drop(self.execute(issuer, command)),
            Input::Map(file) => {
                Arc::make_mut(&mut self.maps).insert(Arc::unwrap_or_clone(file));
            }
            Input::Library { map_names, rotation } => {
                (self.maps, self.map_names, self.house.rotation) =
                    (Arc::default(), map_names, rotation);
            }
            Input::Start(_) => {}
        }
    }
}
