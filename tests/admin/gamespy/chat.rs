//! Chat over real connections, and how it is moderated.

use std::io::Write;

use super::*;

const STAGING: &str = "#GSP!gmtest!MlNK4q4l1M";

fn irc(address: Ipv4Addr, nick: &str) -> Chat {
    let mut client = Chat::connect(address, 6667).unwrap();
    assert_eq!(client.exchange("CAP LS 302").unwrap(), [":s CAP * LS :"]);
    client.send(&format!("NICK {nick}\r\nUSER {nick} 0 * :Real Name")).unwrap();
    client.until(" 376 ").unwrap();
    client
}

#[test]
fn a_player_alone_is_told_their_address_and_keeps_only_a_profile_that_is_theirs() {
    let (_server, address) = start("");
    let [home, elsewhere] = [PLAYERS_HOME, HOSTS_HOME].map(|from| Way { from, to: address });
    let ada = Presence::register(home, &Account::of("Ada")).unwrap();
    let mut own = Chat::encrypted(home, GMTEST).unwrap();
    assert_eq!(own.exchange("USRIP").unwrap(), [":s 302 * :=+@127.0.0.12"]);
    let _own = own.sign_on("Ada", ada.profile).unwrap();

    let mut forger = Chat::encrypted(elsewhere, GMTEST).unwrap();
    forger.introduce("ADA", ada.profile).unwrap();
    assert!(forger.line().unwrap().starts_with(":s 433 * ADA "));
    assert!(forger.exchange("NICK #ada").unwrap()[0].starts_with(":s 432 * #ada "));
    forger.exchange("NICK Eve").unwrap();

    let seen = forger.exchange("WHO Ada\r\nWHOIS Eve").unwrap();
    assert_eq!(seen[0], ":s 352 Eve * X1lsaFvqsX|1 profile-1 s Ada H :0 Ada");
    assert_eq!(seen[2], ":s 311 Eve Eve X1lsaFvqsX|0 guest-3 * :Eve");
}

#[test]
fn an_unknown_game_and_a_line_that_is_too_long_are_told_why_they_are_closed() {
    let (server, address) = start("");
    let refusal = Chat::encrypted(address, ("riddle", "key")).unwrap_err().to_string();
    assert_eq!(refusal, "ERROR :this server has no key for that game");
    assert_eq!(server.root().get("/gamespy")["unknown_games"][0]["name"], "riddle");

    let mut ada = chatter(address, GMTEST, "Ada", 0);
    ada.send(&"x".repeat(5000)).unwrap();
    assert_eq!(ada.line().unwrap(), "ERROR :a message is longer than 1024 bytes");
}

#[test]
fn an_irc_client_joins_the_title_that_its_first_room_belongs_to() {
    let (_server, address) = start("");
    let (mut gamer, mut skater) =
        (chatter(address, GMTEST, "Ada", 0), chatter(address, THUG, "a5_Tony", 0));
    gamer.join("#GSP!gmtest").unwrap();
    skater.join("#GPG!439").unwrap();

    let mut namesake = irc(address, "Ada");
    let renamed = namesake.join("#gsp!GMTEST").unwrap().remove(0);
    assert!(renamed.starts_with(":Ada!") && renamed.ends_with("_Ada"), "{renamed}");
    namesake.send("PRIVMSG #GSP!gmtest :hello").unwrap();
    gamer.until("_Ada!X1lsaFvqsX|0@guest-4 PRIVMSG #GSP!gmtest :hello").unwrap();
    assert!(namesake.exchange("JOIN #GSP!thps5ps2").unwrap()[0].contains(" 403 "));

    let mut visitor = irc(address, "Visitor");
    assert!(visitor.join("#GPG!439").unwrap()[1].ends_with(" :a5_Tony Visitor"));
    skater.send("PRIVMSG #GPG!439 :welcome").unwrap();
    visitor.until("PRIVMSG #GPG!439 :welcome").unwrap();
    drop(visitor);
    skater.until(" QUIT ").unwrap();

    let mut chooser = Chat::connect(address, 6667).unwrap();
    chooser.send("PASS thps3").unwrap();
    assert!(
        chooser
            .sign_on("Bob", 0)
            .unwrap()
            .exchange("LIST")
            .unwrap()
            .contains(&":s 322 Bob #GPG!309 0 :Europe".into())
    );
}

#[test]
fn the_list_of_groups_counts_those_who_wait_in_each() {
    let (_server, address) = start("");
    let mut ada = chatter(address, GMTEST, "Ada", 0);
    ada.join("#GPG!1").unwrap();
    let waiting = |game| {
        let wish = Wish { game, fields: r"\numwaiting", options: Wish::GROUPS, ..Wish::ALL };
        Browser::open(address, &wish).unwrap().reply.column("numwaiting").concat()
    };
    assert_eq!([waiting("gmtest"), waiting("battlefield2")], ["1", "0"]);
    assert_eq!(["thps3ps2", "thps4ps2", "thps6ps2"].map(|game| waiting(game).len()), [9, 17, 16]);
}

