//! The games that are known, and where they come from.

use lobby_gamespy::games::lists::{List, Row};
use lobby_gamespy::games::{Game, Games, Lobbies};
use lobby_gamespy::wire::proof::proof;

fn line(title: &str, name: &str, key: &str) -> String {
    format!("{title:54}{name:19}{key:6}\n")
}

fn gslist() -> String {
    [
        line("Kart Club  (DS)", "kartds", "aB3dE6"),
        line("Caf\u{e9} Racer", "Cafe", ""),
        line(&"x".repeat(53), &"y".repeat(18), "1234567"),
    ]
    .concat()
        + "GSLISTVER: 0.8.11a\n"
}

fn configured(tables: &[&str]) -> Result<Games, String> {
    let (mut games, entries) =
        (Games::built_in(), tables.iter().map(|table| toml::from_str(table)));
    games
        .configure(
            entries
                .collect::<Result<_, toml::de::Error>>()
                .map_err(|error| error.message().to_owned())?,
        )
        .map(|()| games)
}

fn game<'a>(games: &'a Games, name: &str) -> &'a Game {
    &games[games.named(name.as_bytes()).unwrap()]
}

#[test]
fn gslist_reads_alike_however_it_was_saved() {
    let row = |name: &str, title: &str, key: Option<&str>| Row {
        name: name.into(),
        title: title.into(),
        key: key.map(Into::into),
    };
    let rows = [
        row("kartds", "Kart Club (DS)", Some("aB3dE6")),
        row("Cafe", "Caf\u{e9} Racer", None),
        row(&"y".repeat(18), &"x".repeat(53), Some("1234567")),
    ];
    let text = gslist();
    let trimmed: String = text.lines().map(|line| format!("{}\n\n", line.trim_end())).collect();
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<_> = text.chars().map(|it| it as u8).collect();
    for saved in [
        text.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        trimmed.into(),
        utf16,
        latin1,
    ] {
        let list = List::parse(&saved).unwrap();
        assert_eq!((list.rows, list.skipped), (rows.to_vec(), vec![]));
    }
}

