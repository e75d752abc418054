use super::*;

fn act(server: &Server, player: &Player, action: Value) {
    server.root().ok(
        "POST",
        &format!("/titles/thug/players/{}", player.session["player_id"]),
        action,
    );
}

#[test]
fn a_mute_and_a_ban_outlast_the_session() {
    let server = Server::start();
    let rude = member(&server, "Rude");
    rude.post("/lobby/chat", json!({"text": "<i>boo"}));
    server.root().ok("POST", "/titles/thug/chat", json!({"lobby": 1, "text": "enough"}));
    assert_eq!(
        rude.get("/events")["events"][1],
        json!({"type": "chat", "player_id": 0, "name": "Moderator", "text": "enough"})
    );
    assert_eq!(server.root().get("/titles/thug")["chat"][0]["text"], "<i>boo");

    act(&server, &rude, json!({"action": "mute", "seconds": 600}));
    act(&server, &rude, json!({"action": "kick", "reason": "Calm down"}));
    rude.call("GET", "/lobbies", Value::Null).is_refused(401, "Calm down");
    let rude = member(&server, "Rude");
    rude.call("POST", "/lobby/chat", json!({"text": "boo"})).is_refused(403, "muted");
    act(&server, &rude, json!({"action": "unmute"}));
    rude.post("/lobby/chat", json!({"text": "sorry"}));

    act(&server, &rude, json!({"action": "ban", "reason": "again"}));
    rude.call("GET", "/lobbies", Value::Null).is_refused(401, "banned: again");
    send(&server.nobody(), "POST", "/sessions", credentials("Rude"))
        .is_refused(403, "banned: again");
    server.root().ok(
        "DELETE",
        &format!("/profile-bans/{}", rude.session["profile_id"]),
        Value::Null,
    );
    assert_eq!(send(&server.nobody(), "POST", "/sessions", credentials("Rude")).status, 200);
    assert_eq!(
        server.root().get("/audit")["entries"][1]["detail"],
        "thug: Rude (profile 1) for ever: again"
    );
}

#[test]
fn a_guest_is_banned_by_address_which_viewers_do_not_see() {
    let server = Server::start();
    let [_, viewer] = ["owner", "viewer"].map(|role| server.person(role, role));
    let gus = guest(&server, "Gus");
    assert_eq!(server.root().get("/titles/thug?name=gu")["players"][0]["address"], "127.0.0.1");
    assert!(!viewer.get("/titles/thug").to_string().contains("127.0.0.1"));

    let neighbour = member(&server, "Al");
    act(&server, &gus, json!({"action": "ban"}));
    neighbour.get("/lobbies");
    member(&server, "Al");
    send(&server.nobody(), "POST", "/profiles", credentials("Gus"))
        .is_refused(403, "address is banned");
    gus.call("GET", "/lobbies", Value::Null).is_refused(401, "address is banned");
    send(&server.nobody(), "POST", "/sessions", json!({"title": "thug", "name": "Gus"}))
        .is_refused(403, "address is banned");
}

#[test]
fn a_short_ban_or_mute_does_not_replace_a_longer_one() {
    let server = Server::start();
    let (rude, gus) = (member(&server, "Rude"), guest(&server, "Gus"));
    for player in [&rude, &gus] {
        let path = format!("/titles/thug/players/{}", player.session["player_id"]);
        let short = json!({"action": "mute", "seconds": 60});
        act(&server, player, short.clone());
        act(&server, player, short.clone());
        act(&server, player, json!({"action": "mute"}));
        server.root().api("POST", &path, short.clone()).is_refused(409, "mute holds for ever");
        act(&server, player, json!({"action": "unmute"}));
        act(&server, player, short);
    }

    let ban = |profile: u32, seconds: Value, reason: &str| {
        let terms = json!({"profile_id": profile, "seconds": seconds, "reason": reason});
        server.root().api("POST", "/profile-bans", terms)
    };
    assert_eq!(ban(1, 86_400.into(), "spam").status, 204);
    rude.call("GET", "/lobbies", Value::Null).is_refused(401, "banned: spam (until 2");
    ban(1, 60.into(), "").is_refused(409, " UTC: spam. To shorten it, lift it first");
    assert_eq!(ban(1, Value::Null, "cheats").status, 204);
    ban(1, 60.into(), "").is_refused(409, "ban holds for ever: cheats");
    assert_eq!(server.root().get("/profile-bans")["bans"][0]["reason"], "cheats");
    server.root().ok("DELETE", "/profile-bans/1", Value::Null);
    assert_eq!([1, 99].map(|profile| ban(profile, 60.into(), "").status), [204, 404]);
}

#[test]
fn a_banned_guest_is_told_why_and_gains_nothing_by_timing_or_spelling() {
    let server = Server::start_in(Folder::new(), "--trusted-proxy 127.0.0.1");
    let arrive = |address: &str| {
        let caller = server.nobody().with("x-forwarded-for", address);
        send(&caller, "POST", "/sessions", json!({"title": "thug", "name": "Gus"}))
    };
    let first = arrive("::ffff:203.0.113.9").json();
    let mut sessions = std::thread::scope(|threads| {
        let rush = threads.spawn(|| Vec::from_iter((0..60).map(|_| arrive("203.0.113.9").json())));
        let path = format!("/titles/thug/players/{}", first["player_id"]);
        server.root().ok("POST", &path, json!({"action": "ban", "reason": "spam"}));
        rush.join().unwrap()
    });
    sessions.push(first);

    for token in sessions.iter().filter_map(|session| session["token"].as_str()) {
        server.bearer(token).page("/v1/lobbies").is_refused(401, "exist already: spam");
    }
    for spelling in ["203.0.113.9", "::ffff:cb00:7109"] {
        arrive(spelling).is_refused(403, "exist already: spam");
    }
}

