use super::*;

#[test]
fn a_first_match_rates_the_scorer_210_the_idle_host_10_and_the_unconfirmed_nothing() {
    let server = Server::start();
    let [host, scorer, absent] = ["Host", "<b>Zoë:", "Absent"].map(|name| member(&server, name));
    let path = host.start_match("load_nj", &[&scorer]);
    let report = results(&[(&host, 0), (&scorer, 100), (&absent, 900)]);

    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| assert_eq!(host.post(&path, report.clone()), json!({"ranked": true})));
        }
    });
    assert_eq!([host.rating(), scorer.rating(), absent.rating()], [10, 210, 0]);
    assert_eq!(
        scorer.get("/stats")["levels"][0],
        json!({"level": "load_nj", "score": 100, "combo": 100})
    );
    for folder in ["thug", "thugpc"] {
        assert_eq!(
            server.nobody().page(&format!("/{folder}/hs_at.txt")).body,
            b"Level:-154656044\n100:210:<b>Zo\xeb:\n"
        );
    }
    let page = server.nobody().page("/").text();
    assert!(page.contains("&#60;b&#62;Zoë:") && !page.contains("<b>"), "{page}");
}

fn ratings_are_the_same_live_recounted_and_after_a_kill(flags: &str) {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {} {flags}", data.path().display());
    let mut server = Server::start_in(Folder::new(), &flags);
    let names = ["Host", "First", "Second", "Gone"];
    let players = names.map(|name| member(&server, name));
    let [host, first, second, gone] = &players;
    host.ok("PUT", &format!("/homies/{}", first.session["profile_id"]), json!({}));
    host.ok("PUT", &format!("/homies/{}", gone.session["profile_id"]), json!({}));
    host.lose_to(first, 100);
    host.lose_to(second, 400);
    assert_eq!(first.rating(), 60, "a new record lowers it at once");
    host.lose_to(gone, 4000);
    assert_eq!(gone.get("/profile")["matches"][0]["score"], 4000);
    gone.post("/profile/delete", json!({"password": "x"}));
    assert_eq!(host.lose_to(first, 900_000_000)["ranked"], false);
    server.root().ok("PUT", "/titles/thug/motd", json!({"text": "Café at 8"}));
    let files = |server: &Server| {
        lobby_thug::lists::FILES.map(|name| server.nobody().page(&format!("/thug/{name}")).body)
    };
    let before = files(&server);
    assert_eq!([host.rating(), first.rating(), second.rating()], [30, 60, 210]);
    server.program.child.kill().unwrap();
    server.program.exit();

    let server = Server::start_in(Folder::new(), &flags);
    assert_eq!(files(&server), before);
    let [host, first, second] = [0, 1, 2].map(|index| member(&server, names[index]));
    assert_eq!([host.rating(), first.rating(), second.rating()], [30, 60, 210]);
    assert_eq!(host.session["motd"], "Café at 8");
    let homies = host.get("/homies")["homies"].clone();
    assert_eq!((homies.as_array().unwrap().len(), &homies[0]["status"]), (1, &json!("chatting")));

    let held = server.root().get("/titles/thug/matches?standing=held")["matches"].clone();
    assert_eq!(
        (held.as_array().unwrap().len(), &held[0]["scores"][0]["name"]),
        (1, &json!("First"))
    );
    for (standing, ratings) in [("counted", [220, 10]), ("void", [60, 210])] {
        server.root().ok(
            "PUT",
            &format!("/titles/thug/matches/{}", held[0]["id"]),
            json!({"standing": standing}),
        );
        assert_eq!([first.rating(), second.rating()], ratings);
    }
    server.root().ok("POST", "/profile-bans", json!({"profile_id": first.session["profile_id"]}));
    assert_eq!(server.root().get("/profile-bans")["bans"][0]["login"], "First@a.test");
    let ratings = || server.nobody().page("/thug/ratings.txt").text();
    assert_eq!(ratings(), "400:210:Second\n", "a ban for ever takes its scores out");
    server.root().ok(
        "DELETE",
        &format!("/profile-bans/{}", first.session["profile_id"]),
        Value::Null,
    );
    assert_eq!(ratings(), "400:210:Second\n100:60:First\n");
}

