use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::time::Duration;

use lobby_core::nat::Packet;

use super::*;

fn receive(socket: &UdpSocket) -> Vec<u8> {
    let mut buffer = [0; 2000];
    let length = socket.recv(&mut buffer).unwrap();
    buffer[..length].to_vec()
}

/// A game's socket, registered after two packets that must go unanswered.
fn game_socket(player: &Player) -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    let service =
        format!("{}:{}", player.session["nat_host"].as_str().unwrap(), player.session["nat_port"]);
    let register = |key: &Value| {
        Packet::Register { key: key.as_str().unwrap().parse().unwrap(), local_port: 1 }
            .encode()
            .to_vec()
    };
    let known = register(&player.session["nat_key"]);
    for datagram in [register(&player.session["token"]), [&known[..], &[0]].concat(), known] {
        socket.send_to(&datagram, &service).unwrap();
    }
    assert_eq!(
        Packet::decode(&receive(&socket)),
        Some(Packet::Registered(socket.local_addr().unwrap()))
    );
    socket
}

#[test]
fn the_relay_carries_datagrams_unchanged_until_its_ports_run_out() {
    let port = spare_port::reserve();
    let server = Server::start_in(Folder::new(), &format!("--relay-ports {port}"));
    let [joiner, host] = ["Bo", "Al"].map(|name| guest(&server, name));
    let [near, far] = [&joiner, &host].map(game_socket);
    let join = format!("/games/{}/join", host.host());
    let offer = joiner.post(&join, json!({}));
    let request = host.get("/events")["events"][0].clone();
    assert_eq!(offer["addresses"], json!([far.local_addr().unwrap()]));
    assert_eq!(
        (&request["type"], &request["nonce"], &request["relay"]),
        (&json!("nat_request"), &offer["nonce"], &offer["relay"])
    );

    let relay = offer["relay"].as_str().unwrap();
    let punch = Packet::Punch(offer["nonce"].as_str().unwrap().parse().unwrap()).encode();
    near.send_to(&punch, relay).unwrap();
    far.send_to(&punch, relay).unwrap();
    assert_eq!(receive(&near), punch);
    near.send_to(&[9; 1300], relay).unwrap();
    assert_eq!(receive(&far), [9; 1300]);
    assert_eq!(joiner.post(&join, json!({}))["relay"], Value::Null);
    joiner
        .call("POST", &join, json!({"relay_only": true}))
        .is_refused(503, "relay, which has no room");

    let kick = format!("/titles/thug/players/{}", joiner.session["player_id"]);
    server.root().ok("POST", &kick, json!({"action": "kick"}));
    eventually(|| UdpSocket::bind(("127.0.0.1", port)).ok());
}

#[test]
#[cfg(target_os = "linux")]
fn ten_thousand_abandoned_polls_leave_no_files_or_memory_behind() {
    let server = Server::start();
    let process = format!("/proc/{}", server.program.child.id());
    let files = || std::fs::read_dir(format!("{process}/fd")).unwrap().count();
    let pages = || {
        std::fs::read_to_string(format!("{process}/statm"))
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    let players: Vec<_> =
        (0..100).map(|_| sign_in(&server, json!({"title": "thug", "name": "P"}))).collect();
    let at_rest = files();
    let abandon = |rounds: usize| {
        for _ in 0..rounds {
            let polls = players.iter().map(|player| {
                let mut poll = TcpStream::connect(server.http).unwrap();
                let token = player.session["token"].as_str().unwrap();
                poll.write_all(format!("GET /v1/events?after=0 HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n").as_bytes()).unwrap();
                poll
            });
            let polls: Vec<_> = polls.collect();
            server.nobody().page("/healthz");
            drop(polls);
        }
        eventually(|| (files() <= at_rest).then(pages))
    };

    let warm = abandon(10);
    let after = abandon(100);
    // A parked poll is about a page, so a leak would be ten thousand.
    assert!(after < warm + 2000, "{warm} pages grew to {after}");
    assert_eq!(players[0].get("/events?wait=0")["events"], json!([]));
}

#[test]
fn a_poll_is_answered_alike_however_it_arrives_and_whatever_follows_it() {
    let server = Server::start();
    let token = guest(&server, "Al").session["token"].clone();
    let poll = |query: &str, more: &str| {
        format!(
            "GET /v1/events?{query} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {}\r\n{more}\r\n",
            token.as_str().unwrap()
        )
    };
    let last = "GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n";
    let converse = |writes: &[&str]| {
        let mut connection = TcpStream::connect(server.http).unwrap();
        for piece in writes.iter().chain([&last]) {
            connection.write_all(piece.as_bytes()).unwrap();
            std::thread::sleep(Duration::from_millis(50));
        }
        let mut replies = String::new();
        connection.read_to_string(&mut replies).unwrap();
        Vec::from_iter(
            replies.lines().filter(|line| !line.starts_with("date: ")).map(str::to_owned),
        )
    };

    let quick = poll("wait=0", "");
    let expected = converse(&[&poll("wait=0", "Content-Length: 0\r\n").repeat(2)]);
    assert_eq!(expected.iter().filter(|line| line.starts_with("{\"events\":[]")).count(), 2);
    assert_eq!(converse(&[&quick, &quick]), expected);
    assert_eq!(converse(&[&quick.repeat(2)]), expected);
    assert_eq!(converse(&[&quick, &quick[..20], &quick[20..]]), expected);
    assert_eq!(converse(&[&poll("wait=1", ""), &quick]), expected);
    assert_eq!(converse(&[&poll("wait=soon", "")])[0], "HTTP/1.1 400 Bad Request");
}

#[test]
fn polls_through_a_proxy_count_against_their_own_addresses() {
    let folder = Folder::new().with("rejoin.toml", "[limits]\nconnections-per-address = 4");
    let server = Server::start_in(folder, "--trusted-proxy 127.0.0.1");
    let token = guest(&server, "Al").session["token"].clone();
    let poll = |address: &str, connection: &str| {
        let mut stream = TcpStream::connect(server.http).unwrap();
        let request = format!(
            "GET /v1/events?wait=0 HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {}\r\n\
             X-Forwarded-For: {address}\r\nConnection: {connection}\r\n\r\n",
            token.as_str().unwrap()
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        (String::from_utf8_lossy(&status[9..]).into_owned(), stream)
    };

    let kept = [(); 5].map(|()| poll("192.0.2.1", "keep-alive"));
    assert_eq!(kept.each_ref().map(|(status, _)| status), ["200", "200", "200", "200", "429"]);
    let (status, mut closing) = poll("192.0.2.2", "close");
    let mut rest = String::new();
    closing.read_to_string(&mut rest).unwrap();
    assert_eq!(status, "200");
    assert!(rest.ends_with("connection: close\r\n\r\n{\"events\":[],\"next\":0}"), "{rest}");
}
