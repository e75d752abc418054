use std::collections::HashSet;

use bv2_game::command::MatchCommand;

use crate::demos::assert_replays;
use crate::table::*;

const INTERMISSION: u32 = seconds(10);
const COUNTDOWN: u32 = seconds(5) + 1;

fn plan(maps: &[&str]) -> MatchPlan {
    MatchPlan {
        id: 1,
        team_names: ["Owls".into(), "Foxes".into()],
        rosters: Default::default(),
        team_size: None,
        game_type: GameType::CaptureTheFlag,
        maps: maps.iter().map(|name| name.parse().unwrap()).collect(),
        minutes: None,
        score_limit: Some(2),
        winners: Vec::new(),
    }
}

fn open(table: &mut Table, plan: MatchPlan, seconds_to_start: u32) {
    table.order(Command::Match(MatchCommand::Open { plan: Box::new(plan), seconds_to_start }));
    table.wait(1);
}

fn arrive(table: &mut Table, name: &str, team: TeamChoice) -> Slot {
    let slot = table.join(name);
    table.choose(slot, team);
    table.wait(31);
    slot
}

fn status(table: &Table) -> MatchStatus {
    table.session.match_status().unwrap()
}

fn ready(table: &mut Table, slots: &[Slot]) {
    for &slot in slots {
        table.say(slot, &table.player(slot).name.to_string(), "!ready");
    }
    table.wait(COUNTDOWN);
}

/// Waits out an intermission, after which each client fetches the map.
fn change_map(table: &mut Table, slots: &[Slot]) {
    table.wait(INTERMISSION);
    for &slot in slots {
        table.download(slot, table.session.map_in_play().name().clone().as_str());
        table.ask_for_dump(slot).unwrap();
    }
    table.wait(1);
}

/// Ada plays for the Owls and Bob for the Foxes.
fn live(mut table: Table, maps: &[&str]) -> (Table, Slot, Slot) {
    open(&mut table, plan(maps), 0);
    let (ada, bob) =
        (arrive(&mut table, "Ada", TeamChoice::Blue), arrive(&mut table, "Bob", TeamChoice::Red));
    table.sign_in(ada, 1, "Ada", None);
    ready(&mut table, &[ada, bob]);
    assert_eq!(status(&table).stage, Stage::Live);
    (table, ada, bob)
}

fn capture(table: &mut Table, by: Slot) {
    let team = if table.player(by).team == Team::Blue { "blue" } else { "red" };
    table.run(&format!("{team}TeamScore {by}")).unwrap();
    table.wait(1);
}

fn results(table: &Table) -> Vec<&Scoreboard> {
    let boards = table.events.iter().filter_map(|event| match event {
        Event::GameOver(board) => Some(&**board),
        _ => None,
    });
    boards.collect()
}

#[test]
fn a_warm_up_counts_for_nothing_and_ends_once_all_are_ready_and_it_is_time() {
    let mut table = Table::new(&["bots 4", "set sv_gameTimeLimit 20"]);
    open(&mut table, plan(&["second"]), 60);
    let ada = arrive(&mut table, "Ada", TeamChoice::Blue);
    ready(&mut table, &[ada]);
    assert_eq!(status(&table).waiting_for.unwrap(), "1 more to join Foxes");

    let bob = arrive(&mut table, "Bob", TeamChoice::Automatic);
    (0..3).for_each(|_| capture(&mut table, bob));
    assert_eq!(status(&table).waiting_for.unwrap(), "Bob to say !ready");
    ready(&mut table, &[bob]);
    assert!(status(&table).waiting_for.unwrap().starts_with("the start time"));

    table.wait(seconds(50));
    table.say(ada, "Ada", "!unready");
    table.wait(COUNTDOWN);
    table.assert_told(bob, "The start is off. Waiting for Ada to say !ready.");
    ready(&mut table, &[ada]);

    let board = table.session.scoreboard();
    assert_eq!((board.teams.scores, board.map.as_str()), ([0, 0], "second"));
    assert_eq!(board.team_names, Some(["Owls".into(), "Foxes".into()]));
    assert!(results(&table).is_empty() && table.session.bot_fill().players == 0);
    table.wait(seconds(2));
    assert_eq!(table.demos.len(), 1);
}

