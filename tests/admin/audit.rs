//! The audit log says what was done to whom, and a reason stays as it was written.

use std::io::Read;

use crate::program::Folder;
use crate::server::*;

const REASON: &str = "needs version 2.11.0.4,  not 2.9.0.1 or a::b";

fn newest(root: &Caller) -> Value {
    root.get("/audit")["entries"][0].take()
}

#[test]
fn a_reason_reaches_the_player_the_ban_list_and_the_log_word_for_word() {
    let server = Server::behind_a_proxy("");
    let root = server.root();
    let eve = server.player_from("203.0.113.7", "default", "Eve", "hi");
    root.console("default", &format!("kickid 0 {REASON}"));
    assert!(last_words(eve).contains(REASON));
    assert_eq!(newest(&root)["address"], Value::Null);

    let eve = server.player_from("203.0.113.7", "default", "Eve", "hi");
    let terms = json!({"subject": "203.0.113.7", "seconds": 5400, "reason": REASON});
    let id = root.ok("POST", "/bans", terms)["id"].take();

    assert!(last_words(eve).contains(REASON));
    let guest = server.nobody().with("x-forwarded-for", "203.0.113.7");
    guest
        .send("POST", "/v1/sessions", br#"{"title": "thug", "name": "Eve"}"#)
        .is_refused(403, REASON);
    let (entry, id) = (newest(&root), id.as_str().unwrap());
    assert_eq!(entry["detail"], format!("203.0.113.7 for 1 hour 30 minutes: {REASON}"));
    assert_eq!(
        json!([entry["address"], entry["link"]]),
        json!(["203.0.113.7", format!("#/bans/{id}")])
    );
    assert_eq!(root.get(&format!("/bans?search={id}"))["bans"][0]["reason"], REASON);
}

#[test]
fn an_address_in_a_reason_reaches_no_other_player_and_no_demo() {
    let server = Server::behind_a_proxy("");
    let root = server.root();
    root.ok("POST", "/sessions", json!({"name": "taped", "port": 0, "record": true}));
    let eve = server.player_from("203.0.113.7", "taped", "Eve", "hi");
    let _bob = server.player_from("203.0.113.8", "taped", "Bob", "hello there");
    eventually(|| root.frame("taped").to_string().contains("hello there").then_some(()));

    root.console("taped", "kickid 0 you flood 203.0.113.8 from 198.51.100.9");

    assert!(last_words(eve).contains("you flood [address] from 198.51.100.9"));
    root.ok("POST", "/sessions/taped/stop", Value::Null);
    let (demo, replay) = eventually(|| {
        let id = root.get("/matches")["matches"].get(0)?["id"].clone();
        let demo = root.page(&format!("/admin/api/matches/{id}/demo")).body;
        let replay = bv2_game::demo::replay(&demo[..], |_, _| {}).ok().filter(|it| !it.cut_off)?;
        Some((demo, replay))
    });
    assert_eq!(replay.diverged_by, None);
    let mut records = Vec::new();
    let header = b"rejoin demo\n\x01\x00".len();
    flate2::read::ZlibDecoder::new(&demo[header..]).read_to_end(&mut records).unwrap();
    let records = String::from_utf8_lossy(&records);
    assert!(records.contains("hello there") && !records.contains("198.51.100.9"));
}

#[test]
fn a_banned_newcomer_is_told_the_reason_without_anybody_s_address() {
    let server = Server::behind_a_proxy("");
    let ban = |ban| server.root().ok("POST", "/bans", ban);
    ban(json!({"subject": "203.0.113.8"}));
    ban(json!({"subject": "198.51.100.0/24"}));
    ban(json!({"subject": "203.0.113.7", "reason": "2.11.0.4 from 203.0.113.8 and 198.51.100.7"}));

    let refused = server.socket_from("203.0.113.7", "default");

    assert!(last_words(refused).contains("2.11.0.4 from [address] and [address]"));
}

#[test]
fn addresses_leave_the_log_when_they_expire_and_the_rest_stays() {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--keep-addresses-days 0 --data {}", data.path().display());
    let server = Server::start_in(Folder::new(), &flags);
    let ban = json!({"subject": "203.0.113.7", "reason": "version 2.11.0.4 as 198.51.100.9"});
    server.root().ok("POST", "/bans", ban);
    let at = newest(&server.root())["at"].as_i64().unwrap();
    drop(server);
    eventually(|| (bv2_control::now() > at).then_some(()));

    let server = Server::start_in(Folder::new(), &flags);

    let lasting = "[address] for ever: version 2.11.0.4 as [address]";
    let entry = eventually(|| Some(newest(&server.root())).filter(|it| it["detail"] == lasting));
    assert_eq!(entry["address"], Value::Null);
    assert_eq!(server.root().get("/audit?search=198.51")["entries"], json!([]));
}

#[test]
fn a_change_of_role_names_both_roles_and_can_be_searched_for() {
    let server = Server::start();
    let root = server.root();
    root.ok("POST", "/accounts", json!({"name": "Ada", "role": "owner"}));
    let mo = root.ok("POST", "/accounts", json!({"name": "Mo", "role": "viewer"}));
    root.ok(
        "PATCH",
        &format!("/accounts/{}", mo["id"].as_str().unwrap()),
        json!({"role": "moderator"}),
    );

    let found = root.get("/audit?search=mo,")["entries"].take();
    let details = found.as_array().unwrap().iter().map(|entry| &entry["detail"]);
    assert_eq!(Vec::from_iter(details), ["Mo, from viewer to moderator", "Mo, as viewer"]);
    root.api("GET", &format!("/audit?search={}", "x".repeat(501)), Value::Null)
        .is_refused(400, "500 characters");
}
