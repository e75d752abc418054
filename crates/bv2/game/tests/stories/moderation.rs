//! Kicks, bans, mutes and admin logins.

use bv2_game::command::{HostCommand, Target};

use crate::table::*;

#[test]
fn a_kicked_or_banned_player_is_told_why() {
    for (line, notice) in [
        ("kick Eve", "Server: You were kicked"),
        ("kickid 0 spawn camping", "Server: You were kicked: spawn camping"),
        ("banid 0 2h aimbot", "Server: You were banned: aimbot"),
    ] {
        let mut table = Table::new(&[]);
        let eve = table.join("Eve");
        table.run(line).unwrap();
        assert_eq!((table.chat(eve), table.closed.len()), (vec![notice.into()], 1));
    }
}

#[test]
fn a_dismissal_reaches_a_connection_that_has_not_joined_with_all_of_a_long_reason() {
    let mut table = Table::new(&[]);
    let slot = table.session.connect("::ffff:192.0.2.1".parse().unwrap()).unwrap();
    let [Origin { net_id, address, mac: None }] = table.session.addresses()[..] else { panic!() };
    assert_eq!(address.to_string(), "192.0.2.1");

    let (target, reason) = (Target::Connections(vec![net_id]), "x".repeat(500));
    let dismiss = Command::Dismiss { target, banned: true, reason };
    table.session.execute(Issuer::Operator, dismiss).unwrap();
    table.drain();
    assert_eq!(table.closed, [(slot, Dismissal::Banned)]);
    assert!(table.chat(slot).iter().all(|line| line.len() < 130));
    assert_eq!(table.chat(slot).concat().matches('x').count(), 500);
}

#[test]
fn a_range_is_confirmed_by_a_word_after_it() {
    for (line, is_confirmed) in [("10.0.0.0/8 CONFIRM 7d why", true), ("10.0.0.0/8 7d why", false)]
    {
        let mut table = Table::new(&[&format!("banip {line}")]);
        let Some(HostCommand::Ban { terms, .. }) = table.requests.pop() else { panic!("no ban") };
        assert_eq!(
            (terms.confirmed, terms.seconds, &*terms.reason),
            (is_confirmed, Some(604_800), "why")
        );
    }
}

#[test]
fn a_connection_that_is_held_open_dodges_no_mute() {
    let mut table = Table::new(&["record true"]);
    table.join("Eve");
    let spare = table.connect();
    table.run("muteid 0").unwrap();
    table.enter(spare, "Eve", "");
    assert!(table.player(spare).is_muted);
    table.send(spare, C::Chat { audience: Audience::Everyone, text: "Eve : hi".into() });
    crate::demos::assert_replays(table);
}

/// Eve leaves during a vote about her, and is back before it passes.
fn flee(command: &str) -> (Table, Slot) {
    let mut table = Table::new(&["record true", "voteon banid", "voteon muteid"]);
    let (ann, eve) = (table.fighter(Primary::Smg, 4.0), table.join_from("192.0.2.1", "Eve"));
    table.send(ann, C::CallVote { command: command.into(), slot: ann });
    table.leave(eve);
    let (heir, eve) = (table.join_from("192.0.2.2", "Heir"), table.join_from("192.0.2.1", "Eva"));
    table.send(ann, C::Ballot { yes: true, slot: ann });
    table.wait(1);
    assert!(table.closed.is_empty() && !table.player(heir).is_muted);
    (table, eve)
}

#[test]
fn leaving_dodges_no_vote_to_ban_or_mute() {
    let (table, _) = flee("banid 1 1h");
    let [HostCommand::Ban { subject, name, .. }] = &table.requests[..] else { panic!("no ban") };
    assert_eq!((&*subject.to_string(), &**name), ("192.0.2.1", "Eve"));

    let (mut table, eve) = flee("muteid 1");
    let later = table.join_from("192.0.2.1", "Evelyn");
    assert!(table.player(eve).is_muted && table.player(later).is_muted);
    table.send(eve, C::Chat { audience: Audience::Everyone, text: "Eva : hi".into() });
    crate::demos::assert_replays(table);
}

const ADMIN: &[&str] = &["set zsv_adminUser boss", "set zsv_adminPass sesame"];

#[test]
fn a_crowd_of_guessers_locks_nobody_else_out() {
    let mut table = Table::new(ADMIN);
    for number in 0..1100 {
        let eve = table.join_from(&format!("2001:db8:{number:x}::1"), "Eve");
        assert_eq!(table.log_in(eve, "boss", "guess"), Err(Violation::WrongLogin));
        table.leave(eve);
    }
    let ann = table.join("Ann");
    table.log_in(ann, "boss", "sesame").unwrap();
}

#[test]
fn a_neighbours_guesses_do_not_lock_out_an_admin_who_was_there() {
    let mut table = Table::new(ADMIN);
    let [ann, eve, accomplice] = ["Ann", "Eve", "Eva"].map(|name| table.join(name));
    (0..10).for_each(|_| _ = table.log_in(eve, "boss", "guess"));
    assert_eq!(table.log_in(accomplice, "boss", "guess"), Err(Violation::WrongLogin));
    for guesser in [eve, accomplice] {
        assert!(matches!(table.log_in(guesser, "boss", "sesame"), Err(Violation::TooOften(_))));
    }
    table.log_in(ann, "boss", "sesame").unwrap();
}
