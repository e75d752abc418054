//! Reads a text as a title's file and as a hub's snapshot, and visits the hub that results.
#![no_main]

use std::time::Duration;

use lobby_core::hub::{Hub, Newcomer};
use lobby_core::nat::Key;
use lobby_core::title::Title;
use rejoin_fuzz::sow;
use serde_json::{from_value, json};

const EXAMPLE: &str = include_str!("../../crates/lobby/core/titles/example.toml");
const THUG: &str = include_str!("../../crates/lobby/thug/thug.toml");
const VERSION_1: &str =
    include_str!("../../crates/lobby/service/src/journal/tests/snapshot-1.json");
static TITLE: std::sync::LazyLock<Title> =
    std::sync::LazyLock::new(|| Title::parse(EXAMPLE, &[]).unwrap());

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    if let Ok(key) = text.parse::<Key>() {
        assert!(key.to_string().eq_ignore_ascii_case(&text));
    }
    let mut hub = Hub::new(TITLE.clone());
    if let Ok(title) = Title::parse(&text, &lobby_thug::MEASURES) {
        hub = Hub::new(title);
    } else if hub.restore(input).is_err() {
        return;
    }
    if let Ok(line) = hub.title().text.chat_line(&text) {
        assert!(!line.contains(char::is_control));
    }
    let _ = visit(&mut hub, 9);

    let mut copy = Hub::new(TITLE.clone());
    copy.restore(&hub.snapshot()).unwrap();
    assert_eq!(json!(copy.lobbies()), json!(hub.lobbies()));
    hub.expire(Duration::from_secs(86_400));
});

fn visit(hub: &mut Hub, number: u8) -> lobby_core::Result<()> {
    let now = Duration::from_secs(1);
    for player in hub.players().map(|(id, _)| id).collect::<Vec<_>>() {
        let _ = (hub.chat(player, "hi", now), hub.games_for(player), hub.homies(player));
    }
    let guest = Newcomer::guest(&format!("P{number}"), Key([number; 16]), Key([!number; 16]));
    let player = hub.sign_in(guest, now)?;
    hub.enter_lobby(player, hub.lobbies().first().map_or(1, |lobby| lobby.id), 0)?;
    hub.chat(player, "hello", now)?;
    let game = json!({"name": "A", "mode": "B", "level": "C", "max_players": 2});
    hub.report_game(player, from_value(game.clone()).unwrap(), now)?;
    hub.start_match(player, Key([number; 16]), from_value(game).unwrap())?;
    assert!(hub.unread(player, 0)?.letters.len() > 0, "the visitor heard nothing");
    Ok(())
}

fn seeds() -> [Vec<u8>; 5] {
    let mut hub = Hub::new(TITLE.clone());
    (1..=2).for_each(|number| visit(&mut hub, number).unwrap());
    [EXAMPLE.into(), THUG.into(), hub.snapshot(), VERSION_1.into(), Key([7; 16]).to_string().into()]
}
