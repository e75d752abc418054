//! `/play`. What the game does there is for browser/play.test.js.

use std::io::{Read, Write};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::program::Folder;
use crate::server::Server;

/// This is the smallest WebAssembly module there is.
const MODULE: &[u8] = b"\0asm\x01\0\0\0";

fn serving(module: &[u8]) -> Server {
    Server::start_in(Folder::new().with("game.wasm", module), "--web-module game.wasm")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_play_button_leads_to_a_page_that_may_run_the_game() {
    let server = serving(MODULE);
    let visitor = server.nobody();
    assert!(visitor.page("/").text().contains(r#"href="play?game=default""#));

    let page = visitor.page("/play?game=default");
    assert_eq!(page.status, 200);
    assert!(page.text().contains("\"play/main.js"));
    let policy = page.header("content-security-policy");
    assert!(policy.contains("script-src 'self' 'wasm-unsafe-eval';"), "{policy}");
    assert!(policy.contains("connect-src 'self' ws: wss:;"), "{policy}");
    assert!(visitor.page("/play/main.js").header("content-type").starts_with("text/javascript"));
    assert_eq!(visitor.page("/play/tsconfig.json").status, 404);
}

#[test]
fn the_module_is_compressed_for_whoever_takes_that() {
    for file in [MODULE.to_vec(), gzip(MODULE)] {
        let server = serving(&file);
        let get =
            |codings| server.nobody().with("accept-encoding", codings).page("/play/game.wasm");

        let packed = get("br, gzip;q=0.5");
        assert_eq!(packed.header("content-type"), "application/wasm");
        assert_eq!(packed.header("content-encoding"), "gzip");
        let mut unpacked = Vec::new();
        GzDecoder::new(&*packed.body).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, MODULE);

        for plain in [get("identity"), get("gzip;q=0")] {
            assert_eq!((plain.header("content-encoding"), &*plain.body), ("", MODULE));
        }
    }
}

#[test]
fn a_browser_downloads_the_module_again_only_when_it_has_changed() {
    let server = serving(MODULE);
    let first = server.nobody().page("/play/game.wasm");
    assert_eq!(first.header("cache-control"), "no-cache");
    let again = |server: &Server| {
        server.nobody().with("if-none-match", first.header("etag")).page("/play/game.wasm").status
    };

    assert_eq!(again(&server), 304);
    assert_eq!(again(&serving(&[MODULE, b"\0\x02\x01a"].concat())), 200);
}

#[test]
fn without_a_module_the_page_says_how_to_build_one() {
    let mut server = serving(b"");

    let page = server.nobody().page("/play?game=default");
    assert_eq!(page.status, 503);
    assert!(page.text().contains("rustup target add wasm32-unknown-unknown"));
    assert!(server.program.banner().contains("rustup target add wasm32-unknown-unknown"));
    assert_eq!(server.nobody().page("/play/game.wasm").status, 404);
    assert_eq!(server.nobody().page("/").status, 200);
    assert!(!server.nobody().page("/").text().contains(r#"href="/play"#), "a link leads there");
}

#[test]
fn a_file_that_is_no_module_stops_the_server_from_starting() {
    for file in [b"<html>".to_vec(), gzip(b"<html>"), vec![0x1f, 0x8b]] {
        let folder = Folder::new().with("game.wasm", file);
        let failure = folder.serve_with("", &[("REJOIN_WEB_MODULE", "game.wasm")]).failure();
        assert!(failure.contains("game.wasm as --web-module"), "{failure}");
        assert!(failure.contains("not a WebAssembly module"), "{failure}");
    }
}
