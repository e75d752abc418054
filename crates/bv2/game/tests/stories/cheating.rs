use crate::table::*;

fn shots(table: &Table, slot: Slot) -> usize {
    heard!(table, slot, S::Shot { .. } => ()).len()
}

#[test]
fn nobody_can_act_as_somebody_else() {
    let mut table = Table::new(&[]);
    let (ann, eve) = (table.join("Ann"), table.join("Eve"));
    let verdict = table.try_send(eve, C::Rename { slot: ann, name: "Fool".into() });
    assert_eq!(verdict, Err(Violation::Impersonation { claimed: ann }));
    assert_eq!(table.player(ann).name, "Ann".into());
}

#[test]
fn team_chat_goes_to_the_senders_real_team_and_floods_are_cut() {
    let mut table = Table::new(&[]);
    let (ann, eve) = (table.fighter(Primary::Smg, 4.0), table.join("Eve"));
    let forged = C::Chat { audience: Audience::Blue, text: "Ann : retreat".into() };
    let sent = (0..50).filter(|_| table.try_send(eve, forged.clone()).is_ok()).count();
    assert_eq!(heard!(table, ann, S::Chat { .. } => ()), []);
    assert_eq!(
        heard!(table, eve, S::Chat { audience, .. } => audience),
        vec![Audience::Spectators; sent]
    );
    assert_eq!(sent, 12);
}

#[test]
fn a_flood_of_renames_is_merged_into_the_last() {
    let mut table = Table::new(&[]);
    let (ann, eve) = (table.join("Ann"), table.join("Eve"));
    for number in 0..100 {
        table.send(eve, C::Rename { slot: eve, name: number.to_string().as_str().into() });
    }
    table.wait(60);
    let names = heard!(table, ann, S::Renamed { name, .. } => name.to_string());
    assert_eq!(names, ["0", "1", "2", "3", "4", "5", "99"]);
}

#[test]
fn naming_a_faster_weapon_gains_nothing() {
    let mut table = Table::new(&[]);
    let eve = table.fighter(Primary::Sniper, 4.0);
    let accepted = (0..58).filter(|_| {
        table.wait(1);
        table.report(eve, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();
        table.fire(eve, Primary::Smg, 4.0).is_ok()
    });
    assert_eq!(accepted.count(), 1);
}

#[test]
fn honest_shots_that_a_stall_delivers_at_once_all_count() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 4.0);
    let start = table.frame;
    table.wait(300);
    for frame in start..start + 300 {
        if frame % 3 == 0 {
            table.fire(ann, Primary::Smg, 4.0).unwrap();
        }
        if frame % 2 == 0 {
            table.report(ann, frame, vec3(4.0, 12.0, 0.25)).unwrap();
        }
    }
    assert_eq!(shots(&table, ann), 100);
}

#[test]
fn a_fast_clock_buys_one_stalls_worth_of_shots_and_then_the_door() {
    let mut table = Table::new(&[]);
    let eve = table.fighter(Primary::Smg, 4.0);
    let mut frame = table.frame;
    let mut cheat = |table: &mut Table| {
        frame += 3;
        let _ = table.report(eve, frame, vec3(4.0, 12.0, 0.25));
        let _ = table.fire(eve, Primary::Smg, 4.0);
    };
    (0..1000).for_each(|_| cheat(&mut table));
    assert!(shots(&table, eve) <= 120, "{}", shots(&table, eve));
    for _ in 0..270 {
        table.wait(1);
        cheat(&mut table);
    }
    assert_eq!(table.closed, [(eve, Dismissal::Speeding)]);
}

#[test]
fn running_at_twice_the_cap_is_noticed_and_running_at_it_is_not() {
    for (speed, dropped) in [(3.25, false), (6.5, true)] {
        let mut table = Table::new(&[]);
        let slot = table.fighter(Primary::Smg, 4.0);
        for step in 0..300 {
            table.wait(2);
            let (sin, cos) = (step as f32 * 2.0 * DT * speed / 8.0).sin_cos();
            let _ = table.report(slot, table.frame, vec3(12.0 - 8.0 * cos, 12.0 + 8.0 * sin, 0.25));
        }
        assert_eq!(table.closed == [(slot, Dismissal::Speeding)], dropped);
    }
}

