use crate::world::*;

const EXAMPLE: &str = include_str!("../../titles/example.toml");

#[test]
fn the_example_title_has_its_own_keys_and_text() {
    let mut world = World::of(title(EXAMPLE).unwrap());
    let host = world.member("Пётр 100%", None);
    world.host(host, json!({"laps": 5, "skilllevel": 1})).unwrap();

    assert_eq!(
        json!(world.hub.games_for(host).unwrap()[0].keys),
        json!({"laps": 5, "weather": "dry"})
    );
    assert_eq!(code(world.host(host, json!({"max_players": 5}))), "bad_size");
}

#[test]
fn a_mistake_in_a_title_is_named() {
    for (right, wrong, expected) in [
        ("id = \"karts\"", "id = \"Kart Club\"", "1 to 32 of a-z"),
        ("id = \"karts\"", "id = \"admin\"", "own paths"),
        ("motd =", "mtod =", "unknown field `mtod`"),
        ("Start your engines.", "", "message of the day is empty"),
        ("{ id = 2,", "{ id = 1,", "two lobbies have the id 1"),
        ("{ id = 2,", "{ id = 0,", "a lobby's id is from 1"),
        ("min_rating = 50", "min_rating = 50, max_rating = 5", "min_rating above"),
        ("max_players = 4", "max_players = 1", "min_players <= max_players"),
        ("default = 3", "default = 0", "laps must be a whole number from 1 to 9"),
        ("default = 3, min = 1,", "default = 3,", "expected { default"),
        ("weather", "level", "give the key another name"),
        ("\"quarry\"", "\"Harbour\"", "two levels have the id harbour"),
        ("10_000", "3_000_000_000", "at most 2147483647"),
        ("\"Kart Club\"", "“Kart Club”", "straight quotes"),
        ("name = \"Kart", "name\u{a0}= \"Kart", "no-break space"),
        ("your engines", "\\c4engines", "single quotes"),
        ("per_game = 5", "per_rank = 0", "nonzero"),
        ("per_game = 5", "per_gaem = 5", "unknown field `per_gaem`"),
        ("score_credit = 50", "score_credit = 65_536", "score_credit is a whole number"),
        ("\"combo\"]", "\"laps\"]", "unknown field `combo_credit`"),
        ("\"combo\"]", "\"level\"]", "cannot be called \"level\""),
        ("\"combo\"]", "\"score\"]", "two measures have the id score"),
        ("\"combo\"]", "\"combo\", \"laps\"]", "at most 2 measures"),
    ] {
        let error = title(&EXAMPLE.replace(right, wrong)).unwrap_err();
        assert!(error.contains(expected), "{wrong}: {error}");
    }
}

#[test]
fn a_message_of_the_day_may_be_typed_in_triple_quotes() {
    let file = EXAMPLE.replace("\"Start your engines.\"", "\"\"\"\r\nCafe\u{301} at 8\r\n\"\"\"");
    assert_eq!(title(&file).unwrap().motd, "Café at 8");
}

#[test]
fn a_title_that_names_no_measures_has_score_and_combo_with_their_keys() {
    let file = EXAMPLE.replace("measures = [\"score\", \"combo\"]", "");
    assert_ne!(file, EXAMPLE);
    let measures = title(&file).unwrap().ranking.measures().unwrap();
    assert_eq!(
        Vec::from_iter(measures.iter().map(|it| (it.id.as_str(), it.credit, it.max))),
        [("score", 50, 10_000), ("combo", 0, i32::MAX as u32)]
    );
}
