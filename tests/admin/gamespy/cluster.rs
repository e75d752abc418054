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

#[test]
#[ignore = "needs PostgreSQL"]
fn players_on_different_nodes_are_buddies_chat_and_rank_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let [(first, here), (second, there)] = [(); 2].map(|()| start(&flags));
    let [tony, bob] = ["Tony", "Bob"].map(Account::skater);
    let mut host = Presence::register(here, &tony).unwrap();
    // The key that the first password has made reaches the other node by itself.
    let mut homie = eventually(|| Presence::register(there, &bob).ok());
    host.exchange(&format!(r"\addbuddy\\newprofileid\{}", homie.profile)).unwrap();
    homie
        .exchange(&format!(
            r"\status\4\statstring\Chatting\final\\bm\1\t\{}\msg\hello",
            host.profile
        ))
        .unwrap();
    host.until(r"\msg\hello").unwrap();

    let mut hosts_chat = chatter(there, THUG, "a1_Tony", host.profile);
    let mut homies_chat = chatter(here, THUG, "a2_Bob", homie.profile);
    [&mut hosts_chat, &mut homies_chat].into_iter().for_each(|it| drop(it.join("#GPG!1").unwrap()));
    hosts_chat.send("PRIVMSG #GPG!1 :ready?").unwrap();
    assert!(
        homies_chat
            .until(":ready?")
            .unwrap()
            .starts_with(&format!(":a1_Tony!X1lsaFvqsX|{}@", host.profile))
    );
    let mut namesake = Chat::encrypted(here, THUG).unwrap();
    namesake.introduce("A1_TONY", 0).unwrap();
    namesake.until(" 433 ").unwrap();

    let mut stats = Stats::open(here, THUG).unwrap();
    let row = |row, id, account: &Account| {
        format!(
            r"\pid_{row}\{id}\auth_{row}\{}\score_{row}\{row}",
            stats.response(&account.password)
        )
    };
    let snapshot = format!(
        r"\mapcrc\-154656044{}{}",
        row(1, host.profile, &tony),
        row(0, homie.profile, &bob)
    );
    stats.report(1, &snapshot).unwrap();
    assert_eq!(
        Stats::open(there, THUG).unwrap().read([host.profile, 2, 0], &["Rating"]).unwrap().unwrap(),
        r"\Rating\110"
    );

    moderate(&second, "thug", "Tony", json!({"action": "kick"}));
    assert!(
        host.until("fatal").is_ok()
            && hosts_chat.until("ERROR").is_ok()
            && homies_chat.until(" QUIT ").is_ok()
    );
    drop(first);
    let mut again = Presence::log_in(there, &tony).unwrap();
    assert!(again.until(r"\bm\100\").unwrap().contains("|s|4|"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_key_file_of_the_operators_own_stays_on_its_node_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let with_key = || {
        start_in(
            Folder::new().with("own.key", "0a".repeat(32)),
            &format!("{flags} --gamespy-key-file own.key"),
        )
    };
    let [(_first, here), (_second, there)] = [(); 2].map(|()| with_key());
    register(here, "Ada");
    assert!(Presence::log_in(there, &Account::of("Ada")).is_ok());

    let (third, without) = start(&flags);
    let _host = list(here, &park());
    until_listed(without, &["Park"]);
    for account in ["Ada", "Bob"].map(Account::of) {
        assert!(
            Presence::register(without, &account)
                .unwrap_err()
                .to_string()
                .contains("lacks the key")
        );
    }
    assert!(!third.program.path("data/game-passwords.key").exists());
}
