//! The order in which maps come up.

use std::sync::Arc;

use bv2_map::MapLibrary;

use crate::table::*;

fn start(maps: &[&str], scripted: bool) -> Session {
    let rotation = maps.iter().map(|name| name.parse().unwrap()).collect();
    let setup = Setup { rotation, scripted, ..Setup::default() };
    Session::new(&setup, Arc::new(MapLibrary::built_in()), 1).unwrap()
}

fn change(session: &mut Session, to: &str) -> String {
    let command = Command::parse(&format!("changemap {to}").as_str().into()).unwrap();
    session.execute(Issuer::Operator, command).unwrap();
    (0..300).for_each(|_| session.tick());
    session.listing().map.to_string()
}

#[test]
fn a_list_is_played_in_order_whatever_the_sizes() {
    let mut session = start(&["DM-Cloister", "CTF-Terminus", "DM-Kiln"], false);
    let played = ["", "", "", "DM-Kiln", "", "DM-Souk", ""].map(|to| change(&mut session, to));
    assert_eq!(
        played.join(" "),
        "CTF-Terminus DM-Kiln DM-Cloister DM-Kiln DM-Cloister DM-Souk CTF-Terminus"
    );
}

#[test]
fn settings_that_were_stored_without_the_flag_are_not_a_scripts() {
    let stored = ciborium::Value::Map(vec![("record".into(), true.into())]);
    assert!(!stored.deserialized::<Setup>().unwrap().scripted);
    assert!(start(&["DM-Kiln"], true).setup().scripted);
}

#[test]
fn a_script_goes_by_size_and_takes_the_oldest_map_when_none_fits() {
    let mut session = start(&["CTF-Sluice", "CTF-Orchard"], true);
    let played = [""; 3].map(|to| change(&mut session, to));
    assert_eq!(played, ["CTF-Orchard", "CTF-Sluice", "CTF-Orchard"]);

    let mut session = start(&["CTF-Sluice", "CTF-Orchard", "DM-Cloister"], true);
    assert_eq!([""; 2].map(|to| change(&mut session, to)), ["DM-Cloister"; 2]);
}
