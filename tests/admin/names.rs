//! Profiles own names, in the games and in the lobby.

use crate::gamer::*;
use crate::program::Folder;
use crate::server::*;

fn enter_lobby(server: &Server, name: &str, login: Option<&str>) -> Answer {
    let request =
        json!({"title": "thug", "name": name, "login": login, "password": login.map(|_| PASSWORD)});
    call(&server.nobody(), "POST", "/v1/sessions", request)
}

fn sign_in(server: &Server, login: &str, password: &str, name: Option<&str>) -> Answer {
    call(
        &server.nobody(),
        "POST",
        "/api/sign-in",
        json!({"login": login, "password": password, "name": name}),
    )
}

fn whose(browser: &Caller) -> Value {
    browser.page("/api/me").json()["name"].take()
}

#[test]
fn nobody_else_can_take_an_owned_name_or_a_look_alike() {
    let server = Server::start();
    let early = Gamer::join(&server, "Milo");
    profile(&server, "Milo");
    eventually(|| (early.line(&server)["name"] == "Guest 1").then_some(()));

    for (count, alike) in ["Milo", "MILO", "Mi1o", "rnil0", "M.i.l.ö"].into_iter().enumerate() {
        assert_eq!(
            Gamer::join(&server, alike).line(&server)["name"].as_str().unwrap()[..6],
            *"Guest "
        );
        enter_lobby(&server, alike, None).is_refused(409, "another player has the name");
        let new = json!({"login": format!("fake{count}"), "password": "x", "name": alike});
        call(&server.nobody(), "POST", "/api/profiles", new).is_refused(409, "another player has");
        sign_in(&server, &format!("fake{count}"), "x", None).is_refused(401, "wrong");
    }
    assert_eq!(enter_lobby(&server, "Milo", Some("milo")).status, 200);

    let mut other = Gamer::join(&server, "Milo's fan");
    other.rename("milo");
    other.hears("The name milo has an owner");
}

#[test]
fn a_code_signs_one_player_in_once_and_a_password_never_does() {
    let server = Server::start();
    let ada = profile(&server, "Ada");
    let (code, [first, second]) =
        (code(&ada), ["Ada", "Eve"].map(|name| Gamer::join(&server, name)));

    first.say(&format!("!login {}", code.replace('-', "").to_lowercase()));
    first.hears("You are signed in as Ada");
    let token = sign_in(&server, "ada", PASSWORD, None).json()["token"].take();
    for wrong in [&code, PASSWORD, token.as_str().unwrap()] {
        second.say(&format!("!login {wrong}"));
        second.hears("wrong, used or too old");
    }

    assert_eq!([&first, &second].map(|it| it.line(&server)["name"].take()), ["Ada", "Eve"]);
    assert_eq!(whose(&server.bearer(&crate::gamer::code(&ada))), Value::Null);
    let seen = server.root().frame("default").to_string() + &server.program.log();
    assert!(!seen.contains(&code) && !seen.contains(PASSWORD));
}

#[test]
fn a_profile_from_the_lobby_keeps_the_name_that_it_has_played_under() {
    let server = Server::start();
    call(&server.nobody(), "POST", "/v1/profiles", json!({"login": "old", "password": PASSWORD}));
    enter_lobby(&server, "Marlo", Some("old"));

    let new = json!({"login": "new", "password": "x", "name": "marlo"});
    call(&server.nobody(), "POST", "/api/profiles", new).is_refused(409, "another player has");
    assert_eq!(sign_in(&server, "old", PASSWORD, None).json()["error"], "name_needed");
    assert_eq!(sign_in(&server, " OLD ", PASSWORD, Some("Marlo")).json()["name"], "Marlo");
    assert_eq!(sign_in(&server, "old", PASSWORD, Some("Other")).json()["name"], "Marlo");
}