#[test]
fn every_map_is_played_and_recorded_and_then_the_session_is_as_it_was() {
    for table in [Table::new(&["bots 4"]), Table::scripted(&["bots 4"])] {
        let everyday = table.session.setup();
        let (mut table, ada, bob) = live(table, &["second", "arena"]);
        assert_eq!(table.session.setup(), everyday);
        [ada, bob, ada].into_iter().for_each(|slot| capture(&mut table, slot));
        change_map(&mut table, &[ada, bob]);
        assert_eq!((status(&table).stage, status(&table).maps_won), (Stage::WarmUp, [1, 0]));
        assert!(table.session.is_in_play());

        ready(&mut table, &[ada, bob]);
        [bob, bob].into_iter().for_each(|slot| capture(&mut table, slot));
        table.assert_told(ada, "Maps won: Owls 1, Foxes 1.");
        change_map(&mut table, &[ada, bob]);

        let ends = Vec::from_iter(
            results(&table).iter().map(|it| (it.teams.scores, it.interrupted, it.captures.len())),
        );
        assert_eq!(ends, [([2, 1], false, 3), ([0, 2], false, 2)]);
        assert!(results(&table).iter().all(|board| board.team_names.is_some()));
        assert_eq!(
            (table.session.match_status(), table.session.variables()),
            (None, &everyday.variables)
        );
        assert_eq!(
            (table.session.scoreboard().game_type, table.session.bot_fill().players),
            (GameType::Deathmatch, 4)
        );
        assert!(table.events.contains(&Event::MatchClosed { plan: 1 }) && table.demos.len() == 2);
        assert_replays(table);
    }
}

#[test]
fn live_teams_are_locked_and_never_balanced_and_others_watch() {
    let mut table = Table::new(&["set sv_autoBalance true", "voteon changemap"]);
    open(&mut table, plan(&["arena"]), 0);
    let owls = ["Ada", "Al", "Ann"].map(|name| arrive(&mut table, name, TeamChoice::Blue));
    let bob = arrive(&mut table, "Bob", TeamChoice::Red);
    ready(&mut table, &[owls[0], owls[1], owls[2], bob]);

    let late = arrive(&mut table, "Late", TeamChoice::Red);
    table.choose(owls[0], TeamChoice::Red);
    table.choose(owls[1], TeamChoice::Spectator);
    table.wait(seconds(20));

    assert_eq!(owls.map(|slot| table.player(slot).team), [Team::Blue; 3]);
    assert_eq!(table.player(late).team, Team::Spectator);
    table.assert_told(late, "you can only watch");
    assert!(table.try_send(bob, C::CallVote { slot: bob, command: "changemap".into() }).is_err());
    for line in ["changemap second", "set sv_gameType 0"] {
        assert!(table.run(line).unwrap_err().contains("cancel it first"));
    }
    table.run(&format!("moveid 1 {late}")).unwrap();
    table.leave(late);
    let substitute = table.join("Late");
    table.wait(31);
    assert_eq!(table.player(substitute).team, Team::Red);
    assert_replays(table);
}

