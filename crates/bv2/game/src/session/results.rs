//! A game's result, which has one line for each player who took part, however often they left.
//!
//! Clients clear the figures of a player who leaves or changes team, and so do the rules. What is
//! cleared is put by here, and added up at the end.

use bv2_wire::{NetId, ServerMessage, Slot, Tally, Team, Text};

use super::households::Home;
use super::player::Record;
use super::view::rank;
use super::{Event, PlayerView, Scoreboard, Session};
use crate::TICKS_PER_SECOND;
use crate::scoring::add;

/// Beyond this many, the line with the least in it is forgotten.
const MOST_PUT_BY: usize = 128;

/// A time that somebody spent on a team.
#[derive(Debug, Clone)]
pub(super) struct Stint {
    line: PlayerView,
    asked_name: Text,
    home: Home,
    silent_since: NetId,
    goes_on: bool,
    ticks_on_teams: [u32; 2],
}

impl Stint {
    /// Returns whether `later` is the same player's stint. A guest who comes back has the same
    /// name and home. So may their brother, but then both connections were alive at once.
    fn leads_to(&self, later: &Self) -> bool {
        let came_back = match self.line.profile {
            Some(_) => self.line.profile == later.line.profile,
            None => {
                self.home == later.home
                    && self.asked_name.looks_like(&later.asked_name)
                    && self.silent_since < later.line.net_id
            }
        };
        !self.goes_on && (self.line.net_id == later.line.net_id || came_back)
    }

    /// A player with a rating counts for the team that they were on for longer, or they could go over
    /// to the winners at the end.
    fn main_team(&self) -> Team {
        match self.ticks_on_teams {
            [blue, red] if blue > red => Team::Blue,
            [blue, red] if red > blue => Team::Red,
            _ => self.line.team,
        }
    }

    fn take_over(&mut self, Self { line: earlier, ticks_on_teams, .. }: &Self) {
        self.ticks_on_teams = [0, 1].map(|side| self.ticks_on_teams[side] + ticks_on_teams[side]);
        let Tally { kills, deaths, score, returns, flag_attempts } = earlier.tally;
        let tally = &mut self.line.tally;
        add(&mut tally.kills, kills);
        add(&mut tally.deaths, deaths);
        add(&mut tally.score, score);
        add(&mut tally.returns, returns);
        add(&mut tally.flag_attempts, flag_attempts);
        self.line.damage_dealt += earlier.damage_dealt;
        self.line.captures = self.line.captures.saturating_add(earlier.captures);
        self.line.shots.fired += earlier.shots.fired;
        self.line.shots.hit += earlier.shots.hit;
        self.line.plays_since = earlier.plays_since.or(self.line.plays_since);
    }
}

/// Merges the stints into one for each player.
fn add_up(mut stints: Vec<Stint>) -> Vec<Stint> {
    stints.sort_by_key(|stint| (stint.goes_on && stint.line.profile.is_some(), stint.line.net_id));
    let mut sums: Vec<Stint> = Vec::new();
    for mut stint in stints {
        while let Some(place) = sums.iter().rposition(|earlier| earlier.leads_to(&stint)) {
            stint.take_over(&sums.remove(place));
            // Only a profile can have stints on connections that were alive at once.
            if stint.line.profile.is_none() {
                break;
            }
        }
        sums.push(stint);
    }
    sums
}

impl Session {
    /// Returns a player's current stint. A spectator has none unless they have been on a team since
    /// their figures were last cleared.
    fn stint(&self, slot: Slot) -> Option<Stint> {
        let player = &self.players[slot];
        let team = [player.team, player.record.former_team].into_iter().find(|it| it.plays())?;
        Some(Stint {
            line: PlayerView { team, ..self.player_view(slot) },
            asked_name: player.asked_name.clone(),
            home: player.home,
            silent_since: player.silent_since,
            goes_on: player.team.plays(),
            ticks_on_teams: player.record.ticks_on_teams,
        })
    }

    /// Keeps a player's figures for the result, before they are cleared.
    pub(super) fn put_line_by(&mut self, slot: Slot) {
        let Some(mut stint) = self.stint(slot) else { return };
        (stint.goes_on, stint.line.alive) = (false, None);
        let stints = &mut self.game.past_stints;
        stints.push(stint);
        *stints = add_up(std::mem::take(stints));
        if stints.len() > MOST_PUT_BY {
            stints.sort_by_key(|Stint { line: PlayerView { tally, .. }, .. }| {
                (tally.score.unsigned_abs(), tally.kills.unsigned_abs(), tally.deaths)
            });
            stints.remove(0);
        }
    }

    /// Gives a player who has come back the figures that were put by for them, or for the
    /// connection that is known to be their `former` one.
    pub(super) fn take_line_back(&mut self, slot: Slot, former: Option<NetId>) {
        let Some(mut stint) = self.stint(slot) else { return };
        let is_theirs = |it: &mut Stint| it.leads_to(&stint) || Some(it.line.net_id) == former;
        for earlier in self.game.past_stints.extract_if(.., is_theirs).collect::<Vec<_>>() {
            stint.take_over(&earlier);
        }
        let PlayerView { tally, damage_dealt, captures, shots, plays_since, .. } = stint.line;
        let record = &mut self.players[slot].record;
        *record = Record {
            tally,
            damage_dealt,
            captures,
            shots,
            plays_since,
            ticks_on_teams: stint.ticks_on_teams,
            ..record.clone()
        };
        self.broadcast(ServerMessage::Stats { slot, tally, seconds_played: 0.0 });
    }

    pub(super) fn note_play(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        if player.team.plays() && player.identity.is_some() {
            player.record.ticks_on_teams[player.team as usize] += 1;
            player.record.plays_since.get_or_insert(self.game.ticks_played / TICKS_PER_SECOND);
        }
    }

    pub(super) fn result(&self, interrupted: bool) -> Scoreboard {
        let present = self.players.admitted().iter().filter_map(|slot| self.stint(slot));
        let stints = add_up(self.game.past_stints.iter().cloned().chain(present).collect());

        let mut board = Scoreboard { interrupted, ..self.scoreboard() };
        board.players.retain(|it| stints.iter().all(|stint| stint.line.net_id != it.net_id));
        for stint in stints {
            let line = PlayerView { team: stint.main_team(), ..stint.line };
            if stint.goes_on { &mut board.players } else { &mut board.departed }.push(line);
        }
        rank(&mut board.players);
        rank(&mut board.departed);
        board
    }

    pub(super) fn report_result(&mut self, interrupted: bool) {
        let board = self.result(interrupted || self.players.admitted().is_empty());
        let mut lines = board.players.iter().chain(&board.departed);
        // A glance at the admin page wakes the bots, which is no match until something happens.
        let is_news = match self.game.is_abandoned {
            true => lines.any(|it| it.team.plays() && (!it.is_bot || it.tally != Tally::default())),
            false => lines.next().is_some(),
        };
        if is_news && !self.is_warming_up() {
            self.report(Event::GameOver(Box::new(board)));
        }
    }
}
