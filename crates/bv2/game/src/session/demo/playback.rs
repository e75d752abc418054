//! A replay as an onlooker sees it.
//!
//! A real spectator would take a slot and change the game. An onlooker is no part of the session:
//! it overhears what is sent to everybody, and is told the rest from the session's state.

use std::io::Read;
use std::sync::Arc;

use bv2_map::MapFile;
use bv2_wire::{Audience, ServerMessage, Slot, SlotSet, Text};

use super::replay::{Replayer, Step};
use super::{DemoError, Replay};
use crate::session::{Event, Output, Session};

/// Plays a demo in small steps, and hands out what a spectator would have been sent.
#[derive(Debug)]
pub struct Playback<R> {
    replayer: Replayer<R>,
    map: Arc<MapFile>,
    briefing: Vec<ServerMessage>,
    heard: Vec<ServerMessage>,
    has_shown_the_result: bool,
}

/// What a step of a [`Playback`] brought.
#[derive(Debug)]
pub enum Progress {
    /// There is nothing to show yet.
    Working,
    /// A tick of the game has passed. Those in which it stood empty are left out, and so is the
    /// intermission.
    Tick {
        /// The game's own time, of which [`crate::Scoreboard::seconds_played`] is the end.
        ticks_played: u32,
        /// The messages since the last tick that was shown.
        messages: Vec<ServerMessage>,
    },
    /// The demo has ended, or has stopped matching its recording.
    End(Box<Replay>),
}

impl<R: Read> Playback<R> {
    /// Reads the demo's starting point.
    pub fn new(file: R) -> Result<Self, DemoError> {
        let replayer = Replayer::new(file)?;
        let (map, briefing) = (replayer.session.game.file.clone(), replayer.session.briefing());
        Ok(Self { replayer, map, briefing, heard: Vec::new(), has_shown_the_result: false })
    }

    /// Returns the map that the game is played on.
    pub fn map(&self) -> &MapFile {
        &self.map
    }

    /// Returns the messages that describe the game before its first tick.
    pub fn briefing(&self) -> &[ServerMessage] {
        &self.briefing
    }

    /// Plays one record or one tick, so that a caller can spread the work over its frames.
    pub fn step(&mut self) -> Result<Progress, DemoError> {
        let step =
            self.replayer.step(|session, output| session.overhear(output, &mut self.heard))?;
        let Replayer { session, is_over, diverged_by, .. } = &self.replayer;
        if step == Step::End || diverged_by.is_some() {
            let outcome = self.replayer.outcome();
            // A file is still open during the intermission, of which nothing is shown.
            let cut_off = outcome.cut_off && !self.has_shown_the_result;
            return Ok(Progress::End(Box::new(Replay { cut_off, ..outcome })));
        }
        if *is_over || self.has_shown_the_result {
            self.heard.clear();
        } else if step == Step::Tick && !session.players.admitted().is_empty() {
            self.has_shown_the_result = !session.is_playing();
            self.heard.extend(session.positions());
            let (ticks_played, messages) = (session.game.ticks_played, self.heard.split_off(0));
            return Ok(Progress::Tick { ticks_played, messages });
        }
        Ok(Progress::Working)
    }
}

impl Session {
    /// Describes a game at its start, when everybody is dead and has no figures.
    fn briefing(&self) -> Vec<ServerMessage> {
        let mut messages: Vec<_> =
            self.vars.dump().map(|line| ServerMessage::Variable { line }).collect();
        for slot in self.players.admitted() {
            messages.extend(self.arrival(slot, self.players[slot].name.clone()));
            messages.push(ServerMessage::TeamChanged { slot, team: self.players[slot].team });
        }
        messages.push(ServerMessage::Reset { game_type: self.game.game_type });
        messages
    }

    fn arrival(&self, slot: Slot, name: Text) -> [ServerMessage; 3] {
        let player = &self.players[slot];
        [
            ServerMessage::NewPlayer { slot, net_id: player.net_id },
            ServerMessage::Introduced { slot, name },
            ServerMessage::LookChanged { slot, look: player.look },
        ]
    }

    /// Returns the positions, in a tick in which they are relayed. A player is not sent their own,
    /// so with one player there would be none to overhear.
    fn positions(&self) -> impl Iterator<Item = ServerMessage> {
        let are_due = self.house.ticks_since_relay == 0;
        self.game.alive.iter().filter(move |_| are_due).map(|slot| {
            let (player, frame) = (&self.players[slot], self.house.played as i32);
            ServerMessage::Moved {
                motion: player.body.track.pose().motion(slot, frame, player.net_id),
            }
        })
    }

    /// Adds what an onlooker learns from an output. Who comes, goes or is renamed is taken from
    /// events, since no message says so while there is nobody else to tell.
    fn overhear(&self, output: Output, heard: &mut Vec<ServerMessage>) {
        let admitted = self.players.admitted();
        match output {
            // A player's own client may be told another name than the rest are.
            Output::Send { to, message: ServerMessage::Introduced { slot, .. } }
                if (to & admitted).contains(slot) =>
            {
                heard.push(ServerMessage::Introduced {
                    slot,
                    name: self.players[slot].name.clone(),
                });
            }
            Output::Send { to, message } if self.is_public(to, &message) => heard.push(message),
            Output::Event(Event::Joined { slot, name, .. }) if admitted.contains(slot) => {
                heard.extend(self.arrival(slot, name));
            }
            Output::Event(Event::Renamed { slot, name }) => {
                heard.push(ServerMessage::Renamed { slot, name });
            }
            Output::Event(Event::Left { slot, .. }) => {
                heard.push(ServerMessage::PlayerLeft { slot });
                // An empty game goes on unheard. The next player's state dump says what came of it.
                if admitted.is_empty() {
                    heard.push(ServerMessage::Reset { game_type: self.game.game_type });
                }
            }
            _ => {}
        }
    }

    /// Returns whether a message is for a spectator. The kind decides first, since in a game of one
    /// a private message goes to everybody.
    fn is_public(&self, to: SlotSet, message: &ServerMessage) -> bool {
        use ServerMessage::*;

        let admitted = self.players.admitted();
        match message {
            Chat { audience, .. } => *audience == Audience::Everyone,
            Spawned { .. }
            | Shot { .. }
            | Hit { .. }
            | Explosion { .. }
            | PickedUp { .. }
            | UsedSecondary { .. }
            | TurretPlaced { .. }
            | TurretMoved { .. }
            | Sound { .. }
            | ProjectileGone { .. }
            | FlagChanged { .. }
            | FlagDropped { .. }
            | Stats { .. }
            | TeamChanged { .. }
            | LookChanged { .. }
            | AutoBalance
            | PlayerPing { .. }
            | Clock { .. }
            | VoteCalled { .. }
            | VoteCount { .. }
            | VoteResult { .. } => true,
            // These are also parts of one player's state dump.
            ServerInfo { .. }
            | Variable { .. }
            | Round { .. }
            | Flags { .. }
            | Projectile { .. } => (admitted - to).is_empty(),
            // Each player gets their own. The eldest's list of projectiles is the onlooker's.
            FlameSticks { .. } => {
                let eldest = admitted.iter().min_by_key(|&slot| self.players[slot].arrived);
                eldest.is_some_and(|slot| to.contains(slot))
            }
            _ => false,
        }
    }
}
