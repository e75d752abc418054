//! Every kind of game on every built-in map.

mod common;

use bv2_game::{Scoreboard, Variables};
use bv2_map::MapLibrary;
use bv2_wire::GameType::{CaptureTheFlag, Champion, Deathmatch, TeamDeathmatch};
use common::{assert_bots_captured, assert_bots_scored, play_match, short};

fn on_every_map(variables: Variables, check: fn(&Scoreboard)) {
    let maps = MapLibrary::built_in();
    for map in MapLibrary::built_in_names() {
        check(&play_match(&maps, &map, variables.clone(), 6));
    }
}

#[test]
fn deathmatch() {
    on_every_map(short(Deathmatch), assert_bots_scored);
}

#[test]
fn team_deathmatch() {
    on_every_map(short(TeamDeathmatch), assert_bots_scored);
}

#[test]
fn capture_the_flag() {
    on_every_map(short(CaptureTheFlag), assert_bots_captured);
}

#[test]
fn champion() {
    on_every_map(short(Champion), assert_bots_scored);
}

#[test]
fn instagib() {
    on_every_map(Variables { sub_game_type: 1, ..short(Deathmatch) }, assert_bots_scored);
}

#[test]
fn random_weapons() {
    on_every_map(Variables { sub_game_type: 2, ..short(TeamDeathmatch) }, assert_bots_scored);
}

#[test]
fn normal_rules_with_friendly_fire_reflection_and_ice() {
    let variables = Variables {
        server_type: 0,
        friendly_fire: true,
        reflected_damage: true,
        slide_on_ice: true,
        time_to_spawn: 0.0,
        ..short(TeamDeathmatch)
    };
    on_every_map(variables, assert_bots_scored);
}

#[test]
fn the_same_seed_plays_the_same_match() {
    let (maps, map) = (MapLibrary::built_in(), "DM-Souk".parse().unwrap());
    let [first, second] = [(); 2].map(|()| play_match(&maps, &map, short(Deathmatch), 6));
    assert_eq!(first, second);
}
