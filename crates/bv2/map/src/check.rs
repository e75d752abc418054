//! What a valid map can still get wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, Vec3};

use crate::grid::cells_between;
use crate::regions::{Region, Regions};
use crate::{GROUP_SIZE, Map};

/// Something that a map's author should know. It displays as what is wrong, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// Nobody can play, for want of a place to appear.
    NoSpawns,
    /// No cell inside the border is open. Nothing else is then checked.
    NoFloor,
    /// This flag has no pod on the grid, which rules out capture the flag.
    MissingPod(Flag),
    /// This flag's pod, at this point, is in a wall's cell.
    PodInWall(Flag, Vec3),
    /// The spawn point here is in a wall's cell.
    SpawnInWall(Vec3),
    /// Spawn points that share a space of their own, away from the one that has the most.
    SpawnsCutOff {
        /// How many share that space.
        count: usize,
        /// The first of them in the map's list.
        first: Vec3,
    },
    /// Of all the `spawns`, the `stranded` ones do not lead to both pods.
    NotConnected {
        /// How many cannot reach both pods.
        stranded: usize,
        /// How many the map has.
        spawns: usize,
        /// The first stranded one in the map's list.
        first: Vec3,
    },
    /// The outer ring has open cells, where babos meet an invisible wall.
    OpenBorder {
        /// How many such cells there are.
        count: usize,
        /// One of them, counted from the bottom left corner.
        first: IVec2,
    },
    /// Champion hands out spawn points in fives, and some are left over.
    SpawnsNotInFives {
        /// How many the map has.
        count: usize,
    },
}

/// Whose pod a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Flag {
    /// The first of [`Map::pods`].
    Blue,
    /// The second of [`Map::pods`].
    Red,
}

/// How much a finding matters. The worse compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// Many good maps are like this.
    Note,
    /// The map can be played, but players will notice.
    Warning,
    /// The map cannot be played.
    Error,
}

impl Map {
    /// Returns everything that is amiss, the worst first.
    pub fn check(&self) -> Vec<Finding> {
        if self.area() == 0 {
            return vec![Finding::NoFloor];
        }
        let regions = Regions::of(self);
        let spawns: Vec<_> = self.spawns().iter().map(|&at| (at, regions.at(at))).collect();
        let in_walls = self.spawns().iter().filter(|&&spawn| self.is_wall_at(spawn));
        let count = spawns.len();

        let mut findings = Vec::new();
        findings.extend((count == 0).then_some(Finding::NoSpawns));
        findings.extend(self.misplaced_pods());
        findings.extend(in_walls.copied().map(Finding::SpawnInWall));
        findings.extend(cut_off(&spawns));
        if self.has_pods() {
            findings.extend(not_connected(&spawns, self.pods().map(|pod| regions.at(pod))));
        }
        findings.extend(self.open_border());
        findings.extend((count % GROUP_SIZE != 0).then_some(Finding::SpawnsNotInFives { count }));
        findings
    }

    /// Returns the names of the game types that the map can host.
    pub fn game_types(&self) -> &'static [&'static str] {
        if self.spawns().is_empty() || self.area() == 0 {
            &[]
        } else if self.has_pods() {
            &["deathmatch", "team deathmatch", "capture the flag", "Champion"]
        } else {
            &["deathmatch", "team deathmatch", "Champion"]
        }
    }

    fn misplaced_pods(&self) -> impl Iterator<Item = Finding> {
        [Flag::Blue, Flag::Red].into_iter().zip(self.pods()).filter_map(|(flag, pod)| {
            if pod == Vec3::ZERO {
                Some(Finding::MissingPod(flag))
            } else {
                self.is_wall_at(pod).then_some(Finding::PodInWall(flag, pod))
            }
        })
    }

    fn open_border(&self) -> Option<Finding> {
        let mut gaps = cells_between(IVec2::ZERO, self.grid.size - 1)
            .filter(|&cell| !self.is_wall(cell.x, cell.y) && !self.grid.is_walkable(cell));
        let first = gaps.next()?;
        Some(Finding::OpenBorder { count: 1 + gaps.count(), first })
    }
}

fn cut_off(spawns: &[(Vec3, Option<Region>)]) -> impl Iterator<Item = Finding> {
    let mut groups = BTreeMap::new();
    for &(spawn, region) in spawns {
        groups.entry(region).or_insert((0, spawn)).0 += 1;
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|&(count, _)| Reverse(count));
    groups.into_iter().skip(1).map(|(count, first)| Finding::SpawnsCutOff { count, first })
}

fn not_connected(spawns: &[(Vec3, Option<Region>)], pods: [Option<Region>; 2]) -> Option<Finding> {
    let mut stranded = spawns.iter().filter(|&&(_, region)| pods != [region; 2]);
    let &(first, _) = stranded.next()?;
    Some(Finding::NotConnected { stranded: 1 + stranded.count(), spawns: spawns.len(), first })
}

impl Finding {
    /// Returns how much the finding matters. Only a map without floor or without spawn points is in
    /// error.
    pub fn severity(&self) -> Severity {
        match self {
            Self::NoSpawns | Self::NoFloor => Severity::Error,
            Self::SpawnsNotInFives { .. } => Severity::Note,
            _ => Severity::Warning,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NOT_CONNECTED: &str = "the spawn points and flag pods are not connected";
        match *self {
            Self::NoSpawns => write!(f, "there is no spawn point, so nobody can play"),
            Self::NoFloor => write!(f, "there is no floor inside the border, so nobody can play"),
            Self::MissingPod(flag) => {
                write!(f, "there is no {flag} flag pod on the grid, which capture the flag needs")
            }
            Self::PodInWall(flag, at) => {
                write!(f, "the {flag} flag pod at {} is in a wall", xy(at))
            }
            Self::SpawnInWall(at) => write!(f, "the spawn point at {} is in a wall", xy(at)),
            Self::SpawnsCutOff { count: 1, first } => {
                write!(f, "the spawn point at {} is cut off from the others", xy(first))
            }
            Self::SpawnsCutOff { count, first } => write!(
                f,
                "{count} spawn points are cut off from the others, the first at {}",
                xy(first)
            ),
            Self::NotConnected { stranded, spawns, .. } if stranded == spawns => write!(
                f,
                "{NOT_CONNECTED}: no spawn point leads to both pods, so flags cannot be captured"
            ),
            Self::NotConnected { stranded, spawns, first } => write!(
                f,
                "{NOT_CONNECTED}: flags cannot be captured from {stranded} of {spawns} spawn \
                 points, the first at {}",
                xy(first)
            ),
            Self::OpenBorder { count, first } => {
                write!(f, "the border is open at cell ({}, {})", first.x, first.y)?;
                if count > 1 {
                    write!(f, " and {} more", count - 1)?;
                }
                write!(f, ", where babos meet an invisible wall")
            }
            Self::SpawnsNotInFives { count } => {
                write!(f, "Champion hands out spawn points in fives, and this map has {count}")
            }
        }
    }
}

/// Formats a point to the nearest hundredth of a cell.
fn xy(point: Vec3) -> String {
    let rounded = (point * 100.0).round() / 100.0;
    format!("({}, {})", rounded.x, rounded.y)
}
