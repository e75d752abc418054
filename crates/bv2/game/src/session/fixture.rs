//! A match that a moderator has set up: a warm-up and a game on each of its maps, and then the
//! session's everyday play again.

mod lineup;
mod plan;
mod warm_up;

use std::cmp::Ordering;

use bv2_wire::{RoundState, Team};
use serde::{Deserialize, Serialize};

use self::lineup::Place;
pub use self::plan::{MatchPlan, MatchStatus, Member, Stage};
use super::CommandError::{self, Unsuitable};
use super::{Event, Issuer, Session};
use crate::command::MatchCommand;
use crate::time::seconds;
use crate::variables::Assignment;
use crate::{TICKS_PER_SECOND, Variables};

/// How long a live map waits for a team that has left, and a warm-up keeps a player's place.
const LONGEST_ABSENCE: u32 = seconds(180);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Fixture {
    plan: MatchPlan,
    phase: Phase,
    /// The frame before which only a moderator can start it.
    starts_at: u64,
    /// The values that the match's own settings have replaced.
    everyday: Vec<Assignment>,
    /// Who plays the map that is live, or played the last.
    lineup: Vec<Place>,
    /// How many places blue and red had when that map began.
    team_sizes: [usize; 2],
    /// For how many ticks of a live map all of blue and all of red have been away.
    ticks_away: [u32; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    /// The next map is on its way.
    Intermission,
    WarmUp,
    Countdown {
        ends_at: u64,
        is_forced: bool,
    },
    Live,
}

impl Fixture {
    /// Lets a value that an operator sets during the match outlast it.
    pub fn keep(&mut self, change: &Assignment) {
        self.everyday.retain(|it| it.variable().name != change.variable().name);
    }
}

impl Session {
    /// Returns how the match that a moderator has set up stands, if there is one.
    pub fn match_status(&self) -> Option<MatchStatus> {
        let fixture @ Fixture { plan, .. } = self.house.fixture.as_ref()?;
        let is_live = fixture.phase == Phase::Live;
        Some(MatchStatus {
            team_names: plan.team_names.clone(),
            stage: if is_live { Stage::Live } else { Stage::WarmUp },
            maps: plan.maps.clone(),
            map_number: plan.winners.len() + 1,
            maps_won: plan.maps_won(),
            seconds_to_start: self.seconds_until(fixture.starts_at),
            waiting_for: self.awaited().filter(|_| fixture.phase == Phase::WarmUp),
            absent: [Team::Blue, Team::Red].map(|team| self.absent_from(team)).concat(),
            unready: if is_live { Vec::new() } else { self.unready() },
        })
    }

    /// Returns whether the match with this id is on, or was the last to be.
    pub fn has_opened(&self, plan: u32) -> bool {
        self.house.last_plan == Some(plan)
    }

    /// Returns whether stopping now would cut people's match short, or their look at its scores.
    pub fn is_in_play(&self) -> bool {
        let has_people = !self.players.matching(|player| !player.is_bot).is_empty();
        has_people
            && match &self.house.fixture {
                Some(it) => it.phase == Phase::Live || !it.plan.winners.is_empty(),
                None => self.is_playing() || self.game.has_just_ended(),
            }
    }

    fn phase(&self) -> Option<Phase> {
        self.house.fixture.as_ref().map(|fixture| fixture.phase)
    }

    fn set_phase(&mut self, phase: Phase) {
        self.house.fixture.iter_mut().for_each(|fixture| fixture.phase = phase);
    }

    pub(super) fn is_warming_up(&self) -> bool {
        matches!(self.phase(), Some(Phase::WarmUp | Phase::Countdown { .. }))
    }

    pub(super) fn is_live(&self) -> bool {
        self.phase() == Some(Phase::Live)
    }

    pub(super) fn team_names(&self) -> Option<[String; 2]> {
        self.house.fixture.as_ref().filter(|_| self.is_live()).map(|it| it.plan.team_names.clone())
    }

    fn seconds_until(&self, frame: u64) -> u32 {
        frame.saturating_sub(self.house.frame).div_ceil(TICKS_PER_SECOND.into()) as u32
    }

    pub(super) fn obey_match(&mut self, command: MatchCommand) -> Result<(), CommandError> {
        match (command, self.phase()) {
            (MatchCommand::Open { plan, seconds_to_start }, None) => {
                return self.open_match(*plan, seconds_to_start);
            }
            (MatchCommand::Open { .. }, _) => return Err(Unsuitable("a match is on already")),
            (_, None) => return Err(Unsuitable("no match is warming up or being played")),
            (MatchCommand::Start, Some(Phase::WarmUp | Phase::Countdown { .. })) => {
                return self.force_start();
            }
            (MatchCommand::Start, _) => return Err(Unsuitable("the match is not warming up")),
            (MatchCommand::Restart, Some(Phase::Live)) => {
                self.play_map_again("A moderator has stopped this map.");
            }
            (MatchCommand::Restart, _) => return Err(Unsuitable("the map has not started yet")),
            (MatchCommand::Cancel, _) => {
                self.close_match(RoundState::ChangingMap);
                self.proclaim("The match is cancelled.");
            }
        }
        Ok(())
    }

    fn play_map_again(&mut self, why: &str) {
        self.end_game(RoundState::ChangingMap, self.game.file.clone());
        self.set_phase(Phase::Intermission);
        self.proclaim(&format!("{why} It will be played again."));
    }

    fn open_match(&mut self, plan: MatchPlan, seconds_to_start: u32) -> Result<(), CommandError> {
        let next = plan.next_map().ok_or(Unsuitable("the match has no map left to play"))?;
        let map = self.playable(next, plan.game_type)?;
        let settings = plan.settings();
        let everyday = settings.iter().map(|it| it.as_in(&self.vars)).collect();
        self.end_game(RoundState::ChangingMap, map);
        // Whoever happens to be here has not asked to play in it, and would hold up its start.
        self.players.on_teams().iter().for_each(|slot| self.move_to(slot, Team::Spectator));
        if self.players.matching(|player| !player.is_bot).is_empty() {
            self.game.skip_intermission();
        }
        settings.iter().for_each(|it| drop(self.set(Issuer::Operator, it)));
        self.proclaim(&format!("{plan} is next. The warm-up begins now."));
        self.house.last_plan = Some(plan.id);
        self.house.fixture = Some(Fixture {
            plan,
            phase: Phase::Intermission,
            starts_at: self.house.frame + u64::from(seconds_to_start) * u64::from(TICKS_PER_SECOND),
            everyday,
            lineup: Vec::new(),
            team_sizes: [0; 2],
            ticks_away: [0; 2],
        });
        Ok(())
    }

    /// Does what a match needs on every played tick.
    pub(super) fn mind_match(&mut self) {
        match self.phase() {
            None | Some(Phase::Intermission) => return,
            Some(Phase::Live) => self.mind_lineup(),
            Some(_) => self.mind_warm_up(),
        }
        self.brief_newcomers();
        if self.is_live() {
            self.mind_desertion();
        }
    }

    /// Ends a map whose team has not come back, since it might have no time limit.
    fn mind_desertion(&mut self) {
        let is_gone = [Team::Blue, Team::Red].map(|team| self.has_left(team));
        let Some(Fixture { plan, ticks_away, .. }) = &mut self.house.fixture else { return };
        *ticks_away = [0, 1].map(|side| if is_gone[side] { ticks_away[side] + 1 } else { 0 });
        let (winner, loser, ending) = match (ticks_away[0], ticks_away[1]) {
            (0, LONGEST_ABSENCE..) => (0, 1, RoundState::BlueWins),
            (LONGEST_ABSENCE.., 0) => (1, 0, RoundState::RedWins),
            (LONGEST_ABSENCE.., LONGEST_ABSENCE..) => {
                return self.play_map_again("Both teams have left this map.");
            }
            _ => return,
        };
        let words = format!("{} has left, and forfeits this map.", plan.team_names[loser]);
        let scores = &mut self.game.teams.scores;
        scores[winner] = scores[winner].max(scores[loser].saturating_add(1));
        self.proclaim(&words);
        self.finish_map(ending);
    }

    /// Makes the game that is beginning the match's own if its countdown is over, or else a warm-up.
    pub(super) fn begin_match_game(&mut self) {
        if self.is_countdown_over() {
            self.lock_teams();
        } else if self.phase().is_some() {
            self.begin_warm_up();
        }
    }

    /// Ends a map that has been played out, and goes on to the next or to everyday play.
    pub(super) fn finish_map(&mut self, ending: RoundState) {
        let Some(Fixture { plan, .. }) = &mut self.house.fixture else { return };
        let [blue, red] = self.game.teams.scores;
        plan.winners.push(match blue.cmp(&red) {
            Ordering::Greater => Some(Team::Blue),
            Ordering::Less => Some(Team::Red),
            Ordering::Equal => None,
        });
        let plan = plan.clone();
        let ([one, other], [won, lost]) = (&plan.team_names, plan.maps_won());
        self.proclaim(&format!("{one} {blue}, {other} {red}."));
        if plan.maps.len() > 1 {
            self.proclaim(&format!("Maps won: {one} {won}, {other} {lost}."));
        }
        match plan.next_map().map(|name| self.playable(name, plan.game_type)) {
            Some(Ok(next)) => {
                self.end_game(ending, next);
                self.set_phase(Phase::Intermission);
                self.report(Event::MatchAdvanced(Box::new(plan)));
            }
            Some(Err(why)) => {
                self.close_match(ending);
                self.proclaim(&format!("The match cannot go on: {why}"));
            }
            None => self.close_match(ending),
        }
    }

    fn close_match(&mut self, ending: RoundState) {
        let everyday = self.everyday_variables();
        let replaced = self.house.fixture.as_ref().map(|it| it.everyday.clone());
        for setting in replaced.unwrap_or_default() {
            self.set(Issuer::Operator, &setting.as_in(&everyday));
        }
        let next = self.next_in_rotation();
        self.end_game(ending, next);
        if let Some(Fixture { plan, .. }) = self.house.fixture.take() {
            self.report(Event::MatchClosed { plan: plan.id });
        }
    }

    /// Returns the variables as they will be once the match is over.
    pub(super) fn everyday_variables(&self) -> Variables {
        let mut vars = self.vars.clone();
        self.house.fixture.iter().flat_map(|it| &it.everyday).for_each(|it| it.apply(&mut vars));
        if !self.house.rotation.suits(vars.game_type) {
            vars.game_type = self.vars.game_type;
        }
        vars
    }
}