#[test]
fn ratings_on_sqlite() {
    ratings_are_the_same_live_recounted_and_after_a_kill("");
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn ratings_on_postgres() {
    ratings_are_the_same_live_recounted_and_after_a_kill(&format!(
        "--database {}",
        new_postgres_database()
    ));
}

#[test]
fn a_second_title_needs_only_its_file_and_caps_each_pair() {
    let server = with_title(&format!("{KARTS}daily_matches_per_pair = 2\n"), "");
    let [skater, _] = ["Host", "Racer"].map(|name| member(&server, name));
    let [host, racer] = ["Host", "Racer"].map(|name| racer(&server, name));
    let race = || {
        host.post(&host.start_match("harbour", &[&racer]), results(&[(&host, 0), (&racer, 99_999)]))
    };

    assert_eq!([race()["ranked"].clone(), race()["ranked"].clone()], [true, true]);
    assert!(race()["reason"].as_str().unwrap().contains("2 ranked matches for today"));
    assert_eq!(server.nobody().page("/karts/ratings.txt").text(), "10000:60:Racer\n");
    assert_eq!((skater.rating(), skater.get("/lobby/games")), (json!(0), json!({"games": []})));
}

#[test]
fn a_broken_title_stops_the_start_and_is_named() {
    let failure = Folder::new()
        .with("karts.toml", "id = 'karts'\nname = 3")
        .serve("--title karts.toml")
        .failure();
    assert!(failure.contains("karts.toml") && failure.contains("line 2"), "{failure}");
}

#[test]
fn a_player_who_is_renamed_during_a_match_is_listed_under_the_new_name() {
    let server = Server::start();
    let [host, scorer] = ["Host", "Al"].map(|name| member(&server, name));
    let path = host.start_match("load_nj", &[&scorer]);
    let mut renamed = credentials("Al");
    renamed["name"] = "Alma".into();
    sign_in(&server, renamed);

    host.post(&path, results(&[(&host, 0), (&scorer, 100)]));
    assert_eq!(server.nobody().page("/thug/ratings.txt").text(), "100:210:Alma\n");
}

#[test]
fn a_custom_title_holds_a_leap_and_a_repeated_ruling_changes_nothing() {
    let server = with_title(&KARTS.replace("max_score = 10_000", ""), "");
    let [host, cheat] = ["Host", "Cheat"].map(|name| racer(&server, name));
    let race = |points| {
        let path = host.start_match("harbour", &[&cheat]);
        host.post(&path, results(&[(&host, 50), (&cheat, points)]))["ranked"].clone()
    };
    assert_eq!([race(100), race(2_000_000_000)], [true, false]);

    for (standing, rating) in [("counted", 10), ("counted", 10), ("void", 30), ("void", 30)] {
        server.root().ok("PUT", "/titles/karts/matches/2", json!({"standing": standing}));
        assert_eq!(host.rating(), rating);
    }
    assert_eq!(server.root().get("/audit").to_string().matches("ruled on").count(), 2);
    let elsewhere = server.root().api("PUT", "/titles/thug/matches/2", json!({"standing": "held"}));
    assert_eq!(elsewhere.status, 404);
}

#[test]
fn a_title_s_own_measure_is_reported_rated_exported_and_described_by_its_name() {
    let title = "id = 'karts'\nname = 'Karts'
        lobbies = [{ id = 1, name = 'Paddock', max_players = 9, max_games = 9 }]
        [ranking]
        levels = [{ id = 'harbour', name = 'Harbour' }]
        measures = ['laps']\nlaps_credit = 40\nmax_laps = 8";
    let server = with_title(title, "");
    let [host, rival] = ["Host", "Rival"].map(|name| racer(&server, name));
    let path = host.start_match("harbour", &[&rival]);
    let laps = |who: &Player, laps| json!({"player_id": who.session["player_id"], "laps": laps});

    host.call("POST", &path, results(&[(&host, 2), (&rival, 9)])).is_refused(400, "`laps`");
    host.post(&path, json!({"players": [laps(&host, 2), laps(&rival, 9)]}));

    assert_eq!([host.rating(), rival.rating()], [20, 50]);
    assert_eq!(rival.get("/stats")["levels"], json!([{"level": "harbour", "laps": 8}]));
    assert_eq!(rival.get("/profile")["matches"][0]["laps"], 8);
    let reviewed = server.root().get("/titles/karts/matches");
    assert_eq!(reviewed["measures"], json!(["laps"]));
    let scores = reviewed["matches"][0]["scores"].as_array().unwrap();
    assert!(scores.iter().any(|it| it["name"] == "Rival" && it["laps"] == 8), "{scores:?}");
    let schemas = &server.nobody().page("/v1/openapi.json").json()["components"]["schemas"];
    for field in ["player_id", "score", "combo", "laps"] {
        assert!(schemas["Score"]["properties"][field].is_object(), "{field}");
    }
}
