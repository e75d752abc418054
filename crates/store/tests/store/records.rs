//! Sessions, bans, history, maps, values and profiles.

use store::{AuditEntry, Ban, Error, Map, Match, MatchCapture, MatchPlayer, StoredSession};

use crate::fixtures::{Database, contents, message, session};

on_both!(
    sessions_keep_their_order_through_changes_and_a_restart,
    a_new_ban_replaces_one_of_its_subject_that_is_no_longer,
    the_audit_log_pages_backwards,
    a_search_takes_its_text_literally,
    matches_page_backwards_with_their_players,
    a_map_replaces_its_namesake,
    a_value_replaces_the_one_before,
    odd_text_is_stored_and_oversized_input_refused,
    bans_and_addresses_expire,
    banned_profiles_page_backwards,
    nothing_gets_past_a_block,
);

/// This time is past 2038, where 32 bits would show.
const LATE: i64 = 5_000_000_000;

fn ban(id: &str, subject: &str, expires_at: Option<i64>) -> Ban {
    Ban {
        id: id.into(),
        subject: subject.into(),
        name: "Mallory".into(),
        reason: "camping".into(),
        banned_by: "ada".into(),
        created_at: LATE,
        expires_at,
    }
}

fn entry(at: i64, address: &str) -> AuditEntry {
    let [actor, action, detail] = ["ada", "kick", "Mallory"].map(String::from);
    AuditEntry {
        id: 0,
        at,
        actor,
        action,
        detail,
        address: Some(address.into()),
        ..Default::default()
    }
}

fn played(ended_at: i64, names: &[&str], address: &str) -> Match {
    let player = |name: &&str| MatchPlayer {
        name: name.to_string(),
        team: "blue".into(),
        is_bot: *name == "Bot",
        score: -1,
        kills: 2,
        deaths: 3,
        address: Some(address.into()),
        damage: (*name != "Bot").then_some(250),
        ..MatchPlayer::default()
    };
    let capture =
        |n| MatchCapture { second: 9 - n, team: "red".into(), player: (n > 0).then_some(n) };
    Match {
        id: 0,
        session: "friday".into(),
        session_name: "Friday flags".into(),
        map: "Yard".into(),
        game_type: "ctf".into(),
        ended_at,
        seconds: 600,
        blue: 7,
        red: 5,
        interrupted: names.is_empty(),
        demo: names.first().map(|name| format!("{name}.demo")),
        players: names.iter().map(player).collect(),
        team_names: (names.len() > 1).then(|| ["Owls".into(), "Larks".into()]),
        captures: (0..names.len() as i64).map(capture).collect(),
        ..Match::default()
    }
}

async fn sessions_keep_their_order_through_changes_and_a_restart(database: Database) {
    let store = database.open().await;
    for id in ["c", "b", "a"] {
        store.put_session(&session(id)).await.unwrap();
    }
    let stopped = StoredSession { setup: "changed".into(), running: false, ..session("c") };
    store.put_session(&stopped).await.unwrap();
    store.delete_session("b").await.unwrap();
    store.close().await.unwrap();

    assert_eq!(database.open().await.sessions().await.unwrap(), [stopped, session("a")]);
}

async fn a_new_ban_replaces_one_of_its_subject_that_is_no_longer(database: Database) {
    let store = database.open().await;
    let bans = [ban("1", "x", Some(LATE)), ban("2", "y", None), ban("3", "x", None)];
    store.put_bans(&bans[..2]).await.unwrap();
    store.put_bans(&bans[2..]).await.unwrap();
    store.put_bans(&[ban("shorter", "x", Some(LATE))]).await.unwrap();
    assert_eq!(store.bans().await.unwrap(), bans[1..]);

    let half_bad = store.put_bans(&[ban("4", "x", None), ban("2", "z", None)]).await;
    assert!(matches!(half_bad, Err(Error::Duplicate)), "{half_bad:?}");
    assert_eq!(store.bans().await.unwrap(), bans[1..]);

    store.delete_ban("2").await.unwrap();
    assert_eq!(store.bans().await.unwrap(), bans[2..]);
}

async fn the_audit_log_pages_backwards(database: Database) {
    let store = database.open().await;
    for at in 1..=3 {
        store.audit(&entry(at, "here")).await.unwrap();
    }

    let first = store.audit_log("", None, 2).await.unwrap();
    let rest = store.audit_log("", Some(first[1].id), u32::MAX).await.unwrap();

    assert_eq!([first[0].at, first[1].at], [3, 2]);
    assert_eq!(rest, [AuditEntry { id: rest[0].id, ..entry(1, "here") }]);
}

async fn matches_page_backwards_with_their_players(database: Database) {
    let store = database.open().await;
    let mut history = [&["Zed", "Bot", "Ada"][..], &[], &["Bo"]].map(|it| played(LATE, it, "here"));
    for (played, receipt) in history.iter_mut().zip(["a", "b", "c"]) {
        played.id = store.add_match(played, receipt).await.unwrap();
    }
    assert!(matches!(store.add_match(&history[0], "a").await, Err(Error::Duplicate)));
    history.reverse();

    assert_eq!(store.matches("", None, 10).await.unwrap(), history);
    assert_eq!(store.matches("", Some(history[0].id), 1).await.unwrap(), history[1..2]);
    assert_eq!(store.match_by_id(history[2].id).await.unwrap().unwrap(), history[2]);
    assert_eq!(store.match_by_id(-1).await.unwrap(), None);
}

