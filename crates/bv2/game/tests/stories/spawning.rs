use crate::table::*;

fn ask(table: &mut Table, slot: Slot) {
    table.forget();
    table.ask_to_spawn(slot, Primary::Smg, Secondary::Knives);
}

#[test]
fn an_early_request_is_postponed_not_lost() {
    let mut table = Table::new(&["set sv_timeToSpawn 5"]);
    let ann = table.join("Ann");
    // Only a first team comes without a wait.
    table.choose(ann, TeamChoice::Blue);
    table.choose(ann, TeamChoice::Red);
    ask(&mut table, ann);
    table.wait(140);
    assert_eq!(table.life(ann), None);
    table.wait(5);
    assert_eq!(table.life(ann), Some(1.0));
}

#[test]
fn respawning_while_alive_is_a_suicide() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.run("set sv_timeToSpawn 1").unwrap();
    ask(&mut table, ann);
    assert_eq!((table.life(ann), table.player(ann).tally.score), (None, -1));
    table.wait(30);
    assert_eq!(table.life(ann), Some(1.0));
}

#[test]
fn a_player_stuck_in_a_wall_is_rescued_but_not_twice_in_ten_seconds() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    for deaths in [0, 1] {
        table.stand(ann, 20.5, 20.5);
        ask(&mut table, ann);
        assert_eq!((table.life(ann), table.player(ann).tally.deaths), (Some(1.0), deaths));
    }
}

#[test]
fn a_request_in_the_intermission_is_served_after_the_dump() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.run("changemap second").unwrap();
    ask(&mut table, ann);
    table.wait(320);
    table.download(ann, "second");
    assert_eq!(table.life(ann), None);
    table.ask_for_dump(ann).unwrap();
    table.wait(1);
    assert_eq!(table.life(ann), Some(1.0));
}

#[test]
fn a_spawn_that_a_dump_undid_can_be_asked_for_again_at_no_cost() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.download(ann, "arena");
    table.ask_for_dump(ann).unwrap();
    ask(&mut table, ann);
    assert_eq!(heard!(table, ann, S::Spawned { slot, .. } => slot), [ann]);
    assert_eq!(table.player(ann).tally.deaths, 0);
}

#[test]
fn a_request_survives_a_spell_as_a_spectator() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.run("allwatch").unwrap();
    ask(&mut table, ann);
    table.wait(30);
    assert_eq!(table.life(ann), None);
    table.choose(ann, TeamChoice::Red);
    table.wait(1);
    assert_eq!(table.life(ann), Some(1.0));
}

#[test]
fn leaving_a_team_clears_the_record_on_clients_too() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.run("nukeall").unwrap();
    table.choose(ann, TeamChoice::Red);
    assert_eq!(
        heard!(table, ann, S::Stats { slot, tally, .. } => (slot, tally)),
        [(ann, Tally::default())]
    );
    assert_eq!(table.player(ann).tally, Tally::default());
}

#[test]
fn a_spectator_cannot_join_a_full_game() {
    let mut table = Table::new(&["set sv_maxPlayerInGame 1"]);
    let (ann, bob) = (table.fighter(Primary::Smg, 8.0), table.join("Bob"));
    table.choose(bob, TeamChoice::Red);
    table.choose(ann, TeamChoice::Red);
    assert_eq!([ann, bob].map(|slot| table.player(slot).team), [Team::Red, Team::Spectator]);
}

#[test]
fn a_player_who_stays_dead_is_benched() {
    let mut table = Table::new(&["set sv_autoSpectateIdleMaxTime 60"]);
    let ann = table.join("Ann");
    table.choose(ann, TeamChoice::Red);
    table.wait(1799);
    assert_eq!(table.player(ann).team, Team::Red);
    table.wait(1);
    assert_eq!(table.player(ann).team, Team::Spectator);
}

#[test]
fn a_flag_dropped_in_a_wall_lands_where_a_babo_can_stand() {
    let mut table = Table::new(&["set sv_gameType 2"]);
    let ann = table.fighter(Primary::Smg, 8.0);
    table.stand(ann, 10.0, 6.0);
    table.stand(ann, 20.1, 20.5);
    table.run("moveid 1 0").unwrap();
    let [position] = heard!(table, ann, S::FlagDropped { position, .. } => position)[..] else {
        panic!()
    };
    assert!(position.abs_diff_eq(vec3(19.7, 20.5, 0.0), 0.02), "{position}");
}

#[test]
fn a_champion_round_kills_on_the_server_too_and_zero_means_no_rounds() {
    for (limit, deaths) in [(2, 1), (0, 0)] {
        let mut table =
            Table::new(&[&format!("set sv_roundTimeLimit {limit}"), "set sv_gameType 3"]);
        let ann = table.fighter(Primary::Smg, 8.0);
        table.wait(45);
        assert_eq!(
            (table.player(ann).tally.deaths, table.life(ann).is_none()),
            (deaths, deaths == 1)
        );
        assert!(heard!(table, ann, S::Projectile { id, .. } => id).is_empty());
    }
}

/// Joins a team and asks to spawn. Returns whether that was served at once, and the waits that the
/// client was told of.
fn first_spawn(table: &mut Table, address: &str) -> (Slot, bool, Vec<String>) {
    let slot = table.join_from(address, "Ann");
    table.forget();
    table.send(slot, C::ChooseTeam { slot, team: Some(TeamChoice::Blue) });
    table.ask_to_spawn(slot, Primary::Smg, Secondary::Knives);
    let has_spawned = !heard!(table, slot, S::Spawned { .. } => ()).is_empty();
    (slot, has_spawned, heard!(table, slot, S::Variable { line } => line.to_string()))
}

#[test]
fn a_newcomer_spawns_at_once_but_not_one_who_reconnects_to_dodge_the_wait() {
    let mut table = Table::new(&["record true", "set sv_timeToSpawn 5"]);
    let (ann, has_spawned, told) = first_spawn(&mut table, "203.0.113.1");
    assert!(has_spawned);
    assert_eq!(told, ["set sv_timeToSpawn 0", "set sv_timeToSpawn 5"]);

    table.session.disconnect(ann);
    table.drain();
    assert!(!first_spawn(&mut table, "203.0.113.1").1 && first_spawn(&mut table, "203.0.113.2").1);
    table.wait(150);
    assert!(first_spawn(&mut table, "203.0.113.1").1);
    crate::demos::assert_replays(table);

    let (_, has_spawned, told) =
        first_spawn(&mut Table::scripted(&["set sv_timeToSpawn 5"]), "203.0.113.1");
    assert!(!has_spawned && told.is_empty());
}
