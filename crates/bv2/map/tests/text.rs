//! `.map` files as people write them.

use bv2_map::{MAX_FILE_BYTES, Map, TextFault, Theme, Weather};
use glam::vec3;
use proptest::prelude::*;

const YARD: &str = "\
author: Ada
theme: sand
weather: fog

[grid]
# # # # # #
# B . 1 * #
# * . . R #
# # # # # 5
";

fn yard_with(header: &str) -> Map {
    Map::from_text(&format!("{header}\n{YARD}")).unwrap()
}

#[test]
fn the_grid_is_drawn_as_players_see_it() {
    let map = Map::from_text(YARD).unwrap();

    assert_eq!(
        (map.author(), map.theme(), map.weather()),
        (&b"Ada"[..], Theme::Sand, Weather::Fog)
    );
    assert_eq!([(3, 2), (5, 0), (0, 0), (2, 2)].map(|(x, y)| map.wall_height(x, y)), [1, 5, 3, 0]);
    assert_eq!(map.pods(), [vec3(1.5, 2.5, 0.0), vec3(4.5, 1.5, 0.0)]);
    assert_eq!(map.spawns(), [vec3(4.5, 2.5, 0.25), vec3(1.5, 1.5, 0.25)]);
    assert_eq!(map.to_text(), YARD);
}

#[test]
fn spawns_come_as_groups_then_stars_then_listed() {
    let map = Map::from_text("spawn: 0.25, 0.75\n[grid]\n*....\nbbbbb\naaaaa").unwrap();

    let rows: Vec<f32> = map.spawns().iter().map(|spawn| spawn.y).collect();
    assert_eq!(rows, [&[0.5; 5][..], &[1.5; 5], &[2.5, 0.75]].concat());
    assert_eq!(Map::from_text(&map.to_text()).unwrap(), map);
}

#[test]
fn the_header_places_what_cannot_be_drawn() {
    let map = yard_with("blue spawn: 1 2 3\nred spawn: 0.5 0.5\nobjective: 2 2\nobjective: 3 1");

    assert_eq!(map.places().team_spawns, [[vec3(1.0, 2.0, 3.0)], [vec3(0.5, 0.5, 0.25)]]);
    assert_eq!(map.places().objectives, [vec3(2.0, 2.0, 0.0), vec3(3.0, 1.0, 0.0)]);
}

#[test]
fn blocks_give_dirt_and_the_heights_that_no_digit_gives() {
    let text =
        "[grid]\n#2#\n#.#\n###\n[heights]\n40 9 3\n3 1 3\n3 3 3\n[dirt]\n1 2 3\n4 5 6\n7 8 9";
    let map = Map::from_text(text).unwrap();

    assert_eq!([map.wall_height(0, 2), map.wall_height(1, 2)], [40, 2]);
    assert_eq!([map.dirt(0, 2), map.dirt(2, 0)], [1, 9]);
}

#[test]
fn generated_dirt_is_the_same_everywhere_and_gathers_at_walls() {
    let map = Map::from_text(YARD).unwrap();
    assert_eq!([1, 2, 3, 4].map(|x| map.dirt(x, 1)), [84, 56, 56, 56]);
}

#[test]
fn an_author_has_colours_and_accents() {
    let map = Map::from_text(&YARD.replace("Ada", r"\x04Zoé #1 a\\b")).unwrap();
    assert_eq!(map.author(), b"\x04Zo\xe9 #1 a\\b");
}

#[test]
fn editors_and_habits_change_nothing() {
    for text in [
        YARD.replace('\n', "\r\n"),
        YARD.replace('\n', "\r"),
        YARD.replace('\n', " \t\n\n  "),
        YARD.replace('\n', " // a remark: 1\n"),
        YARD.replace(' ', "\t"),
        YARD.replace(' ', "\u{a0}"),
        YARD.replace(' ', ""),
        YARD.replace(": ", " = "),
        YARD.replace("theme: sand", "THEME : Sand # hot").replace("[grid]", "[ Grid ]"),
        format!("\u{feff}#A yard\n{}", YARD.trim_end()),
    ] {
        assert_eq!(Map::from_text(&text), Map::from_text(YARD), "{text:?}");
    }
    assert_eq!(yard_with("Blue_Spawn: 1 1"), yard_with("blue spawn: 1.0, 1.0, 0.25"));
}

