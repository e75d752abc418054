//! Tony Hawk's Underground for the PS2, from its message of the day to a rating.

use std::io::{Read, Write};

use super::*;

const NEW_JERSEY: i32 = -154_656_044;
const LOBBY: &str = "#GPG!439";

struct Skater {
    name: &'static str,
    presence: Presence,
    stats: Stats,
}

impl Skater {
    fn new(address: Ipv4Addr, name: &'static str) -> Self {
        let presence = Presence::register(address, &Account::skater(name)).unwrap();
        Self { name, presence, stats: Stats::open(address, THUG).unwrap() }
    }

    /// Asks for the thirteen records, which must come at once.
    fn record(&mut self) -> Vec<String> {
        for index in 0..13 {
            let keys: &[&str] = if index == 0 { &["Rating"] } else { &["HighScore", "HighCombo"] };
            self.stats.ask_for([self.presence.profile, 2, index], keys).unwrap();
        }
        assert_eq!(self.stats.receive().unwrap(), 13);
        (0..13).map(|_| self.stats.data().unwrap().unwrap()).collect()
    }

    fn rating(&mut self) -> String {
        self.record().remove(0).replace(r"\Rating\", "")
    }

    /// Writes the pairs by which the `host` reports this skater.
    fn row(&self, host: &Self, row: u8, points: u32) -> String {
        let (name, profile, proof) =
            (self.name, self.presence.profile, host.stats.response(&format!("{}-900", self.name)));
        format!(
            r"\player_{row}\{name}\pid_{row}\{profile}\auth_{row}\{proof}\score_{row}\{points}\combo_{row}\{points}"
        )
    }

    /// Hosts a match in which they score and the `loser` stands still.
    fn beat(&mut self, loser: &Self, number: i32, points: u32, more: &str) {
        let rows = self.row(self, 0, points) + &loser.row(self, 1, 0);
        self.stats
            .report(
                number,
                &format!(r"{more}\mapcrc\{NEW_JERSEY}\gametype\Trick Attack\highscore\0{rows}"),
            )
            .unwrap();
    }
}

/// Asks as the SDK does, and returns the answer's head and body.
fn fetch(server: std::net::SocketAddr, host: &str, path: &str) -> (String, String) {
    let (mut stream, mut answer) = (std::net::TcpStream::connect(server).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nUser-Agent: GameSpyHTTP/1.0\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer.split_once("\r\n\r\n").map(|(head, body)| (head.into(), body.into())).unwrap()
}

#[test]
fn the_games_http_requests_are_answered_by_host_name_on_both_ports() {
    let (mut server, _) = start("--gamespy-web-port 0");
    let games_port = server.program.address_of("GameSpy message of the day");
    server.root().ok("PUT", "/titles/thps4/motd", json!({"text": "Go skate."}));
    for port in [server.http, games_port] {
        for (host, path, expected) in [
            ("WWW.thugonline.com", "/motd.txt", "-1353536432 0 Welcome back.\n"),
            (
                "motd.gamespy.com",
                "/motd/vercheck.asp?productid=10160&uniqueid=secret",
                r"\newver\0",
            ),
            (
                "motd.gamespy.com",
                "/motd/motd.asp?userid=0&productid=10160&gamename=%ff",
                "Welcome back.",
            ),
            ("motd.gamespy.com", "/motd/motd.asp?gamename=thps4ps2", "Go skate."),
            ("gamestats.gamespy.com", "/thug/hs_at.txt", ""),
        ] {
            let (head, body) = fetch(port, host, path);
            assert!(
                head.contains(" 200 ") && head.contains(&format!("Content-Length: {}", body.len())),
                "{head}"
            );
            assert_eq!(body, expected);
        }
        assert!(fetch(port, "example.org", "/motd.txt").0.contains(" 404 "));
    }

    assert!(fetch(games_port, "127.0.0.1", "/admin").0.contains(" 404 "));
    assert!(
        fetch(games_port, "www.thugonline.com", "/parks/1.prk?uniqueid=secret").0.contains(" 404 ")
    );
    let unknown = server.root().get("/gamespy")["unknown_games"].clone();
    assert_eq!(
        json!([unknown[0]["name"], unknown[1]]),
        json!(["http://www.thugonline.com/parks/1.prk", null])
    );
}

#[test]
fn two_skaters_go_from_new_profiles_to_a_rating_on_the_public_page() {
    let (server, address) = start("");
    let [mut tony, mut bob] = ["Tony", "Bob"].map(|name| Skater::new(address, name));
    let blank = tony.record();
    assert_eq!((&*blank[0], &*blank[12]), (r"\Rating\0", r"\HighScore\0\HighCombo\0"));

    let mut chat = chatter(address, THUG, "a1_Birdman", tony.presence.profile);
    chat.join(LOBBY).unwrap();
    assert_eq!(
        bob.presence.exchange(r"\addbuddy\\newprofileid\1\reason\").unwrap().len(),
        1,
        "a status completes the addition"
    );
    tony.presence.until(r"\bm\2\f\2\").unwrap();
    assert_eq!(tony.presence.exchange(r"\authadd\\fromprofileid\2\sig\x").unwrap(), NOTHING);
    tony.presence
        .exchange(r"\status\2\statstring\Hosting\locstring\1:2:5150:Park (Newbies 1)")
        .unwrap();
    bob.presence.until("|s|1|ss|Hosting|ls|Park (Newbies 1)|").unwrap();
    chat.exchange(&format!("PART {LOBBY} :\r\nMODE a1_Birdman +q")).unwrap();

    tony.beat(&bob, -7, 100, "");

    assert_eq!(tony.record()[..2], [r"\Rating\210", r"\HighScore\100\HighCombo\100"]);
    assert_eq!(bob.rating(), "10");
    chat.exchange(&format!("MODE a1_Birdman -q\r\nJOIN {LOBBY}")).unwrap();
    assert!(
        chat.exchange(&format!(r"SETCKEY {LOBBY} a1_Birdman :\b_rating\2900")).unwrap()[0]
            .ends_with(r"\b_rating\210")
    );
    assert_eq!(server.nobody().page("/thug/ratings.txt").text(), "100:210:Birdman\n");
    eventually(|| {
        Some(server.nobody().page("/").text())
            .filter(|page| page.contains("Birdman") && page.contains("210"))
    });
    let scores = server.root().get("/titles/thug/matches")["matches"][0]["scores"].clone();
    assert_eq!(json!([scores[0]["name"], scores[1]["name"]]), json!(["Birdman", "Bob"]));
}

#[test]
fn a_match_counts_once_and_only_for_those_who_proved_it_and_are_there() {
    let (server, address) = start("");
    let [mut tony, mut bob, mut eve] =
        ["Tony", "Bob", "Eve"].map(|name| Skater::new(address, name));
    tony.beat(&bob, 1, 100, r"\highscore\1");
    tony.beat(&bob, 2, 100, r"\mapcrc\1");
    let for_another_host = tony.row(&tony, 0, 100) + &bob.row(&eve, 1, 0);
    tony.stats.report(3, &format!(r"\mapcrc\{NEW_JERSEY}{for_another_host}")).unwrap();
    eve.presence.send(r"\logout\").unwrap();
    assert!(eve.presence.message().is_err());
    eventually(|| server.root().get("/titles/thug")["players"][2].is_null().then_some(()));
    tony.beat(&eve, 4, 100, "");
    assert_eq!(tony.rating(), "0");

    (0..2).for_each(|_| tony.beat(&bob, 5, 100, ""));
    assert_eq!([tony.rating(), bob.rating()], ["210", "10"]);
}

#[test]
fn an_unpatched_match_has_the_caps_and_the_review_of_a_ported_one() {
    let title = include_str!("../../../crates/lobby/thug/thug.toml")
        .replace("per_pair = 60", "per_pair = 2");
    let (server, address) = start_in(Folder::new().with("thug.toml", title), "--title thug.toml");
    let [mut tony, mut bob] = ["Tony", "Bob"].map(|name| Skater::new(address, name));

    tony.beat(&bob, 1, 2_100_000_000, "");
    let held = server.root().get("/titles/thug/matches?standing=held")["matches"][0].clone();
    assert_eq!((&held["scores"][0]["score"], &*tony.rating()), (&json!(2_000_000_000), "0"));
    server.root().ok(
        "PUT",
        &format!("/titles/thug/matches/{}", held["id"]),
        json!({"standing": "counted"}),
    );

    (2..6).for_each(|number| tony.beat(&bob, number, 100, ""));
    assert_eq!([tony.rating(), bob.rating()], ["220", "20"]);
}

#[test]
fn a_ported_and_an_unpatched_skater_share_a_room_and_follow_each_other() {
    let (server, address) = start("--gamespy-join-homies");
    let post = |caller: &Caller, path: &str, body: Value| {
        caller.send("POST", &format!("/v1{path}"), body.to_string().as_bytes()).json()
    };
    let credentials = json!({"title": "thug", "name": "Zoë D", "login": "zoe", "password": "x"});
    post(&server.nobody(), "/profiles", credentials.clone());
    let ported =
        server.bearer(post(&server.nobody(), "/sessions", credentials)["token"].as_str().unwrap());
    let [mut tony, mut bob] = ["Tony", "Bob"].map(|name| Skater::new(address, name));
    let mut chat = chatter(address, THUG, "a2_Tony", tony.presence.profile);
    chat.join(LOBBY).unwrap();

    assert_eq!(
        post(&ported, "/lobby/join", json!({"lobby": 439}))["players"][1]["profile_id"],
        tony.presence.profile
    );
    post(&ported, "/lobby/chat", json!({"text": "ça va?"}));
    assert!(chat.until(":ça va?").unwrap().starts_with(":p1_Zoë_D!X1lsaFvqsX|1@"));
    chat.exchange(&format!("PRIVMSG {LOBBY} :très bien")).unwrap();
    assert_eq!(ported.page("/v1/events?after=1").json()["events"][0]["text"], "très bien");

    assert!(
        tony.presence.exchange(r"\addbuddy\\newprofileid\1").unwrap()[0]
            .contains("|s|4|ss|Chatting|ls|Newbies 1|")
    );
    assert_eq!(error_of(tony.presence.exchange(r"\bm\1\t\1\msg\hi")), 2307);
    assert_eq!(
        ported.send("PUT", "/v1/homies/2", b"{}").json()["homies"][0]["lobby_name"],
        "Newbies 1"
    );
    bob.presence.exchange(r"\addbuddy\\newprofileid\2").unwrap();
    tony.presence.exchange(r"\status\2\statstring\Hosting\locstring\1:2:5150:Park").unwrap();
    bob.presence.until("|s|2|ss|Hosting|ls|1:2:5150:Park|").unwrap();
}

#[test]
fn a_skater_whose_name_is_owned_or_in_use_gets_another_in_their_nick() {
    let (server, address) = start("");
    crate::gamer::profile(&server, "Ada");
    let sign_on = |nick| {
        let mut chat = Chat::encrypted(address, THUG).unwrap();
        chat.introduce(nick, 0).unwrap();
        let given = chat.until(" 001 ").unwrap().split(' ').nth(2).unwrap().to_owned();
        (chat, given.trim_end_matches(char::is_numeric).to_owned(), given.len() > nick.len())
    };

    let [fake, first, second] = ["a1_ADA", "a2_Marlo", "a3_Marlo"].map(sign_on);

    assert_eq!([&fake.1, &first.1, &second.1], ["a1_Guest", "a2_Marlo", "a3_Marlo"]);
    assert_eq!([first.2, second.2], [false, true]);
}
