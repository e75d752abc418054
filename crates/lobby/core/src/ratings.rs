//! Everybody's bests, and the ratings that follow from them. A new record lowers other players'
//! ratings, so none is stored: each is worked out when it is asked for.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use crate::api::{LevelStats, ProfileId, Stats};
use crate::title::Ranking;

/// The most rows that the game shows of a list.
const TOP_ROWS: usize = 50;

/// A calendar month in UTC, counted from January of the year 0.
pub type Month = u32;

/// The two things that are ranked. As bests, they may come from different matches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks {
    /// The points of a whole match.
    pub score: u32,
    /// The points of its best combo.
    pub combo: u32,
}

impl Marks {
    fn raise(&mut self, other: Self) {
        *self = Self { score: self.score.max(other.score), combo: self.combo.max(other.combo) };
    }
}

/// A player's best of one or more ranked games on one level in one month.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Whose career it goes into.
    pub profile: ProfileId,
    /// For the top lists. Only a career's first entry sets it.
    pub name: String,
    /// Its id in the title, in any letter case.
    pub level: String,
    /// When they were played.
    pub month: Month,
    /// How many it stands for.
    pub games: u32,
    /// The best of each kind among them.
    pub marks: Marks,
}

/// Which of the [`Marks`] a list goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feat {
    /// [`Marks::score`]
    Score,
    /// [`Marks::combo`]
    Combo,
}

/// Names a top list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    /// By rating, each with their best score on any level.
    Players,
    /// The best on the level at a position, in one month or ever.
    Level {
        /// In the title's ranked levels, from 0.
        position: usize,
        /// `None` is all time.
        month: Option<Month>,
        /// What it is ordered by.
        feat: Feat,
    },
}

/// One line of a top list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row<'a> {
    /// The score or the combo. Never 0.
    pub points: u32,
    /// The player's, as of now.
    pub rating: u32,
    /// The one that they last played under.
    pub name: &'a str,
}

/// One title's records and careers, in memory.
#[derive(Debug)]
pub struct Book {
    ranking: Ranking,
    records: Vec<Marks>,
    careers: HashMap<ProfileId, Career>,
    /// The lists that have been asked for, kept up to date. Anybody may ask, and going through
    /// every career for each request would stall the lobby.
    places: RefCell<HashMap<List, Vec<Place>>>,
}

/// The best is the least.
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
    ever: Marks,
    latest_month: Month,
    in_that_month: Marks,
}

impl Career {
    fn best_on(&self, level: usize) -> Marks {
        self.levels.get(&level).map(|bests| bests.ever).unwrap_or_default()
    }

    fn points(&self, list: List) -> Option<u32> {
        let List::Level { position, month, feat } = list else {
            return self.levels.values().map(|bests| bests.ever.score).max();
        };
        let bests = self.levels.get(&position)?;
        let marks = match month {
            None => bests.ever,
            Some(month) => (month == bests.latest_month).then_some(bests.in_that_month)?,
        };
        Some(match feat {
            Feat::Score => marks.score,
            Feat::Combo => marks.combo,
        })
    }
}

impl Book {
    /// With no careers, and every record at 0.
    pub fn new(ranking: Ranking) -> Self {
        Self {
            records: vec![Marks::default(); ranking.levels.len()],
            ranking,
            careers: HashMap::new(),
            places: RefCell::default(),
        }
    }

    /// The order of entries makes no difference. One for a level that is not ranked has no effect.
    pub fn add(&mut self, entry: Entry) {
        let profile = entry.profile;
        self.enter(entry);
        self.place_again(profile);
    }

    fn enter(&mut self, entry: Entry) {
        let Some(level) = self.ranking.position(&entry.level) else { return };
        let record = self.records[level];
        self.records[level].raise(entry.marks);
        if self.records[level] != record {
            // Everybody's rating has changed.
            self.places.get_mut().remove(&List::Players);
        }
        let career = self
            .careers
            .entry(entry.profile)
            .or_insert_with(|| Career { name: entry.name, ..Career::default() });
        career.games += entry.games;
        let bests = career.levels.entry(level).or_default();
        bests.ever.raise(entry.marks);
        if entry.month > bests.latest_month {
            (bests.latest_month, bests.in_that_month) = (entry.month, entry.marks);
        } else if entry.month == bests.latest_month {
            bests.in_that_month.raise(entry.marks);
        }
    }