#[test]
fn a_moderator_sees_speaks_mutes_kicks_and_bans_on_both_connections() {
    let (server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    befriend(&mut ada, &mut bob);
    let mut chat = chatter(address, GMTEST, "Rude", ada.profile);
    chat.join(STAGING).unwrap();
    chat.exchange(&format!("TOPIC {STAGING} :<i>mine\r\nPRIVMSG {STAGING} :boo")).unwrap();

    let title = server.person("owner", "owner").get("/titles/gamespy");
    let (room, line) = (&title["rooms"][0], &title["chat"][0]);
    assert_eq!(
        json!([room["topic"], line["room"], line["text"]]),
        json!(["<i>mine", room["name"], "boo"])
    );
    assert!(
        !title.to_string().contains("MlNK4q4l1M")
            && title["players"].as_array().unwrap().len() == 2,
        "{title}"
    );
    server.root().ok(
        "POST",
        "/titles/gamespy/chat",
        json!({"lobby": room["id"], "text": "enough"}),
    );
    assert!(chat.until(":enough").unwrap().starts_with(":p0_Moderator!"));

    moderate(&server, "gamespy", "Rude", json!({"action": "mute"}));
    assert!(
        chat.exchange(&format!("PRIVMSG {STAGING} :boo")).unwrap()[0].ends_with("has muted you")
    );
    assert!(ada.exchange(r"\bm\1\t\2\msg\boo").unwrap()[0].ends_with("has muted you"));
    moderate(&server, "gamespy", "Rude", json!({"action": "kick", "reason": "Calm down"}));
    assert!(
        chat.until("ERROR").unwrap().ends_with("Calm down")
            && ada.until("fatal").unwrap().ends_with("Calm down")
    );

    let mut ada = Presence::log_in(address, &Account::of("Ada")).unwrap();
    let mut chat = chatter(address, GMTEST, "Rude", ada.profile);
    assert!(chat.exchange("PRIVMSG Rude :boo").unwrap()[0].ends_with("has muted you"));
    moderate(&server, "gamespy", "Rude", json!({"action": "ban", "reason": "again"}));
    assert!(chat.until("ERROR").is_ok() && ada.until("banned: again").is_ok());
    assert!(Presence::log_in(address, &Account::skater("Ada")).is_err());
    assert!(
        Presence::log_in(address, &Account::of("Ada"))
            .unwrap_err()
            .to_string()
            .contains("banned: again")
    );
    assert!(
        Stats::open(address, GMTEST)
            .unwrap()
            .prove(ada.profile, "Ada-900")
            .unwrap()
            .contains("banned: again")
    );
}

#[test]
fn a_guests_ban_shuts_out_their_address_apart_from_profiles_that_exist() {
    let (server, address) = start("");
    let way = Way { from: PLAYERS_HOME, to: address };
    let neighbour = Presence::register(way, &Account::of("Ada")).unwrap();
    let mut guest = chatter(way, GMTEST, "Gus", 0);

    moderate(&server, "gamespy", "Gus", json!({"action": "ban"}));

    guest.until("ERROR :your address is banned").unwrap();
    assert!(Chat::encrypted(way, GMTEST).unwrap().sign_on("Gus", 0).is_err());
    assert_eq!(error_of(Presence::register(way, &Account::of("Gus"))), 512);
    chatter(way, GMTEST, "Ada", neighbour.profile);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_costs_the_room_nothing() {
    let (_server, address) = start("");
    let mut deaf = irc(address, "Deaf");
    let mut reader = chatter(address, GMTEST, "Reader", 0);
    [&mut deaf, &mut reader].into_iter().for_each(|it| drop(it.join("#GSP!gmtest").unwrap()));
    socket2::SockRef::from(&deaf.stream).set_recv_buffer_size(4096).unwrap();

    // Each speaker stays within its own burst, and together they say more than a mailbox holds.
    let burst = format!("UTM #GSP!gmtest :{}\r\n", "x".repeat(900)).repeat(50);
    for number in 0..100 {
        let mut speaker = irc(address, &format!("Speaker{number}"));
        speaker.join("#GSP!gmtest").unwrap();
        speaker.stream.write_all(burst.as_bytes()).unwrap();
        (0..50).for_each(|_| drop(reader.until(" UTM ").unwrap()));
    }

    socket2::SockRef::from(&deaf.stream).set_recv_buffer_size(1 << 20).unwrap();
    assert_eq!(deaf.until("ERROR").unwrap(), "ERROR :your connection has fallen behind");
    reader.until(":Deaf!").unwrap();
}

#[test]
fn an_irc_client_is_spared_the_signals_that_it_would_show_as_chat() {
    let (_server, address) = start("");
    let [mut host, mut guest] = ["Host", "Guest"].map(|nick| chatter(address, GMTEST, nick, 0));
    let mut person = irc(address, "Person");
    [&mut host, &mut guest, &mut person]
        .into_iter()
        .for_each(|it| drop(it.join("#GSP!gmtest").unwrap()));

    host.send("PRIVMSG #GSP!gmtest :@@@NFO x\r\nPRIVMSG #GSP!gmtest :hello").unwrap();

    assert!(guest.until(" PRIVMSG ").unwrap().ends_with(":@@@NFO x"));
    assert!(person.until(" PRIVMSG ").unwrap().ends_with(":hello"));
}
