//! `rejoin migrate`.

use std::fs;

use crate::server::*;
use crate::{Folder, program};

/// A server on the data in `folder`.
fn serve(folder: &Folder, flags: &str) -> Server {
    let data = folder.0.path().join("data");
    Server::start_in(program::Folder::new(), &format!("--data {} {flags}", data.display()))
}

fn lobby(server: &Server, path: &str, login: &str) -> Value {
    let request = json!({"title": "thug", "name": login, "login": login, "password": PASSWORD});
    let answer = server.nobody().send("POST", path, request.to_string().as_bytes());
    assert!(answer.status < 300, "{path}: {}", answer.text());
    answer.json()
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn an_installation_carries_on_from_postgres() {
    let (folder, url) = (Folder::new(), new_postgres_database());
    let server = serve(&folder, "");
    let ada = server.person("Ada", "owner");
    assert_eq!(ada.send("PUT", "/admin/api/maps/Mine", &map_file()).status, 201);
    let setup = json!({"name": "Café", "port": 0, "record": true, "rotation": ["Mine", "DM-Souk"]});
    ada.ok("POST", "/sessions", setup);
    let _player = server.player("caf", "Bob", "hello");
    ada.console("caf", "changemap");
    let played = eventually(|| {
        ada.get("/matches")["matches"].get(0).cloned().filter(|played| played["has_demo"] == true)
    });
    ada.ok("POST", "/bans", json!({"subject": "203.0.113.0/24", "reason": "très \"rude\""}));
    lobby(&server, "/v1/profiles", "tony");
    let tony = lobby(&server, "/v1/sessions", "tony")["profile_id"].clone();
    let stored = |caller: &Caller| ["/bans", "/maps", "/accounts"].map(|path| caller.get(path));
    let before = stored(&ada);

    let migrate = format!("migrate --data data --database {url}");
    folder.refuse(&migrate, "in use by another rejoin; stop that one first");
    drop(server);
    let report = folder.succeed(&migrate);
    folder.refuse(&migrate, "already holds data (accounts: 1, ");

    let bans = report.lines().find(|line| line.starts_with("bans ")).expect(&report);
    assert_eq!(Vec::from_iter(bans.split_whitespace()), ["bans", "1", "1"]);
    assert!(report.contains("stay in data/demos") && !report.contains(&url), "{report}");
    assert_eq!(stored(&serve(&folder, "").root()), before, "the SQLite file still works");
    fs::remove_file(folder.0.path().join("data/rejoin.db")).unwrap();

    let server = serve(&folder, &format!("--database {url}"));
    let sign_in = json!({"name": "Ada", "password": PASSWORD});
    let ada = server.browser(&server.nobody().api("POST", "/sign-in", sign_in));
    assert_eq!(stored(&ada), before);
    let _player = server.player("caf", "Bob", "hello again");
    assert_eq!(ada.get("/sessions/caf")["map"], "Mine");
    assert_eq!(ada.page(&format!("/admin/api/matches/{}/demo", played["id"])).status, 200);
    assert_eq!(lobby(&server, "/v1/sessions", "tony")["profile_id"], tony);
    lobby(&server, "/v1/profiles", "rodney");
    assert_ne!(lobby(&server, "/v1/sessions", "rodney")["profile_id"], tony);
}

#[tokio::main(flavor = "current_thread")]
async fn psql(url: &str, statement: &str) {
    let statement = sqlx::raw_sql(sqlx::AssertSqlSafe(statement));
    statement.execute(&sqlx::PgPool::connect(url).await.unwrap()).await.unwrap();
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn a_server_started_on_postgres_too_early_can_be_undone_as_advised() {
    let (folder, url) = (Folder::new(), new_postgres_database());
    serve(&folder, "").person("Ada", "owner");
    drop(folder.serve(&format!("data --database {url}")));

    let migrate = format!("migrate --data data --to {url}");
    let refusal = String::from_utf8(folder.rejoin(&migrate).output().unwrap().stderr).unwrap();
    psql(&url, refusal.lines().find(|line| line.contains("TRUNCATE")).expect(&refusal));
    folder.succeed(&migrate);

    let accounts = serve(&folder, &format!("--database {url}")).root().get("/accounts");
    assert_eq!(accounts["accounts"][0]["name"], "Ada");
}

#[test]
fn mistakes_are_explained_without_the_password() {
    let folder = Folder::new();
    folder.refuse("migrate", "name the database to move to");
    folder.refuse("migrate --data typo --to postgres://127.0.0.1:0/x", "typo holds no rejoin");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);

    drop(folder.serve("rejoin-data"));
    for (url, reason) in [
        ("mysql://ada:swordfish@127.0.0.1:0/x", "postgres:// URL"),
        ("postgres://127.0.0.1:0/swordfish@127.0.0.1:0/x", "percent-encoded"),
        ("postgres://ada:swordfish@127.0.0.1:0/x", "nothing was moved: PostgreSQL: "),
    ] {
        let output = folder.rejoin(&format!("migrate --to {url}")).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(errors.contains(reason) && !errors.contains("swordfish"), "{errors}");
    }
}
