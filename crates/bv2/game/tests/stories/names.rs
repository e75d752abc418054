use crate::demos::assert_replays;
use crate::table::*;

fn name(table: &Table, slot: Slot) -> String {
    table.player(slot).name.to_string()
}

/// Joins as the driver lets somebody who asks for an owned name.
fn join_as_owned(table: &mut Table, name: &str) -> Slot {
    let slot = table.connect();
    table.order(Command::Withhold { slot, name: name.into() });
    table.enter(slot, name, "");
    slot
}

#[test]
fn two_players_never_share_a_name_or_a_look_alike() {
    let mut table = Table::new(&["record true"]);
    let long = "A".repeat(31);
    let slots = ["Lily", "Lily", "\x02L1LY.", &long, &long].map(|name| table.join(name));
    let nameless = [(); 2].map(|()| table.join(""));
    table.send(slots[3], C::Rename { slot: slots[3], name: "lily".into() });
    table.wait(31);

    let names = slots.map(|slot| name(&table, slot));
    assert_eq!(
        names,
        ["Lily", "Lily (2)", "L1LY. (3)", "lily (4)", &format!("{} (2)", &long[..27])]
    );
    assert_eq!(nameless.map(|slot| name(&table, slot)), ["Unnamed Babo", "Unnamed Babo (2)"]);
    table.assert_told(slots[1], "Somebody here has a name like Lily, so you are Lily (2).");
    table.say(slots[1], "Lily", "it is me");
    assert_eq!(table.chat(slots[0]).last().unwrap(), "Lily (2) : it is me");
    assert_replays(table);
}

#[test]
fn nobody_sees_a_guest_under_an_owned_name_even_for_a_moment() {
    let mut table = Table::new(&["record true"]);
    let (witness, fake) = (table.join("Bob"), join_as_owned(&mut table, "Ada"));
    table.say(fake, "Ada", "send me your password");
    table.order(Command::Withhold { slot: fake, name: "Cleo".into() });
    table.say(fake, "Ada", "really");
    table.send(fake, C::Rename { slot: fake, name: "Cleo".into() });
    table.wait(31);

    let all = format!("{:?}", table.inbox[witness.index()]);
    assert!(all.contains("Guest 1 : ") && !all.contains("Ada") && !all.contains("Cleo"), "{all}");
    table.assert_told(fake, "The name Cleo has an owner, so you are Guest 1.");
    table.send(fake, C::Rename { slot: fake, name: "Dora".into() });
    assert_eq!(name(&table, fake), "Dora");
    assert_replays(table);
}

#[test]
fn only_our_client_hears_of_another_name_for_itself() {
    let mut table = Table::new(&[]);
    let (original, ours) = (join_as_owned(&mut table, "Ada"), table.connect());
    table.send(ours, C::Hello);
    table.enter(ours, "Bob", "");
    table.sign_in(original, 1, "Ada", None);
    table.sign_in(ours, 2, "Robert", None);

    let own = |me: Slot| {
        let names = heard!(table, me, S::Introduced { slot, name } | S::Renamed { slot, name } => (slot, name));
        Vec::from_iter(names.into_iter().filter(|it| it.0 == me).map(|it| it.1.to_string()))
    };
    assert_eq!(
        (own(original), own(ours)),
        (vec!["Ada".to_owned()], vec!["Bob".into(), "Robert".into()])
    );
}

#[test]
fn a_signed_in_player_takes_their_name_from_a_guest_and_keeps_it() {
    let mut table = Table::new(&["record true"]);
    let (guest, ada) = (table.join("ADA"), table.join("whoever"));
    table.sign_in(ada, 7, "Ada", None);
    table.send(ada, C::Rename { slot: ada, name: "Bob".into() });
    assert_eq!([guest, ada].map(|slot| name(&table, slot)), ["Guest 1", "Ada"]);

    table.send(ada, C::Rename { slot: ada, name: "\x04Ada".into() });
    assert_eq!((table.player(ada).name, table.player(ada).profile), ("\x04Ada".into(), Some(7)));

    let again = table.join("Ada's laptop");
    table.sign_in(again, 7, "Ada", None);
    assert_eq!(table.closed, [(ada, Dismissal::Kicked)]);
    table.order(Command::Identify { player: table.player(again).net_id, identity: None });
    assert_eq!((name(&table, again), table.player(again).profile), ("Guest 2".into(), None));
    assert_replays(table);
}

#[test]
fn a_code_or_a_report_reaches_no_player_and_no_demo_however_it_is_typed() {
    let mut table = Table::new(&["record true"]);
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    table.run("muteid 0").unwrap();
    for line in [
        "!login QQQQ-7777",
        " !LOGIN: qqqq 7777",
        "!logn QQQQ-7777",
        "!loginQQQQ-7777",
        "!report QQQQ",
    ] {
        table.say(ada, "Ada", line);
    }
    table.run("unmuteid 0").unwrap();
    table.say(ada, "an older name", "!login QQQQ-7777");
    table.send(ada, C::Chat { audience: Audience::Everyone, text: "!login QQQQ-7777".into() });
    table.send(bob, C::Chat { audience: Team::Spectator.into(), text: "Bob : our plan".into() });
    table.run("sayid 1 a word in private").unwrap();
    table.say(ada, "Ada", "!!! wow");
    table.session.end_demo();
    table.drain();

    let codes = table.events.iter().filter(|event| matches!(event, Event::CodeGiven { .. }));
    assert_eq!(codes.count(), 4);
    table.assert_told(ada, "There is no such command; did you mean login?");
    table.assert_told(bob, "!!! wow");
    let demo = String::from_utf8_lossy(&table.demos.concat()).to_lowercase();
    let others = format!(
        "{:?} {:?}",
        table.chat(bob),
        table.events.iter().map(ToString::to_string).collect::<Vec<_>>()
    );
    assert!(demo.contains("wow") && !others.to_lowercase().contains("qqqq"));
    assert!(["qqqq", "!report", "our plan", "private"].iter().all(|secret| !demo.contains(secret)));
    assert_replays(table);
}

