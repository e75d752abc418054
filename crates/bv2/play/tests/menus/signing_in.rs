//! The desktop's sign-in, over a real socket and from one run to the next.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::rc::Rc;
use std::thread::JoinHandle;

use bv2_babonet::Offline;
use bv2_play::Launch;
use bv2_play::web::NativeWeb;
use port_host::Button;

use crate::player::{Disk, Player};

/// Answers one request, and returns it whole.
fn answer(listener: &TcpListener, json: &'static str) -> JoinHandle<String> {
    let listener = listener.try_clone().unwrap();
    std::thread::spawn(move || {
        let (mut socket, mut request) =
            (BufReader::new(listener.accept().unwrap().0), String::new());
        while !request.ends_with("\r\n\r\n") {
            assert!(socket.read_line(&mut request).unwrap() > 0);
        }
        let length = request.lines().find_map(|line| line.strip_prefix("content-length: "));
        let length = length.map_or(0, |length| length.parse().unwrap());
        socket.by_ref().take(length).read_to_string(&mut request).unwrap();
        write!(socket.get_mut(), "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{json}").unwrap();
        request
    })
}

fn start(disk: Disk) -> Player {
    let launch = Launch { web: Some(Rc::new(NativeWeb::default())), ..Launch::default() };
    Player::start(disk, Offline, launch)
}

fn wait_for(ada: &mut Player, text: &str) {
    while !ada.sees(text) {
        assert!(!ada.sees("cannot be reached"), "{:?}", ada.lines());
        ada.wait(1);
    }
}

#[test]
fn a_new_profile_is_kept_as_a_token_until_the_server_no_longer_knows_it() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let request = answer(&listener, r#"{"profile_id": 7, "name": "ada", "token": "ticket"}"#);
    let mut ada = start(Disk::default());
    ada.click("Profile");
    ada.click("Sign in");
    for text in [&format!("{}/babo", listener.local_addr().unwrap()), "ada", "sésame", "ada"] {
        ada.type_in(text);
        ada.press(&[Button::TAB]);
    }
    ada.click("Make a profile");
    wait_for(&mut ada, "Signed in as ada at 127.0.0.1");
    let request = request.join().unwrap();
    assert!(request.starts_with("POST /babo/api/profiles "), "{request}");
    assert!(request.contains("application/json") && request.contains(r#""password":"sésame""#));
    let kept = String::from_utf8(ada.disk.files().read("account.toml").unwrap()).unwrap();
    assert!(kept.contains("ticket") && !kept.contains("sésame"), "{kept}");

    let request = answer(&listener, r#"{"profile_id": null, "name": null}"#);
    let mut ada = start(ada.disk);
    ada.expects("Signed in as ada");
    ada.click("Profile");
    wait_for(&mut ada, "You play as a guest");
    assert!(request.join().unwrap().contains("authorization: Bearer ticket"));
    assert!(!start(ada.disk).sees("Signed in"));
}
