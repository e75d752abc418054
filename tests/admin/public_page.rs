//! What the page at `/` says.

use crate::program::Folder;
use crate::server::*;

fn page(server: &Server) -> String {
    server.nobody().page("/").text()
}

#[test]
fn people_and_bots_are_counted_apart() {
    let server = Server::start();
    let says = |words: &[&str]| {
        eventually(|| Some(page(&server)).filter(|page| words.iter().all(|it| page.contains(it))))
    };
    assert!(!says(&["0 of 16 players", "3 bots will play with you"]).contains("[bot]"));
    server.root().ok("PATCH", "/sessions/default", json!({"max_players": 2}));
    says(&["0 of 2 players", "a bot will play with you"]);
    server.root().ok("PATCH", "/sessions/default", json!({"max_players": 16, "bots": 0}));
    says(&["Be the first."]);

    server.root().ok("PATCH", "/sessions/default", json!({"bots": 4}));
    server.root().console("default", "rejectallplayers");
    assert!(page(&server).contains("Be the first."));
    server.root().console("default", "approveall");
    let _player = server.player("default", "Bob", "hello");
    let busy = says(&["1 of 16 players", ">3 bots<", "Bob"]);
    assert_eq!((busy.matches("[bot]").count(), busy.contains("Nobody is here")), (3, false));
}

fn community(contact: &str, notice: &[u8]) -> String {
    let config = format!(
        "community-name = '<Friday> Babos'\ncontact = '{contact}'\nprivacy-notice = 'privacy.txt'"
    );
    let folder = Folder::new().with("rejoin.toml", config).with("privacy.txt", notice);
    page(&Server::start_in(folder, ""))
}

#[test]
fn the_operator_s_name_contact_and_notice_are_shown_as_text() {
    let clean = "We keep <b>addresses</b>\nfor 30 days.\n\nAsk Zoë.\n";
    let shown = community("ada@example.org", clean.as_bytes());
    assert!(shown.contains("<h1>&#60;Friday&#62; Babos</h1>") && !shown.contains("<b>"));
    assert!(shown.contains(r#"href="mailto:ada@example.org""#) && shown.contains(">Ask Zoë.</p>"));
    assert!(
        community("https://example.org/chat", b"").contains(r#"href="https://example.org/chat""#)
    );
    let other = community("javascript:alert(1)", b" \n");
    assert!(other.contains("Contact: javascript:") && !other.contains("Privacy"));
    assert!(!page(&Server::start()).contains("<footer"));

    let footer = |page: &str| page.split_once("<footer").unwrap().1.to_owned();
    let untidy =
        format!("\u{feff}\r\n{} \r\n", clean.replace("\n\n", "\n \n\n").replace('\n', "\r\n"));
    let utf_16: Vec<_> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [untidy.as_bytes(), &utf_16, clean.replace('\n', "\r").as_bytes()] {
        assert_eq!(footer(&community("ada@example.org", saved)), footer(&shown));
    }
}
