//! Moving from SQLite to PostgreSQL.

use std::fs;

use store::transfer::{self, Error, Moved};
use store::*;

use crate::fixtures::{AWKWARD, Database, contents, message, session, write};

/// Nothing can listen on port 0.
const NOWHERE: &str = "postgres://127.0.0.1:0/rejoin";

async fn move_to(source: &Database, target: &Database) -> Result<Moved, Error> {
    transfer::to_postgres(&source.folder(), target.url.as_ref().unwrap()).await
}

fn rows(moved: &Moved, table: &str) -> (u64, u64) {
    let table = moved.tables.iter().find(|it| it.name == table).expect(table);
    (table.source_rows, table.target_rows)
}

fn played(address: Option<&str>) -> Match {
    let [session, session_name, map, game_type, name, team] = [AWKWARD; 6].map(String::from);
    let (score, kills, deaths, address) = (i64::MIN, i64::MAX, 0, address.map(Into::into));
    let players = vec![MatchPlayer {
        name,
        team,
        is_bot: true,
        score,
        kills,
        deaths,
        address,
        ..Default::default()
    }];
    let (ended_at, seconds, blue, red) = (1, 2, -3, 4);
    Match {
        id: 0,
        session,
        session_name,
        map,
        game_type,
        ended_at,
        seconds,
        blue,
        red,
        interrupted: true,
        demo: None,
        players,
        ..Default::default()
    }
}

/// Makes a database with something in every table. Profile 3 and match 3 have been deleted.
async fn filled() -> Database {
    let database = Database::sqlite();
    let store = database.open().await;
    let text = || AWKWARD.to_owned();
    for (id, maybe) in [("z", Some(AWKWARD)), ("a", None), ("m", Some(""))] {
        let (id, maybe_text) = (|| id.to_owned(), || maybe.map(String::from));
        let (role, created_at, expires_at) = (Role::Owner, 7, maybe.map(|_| FOR_EVER));
        store.put_session(&session(&id())).await.unwrap();
        let (subject, name, reason, banned_by) = (id(), text(), String::new(), text());
        let ban = Ban { id: id(), subject, name, reason, banned_by, created_at, expires_at };
        store.put_bans(&[ban]).await.unwrap();
        let (name, password_hash, email) = (id() + AWKWARD, maybe_text(), maybe_text());
        let account = Account { id: id(), name, role, password_hash, email, created_at };
        store.add_account(&account, |_| false).await.unwrap();
        let credential = Credential {
            id: id(),
            digest: id(),
            account_id: maybe.map(|_| id()),
            label: text(),
            role,
            created_at,
            expires_at,
            last_used_at: None,
        };
        store.add_credential(CredentialKind::Token, &credential).await.unwrap();
        let (actor, action, detail, address) = (id(), text(), "\0".into(), maybe_text());
        store
            .audit(&AuditEntry {
                id: 0,
                at: 1,
                actor,
                action,
                detail,
                address,
                ..Default::default()
            })
            .await
            .unwrap();
        store.add_match(&played(maybe), &store::secrets::new_id()).await.unwrap();

        let profile_id = store.create_profile(&id(), AWKWARD, 1).await.unwrap();
        store.put_profile_name(profile_id, "thug", AWKWARD).await.unwrap();
        let ranked = RankedMatch {
            title: "thug".into(),
            level: text(),
            mode: text(),
            standing: Standing::Counted,
            played_at: 1,
            month: 2,
            scores: vec![RankedScore { profile_id, name: text(), points: [u32::MAX, 0] }],
        };
        store.add_ranked_match(&id(), &ranked).await.unwrap();
    }
    store.add_homie(1, "thug", 2).await.unwrap();
    store.note_follower_announced(1, "thug", 2).await.unwrap();
    store.request_homie(&message(2, 1)).await.unwrap();
    store.request_homie(&message(3, 1)).await.unwrap();
    store.block_profile(3, 2).await.unwrap();
    // Together, these fill several batches.
    for name in [AWKWARD, "second", "third"] {
        let bvm = (0..=255).cycle().take(200_000).collect();
        store.put_map(&Map { name: name.into(), bvm }).await.unwrap();
    }
    store.put_value("empty", b"").await.unwrap();
    store.put_value("binary", b"\0\xff\\x00").await.unwrap();
    store.delete_profile(3).await.unwrap();
    store.close().await.unwrap();
    database.execute("DELETE FROM matches WHERE id = 3").await;
    database.execute("INSERT INTO profile_blocks VALUES (2, 1)").await;
    database
}

