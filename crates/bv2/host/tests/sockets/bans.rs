use bv2_game::bans::{Ban, Terms};
use bv2_host::unix_time;
use bv2_wire::framing::Framing;
use bv2_wire::{Cause, ClientMessage, ServerMessage};

use crate::client::{Client, FRAMINGS};
use crate::server::Server;

fn ban(subject: &str, began_ago: u64) -> Vec<Ban> {
    let terms = Terms { seconds: Some(60), reason: "żółć".into(), ..Terms::default() };
    vec![Ban::new(subject.parse().unwrap(), String::new(), terms, unix_time() - began_ago)]
}

#[test]
fn a_banned_range_gets_no_slot_until_the_ban_expires() {
    let mut server = Server::start();
    let address = server.session("game").address();
    for framing in FRAMINGS {
        server.host.set_bans(ban("127.9.9.9/8", 0));
        let mut client = Client::open(address, framing);
        let farewell = ServerMessage::Farewell {
            cause: Cause::Banned,
            game: "game".into(),
            reason: "żółć".into(),
        };
        if framing == Framing::WebSocket {
            assert_eq!(client.receive(), Some(farewell));
        }
        assert_eq!(client.receive::<ServerMessage>(), None);

        server.host.set_bans(ban("127.0.0.0/8", 60));
        assert!(!Client::open(address, framing).join().1.is_empty());
    }
}

#[test]
fn a_banned_mac_is_dropped_before_anybody_sees_it() {
    let mut server = Server::start();
    let address = server.session("game").address();
    server.host.set_bans(ban("02:00:5E:10:00:01", 0));

    let mut client = Client::at(address, "/");
    let slot = client.slot();
    client.queue(&ClientMessage::Introduce {
        slot,
        name: "Eve".into(),
        mac: "02-00-5e-10-00-01".into(),
    });
    client.send(&ClientMessage::Ready { slot, password: "".into() });
    assert_eq!(
        client.until(|message| matches!(message, ServerMessage::ServerInfo { .. }).then_some(())),
        None
    );
}

#[test]
fn wrong_passwords_shut_out_their_address_but_not_a_player_who_was_in() {
    let mut server = Server::start();
    let address = server.session_with("game", |it| it.password = "sesame".into()).address();
    let gets_in = |mac: &str, password: &str| {
        let mut client = Client::at(address, "/");
        let slot = client.slot();
        client.queue(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: mac.into() });
        client.send(&ClientMessage::Ready { slot, password: password.into() });
        client.until(|it| matches!(it, ServerMessage::ServerInfo { .. }).then_some(())).is_some()
    };
    let (ada, eve) = ("02-00-5e-10-00-01", "02-00-5e-10-00-66");
    assert!(gets_in(ada, "sesame") && gets_in("", "sesame"));

    // One more guess is allowed every five seconds, and the right one may just get it.
    let is_cut_short = |round| {
        assert!(!(0..11).any(|_| gets_in(eve, "a wild guess")));
        !gets_in(&format!("02-00-5e-10-01-0{round}"), "sesame")
    };
    assert!((0..5).any(is_cut_short));
    assert!(gets_in(ada, "sesame") && gets_in("", "sesame"));
}
