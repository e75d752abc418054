//! A game's beginning and end: clocks, limits, the intermission and the reset.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Arc;

use bv2_map::MapFile;
use bv2_wire::{GameType, RoundState, ServerMessage, Slot, SlotSet, Weapon};

use super::flags::TrackedFlag;
use super::projectiles::Projectile;
use super::rays::Ray;
use super::results::Stint;
use super::{Capture, Event, Session};
use crate::scoring::{ROUND_OVER, TeamScores};
use crate::setup::check_map;
use crate::time::seconds;
use crate::{Countdown, Dice, Variables};

const INTERMISSION: u32 = seconds(10);

/// One game on one map. A reset replaces all of it.
#[derive(Debug)]
pub(super) struct Game {
    pub file: Arc<MapFile>,
    pub game_type: GameType,
    pub ladder_spawns: bool,
    pub seed: u64,
    pub dice: Dice,
    pub state: RoundState,
    pub clock: Countdown,
    pub round_clock: Countdown,
    pub ticks_played: u32,
    pub alive: SlotSet,
    pub teams: TeamScores,
    pub flags: [TrackedFlag; 2],
    pub projectiles: Vec<Projectile>,
    /// The latest rays with the played tick of each, for onlookers.
    pub tracers: VecDeque<(u32, Ray)>,
    pub balance_warning: Option<Countdown>,
    /// The figures of those who have left or changed team.
    pub past_stints: Vec<Stint>,
    pub captures: Vec<Capture>,
    pub is_public: bool,
    /// Whether a new game takes this one's place at the end of the tick.
    pub is_abandoned: bool,
    /// Whether it began in the tick that is ending.
    pub is_new: bool,
    /// The next map, and the ticks until it starts.
    intermission: Option<(Arc<MapFile>, u32)>,
}

impl Game {
    pub fn new(file: Arc<MapFile>, vars: &Variables, seed: u64) -> Self {
        Self {
            file,
            game_type: vars.game_type,
            ladder_spawns: vars.spawn_type == 1,
            seed,
            dice: Dice::new(seed),
            state: RoundState::Playing,
            clock: Countdown(vars.game_time_limit),
            round_clock: Countdown(vars.round_time_limit),
            ticks_played: 0,
            alive: SlotSet::EMPTY,
            teams: TeamScores::default(),
            flags: Default::default(),
            projectiles: Vec::new(),
            tracers: VecDeque::new(),
            balance_warning: None,
            past_stints: Vec::new(),
            captures: Vec::new(),
            is_public: vars.is_open_to_all(),
            is_abandoned: false,
            is_new: true,
            intermission: None,
        }
    }

    /// Returns whether players have had less than half of the intermission to see the scores.
    pub fn has_just_ended(&self) -> bool {
        self.intermission.as_ref().is_some_and(|(_, ticks_left)| *ticks_left > INTERMISSION / 2)
    }

    /// Returns whether it ended in this tick, or since the one before.
    pub fn is_ending(&self) -> bool {
        self.intermission.as_ref().is_some_and(|(_, ticks_left)| *ticks_left >= INTERMISSION - 1)
    }

    pub fn skip_intermission(&mut self) {
        self.intermission.iter_mut().for_each(|(_, ticks_left)| *ticks_left = 1);
    }

    /// Returns the map that a new game would be played on now.
    pub fn upcoming_map(&self) -> &Arc<MapFile> {
        self.intermission.as_ref().map_or(&self.file, |(next, _)| next)
    }
}

impl Session {
    pub(super) fn run_clock(&mut self) {
        self.game.is_new = false;
        if let Some((next, ticks_left)) = &mut self.game.intermission {
            *ticks_left -= 1;
            if *ticks_left == 0 {
                let next = next.clone();
                self.change_map(next);
            }
        } else if self.game.is_abandoned
            || self.game.game_type != self.vars.game_type
            || self.can_begin_demo_unnoticed()
            || self.is_countdown_over()
        {
            self.report_result(true);
            self.reset(self.game.file.clone());
        } else if !(self.waits_for_players() && self.players.admitted().is_empty()) {
            self.game.ticks_played = self.game.ticks_played.saturating_add(1);
            if self.is_warming_up() {
                return;
            }
            self.game.clock.tick();
            self.game.round_clock.tick();
            match self.ending() {
                Some(ending) if self.is_live() => self.finish_map(ending),
                Some(ending) => {
                    let next = self.next_in_rotation();
                    self.end_game(ending, next);
                }
                None => {}
            }
        }
    }

