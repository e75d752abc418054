//! Everybody's bests, and the ratings that follow from them. A new record lowers other players'
//! ratings, so none is stored: each is worked out when it is asked for.

use std::array;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use crate::api::{LevelStats, ProfileId, Stats};
use crate::title::{Measure, Points, Ranking};

const TOP_ROWS: usize = 50;

/// A calendar month in UTC, counted from January of the year 0.
pub type Month = u32;

/// A player's best of one or more ranked games on one level in one month.
#[derive(Debug, Clone)]
pub struct MonthlyBest {
    /// Whose career it goes into.
    pub profile: ProfileId,
    /// The name for the top lists. Only the first best of a career sets it.
    pub name: String,
    /// The level's id in the title, in any letter case.
    pub level: String,
    /// When the games were played.
    pub month: Month,
    /// How many games it stands for.
    pub games: u32,
    /// The best points in each measure, which may come from different games.
    pub points: Points,
}

/// Ratings that the store has newer data for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stale {
    /// Any career may have changed.
    Everything,
    /// This profile's career has changed.
    Career(ProfileId),
}

/// Names a top list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    /// The players by rating, each with their best points in the first measure on any level.
    Players,
    /// The best players on one level.
    Level {
        /// The level's position in the title, from 0.
        position: usize,
        /// The month that counts, or `None` for all time.
        month: Option<Month>,
        /// The position in the title of the measure that the list is ordered by.
        measure: usize,
    },
}

/// One line of a top list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row<'a> {
    /// The player's points in the list's measure. Players with none are left out.
    pub points: u32,
    /// The player's rating now.
    pub rating: u32,
    /// The name that they last played under.
    pub name: &'a str,
}

/// One title's records and careers, in memory.
#[derive(Debug, Default)]
pub struct Ratings {
    ranking: Ranking,
    measures: Vec<Measure>,
    records: Vec<Points>,
    careers: HashMap<ProfileId, Career>,
    /// The lists that have been asked for, kept up to date. Anybody may ask, and going through
    /// every career for each request would stall the lobby.
    places: RefCell<HashMap<List, Vec<Place>>>,
}

/// A player's place in a list. The best sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    merit: Reverse<u32>,
    profile: ProfileId,
    points: u32,
}

#[derive(Debug, Default)]
struct Career {
    name: String,
    games: u32,
    levels: HashMap<usize, Bests>,
}

#[derive(Debug, Default)]
struct Bests {
    ever: Points,
    latest_month: Month,
    in_that_month: Points,
}

fn best_of(one: Points, other: Points) -> Points {
    array::from_fn(|measure| one[measure].max(other[measure]))
}

impl Career {
    fn best_on(&self, level: usize) -> Points {
        self.levels.get(&level).map(|bests| bests.ever).unwrap_or_default()
    }

    fn points(&self, list: List) -> Option<u32> {
        let List::Level { position, month, measure } = list else {
            return self.levels.values().map(|bests| bests.ever[0]).max();
        };
        let bests = self.levels.get(&position)?;
        let points = match month {
            None => bests.ever,
            Some(month) => (month == bests.latest_month).then_some(bests.in_that_month)?,
        };
        points.get(measure).copied()
    }
}

impl Ratings {
    /// Makes ratings with no careers, and every record at 0.
    pub fn new(ranking: Ranking) -> Self {
        let records = vec![Points::default(); ranking.levels.len()];
        Self {
            measures: ranking.measures().unwrap_or_default(),
            ranking,
            records,
            ..Self::default()
        }
    }

    /// Adds to a career, in any order. A best on a level that is not ranked has no effect.
    pub fn add(&mut self, best: MonthlyBest) {
        let profile = best.profile;
        self.enter(best);
        self.place_again(profile);
    }

    fn enter(&mut self, MonthlyBest { profile, name, level, month, games, points }: MonthlyBest) {
        let Some(level) = self.ranking.position(&level) else { return };
        self.set_record(level, best_of(self.records[level], points));
        let career =
            self.careers.entry(profile).or_insert_with(|| Career { name, ..Career::default() });
        career.games += games;
        let bests = career.levels.entry(level).or_default();
        bests.ever = best_of(bests.ever, points);
        if month > bests.latest_month {
            (bests.latest_month, bests.in_that_month) = (month, points);
        } else if month == bests.latest_month {
            bests.in_that_month = best_of(bests.in_that_month, points);
        }
    }

