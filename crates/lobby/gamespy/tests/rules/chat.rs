//! Chat, from one client's line to the lines that the others get.

use std::time::Duration;

use gamespy_client::rehearsal::Rehearsal;
use lobby_core::dialect::Plain;
use lobby_core::event::Event;
use lobby_core::hub::Ending;
use lobby_core::ratings::MonthlyBest;

const STAGING: &str = "#GSP!gmtest!MlNK4q4l1M";
const NOTHING: [&str; 0] = [];

/// Signs these nicks on, with profiles from 1, and puts them in a channel.
fn gathering<const N: usize>(game: &str, channel: &str, nicks: [&str; N]) -> (Rehearsal, [u32; N]) {
    let (mut room, mut profiles) = (Rehearsal::of(game), 1..);
    let all = nicks.map(|nick| room.chatter(nick, profiles.next().unwrap()).unwrap());
    for line in [&format!("JOIN {channel} "), ""] {
        all.iter().for_each(|&it| drop(room.chat(it, line)));
    }
    (room, all)
}

/// Drops what all lines have, and each player's user and host.
fn gist(lines: Vec<String>) -> Vec<String> {
    let gist = |line: String| {
        let (prefix, rest) = line[1..].split_once(' ').unwrap();
        prefix
            .split_once('!')
            .map_or(rest.into(), |(nick, _)| format!("{nick} {rest}"))
            .replace(STAGING, "#")
    };
    lines.into_iter().map(gist).collect()
}

trait Talk {
    /// In both directions, `#` alone stands for the staging room.
    fn say(&mut self, who: u32, line: &str) -> Vec<String>;
}

impl Talk for Rehearsal {
    fn say(&mut self, who: u32, line: &str) -> Vec<String> {
        let spell = |line: &str| {
            Vec::from_iter(line.split(' ').map(|it| if it == "#" { STAGING } else { it })).join(" ")
        };
        gist(self.chat(who, Vec::from_iter(line.lines().map(spell)).join("\n")))
    }
}

fn rate(room: &mut Rehearsal, profile: u32) {
    let (name, level) = ("Name".into(), "load_nj".into());
    room.hub.ratings.add(MonthlyBest {
        profile,
        name,
        level,
        month: 0,
        games: 1,
        points: [100, 100],
    });
}

#[test]
fn peer_goes_from_an_empty_staging_room_to_a_launch() {
    let (mut room, [host]) = gathering("gmtest", STAGING, ["Host"]);
    let guest = room.chatter("Guest", 0).unwrap();
    room.say(host, "MODE # +k door\nTOPIC # :Friday race");
    assert_eq!(
        room.say(host, "MODE # -i+n+l+e 2"),
        ["-i", "+n", "+l 2", "+e"].map(|it| format!("Host MODE # {it}"))
    );

    assert_eq!(room.say(guest, "JOIN # wrong"), ["475 Guest # :that is not the room's password"]);
    assert_eq!(
        room.say(guest, "JOIN # door\nMODE #"),
        [
            "Guest JOIN #",
            "332 Guest # :Friday race",
            "353 Guest = # :@Host Guest",
            "366 Guest # :end of the names",
            "324 Guest # +enl 2"
        ]
    );
    assert_eq!(
        room.say(guest, r"SETCKEY # guest :\b_flags\sr\car\red"),
        [r"702 # # Guest BCAST :\b_flags\sr"]
    );
    assert_eq!(
        room.say(host, r"GETCKEY # * 007 0 :\username\unset\car\b_*")[2..],
        [
            r"702 Host # Host 007 :\X1lsaFvqsX|1\\",
            r"702 Host # Guest 007 :\X1lsaFvqsX|0\\red\b_flags\sr",
            "703 Host # 007 :end of the keys"
        ]
    );

    assert_eq!(room.say(host, "UTM # :GML go\nPRIVMSG # :@@@GML 1.2.3.4/OLD"), NOTHING);
    assert_eq!(room.say(guest, ""), ["Host UTM # :GML go", "Host PRIVMSG # :@@@GML 1.2.3.4/OLD"]);
    assert_eq!(room.hub.recent_chat().count(), 0);
}

