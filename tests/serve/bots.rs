use std::fs;
use std::process::{Command, Output};

use crate::program::Folder;

fn rejoin(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rejoin")).args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

#[test]
fn bots_play_over_either_transport_and_their_demo_replays() {
    let port = spare_port::reserve();
    let script = format!(
        "set sv_port {port}\nset sv_password pw\nset sv_timeToSpawn 0\nrecord true\nbots 5\ndedicate DM-Kiln"
    );
    let mut program = Folder::new().with("game.cfg", script).serve("--script game.cfg");
    let addresses =
        [format!("127.0.0.1:{port}"), format!("ws://{}/bv2/game", program.address_of("HTTP"))];

    for address in &addresses {
        let visit = rejoin(&["bv2", "bots", address, "--count=2", "--password=pw", "--seconds=3"]);
        assert!(visit.status.success(), "{}{}", text(&visit.stdout), program.log());
        assert_eq!(text(&visit.stdout).matches("kills").count(), 2);
    }
    let refused = rejoin(&["bv2", "bots", &addresses[1], "--count=1", "--seconds=20"]);
    assert!(!refused.status.success() && text(&refused.stdout).contains("another password"));
    program.logged("the bot ");
    assert!(!program.log().contains("dropped a message"), "{}", program.log());

    // Killed, so the demo is left as a crash would leave it.
    program.child.kill().unwrap();
    let demo =
        fs::read_dir(program.path("rejoin-data/demos")).unwrap().next().unwrap().unwrap().path();
    let replay = rejoin(&["bv2", "replay", demo.to_str().unwrap()]);
    let said = text(&replay.stdout);
    assert!(
        replay.status.success() && said.starts_with("DM-Kiln") && said.contains("output matches"),
        "{said}"
    );
}

#[test]
fn replaying_something_else_names_the_file_and_the_cause() {
    let replay = rejoin(&["bv2", "replay", "Cargo.toml"]);
    assert_eq!(
        text(&replay.stderr),
        "error: cannot replay Cargo.toml: it is not a rejoin demo; name a .demo file from the demos \
         folder of a server's data\n"
    );
}
