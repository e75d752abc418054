//! The 81 maps of the original game, against the facts recorded in `maps.json` beside them.

use std::fs;
use std::path::PathBuf;

use bv2_map::{Map, MapFile, MapLibrary};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn originals() -> Vec<(MapFile, Value)> {
    let folder: PathBuf = std::env::var_os("REJOIN_BV2_CONTENT")
        .expect("set REJOIN_BV2_CONTENT to the folder that holds maps.json and main/maps")
        .into();
    let read = |path: &str| {
        let path = folder.join(path);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    };
    let facts: serde_json::Map<_, _> = serde_json::from_slice(&read("maps.json")).unwrap();
    assert_eq!(facts.len(), 81);

    let load = |(name, facts): (String, Value)| {
        let file = MapFile::from_bvm(name.parse().unwrap(), read(&format!("main/maps/{name}.bvm")));
        (file.unwrap_or_else(|error| panic!("{name}: {error}")), facts)
    };
    facts.into_iter().map(load).collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn facts_of(file: &MapFile) -> Value {
    let (map, bytes) = (file.map(), file.bvm());
    let version = u32::from_le_bytes(*bytes.first_chunk().unwrap());
    let can_lose = |count: &usize| Map::from_bvm(&bytes[..bytes.len() - count]).is_ok();
    let cells = (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y)));
    json!({
        "version": version,
        "bytes": bytes.len(),
        "trailing_bytes": (1..).take_while(can_lose).count(),
        "sha256": hex(&Sha256::digest(bytes)),
        "author_hex": (version >= 20202).then(|| hex(map.author())),
        "theme": (version >= 20201).then_some(map.theme() as u8),
        "weather": (version >= 20201).then_some(map.weather() as u8),
        "width": map.width(),
        "height": map.height(),
        "passable_cells": cells.filter(|&(x, y)| !map.is_wall(x, y)).count(),
        "passable_interior_cells": map.area(),
        "dm_spawns": map.spawns().len(),
        "blue_spawns": map.places().team_spawns[0].len(),
        "red_spawns": map.places().team_spawns[1].len(),
        "first_dm_spawn": map.spawns().first(),
        "flag_pods": { "blue": map.pods()[0], "red": map.pods()[1] },
        "objectives": map.places().objectives,
        "valid_dm": !map.spawns().is_empty(),
        "valid_ctf": !map.spawns().is_empty() && map.has_pods(),
    })
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn each_loads_to_its_recorded_facts() {
    for (file, facts) in originals() {
        assert_eq!(facts_of(&file), facts, "{}", file.name());
    }
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn each_survives_the_trip_through_text() {
    for (file, facts) in originals() {
        let bvm = Map::from_text(&file.map().to_text()).unwrap().to_bvm();

        assert_eq!(&Map::from_bvm(&bvm).unwrap(), file.map(), "{}", file.name());
        assert!(facts["version"] != 20202 || bvm == file.bvm(), "{} changed", file.name());
    }
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn none_shadows_a_built_in_map() {
    let built_in = MapLibrary::built_in();
    for (file, _) in originals() {
        assert!(built_in.get(file.name().as_str()).is_none(), "{}", file.name());
    }
}
