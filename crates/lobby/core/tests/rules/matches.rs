use lobby_core::hub::{Finish, Report};

use crate::world::*;

/// The host has profile 1 and the others those given. Each scores `score`.
fn play(
    level: &str,
    cheats: bool,
    others: &[(Option<ProfileId>, bool)],
    score: impl serde::Serialize,
) -> Result<Report, String> {
    let mut world = World::new();
    let (host, id) = (world.member("Host", Some(1)), world.key());
    world.host(host, json!({})).unwrap();
    world
        .hub
        .start_match(host, id, parse(json!({"level": level, "mode": "nettrickattack"})))
        .unwrap();
    let mut players = vec![host, host];
    for &(profile, confirms) in others {
        let player = world.member("Other", profile);
        players.push(player);
        if confirms {
            world.hub.confirm_match(player, id).unwrap();
        }
    }
    let players = players
        .into_iter()
        .map(|id| parse(json!({"player_id": id, "score": score, "combo": 0})))
        .collect();
    match world.hub.finish_match(host, id, &Results { cheats, players }).unwrap() {
        Finish::Eligible(report) => Ok(report),
        Finish::Decided(verdict) => Err(verdict.reason.unwrap()),
    }
}

fn profiles(report: &Report) -> Vec<ProfileId> {
    report.players.iter().map(|played| played.profile).collect()
}

#[test]
fn only_confirmed_distinct_profiles_on_a_ranked_level_without_cheats_count() {
    let two = [(Some(2), true)];
    assert_eq!(play("load_nj", true, &two, 1).unwrap_err(), "cheats were on");
    assert_eq!(play("load_sk5ed_gameplay", false, &two, 1).unwrap_err(), "the level is not ranked");
    for others in [(Some(2), false), (None, true)] {
        assert!(play("load_nj", false, &[others], 1).unwrap_err().contains("fewer than two"));
    }
    let report = play(
        "Load_NJ",
        false,
        &[(Some(2), true), (Some(2), true), (Some(3), false), (None, true)],
        u64::MAX,
    )
    .unwrap();
    assert_eq!((profiles(&report), report.level.as_str()), (vec![1, 2], "load_nj"));
    assert_eq!(report.players[0].points, [2_000_000_000, 0]);
}

#[test]
fn a_player_counts_while_one_opponent_is_under_the_daily_cap() {
    let mut report = play("load_nj", false, &[(Some(2), true), (Some(3), true)], 1).unwrap();
    report.drop_overplayed(60, |one, other| if one == 1 || other == 1 { 60 } else { 59 });
    assert_eq!(profiles(&report), [2, 3]);
}

#[test]
fn a_stale_copy_takes_results_only_when_nobody_is_left_who_could_have_confirmed() {
    let mut world = World::new();
    let players = [("Host", Some(1)), ("Ada", Some(2)), ("Bob", Some(3)), ("Guest", None)];
    let (players, id) = (players.map(|(name, profile)| world.member(name, profile)), world.key());
    let [host, ada, bob, _] = players;
    let scores = players.map(|id| parse(json!({"player_id": id, "score": 1, "combo": 0})));
    let results = Results { cheats: false, players: scores.into() };
    let counted = |world: &World| match world.hub.judge_while_stale(host, id, &results)? {
        Finish::Eligible(report) => Some(profiles(&report)),
        Finish::Decided(verdict) => panic!("it was decided: {verdict:?}"),
    };

    assert_eq!(counted(&world), None, "the match may have begun elsewhere");
    world.host(host, json!({})).unwrap();
    world.hub.start_match(host, id, parse(json!({"level": "load_nj", "mode": "netslap"}))).unwrap();
    assert_eq!(counted(&world), None);
    world.hub.confirm_match(ada, id).unwrap();
    assert_eq!(counted(&world), None, "Bob may have confirmed elsewhere");
    world.hub.confirm_match(bob, id).unwrap();
    assert_eq!(counted(&world), Some(vec![1, 2, 3]));
}

#[test]
fn only_the_host_reports_and_confirmations_close_with_the_results() {
    let mut world = World::new();
    let (host, other, id) =
        (world.member("Host", Some(1)), world.member("Other", Some(2)), world.key());
    let start: StartMatch = parse(json!({"level": "load_nj", "mode": "netslap"}));
    assert_eq!(code(world.hub.start_match(host, id, start.clone())), "not_hosting");
    world.host(host, json!({})).unwrap();
    world.hub.start_match(host, id, start).unwrap();
    let results = Results { cheats: false, players: Vec::new() };

    assert_eq!(code(world.hub.finish_match(other, id, &results)), "not_the_host");
    world.hub.finish_match(host, id, &results).unwrap();
    assert_eq!(code(world.hub.confirm_match(other, id)), "match_closed");
}

#[test]
fn a_score_that_has_wrapped_below_zero_counts_as_none() {
    let points =
        |score: f64| play("load_nj", false, &[(Some(2), true)], score).unwrap().players[0].points;
    assert_eq!([points(-5.0), points(1e30)], [[0, 0], [2_000_000_000, 0]]);
}
