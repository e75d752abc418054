//! The figures here were observed on the original server.

use crate::table::*;

fn explosions(table: &Table, slot: Slot) -> Vec<(Vec3, Option<Slot>)> {
    heard!(table, slot, S::Explosion { position, owner, .. } => (position, owner))
}

#[track_caller]
fn assert_explodes_in(table: &mut Table, ticks: u32, watcher: Slot, expected: Vec3) {
    table.wait(ticks - 1);
    assert_eq!(explosions(table, watcher), []);
    table.wait(1);
    let [(found, _)] = explosions(table, watcher)[..] else { panic!("not one explosion") };
    assert!(found.abs_diff_eq(expected, 0.001), "{found}");
}

#[test]
fn a_grenade_bounces_to_where_clients_expect_it() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 4.0);
    table.throw(ann, Weapon::Grenade, ProjectileKind::Grenade).unwrap();
    assert_explodes_in(&mut table, 61, ann, vec3(12.3189, 12.0, 0.108));
    assert_eq!(heard!(table, ann, S::ProjectileGone { id } => id), [0; 0]);
    table.wait(1);
    assert_eq!(heard!(table, ann, S::ProjectileGone { id } => id), [1]);
}

#[test]
fn a_rocket_bursts_on_the_second_pull() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Bazooka, 4.0);
    table.throw(ann, Weapon::Bazooka, ProjectileKind::Rocket).unwrap();
    table.wait(18);
    table.throw(ann, Weapon::Bazooka, ProjectileKind::Rocket).unwrap();
    assert_explodes_in(&mut table, 1, ann, vec3(7.981, 12.0, 0.25));
}

#[test]
fn a_molotov_burns_a_player_to_death_in_93_ticks() {
    let mut table = Table::new(&[]);
    let (ann, bob) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::Smg, 7.3));
    table.throw(ann, Weapon::Molotov, ProjectileKind::Molotov).unwrap();
    table.wait(15);
    assert_eq!(
        heard!(table, ann, S::FlameSticks { index, carrier } => (index, carrier)),
        [(1, Some(bob)), (2, Some(bob))]
    );
    table.wait(78);
    assert_near(table.life(bob).unwrap(), 0.1);
    table.wait(1);
    assert_eq!(table.life(bob), None);
}

#[test]
fn a_photon_beam_strikes_ten_more_times() {
    let mut table = Table::new(&[]);
    let (ann, bob) = (table.fighter(Primary::PhotonRifle, 4.0), table.fighter(Primary::Smg, 14.0));
    table.fire(ann, Primary::PhotonRifle, 4.4).unwrap();
    table.wait(60);
    let lives = heard!(table, bob, S::Hit { life_left, .. } => life_left);
    assert_eq!(lives.len(), 11);
    for (index, expected) in [(0, 0.8488), (1, 0.7733), (10, 0.0931)] {
        assert_near(lives[index], expected);
    }
}

#[test]
fn a_nuke_goes_off_whatever_its_reload() {
    let mut table = Table::new(&["set sv_nukeReload 1"]);
    let ann = table.armed(TeamChoice::Blue, Primary::Smg, Secondary::Nuke, 4.0);
    table.send(ann, C::UseSecondary { slot: ann });
    assert_explodes_in(&mut table, 90, ann, vec3(4.0, 12.0, 0.15));
    assert_near(heard!(table, ann, S::Hit { life_left, .. } => life_left)[0], -6.8667);
}

#[test]
fn normal_rules_outlast_a_projectile() {
    let mut table = Table::new(&["set sv_serverType 0"]);
    let (ann, bob) = (table.fighter(Primary::Sniper, 4.0), table.fighter(Primary::Smg, 6.0));
    table.throw(ann, Weapon::Grenade, ProjectileKind::Grenade).unwrap();
    table.wait(70);
    table.fire(ann, Primary::Sniper, 4.0).unwrap();
    assert_near(table.life(bob).unwrap(), 0.4);
}

#[test]
fn a_rocket_whose_owner_left_harms_nobody_and_names_nobody() {
    let mut table = Table::new(&[]);
    let (ann, bob) = (table.fighter(Primary::Bazooka, 4.0), table.fighter(Primary::Smg, 10.0));
    table.throw(ann, Weapon::Bazooka, ProjectileKind::Rocket).unwrap();
    table.leave(ann);
    assert_eq!(table.join("Heir"), ann);
    assert_eq!(heard!(table, ann, S::Projectile { owner, .. } => owner), [bob]);
    table.wait(40);
    assert_eq!(explosions(&table, bob), [(vec3(10.0, 12.0, 0.25), None)]);
    assert_eq!(table.life(bob), Some(1.0));
}

#[test]
fn a_life_of_exactly_minus_one_is_never_sent() {
    let mut table = Table::new(&["set sv_sniperDamage 2"]);
    let (ann, _) = (table.fighter(Primary::Sniper, 4.0), table.fighter(Primary::Smg, 6.0));
    table.fire(ann, Primary::Sniper, 4.0).unwrap();
    let [life] = heard!(table, ann, S::Hit { life_left, .. } => life_left)[..] else { panic!() };
    assert!(life < -1.0 && life > -1.001);
}

#[test]
fn a_photon_curve_that_divides_by_zero_neither_heals_nor_overflows() {
    for x in [5.0, 6.0] {
        let mut table = Table::new(&["set sv_photonType 2"]);
        let (ann, _) = (table.fighter(Primary::PhotonRifle, 4.0), table.fighter(Primary::Smg, x));
        table.fire(ann, Primary::PhotonRifle, 4.0).unwrap();
        let life = heard!(table, ann, S::Hit { life_left, .. } => life_left)[0];
        assert!(life.is_finite() && life <= 1.0, "{life}");
    }
}

#[test]
fn a_team_kill_with_reflection_kills_the_attacker_as_clients_believe() {
    let mut table = Table::new(&["set sv_gameType 1", "set sv_friendlyFire true"]);
    let (ann, bob) = (table.fighter(Primary::Sniper, 4.0), table.fighter(Primary::Smg, 6.0));
    table.fire(ann, Primary::Sniper, 4.0).unwrap();
    table.run("set sv_reflectedDamage true").unwrap();
    table.wait(60);
    table.fire(ann, Primary::Sniper, 4.0).unwrap();
    assert_eq!([table.life(ann), table.life(bob)], [None, None]);
    assert_eq!(table.player(ann).tally.deaths, 2);
}

#[test]
fn a_shot_from_the_weapon_before_a_pickup_is_still_that_weapons() {
    let mut table = Table::new(&["set sv_smgDamage 1"]);
    let (ann, _) = (table.fighter(Primary::Smg, 4.0), table.fighter(Primary::ChainGun, 4.3));
    table.fire(ann, Primary::Smg, 4.0).unwrap();
    table.send(ann, C::PickUp { slot: ann });
    table.wait(3);
    table.fire(ann, Primary::Smg, 4.0).unwrap();
    table.wait(30);
    for named in [Primary::ChainGun, Primary::Smg] {
        table.fire(ann, named, 4.0).unwrap();
        table.wait(3);
    }
    let (smg, chain_gun) = (Gun::Held(Primary::Smg), Gun::Held(Primary::ChainGun));
    assert_eq!(heard!(table, ann, S::Shot { gun, .. } => gun), [smg, smg, chain_gun, chain_gun]);
}
