//! Behind a proxy that serves rejoin under a path.

use crate::server::*;

#[test]
fn no_page_links_to_the_root() {
    let server = Server::start();
    for path in ["/", "/admin", "/no/such/page"] {
        let page = server.nobody().page(path).text();
        assert!(page.contains("href=") && !page.contains("=\"/"), "{page}");
    }
    assert!(server.nobody().page("/no/such/page").text().contains("\"./../../assets/style.css"));
    assert_eq!(server.nobody().page("/admin/").header("location"), "../admin");
    assert_eq!(server.nobody().page("/play/?game=a").header("location"), "../play?game=a");
}

#[test]
fn only_a_trusted_proxys_prefix_goes_into_cookies_and_printed_addresses() {
    for (server, prefix, taken) in [
        (Server::behind_a_proxy(""), "/babo/", "/babo"),
        (Server::behind_a_proxy(""), "//elsewhere.example", ""),
        (Server::behind_a_proxy(""), "/a; Domain=example", ""),
        (Server::start(), "/babo", ""),
    ] {
        server.person("Ada", "owner");
        let browser = server.nobody().with("x-forwarded-prefix", prefix);
        let answer = browser.api("POST", "/sign-in", json!({"name": "Ada", "password": PASSWORD}));
        assert!(answer.header("set-cookie").contains(&format!("Path={taken}/admin;")));
        let master = format!("master=ws://{}{taken}/master", server.http);
        assert!(browser.page("/").text().contains(&master));
    }
}

#[test]
fn a_websocket_that_comes_after_the_sniffing_wait_is_named_in_the_log() {
    use std::io::{Read, Write};
    for listener in ["session default", "game list"] {
        let mut server = Server::start();
        let mut socket = std::net::TcpStream::connect(server.program.address_of(listener)).unwrap();
        socket.read_exact(&mut [0]).unwrap();
        socket.write_all(b"GET / HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\n\r\n").unwrap();
        assert!(server.program.logged("--sniff-wait-ms").contains("from=127.0.0.1:"));
    }
}