#[test]
fn only_an_operator_rules_a_room_and_title_and_group_rooms_have_none() {
    let orders = [
        "MODE # +m",
        "TOPIC # :mine",
        "KICK # Host",
        r"SETCHANKEY # :\b_a\1",
        r"SETCKEY # Host :\b_flags\r",
    ];
    for channel in [STAGING, "#GSP!gmtest", "#GPG!1"] {
        let (mut room, [host, other]) = gathering("gmtest", channel, ["Host", "Other"]);
        for order in orders.map(|it| it.replace('#', channel)) {
            assert!(room.say(other, &order)[0].starts_with("482 "), "{order}");
        }
        assert_eq!(room.say(host, ""), NOTHING);
        assert_eq!(
            room.say(host, &format!("KICK {channel} other :bye"))[0].starts_with("482 "),
            channel != STAGING
        );
    }
}

#[test]
fn a_rooms_door_has_a_limit_bans_and_invitations() {
    let (mut room, [host, other]) = gathering("gmtest", STAGING, ["Host", "Other"]);
    let third = room.chatter("Third", 0).unwrap();
    let mut after = |order: &str, comer| {
        room.say(host, order);
        room.say(comer, "");
        room.say(comer, "JOIN #")[0][..3].to_owned()
    };
    assert_eq!(after("MODE # +l 2", third), "471");
    assert_eq!(after("MODE # -l+b *!*@profile-2\nKICK # Other", other), "474");
    assert_eq!(after("MODE # +i", third), "473");
    assert_eq!(after("INVITE Third #", third), "Thi");
    assert_eq!(after("KICK # Third", third), "473");
    assert_eq!(room.say(other, "PART # :\nSETCKEY # Other :\\b_flags\\"), NOTHING);
}

#[test]
fn a_room_ends_with_its_last_member_and_leaves_nothing_behind() {
    let (mut room, [host, other]) = gathering("gmtest", STAGING, ["Host", "Other"]);
    room.say(host, "TOPIC # :old\nSETCHANKEY # :\\map\\old\nJOIN #second");
    room.say(other, "JOIN #second");
    room.say(host, "QUIT :bye");
    assert_eq!(room.say(other, "PART #"), ["Host QUIT :bye", "Other PART # :"]);

    assert_eq!(
        room.say(other, "JOIN #\nGETCHANKEY # 001 0 :*")[1..],
        ["353 Other = # :@Other", "366 Other # :end of the names", "704 Other # 001 :"]
    );
    [host, other].into_iter().for_each(|it| room.hub.sign_out(it, Ending::SignedOut, "", room.now));
    room.hub.expire(Duration::from_secs(60));
    assert_eq!((room.hub.counts(), room.hub.rooms().count()), (Default::default(), 0));
}

#[test]
fn a_stranger_to_a_room_gets_each_closing_line_and_learns_nothing() {
    let (mut room, [host]) = gathering("gmtest", STAGING, ["Host"]);
    room.say(host, "TOPIC # :secret\nSETCHANKEY # :\\map\\secret");
    let stranger = room.chatter("Stranger", 0).unwrap();
    let questions = "NAMES #\nWHO #\nTOPIC #\nMODE #\nMODE # +b\nGETCKEY # * 001 0 :\\username\n\
        GETCHANKEY # 002 0 :\\map\nGETKEY # 003 0 :\\a\nWHOIS Nobody\nPRIVMSG # :hi";

    let answers = room.say(stranger, questions);

    assert_eq!(
        Vec::from_iter(answers.iter().map(|it| &it[..3])).join(" "),
        "366 315 331 324 368 703 704 701 318 404"
    );
    assert!(
        !answers.concat().contains("secret") && !answers.concat().contains("Host"),
        "{answers:?}"
    );
}

#[test]
fn games_in_the_shared_title_have_their_own_rooms_and_nicks() {
    let (mut room, [ours]) = gathering("gmtest", "#GPG!1", ["Ada"]);
    assert_eq!(room.chatter("ADA", 0), None);
    assert!(room.say(ours, "JOIN #GSP!battlefield2")[0].starts_with("403 "));

    room.venue.scope = "battlefield2".into();
    let [theirs, other] = ["Ada", "Bob"].map(|nick| room.chatter(nick, 0).unwrap());
    assert_eq!(room.say(other, "JOIN #GPG!1")[1], "353 Bob = #GPG!1 :Bob");
    room.say(other, "PRIVMSG #GPG!1,Ada :hi");

    assert_eq!(room.say(theirs, ""), ["Bob PRIVMSG Ada :hi"]);
    assert_eq!(room.say(ours, ""), NOTHING);
}

