use bv2_game::command::HostCommand;

use crate::table::*;

fn call(table: &mut Table, slot: Slot, command: &str) -> Result<(), Violation> {
    table.try_send(slot, C::CallVote { command: command.into(), slot })
}

const ADMIN: &[&str] = &["set zsv_adminUser boss", "set zsv_adminPass sesame"];

#[test]
fn the_admin_login_is_off_unless_both_variables_are_set() {
    let mut table = Table::new(&ADMIN[..1]);
    let eve = table.join("Eve");
    assert_eq!(table.log_in(eve, "boss", ""), Err(Violation::WrongLogin));
}

#[test]
fn reconnecting_buys_no_more_guesses() {
    let mut table = Table::new(ADMIN);
    for guess in ["a", "b", "c", "d", "e"] {
        let eve = table.join("Eve");
        assert_eq!(table.log_in(eve, "boss", guess), Err(Violation::WrongLogin));
        table.leave(eve);
    }
    let ann = table.join("Ann");
    assert!(matches!(table.log_in(ann, "boss", "sesame"), Err(Violation::TooOften(_))));
    table.wait(1800);
    table.log_in(ann, "boss", "sesame").unwrap();
}

#[test]
fn an_admin_cannot_reach_the_machine_and_their_secrets_stay_out_of_the_log() {
    let mut table = Table::new(ADMIN);
    let ann = table.join("Ann");
    table.log_in(ann, "boss", "sesame").unwrap();
    for line in [
        "quit",
        "execute CTF",
        "restart",
        "set sv_password marlin",
        "set sv_pasword marlin",
        "banlist",
    ] {
        table.send(ann, C::Console { line: line.into() });
    }
    assert_eq!(table.requests, [HostCommand::ListBans]);
    assert!(!format!("{:?} {:?}", table.events, table.inbox).contains("marlin"));
}

#[test]
fn mistakes_get_an_answer_that_names_them() {
    let mut table = Table::new(&[]);
    table.join("Bob");
    for (line, answer) in [
        ("kickid bob", "\"bob\" is not a slot from 0 to 31; use: kickid <slot>"),
        ("nuke Nobody", "no such player"),
        ("playerinfo -1", "is not a slot"),
        ("forceplayerspawn 0 5 5 99", "is not a primary from 0 to 7"),
        ("set sv_enableKnifes true", "did you mean sv_enableKnives?"),
        ("set sv_nukeRadius 99", "sv_nukeRadius takes a number from 4 to 16, not \"99\""),
        ("set sv_timeToSpawn 2,5", "takes a number from 0 to 60"),
        ("set sv_timeToSpawn nan", "takes a number from 0 to 60"),
        ("set sv_topView 1", "takes true or false"),
        ("set sv_port 11111", "LAN discovery"),
        ("set sv_port 65536", "from 1024 to 65535"),
        ("chnagemap", "did you mean changemap?"),
        ("changemap ../secret", "use: changemap [map]"),
        ("execute ../../etc/passwd", "is a path"),
        ("removemap arena", "cannot be removed"),
        ("banid 0 7days", "is not a duration"),
        ("banip 300.1.1.1", "is not an address or a range"),
        ("banip 02-00-5e-10-00-01", "is a MAC, which banmac bans"),
        ("banmac 203.0.113.0/24", "which banip bans"),
        ("banmac 203.0.113.7", "which banip bans"),
        ("voteon set", "name each variable"),
        ("cacheban x 1", "cacheban is not available: it used the ban list on RndLabs' master"),
    ] {
        let found = table.run(line).unwrap_err();
        assert!(found.contains(answer), "{line}: {found}");
    }
    assert!(table.closed.is_empty());
}

#[test]
fn every_word_of_the_original_console_is_known() {
    let words = "help ? info set execute dedicate disconnect restart quit addmap removemap changemap \
        maplist maplistall mapinfos listbluespawns listredspawns playerlist playerinfo playersinfo \
        allplayerpos sayall sayid kick kickid ban banid banip banlist unban move moveid allwatch nuke \
        nukeid nukeall forceplayerspawn blueTeamScore redTeamScore blueFlagReturn redFlagReturn voteon \
        novote approveall approveplayer rejectplayer rejectallplayers listapprovedplayers addreporturl \
        removereporturl removeallreporturls listreporturls cachelist cacheban cachebanned cacheunban \
        cachelistremote cachebanremote getinvalidchecksums invalidchecksumsinfo deleteinvalidchecksums \
        admin remoteAdmin - vote savemap savemapforce";
    for word in words.split_whitespace() {
        let parsed = Command::parse(&word.to_uppercase().as_str().into());
        assert!(!matches!(parsed, Err(command::ParseError::Unknown { .. })), "{word}");
    }
}

