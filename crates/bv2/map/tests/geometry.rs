//! Rays, collisions and standing room.

use bv2_map::{Hit, Map};
use glam::{DVec3, Vec2, Vec3, vec2, vec3};
use proptest::prelude::*;

/// A low wall at (3, 3), a tall one at (5..7, 1..3), and a gap in the border at (0, 4).
fn yard() -> Map {
    Map::from_text(
        "[grid]
         # # # # # # # #
         . . . . . . . #
         # . . 1 . . . #
         # . . . . 5 5 #
         # . . . . 5 5 #
         # # # # # # # #",
    )
    .unwrap()
}

#[test]
fn rays_stop_at_sides_tops_and_the_floor() {
    let map = yard();
    for (story, from, to, point, normal) in [
        ("west side", [1.5, 3.5, 0.25], [9.0, 3.5, 0.25], [3.0, 3.5, 0.25], -Vec3::X),
        ("east side", [6.5, 3.5, 0.25], [1.0, 3.5, 0.25], [4.0, 3.5, 0.25], Vec3::X),
        ("south side", [3.5, 1.5, 0.25], [3.5, 5.0, 0.25], [3.5, 3.0, 0.25], -Vec3::Y),
        ("north side", [3.5, 4.5, 0.25], [3.5, 1.0, 0.25], [3.5, 4.0, 0.25], Vec3::Y),
        ("level with a top", [1.5, 3.5, 1.0], [9.0, 3.5, 1.0], [7.0, 3.5, 1.0], -Vec3::X),
        ("top", [2.5, 3.5, 2.0], [4.5, 3.5, 0.0], [3.5, 3.5, 1.0], Vec3::Z),
        ("a top's rim", [2.0, 3.5, 2.0], [4.0, 3.5, 0.0], [3.0, 3.5, 1.0], Vec3::Z),
        ("floor", [1.5, 1.5, 1.0], [3.5, 1.5, -1.0], [2.5, 1.5, 0.0], Vec3::Z),
        ("ending on the floor", [1.5, 1.5, 1.0], [1.5, 1.5, 0.0], [1.5, 1.5, 0.0], Vec3::Z),
        ("starting on a side", [4.0, 3.5, 0.5], [3.5, 3.5, 0.5], [4.0, 3.5, 0.5], Vec3::X),
        ("grazing an edge", [1.5, 4.0, 0.5], [5.0, 4.0, 0.5], [3.0, 4.0, 0.5], -Vec3::X),
        ("into a corner", [2.5, 2.5, 0.5], [4.5, 4.5, 0.5], [3.0, 3.0, 0.5], -Vec3::X),
        ("past a corner", [3.5, 2.5, 0.5], [2.5, 3.5, 0.5], [3.0, 3.0, 0.5], -Vec3::Y),
        ("from inside", [3.5, 3.5, 0.5], [1.5, 3.5, 0.5], [3.5, 3.5, 0.5], Vec3::ZERO),
    ] {
        let expected = Hit { point: point.into(), normal };
        assert_eq!(map.cast(from.into(), to.into()), Some(expected), "{story}");
    }
}

#[test]
fn rays_miss() {
    let map = yard();
    for (story, from, to) in [
        ("no length", [1.5, 1.5, 0.25], [1.5, 1.5, 0.25]),
        ("ending on a side", [1.5, 3.5, 0.25], [3.0, 3.5, 0.25]),
        ("from outside", [-1.0, 3.5, 0.25], [5.0, 3.5, 0.25]),
        ("through the gap", [1.5, 4.5, 0.25], [-9.0, 4.5, -0.5]),
        ("over the border", [1.5, 1.5, 4.0], [-9.0, 1.5, 4.0]),
        ("straight up", [1.5, 1.5, 0.25], [1.5, 1.5, 500.0]),
        ("down from the floor", [1.5, 1.5, 0.0], [1.5, 1.5, -1.0]),
        ("to nowhere", [1.5, 1.5, 0.25], [f32::NAN, 1.5, 0.25]),
    ] {
        assert!(map.is_clear(from.into(), to.into()), "{story}");
    }
}