#[test]
fn whoever_reconnects_gets_their_team_and_score_back() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    [ada, bob].into_iter().for_each(|slot| capture(&mut table, slot));

    // Their old connections are still there when they come back.
    let (new_ada, new_bob) = (table.join_from("198.51.100.1", "Ada"), table.join("Bob"));
    let impostor = table.join_from("198.51.100.2", "Bob");
    table.wait(31);
    assert!([new_ada, new_bob].iter().all(|&slot| !table.player(slot).team.plays()));
    table.sign_in(new_ada, 1, "Ada", None);
    table.leave(bob);
    table.wait(1);

    let line = |slot| {
        let PlayerView { name, team, tally, captures, .. } = table.player(slot);
        (name.to_string(), team, tally.score, captures)
    };
    assert_eq!(line(new_ada), ("Ada".into(), Team::Blue, 1, 1));
    assert_eq!(line(new_bob), ("Bob".into(), Team::Red, 1, 1));
    assert_eq!(line(impostor).1, Team::Spectator);
    assert_eq!(
        heard!(table, new_ada, S::Stats { slot, tally, .. } => (slot, tally.score))[0],
        (new_ada, 1)
    );

    capture(&mut table, new_ada);
    let board = results(&table)[0];
    let scores =
        board.players.iter().filter(|it| it.team.plays()).map(|it| (it.profile, it.tally.score));
    assert_eq!((Vec::from_iter(scores), board.departed.len()), (vec![(Some(1), 2), (None, 1)], 0));
    assert_replays(table);
}

#[test]
fn an_onlooker_gives_up_the_last_slot_to_a_player_who_is_missed() {
    let (mut table, _, bob) = live(Table::new(&["set sv_maxPlayer 3"]), &["arena"]);
    table.leave(bob);
    let [_, latest] = ["Cleo", "Dora"].map(|name| table.join(name));
    table.wait(seconds(59));
    assert!(table.closed.is_empty());

    table.wait(seconds(5));
    assert_eq!(table.closed, [(latest, Dismissal::Kicked)]);
}

#[test]
fn only_those_on_a_roster_play_for_its_team() {
    let mut table = Table::new(&[]);
    let regular = arrive(&mut table, "Reg", TeamChoice::Blue);
    let roster =
        [(1, "Ada"), (2, "Al")].map(|(profile, name)| Member { profile, name: name.into() });
    open(
        &mut table,
        MatchPlan { rosters: [roster.into(), Vec::new()], team_size: Some(1), ..plan(&["arena"]) },
        0,
    );
    change_map(&mut table, &[regular]);
    assert!(results(&table)[0].interrupted && results(&table)[0].team_names.is_none());

    let [ada, al] = ["Ada", "Al"].map(|name| arrive(&mut table, name, TeamChoice::Blue));
    table.assert_told(ada, "That team has a roster.");
    assert!([regular, ada].iter().all(|&slot| !table.player(slot).team.plays()));
    table.sign_in(ada, 1, "Ada", None);
    table.sign_in(al, 2, "Al", None);
    table.choose(ada, TeamChoice::Red);
    table.choose(regular, TeamChoice::Automatic);

    assert_eq!(
        [ada, al, regular].map(|slot| table.player(slot).team),
        [Team::Blue, Team::Spectator, Team::Red]
    );
    table.assert_told(al, "That team is complete.");
    let MatchStatus { absent, unready, .. } = status(&table);
    assert_eq!((absent, unready), (vec!["Al".to_owned()], vec!["Reg".to_owned(), "Ada".into()]));
}

#[test]
fn a_moderator_starts_restarts_and_cancels_it_from_the_chat() {
    let mut table = Table::new(&[]);
    open(&mut table, plan(&["arena"]), 600);
    let mo = arrive(&mut table, "Mo", TeamChoice::Blue);
    table.sign_in(mo, 1, "Mo", Some(Rank::Moderator));
    table.say(mo, "Mo", "!start");
    table.assert_told(mo, "each team needs a player first");
    let bob = arrive(&mut table, "Bob", TeamChoice::Red);
    table.say(bob, "Bob", "!start");
    table.assert_told(bob, "Only a moderator");

    table.say(mo, "Mo", "!start");
    table.wait(COUNTDOWN);
    capture(&mut table, bob);
    table.say(mo, "Mo", "!restart");
    change_map(&mut table, &[mo, bob]);
    assert_eq!((status(&table).stage, status(&table).map_number), (Stage::WarmUp, 1));
    table.say(mo, "Mo", "!cancel");
    change_map(&mut table, &[mo, bob]);

    assert_eq!(Vec::from_iter(results(&table).iter().map(|it| it.interrupted)), [true]);
    assert_eq!(table.session.match_status(), None);
    assert_replays(table);
}

