//! The pages, the metrics and bans.

use std::time::Duration;

use gamespy_client::legacy_list;

use super::*;

const HOSTILE: &str = "<img src=x onerror=alert(1)>";

#[test]
fn the_public_page_shows_hosts_as_text_and_tells_how_to_connect() {
    let (server, address) = start("");
    assert!(server.nobody().page("/").text().contains("Nobody is hosting right now"));
    let _host = list(
        address,
        &park().with("hostname", format!("\x1b{HOSTILE}")).with_players(&["<b>Al", "Bo"]),
    );

    let page = eventually(|| {
        Some(server.nobody().page("/").text()).filter(|page| page.contains("Harbour"))
    });
    for expected in [
        "GameSpy&#39;s test game",
        ">&#60;img src=x",
        "&#60;b&#62;Al",
        "2 of 8",
        &format!("{address}  gmtest.available.gamespy.com"),
    ] {
        assert!(page.contains(expected), "{expected} in {page}");
    }
    assert!(!page.contains(HOSTILE) && !page.contains(&HOSTS_HOME.to_string()));

    let lines = server.nobody().page("/gamespy/hosts?game=Battlefield+2");
    assert!(lines.text().contains("battlefield2.ms14.gamespy.com"));
    let unknown = server.nobody().page("/gamespy/hosts?game=%3Cb%3Epong");
    assert_eq!(
        (unknown.status, unknown.header("content-type")),
        (404, "text/plain; charset=utf-8")
    );
    assert_eq!(server.root().page("/gamespy/feed").status, 404);
}

#[test]
fn operators_see_hosts_negotiations_and_unknown_games_and_viewers_no_address() {
    let (server, address) = start("");
    let (_owner, viewer) = (server.person("Ada", "owner"), server.person("Vic", "viewer"));
    let mut host = list(address, &park());
    join(address, &mut host);
    assert_eq!(
        Host::list(HOSTS_HOME, address, KEY, &Report::of("karts")).unwrap_err().to_string(),
        "Unknown game"
    );

    let now = server.root().get("/gamespy?search=127.0.0.11");
    assert_eq!(
        [&now["hosts"][0]["name"], &now["hosts"][0]["address"]],
        [&json!("Park"), &json!(host.address().unwrap())]
    );
    let negotiation =
        ["game", "joiner", "host", "route", "outcome"].map(|field| &now["negotiations"][0][field]);
    assert_eq!(negotiation, ["gmtest", "127.0.0.12", "127.0.0.11", "direct", "connected"]);
    assert_eq!(now["unknown_games"][0]["name"], "karts");

    let seen = viewer.get("/gamespy?search=PARK");
    assert!(seen["hosts"][0]["name"] == "Park" && !seen.to_string().contains("127."), "{seen}");
    assert_eq!(viewer.get("/gamespy?search=127.0.0.11")["hosts"], json!([]));
    let metrics = server.root().page("/metrics").text();
    for line in
        ["hosts{game=\"gmtest\"} 1", "refusals_total{reason=\"unknown_game\"} 1", "lists_total 1"]
    {
        assert!(metrics.contains(&format!("rejoin_gamespy_{line}\n")), "{metrics}");
    }
}

#[test]
fn a_ban_unlists_a_host_closes_its_relay_and_shuts_its_address_out() {
    let (server, address) = start("--gamespy-relay always");
    let mut host = list(address, &park());
    let (player, _) = join(address, &mut host);
    assert!(server.root().page("/metrics").text().contains("rejoin_lobby_relays 2\n"));
    let mut browser = watch(address, "");

    server.root().ok("POST", "/bans", json!({"subject": HOSTS_HOME}));
    assert_eq!(browser.reply.message().unwrap(), Message::Gone(host.address().unwrap()));
    eventually(|| server.root().page("/metrics").text().find("rejoin_lobby_relays 0\n"));

    // The server reads these two in order, so the second one's answer shows that the first got none.
    let banned = socket(HOSTS_HOME).unwrap();
    [&banned, &player]
        .iter()
        .for_each(|it| drop(it.send_to(b"\x09\0\0\0\0gmtest\0", (address, 27900))));
    while receive(&player).unwrap().1.port() != 27900 {}
    banned.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
    assert!(receive(&banned).is_err());

    server.root().ok(
        "POST",
        "/bans",
        json!({"subject": browser.reply.own_address, "reason": "Spam"}),
    );
    assert!(browser.reply.message().is_err_and(|why| why.to_string().contains("failed to fill")));
    assert_eq!(
        Browser::open(address, &Wish::ALL).unwrap_err().to_string(),
        "Query Error: Your address is banned. Spam"
    );
    assert!(legacy_list(address, "gmtest", None, r"\list\cmp").is_err());
}
