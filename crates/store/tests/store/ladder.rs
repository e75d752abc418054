use rand::rngs::StdRng;
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use store::ladder::{Rung, Totals};
use store::{Error, Match, MatchPlayer, Store, secrets};

use crate::fixtures::Database;

on_both!(
    only_a_finished_public_match_between_signed_in_opponents_is_rated,
    rulings_leave_what_a_history_without_those_matches_gives,
    a_long_replay_goes_on_after_a_restart_and_beside_new_matches,
    a_reset_outlasts_a_replay,
    a_deleted_profile_leaves_no_name_and_moves_no_rating,
    nodes_rate_matches_in_the_order_of_their_ids,
);

const GUEST: u32 = 0;

async fn with_players(database: &Database, count: u32) -> Store {
    let store = database.open().await;
    for name in (1..=count).map(|number| format!("P{number}")) {
        let id = store.create_profile(&name, "", 0).await.unwrap();
        store.claim_name(id, &name, &name).await.unwrap();
    }
    store
}

/// Makes a public match of team deathmatch that blue has won.
fn won(blue: &[u32], red: &[u32]) -> Match {
    let player = |(&profile, team): (&u32, &str)| MatchPlayer {
        name: format!("P{profile}"),
        profile_id: (profile != GUEST).then_some(profile),
        team: team.into(),
        kills: 2,
        damage: Some(250),
        ..MatchPlayer::default()
    };
    let lines = blue.iter().map(|it| (it, "blue")).chain(red.iter().map(|it| (it, "red")));
    let players = lines.map(player).collect();
    Match { game_type: "tdm".into(), blue: 1, is_public: true, players, ..Match::default() }
}

/// Makes matches of `size` out of `players`, in two game types. `ended_at` tells them apart.
fn season(matches: i64, players: usize, size: usize) -> Vec<Match> {
    let mut random = StdRng::seed_from_u64(7);
    let one = |ended_at| {
        let ids: Vec<_> = sample(&mut random, players, size).iter().map(|id| id as u32).collect();
        let (blue, red) = ids.split_at(random.random_range(1..size));
        let mut played = Match { ended_at, red: random.random_range(0..3), ..won(blue, red) };
        if ended_at % 8 == 7 {
            played.game_type = "dm".into();
            played.players.iter_mut().for_each(|player| player.score = random.random_range(0..4));
        }
        played
    };
    (0..matches).map(one).collect()
}

async fn add(store: &Store, matches: impl IntoIterator<Item = &Match>) {
    for played in matches {
        store.add_match(played, &secrets::new_id()).await.unwrap();
    }
}

async fn ratings(store: &Store) -> Vec<(u32, i64)> {
    let ladder = store.ladder("tdm", 0, 100).await.unwrap();
    ladder.iter().map(|rung| (rung.profile_id, rung.rating)).collect()
}

/// All that the public can see of the matches that count.
#[derive(Debug, PartialEq)]
struct Standings {
    ladders: Vec<Rung>,
    totals: Vec<Totals>,
    lines: Vec<Vec<MatchPlayer>>,
}

async fn standings(store: &Store) -> Standings {
    let (mut ladders, mut totals) = (Vec::new(), Vec::new());
    for game_type in ["tdm", "dm"] {
        ladders.extend(store.ladder(game_type, 0, 100).await.unwrap());
    }
    for profile in 1..=8 {
        totals.push(store.totals_of(profile).await.unwrap());
    }
    let matches = store.public_matches(None, 1000).await.unwrap();
    let lines = matches.into_iter().filter(Match::counts).map(|played| played.players).collect();
    Standings { ladders, totals, lines }
}

async fn from_scratch(players: u32, matches: impl IntoIterator<Item = &Match>) -> Standings {
    let database = Database::sqlite();
    let store = with_players(&database, players).await;
    add(&store, matches).await;
    standings(&store).await
}

async fn only_a_finished_public_match_between_signed_in_opponents_is_rated(database: Database) {
    let store = with_players(&database, 3).await;
    let duel = won(&[1, GUEST, GUEST], &[2]);
    let mut latecomer = won(&[1], &[3]);
    latecomer.players[1].is_late = true;
    let unrated = [
        latecomer,
        Match { is_public: false, ..duel.clone() },
        Match { interrupted: true, ..duel.clone() },
        won(&[1, 2], &[GUEST]),
        won(&[1], &[1]),
    ];
    add(&store, &unrated).await;
    assert_eq!(ratings(&store).await, []);

    let id = store.add_match(&duel, "receipt").await.unwrap();
    assert!(matches!(store.add_match(&duel, "receipt").await, Err(Error::Duplicate)));

    assert_eq!(ratings(&store).await, [(1, 1138), (2, 927)]);
    let lines = store.match_by_id(id).await.unwrap().unwrap().players;
    let changes: Vec<_> = lines.iter().map(|line| line.rating_change).collect();
    assert_eq!(changes, [Some(138), None, None, Some(-73)]);
    let second = store.ladder("tdm", 1, 9).await.unwrap();
    assert_eq!(
        (second[0].rank, &*second[0].name, second[0].matches, second[0].wins),
        (2, "P2", 1, 0)
    );
    assert_eq!(store.rungs_of(2).await.unwrap(), second);
    let totals = Totals { matches: 2, kills: 4, damage: 500, ..Totals::default() };
    assert_eq!(store.totals_of(2).await.unwrap(), totals);
    for (only_public, count) in [(true, 3), (false, 4)] {
        assert_eq!(store.matches_of(2, only_public, None, 9).await.unwrap().len(), count);
    }
}

