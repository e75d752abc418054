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
    assert_eq!(server.root().get("/audit")["entries"][1]["detail"], "thug: Rude (profile 1) again");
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
