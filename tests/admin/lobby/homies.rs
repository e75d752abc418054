use super::*;

impl Player {
    /// Changes one of the player's lists, and returns what the route answers.
    #[track_caller]
    fn list(&self, method: &str, list: &str, other: &Player) -> Value {
        self.ok(method, &format!("/{list}/{}", other.session["profile_id"]), json!({}))
    }

    /// Polls past all that has come so far.
    fn pass_events(&self) {
        self.get(&format!("/events?wait=0&after={}", self.get("/events?wait=0")["next"]));
    }

    /// All that the session has had on homies, in short.
    fn news(&self) -> Vec<String> {
        let events = self.get("/events?wait=0");
        let news = events["events"].as_array().unwrap().iter().filter_map(|event| {
            let words = ["type", "name", "status"].map(|key| event[key].as_str());
            let words = Vec::from_iter(words.into_iter().flatten()).join(" ");
            (!words.starts_with("player_")).then_some(words)
        });
        news.collect()
    }
}

fn contact(player: &Player, name: &str) -> Value {
    json!([{"profile_id": player.session["profile_id"], "name": name}])
}

/// `one` and `other` may be two nodes of a cluster.
fn a_homie_is_followed_only_with_consent(one: &Server, other: &Server) {
    let (fan, star) = (racer(one, "Fan"), racer(other, "Star"));
    let accept = format!("/followers/{}", fan.session["profile_id"]);
    star.call("PUT", &accept, json!({})).is_refused(404, "has not asked");
    for _ in 0..2 {
        assert_eq!(fan.list("PUT", "homies", &star), json!({"homies": []}));
    }
    star.host();
    assert_eq!(fan.get("/followers")["asked"], contact(&star, "Star"));
    assert_eq!(star.news(), ["homie_request Fan"]);

    let star = racer(other, "Star");
    assert_eq!(star.news(), ["homie_request Fan"], "it comes again until it is answered");
    assert_eq!(star.get("/profile")["followers"][0]["requests"], json!([1]));
    assert_eq!(star.list("DELETE", "followers", &fan)["requests"], json!([]));
    assert_eq!(fan.news(), [""; 0]);

    fan.list("PUT", "homies", &star);
    assert_eq!(star.list("PUT", "followers", &fan)["followers"], contact(&fan, "Fan"));
    assert_eq!(star.get("/homies"), json!({"homies": []}));
    star.list("DELETE", "followers", &fan);
    star.host();
    assert_eq!(
        fan.news(),
        ["homie_status Star chatting", "homie_status Star offline", "homie_removed"]
    );

    fan.list("PUT", "homies", &star);
    assert_eq!(star.list("PUT", "homies", &fan)["homies"][0]["status"], "chatting");
    assert_eq!(fan.get("/homies")["homies"][0]["status"], "hosting", "each has asked the other");
    star.list("PUT", "blocks", &fan);
    assert_eq!([fan.get("/homies"), star.get("/homies")], [0; 2].map(|_| json!({"homies": []})));
}

#[test]
fn consent_on_sqlite() {
    let server = with_title(KARTS, "");
    a_homie_is_followed_only_with_consent(&server, &server);
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn consent_across_two_nodes_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    a_homie_is_followed_only_with_consent(&with_title(KARTS, &flags), &with_title(KARTS, &flags));
}

#[test]
fn thug_accepts_at_once_but_tells_the_player_even_if_they_were_away() {
    let server = Server::start();
    let [early, late, star] = ["Early", "Late", "Star"].map(|name| member(&server, name));
    assert_eq!(early.list("PUT", "homies", &star)["homies"][0]["status"], "chatting");
    assert_eq!(star.news(), ["new_follower Early"]);
    star.pass_events();
    star.ok("DELETE", "/sessions", Value::Null);
    late.list("PUT", "homies", &star);

    assert_eq!(member(&server, "Star").news(), ["new_follower Late"]);
    let star = member(&server, "Star");
    late.list("PUT", "homies", &star);
    assert_eq!(star.news(), ["new_follower Late"], "no poll has passed it yet");
    star.pass_events();
    let star = member(&server, "Star");
    assert_eq!(star.news(), [""; 0]);
    late.post("/profile/delete", json!({"password": "x"}));
    assert_eq!(star.get("/followers")["followers"], contact(&early, "Early"));
}

#[test]
fn a_block_ends_a_following_in_every_title_until_it_is_lifted() {
    let server = with_title(KARTS, "");
    let (stalker, star) = (member(&server, "Stalker"), member(&server, "Star"));
    stalker.list("PUT", "homies", &star);

    let blocked = racer(&server, "Star").list("PUT", "blocks", &stalker)["blocked"].clone();
    assert_eq!(blocked, contact(&stalker, "#1"));
    star.host();
    assert_eq!(stalker.news().last().unwrap(), "homie_removed");
    for stalker in [member(&server, "Stalker"), racer(&server, "Stalker")] {
        assert_eq!(stalker.get("/homies"), json!({"homies": []}));
        stalker.call("PUT", "/homies/2", json!({})).is_refused(403, "takes no request");
    }
    star.call("PUT", "/homies/1", json!({})).is_refused(409, "unblock them first");
    star.call("PUT", "/blocks/2", json!({})).is_refused(400, "yourself");
    star.call("PUT", "/blocks/99", json!({})).is_refused(404, "no such profile");
    assert_eq!(star.get("/profile")["blocked"], json!([1]));

    star.list("DELETE", "blocks", &stalker);
    let homies = member(&server, "Stalker").list("PUT", "homies", &star);
    assert_eq!(homies["homies"][0]["status"], "hosting");
}

#[test]
fn requests_count_towards_the_limit_on_homies() {
    let server = with_title(&format!("max_homies = 1\n{KARTS}"), "");
    let [fan, first, second] = ["Fan", "First", "Second"].map(|name| racer(&server, name));
    fan.list("PUT", "homies", &first);
    fan.call("PUT", "/homies/3", json!({})).is_refused(409, "the limit");
    fan.list("DELETE", "homies", &first);
    fan.list("PUT", "homies", &second);
    assert_eq!(first.get("/followers")["requests"], json!([]));
}

#[test]
fn a_follower_whose_event_was_dropped_is_announced_at_the_next_sign_in() {
    let server = Server::start();
    let [fan, star] = ["Fan", "Star"].map(|name| member(&server, name));
    fan.list("PUT", "homies", &star);
    for _ in 0..255 {
        server.root().ok("POST", "/titles/thug/chat", json!({"lobby": 1, "text": "noise"}));
    }
    assert_eq!(star.news()[0], "resync");
    star.pass_events();
    assert_eq!(member(&server, "Star").news(), ["new_follower Fan"]);
}

#[test]
fn adding_a_homie_again_grants_their_waiting_request() {
    let server = with_title(KARTS, "");
    let [ada, bob] = ["Ada", "Bob"].map(|name| racer(&server, name));
    bob.list("PUT", "homies", &ada);
    ada.list("PUT", "followers", &bob);
    ada.list("PUT", "homies", &bob);

    bob.list("PUT", "homies", &ada);
    assert_eq!(ada.get("/homies")["homies"][0]["name"], "Bob");
    assert_eq!(bob.get("/followers")["requests"], json!([]));
}
