//! The Game Browser's list, and sessions on other people's lists.

use std::net::Ipv4Addr;

use bv2_host::Config;
use bv2_wire::GameType;
use bv2_wire::framing::Framing;
use bv2_wire::master::{Access, FromMaster, Row, RowHost, ToMaster};

use tokio::runtime::Runtime;

use crate::client::{Client, FRAMINGS};
use crate::server::{Server, eventually};

const LOOPBACK: RowHost = RowHost::At(Ipv4Addr::LOCALHOST);

fn open_list() -> Server {
    Server::with(Config { accept_registrations: true, ..Config::default() })
}

fn names(rows: &[Row]) -> Vec<String> {
    rows.iter().map(|row| row.name.to_string()).collect()
}

fn report() -> ToMaster {
    let row = Row {
        map: "CTF-Yard".into(),
        name: "Theirs".into(),
        access: Access::Open,
        host: RowHost::At(Ipv4Addr::new(192, 0, 2, 66)),
        port: 4444,
        players: 200,
        max_players: 16,
        game_type: GameType::CaptureTheFlag,
        version: "junk".into(),
        database_version: 3,
    };
    ToMaster::Report { row }
}

#[test]
fn each_kind_of_client_gets_our_public_sessions_at_an_address_that_it_can_use() {
    let mut server = Server::start();
    let open = server.session("Open");
    server.session_with("Hidden", |variables| variables.public = false);
    server.session_with("Locked", |variables| variables.password = "sesame".into());

    for (mut browser, host) in [
        (Client::open(server.list, Framing::BaboNet), LOOPBACK),
        (Client::open(server.list, Framing::WebSocket), RowHost::Unstated),
        (Client::at(server.http, "/master"), RowHost::Unstated),
    ] {
        let rows = browser.browse();
        assert_eq!(names(&rows), ["Open", "Locked"]);
        assert_eq!((rows[0].host, rows[0].port), (host, open.address().port()));
        assert_eq!((rows[0].access, rows[1].access), (Access::Open, Access::Password));
    }
}

#[test]
fn a_public_address_is_resolved_and_named_in_our_rows() {
    for (public_address, listed) in
        [("203.0.113.7", [203, 0, 113, 7]), ("localhost", [127, 0, 0, 1])]
    {
        let public_address = Some(public_address.parse().unwrap());
        let edge = edge::Config { public_address, ..Default::default() };
        let mut server = Server::on(Runtime::new().unwrap(), Config::default(), edge);
        server.session("Ours");

        let rows = Client::open(server.list, Framing::WebSocket).browse();
        assert_eq!(rows[0].host, RowHost::At(listed.into()));
        assert_eq!(Client::at(server.http, "/master").browse()[0].host, RowHost::Unstated);
    }
}

#[test]
fn outside_servers_are_not_listed_unless_that_is_switched_on() {
    let server = Server::start();
    let mut outsider = Client::open(server.list, Framing::WebSocket);
    outsider.send(&report());
    assert_eq!(outsider.browse(), []);
}

#[test]
fn an_outside_server_is_listed_after_ours_at_its_real_address_until_it_withdraws() {
    let mut server = open_list();
    server.session("Ours");
    let mut outsider = Client::open(server.list, Framing::BaboNet);
    outsider.send(&report());

    let rows = outsider.browse();
    assert_eq!(names(&rows), ["Ours", "Theirs"]);
    assert_eq!((rows[1].host, rows[1].port, rows[1].players), (LOOPBACK, 4444, 32));
    assert_eq!(rows[1].version.to_string(), "2.11");
    assert_eq!(names(&Client::open(server.list, Framing::WebSocket).browse()), ["Ours"]);

    outsider.send(&ToMaster::Withdraw { port: 4444 });
    assert_eq!(names(&outsider.browse()), ["Ours"]);
}

#[test]
fn our_sessions_report_to_an_outside_master_and_withdraw_when_they_stop() {
    let master = open_list();
    let addresses = [master.list.to_string(), format!("ws://{}/master", master.http)];
    let report_to = addresses.iter().map(|address| address.parse().unwrap()).collect();
    let mut server = Server::with(Config { report_to, ..Config::default() });
    server.session_with("Hidden", |variables| variables.public = false);
    server.session("Ours");
    let mut browsers = FRAMINGS.map(|framing| Client::open(master.list, framing));

    eventually(|| browsers.iter_mut().all(|browser| names(&browser.browse()) == ["Ours"]));
    server.stop();
    eventually(|| browsers.iter_mut().all(|browser| browser.browse().is_empty()));
}

#[test]
fn the_games_survey_is_confirmed_so_that_it_stops_asking() {
    let server = Server::start();
    let mut player = Client::open(server.list, Framing::WebSocket);
    player.send(&ToMaster::SurveyDeclined);
    assert_eq!(player.receive(), Some(FromMaster::SurveyDone));
}
