//! What PostgreSQL keeps of the lobby's live state.

use sqlx::{AssertSqlSafe, PgPool, Row};

use super::*;

/// A snapshot and the entries after it, as release 0.1.0 wrote them.
const VERSION_1: &str = include_str!("journal-1.sql");
const JOURNALS: &str = "SELECT name FROM journals UNION SELECT name FROM journal_entries
    UNION SELECT name FROM journal_snapshots ORDER BY 1";

/// Returns the first column of the rows.
#[tokio::main(flavor = "current_thread")]
pub(super) async fn run(database: &str, sql: &str) -> Vec<String> {
    let pool = PgPool::connect(database).await.unwrap();
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&pool).await.unwrap();
    rows.iter().map(|row| row.get(0)).collect()
}

pub(super) fn node(database: &str) -> Server {
    Server::start_in(Folder::new(), &format!("--database {database}"))
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn a_removed_title_s_journal_is_erased_once_no_node_writes_to_it_on_postgres() {
    let database = new_postgres_database();
    let old = with_title(KARTS, &format!("--database {database}"));
    racer(&old, "Ada").post("/lobby/chat", json!({"text": "a secret"}));
    let new = node(&database);
    let bob = guest(&new, "Bob");
    assert_eq!(run(&database, JOURNALS), ["lobby/2/karts", "lobby/2/thug"]);

    drop(old);
    eventually(|| {
        run(&database, "UPDATE journals SET stamp = 1 WHERE name = 'lobby/2/karts'");
        (run(&database, JOURNALS) == ["lobby/2/thug"]).then_some(())
    });
    bob.post("/lobby/chat", json!({"text": "still here"}));
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn a_node_whose_journal_was_erased_begins_it_again_on_postgres() {
    let database = new_postgres_database();
    let server = node(&database);
    let before = guest(&server, "Ada");
    run(
        &database,
        "DELETE FROM journals; DELETE FROM journal_entries; DELETE FROM journal_snapshots",
    );

    eventually(|| (before.call("GET", "/lobbies", Value::Null).status == 401).then_some(()));
    let request = json!({"title": "thug", "name": "Bob"});
    eventually(|| {
        (send(&server.nobody(), "POST", "/sessions", request.clone()).status == 200).then_some(())
    });
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn a_version_1_journal_is_carried_on_and_then_erased_on_postgres() {
    let database = new_postgres_database();
    drop(node(&database));
    let token = run(&database, VERSION_1).remove(0);

    let server = node(&database);

    let marlo = Player { caller: server.bearer(&token), session: Value::Null };
    let heard = marlo.get("/events?wait=0").to_string();
    assert!(heard.contains("before the snapshot") && heard.contains("after it"), "{heard}");
    assert_eq!(marlo.get("/lobby/games")["games"][0]["name"], "Friday");
    assert_eq!(marlo.get("/homies")["homies"][0]["name"], "Zoë");
    eventually(|| {
        run(&database, "UPDATE journals SET stamp = 1 WHERE name = 'lobby/1/thug'");
        (run(&database, JOURNALS) == ["lobby/2/thug"]).then_some(())
    });
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn nodes_pass_over_an_unknown_entry_and_then_take_a_checkpoint_on_postgres() {
    let database = new_postgres_database();
    let [one, other] = [(); 2].map(|()| node(&database));
    let from_the_future = r#"WITH head AS (
            UPDATE journals SET position = position + 1, at_millis = at_millis + 121000 RETURNING *
        ) INSERT INTO journal_entries SELECT *, '{"FromTheFuture":{}}' FROM head"#;
    run(&database, from_the_future);

    let [ada, bob] = [guest(&one, "Ada"), guest(&other, "Bob")];
    let checksums = "SELECT body FROM journal_entries WHERE body LIKE '%Checksum%'";
    eventually(|| run(&database, checksums).pop());
    ada.post("/lobby/chat", json!({"text": "still here"}));

    assert!(bob.get("/events?wait=0").to_string().contains("still here"));
    let from_the_snapshot = node(&database);
    let lobby = guest(&from_the_snapshot, "Cy").post("/lobby/join", json!({"lobby": 1}));
    assert_eq!(lobby["players"].as_array().unwrap().len(), 3);
}