#[test]
fn a_garbled_row_is_skipped_and_named_but_a_garbled_file_is_refused() {
    let list = List::parse((gslist() + &line("Demo", "two words", "aB3dE6")).as_bytes()).unwrap();
    assert_eq!((list.rows.len(), list.skipped), (3, vec!["line 5".to_owned()]));

    for (text, expected) in [
        ("Kart Club kartds aB3dE6", "line 1 is no game"),
        ("Kart Club\tkartds\taB3dE6\n", "with the name from column 55"),
        ("\n<!DOCTYPE html>", "download the raw file"),
        ("", "it holds no games"),
        ("[ ]", "it holds no games"),
        (r#"[{"gamename": "a"}]"#, "missing field `cipher` at line 1"),
        (r#"{"gamename": "a"}"#, "expected a sequence"),
    ] {
        let error = List::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_list_of_thousands_makes_every_game_known_and_keeps_the_built_in_keys_first() {
    let rows = (0..3000).map(|number| serde_json::json!({"cipher": format!("k{number}"), "gamename": format!("Game{number}"), "label": "A game", "port": 0}));
    let more = [("GMTEST", "other"), ("dnf", "      ")]
        .map(|(name, key)| serde_json::json!({"gamename": name, "cipher": key}));
    let mut games = Games::built_in();
    games.add_listed(
        List::parse(
            serde_json::to_string_pretty(&Vec::from_iter(rows.chain(more))).unwrap().as_bytes(),
        )
        .unwrap()
        .rows,
    );

    assert!(
        (0..3000)
            .all(|number| game(&games, &format!("game{number}")).keys == [format!("k{number}")])
    );
    assert!(!game(&games, "dnf").is_provable());
    let gmtest = game(&games, "gmtest");
    assert_eq!(gmtest.keys, ["HA6zkS", "other"]);
    assert_eq!(
        gmtest.key_proven_by(b"ABCDEF", proof(b"other", b"ABCDEF").as_bytes()).unwrap(),
        "other"
    );
}

#[test]
fn the_configuration_adds_a_game_overrides_a_key_and_names_lobbies() {
    let games = configured(&[
        "name = 'karts'\nkey = ' aB3dE6 '",
        "name = 'HD2'\nkey = 'sT3p2k'\nlobbies = ['Europe', { id = 9, name = 'Asia' }]",
    ])
    .unwrap();
    let (karts, hd2) = (game(&games, "karts"), game(&games, "hd2"));
    assert_eq!(
        (&*karts.title, &*karts.keys[0], &*hd2.title),
        ("karts", "aB3dE6", "Hidden & Dangerous 2")
    );
    assert_eq!(hd2.keys, ["sT3p2k"]);

    let names = |game: &Game| match &game.lobbies {
        Lobbies::Own(lobbies) => {
            lobbies.iter().map(|it| format!("{} {} ", it.id, it.name)).collect()
        }
        Lobbies::OfTitle(id) => id.clone(),
    };
    assert_eq!(
        [karts, hd2, game(&games, "thps5pc")].map(names),
        ["1 Main ", "1 Europe 9 Asia ", "thug"]
    );
}

#[test]
fn a_mistake_in_a_games_table_is_named() {
    for (tables, expected) in [
        (&["name = 'karts'"][..], "the game \"karts\": it is not known yet, so give its key"),
        (&["name = 'kart club'\nkey = 'a'"], "its name takes 1 to 63 ASCII characters"),
        (&["name = 'a#b'\nkey = 'a'"], "its name cannot hold #"),
        (&["name = 'hd2'\nkey = ''"], "its key takes 1 to 63"),
        (&["name = 'hd2'", "name = 'HD2'"], "it has two tables"),
        (&["name = 'hd2'\nlobbies = []"], "it needs from 1 to 1000 lobbies"),
        (&["name = 'hd2'\nlobbies = ['A', { id = 1, name = 'B' }]"], "two lobbies have the id 1"),
        (&["name = 'hd2'\nlobbies = [{ id = 0, name = 'B' }]"], "a lobby's id is from 1"),
        (&["name = 'hd2'\nlobbies = [7]"], "a lobby is a name in quotes"),
        (&["name = 'hd2'\nlobbies = ['A']\nlobbies-of = 'thug'"], "not both"),
        (&["name = 'hd2'\ntitle = \"a\\nb\""], "without control characters"),
    ] {
        let error = configured(tables).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_game_is_found_by_its_name_its_title_or_words_of_it() {
    let games = Games::built_in();
    let find = |typed| games.search(typed).map(|found| found.game.name.clone());
    for (typed, name) in [
        (" GMTest", "gmtest"),
        ("unreal tournament", "ut"),
        ("Battlefield 2", "battlefield2"),
        ("medal of honor allied assault", "mohaa"),
        ("tony hawks underground (ps2)", "thps5ps2"),
        ("halo", "halor"),
        ("hidden and dangerous II", "hd2"),
    ] {
        assert_eq!(find(typed).as_deref(), Ok(name));
    }
    assert!(
        find("Tony Hawk\u{2019}s Underground")
            .unwrap_err()
            .contains("fits 4 games; give one's name:\n  thps5pc ")
    );
    assert!(
        find("pong").unwrap_err().contains("is called \"pong\"")
            && find("!").is_err()
            && find("a b").is_err()
            && find("").is_err()
    );
}

fn listed(rows: &[[&str; 3]]) -> Games {
    let (mut games, text) = (
        Games::built_in(),
        String::from_iter(rows.iter().map(|[title, name, key]| line(title, name, key))),
    );
    games.add_listed(List::parse(text.as_bytes()).unwrap().rows);
    games
}

#[test]
fn of_a_repeated_name_the_key_is_the_one_called_correct_or_else_the_last() {
    let games = listed(&[
        ["A", "a", "first"],
        ["A", "a", "last"],
        ["B", "b", "first"],
        ["B (correct gamekey)", "b", "right"],
        ["B", "b", "last"],
    ]);
    assert_eq!(
        [&game(&games, "a").keys[..], &game(&games, "b").keys],
        [&["last", "first"][..], &["right", "last", "first"]]
    );
    assert_eq!(game(&games, "b").title, "B");
}

#[test]
fn a_search_names_the_other_editions_and_prefers_one_that_has_a_key() {
    let games = listed(&[
        ["Halo Beta", "halo", "key"],
        ["Karts 2", "karts2", ""],
        ["Karts 2 (PC)", "karts2pc", "key"],
    ]);
    let remarks = games.search("halo").unwrap().remarks();
    assert!(
        remarks.ends_with("by its name:\n#  halor              Halo: Combat Evolved\n"),
        "{remarks}"
    );
    assert!(games.search("karts 2").unwrap_err().contains("name:\n  karts2pc "));
    assert!(games.search("karts2").unwrap().remarks().starts_with("# This server has no key"));
}
