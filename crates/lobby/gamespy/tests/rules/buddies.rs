//! What a game is told of its buddies.

use gamespy_client::rehearsal::Rehearsal;
use lobby_core::hub::Ending;
use lobby_gamespy::presence::{Request, split_login};
use lobby_gamespy::wire::TooLong;
use lobby_gamespy::wire::presence::Fields;

const NOTHING: [&str; 0] = [];

/// Logs in profile 1, who has profile 2 as a buddy, and profile 2.
fn friends(game: &str) -> (Rehearsal, u32, u32) {
    let mut lobby = Rehearsal::of(game);
    let (bob, ada) = (lobby.buddy(2, &[]), lobby.buddy(1, &[2]));
    [ada, bob].into_iter().for_each(|it| drop(lobby.presence(it, "")));
    (lobby, ada, bob)
}

fn status(code: u8, text: &str, location: &str) -> [String; 1] {
    [format!(r"\bm\100\f\2\msg\|s|{code}|ss|{text}|ls|{location}|ip|0|p|0")]
}

#[test]
fn a_login_brings_the_lists_and_then_a_status_for_every_buddy_offline_or_not() {
    let mut lobby = Rehearsal::of("gmtest");
    let ada = lobby.buddy(1, &[2]);
    let [offline] = status(0, "Offline", "");
    assert_eq!(lobby.presence(ada, ""), [r"\bdy\1\list\2", r"\blk\0\list\", &offline]);

    let bob = lobby.buddy(2, &[]);
    assert_eq!(lobby.presence(ada, ""), status(1, "", ""));
    lobby.hub.sign_out(bob, Ending::SignedOut, "", lobby.now);
    assert_eq!(lobby.presence(ada, ""), [offline]);
}

#[test]
fn a_location_and_a_game_pass_only_within_one_game() {
    let (mut lobby, ada, bob) = friends("gmtest");
    lobby.presence(bob, r"\status\2\statstring\Racing\locstring\gmtest://1.2.3.4");
    assert_eq!(lobby.presence(ada, ""), status(2, "Racing", "gmtest://1.2.3.4"));

    lobby.venue.scope = "product 7".into();
    assert_eq!(lobby.presence(ada, r"\quiet\4\final\\quiet\0"), status(1, "Racing", ""));
}

#[test]
fn underground_gets_a_games_address_only_if_the_operator_allows_and_never_a_location_that_crashes_it()
 {
    for (shows_addresses, location, expected) in [
        (false, "-1:2:5150:Park (Main)", status(1, "Hosting", "Park (Main)")),
        (true, "-1:2:5150:100%s: Park", status(2, "Hosting", "-1:2:5150:100?s: Park")),
        (true, "1:2:Park", status(1, "Hosting", "")),
        (true, ":2:3:Park", status(1, "Hosting", "")),
    ] {
        let (mut lobby, ada, bob) = friends("thug");
        lobby.shows_addresses = shows_addresses;
        lobby.presence(bob, format!(r"\status\2\statstring\Hosting\locstring\{location}"));
        assert_eq!(lobby.presence(ada, ""), expected);
    }
}

#[test]
fn a_ported_and_an_unpatched_homie_see_where_the_other_chats() {
    let mut lobby = Rehearsal::of("thug");
    let (ported, ada) = (lobby.sign_in("Bob", 2, &[1], None).unwrap(), lobby.buddy(1, &[2]));
    let in_chat = lobby.chatter("a1_Ada", 1).unwrap();
    lobby.presence(ada, "");

    lobby.hub.enter_lobby(ported, 439, 0).unwrap();
    lobby.chat(in_chat, "JOIN #GPG!440\nJOIN #hideout");

    assert_eq!(lobby.presence(ada, ""), status(4, "Chatting", "Newbies 1"));
    let seen = lobby.hub.homies(ported).unwrap().remove(0);
    assert_eq!((&*seen.name, seen.lobby, lobby.hub.counts().players), ("Ada", Some(440), 2));
}

#[test]
fn no_text_forges_a_field_or_ends_a_message() {
    let (mut lobby, ada, bob) = friends("gmtest");
    let mut heard = |request: &str| {
        lobby.presence(bob, request);
        lobby.presence(ada, "").concat()
    };
    assert_eq!([heard(r"\status\1\statstring\ls\locstring\a|ip|5")], status(1, "ls ", "a/ip/5"));
    assert_eq!(heard(r"\bm\5\t\1\msg\final"), r"\bm\5\f\2\msg\final ");
    assert_eq!(heard(r"\bm\5\t\1\msg\id"), r"\bm\5\f\2\msg\id ");
    assert_eq!(heard("\\bm\\1\\t\\1\\msg\\a\\id\\7\r\n\0b"), r"\bm\1\f\2\date\1\msg\a/id/7b");
    assert!(
        heard(r"\addbuddy\\newprofileid\1\reason\x|signed|y").contains(r"\msg\x/signed/y|signed|")
    );
    assert_eq!(
        heard(r"\pinvite\\profileid\1\productid\7\location\a|p|"),
        r"\bm\101\f\2\msg\|p|7|l|a/p/"
    );
    assert_eq!(heard(r"\bm\100\t\1\msg\|s|2"), "");
}

#[test]
fn a_signal_passes_only_between_buddies_and_waits_while_its_recipient_is_quiet() {
    let (mut lobby, ada, bob) = friends("gmtest");
    let stranger = lobby.buddy(3, &[]);
    lobby.presence(stranger, r"\bm\5\t\1\msg\spam");
    lobby.presence(ada, r"\quiet\-1");
    lobby.presence(bob, r"\bm\5\t\1\msg\later\final\\status\5\statstring\Away");

    assert_eq!(lobby.presence(ada, ""), NOTHING);
    let [away] = status(5, "Away", "");
    assert_eq!(lobby.presence(ada, r"\quiet\0"), [&away, r"\bm\5\f\2\msg\later"]);
}

#[test]
fn a_new_buddy_is_announced_and_a_lost_one_goes_offline() {
    let (mut lobby, ada, _) = friends("gmtest");
    lobby.hub.set_homies(1, Default::default());
    let ([offline], [online]) = (status(0, "Offline", ""), status(1, "", ""));
    assert_eq!(lobby.presence(ada, ""), [&offline, r"\bm\6\f\2\msg\"]);

    lobby.hub.set_homies(1, [(2, "Bob".into())].into());
    assert_eq!(lobby.presence(ada, ""), [r"\bm\4\f\2\msg\", &online]);
}

#[test]
fn messages_may_share_and_straddle_segments_and_have_a_limit() {
    let mut unread = br"final\\ka\\final\\bm\1\t\2\msg\hi\fin".to_vec();
    assert_eq!(Fields::take(&mut unread).unwrap().unwrap().command(), b"ka");
    assert!(Fields::take(&mut unread).unwrap().is_none());
    unread.extend(br"al\");
    assert_eq!(Fields::take(&mut unread).unwrap().unwrap().rest("msg"), "hi");
    assert_eq!(Fields::take(&mut vec![b'x'; 9000]).unwrap_err(), TooLong(8192));
}

#[test]
fn a_login_splits_at_its_last_at_sign_but_one() {
    assert_eq!(split_login("C@t@cat@example.org"), ("C@t", "cat@example.org"));
    assert_eq!(split_login("cat@example.org"), ("", "cat@example.org"));
}

#[test]
fn a_birthday_that_the_sdk_could_not_read_again_is_refused() {
    let is_taken = |[day, month, year]: [u32; 3]| {
        Request::read(&Fields(
            format!(r"\updatepro\\birthday\{}", day << 24 | month << 16 | year).into(),
        ))
        .is_ok()
    };
    assert!([[0, 0, 0], [29, 2, 1980], [0, 5, 1968]].into_iter().all(is_taken));
    assert!(
        ![[29, 2, 1981], [1, 13, 1980], [1, 0, 1980], [1, 1, 2080], [200, 1, 1980]]
            .into_iter()
            .any(is_taken)
    );
}

#[test]
fn a_muted_buddy_gets_no_words_into_a_status_or_an_invitation() {
    let (mut lobby, ada, bob) = friends("gmtest");
    lobby.presence(bob, r"\status\2\statstring\Racing\locstring\here");
    lobby.presence(ada, "");
    lobby.hub.mute(bob, std::time::Duration::MAX);
    lobby.presence(bob, r"\status\2\statstring\rude\locstring\rude\final\\bm\5\t\1\msg\rude");
    assert_eq!(lobby.presence(ada, ""), status(1, "", ""));
}

#[test]
fn an_address_in_undergrounds_form_is_hidden_in_a_game_that_is_not_known_too() {
    let (mut lobby, ada, bob) = friends("gmtest");
    lobby.presence(bob, r"\status\2\statstring\Hosting\locstring\-1:2:5150:Park");
    assert_eq!(lobby.presence(ada, ""), status(1, "Hosting", "Park"));
    lobby.presence(bob, r"\status\4\statstring\Chatting\locstring\-1:2:5150:Park");
    assert_eq!(lobby.presence(ada, ""), status(4, "Chatting", "Park"));
}