#[test]
fn two_guests_in_the_lobby_never_share_a_name() {
    let server = Server::start();
    let join = |name| {
        let guest =
            server.bearer(enter_lobby(&server, name, None).json()["token"].as_str().unwrap());
        let players =
            call(&guest, "POST", "/v1/lobby/join", json!({"lobby": 1})).json()["players"].take();
        (
            guest,
            players.as_array().unwrap().iter().map(|it| it["name"].to_string()).collect::<Vec<_>>(),
        )
    };
    let [(first, _), _, (_, mut names)] =
        ["Fifteen letters", "FIFTEEN LETTERS", "Fifteen letters"].map(join);
    names.sort();
    assert_eq!(names, [r#""FIFTEEN LETTER2""#, r#""Fifteen letter3""#, r#""Fifteen letters""#]);

    call(&first, "DELETE", "/v1/sessions", Value::Null);
    assert!(join("Fifteen letters").1.contains(&r#""Fifteen letters""#.into()));
}

#[test]
fn a_player_changes_their_name_and_password_and_deletes_their_profile() {
    let server = Server::start();
    let (ada, gamer) = (profile(&server, "Ada"), Gamer::join(&server, "x"));
    gamer.sign_in(&ada);
    let name_becomes =
        |name: &str| eventually(|| (gamer.line(&server)["name"] == name).then_some(()));

    call(&ada, "PUT", "/api/me/name", json!({"name": "Server"})).is_refused(400, "could pass");
    assert_eq!(call(&ada, "PUT", "/api/me/name", json!({"name": "Lovelace"})).status, 204);
    name_becomes("Lovelace");
    assert_eq!(enter_lobby(&server, "Ada", None).status, 200);

    let change =
        |current| call(&ada, "PUT", "/api/me/password", json!({"current": current, "new": "new"}));
    change("guess").is_refused(403, "wrong");
    let anew = server.nobody().with("cookie", change(PASSWORD).cookie());
    assert_eq!([whose(&ada), whose(&anew)], [Value::Null, "Lovelace".into()]);
    assert!(anew.page("/api/me/export").text().contains("Lovelace"));

    assert_eq!(call(&anew, "POST", "/api/me/delete", json!({"password": "new"})).status, 204);
    gamer.hears("no longer signed in");
    assert_eq!(server.root().get("/visits?search=lovelace")["visits"][0]["address"], "127.0.0.1");
    assert_eq!(enter_lobby(&server, "Lovelace", None).status, 200);
}

#[test]
fn passwords_and_cookies_stay_off_plain_http_and_away_from_other_sites() {
    let server = Server::behind_a_proxy("");
    let ada = profile(&server, "Ada");
    let from_afar = |caller: Caller| {
        caller.with("x-forwarded-for", "203.0.113.9").with("x-forwarded-proto", "http")
    };

    for path in ["/api/sign-in", "/api/profiles", "/api/code"] {
        call(&from_afar(ada.clone()), "POST", path, json!({"login": "a", "password": "b"}))
            .is_refused(403, "plain HTTP");
    }
    assert_eq!(from_afar(server.nobody()).page("/api/me").json()["confidential"], false);
    let cookie = sign_in(&server, "ada", PASSWORD, None).header("set-cookie").to_owned();
    assert!(
        ["HttpOnly", "SameSite=Strict", "Path=/api"].iter().all(|it| cookie.contains(it)),
        "{cookie}"
    );
    assert_eq!(call(&ada, "POST", "/api/sign-out", json!({})).status, 204);
    call(&ada, "POST", "/api/code", json!({})).is_refused(401, "sign in");
}

#[test]
fn a_linked_profile_has_its_accounts_role_in_the_game_for_as_long_as_the_link_lasts() {
    let server = Server::start();
    let (owner, _) = (server.person("Oz", "owner"), server.person("Mo", "moderator"));
    let [own, moderators] = [0, 1].map(|it| {
        format!("/accounts/{}", owner.get("/accounts")["accounts"][it]["id"].as_str().unwrap())
    });
    owner.api("PATCH", &moderators, json!({"player": "Maureen"})).is_refused(400, "nobody owns");
    let (browser, gamer) = (profile(&server, "Maureen"), Gamer::join(&server, "Maureen"));
    assert_eq!(owner.ok("PATCH", &moderators, json!({"player": "maureen"}))["player"], "Maureen");
    owner.api("PATCH", &own, json!({"player": "Maureen"})).is_refused(409, "another account");

    gamer.say("!cancel");
    gamer.hears("Only a moderator");
    gamer.sign_in(&browser);
    gamer.say("!cancel");
    gamer.hears("no match is warming up");

    owner.ok("PATCH", &moderators, json!({"role": "viewer"}));
    gamer.say("!cancel");
    gamer.hears("Only a moderator");
    assert_eq!(owner.ok("PATCH", &moderators, json!({"player": ""}))["player"], Value::Null);
}

#[test]
fn an_owner_finds_a_profile_by_name_and_resets_it() {
    let server = Server::start();
    let (root, browser) = (server.root(), profile(&server, "Rude"));
    let found = root.get("/profiles?search=RUDE")["profiles"].take();
    assert_eq!((found[0]["name"].clone(), found.as_array().unwrap().len()), ("Rude".into(), 1));
    let (id, reset) = (&found[0]["id"], format!("/profiles/{}/reset", found[0]["id"]));

    root.api("POST", &reset, json!({})).is_refused(400, "choose what");
    let password = root.ok(
        "POST",
        &reset,
        json!({"password": true, "name": true, "ratings": true}),
    )["password"]
        .take();

    assert_eq!(whose(&browser), Value::Null);
    sign_in(&server, "rude", PASSWORD, None).is_refused(401, "wrong");
    assert_eq!(
        sign_in(&server, "rude", password.as_str().unwrap(), None).json()["name"],
        format!("Player {id}")
    );
    assert!(!root.get("/audit").to_string().contains(password.as_str().unwrap()));
}

#[test]
fn a_new_password_signs_its_profile_out_of_the_game() {
    let server = Server::start();
    let (browser, thief) = (profile(&server, "Ada"), Gamer::join(&server, "Eve"));
    thief.sign_in(&browser);
    let id = browser.page("/api/me").json()["profile_id"].take();

    server.root().ok("POST", &format!("/profiles/{id}/reset"), json!({"password": true}));

    thief.hears("no longer signed in");
}

#[test]
fn a_banned_profile_is_signed_out_of_the_game_and_cannot_sign_in() {
    let server = Server::start();
    let (browser, gamer) = (profile(&server, "Eve"), Gamer::join(&server, "Eve"));
    let spare = code(&browser);
    gamer.sign_in(&browser);
    let id = browser.page("/api/me").json()["profile_id"].take();

    server.root().ok("POST", "/profile-bans", json!({"profile_id": id, "reason": "cheating"}));

    gamer.hears("no longer signed in");
    gamer.say(&format!("!login {spare}"));
    gamer.hears("That profile is banned");
    sign_in(&server, "eve", PASSWORD, None).is_refused(403, "cheating");
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn postgres_nodes_share_names_and_codes() {
    let flags = format!("--database {}", new_postgres_database());
    let [holder, other] = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    let gamer = Gamer::join(&holder, "Ada");

    let ada = profile(&other, "Ada");

    gamer.hears("The name Ada has an owner");
    gamer.sign_in(&ada);
    assert_eq!(other.root().get("/profiles?search=ada")["profiles"][0]["name"], "Ada");
    eventually(|| {
        (other.root().get("/visits?search=ADA")["visits"][0]["profile_id"] == 1).then_some(())
    });
    gamer.say("!report nothing");
    eventually(|| {
        (other.root().get("/reports?search=NOTH")["reports"][0]["reporter"] == "Ada").then_some(())
    });
    other.root().ok("PATCH", "/reports/1", json!({"closed": true}));
    other.root().ok("PATCH", "/reports/1", json!({"closed": false}));
}