#[test]
fn a_map_that_everybody_leaves_is_interrupted_and_warmed_up_for_again() {
    let (mut table, ada, bob) = live(Table::scripted(&[]), &["arena"]);
    table.wait(seconds(2));
    [ada, bob].into_iter().for_each(|slot| table.leave(slot));
    table.wait(seconds(100));

    assert!(results(&table)[0].interrupted && results(&table).len() == 1);
    assert_eq!((status(&table).stage, status(&table).map_number), (Stage::WarmUp, 1));
    assert_replays(table);
}

#[test]
fn everyday_players_are_asked_for_a_team_and_can_choose_one() {
    let mut table = Table::new(&["set sv_autoBalance true"]);
    let idler = arrive(&mut table, "Idler", TeamChoice::Blue);
    open(&mut table, plan(&["arena"]), 0);

    assert_eq!(table.player(idler).team, Team::Spectator);
    assert!(!table.session.variables().auto_balance);
    assert!(table.session.setup().variables.auto_balance);
}

#[test]
fn a_team_that_stays_away_forfeits_the_map() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    capture(&mut table, bob);
    table.leave(bob);
    table.wait(seconds(179));
    assert!(results(&table).is_empty());

    table.wait(seconds(2));
    table.assert_told(ada, "Foxes has left, and forfeits this map.");
    assert_eq!((results(&table)[0].teams.scores, results(&table)[0].interrupted), ([2, 1], false));
    assert_replays(table);
}

#[test]
fn each_team_has_three_minutes_of_its_own() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    table.join("Cleo");
    table.leave(bob);
    table.wait(seconds(170));
    table.leave(ada);
    table.join("Bob");
    table.wait(seconds(170));

    assert!(results(&table).is_empty());
}

#[test]
fn a_result_and_a_place_stay_with_a_profile_that_is_signed_out() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    table.order(Command::Identify { player: table.player(ada).net_id, identity: None });
    let guest = arrive(&mut table, "Ada", TeamChoice::Blue);
    assert_eq!(table.player(guest).team, Team::Spectator);
    [bob, bob].into_iter().for_each(|slot| capture(&mut table, slot));

    let losers = results(&table)[0].departed.iter().map(|it| (it.profile, it.team));
    assert_eq!(Vec::from_iter(losers), [(Some(1), Team::Blue)]);
    assert_replays(table);
}

#[test]
fn swapping_one_player_leaves_another_s_place_alone() {
    let mut table = Table::new(&[]);
    open(&mut table, plan(&["arena"]), 0);
    let [ada, al] = ["Ada", "Al"].map(|name| arrive(&mut table, name, TeamChoice::Blue));
    let bob = arrive(&mut table, "Bob", TeamChoice::Red);
    ready(&mut table, &[ada, al, bob]);
    table.leave(ada);
    let cleo = table.join("Cleo");
    table.run(&format!("moveid -1 {al}")).unwrap();
    table.run(&format!("moveid 0 {cleo}")).unwrap();

    let ada = arrive(&mut table, "Ada", TeamChoice::Blue);
    assert_eq!([ada, cleo].map(|slot| table.player(slot).team), [Team::Blue; 2]);
}

#[test]
fn a_map_that_only_onlookers_are_left_on_is_played_again() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    table.join("Cleo");
    [ada, bob].into_iter().for_each(|slot| table.leave(slot));
    table.wait(seconds(181));

    assert!(results(&table)[0].interrupted);
    assert_eq!((status(&table).stage, status(&table).map_number), (Stage::WarmUp, 1));
}

