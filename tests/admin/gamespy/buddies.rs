//! Buddies, their messages, and blocks.

use super::*;

fn write_to(to: &Presence, text: &str) -> String {
    format!(r"\bm\1\t\{}\msg\{text}", to.profile)
}

#[test]
fn a_buddy_is_asked_authorised_seen_and_revoked() {
    let (_server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    let (ask, grant) =
        (r"\addbuddy\\newprofileid\2\reason\race?", r"\authadd\\fromprofileid\1\sig\x");
    assert_eq!(error_of(bob.exchange(grant)), 1793);
    assert_eq!(error_of(ada.exchange(&write_to(&bob, "hi"))), 2305);

    assert_eq!(ada.exchange(ask).unwrap(), NOTHING);
    assert!(bob.until(r"\bm\2\f\1\").unwrap().contains(r"\msg\race?|signed|"));
    bob.exchange(r"\status\3\statstring\Ready\locstring\Harbour").unwrap();
    assert_eq!(ada.exchange(r"\ka\").unwrap(), NOTHING);
    bob.exchange(grant).unwrap();
    assert_eq!(
        ada.exchange(r"\ka\").unwrap(),
        [r"\bm\4\f\2\msg\", r"\bm\100\f\2\msg\|s|3|ss|Ready|ls|Harbour|ip|0|p|0"]
    );
    assert_eq!(error_of(ada.exchange(ask)), 1539);

    ada.exchange(r"\status\5\statstring\Away").unwrap();
    assert_eq!(
        bob.exchange(r"\pinvite\\profileid\1\productid\7").unwrap(),
        NOTHING,
        "being a buddy is one-way"
    );
    ada.until(r"\bm\101\f\2\msg\|p|7|l|").unwrap();
    bob.exchange(r"\revoke\\profileid\1").unwrap();
    ada.until(r"\bm\6\f\2\").unwrap();
    assert_eq!(
        [
            error_of(bob.exchange(r"\revoke\\profileid\1")),
            error_of(ada.exchange(r"\delbuddy\\delprofileid\2"))
        ],
        [3841, 2817]
    );
}

#[test]
fn messages_wait_for_one_who_is_away_or_quiet_and_come_once() {
    let (_server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    befriend(&mut ada, &mut bob);
    bob.exchange(r"\quiet\1").unwrap();
    ada.exchange(&write_to(&bob, "first")).unwrap();
    assert_eq!(bob.exchange(r"\ka\").unwrap(), NOTHING);
    bob.send(r"\logout\").unwrap();
    ada.until("|s|0|").unwrap();
    ada.exchange(&write_to(&bob, &"é".repeat(4000))).unwrap();
    assert_eq!(error_of(ada.exchange(r"\bm\5\t\2\msg\signal")), 2307);

    let texts = || {
        let all =
            Presence::log_in(address, &Account::of("Bob")).unwrap().exchange(r"\ka\").unwrap();
        Vec::from_iter(
            all.iter()
                .filter(|it| it.contains(r"\date\"))
                .map(|it| value(it, '\\', "msg").unwrap().to_owned()),
        )
    };
    assert_eq!(texts(), ["first", &"é".repeat(3500)]);
    assert_eq!(texts(), NOTHING);
}

#[test]
fn nothing_passes_either_way_while_one_has_blocked_the_other() {
    let (_server, address) = start("");
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| register(address, name));
    befriend(&mut ada, &mut bob);
    befriend(&mut bob, &mut ada);

    assert_eq!(bob.exchange(r"\addblock\\profileid\1").unwrap(), NOTHING);
    assert_eq!(error_of(bob.exchange(r"\addblock\\profileid\1")), 4609);
    assert_eq!(
        [
            error_of(ada.exchange(&write_to(&bob, "hi"))),
            error_of(bob.exchange(&write_to(&ada, "hi")))
        ],
        [2305; 2]
    );
    assert_eq!(error_of(ada.exchange(r"\addbuddy\\newprofileid\2\reason\hi")), 1538);

    let mut bob = Presence::log_in(address, &Account::of("Bob")).unwrap();
    assert_eq!(
        bob.exchange(r"\removeblock\\profileid\1").unwrap(),
        [r"\bdy\0\list\", r"\blk\1\list\1"]
    );
    assert_eq!(error_of(bob.exchange(r"\removeblock\\profileid\1")), 4865);
    befriend(&mut ada, &mut bob);
}

#[test]
fn a_message_that_is_too_long_or_too_early_ends_the_connection_with_its_cause() {
    let (_server, address) = start("");
    let mut early = Presence::connect(address).unwrap();
    early.send(r"\ka\\final\\status\1").unwrap();
    assert_eq!(error_of(early.message()), 2);

    let mut ada = register(address, "Ada");
    assert_eq!(error_of(ada.exchange(r"\riddle\\id\2")), 1);
    ada.send(&"x".repeat(20_000)).unwrap();
    ada.until("longer than 8192 bytes").unwrap();
}