#[test]
fn babos_bounce_slide_and_are_pushed_out() {
    let map = yard();
    for (story, before, moved, velocity, rests, leaves_with) in [
        ("free", [2.0, 2.0], [2.1, 2.1], [3.0, 3.0], [2.1, 2.1], [3.0, 3.0]),
        ("bounce in x", [2.6, 3.5], [2.8, 3.6], [2.0, 1.0], [2.7, 3.6], [-0.9, 1.0]),
        ("bounce in y", [2.5, 1.4], [2.6, 1.2], [1.0, -2.0], [2.6, 1.3], [1.0, 0.9]),
        ("touching counts", [2.6, 3.5], [2.75, 3.5], [2.0, 0.0], [2.7, 3.5], [-0.9, 0.0]),
        ("into a corner", [1.4, 1.4], [1.2, 1.2], [-2.0, -2.0], [1.3, 1.3], [0.9, 0.9]),
        ("clipping a wall", [2.6, 2.8], [2.8, 2.8], [2.0, 0.0], [2.7, 2.8], [-0.9, 0.0]),
        ("slow approach", [2.7, 3.5], [2.72, 3.5], [0.6, 0.0], [2.7, 3.5], [0.6, 0.0]),
        ("gap in the border", [1.1, 4.5], [0.9, 4.5], [-2.0, 0.0], [1.3, 4.5], [-2.0, 0.0]),
        ("inside, one way", [3.1, 3.5], [3.1, 3.5], [0.0, 0.0], [2.7, 3.5], [0.0, 0.0]),
        ("inside, both ways", [3.4, 3.9], [3.4, 3.9], [0.0, 0.0], [2.7, 4.3], [0.0, 0.0]),
        ("stuck", [6.5, 1.5], [6.5, 1.5], [0.0, 0.0], [6.5, 1.5], [0.0, 0.0]),
    ] {
        let lift = |point: [f32; 2]| Vec2::from(point).extend(0.25);
        let (mut position, mut velocity) = (lift(moved), lift(velocity));

        map.collide(lift(before), &mut position, &mut velocity, 0.25);

        assert!(position.abs_diff_eq(lift(rests), 1e-5), "{story}: at {position}");
        assert!(velocity.abs_diff_eq(lift(leaves_with), 1e-5), "{story}: moving {velocity}");
    }
}

#[test]
fn a_smaller_body_gets_closer() {
    let (mut position, mut velocity) = (vec3(2.9, 3.5, 0.0), Vec3::X);
    yard().collide(vec3(2.7, 3.5, 0.0), &mut position, &mut velocity, 0.15);
    assert_eq!(position, vec3(2.8, 3.5, 0.0));
}

#[test]
fn a_dropped_flag_ends_up_within_reach() {
    let map = yard();
    for (story, point, spot) in [
        ("in the open", vec2(2.0, 2.0), vec2(2.0, 2.0)),
        ("resting, after truncation", vec2(1.29, 2.5), vec2(1.29, 2.5)),
        ("too near a side", vec2(1.1, 2.5), vec2(1.3, 2.5)),
        ("too near a corner", vec2(2.8, 2.95), vec2(2.7, 2.95)),
        ("inside a wall", vec2(3.5, 3.9), vec2(3.5, 4.3)),
        ("deep inside", vec2(7.9, 0.1), vec2(4.7, 1.3)),
        ("in the outer ring", vec2(0.5, 4.5), vec2(1.3, 4.5)),
        ("off the map", vec2(-50.0, 2.5), vec2(1.3, 2.5)),
    ] {
        let found = map.nearest_standing_spot(point.extend(7.0));
        assert!(found.abs_diff_eq(spot.extend(7.0), 1e-5), "{story}: {found}");
    }
}

/// The first hit, found by trying every face of every cell. Of hits at one point, any may win.
fn brute_force(map: &Map, from: Vec3, to: Vec3) -> Vec<Hit> {
    let height = map.wall_height(from.x as i32, from.y as i32);
    if map.is_wall_at(from) && from.z < height.into() {
        return vec![Hit { point: from, normal: Vec3::ZERO }];
    }
    let (a, b) = (from.as_dvec3(), to.as_dvec3());
    let mut hits = Vec::new();
    for (x, y) in (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y))) {
        let low = DVec3::new(x.into(), y.into(), f64::NEG_INFINITY);
        let high = DVec3::new(low.x + 1.0, low.y + 1.0, map.wall_height(x, y).into());
        for (axis, out) in [(2, 1.0), (0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
            let plane = if out > 0.0 { high[axis] } else { low[axis] };
            let (start, end) = ((a[axis] - plane) * out, (b[axis] - plane) * out);
            let mut point = a + (b - a) * start / (start - end);
            point[axis] = plane;
            let crosses = match axis {
                2 => start > 0.0 && end <= 0.0,
                _ => map.is_wall(x, y) && start >= 0.0 && end < 0.0 && point.z < high.z,
            };
            if crosses && point.cmpge(low).all() && point.cmple(high).all() {
                let normal = Vec3::AXES[axis] * out as f32;
                hits.push((start / (start - end), Hit { point: point.as_vec3(), normal }));
            }
        }
    }
    let first = hits.iter().map(|&(time, _)| time).fold(f64::INFINITY, f64::min);
    hits.into_iter().filter(|&(time, _)| time == first).map(|(_, hit)| hit).collect()
}