#[test]
fn a_substitute_takes_the_place_of_somebody_who_is_away() {
    let (mut table, _, bob) = live(Table::new(&[]), &["arena"]);
    table.leave(bob);
    let substitute = table.join("Cleo");
    table.run(&format!("moveid 1 {substitute}")).unwrap();
    let bob = arrive(&mut table, "Bob", TeamChoice::Red);

    assert_eq!([substitute, bob].map(|it| table.player(it).team), [Team::Red, Team::Spectator]);
}

#[test]
fn a_place_is_kept_between_maps_for_a_while() {
    for (wait, red) in [(1, "Bob"), (seconds(180), "Cleo")] {
        let mut table = Table::new(&[]);
        open(&mut table, MatchPlan { team_size: Some(1), ..plan(&["arena", "second"]) }, 0);
        let [ada, bob] = ["Ada", "Bob"].map(|it| arrive(&mut table, it, TeamChoice::Automatic));
        ready(&mut table, &[ada, bob]);
        [ada, ada].into_iter().for_each(|slot| capture(&mut table, slot));
        table.leave(bob);
        change_map(&mut table, &[ada]);
        table.wait(wait);

        arrive(&mut table, "Cleo", TeamChoice::Red);
        table.join("Bob");
        table.wait(31);
        assert_eq!(status(&table).unready, ["Ada", red]);
    }
}

#[test]
fn a_guest_who_signs_in_as_an_opponent_takes_that_place_alone() {
    let (mut table, ada, bob) = live(Table::new(&[]), &["arena"]);
    table.sign_in(bob, 1, "Ada", None);
    table.wait(1);

    assert_eq!(table.closed, [(ada, Dismissal::Kicked)]);
    assert_eq!(table.player(bob).team, Team::Blue);
    assert_replays(table);
}

#[test]
fn a_muted_player_gets_ready_unheard() {
    let mut table = Table::new(&[]);
    open(&mut table, plan(&["arena"]), 0);
    let [ada, bob] = ["Ada", "Bob"].map(|it| arrive(&mut table, it, TeamChoice::Automatic));
    table.run(&format!("muteid {ada}")).unwrap();
    ready(&mut table, &[ada]);

    assert_eq!(status(&table).unready, ["Bob"]);
    assert!(!table.chat(bob).iter().any(|line| line.contains("Ada is ready")));
}

#[test]
fn a_match_that_could_never_start_or_end_is_refused() {
    let roster = vec![Member { profile: 1, name: "Ada".into() }];
    for (plan, cause) in [
        (MatchPlan { team_size: Some(0), ..plan(&[]) }, "at least one"),
        (MatchPlan { team_size: Some(9), ..plan(&[]) }, "needs 18 players"),
        (
            MatchPlan { team_size: Some(2), rosters: [Vec::new(), roster], ..plan(&[]) },
            "Foxes has fewer than 2",
        ),
        (MatchPlan { minutes: Some(0), score_limit: Some(0), ..plan(&[]) }, "never end"),
    ] {
        assert!(plan.check(&Variables::pro()).is_err_and(|why| why.contains(cause)), "{cause}");
    }
}

#[test]
fn accuracy_counts_each_pull_of_the_trigger_once() {
    let mut table = Table::new(&["set sv_shottyDamage 0.01"]);
    let ada = table.fighter(Primary::Shotgun, 4.0);
    table.fire(ada, Primary::Shotgun, 4.0).unwrap();
    table.fighter(Primary::Smg, 5.0);
    table.fire(ada, Primary::Shotgun, 4.0).unwrap();

    assert_eq!(table.player(ada).shots, Shots { fired: 2, hit: 1 });
}

#[test]
fn a_game_that_had_a_password_at_any_time_is_not_public() {
    let mut table = Table::new(&[]);
    table.fighter(Primary::Smg, 4.0);
    assert!(table.session.scoreboard().is_public);
    for line in ["set sv_password hush", "set sv_password \"\""] {
        table.run(line).unwrap();
        assert!(!table.session.scoreboard().is_public);
    }
}

