//! GameSpy's services on several nodes.

use sqlx::{Connection, PgConnection};

use super::*;

fn until_listed(node: Ipv4Addr, expected: &[&str]) {
    eventually(|| (names(node) == expected).then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_host_is_listed_and_joined_through_any_node_and_outlasts_its_own_on_postgres() {
    let flags = format!("--database {} --gamespy-relay always", new_postgres_database());
    let (first, first_address) = start(&flags);
    let mut host = list(first_address, &park());
    let [(second, second_address), (_third, third_address)] = [(); 2].map(|()| start(&flags));
    [second_address, third_address].into_iter().for_each(|node| until_listed(node, &["Park"]));

    let mut browser = watch(third_address, "");
    let other = list(second_address, &park().with("hostname", "Other"));
    assert_eq!(pushed(&mut browser, "hostname"), "Other");
    eventually(|| (names(first_address).len() == 2).then_some(()));
    let (player, [to_host, to_player]) = join(second_address, &mut host);
    assert_eq!([*to_host.ip(), *to_player.ip()], [first_address; 2]);
    assert_arrives(&player, to_host, &host.socket, to_player);
    other.report(&park().with("statechanged", 2)).unwrap();
    assert_eq!(browser.reply.message().unwrap(), Message::Gone(other.address().unwrap()));

    drop(first);
    assert_eq!(names(third_address), ["Park"]);
    host.server.set_ip(second_address);
    host.report(&park().with("hostname", "Moved")).unwrap();
    assert_eq!(pushed(&mut browser, "hostname"), "Moved");

    second.root().ok("POST", "/bans", json!({"subject": browser.reply.own_address}));
    assert!(
        browser.reply.message().is_err_and(|why| why.to_string().contains("failed to fill")),
        "a ban holds on every node"
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn heartbeats_need_no_write_to_the_database_on_postgres() {
    let database = new_postgres_database();
    let [(_first, first_address), (_second, second_address)] =
        [(); 2].map(|()| start(&format!("--database {database}")));
    let host = list(first_address, &park());
    until_listed(second_address, &["Park"]);

    // While no table takes a write, the host's changes still reach the other node.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let _lock = runtime.block_on(async {
        let mut connection = PgConnection::connect(&database).await.unwrap();
        let lock_all = "BEGIN; DO $$ BEGIN EXECUTE (SELECT 'LOCK ' || string_agg(quote_ident(tablename), ',') \
                        || ' IN SHARE MODE' FROM pg_tables WHERE schemaname = 'public'); END $$";
        while let Err(error) = sqlx::raw_sql(lock_all).execute(&mut connection).await {
            assert!(error.to_string().contains("deadlock"), "{error}");
            sqlx::raw_sql("ROLLBACK").execute(&mut connection).await.unwrap();
        }
        connection
    });
    host.report(&park().with("hostname", "Changed")).unwrap();
    until_listed(second_address, &["Changed"]);
    host.report(&park().with("statechanged", 2)).unwrap();
    until_listed(second_address, &[]);
}
