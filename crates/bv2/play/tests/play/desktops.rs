//! Two desktop clients, over real loopback sockets.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use bv2_babonet::{Framing, Native, Network};
use bv2_map::MapLibrary;
use bv2_play::Launch;
use bv2_play::play::HostedGame;
use bv2_wire::GameType;

use crate::player::*;
use crate::wires::Wires;

#[track_caller]
fn eventually_sees(ada: &mut Player, text: &str) {
    for _ in 0..1000 {
        ada.frame();
        if ada.sees(text) {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{text:?} is not among {:#?}", ada.screen());
}

#[test]
fn a_hosted_game_is_found_on_the_local_network_and_says_that_it_is_full() {
    let bind = Ipv4Addr::LOCALHOST;
    let lan_port = UdpSocket::bind((bind, 0)).unwrap().local_addr().unwrap().port();
    let desktop =
        || Network::new(Native { framing: Framing::BaboNet, bind, lan_port, ..Native::default() });
    let mut setup = setup(GameType::Deathmatch);
    (setup.variables.game_name, setup.variables.max_players) = ("Den".into(), 1);
    let maps = Arc::new(MapLibrary::built_in());
    let (server, _host) = HostedGame::start(&mut desktop(), &setup, maps, Some(0), 1).unwrap();
    let mut ada = Player::on(desktop(), Launch::default(), Wires::default());
    ada.server = Some(server);

    ada.frame();
    ada.click("Game Browser");
    eventually_sees(&mut ada, "{ LAN } Den");
    ada.click("Join");

    // The original's framing carries no reason, so the client has asked again.
    eventually_sees(&mut ada, "Den The game is full.");
}
