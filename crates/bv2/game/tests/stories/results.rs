//! What is reported of a game, when people come and go.

use crate::table::*;

const FLAGS: &[&str] = &["set sv_gameType 2", "set sv_winLimit 3"];

fn results(table: &Table) -> Vec<&Scoreboard> {
    let boards = table.events.iter().filter_map(|event| match event {
        Event::GameOver(board) => Some(&**board),
        _ => None,
    });
    boards.collect()
}

fn lines(players: &[PlayerView]) -> Vec<String> {
    players.iter().map(|it| format!("{} {:?} {}", it.name, it.team, it.tally.score)).collect()
}

fn blue(table: &mut Table, address: &str, name: &str) -> Slot {
    let slot = table.join_from(address, name);
    table.choose(slot, TeamChoice::Blue);
    table.ask_to_spawn(slot, Primary::Smg, Secondary::Knives);
    table.wait(2);
    slot
}

fn capture(table: &mut Table, slot: Slot) {
    table.run(&format!("blueTeamScore {slot}")).unwrap();
    table.wait(1);
}

#[test]
fn every_capture_is_credited_whoever_has_left_or_reconnected() {
    let mut table = Table::new(FLAGS);
    let (ann, bob) = (blue(&mut table, "192.0.2.1", "Ann"), blue(&mut table, "192.0.2.2", "Bob"));
    capture(&mut table, ann);
    capture(&mut table, bob);
    table.leave(ann);
    let ann = blue(&mut table, "::ffff:192.0.2.1", "Ann");
    table.leave(bob);
    capture(&mut table, ann);

    let [result] = results(&table)[..] else { panic!("{:?}", table.events) };
    assert_eq!((result.state, result.interrupted), (RoundState::BlueWins, false));
    assert_eq!(lines(&result.players), ["Ann Blue 2"]);
    assert_eq!(lines(&result.departed), ["Bob Blue 1"]);
}

#[test]
fn a_player_who_is_back_before_their_old_connection_times_out_has_one_line() {
    let mut table = Table::new(FLAGS);
    let ghost = blue(&mut table, "192.0.2.1", "Ann");
    capture(&mut table, ghost);
    table.silent.insert(ghost);
    let ann = blue(&mut table, "192.0.2.1", "Ann");
    table.wait(400);
    (0..2).for_each(|_| capture(&mut table, ann));

    let result = results(&table)[0];
    assert_eq!((lines(&result.players), result.departed.len()), (vec!["Ann Blue 3".into()], 0));
}

#[test]
fn namesakes_keep_their_own_lines() {
    let mut table = Table::new(FLAGS);
    let [first, brother] = [(); 2].map(|()| blue(&mut table, "192.0.2.1", "Babo"));
    table.wait(60);
    capture(&mut table, first);
    table.leave(first);
    let stranger = blue(&mut table, "192.0.2.9", "Babo");
    capture(&mut table, brother);
    capture(&mut table, stranger);

    let result = results(&table)[0];
    assert_eq!(lines(&result.players), ["Babo (2) Blue 1", "Babo Blue 1"]);
    assert_eq!(lines(&result.departed), ["Babo Blue 1"]);
}

#[test]
fn going_to_watch_or_changing_sides_loses_nothing() {
    let mut table = Table::new(FLAGS);
    let [ann, bob, cid] = ["Ann", "Bob", "Cid"].map(|name| blue(&mut table, "192.0.2.1", name));
    table.join("Dee");
    capture(&mut table, ann);
    table.choose(ann, TeamChoice::Spectator);
    capture(&mut table, bob);
    table.choose(bob, TeamChoice::Red);
    table.run(&format!("blueTeamScore {cid}")).unwrap();
    table.run("move -1 Cid").unwrap();
    table.wait(1);

    let result = results(&table)[0];
    assert_eq!(lines(&result.players), ["Bob Red 1", "Dee Spectator 0"]);
    assert_eq!(lines(&result.departed), ["Ann Blue 1", "Cid Blue 1"]);
}

#[test]
fn a_stream_of_visitors_does_not_push_a_scorer_out() {
    let mut table = Table::new(FLAGS);
    let ann = blue(&mut table, "192.0.2.1", "Ann");
    table.join("Host");
    capture(&mut table, ann);
    table.leave(ann);
    for number in 0..300 {
        let visitor = blue(&mut table, "192.0.2.2", &format!("Visitor {number}"));
        table.leave(visitor);
    }
    table.run("changemap").unwrap();
    let departed = lines(&results(&table)[0].departed);
    assert_eq!((departed.len(), &*departed[0]), (128, "Ann Blue 1"));
}

#[test]
fn a_game_that_is_cut_short_is_interrupted() {
    let endings: [fn(&mut Table, Slot); 4] = [
        |table, _| drop(table.run("changemap second")),
        |table, _| drop(table.run("set sv_gameType 1")),
        |table, _| table.session.wind_up(),
        |table, ann| table.leave(ann),
    ];
    for end in endings {
        let mut table = Table::new(FLAGS);
        let ann = blue(&mut table, "192.0.2.1", "Ann");
        capture(&mut table, ann);
        end(&mut table, ann);
        table.wait(5);

        let [result] = results(&table)[..] else { panic!("{:?}", table.events) };
        assert!(result.interrupted);
        assert_eq!([lines(&result.players), lines(&result.departed)].concat(), ["Ann Blue 1"]);
    }
}

#[test]
fn the_first_person_in_finds_a_new_game_unless_a_script_started_it() {
    for (mut table, is_new) in [(Table::new(FLAGS), true), (Table::scripted(FLAGS), false)] {
        let ann = blue(&mut table, "192.0.2.1", "Ann");
        capture(&mut table, ann);
        table.leave(ann);
        table.wait(300);
        let bob = table.join("Bob");

        let scores = heard!(table, bob, S::ServerInfo { scores, .. } => scores);
        assert_eq!(scores, [[i16::from(!is_new), 0]]);
        assert_eq!(table.session.view().seconds_left == Some(1800.0), is_new);
    }
}

#[test]
fn a_scripts_game_that_runs_out_with_nobody_there_keeps_its_lines() {
    let mut table = Table::scripted(&["set sv_gameType 2", "set sv_gameTimeLimit 2"]);
    let ann = blue(&mut table, "192.0.2.1", "Ann");
    capture(&mut table, ann);
    table.leave(ann);
    table.wait(1000);

    let [result] = results(&table)[..] else { panic!("{:?}", table.events) };
    assert_eq!((lines(&result.departed), result.interrupted), (vec!["Ann Blue 1".into()], true));
}

#[test]
fn a_signed_in_player_who_goes_over_to_the_winners_still_loses() {
    let mut table = Table::new(FLAGS);
    let turncoat = table.armed(TeamChoice::Red, Primary::Smg, Secondary::Knives, 4.0);
    table.sign_in(turncoat, 1, "Ann", None);
    let bob = blue(&mut table, "192.0.2.1", "Bob");
    table.wait(300);
    table.choose(turncoat, TeamChoice::Blue);
    table.wait(30);
    (0..3).for_each(|_| capture(&mut table, bob));

    assert_eq!(lines(&results(&table)[0].players), ["Bob Blue 3", "Ann Red 0"]);
}