/// Does one thing that a player, a moderator or the driver might.
fn meddle(table: &mut Table, dice: &mut Dice) {
    let players = table.session.scoreboard().players;
    let name = *dice.pick(&["Ada", "ADA", "Bob", "Guest 1", "Bob (2)", ""]).unwrap();
    let Some(&PlayerView { slot, net_id, .. }) = dice.pick(&players).filter(|_| dice.below(40) > 0)
    else {
        if players.len() < 6 {
            table.join(name);
        }
        return;
    };
    let mut order = |command| drop(table.session.execute(Issuer::Operator, command));
    let profile = dice.below(3);
    match dice.below(100) {
        0..2 => table.leave(slot),
        2..4 => order(Command::Withhold { slot, name: name.into() }),
        4..8 => {
            let (name, rank) = (["Ada", "Bob", "Cleo"][profile].into(), Some(Rank::Moderator));
            let identity = Identity {
                profile: profile as u32,
                name,
                rank,
                is_muted: false,
                password_stamp: String::new(),
            };
            order(Command::Identify {
                player: net_id,
                identity: (dice.below(4) > 0).then_some(identity),
            });
        }
        8..12 => {
            let rosters =
                [Vec::new(), vec![Member { profile: 1, name: "Bob".into() }; profile / 2]];
            let plan = Box::new(MatchPlan { rosters, ..plan(&["second", "arena"]) });
            order(Command::Match(MatchCommand::Open { plan, seconds_to_start: 0 }));
        }
        12..16 => {
            let lines =
                ["redTeamScore", "moveid 0", "moveid -1", "muteid", "unmuteid", "blueTeamScore"];
            drop(table.run(&format!("{} {slot}", dice.pick(&lines).unwrap())));
        }
        16..20 => drop(table.try_send(slot, C::Rename { slot, name: name.into() })),
        20..30 => drop(
            table
                .try_send(slot, C::ChooseTeam { slot, team: dice.pick(&TeamChoice::ALL).copied() }),
        ),
        30..60 => {
            let rare =
                ["!unready", "!start", "!start", "!restart", "!cancel", "!login x", "!redy", "hi"];
            let words = if dice.below(8) > 0 { "!ready" } else { dice.pick(&rare).unwrap() };
            let audience = if dice.below(2) > 0 { Audience::Everyone } else { Team::Blue.into() };
            drop(table.try_send(
                slot,
                C::Chat { audience, text: format!("{name} : {words}").as_str().into() },
            ));
        }
        60..70 => {
            let name = table.session.map_in_play().name().as_str().into();
            drop(table.try_send(slot, C::RequestMap { name }));
            table.wait(2);
            drop(table.ask_for_dump(slot));
        }
        _ => table.wait(60),
    }
    table.drain();
}

#[test]
fn whatever_is_done_names_stay_apart_a_profile_has_one_line_and_demos_replay() {
    let mut finished = 0;
    for seed in 0..12 {
        let (mut table, mut dice) = (Table::new(&["record true"]), Dice::new(seed));
        for _ in 0..1500 {
            meddle(&mut table, &mut dice);
            let players = table.session.scoreboard().players;
            let names = HashSet::<String>::from_iter(
                players.iter().map(|it| it.name.to_string().to_lowercase()),
            );
            assert_eq!(names.len(), players.len(), "seed {seed}: {players:?}");
        }
        for board in results(&table) {
            let profiles = Vec::from_iter(
                board
                    .players
                    .iter()
                    .chain(&board.departed)
                    .filter(|it| it.team.plays())
                    .filter_map(|it| it.profile),
            );
            assert_eq!(
                HashSet::<&u32>::from_iter(&profiles).len(),
                profiles.len(),
                "seed {seed}: {board:?}"
            );
            finished += usize::from(board.team_names.is_some() && !board.interrupted);
        }
        assert_replays(table);
    }
    assert!(finished > 12, "{finished}");
}