#[test]
fn integers_are_read_as_c_reads_them() {
    let mut table = Table::new(&[]);
    for (typed, limit) in [("0x10", 16), ("010", 8), ("\"12\"", 12), ("7 // lucky", 7), ("0", 0)] {
        table.run(&format!("set SV_SCORELIMIT {typed}")).unwrap();
        assert_eq!(table.session.variables().score_limit, limit);
    }
}

#[test]
fn a_game_type_is_refused_on_a_map_that_cannot_host_it() {
    let mut table = Table::new(&["changemap flagless"]);
    assert!(table.run("set sv_gameType 2").unwrap_err().contains("flagless lacks a flag"));

    let mut table =
        Table::new(&["addmap flagless", "set sv_maxTilesPerBabo 0", "set sv_gameType 2"]);
    assert!(table.run("changemap flagless").is_err());
    table.run("changemap").unwrap();
    table.wait(300);
    assert_eq!(table.session.listing().map, "arena".into());
}

#[test]
fn flag_commands_make_clients_count_the_right_event() {
    let mut table = Table::new(&["set sv_gameType 2"]);
    let ann = table.fighter(Primary::Smg, 4.0);
    table.run("blueTeamScore 0").unwrap();
    table.run("blueFlagReturn 0").unwrap();
    let changes = heard!(table, ann, S::FlagChanged { flag, state, .. } => (flag, state));
    let (red, blue, home) = (Flag::Red, Flag::Blue, FlagState::Home);
    assert_eq!(
        changes,
        [(red, FlagState::Awarded), (red, home), (blue, FlagState::Dropped), (blue, home)]
    );
    let tally = table.player(ann).tally;
    assert_eq!((tally.score, tally.returns, table.session.scoreboard().teams.wins), (1, 1, [1, 0]));
}

#[test]
fn closed_teams_turn_players_away_until_one_is_opened() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 4.0);
    table.run("rejectallplayers").unwrap();
    table.choose(ann, TeamChoice::Blue);
    assert_eq!(table.player(ann).team, Team::Spectator);
    table.run("approveall 1").unwrap();
    table.choose(ann, TeamChoice::Automatic);
    assert_eq!(table.player(ann).team, Team::Red);
}

#[test]
fn a_vote_is_checked_whole_before_it_is_announced() {
    let mut table = Table::new(&[
        "voteon changemap",
        "voteon sv_scoreLimit",
        "voteon zsv_adminPass",
        "voteon quit",
    ]);
    let ann = table.fighter(Primary::Smg, 4.0);
    for command in
        ["changemap missing", "set sv_scoreLimit -5", "set zsv_adminPass mine", "quit", "kick Babo"]
    {
        assert!(call(&mut table, ann, command).is_err(), "{command}");
    }
    table.run("set sv_enableVote false").unwrap();
    assert!(call(&mut table, ann, "changemap second").is_err());
    assert_eq!(heard!(table, ann, S::VoteCalled { .. } => ()), []);
}

#[test]
fn a_kick_vote_ends_when_its_target_leaves_and_the_caller_must_wait() {
    let mut table = Table::new(&["voteon kickid"]);
    let (ann, bob) = (table.fighter(Primary::Smg, 4.0), table.join("Bob"));
    call(&mut table, ann, "kickid 1").unwrap();
    table.leave(bob);
    table.join("Heir");
    table.send(ann, C::Ballot { yes: true, slot: ann });
    table.wait(2);
    assert_eq!(heard!(table, ann, S::VoteResult { passed } => passed), [false]);
    assert!(table.closed.is_empty());

    assert!(call(&mut table, ann, "kickid 1").is_err());
    table.wait(900);
    call(&mut table, ann, "kickid 1").unwrap();
}

#[test]
fn a_session_whose_rotation_has_nothing_to_play_starts_again_on_its_map() {
    for lines in
        [&["addmap flagless", "changemap second", "set sv_gameType 2"][..], &["changemap second"]]
    {
        let mut table = Table::new(lines);
        table.wait(300);
        table.run("removemap arena").unwrap();
        let again = Session::new(&table.session.setup(), library(), 1).unwrap();
        assert_eq!(again.listing().map, "second".into(), "{lines:?}");
    }
}

