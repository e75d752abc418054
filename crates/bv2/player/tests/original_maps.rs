//! Bot matches on the original game's maps: every tenth, or all of them with `REJOIN_FULL=1`.

mod common;

use std::fs;
use std::path::PathBuf;

use bv2_game::Scoreboard;
use bv2_map::{Map, MapFile, MapLibrary, MapName};
use bv2_wire::{GameType, Team};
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

/// The map with the spawn points of its largest arena alone.
fn largest_arena(file: &MapFile) -> MapFile {
    let map = file.map();
    let arenas = map.spawns().iter().map(|&from| {
        map.spawns().iter().filter(|&&to| map.is_reachable(from, to)).collect::<Vec<_>>()
    });
    let spawns = arenas.max_by_key(Vec::len).unwrap();
    let mut list = (spawns.len() as i16).to_le_bytes().to_vec();
    list.extend(spawns.iter().flat_map(|spawn| spawn.to_array()).flat_map(f32::to_le_bytes));

    // The list follows the header and the cells.
    let start = 37 + 2 * (map.width() * map.height()) as usize;
    let mut bvm = map.to_bvm();
    bvm.splice(start..start + 2 + 12 * map.spawns().len(), list);
    MapFile::from_bvm(file.name().clone(), bvm).unwrap()
}

/// What holds for a team game even if the sides never meet.
fn assert_teams_add_up(result: &Scoreboard, players: u8) {
    for team in [Team::Blue, Team::Red] {
        let members = result.players.iter().filter(|player| player.team == team);
        assert_eq!(members.clone().count(), usize::from(players / 2));
        let score: i16 = members.map(|player| player.tally.score).sum();
        assert_eq!(score, result.teams.scores[team as usize]);
    }
    assert!(!result.interrupted);
}

fn bots_score_in(game_type: GameType) {
    let (mut maps, names) = originals();
    for name in &names {
        let file = maps.get(name.as_str()).unwrap().clone();
        let map = file.map();
        let is_split = map.spawns().iter().any(|&spawn| !map.is_reachable(spawn, map.spawns()[0]));
        // On a map of separate arenas it takes a crowd to make two players share one.
        let players = if is_split { 16 } else { 6 };
        let mut result = play_match(&maps, name, short(game_type), players);
        if game_type.has_teams() {
            assert_teams_add_up(&result, players);
        }
        // Teams never do, since each player spawns as far from the enemy as can be.
        if is_split && game_type.has_teams() {
            maps.insert(largest_arena(&file));
            result = play_match(&maps, name, short(game_type), 6);
        }
        assert_bots_scored(&result);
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
            assert_teams_add_up(&result, 6);
            if connects_spawns_and_pods(map) {
                assert_bots_captured(&result);
            }
        }
    }
}
