use std::net::{SocketAddr, UdpSocket};

use crate::server::{PATIENCE, Server};

/// Sends each datagram, and returns the first answer.
fn ask(to: SocketAddr, datagrams: &[&[u8]]) -> Vec<u8> {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    for datagram in datagrams {
        socket.send_to(datagram, to).unwrap();
    }
    let mut answer = vec![0; 1024];
    let length = socket.recv(&mut answer).unwrap();
    answer[..length].to_vec()
}

/// A record whose size runs past the datagram, which crashes the original.
const LYING_RECORD: &[u8] = b"\x01\0\0\0\0\x2d\x01\xff\xff";

#[test]
fn a_ping_is_acknowledged_with_less_than_it_cost() {
    let mut server = Server::start();
    let ping = b"\0\x01\0\0\0\x02\0\x04\0\x07\0\0\0\x01\x02\0\0\0\0\0\0\0";
    let answer = ask(server.session("Ada's").address(), &[b"", LYING_RECORD, &[0; 2000], ping]);
    assert_eq!(answer, b"\0\0\0\0\0\0\0\x08\0\x01\0\0\0\x02\0\0\0");
}

#[test]
fn a_lan_search_gets_a_row_without_the_password() {
    let mut server = Server::start();
    let session = server.session_with(&"long name ".repeat(9), |variables| {
        (variables.password, variables.public) = ("swordfish".into(), false);
    });
    let answer = ask(server.lan, &[LYING_RECORD, b"\x01\0\0\0\0\x2d\x01\x0c\x003333113333\0?"]);

    let (header, row) = answer.split_at(9 + 16);
    assert_eq!(header, b"\x01\0\0\0\0\x2e\x01\x96\x003333113333\0\0\0\0\0\0");
    assert_eq!(row.len(), 134);
    assert!(row[17..].starts_with(b"{ LAN } long name") && row[80] == 0);
    assert_eq!((&row[81..83], &row[97..107]), (&b"*\0"[..], &b"127.0.0.1\0"[..]));
    assert_eq!(row[114..116], session.address().port().to_le_bytes());
}