#[test]
fn a_player_is_in_ten_rooms_at_most_and_keys_have_a_limit() {
    let (mut room, [ada]) = gathering("gmtest", STAGING, ["Ada"]);
    assert!(
        room.say(ada, "JOIN #a,#b,#c,#d,#e,#f,#g,#h,#i,#j")
            .pop()
            .unwrap()
            .starts_with("405 Ada #j ")
    );

    let refusals = (0..70).filter(|key| !room.say(ada, &format!(r"SETKEY :\{key}\x")).is_empty());
    assert_eq!(refusals.count(), 6);
    assert_eq!(
        room.say(
            ada,
            "SETKEY :\\0\\\\new\\y\\username\\forged\nGETKEY Ada 001 0 :\\0\\new\\username"
        )[0],
        r"700 Ada Ada 001 :\\y\X1lsaFvqsX|1"
    );
}

#[test]
fn a_quiet_client_hears_nothing_of_its_rooms_and_then_gets_their_names() {
    let (mut room, [ada, bob]) = gathering("gmtest", STAGING, ["Ada", "Bob"]);
    room.say(ada, "MODE Ada +q");
    room.say(bob, "PRIVMSG # :lost\nPRIVMSG Ada :kept\nNICK Robert");
    assert_eq!(
        room.say(ada, "MODE Ada -q"),
        ["Bob PRIVMSG Ada :kept", "353 Ada = # :@Ada Robert", "366 Ada # :end of the names"]
    );
}

#[test]
fn a_mute_stops_every_word_for_people_and_no_signal() {
    let (mut room, [host, other]) = gathering("gmtest", STAGING, ["Host", "Other"]);
    room.hub.mute(host, Duration::MAX);

    let own = room.say(host, "PRIVMSG # :boo\nNOTICE Other :boo\nPRIVMSG # :@@@ boo\nINVITE Other #\nTOPIC # :boo\nUTM # :GML\nPART # :boo");

    assert_eq!(own[0], "p0_Moderator NOTICE # :a moderator has muted you");
    assert_eq!(room.say(other, ""), ["Host UTM # :GML", "Host PART # :"]);
}

#[test]
fn chat_keeps_the_titles_pace_and_length_and_the_shared_title_passes_every_byte() {
    let (mut room, [ada, bob]) = gathering("gmtest", STAGING, ["Ada", "Bob"]);
    let utf8 = "PRIVMSG Bob :día сон";
    room.chat(ada, utf8);
    let heard = lobby_gamespy::wire::presence::encode(&room.say(bob, "")[0]);
    assert_eq!(heard, format!("Ada {utf8}").as_bytes());

    (0..20).for_each(|_| drop(room.say(ada, &format!("PRIVMSG Bob :{}", "x".repeat(900)))));
    assert_eq!(room.say(bob, ""), vec![format!("Ada PRIVMSG Bob :{}", "x".repeat(500)); 9]);
}

#[test]
fn a_nick_is_refused_only_if_the_sdk_would_repair_it_and_otherwise_mended() {
    let given = |game, wanted: &str| {
        let mut room = Rehearsal::of(game);
        room.chatter(wanted, 0).map(|id| {
            format!("{} {}", room.hub.handle(id).unwrap().nick, room.hub.player(id).unwrap().name)
        })
    };
    for wanted in ["", "#room", "@op", "a!b", r"a\b", "*", &"x".repeat(64)] {
        assert_eq!(given("gmtest", wanted), None, "{wanted}");
    }
    for (game, wanted, expected) in [
        ("gmtest", "[x]100%_a", "[x]100%_a [x]100%_a"),
        ("gmtest", "a,b c", "a_b_c a,b c"),
        ("gmtest", "p1_Ada", "xp1_Ada p1_Ada"),
        ("gmtest", "M0derator", "Player Player"),
        ("thug", "a7_Pixie Dust", "a7_Pixie_Dust Pixie Dust"),
        ("thug", "a7_100%s", "a7_100_s 100_s"),
        ("thug", "a7_Moderator", "a7_Player Player"),
        ("thug", "%n_Ada", "a0_Ada Ada"),
        ("thug", "Sixteen%letters", "a0_Sixteen_letters Sixteen_letters"),
        ("thug", "a7_AVeryLongNameIndeed", "a7_AVeryLongNameIn AVeryLongNameIn"),
    ] {
        assert_eq!(given(game, wanted).unwrap(), expected);
    }
}

