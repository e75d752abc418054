//! Whatever one player sends, the others' games can take what they get. A rehearsal checks each line and
//! each message as the SDK would read it.

use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::presence::Search;
use lobby_gamespy::wire::presence::Fields;
use lobby_gamespy::wire::{TooLong, cd_key, chat};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const COMMANDS: &str = "JOIN PART PRIVMSG NOTICE UTM ATM NICK TOPIC MODE KICK INVITE SETKEY SETCKEY SETCHANKEY GETKEY \
    GETCKEY GETCHANKEY NAMES WHO WHOIS LIST QUIT";
const WORDS: [&str; 30] = [
    "#r",
    "#r",
    "#r",
    "#GPG!1",
    "#GSP!x!y",
    "Ada",
    "Bob",
    "bob",
    "*",
    "0",
    "001",
    "+o",
    "-o",
    "+k",
    "+b",
    "+l",
    "+vm",
    ":",
    ":a b",
    r":\b_a\1\c\2",
    r":\b_a",
    r":\b_rating\9\",
    r":\username\b_*",
    "@@@x",
    "\x01ACTION",
    "%s",
    "a!b@c",
    "é\0",
    "p1_x",
    "a,b",
];
const REQUESTS: [&str; 6] = [
    r"\status\2\statstring\",
    r"\status\2\locstring\",
    r"\bm\1\t\1\msg\",
    r"\bm\5\t\1\msg\",
    r"\addbuddy\\newprofileid\1\reason\",
    r"\pinvite\\profileid\1\location\",
];
const PIECES: [&str; 14] =
    ["\\", "final", "id", "|", "ls", "signed", "1:", "-", "\0", "\n", "%n", "locstring", "é", " "];

fn lines() -> impl Strategy<Value = (bool, String)> {
    let line = (select(Vec::from_iter(COMMANDS.split_whitespace())), vec(select(&WORDS), 0..6));
    (any::<bool>(), line.prop_map(|(command, words)| format!("{command} {}", words.join(" "))))
}

proptest! {
    #[test]
    fn no_line_gives_another_chatter_one_that_breaks_their_game(game in select(&["gmtest", "thug"]), lines in vec(lines(), 0..40)) {
        let mut room = Rehearsal::of(game);
        let [ada, bob, watcher] = ["Ada", "Bob", "Watcher"].map(|nick| room.chatter(nick, 0).unwrap());
        [ada, bob, watcher].into_iter().for_each(|it| drop(room.chat(it, "JOIN #r,#GPG!1")));
        for (is_adas, line) in lines {
            let sender = if is_adas { ada } else { bob };
            // An answer repeats what its own client has asked, which harms nobody else.
            room.chat_unchecked(sender, &line);
            for heard in room.chat(watcher, "").into_iter().filter(|_| game == "thug") {
                let is_speech = heard.contains(" PRIVMSG ") && !heard.contains(":@@@");
                prop_assert!(!(is_speech && heard.contains('\\')), "{}", heard);
                prop_assert!(!heard.split('!').next().unwrap().contains('%'), "{}", heard);
            }
        }
        prop_assert!(room.chat(watcher, "NAMES #GPG!1")[0].contains("Watcher"));
    }

    #[test]
    fn no_message_gives_a_buddy_one_that_breaks_their_game(
        game in select(&["gmtest", "thug"]), requests in vec((select(&REQUESTS), vec(select(&PIECES), 0..8)), 0..20),
    ) {
        let mut lobby = Rehearsal::of(game);
        let (bob, ada) = (lobby.buddy(2, &[]), lobby.buddy(1, &[2]));
        lobby.shows_addresses = true;
        for (request, pieces) in requests {
            lobby.presence(bob, format!("{request}{}", pieces.concat()));
            for heard in lobby.presence(ada, "").into_iter().filter(|it| game == "thug" && it.contains("|s|2|")) {
                prop_assert!(heard.matches(':').count() >= 3 && !heard.contains('%'), "{}", heard);
            }
        }
    }

    #[test]
    fn lines_are_the_same_however_they_are_cut_and_hold_no_line_end(stream in vec(select(b"ab \r\n\0".as_slice()), 0..60), piece in 1..9usize) {
        let read = |piece| {
            let (mut unread, mut lines) = (Vec::new(), Vec::new());
            for piece in [&stream[..], b"\r\n"].concat().chunks(piece) {
                unread.extend(piece);
                lines.extend(std::iter::from_fn(|| chat::take_line(&mut unread).unwrap()));
            }
            lines
        };
        prop_assert_eq!(read(piece), read(100));
        prop_assert!(read(piece).concat().iter().all(|byte| b"ab ".contains(byte)));
    }

    #[test]
    fn a_search_by_personal_data_looks_nowhere(field in select(&["email", "firstname", "lastname", "icquin"]), value in "[1-9a-z@.]{1,9}") {
        let fields = Fields(format!(r"\search\\nick\Ada\{field}\{value}\namespaceid\1").into());
        let is_nowhere = matches!(Search::read(&fields), Some((_, Search::Profiles { namespaces, .. })) if namespaces.is_empty());
        prop_assert!(is_nowhere);
    }

    #[test]
    fn a_cd_keys_answer_is_shorter_than_its_question(response in "[0-9a-f]{72}", ticket in "-?[0-9]{0,24}") {
        let question = cd_key::mask(format!(r"\auth\\resp\{response}\skey\{ticket}").as_bytes());
        let answer = cd_key::answer(&question).unwrap();
        prop_assert!(answer.len() < question.len() && cd_key::answer(&answer).is_none());
    }
}

#[test]
fn a_line_has_a_limit() {
    assert!(chat::take_line(&mut [&[b'x'; 1024][..], b"\r\n"].concat()).unwrap().is_some());
    assert_eq!(chat::take_line(&mut vec![b'x'; 1025]), Err(TooLong(1024)));
}
