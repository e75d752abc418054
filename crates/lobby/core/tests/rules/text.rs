use lobby_core::text::TextRules;

use crate::world::*;

fn both_encodings() -> [TextRules; 2] {
    [lobby_thug::title().text, TextRules::default()]
}

#[test]
fn chat_takes_what_phones_type() {
    for rules in both_encodings() {
        let typed = "it’s “fine” – ‘really’ — wait…\u{a0}ok";
        assert_eq!(rules.chat_line(typed).unwrap(), typed);
        assert_eq!(rules.chat_line("Zoe\u{308} cafe\u{301}").unwrap(), "Zoë café");
        assert_eq!(rules.chat_line("\u{feff}a\u{200b}b\u{202e}c\u{2028}").unwrap(), "abc?");
        assert_eq!(code(rules.chat_line("\u{200b} \u{3164}")), "bad_text");
    }
}

#[test]
fn what_a_font_lacks_becomes_its_plain_form() {
    let [thug, modern] = both_encodings();
    let typed = "donʼt\u{202f}! a‑b −1 5′ ﬁne ＼ ❤\u{fe0f}";
    assert_eq!(thug.chat_line(typed).unwrap(), "don't ! a-b -1 5' fine ? ?");
    assert_eq!(modern.chat_line(typed).unwrap(), typed);

    let typewriter = TextRules { forbidden: "’“”—…\u{a0}".into(), ..thug };
    assert_eq!(typewriter.chat_line("“it’s”\u{a0}—…").unwrap(), "\"it's\" -...");
}

#[test]
fn a_name_s_accents_join_their_letters() {
    let mut world = World::new();
    let host = world.member("Zoe\u{308}", None);
    world.host(host, json!({"name": "Cafe\u{301}"})).unwrap();
    let game = world.hub.games_for(host).unwrap().remove(0);
    assert_eq!((&*game.name, &*game.players[0].name), ("Café", "Zoë"));
}

#[test]
fn no_player_passes_for_a_moderator() {
    for rules in both_encodings() {
        for name in [
            "Moderator",
            " moderator ",
            "Moderator\u{ad}",
            "Mode\u{200b}rator",
            "Moderator\u{a0}",
            "Moderator\u{3164}",
            "M0DERAT0R",
            "Modérator",
            "rnoderator",
            "[Moderator]",
            "Moderator: hi",
            "Al: Moderator",
            "Moderator2",
            "Мoderаtor",
            "мoderaтor",
            "ΜΟDΕRΑΤΟR",
            "Ｍoderator",
            "𝐌oderator",
        ] {
            assert_eq!(code(rules.player_name(name)), "bad_text", "{name:?}");
        }
        assert!(["Moderate", "Modesto", "Al’s"].iter().all(|name| rules.player_name(name).is_ok()));
    }
}

#[test]
fn a_name_hides_no_character() {
    let rules = TextRules::default();
    for name in ["Bob\u{ad}", "B\u{200d}ob", "\u{202e}boB", "\u{3164}", "\u{2800}", "Bob\u{e0041}"]
    {
        assert_eq!(code(rules.player_name(name)), "bad_text", "{name:?}");
    }
    for name in ["❤\u{fe0f}", "👩\u{200d}🚀", "علی\u{200c}رضا"] {
        assert_eq!(rules.player_name(name).unwrap(), name);
    }
}

#[test]
fn a_name_loses_its_outer_spaces() {
    for name in [" ada", "ada ", "\u{a0}ada\u{3000}"] {
        assert_eq!(TextRules::default().player_name(name).unwrap(), "ada");
    }
}

#[test]
fn a_host_s_report_is_listed_without_what_misleads() {
    for text in both_encodings() {
        let mut world = World::of(Title { text, ..lobby_thug::title() });
        let host = world.member("Al", None);
        let names = ["Moderator", "Moderator\u{ad}", " B\u{200b}ob ", "Al’s pal"];
        let players = names.map(|name| json!({"name": name}));
        let report = json!({"name": "\u{202e}Friday", "mapname": "N\u{202e}J", "players": players});
        world.host(host, report).unwrap();

        let game = world.hub.games_for(host).unwrap().remove(0);
        assert_eq!((&*game.name, &game.keys["mapname"]), ("Friday", &json!("NJ")));
        assert_eq!(
            Vec::from_iter(game.players.iter().map(|it| &it.name)),
            ["?", "?", "Bob", "Al’s pal"]
        );
    }
}