#[test]
fn a_ported_and_an_unpatched_player_see_each_other_and_chat() {
    let (mut room, [tony]) = gathering("thug", "#GPG!439", ["a1_Tony"]);
    rate(&mut room, 9);
    let ported = room.sign_in("Pixie Dust", 9, &[], None).unwrap();

    assert_eq!(room.hub.enter_lobby(ported, 439, 210).unwrap()[0].name, "Tony");
    room.hub.chat(ported, "ça va?", room.now).unwrap();
    assert_eq!(
        room.say(tony, "GETCKEY #GPG!439 p2_Pixie_Dust 001 0 :\\username\\b_rating")[..4],
        [
            "p2_Pixie_Dust JOIN #GPG!439",
            r"702 #GPG!439 #GPG!439 p2_Pixie_Dust BCAST :\b_rating\210",
            "p2_Pixie_Dust PRIVMSG #GPG!439 :ça va?",
            r"702 a1_Tony #GPG!439 p2_Pixie_Dust 001 :\X1lsaFvqsX|9\210"
        ]
    );
    room.chat(tony, b"PRIVMSG #GPG!439 :\xe7a \\c4va\nPRIVMSG #GPG!439 :\x01ACTION waves\x01\nUTM #GPG!439 :PNG");
    assert!(room.say(tony, "NICK a1_Hawk")[0].starts_with("447 a1_Tony "));
    room.venue.dialect = &Plain;
    room.say(tony, "NICK Hawk");
    room.hub.leave_lobby(ported);

    let gist = |event: &Event| match event {
        Event::Chat { name, text, .. } => format!("{name}: {text}"),
        Event::PlayerLeft { name, .. } => format!("-{name}"),
        Event::PlayerJoined { player } => format!("+{}", player.name),
        other => panic!("{other:?}"),
    };
    let heard =
        Vec::from_iter(room.hub.unread(ported, 1).unwrap().letters.map(|it| gist(&it.event)));
    assert_eq!(heard, ["Tony: ça ?c4va", "Tony: * waves", "-Tony", "+Hawk"]);
    assert_eq!(room.say(tony, ""), ["p2_Pixie_Dust PART #GPG!439 :"]);
}

#[test]
fn underground_is_told_true_ratings_and_no_other_key_and_keeps_to_its_lobbies() {
    let (mut room, [tony, bob]) = gathering("thug", "#GPG!439", ["a1_Tony", "a2_Bob"]);
    rate(&mut room, 1);

    room.say(tony, "SETCKEY #GPG!439 a1_Tony :\\b_flags\\s\nSETCKEY #GPG!439 a1_Tony :\\b_rating\\99999\\b_other\\1");

    assert_eq!(room.say(bob, ""), [r"702 #GPG!439 #GPG!439 a1_Tony BCAST :\b_rating\210"]);
    let refusals = room.say(bob, "JOIN #GPG!692\nJOIN #GPG!2\nJOIN #GSP!gmtest");
    assert_eq!(Vec::from_iter(refusals.iter().map(|it| &it[..3])), ["474", "403", "403"]);
}

#[test]
fn a_ported_game_cannot_enter_a_room_that_a_chatter_has_opened() {
    let (mut room, [_]) = gathering("thug", "#private", ["Ada"]);
    let (ported, id) =
        (room.sign_in("Bob", 0, &[], None).unwrap(), room.hub.rooms().last().unwrap().rules.id);
    assert_eq!(room.hub.enter_lobby(ported, id, 0).unwrap_err().code, "no_such_lobby");
    assert_eq!(room.hub.lobbies().len(), room.venue.title.lobbies.len());
}

