//! Bot matches on the original game's maps: every tenth, or all of them with `REJOIN_FULL=1`.

mod common;

use std::fs;
use std::path::PathBuf;

use bv2_map::{Map, MapFile, MapLibrary, MapName};
use bv2_wire::GameType;
use common::{assert_bots_captured, assert_bots_scored, play_match, short};

/// All maps, and the names of the originals to play on.
fn originals() -> (MapLibrary, Vec<MapName>) {
    let folder: PathBuf = std::env::var_os("REJOIN_BV2_CONTENT")
        .expect("set REJOIN_BV2_CONTENT to the folder that holds main/maps")
        .into();
    let (mut maps, mut names) = (MapLibrary::built_in(), Vec::new());
    for entry in fs::read_dir(folder.join("main/maps")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "bvm") {
            let name: MapName = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
            let file = MapFile::from_bvm(name.clone(), fs::read(&path).unwrap()).unwrap();
            names.extend((!file.map().spawns().is_empty()).then_some(name));
            maps.insert(file);
        }
    }
    assert!(!names.is_empty(), "no playable maps in {}", folder.display());
    names.sort();
    let all = std::env::var_os("REJOIN_FULL").is_some_and(|full| full == "1");
    (maps, names.into_iter().step_by(if all { 1 } else { 10 }).collect())
}

fn connects_spawns_and_pods(map: &Map) -> bool {
    let [blue, red] = map.pods();
    map.is_reachable(blue, red) && map.spawns().iter().all(|&spawn| map.is_reachable(spawn, blue))
}

fn bots_score_in(game_type: GameType) {
    let (maps, names) = originals();
    for name in &names {
        let map = maps.get(name.as_str()).unwrap().map();
        let is_split = map.spawns().iter().any(|&spawn| !map.is_reachable(spawn, map.spawns()[0]));
        // On a map of separate arenas it takes a crowd to make two players share one. Teams never
        // do, since each player spawns as far from the enemy as can be.
        let result = play_match(&maps, name, short(game_type), if is_split { 16 } else { 6 });
        if !(is_split && game_type.has_teams()) {
            assert_bots_scored(&result);
        }
    }
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn deathmatch() {
    bots_score_in(GameType::Deathmatch);
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn team_deathmatch() {
    bots_score_in(GameType::TeamDeathmatch);
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn champion() {
    bots_score_in(GameType::Champion);
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn capture_the_flag() {
    let (maps, names) = originals();
    for name in &names {
        let map = maps.get(name.as_str()).unwrap().map();
        if map.has_pods() {
            let result = play_match(&maps, name, short(GameType::CaptureTheFlag), 6);
            if connects_spawns_and_pods(map) {
                assert_bots_captured(&result);
            }
        }
    }
}
