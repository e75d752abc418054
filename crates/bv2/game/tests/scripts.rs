//! Launch scripts and `bv2.cfg`, as operators write them.

use std::io;
use std::sync::Arc;

use bv2_game::script::{self, Launch};
use bv2_game::{Setup, Variables};
use bv2_map::MapLibrary;
use bv2_wire::{GameType, Text};

const CLEAN: &str = "// A comment\nset sv_gameName \"^4Café ^8Babo\"\nset sv_gameType 2\n\
    set sv_timeToSpawn 2.5\ndedicate CTF-Sluice\naddmap CTF-Orchard\nvoteon changemap\nendscript\n";

fn launch(bytes: impl AsRef<[u8]>) -> Launch {
    let mut include = |name: &str| match name {
        "rules" => Ok((
            "rules.cfg".into(),
            b"set sv_scoreLimit 9\nendscript\nset sv_scoreLimit 1".to_vec(),
        )),
        "again" => Ok(("again.cfg".into(), b"execute again".to_vec())),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let maps = Arc::new(MapLibrary::built_in());
    script::launch("test.cfg", bytes.as_ref(), Variables::default(), &maps, &mut include)
}

fn warnings(launch: &Launch) -> Vec<String> {
    launch.warnings.iter().map(ToString::to_string).collect()
}

fn clean() -> Setup {
    launch(CLEAN).setup.unwrap()
}

#[test]
fn a_clean_script_gives_its_setup_without_a_word() {
    let setup = clean();
    assert_eq!(setup.variables.game_name, Text::from_bytes(b"\x04Caf\x82 \x08Babo"));
    assert_eq!(
        (setup.variables.game_type, setup.variables.time_to_spawn),
        (GameType::CaptureTheFlag, 2.5)
    );
    assert_eq!(setup.rotation, ["CTF-Sluice".parse().unwrap(), "CTF-Orchard".parse().unwrap()]);
    assert_eq!(setup.votable, ["changemap"]);
    assert_eq!(warnings(&launch(CLEAN)), [""; 0]);
}

#[test]
fn however_it_was_saved_it_gives_the_same_setup() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let single_bytes =
        |accent| CLEAN.chars().map(|c| if c == 'é' { accent } else { c as u8 }).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CLEAN}");
    let forms: [(&str, Vec<u8>); 15] = [
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("BOM", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 without a BOM", utf16(CLEAN, u16::to_le_bytes)),
        ("Windows-1252", single_bytes(0xe9)),
        ("game text", single_bytes(0x82)),
        ("decomposed accents", CLEAN.replace('é', "e\u{301}").into()),
        ("tabs", CLEAN.replace(' ', "\t").into()),
        ("indented", CLEAN.replace('\n', " \n  ").into()),
        (
            "case",
            CLEAN
                .replace("set sv_game", "SET SV_GAME")
                .replace("CTF-", "ctf-")
                .replace("end", "End")
                .into(),
        ),
        ("no endscript", CLEAN.replace("\nendscript\n", "").into()),
        ("curly quotes", CLEAN.replacen('"', "“", 1).replace('"', "”").into()),
        (
            "extensions and comments",
            CLEAN.replace("Orchard", "Orchard.bvm // big").replace("2.5", "2.5 // s").into(),
        ),
    ];
    for (form, bytes) in forms {
        assert_eq!(launch(bytes).setup, Ok(clean()), "{form}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_still_runs() {
    let launched = launch(format!("set sv_enableKnifes true\nset sv_winLimit many\nfrob\n{CLEAN}"));
    assert_eq!(
        warnings(&launched),
        [
            "test.cfg:1: skipped: there is no variable \"sv_enableKnifes\"; did you mean sv_enableKnives?",
            "test.cfg:2: skipped: sv_winLimit takes a whole number of 0 or more, not \"many\"",
            "test.cfg:3: skipped: there is no command \"frob\"",
        ]
    );
    assert_eq!(launched.setup, Ok(clean()));
}

#[test]
fn lines_that_the_original_skipped_run_with_a_warning() {
    let launched = launch(
        "\u{feff}set sv_winLimit 1\n set sv_scoreLimit 2\nset\tsv_maxPlayer 3\naddmap DM-Souk\ndedicate DM-Kiln\nset sv_port 4000",
    );
    let lines: Vec<_> = launched.warnings.iter().map(|warning| warning.place.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 6]);
    assert!(warnings(&launched).iter().all(|warning| warning.contains("the original skipped it")));
    let Setup { variables: vars, rotation, .. } = launched.setup.unwrap();
    assert_eq!((vars.win_limit, vars.score_limit, vars.max_players, vars.port), (1, 2, 3, 4000));
    assert_eq!(rotation[0].as_str(), "DM-Kiln");
}

#[test]
fn surprising_values_get_a_warning_that_keeps_secrets() {
    let launched = launch(
        "set sv_serverType 0\nset sv_password 0123456789abcdefg\nset sv_gameName 東京\ndedicate DM-Kiln",
    );
    let said = warnings(&launched).join("\n");
    assert!(
        said.contains("Pro rules") && said.contains("cut to that") && said.contains("font lacks"),
        "{said}"
    );
    assert!(!said.contains("0123"));
    assert_eq!(launched.setup.unwrap().variables.password, "0123456789abcde".into());
}

#[test]
fn execute_reads_another_script_but_not_for_ever() {
    let launched = launch("execute rules\nexecute again\nexecute missing\ndedicate DM-Kiln");
    assert_eq!(warnings(&launched).len(), 2);
    assert!(
        warnings(&launched)[1].starts_with("again.cfg:1: skipped: again.cfg would execute itself")
    );
    assert_eq!(launched.setup.unwrap().variables.score_limit, 9);
}

#[test]
fn a_script_that_cannot_start_a_game_says_why() {
    let error = |text: &str| launch(text).setup.unwrap_err().to_string();
    assert!(error("set sv_port 4000").starts_with("test.cfg starts no game"));
    assert!(error("\ndedicate Nowhere").starts_with("test.cfg:2: there is no map Nowhere"));
    assert_eq!(launch("dedicate Nowhere\naddmap DM-Kiln").setup.unwrap().rotation.len(), 1);
}

#[test]
fn a_configuration_file_sets_server_variables_and_passes_over_the_rest() {
    let mut variables = Variables::default();
    let file = b"// x\r\ncl_skin \"skin03\"\r\nsv_gameName \"\tGold\"\r\nSV_WINLIMIT\t3\r\nsv_nukeRadius 99\r\nsv_maxPlayer 5";
    let warnings = script::read_config("bv2.cfg", file, &mut variables).unwrap();
    let game_name = Text::from_bytes(b"\tGold");
    assert_eq!(
        variables,
        Variables { game_name, win_limit: 3, max_players: 5, ..Variables::default() }
    );
    assert_eq!(warnings.iter().map(|warning| warning.place.line).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_password_is_the_one_that_was_meant() {
    for (typed, password, warns) in [
        (" Tr0ub^dor", "Tr0ub^dor", false),
        (" a^2b^", "a^2b^", false),
        (" ^^", "^^", false),
        (" http://x", "http://x", false),
        (" \"   \"", "   ", false),
        (" \"a // b\" // ours", "a // b", false),
        (" “hush” // “ours”", "hush", false),
        (" = \"hush\"", "hush", false),
        ("=hush", "hush", false),
        (" hush // ours", "hush", true),
        (" = hush", "hush", true),
        (" \"hush", "hush", true),
        (" hush # ours", "hush # ours", true),
        (" 'hush'", "'hush'", true),
    ] {
        let launched = launch(format!("dedicate DM-Kiln\nset sv_password{typed}"));
        let said = warnings(&launched).concat();
        assert_eq!(said.starts_with("test.cfg:2: "), warns, "{typed}: {said}");
        assert!(!said.contains("hush"));
        assert_eq!(launched.setup.unwrap().variables.password, password.into(), "{typed}");

        let mut variables = Variables::default();
        script::read_config("bv2.cfg", format!("sv_password{typed}").as_bytes(), &mut variables)
            .unwrap();
        assert_eq!(variables.password, password.into(), "{typed}");
    }
}

#[test]
fn a_password_that_cannot_be_read_never_gives_an_open_game() {
    for line in [
        "set sv_password   ",
        "set sv_pass hush",
        "set sv_pasword hush",
        "sv_password hush",
        "sv_password=hush",
    ] {
        let error = launch(format!("dedicate DM-Kiln\n{line}")).setup.unwrap_err().to_string();
        assert!(error.starts_with("test.cfg:2: ") && error.contains("would be open"), "{error}");
        assert!(!error.contains("hush"));
        assert!(launch(format!("set sv_password a\ndedicate DM-Kiln\n{line}")).setup.is_ok());
    }
}

#[test]
fn neither_a_configuration_file_nor_a_stray_quote_opens_a_game() {
    for line in ["sv_password", "sv_pasword \"hush\"", "sv_password: hush"] {
        let read = script::read_config("bv2.cfg", line.as_bytes(), &mut Variables::default());
        let error = read.unwrap_err().to_string();
        assert!(error.starts_with("bv2.cfg:1: ") && error.contains("would be open"), "{error}");
    }
    let setup = launch("dedicate DM-Kiln\nset sv_password \"\"#hush").setup.unwrap();
    assert!(!setup.variables.password.is_empty());
}

#[test]
fn an_octal_number_gets_a_warning() {
    let launched = launch("set sv_scoreLimit 010\nset sv_winLimit 07\ndedicate DM-Kiln");
    assert!(matches!(&warnings(&launched)[..], [only] if only.contains("010 is 8")));
}

#[test]
fn a_map_that_can_never_come_up_gets_a_warning() {
    let launched = launch("set sv_maxPlayer 2\ndedicate DM-Cloister\naddmap CTF-Orchard");
    let [warning] = &warnings(&launched)[..] else { panic!("{:?}", launched.warnings) };
    assert!(warning.starts_with("test.cfg:3: the rotation will never choose CTF-Orchard"));
    assert!(launched.setup.unwrap().scripted);
}

#[test]
fn warnings_are_limited_in_number_and_length() {
    let launched = launch(format!("{}\n{}{CLEAN}", "x".repeat(9000), "frob\n".repeat(4999)));
    let said = warnings(&launched);
    assert_eq!(said.len(), script::MAX_WARNINGS + 1);
    assert!(said[0].len() < 500);
    assert!(said[100].starts_with("test.cfg:101: 4900 more warnings"), "{}", said[100]);
    assert_eq!(launched.setup, Ok(clean()));
}