    /// Replaces a career, or with no entries removes it. Records that it no longer reaches fall.
    pub fn replace(&mut self, profile: ProfileId, career: impl IntoIterator<Item = Entry>) {
        let before = self.careers.remove(&profile).unwrap_or_default();
        career.into_iter().for_each(|entry| self.enter(entry));
        for (level, Bests { ever: had, .. }) in before.levels {
            let has = self.careers.get(&profile).map(|it| it.best_on(level)).unwrap_or_default();
            let record = self.records[level];
            let fell = |had: u32, has: u32, record: u32| had == record && has < had;
            if fell(had.score, has.score, record.score) || fell(had.combo, has.combo, record.combo)
            {
                self.find_record(level);
            }
        }
        self.place_again(profile);
    }

    fn find_record(&mut self, level: usize) {
        let mut record = Marks::default();
        self.careers.values().for_each(|career| record.raise(career.best_on(level)));
        self.records[level] = record;
        self.places.get_mut().remove(&List::Players);
    }

    /// Changes the name in the top lists. A profile with no career is ignored.
    pub fn rename(&mut self, profile: ProfileId, name: &str) {
        if let Some(career) = self.careers.get_mut(&profile) {
            name.clone_into(&mut career.name);
        }
    }

    /// A guest's is 0.
    pub fn rating(&self, profile: Option<ProfileId>) -> u32 {
        self.career(profile).map_or(0, |career| self.rate(career))
    }

    /// All zeros for a guest, and for a profile that has not played.
    pub fn stats(&self, profile: Option<ProfileId>) -> Stats {
        let (career, rating) = (self.career(profile), self.rating(profile));
        let levels = self.ranking.levels.iter().enumerate().map(|(position, level)| {
            let Marks { score, combo } = career.map(|it| it.best_on(position)).unwrap_or_default();
            LevelStats { level: level.id.clone(), score, combo }
        });
        let games = career.map_or(0, |career| career.games);
        Stats { rating, rank: rating / self.ranking.per_rank, games, levels: levels.collect() }
    }

    /// Whether these marks should wait for a moderator.
    pub fn is_suspect(&self, level: &str, marks: Marks) -> bool {
        let ranking = &self.ranking;
        ranking.position(level).map(|level| self.records[level]).is_some_and(|record| {
            ranking.is_suspect(marks.score, record.score, ranking.max_score)
                || ranking.is_suspect(marks.combo, record.combo, ranking.max_combo)
        })
    }

    /// The best 50, best first. Of equals, the lower profile id leads.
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

    /// A list on which the player has fallen is forgotten, since only all careers tell who is next.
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

    /// None without points, because the game stops reading a list at the first such row.
    fn place(&self, list: List, profile: ProfileId, career: &Career) -> Option<Place> {
        let points = career.points(list).filter(|&points| points > 0)?;
        let merit = Reverse(if list == List::Players { self.rate(career) } else { points });
        Some(Place { merit, profile, points })
    }

    fn career(&self, profile: Option<ProfileId>) -> Option<&Career> {
        self.careers.get(&profile?)
    }

    fn rate(&self, career: &Career) -> u32 {
        let Ranking { per_game, games_credit, score_credit, combo_credit, .. } = self.ranking;
        let part = |credit: u16, mine: u32, best: u32| {
            (u64::from(credit) * u64::from(mine)).checked_div(best.into()).unwrap_or(0) as u32
        };
        let levels = career.levels.iter().map(|(&level, Bests { ever, .. })| {
            let record = self.records[level];
            part(score_credit, ever.score, record.score)
                + part(combo_credit, ever.combo, record.combo)
        });
        career.games.saturating_mul(per_game.into()).min(games_credit.into()) + levels.sum::<u32>()
    }
}
