//! Registering, logging in and searching, and how a game password is kept.

use gamespy_client::presence::check;
use lobby_gamespy::wire::md5;

use super::*;

fn with_password(account: &Account, password: &str) -> Account {
    Account { password: password.into(), ..account.clone() }
}

#[test]
fn a_game_learns_from_each_refusal_whether_to_register_or_to_log_in() {
    let (_server, address) = start("");
    let ada = Account::of("Ada");
    let first = Presence::register(address, &ada).unwrap().profile;

    let again = Presence::register(address, &ada).unwrap_err().to_string();
    assert!(again.contains(r"\err\513\") && again.ends_with(&format!(r"\pid\{first}")), "{again}");
    assert_eq!(error_of(Presence::register(address, &with_password(&ada, "wrong"))), 514);
    assert!(
        Presence::register(address, &Account { nick: "Second".into(), ..ada.clone() })
            .unwrap()
            .profile
            > first
    );
    assert_eq!(
        error_of(Presence::register(address, &Account { email: "none".into(), ..ada.clone() })),
        512
    );

    let shouting = Account { nick: "ADA".into(), email: "ADA@EXAMPLE.ORG".into(), ..ada.clone() };
    assert_eq!(Presence::log_in(address, &shouting).unwrap().profile, first);
    let of_a_partner = Account { game: format!(r"{}\partnerid\11", ada.game), ..ada.clone() };
    for (account, code) in [
        (Account { nick: "Nobody".into(), ..ada.clone() }, 258),
        (of_a_partner.clone(), 259),
        (with_password(&ada, "wrong"), 260),
    ] {
        let refusal = Presence::log_in(address, &account).unwrap_err().to_string();
        assert!(refusal.starts_with(&format!(r"\error\\err\{code}\fatal\\id\1\")), "{refusal}");
    }
    assert!(Presence::register(address, &with_password(&of_a_partner, "other")).is_ok());
    assert_eq!(error_of(Presence::connect(address).unwrap().prove(&ada, "authtoken", "x")), 266);
}

#[test]
fn a_second_login_ends_the_first() {
    let (_server, address) = start("");
    let mut first = register(address, "Ada");
    let _second = Presence::log_in(address, &Account::of("Ada")).unwrap();
    assert!(first.until("error").unwrap().starts_with(r"\error\\err\6\fatal\"));
    assert!(first.message().is_err());
}

#[test]
fn a_unique_nick_is_one_profiles_in_its_namespace_and_serves_for_logins() {
    let (_server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    assert_eq!(ada.exchange(r"\registernick\\uniquenick\Ace\id\2").unwrap(), [r"\rn\1\id\2"]);
    for (nick, code) in [("ACE", 4097), ("Moderator", 4098), ("a b", 4096)] {
        assert_eq!(
            error_of(bob.exchange(&format!(r"\registernick\\uniquenick\{nick}\id\2"))),
            code
        );
    }

    let found = search(address, r"\searchunique\\uniquenick\ace\namespaces\1,2").unwrap();
    assert_eq!(
        found,
        format!(r"\bsr\{}\nick\Ada\uniquenick\Ace\namespaceid\1\bsrdone\\more\0", ada.profile)
    );
    let free = search(address, r"\uniquesearch\\preferrednick\Ace\namespaceid\1").unwrap();
    assert!(free.starts_with(r"\us\4\nick\Ace") && !free.contains(r"\Ace\"), "{free}");
    let again = Presence::connect(address)
        .unwrap()
        .prove(&Account::of("Ada"), "uniquenick", "ace")
        .unwrap();
    assert_eq!(again.profile, ada.profile);

    let mut chat = Chat::encrypted(address, GMTEST).unwrap();
    let proved = chat.exchange(&format!("LOGIN 1 ace {}", md5(&[b"Ada-900"]))).unwrap();
    assert!(proved[0].ends_with(&format!(" {}", ada.profile)), "{proved:?}");
    assert_eq!(chat.sign_on("*", 0).unwrap().nick, "Ace");
}

#[test]
fn others_learn_a_profiles_nicks_and_nothing_more() {
    let (_server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    ada.exchange(r"\updatepro\\firstname\Augusta\publicmask\-1\nick\id").unwrap();
    befriend(&mut bob, &mut ada);

    let (question, id) = (format!(r"\getprofile\\profileid\{}\id\5", ada.profile), ada.profile);
    let [own, others] = [&mut ada, &mut bob].map(|it| it.exchange(&question).unwrap().concat());
    assert!(own.contains(r"\firstname\Augusta\pmask\-1\email\ada@example.org"), "{own}");
    assert!(
        others.starts_with(r"\pi\\id\5\") && others.ends_with(r"\nick\id \uniquenick\"),
        "{others}"
    );
    assert_eq!(error_of(bob.exchange(r"\getprofile\\profileid\99\id\6")), 2561);

    let finds =
        |query: &str| search(address, &format!(r"\search\{query}")).unwrap().contains(r"\bsr\");
    assert!(finds(r"\nick\BOB"));
    assert!(
        ![r"\nick\Bo", r"\email\bob@example.org", r"\firstname\Augusta", ""].into_iter().any(finds)
    );

    let followers = |from, key| {
        search(Way { from, to: address }, &format!(r"\others\\sesskey\{key}\profileid\{id}"))
            .unwrap()
    };
    let (home, nobody) = (Ipv4Addr::LOCALHOST, r"\others\\odone\");
    assert_eq!(
        followers(home, ada.session_key),
        format!(r"\others\\o\{}\nick\Bob\uniquenick\\odone\", bob.profile)
    );
    assert_eq!(
        [followers(home, bob.session_key), followers(PLAYERS_HOME, ada.session_key)],
        [nobody; 2]
    );
}

#[test]
fn search_registers_checks_and_lists_an_accounts_profiles() {
    let (_server, address) = start("");
    let (ada, ask) = (Account::skater("Ada"), |command, account: &Account| {
        search(address, &format!(r"\{command}\{}", account.credentials()))
            .inspect(|it| check(it).unwrap())
            .unwrap()
    });
    assert_eq!([ask("valid", &ada), ask("check", &ada)], [r"\vr\0", r"\cur\3585"]);
    assert_eq!([ask("newuser", &ada), ask("newuser", &ada)], [r"\nur\0\pid\1", r"\nur\513\pid\1"]);
    assert_eq!([ask("valid", &ada), ask("check", &ada)], [r"\vr\1", r"\cur\0\pid\1"]);
    assert_eq!(ask("nicks", &ada), r"\nr\0\nick\proskater\ndone\");
    assert_eq!(ask("nicks", &Account::of("Ada")), r"\nr\0\nick\proskater\uniquenick\\ndone\");

    let wrong = with_password(&ada, "wrong");
    assert_eq!([ask("nicks", &wrong), ask("check", &wrong)], [r"\nr\0\ndone\", r"\cur\3587"]);
    assert_eq!(error_of(search(address, r"\riddle\")), 1);
}

#[test]
fn every_way_to_test_a_password_shares_one_limit() {
    let (_server, address) = start("");
    let ada = Account::skater("Ada");
    let profile = Presence::register(address, &ada).unwrap().profile;
    let way = Way { from: PLAYERS_HOME, to: address };
    let attempts = |account: &Account| {
        let (mut stats, password) = (Stats::open(way, THUG).unwrap(), &account.password);
        let snapshot = format!(r"\pid_0\{profile}\auth_0\{}\score_0\1", stats.response(password));
        stats.report(1, &snapshot).unwrap();
        let login =
            format!("LOGIN 0 * {} :proskater@{}", md5(&[password.as_bytes()]), account.email);
        [
            format!("{:?}", Presence::log_in(way, account).err()),
            format!("{:?}", Presence::register(way, account).err()),
            search(way, &format!(r"\nicks\{}", account.credentials())).unwrap(),
            Chat::connect(way, 6667).unwrap().exchange(&login).unwrap().concat(),
            stats.prove(profile, password).unwrap(),
            search(way, &format!(r"\check\{}", account.credentials())).unwrap(),
        ]
    };

    let wrong = with_password(&ada, "wrong");
    assert!(!attempts(&wrong).concat().contains("too many"));
    assert!(
        attempts(&wrong)[2].contains("too many"),
        "the eleventh guess is the second list of nicks"
    );
    let [told @ .., check] = attempts(&ada);
    assert!(
        told.iter().all(|it| it.contains("too many wrong passwords")) && check == r"\cur\3584",
        "{told:?}"
    );
    assert!(Presence::log_in(address, &ada).is_ok());
}

#[test]
fn a_game_password_opens_nothing_over_http_and_a_web_password_no_game() {
    let (server, address) = start("");
    let (ada, web) = (
        Account::skater("Ada"),
        json!({"title": "thug", "name": "Ada", "login": "ada@example.org", "password": "Ada-900"}),
    );
    let post = |path, body: &Value| server.nobody().send("POST", path, body.to_string().as_bytes());
    let in_game = Presence::register(address, &ada).unwrap().profile;

    post("/v1/sessions", &web).is_refused(401, "password is wrong");
    assert_ne!(
        post("/v1/profiles", &json!({"login": ada.email, "password": "web"})).json()["profile_id"],
        in_game
    );
    assert_eq!(error_of(Presence::log_in(address, &with_password(&ada, "web"))), 260);
    post("/v1/sessions", &json!({"title": "gamespy", "name": "Ada"}))
        .is_refused(403, "only unpatched games");
}

#[test]
fn a_player_changes_their_game_password_and_an_owner_sets_a_forgotten_one() {
    let (server, address) = start("");
    let ada = Account::of("Ada");
    let mut session = Presence::register(address, &ada).unwrap();
    let mut other =
        Presence::register(address, &Account { nick: "Other".into(), ..ada.clone() }).unwrap();

    let mut stats = Stats::open(address, GMTEST).unwrap();
    stats.prove(session.profile, "Ada-900").unwrap();

    assert_eq!(error_of(session.exchange(r"\updateui\\password\new\email\eve@example.org")), 769);
    other.until("the game password was changed").unwrap();
    assert!(stats.write([session.profile, 3, 0], false, "x").unwrap().starts_with(r"\setpdr\0\"));
    assert_eq!(error_of(Presence::log_in(address, &ada)), 260);
    let mut session = Presence::log_in(address, &with_password(&ada, "new")).unwrap();

    let path = format!("/profiles/{}/game-password", session.profile);
    server
        .root()
        .api("PUT", &path, json!({"password": "пароль"}))
        .is_refused(400, "no game can type");
    server.root().ok("PUT", &path, json!({"password": "né"}));
    session.until("the game password was changed").unwrap();
    assert!(Presence::log_in(address, &with_password(&ada, "né")).is_ok());
}

#[test]
fn a_profile_is_exported_whole_and_deleted_by_its_player_or_an_owner() {
    let (server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    befriend(&mut bob, &mut ada);
    ada.exchange(r"\updatepro\\firstname\Augusta\uniquenick\Ace").unwrap();
    let mut stats = Stats::open(address, GMTEST).unwrap();
    stats.prove(ada.profile, "Ada-900").unwrap();
    stats.write([ada.profile, 3, 4], false, "saved").unwrap();

    assert_eq!(
        server.root().get("/profiles?search=ADA@example.org")["profiles"][0]["id"],
        ada.profile
    );
    let export = server.root().get(&format!("/profiles/{}", ada.profile));
    let game = &export["game"];
    assert_eq!(
        json!([
            export["login"],
            export["followers"][0]["followers"],
            game["unique_nicks"],
            game["details"],
            game["records"][0]["hex"]
        ]),
        json!(["ada@example.org", [bob.profile], {"1": "Ace"}, {"firstname": "Augusta"}, "7361766564"])
    );
    assert!(!export.to_string().contains("Ada-900"));

    ada.send(r"\delprofile\\id\3").unwrap();
    assert_eq!(ada.until("dpr").unwrap(), r"\dpr\1\id\3");
    bob.until(r"\bm\6\").unwrap();
    assert_eq!(stats.read([ada.profile, 3, 4], &[]).unwrap().unwrap(), "");
    server.root().ok("DELETE", &format!("/profiles/{}", bob.profile), Value::Null);
    bob.until("the profile was deleted").unwrap();
    assert_eq!(search(address, r"\valid\\email\bob@example.org").unwrap(), r"\vr\0");
    assert!(register(address, "Ada").profile > bob.profile);
}

#[test]
fn an_unknown_product_is_served_and_shown_to_the_operator() {
    let (server, address) = start("");
    Presence::register(address, &Account { game: r"\productid\4242".into(), ..Account::of("Ada") })
        .unwrap();
    register(address, "Bob");
    assert_eq!(server.root().get("/gamespy")["unknown_games"].as_array().unwrap().len(), 1);
    assert_eq!(server.root().get("/gamespy")["unknown_games"][0]["name"], "product 4242");

    let table = "[[gamespy-game]]\nname = 'thps5pc'\nproducts = [4242]";
    let (server, address) = start_in(Folder::new().with("rejoin.toml", table), "");
    let _ada = Presence::register(
        address,
        &Account { game: r"\productid\4242".into(), ..Account::of("Ada") },
    )
    .unwrap();
    assert_eq!(server.root().get("/titles/thug")["players"][0]["name"], "Ada");
}
