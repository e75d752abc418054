//! A map in either format, and what the game and the admin page then ask of it.
#![no_main]

use bv2_map::{Map, MapLibrary, MapName};
use rejoin_fuzz::sow;

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let _ = text.parse::<MapName>().map_err(|error| error.to_string());
    let from_bvm = Map::from_bvm(input).map_err(|error| error.to_string());
    let from_text = Map::from_text(&text).map_err(|error| error.to_string());
    for map in [from_bvm, from_text].into_iter().flatten() {
        assert_eq!(Map::from_bvm(&map.to_bvm()).as_ref(), Ok(&map));
        assert_eq!(Map::from_text(&map.to_text()).as_ref(), Ok(&map));
        visit(&map);
    }
});

fn visit(map: &Map) {
    map.check().iter().for_each(|finding| drop(finding.to_string()));
    map.game_types();
    map.to_svg();
    let [pod, other_pod] = map.pods();
    for &point in map.spawns().iter().take(4).chain(&map.places().objectives).chain([&other_pod]) {
        map.cast(point, pod);
        map.is_reachable(point, pod);
        let mut position = map.nearest_standing_spot(point);
        map.collide(point, &mut position, &mut (pod - point), 0.25);
        assert!(position.is_finite());
    }
}

fn seeds() -> Vec<Vec<u8>> {
    // A small map runs far faster than the built-in ones.
    let small = "theme: grass\n\n[grid]\n# # # # # #\n# * B 1 R #\n# # # # # #\n";
    let small = Map::from_text(small).unwrap();
    let library = MapLibrary::built_in();
    let maps = library.iter().map(|file| file.map()).chain([&small]);
    let mut seeds: Vec<_> = maps.flat_map(|map| [map.to_bvm(), map.to_text().into()]).collect();
    for version in [10010_u32, 10011, 20201] {
        let cells = [0x81, 0].repeat(9);
        seeds.push([&version.to_le_bytes()[..], &[3, 0, 3, 0], &cells, &[0; 64]].concat());
    }
    seeds
}