#[test]
fn a_guest_s_mute_holds_for_new_guests_from_that_address() {
    let server = Server::behind_a_proxy("");
    let arrive = |address: &str| {
        let caller = through_proxy(server.nobody(), address, "https");
        let session =
            send(&caller, "POST", "/sessions", json!({"title": "thug", "name": "Gus"})).json();
        Player { caller: server.bearer(session["token"].as_str().unwrap()), session }.in_lobby()
    };
    let chat = |player: Player| player.call("POST", "/lobby/chat", json!({"text": "boo"})).status;
    for [first, same, other] in [
        ["203.0.113.9", "203.0.113.9", "203.0.113.10"],
        ["2001:db8::1", "2001:db8::2:3", "2001:db8:0:1::1"],
        ["127.0.0.1", "127.0.0.1", "203.0.113.10"],
    ] {
        let gus = arrive(first);
        act(&server, &gus, json!({"action": "mute", "seconds": 600}));
        gus.ok("DELETE", "/sessions", Value::Null);
        assert_eq!([arrive(same), arrive(other), member(&server, "Al")].map(chat), [403, 200, 200]);
        act(&server, &arrive(same), json!({"action": "unmute"}));
        assert_eq!(chat(arrive(first)), 200);
    }
}

#[test]
fn whoever_has_said_a_line_can_be_muted_and_banned_after_leaving() {
    let server = Server::start();
    authors_answer_for_their_lines(&server, &server);
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn an_author_is_reached_from_another_node_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let [one, other] = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    authors_answer_for_their_lines(&one, &other);
}

/// The players are on `server`, and the moderator on `moderated_from`.
fn authors_answer_for_their_lines(server: &Server, moderated_from: &Server) {
    let root = moderated_from.root();
    let (rude, gus, quiet) = (member(server, "Rude"), guest(server, "Gus"), guest(server, "Quiet"));
    [&rude, &gus].iter().for_each(|it| drop(it.post("/lobby/chat", json!({"text": "boo"}))));
    let ids = || {
        Vec::from_iter(
            root.get("/titles/thug")["chat"].as_array().unwrap().iter().map(|it| it["id"].clone()),
        )
    };
    let before = ids();
    [&rude, &gus, &quiet].iter().for_each(|it| drop(it.ok("DELETE", "/sessions", Value::Null)));
    assert!(ids() == before && before[0] != before[1]);
    for (player, action) in [(&rude, "kick"), (&quiet, "ban")] {
        let path = format!("/titles/thug/players/{}", player.session["player_id"]);
        root.api("POST", &path, json!({"action": action})).is_refused(404, "has left");
    }

    act(moderated_from, &rude, json!({"action": "mute", "seconds": 3600}));
    act(moderated_from, &gus, json!({"action": "mute"}));
    let mutes = |search| root.get(&format!("/titles/thug/mutes?search={search}"))["mutes"].take();
    assert_eq!(
        mutes("gus"),
        json!([{"name": "Gus", "profile_id": null, "address": "127.0.0.1", "expires_at": null}])
    );
    assert_eq!(json!([mutes("")[1]["name"], mutes("rude")[0]["profile_id"]]), json!(["Rude", 1]));
    let again = [member(server, "Rude"), guest(server, "Gus")];
    let chat =
        || again.each_ref().map(|it| it.call("POST", "/lobby/chat", json!({"text": "hi"})).status);
    assert_eq!(chat(), [403; 2]);
    for whose in ["1", "127.0.0.1"] {
        root.ok("DELETE", &format!("/titles/thug/mutes/{whose}"), Value::Null);
    }
    assert_eq!((chat(), mutes("")), ([200; 2], json!([])));

    [&rude, &gus]
        .iter()
        .for_each(|it| act(moderated_from, it, json!({"action": "ban", "seconds": 86_400})));
    assert_eq!(root.get("/profile-bans?search=rude")["bans"][0]["names"], json!(["Rude"]));
    assert_eq!(root.get("/bans")["bans"][0]["name"], "Gus");
    let entry = &root.get("/audit")["entries"][1];
    assert_eq!(
        [&entry["detail"], &entry["link"]],
        ["thug: Rude (profile 1) for 1 day", "#/bans/profiles/1"]
    );
}

#[test]
fn a_message_of_the_day_that_is_cleared_stays_cleared() {
    let data = tempfile::tempdir().unwrap();
    let start = || Server::start_in(Folder::new(), &format!("--data {}", data.path().display()));
    let server = start();
    assert_ne!(server.root().get("/titles/thug")["motd"], "");
    server.root().ok("PUT", "/titles/thug/motd", json!({"text": " "}));
    assert_eq!(guest(&server, "Gus").session["motd"], "");
    drop(server);

    assert_eq!(start().root().get("/titles/thug")["motd"], "");
}

#[test]
fn nothing_is_done_to_somebody_who_is_not_meant_or_not_muted() {
    let server = Server::start();
    let (root, innocent) = (server.root(), member(&server, "Innocent"));
    let row = format!("/titles/thug/players/{}", innocent.session["player_id"]);
    root.api("POST", &format!("{row}?name=Troll"), json!({"action": "ban"}))
        .is_refused(404, "has left");
    root.api("DELETE", "/titles/thug/mutes/1", Value::Null).is_refused(404, "no such mute");
    root.ok("PATCH", "/sessions/default", json!({}));
    assert_eq!(root.get("/audit")["entries"], json!([]));

    root.ok("POST", &format!("{row}?name=Innocent"), json!({"action": "mute"}));
    root.ok("DELETE", "/titles/thug/mutes/1", Value::Null);
}
