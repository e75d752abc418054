//! The standards that every built-in map meets.

use std::collections::{HashMap, VecDeque};

use bv2_map::{Map, MapLibrary};
use glam::{IVec2, Vec3, ivec2};

const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

fn for_each_map(check: impl Fn(&str, &Map)) {
    MapLibrary::built_in().iter().for_each(|file| check(file.name().as_str(), file.map()));
}

fn cells(map: &Map) -> impl Iterator<Item = IVec2> {
    (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| ivec2(x, y)))
}

fn cell_of(point: Vec3) -> IVec2 {
    point.truncate().as_ivec2()
}

fn is_open(map: &Map, cell: IVec2) -> bool {
    !map.is_wall(cell.x, cell.y)
}

/// The number of steps to every cell that can be reached.
fn walk_from(map: &Map, start: Vec3) -> HashMap<IVec2, u32> {
    let mut steps = HashMap::new();
    let mut queue = VecDeque::from([(cell_of(start), 0)]);
    while let Some((cell, count)) = queue.pop_front() {
        if is_open(map, cell) && !steps.contains_key(&cell) {
            steps.insert(cell, count);
            queue.extend(STEPS.map(|step| (cell + step, count + 1)));
        }
    }
    steps
}

#[test]
fn every_file_in_the_folder_is_built_in() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap();
    assert_eq!(folder.count(), MapLibrary::built_in_names().count());
}

#[test]
fn each_can_host_every_game_type() {
    for_each_map(|name, map| {
        assert!(map.has_pods() && map.spawns().len() >= 12, "{name}");
        for &point in map.spawns().iter().chain(&map.pods()) {
            assert_eq!(map.nearest_standing_spot(point), point, "{name}");
        }
        assert_eq!(map.author(), b"rejoin");
    });
}

#[test]
fn each_is_one_closed_space() {
    for_each_map(|name, map| {
        let open = cells(map).filter(|&cell| is_open(map, cell)).count();
        assert_eq!(open, map.area() as usize, "{name} has a gap in its border");
        assert_eq!(open, walk_from(map, map.spawns()[0]).len(), "{name} has a sealed room");
    });
}

#[test]
fn none_has_a_dead_end_or_a_gap_that_only_looks_passable() {
    for_each_map(|name, map| {
        for cell in cells(map).filter(|&cell| is_open(map, cell)) {
            let leads = |step: IVec2| is_open(map, cell + step);
            assert!(STEPS.into_iter().filter(|&step| leads(step)).count() > 1, "{name} at {cell}");
            for step in STEPS {
                let is_slit = leads(step + step.perp()) && !leads(step) && !leads(step.perp());
                assert!(!is_slit, "{name} at {cell}");
            }
        }
    });
}

/// The camera is 7 cells up, and hangs over the middle of the map until a player spawns.
#[test]
fn no_wall_crowds_the_camera() {
    for_each_map(|name, map| {
        let middle = ivec2(map.width(), map.height()) / 2;
        for cell in cells(map) {
            let is_central = (cell - middle).abs().cmple(ivec2(5, 4)).all();
            let limit = if is_central { 2 } else { 3 };
            assert!(map.wall_height(cell.x, cell.y) <= limit, "{name} at {cell}");
        }
    });
}

#[test]
fn team_maps_favour_neither_flag() {
    for_each_map(|name, map| {
        if name.starts_with("CTF") || name.starts_with("TDM") {
            let [blue, red] = map.pods().map(|pod| {
                let steps = walk_from(map, pod);
                let mut walks: Vec<_> = map.spawns().iter().map(|&s| steps[&cell_of(s)]).collect();
                walks.sort_unstable();
                walks
            });
            assert_eq!(blue, red, "{name}");
        }
    });
}

#[test]
fn the_champion_map_pairs_off_sixteen_players() {
    let library = MapLibrary::built_in();
    let spawns = library.get("CHP-Octet").unwrap().map().spawns();

    assert_eq!(spawns.len(), 16 * 5);
    for duel in spawns.chunks(2 * 5) {
        let court = |&spawn: &Vec3| cell_of(spawn) / 12;
        assert!(duel.iter().all(|spawn| court(spawn) == court(&duel[0])));
    }
}

#[test]
fn default_rotation_finds_a_map_for_two_to_sixteen_players() {
    let library = MapLibrary::built_in();
    for players in 2..=16 {
        let fitting = 55 * players..=80 * players;
        assert!(library.iter().any(|file| fitting.contains(&file.map().area())), "{players}");
    }
}

#[test]
fn each_survives_both_formats_and_stays_drawn() {
    for file in MapLibrary::built_in().iter() {
        let text = file.map().to_text();
        assert_eq!(&Map::from_bvm(file.bvm()).unwrap(), file.map());
        assert_eq!(&Map::from_text(&text).unwrap(), file.map());
        assert!(!text.contains("spawn:") && !text.contains("[dirt]"), "{text}");
    }
}