#[test]
fn a_mistake_is_named_with_its_line_and_column() {
    let end = "# # # # # 5\n";
    let block = |rows: &str| format!("{end}[dirt]\n{}{rows}", "0 0 0 0 0 0\n".repeat(3));
    for (right, wrong, message) in [
        ("theme", "them", "line 2, column 1: unknown key \"them\"; choose from author, theme,"),
        ("sand", "mud", "line 2, column 8: unknown theme \"mud\"; choose from grass, snow,"),
        ("theme:", "theme", "line 2, column 1: expected `key: value`"),
        ("weather: fog", "theme: snow", "line 3, column 1: theme is given once too often"),
        ("weather: fog", "red flag: 2 2", "line 3, column 1: red flag is given once too often"),
        ("weather: fog", "spawn: 2", "line 3, column 8: expected a point"),
        ("weather: fog", "spawn: 2,5 1,5", "line 3, column 8: expected a point"),
        ("weather: fog", "spawn: 6 1", "line 3, column 8: this point is not on the grid of 6 x 4"),
        ("weather: fog", "spawn: 1 1 nan", "line 3, column 8: this point is not on the grid"),
        ("Ada", "A\0d\0a", "line 1, column 1: this is not UTF-8 text"),
        ("Ada", &"a".repeat(25), "line 1, column 9: the author has 25 characters"),
        ("Ada", "Aда", "line 1, column 10: the game cannot show 'д'"),
        ("Ada", r"A\x00", "line 1, column 10: a backslash starts"),
        ("[grid]", "", "line 9, column 1: there is no grid"),
        ("[grid]", "[map]", "line 5, column 1: unknown block \"[map]\""),
        ("B . 1", "B ? 1", "line 7, column 5: '?' is none of"),
        ("B . 1", "b . 1", "line 7, column 3: Champion group 'b' needs 5 spawn points and has 1"),
        ("B . 1", "B B 1", "line 7, column 5: blue flag is given once too often"),
        ("# # # # # #", "# # #", "line 6, column 1: this row has 3 cells, but the grid is 6 wide"),
        ("# * . . R #\n# # # # # 5", "", "line 5, column 1: the grid is 6 x 2 cells"),
        (end, "spawn: 1 1", "line 9, column 1: settings go above"),
        (end, "[grid]", "line 9, column 1: [grid] is given once too often"),
        (end, &block(""), "line 10, column 1: this block has 3 rows, but the grid has 4"),
        (end, &block("0 0"), "line 14, column 1: this row has 2 cells"),
        (end, &block("0 256"), "line 14, column 3: \"256\" is not a whole number from 0 to 255"),
    ] {
        let error = Map::from_text(&YARD.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{wrong:?} gave: {error}");
    }
}

#[test]
fn limits_hold() {
    let fault = |text: String| Map::from_text(&text).unwrap_err().fault;
    let grid = |row: String, rows| format!("[grid]\n{}", (row + "\n").repeat(rows));

    assert_eq!(fault(" ".repeat(MAX_FILE_BYTES + 1)), TextFault::TooLarge);
    assert_eq!(fault(grid(".".repeat(256), 3)), TextFault::Size { width: 256, height: 3 });
    assert_eq!(fault(grid("*".repeat(205), 5)), TextFault::TooManySpawns);
    assert_eq!(fault("spawn: 1 1\n".repeat(1023) + YARD), TextFault::TooManySpawns);
}

#[test]
fn the_manual_shows_a_valid_map() {
    let manual = include_str!("../../../../docs/maps.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("text\n")).unwrap();
    let map = Map::from_text(example).unwrap();
    assert!(map.has_pods() && !map.spawns().is_empty());
}

proptest! {
    #[test]
    fn any_typo_is_refused_or_makes_a_map_that_can_be_written(
        at in 0..YARD.len(),
        typo in r"[ \n\r#/:\\\[\].*0-9a-cBRé\u{a0}\u{feff}]{0,4}|\PC{0,3}",
    ) {
        let text = format!("{}{typo}{}", &YARD[..at], &YARD[at + 1..]);
        match Map::from_text(&text) {
            Ok(map) => prop_assert_eq!(Map::from_text(&map.to_text())?, map),
            Err(error) => prop_assert!(error.line >= 1 && error.column >= 1),
        }
    }
}
