use bv2_game::demo::{DemoError, Playback, Progress, Replay, Writer, replay};
use ciborium::Value;
use md5::{Digest, Md5};

use crate::table::*;

fn file(records: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new()).unwrap();
    writer.append(records).unwrap();
    writer.finish().unwrap()
}

/// The replay, and the bytes that it sent to the first slot.
fn play_back(file: &[u8]) -> (Replay, Vec<u8>) {
    let mut bytes = Vec::new();
    let first = Slot::new(0).unwrap();
    let replay = replay(file, |to, message| {
        if to.contains(first) {
            message.encode(&mut bytes);
        }
    });
    (replay.unwrap(), bytes)
}

#[track_caller]
pub fn assert_replays(mut table: Table) {
    table.session.end_demo();
    table.drain();
    assert!(!table.demos.is_empty());
    for records in &table.demos {
        assert_eq!(play_back(&file(records)).0.diverged_by, None);
    }
}

fn duel() -> Table {
    let mut table = Table::new(&[
        "record true",
        "addmap second",
        "set sv_scoreLimit 1",
        "set sv_smgDamage 0.5",
    ]);
    let (ann, _) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::Smg, 5.0));
    for _ in 0..2 {
        table.fire(ann, Primary::Smg, 4.0).unwrap();
        table.wait(5);
    }
    table.wait(320);
    table.download(ann, "flagless");
    table.ask_to_spawn(ann, Primary::Shotgun, Secondary::Knives);
    table.fire(ann, Primary::Shotgun, 4.0).unwrap();
    table.session.end_demo();
    table.drain();
    table
}

#[test]
fn each_game_has_a_demo_that_gives_the_same_bytes_and_scores() {
    let table = duel();
    let [(first, bytes), (second, more)] = [0, 1].map(|game| play_back(&file(&table.demos[game])));

    let mut live = Vec::new();
    table.inbox[0].iter().for_each(|message| message.encode(&mut live));
    assert!([bytes, more].concat() == live);
    assert_eq!((first.diverged_by, second.diverged_by, first.cut_off), (None, None, false));
    assert_eq!(
        first.scoreboard.players.iter().map(|player| player.tally.score).collect::<Vec<_>>(),
        [1, 0]
    );
    assert_eq!(first.scoreboard.state, RoundState::Over);
}

#[test]
fn even_chaos_replays_exactly() {
    for seed in 0..10 {
        let table = crate::chaos::play(seed);
        assert!(!table.demos.is_empty());
        for records in &table.demos {
            assert_eq!(play_back(&file(records)).0.diverged_by, None, "seed {seed}");
        }
    }
}

fn holds(records: &[u8], text: &str) -> bool {
    // CBOR writes text that is a list of bytes with a marker before each.
    let listed: Vec<u8> = text.bytes().flat_map(|byte| [0x18, byte]).collect();
    [text.as_bytes(), &listed].iter().any(|form| records.windows(form.len()).any(|it| it == *form))
}

#[test]
fn a_demo_keeps_no_secret_and_still_replays_the_logins() {
    let mut table = Table::new(&[
        "set sv_password swordfish",
        "set zsv_adminUser boss",
        "set zsv_adminPass sesame",
        "record true",
    ]);
    let (ann, eve) = (table.connect(), table.connect());
    table.enter(ann, "Ann", "swordfish");
    table.enter(eve, "Eve", "swordfist");
    let hash = |text| format!("{:x}", Md5::digest(text));
    table.send(
        ann,
        C::AdminLogin {
            user: hash("boss").as_str().into(),
            password: hash("sesame").as_str().into(),
        },
    );
    for line in [
        "set sv_password marlin",
        "set sv_pasword marlin",
        "banip 198.51.100.9",
        "playerlist",
        "sayall hello",
    ] {
        table.send(ann, C::Console { line: line.into() });
    }
    table.run("set zsv_adminPass marlin").unwrap();
    table.session.end_demo();
    table.drain();

    let records = &table.demos[0];
    for secret in
        ["swordfi", "boss", "sesame", &hash("sesame"), "marlin", "198.51", "203.0", "02-00-5e"]
    {
        assert!(!holds(records, secret), "{secret}");
    }
    let (replay, bytes) = play_back(&file(records));
    assert_eq!((replay.diverged_by, replay.scoreboard.players.len()), (None, 1));
    assert!(String::from_utf8_lossy(&bytes).contains("hello"));
}

