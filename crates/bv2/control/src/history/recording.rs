//! Turning a game's result into a match for the store.

use std::cmp::Reverse;
use std::sync::Arc;

use bv2_game::{Capture, PlayerView, Scoreboard};
use store::{Match, MatchCapture, MatchPlayer};

use super::{game_type_key, now, team_key};
use crate::Control;
use crate::backlog::Change;

const FULL_LIFE: f32 = 100.0;
const SECONDS_OF_GRACE: u32 = 60;

impl Control {
    pub(crate) fn record_match(&self, session: &str, board: &Scoreboard, demo: Option<Arc<str>>) {
        let mut lines: Vec<_> =
            board.players.iter().chain(&board.departed).filter(|it| it.team.plays()).collect();
        if lines.is_empty() {
            return;
        }
        lines.sort_by_key(|line| Reverse(line.tally.score));
        self.enqueue(Change::Match(Match {
            session: session.into(),
            session_name: board.name.to_string(),
            map: board.map.to_string(),
            game_type: game_type_key(board.game_type).into(),
            ended_at: now(),
            seconds: board.seconds_played.into(),
            blue: board.teams.scores[0].into(),
            red: board.teams.scores[1].into(),
            team_names: board.team_names.clone(),
            interrupted: board.interrupted,
            // A look at the admin page is enough to make the bots play.
            is_public: board.is_public && lines.iter().any(|line| !line.is_bot),
            demo: demo.map(|name| name.to_string()),
            players: lines.iter().map(|line| player(line, board)).collect(),
            captures: board.captures.iter().map(|it| capture(it, &lines)).collect(),
            ..Match::default()
        }));
    }
}

fn player(line: &PlayerView, board: &Scoreboard) -> MatchPlayer {
    MatchPlayer {
        name: line.name.to_string(),
        profile_id: line.profile,
        team: team_key(line.team).into(),
        is_bot: line.is_bot,
        is_late: line.profile.is_some() && is_late(line.plays_since, board.seconds_played),
        score: line.tally.score.into(),
        kills: line.tally.kills.into(),
        deaths: line.tally.deaths.into(),
        captures: Some(line.captures.into()),
        returns: Some(line.tally.returns.into()),
        damage: Some((line.damage_dealt * FULL_LIFE).round() as i64),
        shots_fired: Some(line.shots.fired.into()),
        shots_hit: Some(line.shots.hit.into()),
        address: line.address.map(|address| address.to_string()),
        ..MatchPlayer::default()
    }
}

/// Without this rule, a player could join the winners or sign in once a match is decided.
fn is_late(plays_since: Option<u32>, seconds_played: u32) -> bool {
    plays_since.is_none_or(|second| second > SECONDS_OF_GRACE.max(seconds_played / 2))
}

/// A guest who has changed their name since has no line by that name, and stays unnamed.
fn capture(capture: &Capture, lines: &[&PlayerView]) -> MatchCapture {
    let is_carrier = |line: &&PlayerView| match capture.profile {
        Some(_) => line.profile == capture.profile,
        None => line.name == capture.name && line.captures > 0,
    };
    MatchCapture {
        second: capture.second.into(),
        team: team_key(capture.team).into(),
        player: lines.iter().position(is_carrier).map(|position| position as i64),
    }
}

#[cfg(test)]
mod tests {
    use super::is_late;

    #[test]
    fn a_player_is_late_after_both_the_first_minute_and_half_time() {
        let arrivals = [(60, 70), (61, 70), (300, 600), (301, 600)];
        let verdicts = arrivals.map(|(second, length)| is_late(Some(second), length));
        assert_eq!(verdicts, [false, true, false, true]);
    }
}
