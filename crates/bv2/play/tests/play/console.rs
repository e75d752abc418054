//! The console, for a guest, an admin and a host.

use bv2_babonet::Network;
use bv2_play::play::Link;
use bv2_player::Profile;
use bv2_wire::GameType;
use port_host::Button;

use crate::player::*;
use crate::wires::Wires;

#[test]
fn a_guest_changes_name_speaks_reconnects_and_leaves() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.open_console();
    ada.enter("help");
    assert!(ada.sees("Calls a vote") && !ada.sees("kickid"));
    ada.enter("name ^4Countess");
    ada.enter("say hello");
    ada.wait_for("Countess : hello");
    assert_eq!(ada.on_server().name.to_markup(), "^4Countess");

    ada.enter("clear");
    ada.press(Button::ARROW_UP);
    ada.press(Button::ARROW_UP);
    ada.enter(" again");
    ada.wait_for("Countess : hello again");

    let first = ada.on_server().net_id;
    ada.enter("connect 127.0.0.1 3333");
    ada.wait_for("Spectate");
    assert_ne!(ada.on_server().net_id, first);
    ada.open_console();
    ada.enter("disconnect");
    assert!(ada.is_at_the_title());
}

#[test]
fn an_admin_logs_in_and_runs_the_servers_commands() {
    let mut setup = setup(GameType::Deathmatch);
    (setup.variables.admin_user, setup.variables.admin_password) = ("ada".into(), "sesame".into());
    let mut ada = Player::playing(&setup);
    ada.open_console();
    ada.enter("kick Bob");
    ada.wait_for("need an admin login");
    ada.enter("admin ada barley");
    ada.wait_for("did not accept that login");
    ada.enter("admin ada sesame");
    ada.wait_for("You are logged in as admin");
    ada.press(Button::ARROW_UP);
    assert!(!ada.sees("sesame"));

    ada.enter(&format!("{}- kick Bob", "\x08".repeat(8)));
    ada.wait_for("Bob left");
    ada.enter("kick Bob");
    ada.wait_for(">> no such player");
}

#[test]
fn a_host_rules_over_those_who_join_and_restarts_on_the_same_port() {
    let mut ada = Player::hosting(setup(GameType::Deathmatch), Some(4000), Wires::default());
    ada.join();
    let wire = Network::new(ada.wires.clone()).connect(ADDRESS, 4000);
    ada.bob = Some(Link::new(wire, Profile::named("Bob".into()), 1));
    ada.wait_for("Bob joined");

    ada.open_console();
    ada.enter("set sv_scoreLimit 9");
    ada.wait_for("First to 9");
    ada.enter("kik Bob");
    ada.wait_for("did you mean kick?");
    ada.enter("banid 1 5m rude");
    ada.enter("banlist");
    ada.wait_for("[0] 192.0.2.7 Bob rude");
    assert!(ada.bob.is_none());

    ada.enter("restart");
    ada.join();
    assert_eq!(ada.wires.exchange().ports, [4000]);
}