async fn a_map_replaces_its_namesake(database: Database) {
    let store = database.open().await;
    let maps = [("Yard", 1), ("attic", 0), ("YARD", 255)]
        .map(|(name, size)| Map { name: name.into(), bvm: (0..size).collect() });
    for map in &maps {
        store.put_map(map).await.unwrap();
    }
    assert_eq!(store.maps().await.unwrap(), maps[1..]);

    store.delete_map("Attic").await.unwrap();
    assert_eq!(store.maps().await.unwrap(), maps[2..]);
}

async fn a_value_replaces_the_one_before(database: Database) {
    let store = database.open().await;
    assert_eq!(store.value("key").await.unwrap(), None);

    store.put_value("key", b"first").await.unwrap();
    store.put_value("key", b"").await.unwrap();
    assert_eq!(store.value("key").await.unwrap(), Some(vec![]));
}

async fn odd_text_is_stored_and_oversized_input_refused(database: Database) {
    let store = database.open().await;
    store.put_session(&session("a\0'; --é")).await.unwrap();
    assert_eq!(store.account("\0").await.unwrap(), None);

    let long = StoredSession { setup: "a".repeat(store::MAX_TEXT_BYTES + 1), ..session("long") };
    assert!(matches!(store.put_session(&long).await, Err(Error::TooLarge { .. })));
    let large = vec![0; store::MAX_BLOB_BYTES + 1];
    assert!(matches!(store.put_value("large", &large).await, Err(Error::TooLarge { .. })));

    assert_eq!(store.sessions().await.unwrap(), [session("a\u{fffd}'; --é")]);
}

async fn bans_and_addresses_expire(database: Database) {
    const OLD: &str = "192.0.2.1";
    const RECENT: &str = "192.0.2.2";
    let store = database.open().await;
    let bans = [ban("1", OLD, Some(100)), ban("2", "y", Some(101)), ban("3", "z", None)];
    store.put_bans(&bans).await.unwrap();
    for (at, address) in [(49, OLD), (50, RECENT)] {
        store.audit(&entry(at, address)).await.unwrap();
        store.add_match(&played(at, &["Ada"], address), &store::secrets::new_id()).await.unwrap();
    }

    store.expire(100, 50).await.unwrap();

    assert_eq!(store.bans().await.unwrap(), bans[1..]);
    let expected = [Some(RECENT.to_owned()), None];
    let log = store.audit_log("", None, 9).await.unwrap();
    assert!(log.iter().map(|entry| &entry.address).eq(&expected));
    let matches = store.matches("", None, 9).await.unwrap();
    assert!(matches.iter().map(|played| &played.players[0].address).eq(&expected));
    for (path, bytes) in contents(&database.folder()) {
        assert!(!String::from_utf8_lossy(&bytes).contains(OLD), "it lingers in {path:?}");
    }
}

async fn banned_profiles_page_backwards(database: Database) {
    let store = database.open().await;
    for (login, until) in [("a", LATE), ("b", 0), ("c", LATE), ("d", 100), ("e", LATE)] {
        let id = store.create_profile(login, "hash", 1).await.unwrap();
        assert!(store.ban_profile(id, until, "").await.unwrap());
    }
    let page = async |before| {
        let page = store.banned_profiles(100, "", before, 2).await.unwrap();
        Vec::from_iter(page.iter().map(|profile| profile.id))
    };

    assert_eq!(page(None).await, [5, 3]);
    assert_eq!(page(Some(3)).await, [1]);
}

async fn nothing_gets_past_a_block(database: Database) {
    let store = database.open().await;
    for login in ["a", "b"] {
        store.create_profile(login, "hash", 1).await.unwrap();
    }
    let request = message(2, 1);
    let (added, asked, blocked) = tokio::join!(
        store.add_homie(1, "thug", 2),
        store.request_homie(&request),
        store.block_profile(2, 1),
    );
    added.and(asked).and(blocked).unwrap();
    store.add_homie(2, "thug", 1).await.unwrap();

    assert!(!store.request_homie(&message(1, 2)).await.unwrap());
    for profile in [1, 2] {
        assert_eq!(store.titles_with_followers(profile).await.unwrap(), [""; 0]);
    }
}

async fn a_search_takes_its_text_literally(database: Database) {
    let store = database.open().await;
    for name in ["100% Ada", "1000 Ada", "a_b!", "axb!"] {
        store.audit(&AuditEntry { detail: name.into(), ..entry(1, "here") }).await.unwrap();
        store.add_match(&played(1, &[name, "Bot"], "here"), name).await.unwrap();
        let id = store.create_profile(&store::secrets::new_id(), "hash", 1).await.unwrap();
        store.put_profile_name(id, "thug", name).await.unwrap();
        store.mute_profile(id, LATE).await.unwrap();
        store.ban_profile(id, LATE, "").await.unwrap();
    }
    for (search, count) in [("0% aDA", 1), ("A_B!", 1), (" ada", 2), ("", 4), ("'", 0)] {
        let matches = store.matches(search, None, 9).await.unwrap();
        assert!(matches.iter().all(|played| played.players.len() == 2));
        let found = [
            matches.len(),
            store.audit_log(search, None, 9).await.unwrap().len(),
            store.muted_profiles(1, search, 9).await.unwrap().len(),
            store.banned_profiles(1, search, None, 9).await.unwrap().len(),
        ];
        assert_eq!(found, [count; 4], "{search}");
    }
}
