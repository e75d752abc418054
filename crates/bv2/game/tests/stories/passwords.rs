//! A password is what was typed, on a form or on a console.

use bv2_game::variables::Assignment;

use crate::table::*;

fn admits(table: &mut Table, password: &str) -> bool {
    let slot = table.connect();
    table.enter(slot, "Ann", password);
    let admitted = table.closed.pop().is_none();
    table.leave(slot);
    admitted
}

#[test]
fn a_form_takes_a_password_character_for_character() {
    for password in ["   ", "a^2b", " hush ", "\"hush\"", "= hush // ours", "Tr0ub^dor"] {
        let mut table = Table::new(&[]);
        let set = Command::Set(Assignment::typed("sv_password", password).unwrap());
        table.session.execute(Issuer::Operator, set).unwrap();
        assert_eq!(table.session.variables().password.as_bytes(), password.as_bytes());
        assert!(admits(&mut table, password) && !admits(&mut table, ""), "{password}");
    }
    for refused in ["0123456789abcdef", "\u{200b}", "東京", "a\nb"] {
        assert!(Assignment::typed("sv_password", refused).is_err(), "{refused}");
    }
}

#[test]
fn it_makes_no_difference_who_took_a_caret_for_a_colour() {
    for typed in ["a^2b", "a\x02b"] {
        let lines = ["sv_password", "zsv_adminUser", "zsv_adminPass"];
        let lines = lines.map(|name| format!("set {name} {typed}"));
        let mut table = Table::new(&lines.each_ref().map(String::as_str));
        assert_eq!(table.session.variables().password.as_bytes(), b"a^2b");
        assert_eq!(["a^2b", "a\x02b", "ab"].map(|it| admits(&mut table, it)), [true, true, false]);

        let ann = table.connect();
        table.enter(ann, "Ann", "a^2b");
        table.log_in(ann, "a^2b", "a\x02b").unwrap();
    }
}

#[test]
fn only_two_quotes_open_a_game_on_the_console() {
    let mut table = Table::new(&["set sv_password \"   \""]);
    for line in ["set sv_password    ", "set sv_password =", "set sv_password // none"] {
        assert!(table.run(line).unwrap_err().contains("write \"\" for none"), "{line}");
    }
    assert!(admits(&mut table, "   ") && !admits(&mut table, ""));
    table.run("set sv_password \"\"").unwrap();
    assert!(admits(&mut table, ""));
}
