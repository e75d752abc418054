//! The journal's format and meaning, as recorded in the files beside this one.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use lobby_core::event::Event;
use lobby_core::hub::Hub;
use serde_json::{Value, from_slice, from_str};

use crate::commands::AnyCommand;
use crate::journal::VERSION;
use crate::journal::agreement::{Agreement, Control};
use crate::journal::replica::line;

const ADVICE: &str = "The journal's format or meaning has changed, so nodes of two releases would \
    differ. If this version of the journal is released, raise journal::VERSION, record files for the \
    new version, and keep these as a test that they still open. If it is not, or if you have only added \
    a command that takes no new id and posts no event, put the new lines in the entries, and record the \
    snapshot with REJOIN_RECORD=1.";

fn path(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/journal/tests").join(name)
}

fn entries(version: u32) -> Vec<String> {
    let text = std::fs::read_to_string(path(&format!("entries-{version}.jsonl"))).expect(ADVICE);
    text.lines().map(String::from).collect()
}

/// Applies the recorded commands, a second apart. None may be refused.
fn replay(version: u32) -> Hub {
    let mut hub = Hub::new(lobby_thug::title());
    for (second, text) in (0..).zip(entries(version)) {
        if from_str::<Control>(&text).is_err() {
            let command: AnyCommand = from_str(&text).unwrap_or_else(|why| panic!("{text}: {why}"));
            let answer = command.apply(&mut hub, Duration::from_secs(second));
            assert!(answer.is_ok(), "{text}: {answer:?}");
        }
    }
    hub
}

#[test]
fn every_kind_of_line_is_recorded_and_is_written_as_recorded() {
    let mut kinds = BTreeSet::new();
    for recorded in entries(VERSION) {
        let command = from_str::<AnyCommand>(&recorded).map(|it| line(&it));
        let written = command.or_else(|_| from_str::<Control>(&recorded).map(|it| line(&it)));
        assert_eq!(written.ok().as_ref(), Some(&recorded), "{ADVICE}");
        kinds.insert(recorded.split('"').nth(1).unwrap().to_owned());
    }
    let all = AnyCommand::NAMES.iter().chain(&["Checkpoint", "Checksum"]);
    assert_eq!(kinds, all.map(|name| name.to_string()).collect(), "{ADVICE}");
}

#[test]
fn the_recorded_entries_give_the_recorded_snapshot_and_checksum() {
    let (hub, mut agreement) = (replay(VERSION), Agreement::default());
    agreement.take_checksum(&hub, Default::default());
    let snapshot: Value = from_slice(&hub.snapshot()).unwrap();
    let now =
        format!("{:#}\n", serde_json::json!({"checksum": agreement.ours, "snapshot": snapshot}));
    let file = path(&format!("snapshot-{VERSION}.json"));
    if std::env::var_os("REJOIN_RECORD").is_some() {
        std::fs::write(&file, &now).unwrap();
    }

    let recorded = std::fs::read_to_string(file).expect(ADVICE).replace("\r\n", "\n");
    let difference = recorded.lines().zip(now.lines()).find(|(was, is)| was != is);
    assert!(recorded == now, "{difference:?}\n{ADVICE}");
    let mut restored = Hub::new(lobby_thug::title());
    restored.restore(snapshot.to_string().as_bytes()).unwrap();
    assert_eq!(restored.snapshot(), hub.snapshot());
}

#[test]
fn the_entries_of_version_1_still_apply() {
    let hub = replay(1);
    assert_eq!(Vec::from_iter(hub.recent_chat().map(|line| &line.text)), ["hello", "behave"]);
    assert_eq!(hub.counts().players, 2);
}

#[test]
fn a_snapshot_of_version_1_opens_whole() {
    let mut hub = Hub::new(lobby_thug::title());
    hub.restore(&std::fs::read(path("snapshot-1.json")).unwrap()).unwrap();

    let kinds = |player| {
        let events = hub.unread(player, 0).unwrap().letters;
        Vec::from_iter(events.map(|it| serde_json::json!(it.event)["type"].take()))
    };
    assert_eq!(kinds(1)[..4], ["player_joined", "chat", "chat", "nat_request"]);
    let request = &hub.unread(1, 3).unwrap().letters.next().unwrap().event;
    assert!(
        matches!(request, Event::NatRequest { introduction, .. } if introduction.relay.is_some())
    );
    assert_eq!(hub.games_for(2).unwrap()[0].name, "Friday");
    assert_eq!(hub.homies(1).unwrap()[0].name, "Zoë");

    let same_story = replay(1);
    let [old, new] = [&hub, &same_story].map(|hub| serde_json::json!(hub));
    for part in ["players", "farewells", "lobbies", "games", "matches", "recent_chat", "ports"] {
        assert_eq!(old[part], new[part], "{part}");
    }
}