async fn rulings_leave_what_a_history_without_those_matches_gives(database: Database) {
    let (store, matches) = (with_players(&database, 8).await, season(24, 9, 4));
    add(&store, &matches).await;
    let whole = standings(&store).await;

    assert!(store.void_match(8, true).await.unwrap());
    assert!(!store.void_match(8, true).await.unwrap());
    assert!(store.publish_match(3, false).await.unwrap());
    assert!(store.void_match(3, true).await.unwrap());
    store.void_match(24, true).await.unwrap();
    let others = matches.iter().filter(|it| ![8, 3, 24].contains(&(it.ended_at + 1)));
    assert_eq!(standings(&store).await, from_scratch(8, others).await);

    for id in [3, 24, 8] {
        store.void_match(id, false).await.unwrap();
    }
    store.publish_match(3, true).await.unwrap();
    assert_eq!(standings(&store).await, whole);

    store.delete_match(1).await.unwrap();
    assert_eq!(standings(&store).await, from_scratch(8, &matches[1..]).await);
    assert!(matches!(store.delete_match(1).await, Err(Error::NotFound)));
    assert!(matches!(store.void_match(1, true).await, Err(Error::NotFound)));
}

async fn a_long_replay_goes_on_after_a_restart_and_beside_new_matches(database: Database) {
    let (store, matches) = (with_players(&database, 60).await, season(104, 61, 50));
    add(&store, &matches[..102]).await;

    store.void_match(1, true).await.unwrap();
    store.void_match(101, true).await.unwrap();
    add(&store, &matches[102..]).await;
    store.close().await.unwrap();
    let store = database.open().await;
    assert!(store.is_replaying().await.unwrap());
    store.finish_replays().await.unwrap();

    assert!(!store.is_replaying().await.unwrap());
    let others = matches.iter().filter(|it| ![0, 100].contains(&it.ended_at));
    assert!(standings(&store).await == from_scratch(60, others).await);
}

async fn a_reset_outlasts_a_replay(database: Database) {
    let store = with_players(&database, 3).await;
    add(&store, &[won(&[1], &[2]), won(&[1], &[2])]).await;

    store.reset_ratings(1).await.unwrap();
    store.reset_ratings(1).await.unwrap();
    store.void_match(1, true).await.unwrap();
    assert_eq!(ratings(&store).await, [(2, 927)]);

    add(&store, &[won(&[1], &[3])]).await;
    store.void_match(2, true).await.unwrap();
    store.void_match(1, false).await.unwrap();
    assert_eq!(ratings(&store).await, [(1, 1138), (2, 927), (3, 927)]);
}

async fn a_deleted_profile_leaves_no_name_and_moves_no_rating(database: Database) {
    let store = with_players(&database, 3).await;
    add(&store, &[won(&[1], &[2]), won(&[3], &[1])]).await;
    let mut others = ratings(&store).await;
    others.retain(|(profile, _)| *profile != 1);

    store.delete_profile(1).await.unwrap();
    store.void_match(1, true).await.unwrap();
    store.void_match(1, false).await.unwrap();
    // A match may have been waiting for the database meanwhile.
    add(&store, &[won(&[1], &[GUEST])]).await;

    assert_eq!(ratings(&store).await, others);
    assert_eq!(store.matches("P1", None, 9).await.unwrap(), []);
    assert_eq!(store.matches("p3", None, 9).await.unwrap().len(), 1);
    let line = &store.match_by_id(1).await.unwrap().unwrap().players[0];
    assert_eq!((&*line.name, line.profile_id, line.rating), ("Deleted player", None, None));
}

async fn nodes_rate_matches_in_the_order_of_their_ids(database: Database) {
    let (one, matches) = (with_players(&database, 8).await, season(16, 9, 4));
    let other = database.open().await;

    tokio::join!(add(&one, &matches[..8]), add(&other, &matches[8..]));

    let stored = one.public_matches(None, 99).await.unwrap();
    let in_order = stored.iter().rev().map(|played| &matches[played.ended_at as usize]);
    assert_eq!(standings(&one).await, from_scratch(8, in_order).await);
}
