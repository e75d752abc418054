//! The files that the pages load, and what every answer has in common.

use crate::server::Server;

#[test]
fn scripts_styles_and_icons_are_served_and_no_other_file() {
    let server = Server::start();
    for (path, kind) in [
        ("/assets/style.css", "text/css; charset=utf-8"),
        ("/assets/icon.svg", "image/svg+xml"),
        ("/assets/public.js", "text/javascript; charset=utf-8"),
        ("/assets/pages/bans.js", "text/javascript; charset=utf-8"),
    ] {
        let file = server.nobody().page(path);
        assert_eq!((file.status, file.header("content-type")), (200, kind), "{path}");
        assert_eq!(file.header("cache-control"), "no-cache", "{path}");
    }
    for path in ["/assets/types.d.ts", "/assets/admin.html", "/play/package.json"] {
        assert_eq!(server.nobody().page(path).status, 404, "{path}");
    }
}

#[test]
fn only_a_node_may_ask_for_a_node_s_part() {
    let server = Server::start();
    for path in ["/node/part", "/node/games"] {
        assert_eq!(server.root().page(path).status, 404, "{path}");
    }
}

#[test]
fn every_answer_has_the_security_headers() {
    let server = Server::start();
    for path in ["/", "/admin", "/admin/api/me", "/metrics", "/assets/admin.js", "/no/such/page"] {
        let answer = server.nobody().page(path);
        assert_eq!(answer.header("x-content-type-options"), "nosniff", "{path}");
        assert!(answer.header("content-security-policy").contains("default-src 'none'"), "{path}");
    }
}
