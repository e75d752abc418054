//! `.bvm` files, assembled field by field.

use bv2_map::{BvmFault, MAX_FILE_BYTES, Map, MapFile, Theme, Weather};
use glam::{Vec3, vec3};
use proptest::prelude::*;

const PODS: [Vec3; 2] = [vec3(1.5, 1.5, 0.0), vec3(2.5, 1.5, 0.0)];
const OBJECTIVES: [Vec3; 2] = [vec3(1.25, 1.0, 0.0), Vec3::ZERO];
const SPAWN: Vec3 = vec3(2.5, 1.5, 0.25);
const IN_A_WALL: Vec3 = vec3(0.5, 0.5, 0.25);

// Offsets in `newest()`.
const THEME_AT: usize = 29;
const WIDTH_AT: usize = 33;
const SPAWNS_AT: usize = 61;
const SECTIONS_AT: usize = 75;

fn numbers(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn points(points: &[Vec3]) -> Vec<u8> {
    points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect()
}

fn list(of: &[Vec3]) -> Vec<u8> {
    [numbers(&[of.len() as i16]), points(of)].concat()
}

fn file(version: u32, parts: &[Vec<u8>]) -> Vec<u8> {
    [version.to_le_bytes().to_vec(), parts.concat()].concat()
}

/// Two open cells in a ring of walls. The second stores a height, as open cells may.
fn grid() -> Vec<u8> {
    let middle = vec![3, 0, 0x80, 10, 0x85, 200, 4, 0];
    [numbers(&[4, 3]), [1, 0].repeat(4), middle, [2, 0].repeat(4)].concat()
}

fn places() -> Vec<u8> {
    [points(&PODS), points(&OBJECTIVES), list(&[SPAWN]), list(&[IN_A_WALL]), list(&[])].concat()
}

fn newest() -> Vec<u8> {
    let mut author = b"\x04Ada".to_vec();
    author.resize(25, 0);
    let flags = [numbers(&[0, 1, 2]), points(&PODS)].concat();
    let bomb = [numbers(&[3]), points(&OBJECTIVES), list(&[IN_A_WALL]), list(&[])].concat();
    file(20202, &[author, numbers(&[22, 3]), grid(), list(&[SPAWN]), flags, bomb])
}

fn patched(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = newest();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    file
}

fn assert_has_the_places(map: &Map) {
    assert_eq!((map.pods(), map.places().objectives), (PODS, OBJECTIVES));
    assert_eq!(map.spawns(), [SPAWN]);
    assert_eq!(map.places().team_spawns, [&[IN_A_WALL][..], &[]]);
}

#[test]
fn version_10010_is_only_a_grid() {
    let map = Map::from_bvm(&file(10010, &[grid()])).unwrap();

    assert_eq!((map.width(), map.height(), map.area()), (4, 3, 2));
    assert_eq!([-1, 0, 1, 2, 3].map(|x| map.is_wall(x, 1)), [true, true, false, false, true]);
    assert_eq!([-1, 0, 1, 2, 3].map(|x| map.wall_height(x, 1)), [127, 3, 0, 0, 4]);
    assert_eq!([-1, 1, 2].map(|x| map.dirt(x, 1)), [0, 10, 200]);
    assert_eq!((map.wall_height(0, 0), map.wall_height(0, 2)), (1, 2));
    assert!(map.spawns().is_empty() && !map.has_pods());
}

#[test]
fn version_10011_adds_places() {
    let map = Map::from_bvm(&file(10011, &[grid(), places()])).unwrap();

    assert_has_the_places(&map);
    assert_eq!(map.theme(), Theme::Grass);
}

#[test]
fn version_20201_adds_scenery() {
    let map = Map::from_bvm(&file(20201, &[numbers(&[1, 2]), grid(), places()])).unwrap();

    assert_has_the_places(&map);
    assert_eq!((map.theme(), map.weather()), (Theme::Snow, Weather::Snow));
}

#[test]
fn version_20202_adds_an_author_and_is_what_we_write() {
    let map = Map::from_bvm(&newest()).unwrap();

    assert_has_the_places(&map);
    assert_eq!((map.author(), map.theme()), (&b"\x04Ada"[..], Theme::Wooden));
    assert_eq!(map.to_bvm(), newest());
}

#[test]
fn the_last_byte_of_the_author_is_a_terminator_whatever_it_holds() {
    assert_eq!(Map::from_bvm(&patched(4, &[b'a'; 25])).unwrap().author(), [b'a'; 24]);
}

#[test]
fn unknown_weather_is_none() {
    let map = Map::from_bvm(&patched(THEME_AT + 2, &numbers(&[99]))).unwrap();
    assert_eq!(map.weather(), Weather::None);
}

#[test]
fn clients_get_the_very_bytes_even_trailing_ones() {
    let bytes = [file(10011, &[grid(), places()]), b"left over".to_vec()].concat();
    let file = MapFile::from_bvm("DM-Old".parse().unwrap(), bytes.clone()).unwrap();
    assert_eq!(file.bvm(), bytes);
}

#[test]
fn a_bad_field_is_named_with_its_offset() {
    let off_grid = |point| {
        (SPAWNS_AT + 2, points(&[point]), BvmFault::OffGrid { what: "a spawn point", point })
    };
    for (offset, bytes, fault) in [
        (0, numbers(&[20203, 0]), BvmFault::Version(20203)),
        (THEME_AT, numbers(&[23]), BvmFault::Theme(23)),
        (THEME_AT, numbers(&[-1]), BvmFault::Theme(-1)),
        (WIDTH_AT, numbers(&[2]), BvmFault::Side(2)),
        (WIDTH_AT, numbers(&[-4]), BvmFault::Side(-4)),
        (WIDTH_AT + 2, numbers(&[256]), BvmFault::Side(256)),
        (SPAWNS_AT, numbers(&[-1]), BvmFault::SpawnCount(-1)),
        (SPAWNS_AT, numbers(&[1025]), BvmFault::SpawnCount(1025)),
        (SECTIONS_AT, numbers(&[4]), BvmFault::Section(4)),
        off_grid(vec3(4.0, 1.5, 0.25)),
        off_grid(vec3(1.5, -0.01, 0.25)),
        off_grid(vec3(1.5, 1.5, f32::INFINITY)),
    ] {
        let error = Map::from_bvm(&patched(offset, &bytes)).unwrap_err();
        assert_eq!((error.offset, error.fault), (offset, fault));
    }
}

#[test]
fn a_pod_off_the_grid_rules_out_only_capture_the_flag() {
    for x in [-3.0, 40.0, f32::NAN] {
        let map = Map::from_bvm(&patched(SECTIONS_AT + 6, &x.to_le_bytes())).unwrap();
        assert_eq!(map.game_types(), ["deathmatch", "team deathmatch", "Champion"]);
    }
}

#[test]
fn points_of_the_bomb_mode_off_the_grid_rule_out_nothing() {
    let text =
        "objective: 1.5 1.5\nobjective: 2.5 1.5\nred spawn: 1.5 1.5\n[grid]\n#####\n#B*R#\n#####";
    let mut bvm = Map::from_text(text).unwrap().to_bvm();
    for from_end in [12, 40] {
        let at = bvm.len() - from_end;
        bvm[at..at + 4].copy_from_slice(&99f32.to_le_bytes());
    }
    let map = Map::from_bvm(&bvm).unwrap();
    assert_eq!(map.game_types().len(), 4);
    assert_eq!(
        (map.places().objectives[0], map.places().team_spawns[1].len()),
        (vec3(0.0, 0.0, 0.0), 0)
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let whole = newest();
    for length in 0..whole.len() {
        let error = Map::from_bvm(&whole[..length]).unwrap_err();
        assert!(matches!(error.fault, BvmFault::CutShort(_)) && error.offset <= length, "{error}");
    }
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let mut bytes = newest();
    bytes.resize(MAX_FILE_BYTES + 1, 0);
    assert_eq!(Map::from_bvm(&bytes).unwrap_err().fault, BvmFault::TooLarge);
}

#[test]
fn the_largest_map_fits_both_formats() {
    let spawns = list(&[vec3(1.234_567_8e-30, 1.234_567_8e-30, -1.234_567_8e15); 1024]);
    let grid = [numbers(&[255, 255]), [127, 255].repeat(255 * 255)].concat();
    let bytes = file(10011, &[grid, points(&PODS), points(&OBJECTIVES), spawns.repeat(3)]);
    let map = Map::from_bvm(&bytes).unwrap();

    assert_eq!(Map::from_bvm(&map.to_bvm()).unwrap(), map);
    assert_eq!(Map::from_text(&map.to_text()).unwrap(), map);
}

proptest! {
    #[test]
    fn a_damaged_file_is_refused_or_survives_both_formats(
        damage in prop::collection::vec((0..newest().len(), any::<u8>()), 1..5),
    ) {
        let mut bytes = newest();
        damage.into_iter().for_each(|(offset, byte)| bytes[offset] = byte);
        match Map::from_bvm(&bytes) {
            Ok(map) => {
                prop_assert_eq!(&Map::from_bvm(&map.to_bvm())?, &map);
                prop_assert_eq!(&Map::from_text(&map.to_text())?, &map);
            }
            Err(error) => prop_assert!(error.offset <= bytes.len()),
        }
    }

    #[test]
    fn noise_is_refused_or_makes_a_usable_map(
        version in prop::sample::select(vec![10010, 10011, 20201, 20202]),
        noise in prop::collection::vec(prop_oneof![Just(0), 0..6u8, any::<u8>()], 0..400),
    ) {
        let bytes = file(version, &[noise]);
        match Map::from_bvm(&bytes) {
            Ok(map) => prop_assert!(map.nearest_standing_spot(Vec3::ZERO).is_finite()),
            Err(error) => prop_assert!(error.offset <= bytes.len()),
        }
    }

    #[test]
    fn any_author_survives_the_text_format(author in r"[ #/\\xa1:=\x01\t\xa0\x85é]{0,12}") {
        let map = Map::from_bvm(&patched(4, author.as_bytes()))?;
        prop_assert_eq!(Map::from_text(&map.to_text())?, map);
    }
}