#[test]
fn a_demo_keeps_what_an_admin_did_and_not_what_else_they_typed() {
    let mut table =
        Table::new(&["set zsv_adminUser boss", "set zsv_adminPass sesame", "record true"]);
    let (ann, eve) = (table.connect(), table.connect());
    table.enter(ann, "Ann", "");
    table.enter(eve, "Eve", "");
    table.log_in(ann, "boss", "sesame").unwrap();
    for line in ["banid 1 7d also at 198.51.100.9", "novote marlin"] {
        table.send(ann, C::Console { line: line.into() });
    }
    table.session.end_demo();
    table.drain();

    let records = &table.demos[0];
    assert!(!holds(records, "198.51") && !holds(records, "marlin"));
    let (replay, _) = play_back(&file(records));
    assert_eq!((replay.diverged_by, replay.scoreboard.players.len()), (None, 1));
}

#[test]
fn a_game_that_nobody_joins_leaves_no_demo() {
    let mut table = Table::new(&["record true", "set sv_gameTimeLimit 1"]);
    table.wait(1000);
    assert!(table.demos.is_empty());
}

#[test]
fn a_tampered_input_shows_as_a_divergence() {
    let mut records = duel().demos.remove(0);
    let name = records.windows(5).position(|window| window == b"Babo\0").unwrap();
    records[name] = b'T';
    assert!(play_back(&file(&records)).0.diverged_by.is_some());
}