#[test]
fn a_new_admin_login_ends_every_old_one_but_its_authors() {
    for change in ["set zsv_adminPass marlin", "set zsv_adminUser chief"] {
        let mut table = Table::new(ADMIN);
        let (ann, eve) = (table.join("Ann"), table.join("Eve"));
        let ask =
            |table: &mut Table, slot| table.try_send(slot, C::Console { line: "info".into() });
        for slot in [ann, eve] {
            table.log_in(slot, "boss", "sesame").unwrap();
        }
        table.run("set zsv_adminPass sesame").unwrap();
        assert_eq!(ask(&mut table, eve), Ok(()));

        table.send(ann, C::Console { line: change.into() });
        assert_eq!(
            (ask(&mut table, ann), ask(&mut table, eve)),
            (Ok(()), Err(Violation::NotAdmin))
        );

        table.run("set zsv_adminPass swordfish").unwrap();
        assert_eq!(ask(&mut table, ann), Err(Violation::NotAdmin));
    }
}

#[test]
fn winding_up_reports_a_game_once() {
    for lines in [&[][..], &["changemap"]] {
        let mut table = Table::new(&[]);
        table.fighter(Primary::Smg, 4.0);
        lines.iter().for_each(|line| drop(table.run(line).unwrap()));
        table.session.wind_up();
        table.drain();
        let results = table.events.iter().filter(|event| matches!(event, Event::GameOver(_)));
        assert_eq!(results.count(), 1, "{lines:?}");
    }
}

#[test]
fn the_log_names_whoever_was_in_a_slot() {
    let mut table = Table::new(&[ADMIN[0], ADMIN[1], "voteon kickid"]);
    let ann = table.fighter(Primary::Smg, 4.0);
    table.log_in(ann, "boss", "sesame").unwrap();
    table.join("Bob");
    table.send(ann, C::Console { line: "kickid 1".into() });
    table.join("Eve");
    call(&mut table, ann, "kickid 1").unwrap();
    table.send(ann, C::Ballot { yes: true, slot: ann });
    table.wait(1);

    let log: Vec<_> = table.events.iter().map(ToString::to_string).collect();
    for line in ["admin Babo ran: kickid 1 (Bob)", "a vote passed: kickid 1 (Eve)"] {
        assert!(log.contains(&line.into()), "{log:?}");
    }
}

#[test]
fn another_address_of_the_same_ipv6_network_is_the_same_player() {
    let mut table = Table::new(&["set zsv_adminUser ada", "set zsv_adminPass right"]);
    let first = table.join_from("2001:db8::1", "Eve");
    table.run("muteid 0").unwrap();
    (0..5).for_each(|_| _ = table.log_in(first, "ada", "wrong"));

    let [again, neighbour] =
        ["2001:db8::2", "2001:db8:0:1::1"].map(|it| table.join_from(it, "Eve"));
    assert_eq!([again, neighbour].map(|slot| table.player(slot).is_muted), [true, false]);
    assert_eq!(
        [again, neighbour].map(|it| table.log_in(it, "ada", "right").is_ok()),
        [false, true]
    );
    table.run("banid 1").unwrap();
    let [HostCommand::Ban { subject, .. }] = &table.requests[..] else { panic!("no ban") };
    assert_eq!(subject.to_string(), "2001:db8::/64");
}

#[test]
fn a_form_takes_numbers_as_decimal() {
    use variables::{Assignment, Value};

    let typed = |name, typed| Assignment::typed(name, typed).map(|it| it.value().clone()).ok();
    for (text, number) in [("010", 10), ("09", 9), (" 7\u{a0}", 7), ("+3", 3)] {
        assert_eq!(typed("sv_scoreLimit", text), Some(Value::Int(number)));
    }
    for text in ["0x10", "1 000", "2.5", ""] {
        assert_eq!(typed("sv_scoreLimit", text), None, "{text}");
    }
    assert_eq!(typed("sv_smgDamage", "−0.5"), Some(Value::Float(-0.5)));
    assert_eq!(typed("sv_gameName", "^4Al’s "), Some(Value::Text("\x04Al's".into())));
    assert_eq!(typed("sv_gameName", "東京"), None);
}