/// A landing exactly between two cells belongs to either. A corner that a ray only touches as it
/// starts, or as it leaves the map, is no crossing to a grid walk.
fn is_undecided(hit: &Hit, from: Vec3) -> bool {
    let point = hit.point.truncate();
    let on_lines = point.cmpeq(point.floor());
    let is_at_an_end =
        hit.point == from || point.min_element() == 0.0 || point.max_element() == 8.0;
    (hit.normal == Vec3::Z && on_lines.any()) || (on_lines.all() && is_at_an_end)
}

fn any_map() -> impl Strategy<Value = Map> {
    "([.]{2}|[.][0-3]|[0-3][.]){32}".prop_map(|cells| {
        let rows: Vec<_> = (0..8).map(|row| &cells[row * 8..][..8]).collect();
        Map::from_text(&format!("[grid]\n{}", rows.join("\n"))).unwrap()
    })
}

/// Half of all coordinates are on quarters, so that rays meet edges and corners exactly.
fn point_in(low: Vec3, high: Vec3) -> impl Strategy<Value = Vec3> {
    let axis = |axis: usize| {
        let range = low[axis]..high[axis];
        prop_oneof![range.clone(), range.prop_map(|value| (value * 4.0).floor() / 4.0)]
    };
    [axis(0), axis(1), axis(2)].prop_map(Vec3::from)
}

fn any_vector() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(prop_oneof![prop::num::f32::ANY, 0.0..8f32]).prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn the_grid_walk_agrees_with_brute_force(
        map in any_map(),
        // Off the planes of the tops, where the start itself would be an edge case.
        from in point_in(Vec3::ZERO, vec3(8.0, 8.0, 3.0)).prop_map(|p| p + Vec3::Z * 0.125),
        to in point_in(vec3(-3.0, -3.0, -1.0), vec3(11.0, 11.0, 3.0)),
    ) {
        let expected = brute_force(&map, from, to);
        if expected.iter().any(|hit| is_undecided(hit, from)) {
            return Ok(());
        }
        match map.cast(from, to) {
            Some(hit) => prop_assert!(expected.contains(&hit), "{hit:?} is not in {expected:?}"),
            None => prop_assert_eq!(expected, []),
        }
    }

    #[test]
    fn no_input_breaks_the_geometry(a in any_vector(), b in any_vector(), c in any_vector()) {
        let map = yard();
        prop_assert!(map.cast(a, b).is_none_or(|hit| hit.point.is_finite()));
        prop_assert!(!map.is_wall_at(map.nearest_standing_spot(a)));

        let (mut position, mut velocity) = (b, c);
        map.collide(a, &mut position, &mut velocity, 0.25);
        prop_assert!(position.truncate().is_finite());
    }
}

#[test]
fn babos_roll_around_walls_but_not_through_corners_or_along_the_border() {
    let map = Map::from_text(
        "[grid]
         # . . . . . #
         # . # . # . #
         # . . . 0 . #
         # # # # . # #
         # # # # # # #",
    )
    .unwrap();
    let [west, middle, east] = [1.5, 3.5, 5.5].map(|x| vec3(x, 3.5, 0.25));

    assert!(map.is_reachable(west, middle));
    assert!(!map.is_reachable(west, east));
    assert!(!map.is_reachable(west, vec3(4.5, 1.5, 0.25)));

    assert!(map.is_reachable(vec3(4.2, 3.5, 0.25), west), "from the west half of a wall");
    assert!(map.is_reachable(vec3(4.8, 3.5, 0.25), east), "from its east half");
}

#[test]
fn nothing_is_reachable_in_solid_rock() {
    let map = Map::from_text("[grid]\n###\n###\n###").unwrap();
    assert!(!map.is_reachable(Vec3::ONE, Vec3::ONE));
}