async fn everything(database: &Database) -> Vec<String> {
    let store = database.open().await;
    let mut maps = store.maps().await.unwrap();
    maps.sort_by(|a, b| a.name.cmp(&b.name));
    let mut bests = store.ranked_bests("thug").await.unwrap();
    bests.sort_by_key(|it| it.best.profile_id);
    let found = vec![
        format!("{:?}", store.sessions().await.unwrap()),
        format!("{:?}", store.bans().await.unwrap()),
        format!("{:?}", store.accounts().await.unwrap()),
        format!("{:?}", store.credentials(CredentialKind::Token, None).await.unwrap()),
        format!("{:?}", store.credential(CredentialKind::Token, "a", 0).await.unwrap()),
        format!("{:?}", store.audit_log("", None, 100).await.unwrap()),
        format!("{:?}", store.matches("", None, 100).await.unwrap()),
        format!("{:?}", store.value("empty").await.unwrap()),
        format!("{:?}", store.value("binary").await.unwrap()),
        format!("{:?}", store.profile_by_login("Z").await.unwrap()),
        format!("{:?}", store.profile_names(2).await.unwrap()),
        format!("{:?}", store.homies(1, "thug").await.unwrap()),
        format!("{:?}", store.unannounced_followers(2, "thug").await.unwrap()),
        format!("{:?}", store.homie_requests_to(1, "karts").await.unwrap()),
        format!("{:?}", store.blocked_profiles(2, "thug").await.unwrap()),
        format!("{:?}", store.ranked_matches("thug", None, "", None, 100).await.unwrap()),
        format!("{bests:?} {maps:?}"),
    ];
    store.close().await.unwrap();
    found
}