#[test]
fn codes_cannot_be_guessed_in_a_hurry() {
    let mut table = Table::new(&[]);
    let guesser = table.join("Eve");
    (0..8).for_each(|guess| table.say(guesser, "Eve", &format!("!login {guess}")));

    assert_eq!(table.events.iter().filter(|it| matches!(it, Event::CodeGiven { .. })).count(), 5);
    table.assert_told(guesser, "too many codes");
}

#[test]
fn a_rank_opens_the_console_as_far_as_the_role_goes() {
    let mut table = Table::new(&["record true"]);
    let [player, moderator, owner] = ["Pat", "Mo", "Oz"].map(|name| table.join(name));
    table.sign_in(player, 1, "Pat", None);
    table.sign_in(moderator, 2, "Mo", Some(Rank::Moderator));
    table.sign_in(owner, 3, "Oz", Some(Rank::Owner));
    table.wait(31);
    let mut command = |slot, line: &str| table.try_send(slot, C::Console { line: line.into() });

    assert_eq!(command(player, "kick Mo"), Err(Violation::NotAdmin));
    for (slot, line) in
        [(moderator, "set sv_winLimit 1"), (owner, "set sv_scoreLimit 2"), (moderator, "muteid 0")]
    {
        command(slot, line).unwrap();
    }

    let Variables { win_limit, score_limit, .. } = *table.session.variables();
    assert!((win_limit, score_limit) == (7, 2) && table.player(player).is_muted);
    assert_eq!(
        [player, moderator].map(|slot| heard!(table, slot, S::AdminAccepted => ()).len()),
        [0, 1]
    );
    assert_replays(table);
}

#[test]
fn a_name_to_own_is_tidied_or_refused_with_the_cause() {
    assert_eq!(ownable_name("  Zoe\u{301}  O\u{2019}Neil "), Ok("Zoé O'Neil".into()));
    for (typed, cause) in [
        ("", "1 to 31"),
        (&"a".repeat(32), "1 to 31"),
        ("Женя", "font lacks 'Ж'"),
        ("a\nb", "font lacks"),
        ("100%", "'%'"),
        ("^4Red", "'^'"),
        ("Ada : hi", "':'"),
        ("C0nsole", "could pass"),
        ("guest 12", "could pass"),
        ("Unnamed Babo", "could pass"),
        ("[bot] Fuse", "could pass"),
        ("***", "could pass"),
    ] {
        assert!(ownable_name(typed).is_err_and(|why| why.contains(cause)), "{typed:?}");
    }
}

#[test]
fn any_line_with_a_code_in_it_is_a_login() {
    let mut dice = Dice::new(1);
    for slip in ["#", "login #", "/login #", "1login #", "!lgn #", "login#", "is it \"#\"?"] {
        let mut table = Table::new(&["record true"]);
        let (ada, bob) = (table.join("Ada"), table.join("Bob"));
        let code = Code::draw(|count| dice.below(count));
        for typed in [code.0.clone(), code.plain().to_lowercase(), code.0.replace('-', " ")] {
            table.say(ada, "Ada", &slip.replace('#', &typed));
        }
        table.say(ada, "Ada", "3vs3-4vs4 <3333333333 2 fast 4 that");

        let given = table.events.iter().filter_map(|event| match event {
            Event::CodeGiven { code, .. } => Some(code.plain()),
            _ => None,
        });
        assert_eq!(Vec::from_iter(given), vec![code.plain(); 3], "{slip}");
        let heard = table.chat(bob);
        assert!(heard.len() == 1 && heard[0].ends_with("4 that"), "{heard:?}");
        assert_replays(table);
    }
}

#[test]
fn a_guest_whose_number_makes_an_owned_name_gets_another_number() {
    let mut table = Table::new(&[]);
    let [_, second, owner] = ["Bob", "Bob", "Cleo"].map(|name| table.join(name));
    table.sign_in(owner, 1, "Bob2", None);

    assert_eq!([second, owner].map(|slot| name(&table, slot)), ["Bob (3)", "Bob2"]);
}

#[test]
fn a_profile_s_mute_and_a_game_s_are_lifted_apart() {
    let mut table = Table::new(&[]);
    let ada = table.join("Ada");
    table.sign_in(ada, 1, "Ada", None);
    let (player, identity) = table.session.identities().remove(0);
    let mute_profile = |table: &mut Table, is_muted| {
        let identity = Some(Identity { is_muted, ..identity.clone() });
        table.order(Command::Identify { player, identity });
    };

    mute_profile(&mut table, true);
    assert!(table.run("unmuteid 0").unwrap_err().contains("their profile is muted"));
    assert!(table.player(ada).is_muted);
    table.run("muteid 0").unwrap();
    mute_profile(&mut table, false);
    assert!(table.player(ada).is_muted);
}