    /// Replaces a career, or removes it if the new one is empty. Records that it no longer reaches
    /// fall.
    pub fn replace(&mut self, profile: ProfileId, career: impl IntoIterator<Item = MonthlyBest>) {
        let before = self.careers.remove(&profile).unwrap_or_default();
        career.into_iter().for_each(|best| self.enter(best));
        for (level, Bests { ever: had, .. }) in before.levels {
            let has = self.careers.get(&profile).map(|it| it.best_on(level)).unwrap_or_default();
            if (0..had.len()).any(|at| had[at] == self.records[level][at] && has[at] < had[at]) {
                let bests = self.careers.values().map(|career| career.best_on(level));
                self.set_record(level, bests.fold(Points::default(), best_of));
            }
        }
        self.place_again(profile);
    }

    fn set_record(&mut self, level: usize, record: Points) {
        if std::mem::replace(&mut self.records[level], record) != record {
            // Everybody's rating has changed.
            self.places.get_mut().remove(&List::Players);
        }
    }

    /// Changes the name in the top lists. A profile with no career is ignored.
    pub fn rename(&mut self, profile: ProfileId, name: &str) {
        if let Some(career) = self.careers.get_mut(&profile) {
            name.clone_into(&mut career.name);
        }
    }

    /// Returns a profile's rating. A guest's is 0.
    pub fn rating(&self, profile: Option<ProfileId>) -> u32 {
        self.career(profile).map_or(0, |career| self.rate(career))
    }

    /// Returns a profile's rating and bests. They are all 0 for a guest and for one who has not played.
    pub fn stats(&self, profile: Option<ProfileId>) -> Stats {
        let (career, rating) = (self.career(profile), self.rating(profile));
        let levels = self.ranking.levels.iter().enumerate().map(|(position, level)| {
            let points = career.map(|it| it.best_on(position)).unwrap_or_default();
            LevelStats { level: level.id.clone(), points: self.ranking.by_name(points) }
        });
        let games = career.map_or(0, |career| career.games);
        Stats { rating, rank: rating / self.ranking.per_rank, games, levels: levels.collect() }
    }

    /// Tells whether these points should wait for a moderator.
    pub fn is_suspect(&self, level: &str, points: Points) -> bool {
        let Some(level) = self.ranking.position(level) else { return false };
        let mut each = self.measures.iter().zip(points).zip(self.records[level]);
        each.any(|((measure, new), record)| self.ranking.is_suspect(new, record, measure.max))
    }

    /// Returns the best 50 of a list, best first. Of two equals, the lower profile id leads.
    pub fn top(&self, list: List) -> Vec<Row<'_>> {
        let mut places = self.places.borrow_mut();
        let row = |&Place { profile, points, .. }: &Place| {
            let career = &self.careers[&profile];
            Row { points, rating: self.rate(career), name: &career.name }
        };
        places.entry(list).or_insert_with(|| self.place_all(list)).iter().map(row).collect()
    }

    fn place_all(&self, list: List) -> Vec<Place> {
        let places = self.careers.iter().filter_map(|(&profile, it)| self.place(list, profile, it));
        let mut places: Vec<_> = places.collect();
        if places.len() > TOP_ROWS {
            places.select_nth_unstable(TOP_ROWS);
            places = places[..TOP_ROWS].to_vec();
        }
        places.sort_unstable();
        places
    }

    /// Moves a player in each kept list. A list on which they have fallen is forgotten, since only all
    /// careers together tell who is next.
    fn place_again(&self, profile: ProfileId) {
        self.places.borrow_mut().retain(|&list, places| {
            let now = self.careers.get(&profile).and_then(|it| self.place(list, profile, it));
            let before = places.extract_if(.., |place| place.profile == profile).next();
            places.extend(now);
            places.sort_unstable();
            places.truncate(TOP_ROWS);
            before.is_none_or(|before| now.is_some_and(|now| now.merit <= before.merit))
        });
    }

    fn place(&self, list: List, profile: ProfileId, career: &Career) -> Option<Place> {
        let points = career.points(list).filter(|&points| points > 0)?;
        let merit = Reverse(if list == List::Players { self.rate(career) } else { points });
        Some(Place { merit, profile, points })
    }

    fn career(&self, profile: Option<ProfileId>) -> Option<&Career> {
        self.careers.get(&profile?)
    }

    fn rate(&self, career: &Career) -> u32 {
        let Ranking { per_game, games_credit, .. } = self.ranking;
        let mut rating = career.games.saturating_mul(per_game.into()).min(games_credit.into());
        for (&level, bests) in &career.levels {
            for ((measure, mine), record) in
                self.measures.iter().zip(bests.ever).zip(self.records[level])
            {
                let share =
                    (u64::from(measure.credit) * u64::from(mine)).checked_div(record.into());
                rating += share.unwrap_or(0) as u32;
            }
        }
        rating
    }
}
