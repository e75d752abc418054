//! A ban keeps out, and drops, everybody whom it names.

use crate::server::*;

fn subjects(page: &Value) -> Vec<&str> {
    page["bans"].as_array().unwrap().iter().map(|ban| ban["subject"].as_str().unwrap()).collect()
}

fn person(root: &Caller) -> Value {
    let players = root.get("/sessions/default/players")["players"].clone();
    players.as_array().unwrap().iter().find(|player| player["is_bot"] == false).unwrap().clone()
}

fn first_player(root: &Caller) -> String {
    format!("/sessions/default/players/{}", person(root)["id"])
}

#[test]
fn every_way_to_ban_drops_the_whole_household_from_every_session_with_the_reason() {
    let server = Server::behind_a_proxy("");
    let root = server.root();
    root.ok("POST", "/sessions", json!({"name": "other", "port": 0}));
    let ways: [&dyn Fn(); 5] = [
        &|| drop(root.console("default", "banip 2001:db8:9::1 wall hacks")),
        &|| drop(root.console("default", &format!("banid {} wall hacks", person(&root)["slot"]))),
        &|| {
            drop(root.ok(
                "POST",
                &first_player(&root),
                json!({"action": "ban", "reason": "wall hacks"}),
            ))
        },
        &|| {
            drop(root.ok(
                "POST",
                "/bans",
                json!({"subject": "[2001:DB8:9::1]", "reason": "wall hacks"}),
            ))
        },
        &|| {
            drop(root.ok(
                "POST",
                "/bans",
                json!({"subject": "2001:db8:9::1/128", "reason": "wall hacks"}),
            ))
        },
    ];
    for ban in ways {
        let eve = server.player_from("[2001:db8:9::1]", "default", "Eve", "hi");
        let twin = server.player_from("2001:db8:9::2", "other", "Twin", "hi");
        let (lurker, _) = server.connection_from("2001:db8:9::3", "other");
        let guest = server.nobody().with("x-forwarded-for", "2001:db8:9::4");
        let session =
            guest.send("POST", "/v1/sessions", br#"{"title": "thug", "name": "Eve"}"#).json();

        ban();

        assert!(last_words(eve).contains("wall hacks") && last_words(twin).contains("wall hacks"));
        last_words(lurker);
        let lobbies = server.bearer(session["token"].as_str().unwrap()).page("/v1/lobbies");
        assert_eq!(lobbies.json()["error"], "banned");
        let bans = root.get("/bans");
        assert_eq!(subjects(&bans), ["2001:db8:9::/64"]);
        root.ok(
            "DELETE",
            &format!("/bans/{}", bans["bans"][0]["id"].as_str().unwrap()),
            Value::Null,
        );
    }
}

#[test]
fn a_ban_on_a_network_card_drops_its_player() {
    let server = Server::start();
    let eve = server.player("default", "Eve", "hi");
    server.root().console("default", "banmac 02:00:5E:10:00:01 spam");
    assert!(last_words(eve).contains("spam"));
}

#[test]
fn leaving_just_before_the_click_dodges_no_ban() {
    let mut server = Server::behind_a_proxy("");
    let eve = server.player_from("203.0.113.7", "default", "Eve", "hi");
    let row = first_player(&server.root());
    drop(eve);
    server.program.logged("Eve left");
    let again = server.player_from("203.0.113.7", "default", "Not Eve", "hi");

    server.root().ok("POST", &row, json!({"action": "ban"}));

    last_words(again);
    assert_eq!(server.root().get("/bans")["bans"][0]["name"], "Eve");
}

#[test]
fn a_line_of_chat_leads_to_its_author_and_to_nobody_else() {
    let mut server = Server::behind_a_proxy("");
    let root = server.root();
    let author_of = |words: &str| {
        let line = eventually(|| {
            let lines = root.frame("default")["lines"].take();
            lines.as_array()?.iter().find(|line| line["text"].to_string().contains(words)).cloned()
        });
        format!(
            "/sessions/default/players/{}?joined_ms={}",
            line["author"]["id"], line["author"]["joined_ms"]
        )
    };
    drop(server.player_from("203.0.113.7", "default", "Eve", "before the restart"));
    server.program.logged("Eve left");
    let eve = author_of("before the restart");
    root.ok("POST", "/sessions/default/restart", Value::Null);
    drop(server.player_from("203.0.113.8", "default", "Eve", "and after it"));

    root.api("POST", &eve, json!({"action": "ban"}));
    assert!(!subjects(&root.get("/bans")).contains(&"203.0.113.8"));

    root.ok("POST", &author_of("and after it"), json!({"action": "ban"}));
    assert_eq!(subjects(&root.get("/bans"))[0], "203.0.113.8");
}

#[test]
fn a_kicked_player_is_told_why() {
    let server = Server::start();
    let (eve, root) = (server.player("default", "Eve", "hi"), server.root());
    root.ok("POST", "/bans", json!({"subject": "192.0.2.1"}));
    root.ok(
        "POST",
        &first_player(&root),
        json!({"action": "kick", "reason": "cool off, 192.0.2.1"}),
    );
    let heard = last_words(eve);
    assert!(heard.contains("cool off") && !heard.contains("192.0.2.1"));
}

#[test]
fn a_huge_range_is_asked_about_and_a_short_ban_replaces_no_longer_one() {
    let server = Server::start();
    let (root, ban) = (server.root(), |ban| server.root().api("POST", "/bans", ban));
    for subject in ["10.0.0.0/8", "0.0.0.0/0", "::ffff:10.0.0.0/104", "2001::/16"] {
        assert_eq!(ban(json!({"subject": subject})).json()["error"], "huge_range");
    }
    let typed = json!({"line": "banip 10.0.0.0/8"});
    root.api("POST", "/sessions/default/console", typed).is_refused(409, "confirm");

    assert_eq!(ban(json!({"subject": "10.0.0.0/8", "confirm": true, "seconds": 60})).status, 201);
    root.console("default", "banip 10.0.0.0/8 confirm");
    ban(json!({"subject": "10.0.0.0/8", "confirm": true, "seconds": 60}))
        .is_refused(409, "longer ban");
    let bans = root.get("/bans");
    assert_eq!((&bans["total"], &bans["bans"][0]["expires_at"]), (&json!(1), &Value::Null));
}

#[test]
fn bans_come_in_pages_and_are_searched_on_the_server() {
    let server = Server::start();
    let root = server.root();
    for (subject, reason) in [("192.0.2.1", "Spam"), ("198.51.100.0/24", ""), ("192.0.2.3", "spam")]
    {
        root.ok("POST", "/bans", json!({"subject": subject, "reason": reason}));
    }

    let first = root.get("/bans?limit=2");
    assert_eq!(subjects(&first), ["192.0.2.3", "198.51.100.0/24"]);
    let last = root.get(&format!("/bans?limit=2&before={}", first["next"].as_str().unwrap()));
    assert_eq!((subjects(&last), &last["next"]), (vec!["192.0.2.1"], &Value::Null));
    assert_eq!(subjects(&root.get("/bans?search=SPAM")), ["192.0.2.3", "192.0.2.1"]);
    assert_eq!(subjects(&root.get("/bans?search=198.51.100.77")), ["198.51.100.0/24"]);
}
