//! A demo as an onlooker's messages, tick by tick.
//!
//! A session can only go forwards, and slowly. The reel also keeps the world every few seconds, so
//! any moment that it has read is a short run from one of those.

use std::io::Cursor;

use bv2_game::TICKS_PER_SECOND;
use bv2_game::demo::{DemoError, Playback, Progress, Replay};
use bv2_map::MapFile;
use bv2_player::{Client, World};
use bv2_wire::{FlagState, ServerMessage, Slot, Team};

const TICKS_PER_STILL: usize = 10 * TICKS_PER_SECOND as usize;
const MOST_TICKS: usize = 6 * 3600 * TICKS_PER_SECOND as usize;
/// This is about 200 MB, which a phone's browser can still spare.
const MOST_MESSAGES: usize = 4_000_000;

#[derive(Debug)]
pub struct Tick {
    ticks_played: u32,
    pub messages: Box<[ServerMessage]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Capture {
    pub tick: usize,
    pub by: Slot,
    pub team: Team,
}

#[derive(Debug)]
pub struct Reel {
    pub map: MapFile,
    pub ticks: Vec<Tick>,
    pub captures: Vec<Capture>,
    /// Why the reel stops short of the match's end.
    pub flaw: Option<String>,
    /// The world before the first tick, and before every [`TICKS_PER_STILL`]th.
    stills: Vec<World>,
    message_count: usize,
    /// The replay, until it has ended.
    playback: Option<Playback<Cursor<Vec<u8>>>>,
    /// An onlooker at the last tick that has been read.
    scout: Client,
}

impl Reel {
    pub fn new(file: Vec<u8>) -> Result<Self, DemoError> {
        let playback = Playback::new(Cursor::new(file))?;
        let mut scout = Client::onlooker(playback.map().map().clone());
        playback.briefing().iter().for_each(|message| scout.overhear(message));
        let (map, playback) = (playback.map().clone(), Some(playback));
        let (ticks, captures, flaw, stills, message_count) = Default::default();
        Ok(Self { map, ticks, captures, flaw, stills, message_count, playback, scout })
    }

    pub fn is_complete(&self) -> bool {
        self.playback.is_none()
    }

    /// Reads on, for at most this many of the replay's steps.
    pub fn read(&mut self, steps: u32) {
        for _ in 0..steps {
            let Some(playback) = &mut self.playback else { return };
            let is_full = self.ticks.len() == MOST_TICKS || self.message_count > MOST_MESSAGES;
            match playback.step() {
                Ok(Progress::Working) => {}
                Ok(Progress::Tick { .. }) if is_full => {
                    self.end(Some("it is too long to be watched to its end".into()));
                }
                Ok(Progress::Tick { ticks_played, messages }) => self.add(ticks_played, messages),
                Ok(Progress::End(replay)) => self.end(flaw_of(&replay).map(str::to_owned)),
                Err(error) => self.end(Some(error.to_string())),
            }
        }
    }

    fn end(&mut self, flaw: Option<String>) {
        (self.playback, self.flaw) = (None, flaw);
    }

    fn add(&mut self, ticks_played: u32, mut messages: Vec<ServerMessage>) {
        let (tick, world) = (self.ticks.len(), self.scout.world());
        if tick.is_multiple_of(TICKS_PER_STILL) {
            self.message_count += world.projectiles.len();
            self.stills.push(world.clone());
        }
        // A third of all messages only repeat a ping.
        messages.retain(|message| match *message {
            ServerMessage::PlayerPing { slot, ticks } => {
                world.player(slot).is_none_or(|player| player.ping_ticks != ticks)
            }
            _ => true,
        });
        for message in &messages {
            if let ServerMessage::FlagChanged { flag, state: FlagState::Home, by } = *message
                && let FlagState::Carried(_) | FlagState::Awarded =
                    self.scout.world().flags[flag.index()].state
            {
                self.captures.push(Capture { tick, by, team: flag.other().team() });
            }
            self.scout.overhear(message);
        }
        self.scout.look_on();
        self.message_count += messages.len();
        self.ticks.push(Tick { ticks_played, messages: messages.into() });
    }

    /// Returns an earlier tick, and the world before it. It is early enough that the chat and the
    /// kills on show at `tick` come after it.
    pub fn still_before(&self, tick: usize) -> (usize, World) {
        let still = (tick / TICKS_PER_STILL).saturating_sub(1);
        (still * TICKS_PER_STILL, self.stills[still].clone())
    }

    pub fn last_tick(&self) -> usize {
        self.ticks.len().saturating_sub(1)
    }

    /// Returns the match's own time at a tick.
    pub fn seconds_at(&self, tick: usize) -> f32 {
        self.ticks.get(tick).map_or(0.0, |it| it.ticks_played as f32 / TICKS_PER_SECOND as f32)
    }

    /// Returns the first tick at or after a time of the match, or else the last of all. It is `None`
    /// while that has not been read.
    pub fn tick_at(&self, seconds: u32) -> Option<usize> {
        let tick = self.ticks.partition_point(|it| it.ticks_played / TICKS_PER_SECOND < seconds);
        let is_known = !self.ticks.is_empty() && (tick < self.ticks.len() || self.is_complete());
        is_known.then_some(tick.min(self.last_tick()))
    }
}

fn flaw_of(replay: &Replay) -> Option<&'static str> {
    match replay {
        Replay { diverged_by: Some(_), .. } => Some("its replay differs from what was recorded"),
        Replay { cut_off: true, .. } => Some("the file is cut off"),
        _ => None,
    }
}