#[test]
fn another_node_goes_on_with_the_rooms_of_a_snapshot() {
    let (mut room, [host, other]) = gathering("gmtest", STAGING, ["Host", "Other"]);
    room.say(host, "MODE # +k door\nPRIVMSG # :on its way");
    let snapshot = room.hub.snapshot();
    room.hub.restore(&snapshot).unwrap();

    assert_eq!(room.hub.snapshot(), snapshot);
    assert_eq!(room.chatter("HOST", 0), None);
    let heard = room.say(other, "PART # \nJOIN #");
    assert_eq!((&*heard[1], &heard[3][..3]), ("Host PRIVMSG # :on its way", "475"));
}

#[test]
fn a_burst_that_a_poll_would_lose_reaches_a_connection_whole() {
    let (mut room, [host, other]) = gathering("gmtest", STAGING, ["Host", "Other"]);
    for _ in 0..1000 {
        room.say(host, "UTM # :PNG");
        room.now += Duration::from_millis(100);
    }
    assert_eq!(room.say(other, "").len(), 1000);
}

#[test]
fn a_mute_stops_nicks_topics_and_signals_that_look_like_chat_but_not_a_launch() {
    let (mut room, [ada, bob]) = gathering("gmtest", &format!("{STAGING},#GPG!1"), ["Ada", "Bob"]);
    room.hub.mute(ada, Duration::MAX);
    room.say(ada, "NICK Rude\nTOPIC # :rude\nPRIVMSG #GPG!1 :@@@rude\nPRIVMSG Bob :@@@rude\nPRIVMSG # :@@@GML go");
    assert_eq!(room.say(bob, ""), ["Ada PRIVMSG # :@@@GML go"]);
}

#[test]
fn one_players_signals_and_keys_cannot_flood_another() {
    for command in ["UTM Bob :", "UTM # :", r"SETCKEY # Ada :\b_a\"] {
        let (mut room, [ada, bob]) = gathering("gmtest", STAGING, ["Ada", "Bob"]);
        let line = format!("{command}{}\n", "x".repeat(900));
        room.say(ada, &line.repeat(200));
        assert_eq!(room.say(bob, "").len(), 50, "{command}");

        room.now += Duration::from_secs(1);
        room.say(ada, &line.repeat(200));
        assert_eq!(room.say(bob, "").len(), 1, "{command}");
    }
}

#[test]
fn a_profile_is_in_chat_four_times_at_most_and_only_the_first_names_it() {
    let mut room = Rehearsal::of("thug");
    let buddy = room.buddy(1, &[]);
    let admitted = ["Ada", "B", "C", "D", "E"].map(|nick| room.chatter(nick, 1).is_some());
    assert_eq!(admitted, [true, true, true, true, false]);
    assert_eq!(room.hub.player(buddy).unwrap().name, "Ada");
}

#[test]
fn in_a_crowd_the_first_line_goes_at_once_and_those_close_behind_wait_for_the_beat() {
    let nicks = std::array::from_fn::<_, 17, _>(|number| format!("n{number}"));
    let (mut room, [ada, bob, listener, others @ ..]) =
        gathering("gmtest", STAGING, nicks.each_ref().map(String::as_str));
    let wakes = |room: &mut Rehearsal, deed: &dyn Fn(&mut Rehearsal)| {
        let is_woken = room.doze(listener);
        deed(room);
        is_woken()
    };
    let say = |who, line| move |room: &mut Rehearsal| drop(room.say(who, line));

    assert!(wakes(&mut room, &say(ada, "PRIVMSG # :one")));
    assert!(wakes(&mut room, &say(ada, "UTM # :GML")));
    assert!(!wakes(&mut room, &say(bob, "PRIVMSG # :two")));
    assert!(wakes(&mut room, &|room| room.hub.beat()));
    assert!(!wakes(&mut room, &|room| room.hub.beat()));
    assert!(wakes(&mut room, &say(bob, "PRIVMSG # :three")));

    room.say(others[0], "PART #");
    assert!(wakes(&mut room, &say(ada, "PRIVMSG # :four")));
    assert_eq!(room.say(listener, "").iter().filter(|it| it.contains("PRIVMSG")).count(), 4);
}
