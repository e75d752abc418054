//! Each acknowledged result is stored once, and every node's stats follow from what is stored.

use std::collections::{BTreeMap, BTreeSet};

/// A match's score for each profile. No two matches of a run have the same.
pub type Scores = BTreeMap<u32, u32>;

/// What one node says of one profile, in a title with one level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Career {
    /// The name of the node that was asked.
    pub node: String,
    /// Whose stats were asked for.
    pub profile: u32,
    /// How many ranked matches the node counts.
    pub games: u32,
    /// The highest score on that level.
    pub best: u32,
}

/// A way in which the database or a node disagrees with what was reported.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// Acknowledged, but not stored.
    Lost(Scores),
    /// Stored more than once.
    Doubled(Scores),
    /// Stored, although nobody reported that.
    Invented(Scores),
    /// The stored matches come to these `games` and this `best`.
    Miscounted {
        /// What the node answered.
        said: Career,
        /// How many stored matches the profile is in.
        games: u32,
        /// Its highest score among them.
        best: u32,
    },
}

/// Each report was repeated until it was acknowledged as ranked.
pub fn check(reported: &[Scores], stored: &[Scores], careers: &[Career]) -> Vec<Fault> {
    let matches: BTreeSet<_> = reported.iter().chain(stored).collect();
    let misstored = matches.into_iter().filter_map(|scores| {
        match (reported.contains(scores), stored.iter().filter(|it| *it == scores).count()) {
            (false, _) => Some(Fault::Invented(scores.clone())),
            (true, 0) => Some(Fault::Lost(scores.clone())),
            (true, 1) => None,
            (true, _) => Some(Fault::Doubled(scores.clone())),
        }
    });
    let miscounted = careers.iter().filter_map(|said| {
        let scores = stored.iter().filter_map(|scores| scores.get(&said.profile).copied());
        let (games, best) = (scores.clone().count() as u32, scores.max().unwrap_or(0));
        let is_right = (said.games, said.best) == (games, best);
        (!is_right).then(|| Fault::Miscounted { said: said.clone(), games, best })
    });
    misstored.chain(miscounted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn won_by(points: u32) -> Scores {
        [(1, 0), (2, points)].into()
    }

    fn winner(games: u32, best: u32) -> Career {
        Career { node: "node-0".into(), profile: 2, games, best }
    }

    fn faults(stored: &[u32], careers: &[Career]) -> Vec<Fault> {
        let stored: Vec<_> = stored.iter().copied().map(won_by).collect();
        check(&[won_by(10), won_by(20)], &stored, careers)
    }

    #[test]
    fn results_that_are_stored_once_in_any_order_pass() {
        assert_eq!(faults(&[20, 10], &[winner(2, 20)]), []);
    }

    #[test]
    fn a_lost_a_doubled_and_an_invented_result_are_faults() {
        assert_eq!(faults(&[20], &[]), [Fault::Lost(won_by(10))]);
        assert_eq!(faults(&[10, 20, 10], &[]), [Fault::Doubled(won_by(10))]);
        assert_eq!(faults(&[10, 20, 30], &[]), [Fault::Invented(won_by(30))]);
    }

    #[test]
    fn a_result_that_lacks_a_player_is_lost() {
        let half: Scores = [(2, 10)].into();
        let faults = check(&[won_by(10)], std::slice::from_ref(&half), &[]);
        assert_eq!(faults, [Fault::Lost(won_by(10)), Fault::Invented(half)]);
    }

    #[test]
    fn a_node_that_counts_differently_is_at_fault() {
        for said in [winner(3, 20), winner(1, 20), winner(2, 10)] {
            let faults = faults(&[10, 20], &[winner(2, 20), said.clone()]);
            assert_eq!(faults, [Fault::Miscounted { said, games: 2, best: 20 }]);
        }
    }
}
