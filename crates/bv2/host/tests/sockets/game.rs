//! Players and their sessions.

use std::io::Write;

use bv2_map::MapLibrary;
use bv2_wire::framing::{Frames, Framing, Link, Packet};
use bv2_wire::{Cause, ClientMessage, Message, ServerMessage, Slot};

use crate::client::{Client, FRAMINGS, connect, upgrade_request};
use crate::server::{Server, eventually};

fn next_to_leave(watcher: &mut Client) -> Option<Slot> {
    watcher.until(|message| match message {
        ServerMessage::PlayerLeft { slot } => Some(slot),
        _ => None,
    })
}

#[test]
fn a_player_joins_and_downloads_the_map_in_either_framing() {
    let mut server = Server::start();
    let session = server.session("dm");

    for framing in FRAMINGS {
        let mut ada = Client::open(session.address(), framing);
        let (_, map) = ada.join();
        assert_eq!(ada.download(&map), MapLibrary::built_in().get(&map).unwrap().bvm());
    }
}

#[test]
fn every_route_leads_to_its_own_session() {
    let mut server = Server::start();
    // More than one worker's share.
    let sessions: Vec<_> = (0..20).map(|_| server.session("Friday Flags")).collect();
    let (first, last) = (&sessions[0], &sessions[19]);
    assert_eq!(last.id().as_str(), "friday-flags-20");

    let mut clients = [
        Client::at(server.http, "/bv2/friday-flags"),
        Client::at(server.http, "/bv2/FRIDAY-flags-20/?from=test"),
        Client::at(server.http, &format!("/bv2/port/{}", last.address().port())),
        Client::at(last.address(), "/any/path"),
    ];

    assert_eq!(clients.each_mut().map(|client| client.join().0.index()), [0, 0, 1, 2]);
    eventually(|| (first.listing().players, last.listing().players) == (1, 3));
}

#[test]
fn packets_right_behind_the_upgrade_request_are_not_lost() {
    let mut server = Server::start();
    let session = server.session("dm");
    let mut ada = Client { socket: connect(session.address()), link: Link::websocket_client() };
    let slot = Slot::new(0).unwrap();
    ada.queue(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: "".into() });
    ada.queue(&ClientMessage::Ready { slot, password: "".into() });

    let all_at_once = [upgrade_request("/").as_bytes(), ada.link.next_write()].concat();
    ada.socket.write_all(&all_at_once).unwrap();
    ada.link.written(ada.link.queued_bytes());

    ada.expect_upgrade();
    assert_eq!(ada.map_name(), session.listing().map.to_string());
}

#[test]
fn a_burst_longer_than_one_ticks_read_is_worked_off() {
    let mut server = Server::start();
    let session = server.session("dm");

    for framing in FRAMINGS {
        let mut ada = Client::open(session.address(), framing);
        let slot = ada.slot();
        for _ in 0..30 {
            ada.link.send(Frames::default().of_packet(Packet { kind: 9999, payload: &[0; 500] }));
        }
        // Too short for its kind: the message is dropped, and the connection stays.
        ada.link.send(Frames::default().of_packet(Packet { kind: 204, payload: &[] }));
        ada.queue(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: "".into() });
        ada.send(&ClientMessage::Ready { slot, password: "".into() });

        // Answering no ping, since new bytes would raise a new event.
        let mut messages = std::iter::from_fn(|| ada.receive());
        assert!(messages.any(|message| matches!(message, ServerMessage::ServerInfo { .. })));
    }
}

#[test]
fn broken_framing_costs_only_its_senders_connection() {
    let mut server = Server::start();
    let session = server.session("dm");
    let mut ada = Client::open(session.address(), Framing::WebSocket);
    ada.join();

    for framing in FRAMINGS {
        let mut bob = Client::open(session.address(), framing);
        let (slot, _) = bob.join();
        bob.socket.write_all(&[0xff; 64]).unwrap();

        bob.until_closed();
        assert_eq!(next_to_leave(&mut ada), Some(slot));
    }
}

#[test]
fn a_full_session_turns_the_next_player_away_until_a_seat_is_free() {
    let mut server = Server::start();
    let session = server.session_with("duel", |variables| variables.max_players = 1);
    let mut ada = Client::open(session.address(), Framing::WebSocket);
    ada.join();
    eventually(|| session.listing().players == 1);

    for framing in FRAMINGS {
        let mut client = Client::open(session.address(), framing);
        let farewell = ServerMessage::Farewell {
            cause: Cause::Full,
            game: "duel".into(),
            reason: String::new(),
        };
        if framing == Framing::WebSocket {
            assert_eq!(client.receive(), Some(farewell));
        }
        assert_eq!(client.receive::<ServerMessage>(), None);
    }
    drop(ada);
    eventually(|| session.listing().players == 0);

    assert_eq!(Client::open(session.address(), Framing::WebSocket).slot().index(), 0);
}

#[test]
fn a_wrong_password_ends_the_connection_in_good_order() {
    let mut server = Server::start();
    let session = server.session_with("private", |variables| variables.password = "sesame".into());

    for framing in FRAMINGS {
        let mut eve = Client::open(session.address(), framing);
        let slot = eve.slot();
        // What follows the dismissal belongs to nobody.
        eve.queue(&ClientMessage::Ready { slot, password: "guess".into() });
        eve.send(&ClientMessage::Ready { slot, password: "sesame".into() });

        let dump = eve.until(|m| matches!(m, ServerMessage::ServerInfo { .. }).then_some(()));
        assert_eq!(dump, None);
    }
}

#[test]
fn stopping_says_goodbye_and_closes_the_port() {
    let mut server = Server::start();
    let address = server.session("dm").address();
    let mut ada = Client::open(address, Framing::WebSocket);
    ada.join();

    let stopping = std::thread::spawn(|| server.stop());
    ada.until_closed();
    drop(ada);
    stopping.join().unwrap();

    assert!(std::net::TcpStream::connect(address).is_err());
}

#[test]
fn flushing_waits_for_the_reader_of_notices() {
    let server = Server::start();
    server.runtime.block_on(async {
        let mut flush = std::pin::pin!(server.host.flush_notices());
        let marker = tokio::select! {
            () = &mut flush => panic!("nobody has read the marker"),
            notice = server.host.next_notice() => notice,
        };
        assert!(matches!(marker.news, bv2_host::News::Marker(_)));
        drop(marker);
        flush.await;
    });
}

#[test]
fn our_client_is_told_the_games_id_and_why_it_ends_and_another_neither() {
    for cause in [Cause::Stopped, Cause::Restarting] {
        let mut server = Server::start();
        let session = server.session("Friday flags");
        let [mut ours, mut other] =
            FRAMINGS.map(|framing| Client::open(session.address(), framing));
        ours.send(&ClientMessage::Hello);
        let slot = ours.slot();
        ours.send(&ClientMessage::Ready { slot, password: "".into() });
        let id =
            ours.until(|it| if let ServerMessage::GameId { id } = it { Some(id) } else { None });
        assert_eq!(id, Some("friday-flags".into()));
        other.join();

        server.runtime.block_on(server.host.stop_session(session.id(), cause));
        let told = ours.until(|it| {
            if let ServerMessage::Farewell { cause, .. } = it { Some(cause) } else { None }
        });
        assert_eq!(told, Some(cause));
        assert_eq!(other.until(|it| (it.kind() >= 3000).then_some(it)), None);
    }
}
