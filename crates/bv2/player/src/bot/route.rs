//! Finding a way through the map. A route is searched for once and then followed, corners cut.

use std::collections::VecDeque;

use bv2_game::{BABO_RADIUS, Dice};
use bv2_map::Map;
use glam::{IVec2, Vec2, ivec2, vec2};

/// This is just under the distance at which a babo rests from a wall.
pub(super) const BABO_CLEARANCE: f32 = 0.28;
/// How far ahead a straight line to a later waypoint is looked for.
const LOOKAHEAD: f32 = 4.5;
const PROBE_STEP: f32 = 0.35;
const AT_WAYPOINT: f32 = 0.4;
/// A route gives a shunned enemy this much room if it can, which is about as far as they see.
const BERTH: f32 = 7.0;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const UNREACHED: u16 = u16::MAX;

/// Returns whether a square of this half-width can slide from one point to the other. It takes time
/// in proportion to the distance.
pub(super) fn has_passage(map: &Map, from: Vec2, to: Vec2, half_width: f32) -> bool {
    let steps = (from.distance(to) / PROBE_STEP) as u32 + 1;
    (1..=steps).all(|step| {
        let centre = from.lerp(to, step as f32 / steps as f32);
        // Truncating is quicker than rounding down, and differs only beyond the outer ring.
        let (low, high) = ((centre - half_width).as_ivec2(), (centre + half_width).as_ivec2());
        [low, high, ivec2(low.x, high.y), ivec2(high.x, low.y)].iter().all(|&at| is_open(map, at))
    })
}

/// Returns whether a babo can enter a cell. Babos never enter the outer ring, even where it has no
/// wall.
fn is_open(map: &Map, cell: IVec2) -> bool {
    (1..map.width() - 1).contains(&cell.x)
        && (1..map.height() - 1).contains(&cell.y)
        && !map.is_wall(cell.x, cell.y)
}

/// Returns somewhere within `reach` of `centre` on each axis that is not in a wall, if a few tries
/// find it.
pub(super) fn open_spot_near(map: &Map, centre: Vec2, reach: f32, dice: &mut Dice) -> Option<Vec2> {
    let mut spot = || centre + vec2(dice.between(-reach, reach), dice.between(-reach, reach));
    (0..8).map(|_| spot().floor() + 0.5).find(|spot| is_open(map, spot.as_ivec2()))
}

#[derive(Debug)]
pub(super) struct Route {
    /// The points still to pass, with the next one last.
    waypoints: Vec<Vec2>,
}

impl Route {
    /// Finds a shortest way, chosen at random among its equals, or `None` if walls cut the goal
    /// off. Steps near the `shunned` enemies count as longer.
    pub fn find(
        map: &Map,
        from: Vec2,
        goal: Vec2,
        shunned: &[Vec2],
        dice: &mut Dice,
    ) -> Option<Self> {
        let goal = map.nearest_standing_spot(goal.extend(BABO_RADIUS)).truncate();
        let mut cell = from.as_ivec2();
        let field = DistanceField::spread(map, goal.as_ivec2(), cell, shunned)?;

        let mut waypoints = Vec::new();
        while field.steps(cell) > 0 {
            waypoints.push(cell.as_vec2() + 0.5);
            let first = dice.below(SIDES.len());
            let sides = SIDES.iter().cycle().skip(first).take(SIDES.len());
            cell = sides.map(|&side| cell + side).min_by_key(|&next| field.steps(next))?;
        }
        waypoints.extend([cell.as_vec2() + 0.5, goal]);
        waypoints.reverse();
        Some(Self { waypoints })
    }

    /// Returns where to head for now.
    pub fn waypoint(&self) -> Vec2 {
        self.waypoints[self.waypoints.len() - 1]
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.waypoints.len() == 1
    }

    /// Drops the waypoints that are reached or can be skipped.
    pub fn advance(&mut self, map: &Map, position: Vec2) {
        while let [.., after, next] = self.waypoints[..]
            && (position.distance(next) < AT_WAYPOINT
                || (position.distance(after) < LOOKAHEAD
                    && has_passage(map, position, after, BABO_CLEARANCE)))
        {
            self.waypoints.pop();
        }
    }

    /// Returns whether a fight or a blow has put a wall in the way.
    pub fn is_lost(&self, map: &Map, position: Vec2) -> bool {
        position.distance(self.waypoint()) > 2.0 * LOOKAHEAD
            || !has_passage(map, position, self.waypoint(), 0.05)
    }
}

/// Returns how many more steps it is worth to keep out of a cell.
fn toll(cell: IVec2, shunned: &[Vec2]) -> u16 {
    let centre = cell.as_vec2() + 0.5;
    shunned.iter().map(|enemy| (BERTH - enemy.distance(centre)).max(0.0) as u16).sum()
}

/// The number of steps from each cell to a goal, tolls included.
struct DistanceField {
    width: i32,
    steps: Vec<u16>,
}

impl DistanceField {
    /// Floods outwards from `goal`, and only until it meets `start`.
    fn spread(map: &Map, goal: IVec2, start: IVec2, shunned: &[Vec2]) -> Option<Self> {
        if !is_open(map, goal) || !is_open(map, start) {
            return None;
        }
        let cells = (map.width() * map.height()) as usize;
        let mut field = Self { width: map.width(), steps: vec![UNREACHED; cells] };
        field.mark(goal, 0);
        let mut frontier = VecDeque::from([(goal, 0)]);
        while field.steps(start) == UNREACHED {
            let (cell, delay) = frontier.pop_front()?;
            // The flood waits out each cell's toll, so that the cheapest way still arrives first.
            if delay > 0 {
                frontier.push_back((cell, delay - 1));
                continue;
            }
            for next in SIDES.map(|side| cell + side) {
                if field.steps(next) == UNREACHED && is_open(map, next) {
                    let toll = toll(next, shunned);
                    field.mark(next, field.steps(cell) + 1 + toll);
                    frontier.push_back((next, toll));
                }
            }
        }
        Some(field)
    }

    /// Returns the steps from an open cell or its neighbour, which the outer ring keeps on the
    /// grid.
    fn steps(&self, cell: IVec2) -> u16 {
        self.steps[(cell.y * self.width + cell.x) as usize]
    }

    fn mark(&mut self, cell: IVec2, steps: u16) {
        self.steps[(cell.y * self.width + cell.x) as usize] = steps;
    }
}