    /// Returns whether games begin and end with those who play them. The original's run on
    /// regardless.
    fn waits_for_players(&self) -> bool {
        self.house.fixture.is_some() || (!self.house.scripted && !self.is_first_edition())
    }

    /// Gives the first person in a new game, in place of one that bots have begun.
    pub(super) fn note_arrival(&mut self, slot: Slot) {
        let is_first = self.players.matching(|player| !player.is_bot) == SlotSet::from(slot);
        self.game.is_abandoned |=
            is_first && self.waits_for_players() && self.game.ticks_played > 0;
    }

    pub(super) fn note_departure(&mut self) {
        self.game.is_abandoned |= self.waits_for_players() && self.players.admitted().is_empty();
    }

    /// Returns how the game has ended, if it has. There is no overtime.
    fn ending(&self) -> Option<RoundState> {
        let (vars, teams) = (&self.vars, &self.game.teams);
        let time_is_up = vars.game_time_limit > 0.0 && self.game.clock.is_over();
        let reached = |figure: i16, limit: i32| limit > 0 && i32::from(figure) >= limit;
        let leader = |[blue, red]: [i16; 2]| match blue.cmp(&red) {
            Ordering::Greater => RoundState::BlueWins,
            Ordering::Less => RoundState::RedWins,
            Ordering::Equal => RoundState::Draw,
        };
        match self.game.game_type {
            GameType::Deathmatch => {
                let winners = self
                    .players
                    .matching(|player| reached(player.record.tally.score, vars.score_limit));
                (time_is_up || !winners.is_empty()).then_some(RoundState::Over)
            }
            GameType::TeamDeathmatch if time_is_up => Some(RoundState::Over),
            GameType::TeamDeathmatch => teams
                .scores
                .iter()
                .any(|&score| reached(score, vars.score_limit))
                .then(|| leader(teams.scores)),
            GameType::CaptureTheFlag => (time_is_up
                || teams.wins.iter().any(|&wins| reached(wins, vars.win_limit)))
            .then(|| leader(teams.wins)),
            GameType::Champion => time_is_up.then_some(RoundState::Draw),
        }
    }

    /// Shows the scoreboard, and starts the countdown to `next`.
    pub(super) fn end_game(&mut self, state: RoundState, next: Arc<MapFile>) {
        let was_playing = self.is_playing();
        self.game.state = state;
        self.game.intermission = Some((next, INTERMISSION));
        self.broadcast(ServerMessage::Round { state, new_map: false });
        if was_playing {
            self.report_result(state == RoundState::ChangingMap);
        }
    }

    /// Reports the game in progress as it stands, and ends its demo. Call it before dropping a
    /// session.
    pub fn wind_up(&mut self) {
        if self.is_playing() {
            self.report_result(true);
        }
        self.end_demo();
    }

    fn change_map(&mut self, next: Arc<MapFile>) {
        // The game type is checked against the upcoming map whenever either changes.
        debug_assert!(check_map(&next, self.vars.game_type).is_ok());
        self.reset(next);
        for slot in self.players.admitted() {
            self.announce_map(slot);
        }
        self.broadcast(ServerMessage::Round { state: RoundState::Playing, new_map: true });
    }

    /// Starts a new game on `file`. Everybody is dead with no wait, and every figure starts again.
    /// Teams are kept.
    fn reset(&mut self, file: Arc<MapFile>) {
        let (map, game_type) = (file.name().clone(), self.vars.game_type);
        self.game = Game::new(file, &self.vars, self.game.dice.seed());
        for slot in self.players.seated() {
            let player = &mut self.players[slot];
            (player.record, player.body) = Default::default();
            player.settled = true;
        }
        self.broadcast(ServerMessage::Reset { game_type });
        self.begin_match_game();
        if !self.players.admitted().is_empty() && !self.is_warming_up() {
            self.report(Event::GameStarted { map, game_type });
        }
    }

    /// Runs a Champion round's clock. When a Champion round ends, clients book a suicide for
    /// everybody alive. So do we.
    pub(super) fn run_champion_round(&mut self) {
        let limit = self.vars.round_time_limit;
        if self.game.game_type != GameType::Champion
            || limit == 0.0
            || !self.game.round_clock.is_over()
        {
            return;
        }
        self.game.round_clock = Countdown(limit);
        for slot in self.players.on_teams() {
            self.players[slot].body.champion_group = None;
            self.announce_hit(slot, slot, Weapon::Smg, ROUND_OVER);
            if self.is_alive(slot) {
                self.players[slot].body.life = ROUND_OVER;
                self.game.teams.book_kill(&mut self.players, GameType::Champion, slot, slot);
                self.lay_to_rest(slot);
            }
        }
    }
}