/// Every field in `value` that holds a number, or might.
fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Integer(_) | Value::Null => vec![value],
        Value::Map(fields) => fields.iter_mut().flat_map(|(_, field)| numbers(field)).collect(),
        Value::Array(items) => {
            items.iter_mut().filter(|it| it.is_map()).flat_map(numbers).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_damaged_checkpoint_overflows() {
    let mut table = Table::new(&["record true", "voteon changemap"]);
    let [ann, bob] = [4.0, 8.0].map(|x| table.fighter(Primary::Smg, x));
    // The vote runs on into the second game, as does a connection that has yet to join.
    table.send(ann, C::CallVote { command: "changemap second".into(), slot: ann });
    table.run("changemap second").unwrap();
    table.connect();
    table.wait(320);
    table.download(bob, "second");
    table.ask_for_dump(bob).unwrap();
    table.ask_to_spawn(bob, Primary::Smg, Secondary::Knives);
    table.stand(bob, 4.0, 12.0);
    table.stand(bob, 4.1, 12.0);
    table.send(bob, C::Ballot { yes: true, slot: bob });
    table.session.end_demo();
    table.drain();

    let mut rest = &table.demos[1][5..];
    let mut checkpoint: Value = ciborium::from_reader(&mut rest).unwrap();
    for field in 0..numbers(&mut checkpoint).len() {
        for most in [u8::MAX.into(), u32::MAX.into(), u64::MAX] {
            let (mut damaged, mut body) = (checkpoint.clone(), Vec::new());
            *numbers(&mut damaged)[field] = most.into();
            ciborium::into_writer(&damaged, &mut body).unwrap();
            let records = [&[0][..], &(body.len() as u32).to_le_bytes(), &body, rest].concat();
            let outcome = replay(&file(&records)[..], |_, _| {});
            assert!(matches!(outcome, Ok(_) | Err(DemoError::Damaged(_))));
        }
    }
}

#[test]
fn a_file_that_was_cut_off_plays_as_far_as_it_goes() {
    let whole = file(&duel().demos[0]);
    let (replay, _) = play_back(&whole[..whole.len() - 40]);
    assert!(replay.cut_off && replay.ticks > 0 && replay.diverged_by.is_none());
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let error = |bytes: &[u8]| replay(bytes, |_, _| {}).unwrap_err();
    assert!(matches!(error(b""), DemoError::NotADemo));
    assert!(matches!(error(b"set sv_port 3333\n"), DemoError::NotADemo));
    assert!(matches!(error(b"rejoin demo\n\x02\x00"), DemoError::TooNew(2)));
    assert!(matches!(error(b"rejoin demo\n\x01\x00 not zlib at all"), DemoError::Damaged(_)));
}

#[test]
fn a_mute_outlasts_a_reconnection_and_replays_without_addresses() {
    let mut table = Table::new(&["record true"]);
    let (ann, eve) = (table.join("Ann"), table.join("Eve"));
    table.run("muteid 1").unwrap();
    table.leave(eve);
    let eve = table.join("Eve");
    let bob = table.session.connect([203, 0, 113, 8].into()).unwrap();
    table.enter(bob, "Bob", "");
    assert_eq!([ann, eve, bob].map(|slot| table.player(slot).is_muted), [false, true, false]);
    for slot in [eve, bob] {
        let _ = table.try_send(slot, C::Chat { audience: Audience::Everyone, text: "hi".into() });
    }

    table.run("unmuteid 1").unwrap();
    table.leave(eve);
    let eve = table.join("Eve");
    assert!(!table.player(eve).is_muted);
    assert_replays(table);
}

#[test]
fn a_kick_replays_without_its_reason_whichever_client_was_told_it() {
    let mut table = Table::new(&["record true"]);
    let (_, ours) = (table.join("Ann"), table.join("Eve"));
    table.send(ours, C::Hello);
    for slot in 0..2 {
        table.run(&format!("kickid {slot} same as 198.51.100.9")).unwrap();
    }
    table.session.end_demo();
    table.drain();

    assert!(!String::from_utf8_lossy(&table.demos.concat()).contains("198.51.100.9"));
    assert_replays(table);
}

#[test]
fn hours_of_an_empty_game_are_skipped_to_the_same_state() {
    for game_type in 0..4 {
        for limit in [0, 20_000] {
            let mut table = Table::scripted(&[
                &format!("set sv_gameType {game_type}"),
                &format!("set sv_gameTimeLimit {limit}"),
                "record true",
            ]);
            table.wait(100_003);
            table.fighter(Primary::Smg, 4.0);
            let seconds = table.session.scoreboard().seconds_played;
            table.session.end_demo();
            table.drain();
            let (replay, _) = play_back(&file(&table.demos[0]));
            assert_eq!((replay.diverged_by, replay.scoreboard.seconds_played), (None, seconds));
        }
    }
}

#[test]
fn no_number_of_ticks_keeps_a_replay_busy() {
    let with_ticks = |lines: &[&str], counts: &[u32]| {
        let mut table = Table::scripted(&[lines, &["record true"]].concat());
        table.join("Ann");
        let mut records = table.demos.remove(0);
        for count in counts {
            records.extend([&[1, 4, 0, 0, 0], &count.to_le_bytes()[..]].concat());
        }
        replay(&file(&records)[..], |_, _| {})
    };
    let endless = ["set sv_gameType 3", "set sv_gameTimeLimit 0"];
    assert_eq!(with_ticks(&endless, &[1 << 31]).unwrap().ticks, 1 << 31);
    for counts in [&[u32::MAX][..], &[1 << 30; 3]] {
        assert!(with_ticks(&endless, counts).unwrap_err().to_string().contains("three years"));
    }
    assert!(with_ticks(&["set sv_gameTimeLimit 60"], &[1 << 31]).unwrap().diverged_by.is_some());
}

/// Version 0.1.0 recorded these, through every rule that has changed since.
#[test]
fn demos_of_the_first_edition_replay_by_its_rules() {
    let demos: [&[u8]; 2] = [
        include_bytes!("../first_edition/talk.demo"),
        include_bytes!("../first_edition/names.demo"),
    ];
    for demo in demos {
        let (replay, _) = play_back(demo);
        assert!(replay.ticks > 300 && !replay.cut_off);
        assert_eq!(replay.diverged_by, None);
    }
}

/// The played tick and the messages of each tick that an onlooker is shown.
fn look_on(mut table: Table) -> Vec<(u32, Vec<S>)> {
    table.session.end_demo();
    table.drain();
    let file = file(table.demos.last().unwrap());
    let (mut playback, mut ticks) = (Playback::new(&file[..]).unwrap(), Vec::new());
    loop {
        match playback.step().unwrap() {
            Progress::Working => {}
            Progress::Tick { ticks_played, messages } => ticks.push((ticks_played, messages)),
            Progress::End(replay) => {
                assert_eq!(replay.diverged_by, None);
                return ticks;
            }
        }
    }
}

#[test]
fn an_onlooker_sees_a_lone_player_but_none_of_their_private_or_team_lines() {
    let mut table = Table::scripted(&["record true", "set sv_sendJoinMessage true"]);
    let ann = table.fighter(Primary::Smg, 4.0);
    table.send(ann, C::Rename { slot: ann, name: "Annie".into() });
    for (audience, text) in [(Team::Blue.into(), "go left"), (Audience::Everyone, "hello")] {
        table.send(ann, C::Chat { audience, text: text.into() });
    }
    table.wait(60);
    assert!(table.chat(ann).len() > 2);

    let seen: Vec<S> = look_on(table).into_iter().flat_map(|(_, messages)| messages).collect();
    let chat = seen.iter().filter_map(|message| match message {
        S::Chat { text, .. } => Some(text.to_string()),
        _ => None,
    });
    assert_eq!(chat.collect::<Vec<_>>(), ["{ Annie : hello"]);
    assert!(seen.contains(&S::Renamed { slot: ann, name: "Annie".into() }));
    assert!(seen.iter().any(|message| matches!(message, S::Moved { .. })));
}

#[test]
fn an_onlooker_is_spared_the_time_in_which_a_game_stood_empty() {
    let mut table = Table::scripted(&["record true"]);
    for name in ["Ann", "Bob"] {
        table.wait(3000);
        let slot = table.join(name);
        table.wait(30);
        table.leave(slot);
    }
    let played = table.session.scoreboard().seconds_played;

    let ticks = look_on(table);
    assert!((60..90).contains(&ticks.len()), "{}", ticks.len());
    assert!(played > 200 && ticks.last().unwrap().0 / TICKS_PER_SECOND == played);
}
