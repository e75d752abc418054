//! How a match changes its players' ratings, by Weng and Lin's method, which OpenSkill uses too.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_two_teams};

/// Ratings are rounded to this after each match, so that a replay gives the same bits.
const MILLIONTHS: f64 = 1e6;
/// Each match adds this to the uncertainty, as OpenSkill does, so that no rating ever sets hard.
const DRIFT: f64 = 25.0 / 300.0;

/// What is known of a player after some matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::FromRow)]
pub(super) struct Rating {
    pub skill: i64,
    pub uncertainty: i64,
    pub matches: i64,
    pub wins: i64,
}

/// A signed-in player at the start of a match, with their side's final score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub side: i64,
    pub score: i64,
    pub rating: Rating,
}

impl Default for Rating {
    fn default() -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        Self { skill: stored(rating), uncertainty: stored(uncertainty), matches: 0, wins: 0 }
    }
}

impl Rating {
    /// Returns the figure that people see. It is a skill that the player almost surely has, on a
    /// scale where a newcomer has 1000.
    pub fn points(self) -> i64 {
        1000 + (40.0 * (self.skill - 3 * self.uncertainty) as f64 / MILLIONTHS).round() as i64
    }

    fn drifted(self) -> WengLinRating {
        let uncertainty = (self.uncertainty as f64 / MILLIONTHS).hypot(DRIFT);
        WengLinRating { rating: self.skill as f64 / MILLIONTHS, uncertainty }
    }
}

fn stored(value: f64) -> i64 {
    (value * MILLIONTHS).round() as i64
}

/// Returns the contenders' new ratings, in their order. They must be on two sides or more.
///
/// Each gets the mean of their results against every other side. The library's own way with many
/// sides adds these up, which lets one big free-for-all settle a rating for good.
pub(super) fn rate(contenders: &[Contender]) -> Vec<Rating> {
    let mut sides: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    for (index, contender) in contenders.iter().enumerate() {
        sides.entry(contender.side).or_default().push(index);
    }
    let size = sides.values().map(Vec::len).max().unwrap_or(0);
    let team = |side: &[usize]| {
        filled(side.iter().map(|&index| contenders[index].rating.drifted()).collect(), size)
    };
    let teams: Vec<_> =
        sides.values().map(|side| (contenders[side[0]].score, team(side))).collect();

    let mut ratings: Vec<_> = contenders.iter().map(|contender| contender.rating).collect();
    for (own, side) in sides.values().enumerate() {
        let (score, team) = &teams[own];
        let rivals = teams[..own].iter().chain(&teams[own + 1..]);
        let is_winner = rivals.clone().all(|(theirs, _)| score > theirs);
        let results: Vec<_> = rivals
            .map(|(theirs, rival)| {
                weng_lin_two_teams(team, rival, &outcome(*score, *theirs), &WengLinConfig::new()).0
            })
            .collect();
        for (place, &index) in side.iter().enumerate() {
            let (before, after) = (ratings[index], mean(results.iter().map(|team| team[place])));
            ratings[index] = Rating {
                skill: stored(after.rating),
                // If drift could raise it, an easy win could cost points.
                uncertainty: stored(after.uncertainty).min(before.uncertainty),
                matches: before.matches + 1,
                wins: before.wins + i64::from(is_winner),
            };
        }
    }
    ratings
}

/// Fills a team up with players of its average. The method adds a team's skills up, and would
/// take one whose other places were held by guests and bots for a sure loser.
fn filled(mut team: Vec<WengLinRating>, size: usize) -> Vec<WengLinRating> {
    team.resize(size, mean(team.iter().copied()));
    team
}

fn mean(ratings: impl ExactSizeIterator<Item = WengLinRating>) -> WengLinRating {
    let count = ratings.len() as f64;
    let (skill, uncertainty) =
        ratings.fold((0.0, 0.0), |sum, it| (sum.0 + it.rating, sum.1 + it.uncertainty));
    WengLinRating { rating: skill / count, uncertainty: uncertainty / count }
}

fn outcome(ours: i64, theirs: i64) -> Outcomes {
    match ours.cmp(&theirs) {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rates newcomers, each given as a side and its score.
    fn points(lines: &[(i64, i64)]) -> Vec<i64> {
        let newcomer = |&(side, score): &_| Contender { side, score, rating: Rating::default() };
        let contenders: Vec<_> = lines.iter().map(newcomer).collect();
        rate(&contenders).into_iter().map(Rating::points).collect()
    }

    #[test]
    fn a_duel_of_newcomers_gives_openskill_s_figures() {
        // OpenSkill's skills are 27.635 and 22.365, and both uncertainties 8.066.
        assert_eq!(Rating::default().points(), 1000);
        assert_eq!(points(&[(0, 5), (1, 3)]), [1138, 927]);
        assert_eq!(points(&[(0, 5), (1, 5)]), [1032, 1032]);
    }

    #[test]
    fn a_big_free_for_all_weighs_as_much_as_a_duel() {
        let lines: Vec<_> = (0..31).map(|player| (player, 30 - player)).collect();
        let points = points(&lines);
        assert_eq!([points[0], points[15], points[30]], [1138, 1032, 927]);
    }

    #[test]
    fn a_team_is_no_underdog_for_having_fewer_signed_in_players() {
        let alone = points(&[(0, 1), (1, 0), (1, 0), (1, 0)]);
        let in_company = points(&[(0, 1), (0, 1), (0, 1), (1, 0), (1, 0), (1, 0)]);
        assert_eq!(alone, in_company[2..]);
    }

    #[test]
    fn a_win_never_costs_points_and_a_loss_never_brings_any() {
        let mut ratings = vec![Rating::default(); 2];
        for _ in 0..2000 {
            let contender =
                |side: i64| Contender { side, score: side, rating: ratings[side as usize] };
            let after = rate(&[contender(0), contender(1)]);
            assert!(after[0].points() <= ratings[0].points(), "{ratings:?}");
            assert!(after[1].points() >= ratings[1].points(), "{ratings:?}");
            ratings = after;
        }
    }
}
