//! Which databases are accepted, and what happens to those that are not.

use std::fs;

use store::{Error, Store};

use crate::fixtures::{Database, contents, session, write};

on_both!(servers_that_start_together_share_one_schema, a_newer_database_is_refused_untouched);

const FROM_THE_FUTURE: &str = "INSERT INTO rejoin_schema VALUES (999)";

async fn servers_that_start_together_share_one_schema(database: Database) {
    let mut servers = tokio::task::JoinSet::new();
    for number in 0..8 {
        let (folder, url) = (database.folder(), database.url.clone());
        servers.spawn(async move {
            let store = Store::open(&folder, url.as_deref()).await.unwrap();
            store.put_session(&session(&number.to_string())).await.unwrap();
        });
    }
    servers.join_all().await;

    let store = database.open().await;
    assert_eq!(store.sessions().await.unwrap().len(), 8);
    assert_eq!(store.is_sqlite(), database.url.is_none());
    store.sessions().await.unwrap();
    store.close().await.unwrap();
    assert!(store.sessions().await.is_err());
}

async fn a_newer_database_is_refused_untouched(database: Database) {
    database.open().await.close().await.unwrap();
    database.execute(FROM_THE_FUTURE).await;
    let before = contents(&database.folder());

    let error = database.try_open().await.unwrap_err();

    assert!(matches!(error, Error::Newer { found: 999, .. }), "{error}");
    assert!(contents(&database.folder()) == before);
}

#[tokio::test]
async fn a_newer_database_that_crashed_keeps_its_log() {
    let (running, crashed) = (Database::sqlite(), Database::sqlite());
    let _store = running.open().await;
    running.execute(FROM_THE_FUTURE).await;
    let names = ["rejoin.db", "rejoin.db-wal"];
    let read = |database: &Database| names.map(|it| fs::read(database.folder().join(it)).unwrap());
    let before = read(&running);
    for (name, bytes) in names.iter().zip(&before) {
        write(crashed.folder().join(name), bytes);
    }

    assert!(matches!(crashed.try_open().await, Err(Error::Newer { .. })));
    assert!(read(&crashed) == before);
}

#[tokio::test]
async fn a_file_that_is_not_ours_is_refused_untouched() {
    let recipes = store::sqlite_file("CREATE TABLE recipes (name TEXT)").await.unwrap();
    for bytes in [recipes, b"\n".to_vec(), b"a shopping list".to_vec(), vec![7; 8192]] {
        let database = Database::sqlite();
        write(database.folder().join("rejoin.db"), &bytes);

        let error = database.try_open().await.unwrap_err();

        assert!(matches!(error, Error::NotOurs(_)), "{error}");
        assert!(contents(&database.folder()).into_values().eq([bytes]));
    }
}

#[tokio::test]
async fn a_database_that_has_lost_its_bytes_is_not_taken_for_a_new_one() {
    let running = Database::sqlite();
    running.open().await.close().await.unwrap();
    let whole = fs::read(running.folder().join("rejoin.db")).unwrap();
    let store = running.open().await;
    store.put_session(&session("only in the log")).await.unwrap();
    let log = fs::read(running.folder().join("rejoin.db-wal")).unwrap();

    let lengths = [0, 100, 4096, whole.len() / 2, whole.len() - 4096];
    let cut = lengths.into_iter().flat_map(|it| [(Some(it), None), (Some(it), Some(&log))]);
    for (length, log) in cut.chain([(Some(whole.len() - 512), None), (None, Some(&log))]) {
        let database = Database::sqlite();
        let files = [
            ("rejoin.db", length.map(|it| &whole[..it])),
            ("rejoin.db-wal", log.map(|it| &it[..])),
        ];
        let files = files.map(|(name, bytes)| (database.folder().join(name), bytes));
        for (path, bytes) in &files {
            bytes.inspect(|bytes| write(path, bytes));
        }

        let error = database.try_open().await.expect_err(&format!("{length:?}"));

        assert!(matches!(error, Error::Damaged { .. }), "{length:?}: {error}");
        assert!(files.iter().all(|(path, bytes)| fs::read(path).ok().as_deref() == *bytes));
    }
}

#[tokio::test]
async fn a_crash_while_the_log_is_written_back_is_no_damage() {
    let (running, crashed) = (Database::sqlite(), Database::sqlite());
    let store = running.open().await;
    let large = store::StoredSession { setup: "x".repeat(100_000), ..session("large") };
    store.put_session(&large).await.unwrap();
    let read = |name| fs::read(running.folder().join(name)).unwrap();
    write(crashed.folder().join("rejoin.db-wal"), read("rejoin.db-wal"));
    store.close().await.unwrap();
    let whole = read("rejoin.db");
    write(crashed.folder().join("rejoin.db"), &whole[..whole.len() - 10_000]);

    assert!(crashed.open().await.sessions().await.unwrap() == [large]);
}

#[tokio::test]
async fn a_first_start_that_was_killed_does_not_block_the_next() {
    let database = Database::sqlite();
    write(database.folder().join(".creating/rejoin.db"), "");
    write(database.folder().join(".creating/rejoin.db-journal"), "half");

    assert_eq!(database.open().await.sessions().await.unwrap(), []);
    assert!(!database.folder().join(".creating").exists());
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_of_any_name_is_made_and_kept_private() {
    use std::os::unix::fs::PermissionsExt;

    let database = Database::sqlite();
    let folder = database.beside("100% née/?mode=memory#");
    let _store = Store::open(&folder, None).await.unwrap();

    let mode = |name| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    let modes = [".", "rejoin.db", "rejoin.db-wal", "rejoin.db-shm"].map(mode);
    assert_eq!(modes, [0o700, 0o600, 0o600, 0o600]);
}

#[tokio::test]
async fn no_error_shows_the_password() {
    let database = Database::sqlite();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let rude = listener.local_addr().unwrap();
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });

    for (url, is_malformed) in [
        (format!("postgres://ada:swordfish@{rude}/rejoin"), false),
        (format!("mysql://ada:swordfish@{rude}/rejoin"), true),
        (format!("postgres://{rude}/swordfish@{rude}/rejoin"), true),
        ("postgres://ada:swordfish@127.0.0.1:port".into(), true),
        ("password=swordfish".into(), true),
    ] {
        let error = Store::open(&database.folder(), Some(&url)).await.unwrap_err();
        assert_eq!(matches!(error, Error::BadUrl), is_malformed, "{url}: {error}");
        assert!(!format!("{error} {error:?}").contains("swordfish"));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
async fn postgres_says_why_it_refuses_us() {
    let mut database = Database::postgres().await;
    database.url = database.url.map(|url| url.replace("/test_", "/absent_"));
    let error = database.try_open().await.unwrap_err().to_string();
    assert!(error.contains("does not exist"), "{error}");
}

#[tokio::test]
async fn a_generated_file_suits_an_old_sqlite() {
    let statements = "CREATE TABLE masters (host TEXT); INSERT INTO masters VALUES ('here');";
    let bytes = store::sqlite_file(statements).await.unwrap();

    // The magic, a page size of 1024, and the rollback journal's format numbers.
    assert_eq!(&bytes[..20], b"SQLite format 3\0\x04\x00\x01\x01");
    assert!(bytes.ends_with(b"here"));
    assert!(store::sqlite_file("NONSENSE").await.is_err());
}