/// Makes a database with empty tables, as a server that has stored nothing leaves it.
async fn empty_postgres() -> Database {
    let database = Database::postgres().await;
    database.open().await.close().await.unwrap();
    database
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn everything_arrives_on_postgres_and_the_file_is_unchanged() {
    let (source, target) = (filled().await, Database::postgres().await);
    let before = contents(&source.folder());

    let moved = move_to(&source, &target).await.unwrap();

    assert!(contents(&source.folder()) == before);
    assert!(everything(&target).await == everything(&source).await);
    for (count, tables) in [
        (3, "sessions bans accounts credentials audit_log maps ranked_matches"),
        (2, "matches match_players named_values profiles profile_names ranked_scores"),
        (1, "homies homie_requests profile_blocks"),
    ] {
        for table in tables.split(' ') {
            assert_eq!(rows(&moved, table), (count, count), "{table}");
        }
    }
    assert!(moved.left_behind.is_empty());
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn a_game_profile_arrives_on_postgres_with_its_password_and_its_records() {
    let (source, target) = (Database::sqlite(), Database::postgres().await);
    let (store, directory) = (source.open().await, Directory::default());
    let id = store
        .create_game_profile(directory, GameOwner::New(b"\0\xff"), ["a@b", "A", "a"], 1)
        .await
        .unwrap();
    let key = RecordKey { profile: id, game: "gmtest".into(), is_public: false, slot: 0 };
    store.change_game_record(&key, 1, |_, _| Ok::<_, store::Error>(vec![0, 255])).await.unwrap();
    store.close().await.unwrap();

    move_to(&source, &target).await.unwrap();

    let store = target.open().await;
    let found = store.game_profiles(directory, GameLookup::UniqueNick("a"), 1).await.unwrap();
    assert_eq!(
        (&*found[0].sealed_password, store.game_record(&key).await.unwrap().data),
        (&b"\0\xff"[..], vec![0, 255])
    );
    assert!(
        store
            .create_game_profile(directory, GameOwner::New(b""), ["b@b", "B", ""], 1)
            .await
            .is_ok()
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn postgres_reuses_no_id_and_keeps_its_foreign_keys() {
    let (source, target) = (filled().await, Database::postgres().await);
    source.execute("DELETE FROM audit_log").await;
    move_to(&source, &target).await.unwrap();
    let store = target.open().await;

    assert_eq!(store.create_profile("new", "", 1).await.unwrap(), 4);
    assert_eq!(store.add_match(&played(None), "later").await.unwrap(), 4);
    let [actor, action, detail] = Default::default();
    store
        .audit(&AuditEntry {
            id: 0,
            at: 1,
            actor,
            action,
            detail,
            address: None,
            ..Default::default()
        })
        .await
        .unwrap();
    assert_eq!(store.audit_log("", None, 9).await.unwrap()[0].id, 4);
    store.put_session(&session("new")).await.unwrap();
    assert_eq!(store.sessions().await.unwrap()[3], session("new"));

    assert!(matches!(store.add_homie(1, "thug", 3).await, Err(store::Error::NotFound)));
    store.delete_profile(2).await.unwrap();
    assert_eq!(store.homies(1, "thug").await.unwrap(), []);
    assert_eq!(store.homie_requests_to(1, "karts").await.unwrap(), []);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn a_later_table_reaches_postgres_and_another_programs_does_not() {
    let (source, target) = (filled().await, empty_postgres().await);
    let clans = r#"CREATE TABLE clans (id KEY, "order" TEXT, ally BIGINT REFERENCES clans (id));"#;
    target.execute(&clans.replace("KEY", "BIGSERIAL PRIMARY KEY")).await;
    source.execute(&clans.replace("KEY", "INTEGER PRIMARY KEY AUTOINCREMENT")).await;
    source.execute("INSERT INTO clans VALUES (1, 'x', 2), (2, NULL, 1)").await;
    source.execute("CREATE TABLE replication (at REAL)").await;

    let moved = move_to(&source, &target).await.unwrap();

    assert_eq!(rows(&moved, "clans"), (2, 2));
    assert_eq!(moved.left_behind, ["replication"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn an_older_file_reaches_postgres_without_being_upgraded() {
    let (source, target) = (Database::sqlite(), Database::postgres().await);
    let schema = include_str!("../../migrations/0001_community.sql")
        .replace("BIGSERIAL PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT")
        .replace("BYTEA", "BLOB");
    let statements = format!(
        "{schema} CREATE TABLE rejoin_schema (version BIGINT PRIMARY KEY);
         INSERT INTO rejoin_schema VALUES (1);
         INSERT INTO sessions VALUES (1, 'old', 'setup of old', 1);
         INSERT INTO matches VALUES (41, '', '', '', 0, 0, 0, 0, NULL); DELETE FROM matches"
    );
    write(source.folder().join("rejoin.db"), sqlite_file(&statements).await.unwrap());
    let before = contents(&source.folder());
    write(source.folder().join(".migrate-upgrading/rejoin.db"), "left by a killed move");

    move_to(&source, &target).await.unwrap();

    let store = target.open().await;
    assert_eq!(store.sessions().await.unwrap(), [session("old")]);
    assert_eq!(store.create_profile("first", "", 1).await.unwrap(), 1);
    let again = move_to(&source, &target).await.unwrap_err().to_string();
    assert!(again.ends_with("(profiles: 1, sessions: 1)"), "{again}");
    assert_eq!(store.add_match(&played(None), "later").await.unwrap(), 42);
    assert!(contents(&source.folder()) == before);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn what_a_crash_left_in_the_log_reaches_postgres() {
    let (running, crashed) = (Database::sqlite(), Database::sqlite());
    let store = running.open().await;
    store.put_session(&session("last")).await.unwrap();
    for name in ["rejoin.db", "rejoin.db-wal"] {
        write(crashed.folder().join(name), fs::read(running.folder().join(name)).unwrap());
    }
    let target = Database::postgres().await;

    move_to(&crashed, &target).await.unwrap();

    assert_eq!(target.open().await.sessions().await.unwrap(), [session("last")]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn a_fault_in_the_file_leaves_postgres_empty() {
    let target = Database::postgres().await;
    for (damage, complaint) in [
        ("UPDATE sessions SET running = 'yes'", "table sessions: column running cannot be read"),
        ("UPDATE sessions SET setup = 'a' || char(0)", "table sessions: invalid byte sequence"),
        ("ALTER TABLE sessions ADD note TEXT", "table sessions: column note is in only one"),
        ("ALTER TABLE sessions DROP setup", "table sessions: column setup is in only one"),
        ("PRAGMA foreign_keys = OFF; UPDATE homies SET homie_id = 9", "(homie_id)=(9)"),
    ] {
        let source = filled().await;
        source.execute(damage).await;
        let error = move_to(&source, &target).await.unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }

    assert_eq!(everything(&target).await, everything(&Database::sqlite()).await);
    move_to(&filled().await, &target).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn rows_that_postgres_loses_or_alters_undo_the_move() {
    let (source, target) = (filled().await, empty_postgres().await);
    for (meddling, complaint) in [
        ("IF NEW.id = 'a' THEN RETURN NULL; END IF", "SQLite counts 3 rows, but 2 arrived"),
        ("NEW.setup = upper(NEW.setup)", "the rows that arrived differ from those that were sent"),
    ] {
        let trigger = format!(
            "DROP FUNCTION IF EXISTS meddle CASCADE;
             CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql
             AS $$ BEGIN {meddling}; RETURN NEW; END $$;
             CREATE TRIGGER meddle BEFORE INSERT ON sessions FOR EACH ROW EXECUTE FUNCTION meddle()"
        );
        target.execute(&trigger).await;
        let error = move_to(&source, &target).await.unwrap_err();
        assert_eq!(error.to_string(), format!("table sessions: {complaint}"));
    }

    let store = target.open().await;
    assert_eq!(store.accounts().await.unwrap(), []);
    assert_eq!(store.create_profile("first", "", 1).await.unwrap(), 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn of_two_moves_to_one_postgres_the_second_is_refused() {
    let (one, other, target) = (filled().await, filled().await, Database::postgres().await);

    let outcomes = tokio::join!(move_to(&one, &target), move_to(&other, &target));

    let ((Ok(_), Err(Error::Occupied(tables))) | (Err(Error::Occupied(tables)), Ok(_))) = &outcomes
    else {
        panic!("{outcomes:?}");
    };
    assert_eq!(tables[0], ("accounts".into(), 3));
    assert!(everything(&target).await == everything(&one).await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn a_postgres_in_use_is_refused_before_its_schema_is_upgraded() {
    let (source, older) = (filled().await, Database::postgres().await);
    older.execute(include_str!("../../migrations/0001_community.sql")).await;
    older.execute("INSERT INTO sessions VALUES (1, 'theirs', '', 1)").await;
    let error = move_to(&source, &older).await.unwrap_err().to_string();
    assert!(error.contains("\"sessions\" already exists"), "another program's: {error}");

    older.execute("CREATE TABLE rejoin_schema AS SELECT 1::bigint AS version").await;
    let error = move_to(&source, &older).await.unwrap_err().to_string();
    assert_eq!(error, "the PostgreSQL database already holds data (sessions: 1)");
    // This would fail had the second migration run.
    older.execute("CREATE TABLE profiles ()").await;

    older.execute("INSERT INTO rejoin_schema VALUES (999)").await;
    let error = move_to(&source, &older).await.unwrap_err();
    assert!(matches!(error, Error::Target(store::Error::Newer { found: 999, .. })), "{error}");
}

#[tokio::test]
async fn a_file_that_cannot_be_moved_is_refused_before_connecting() {
    let source = Database::sqlite();
    let refusal = async || match transfer::to_postgres(&source.folder(), NOWHERE).await {
        Err(Error::Source(error)) => error,
        other => panic!("{other:?}"),
    };
    assert!(matches!(refusal().await, store::Error::NoDatabase(_)));
    assert!(!source.folder().exists());

    write(source.folder().join("rejoin.db"), "a shopping list");
    assert!(matches!(refusal().await, store::Error::NotOurs(_)));
    write(source.folder().join("rejoin.db"), "");
    assert!(matches!(refusal().await, store::Error::NoDatabase(_)));

    std::fs::remove_file(source.folder().join("rejoin.db")).unwrap();
    source.open().await.close().await.unwrap();
    let server = FolderLock::shared(&source.folder()).unwrap();
    assert!(matches!(refusal().await, store::Error::InUse(_)));
    drop(server);

    source.execute("INSERT INTO rejoin_schema VALUES (999)").await;
    assert!(matches!(refusal().await, store::Error::Newer { found: 999, .. }));
}