#[test]
fn a_shot_starts_near_its_shooter_with_a_muzzle_that_exists() {
    let mut table = Table::new(&[]);
    let eve = table.fighter(Primary::DualMachineGun, 4.0);
    table.fire(eve, Primary::DualMachineGun, 19.0).unwrap();
    let [(from, muzzle)] = heard!(table, eve, S::Shot { from, muzzle, .. } => (from, muzzle))[..]
    else {
        panic!()
    };
    assert!((from.get().x - 6.7).abs() < 0.02 && muzzle == 1);
}

#[test]
fn only_real_throws_make_projectiles() {
    let mut table = Table::new(&[]);
    let eve = table.fighter(Primary::Smg, 4.0);
    for kind in ProjectileKind::ALL.into_iter().filter(|&kind| kind != ProjectileKind::Grenade) {
        assert!(table.throw(eve, Weapon::Grenade, kind).is_err());
    }
    assert!(table.throw(eve, Weapon::Bazooka, ProjectileKind::Rocket).is_err());
    table.throw(eve, Weapon::Grenade, ProjectileKind::Grenade).unwrap();
    assert_eq!(
        table.throw(eve, Weapon::Molotov, ProjectileKind::Molotov),
        Err(Violation::TooOften("a throw"))
    );
}

#[test]
fn knives_have_a_cooldown_and_can_be_switched_off() {
    let mut table = Table::new(&[]);
    let (eve, bob) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::Smg, 4.5));
    table.send(eve, C::UseSecondary { slot: eve });
    assert!(table.try_send(eve, C::UseSecondary { slot: eve }).is_err());
    table.run("set sv_enableSecondary false").unwrap();
    table.wait(60);
    table.send(eve, C::UseSecondary { slot: eve });
    assert_near(table.life(bob).unwrap(), 0.4);
}

#[test]
fn nothing_fires_before_a_spawn_or_in_the_intermission() {
    let mut table = Table::new(&[]);
    let (ann, eve) = (table.fighter(Primary::Smg, 4.0), table.join("Eve"));
    table.fire(eve, Primary::Smg, 4.0).unwrap();
    table.run("changemap").unwrap();
    table.fire(ann, Primary::Smg, 4.0).unwrap();
    assert_eq!(shots(&table, ann), 0);
}

#[test]
fn an_invalid_weapon_never_reaches_other_clients() {
    let mut table = Table::new(&["set sv_validateWeapons false"]);
    let slot = table.join("Eve");
    table.choose(slot, TeamChoice::Red);
    table.send(slot, C::Spawn { slot, primary: None, secondary: None, look: Look::default() });
    let spawns = heard!(table, slot, S::Spawned { primary, secondary, .. } => (primary, secondary));
    assert_eq!(spawns, [(Primary::Smg, Secondary::Knives)]);
}

/// Reports a camera at a zoomed sniper's height for some ticks.
fn look_from_above(table: &mut Table, slot: Slot, ticks: u32) {
    let net_id = table.player(slot).net_id;
    for _ in 0..ticks {
        table.wait(1);
        let (position, velocity, aim) =
            (vec3(4.0, 12.0, 0.25).into(), <_>::default(), <_>::default());
        let motion = Motion { slot, frame: table.frame, position, velocity, aim, net_id };
        let _ = table.try_send(slot, C::Move { motion, camera_height: 12 });
    }
}

#[test]
fn a_sniper_who_hears_late_of_a_swap_may_keep_the_camera_up_until_then() {
    for (ticks, dropped) in [(300, false), (450, true)] {
        let mut table = Table::new(&["set sv_beGoodServer false"]);
        let ann = table.fighter(Primary::Sniper, 4.0);
        table.run("set sv_enableSniper false").unwrap();
        look_from_above(&mut table, ann, ticks);
        table.wait(240);
        assert_eq!(table.closed == [(ann, Dismissal::RaisedCamera)], dropped);
    }
}

