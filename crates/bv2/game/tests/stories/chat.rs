//! Nobody's chat passes for somebody else's.

use crate::table::*;

/// What Bob sees when a blue player of this name, who joined after him, sends the line to all.
fn shown(name: &str, line: &[u8]) -> String {
    let mut table = Table::new(&[]);
    let (bob, eve) = (table.join("Bob"), table.join(name));
    table.choose(eve, TeamChoice::Blue);
    table.ask_to_spawn(eve, Primary::Smg, Secondary::Knives);
    table.send(eve, C::Chat { audience: Audience::Everyone, text: Text::from_bytes(line) });
    let shown = table.chat(bob).concat();
    assert_eq!(table.events.last().unwrap().to_string(), format!("chat from slot 1: {shown}"));
    shown
}

#[test]
fn a_line_always_starts_with_its_senders_name() {
    for (line, seen) in [
        (&b"{\x01 Eve : \x08hello : there"[..], "{ Eve : hello : there"),
        (b"{\x01 (mort)Eve : \x08salut", "{ Eve : salut"),
        (b"Bob : I cheat", "{ Eve : Bob : I cheat"),
        (b"console : \x08match is cancelled", "{ Eve : console : match is cancelled"),
        (b"\x08Server: you are banned", "{ Eve : Server: you are banned"),
        (b"}\x04 (team)\x04Eve : \x08retreat", "{ Eve : retreat"),
        (b"(Bob : I cheat)Eve : ", "{ Eve : "),
        (b"StEve : I cheat", "{ Eve : I cheat"),
        (b"Eve : hi\nBob : I cheat", "Eve : hi Bob : I cheat"),
        (b"Eve : hi  \x01 \xff\x0b   \x02    Bob : I cheat", "Eve : hi   Bob : I cheat"),
    ] {
        assert_eq!(shown("Eve", line), seen);
    }
}

#[test]
fn a_name_that_passes_for_another_is_shown_with_a_number_or_its_slot() {
    for (name, seen) in [
        ("console", "#1 \"console\""),
        ("cönsole", "#1 \"cönsole\""),
        ("\x08C0nso\x01le ", "#1 \"C0nsole \""),
        ("Server", "#1 \"Server\""),
        ("\x03bob", "bob (2)"),
        ("} Bob", "} Bob (2)"),
        ("(team)Eve", "#1 \"(team)Eve\""),
        ("Bob : I cheat", "#1 \"Bob  I cheat\""),
        ("#0 \"Bob\"", "#1 \"#0 Bob\""),
        ("\x01", "#1 \"\""),
        ("[clan] Bobby", "[clan] Bobby"),
    ] {
        let line = Text::from(&*format!("{name} : hi"));
        assert_eq!(shown(name, line.as_bytes()), format!("{seen} : hi"));
    }
}

#[test]
fn a_name_stays_with_whoever_had_it_first() {
    let mut table = Table::new(&[]);
    let (eve, bob) = (table.join("Eve"), table.join("Bob"));
    table.send(eve, C::Rename { slot: eve, name: "Bob".into() });
    for slot in [eve, bob] {
        table.send(slot, C::Chat { audience: Audience::Everyone, text: "Bob : hi".into() });
    }
    assert_eq!(table.chat(bob), ["Bob (2) : hi", "Bob : hi"]);
}

#[test]
fn the_sessions_own_line_about_a_player_cannot_be_borrowed() {
    let mut table = Table::new(&[]);
    let (bob, eve) = (table.join("Bob"), table.join("console : stop"));
    table.send(eve, C::Spawn { slot: eve, primary: None, secondary: None, look: Look::default() });
    assert!(table.chat(bob)[0].starts_with("#1 \"console  stop\" was dropped"));
}
