use proptest::prelude::*;

use crate::world::*;

const EGG: &str = include_str!("../../examples/two-pods.egg");

#[test]
fn every_way_of_writing_an_egg_reads_the_same() {
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{EGG}").encode_utf16().flat_map(unit).collect();
    let variants: [Vec<u8>; 11] = [
        EGG.into(),
        EGG.replace('\n', "\r\n").into(),
        EGG.replace('\n', "\r").into(),
        format!("\u{feff}{}\x1a", EGG.trim()).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        EGG.to_uppercase().replace("CANYON", "canyon").into(),
        EGG.replace(" = ", "=").replace('\n', " \t\n\t").into(),
        EGG.replace('\n', " # a = 1\n; pod = 127.0.0.9\n#[x]\n").into(),
        EGG.replace("5\n", "5;five\n").replace(".2\n", ".2#first\n").into(),
        [b"# caf\xe9\n", EGG.as_bytes(), b"[later]\nfree text\npod = x"].concat(),
    ];
    for bytes in variants {
        let egg = Egg::parse(&bytes).unwrap();
        assert_eq!(egg.pods(), [[127, 0, 0, 2], [127, 0, 0, 3]].map(IpAddr::from));
        assert_eq!((egg.length().as_secs(), egg.bytes()), (5, &bytes[..]));
        assert!(egg.values("Mission", "Map").eq(["canyon"]), "{egg:?}");
    }
}

#[test]
fn the_game_s_own_values_keep_their_case_order_and_signs() {
    let egg = Egg::parse(
        format!("{EGG}[Mechs]\nmech = Loki#2\nmech = #FF0000 ; red\nMECH = a=b").as_bytes(),
    );
    assert!(egg.unwrap().values("mechs", "mech").eq(["Loki#2", "#FF0000", "a=b"]));
}

#[test]
fn a_mistake_is_named() {
    let crowd: String = (4..=66).map(|host| format!("pod = 127.0.0.{host}\n")).collect();
    for (text, expected) in [
        (EGG.replace(".3", ".2"), "line 7: 127.0.0.2 is a duplicate of line 6"),
        (
            EGG.replace("127.0.0.3", "::ffff:127.0.0.2"),
            "line 7: 127.0.0.2 is a duplicate of line 6",
        ),
        (EGG.replace("127.0.0.3", ""), "line 7: the pod has no address"),
        (EGG.replace("127.0.0.3", "# to do"), "line 7: the pod has no address"),
        (EGG.replace(".3", ".300"), "line 7: \"127.0.0.300\" is not the IP address of one machine"),
        (
            EGG.replace("127.0.0.3", "0.0.0.0"),
            "line 7: \"0.0.0.0\" is not the IP address of one machine",
        ),
        (EGG.replace("127.0.0.3", "::1"), "line 7: ::1 mixes IPv4 and IPv6 in one mesh"),
        (
            EGG.replace("pod = 127.0.0.3", "127.0.0.3"),
            "line 7: \"127.0.0.3\" should be `pod = ADDRESS`",
        ),
        (
            EGG.replace("pod = 127.0.0.3", "pod2 = 127.0.0.3"),
            "line 7: the key \"pod2\" should be `pod`",
        ),
        (EGG.replace("[pods]", "[pod]"), "the egg has no `pod = ADDRESS` under [pods]"),
        (EGG.replace("seconds", "second"), "the egg has no `seconds = NUMBER` under [mission]"),
        (
            EGG.replace("= 5", "= NaN"),
            "line 3: seconds must be a number from 0 to 86400, not \"NaN\"",
        ),
        (EGG.replace("map = canyon", "seconds = 1"), "line 3: seconds is a duplicate of line 2"),
        (EGG.to_owned() + &crowd, "line 70: an egg has at most 64 pods"),
        (" ".repeat(200_000), "the egg has more than 131072 bytes, which is the limit"),
    ] {
        assert_eq!(Egg::parse(text.as_bytes()).unwrap_err().to_string(), expected);
    }
}

proptest! {
    #[test]
    fn a_damaged_egg_is_read_or_refused(at in 0..EGG.len(), junk in "[\\PC\r\n#;=\\[\\] ]{0,12}") {
        let text = [&EGG[..at], &junk, &EGG[at..]].concat();
        prop_assert!(Egg::parse(text.as_bytes()).ok().is_none_or(|egg| !egg.pods().is_empty()));
    }
}

#[test]
fn a_line_in_another_encoding_spoils_no_other() {
    for mark in ["", "\u{feff}"] {
        let start = format!("{mark}{EGG}[pilots]\npilot = Zoé\n");
        let egg = Egg::parse(&[start.as_bytes(), b"pilot = Ren\xe9\n"].concat());
        assert!(egg.unwrap().values("pilots", "pilot").eq(["Zoé", "René"]));
    }
}