#[test]
fn late_shots_still_count_after_picking_up_the_same_weapon() {
    let mut table = Table::new(&["set sv_smgDamage 1"]);
    let (ann, _) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::Smg, 4.3));
    table.report(ann, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();
    table.fire(ann, Primary::Smg, 4.0).unwrap();
    table.send(ann, C::PickUp { slot: ann });
    for frame in [3, 6, 9].map(|later| table.frame + later) {
        table.report(ann, frame, vec3(4.0, 12.0, 0.25)).unwrap();
        table.fire(ann, Primary::Smg, 4.0).unwrap();
    }
    assert_eq!(heard!(table, ann, S::PickedUp { item, .. } => item), [Item::Weapon(Primary::Smg)]);
    assert_eq!(shots(&table, ann), 4);
}

#[test]
fn picking_up_the_same_rifle_cuts_the_wait_to_a_second_once() {
    let mut table = Table::new(&["set sv_sniperDamage 1"]);
    let (ann, _) = (table.fighter(Primary::Sniper, 4.0), table.fighter(Primary::Sniper, 4.3));
    table.report(ann, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();
    table.fire(ann, Primary::Sniper, 4.0).unwrap();
    table.send(ann, C::PickUp { slot: ann });
    let accepted = [10, 20, 30].map(|ticks| {
        table.wait(ticks);
        table.report(ann, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();
        table.fire(ann, Primary::Sniper, 4.0).is_ok()
    });
    assert_eq!(accepted, [false, true, false]);
}

#[test]
fn bunched_shots_from_somebody_who_has_only_just_died_keep_their_times() {
    let mut table = Table::new(&["set sv_smgDamage 1"]);
    let (bob, ann) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::Smg, 6.0));
    table.fire(bob, Primary::Smg, 4.0).unwrap();
    assert_eq!(table.life(ann), None);
    for frame in [3, 6, 9].map(|later| table.frame + later) {
        table.report(ann, frame, vec3(6.0, 12.0, 0.25)).unwrap();
        table.fire(ann, Primary::Smg, 6.0).unwrap();
    }
    assert_eq!(shots(&table, bob), 4);
}

#[test]
fn two_rockets_that_a_stall_delivers_at_once_both_fly() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Bazooka, 4.0);
    for frame in [0, 53, 60].map(|later| table.frame + later) {
        table.report(ann, frame, vec3(4.0, 12.0, 0.25)).unwrap();
        table.throw(ann, Weapon::Bazooka, ProjectileKind::Rocket).unwrap();
    }
    assert_eq!(heard!(table, ann, S::Projectile { kind, .. } => kind), [ProjectileKind::Rocket; 2]);
}

#[test]
fn a_late_remote_trigger_launches_nothing_although_the_ping_was_once_high() {
    let mut table = Table::new(&["set sv_zookaDamage 0"]);
    let ann = table.fighter(Primary::Bazooka, 4.0);
    table.silent.insert(ann);
    table.wait(90);
    table.silent.remove(ann);
    table.send(ann, C::Pong { slot: ann });
    // The launch, the remote trigger, and the trigger again before the news has got back.
    for _ in 0..3 {
        table.wait(12);
        table.report(ann, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();
        table.throw(ann, Weapon::Bazooka, ProjectileKind::Rocket).unwrap();
    }
    assert_eq!(heard!(table, ann, S::Projectile { kind, .. } => kind), [ProjectileKind::Rocket]);
}

#[test]
fn dying_before_the_first_report_after_a_long_rest_is_not_speeding() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 4.0);
    let die = |table: &mut Table| {
        table.run("moveid 1 0").unwrap();
        table.run("moveid 0 0").unwrap();
    };
    die(&mut table);
    table.wait(900);
    table.ask_to_spawn(ann, Primary::Smg, Secondary::Knives);
    die(&mut table);
    table.report(ann, table.frame, vec3(4.0, 12.0, 0.25)).unwrap();

    table.ask_to_spawn(ann, Primary::Smg, Secondary::Knives);
    for _ in 0..300 {
        table.wait(2);
        let _ = table.report(ann, table.frame, vec3(4.0, 12.0, 0.25));
    }
    assert_eq!(table.closed, []);
    assert_eq!(table.life(ann), Some(1.0));
}
