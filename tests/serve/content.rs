//! Content folders and launch scripts.

use bv2_map::MapLibrary;

use crate::program::{Folder, held_port};

fn some_map() -> Vec<u8> {
    MapLibrary::built_in().iter().next().unwrap().bvm().to_vec()
}

fn script(port: u16, rest: &str) -> String {
    format!("set sv_port {port}\r\nset sv_gameType 0\r\n{rest}\r\nendscript\r\n")
}

#[test]
fn a_game_folder_from_windows_runs_its_script_and_skips_a_damaged_map() {
    let (_, port) = held_port();
    let mut program = Folder::new()
        .with("game/Main/MAPS/Attic.BVM", some_map())
        .with("game/Main/MAPS/Torn.bvm", &some_map()[..100])
        .with("game/Main/MAPS/Thumbs.db", "not a map")
        .with("game/Main/launchscript/Common.CFG", "set sv_gameName \"Shared name\"\r\n")
        .with(
            "Friday Night.cfg",
            script(port, "execute common\r\nset sv_nonsense 1\r\ndedicate attic"),
        )
        .serve_with("--content game", &[("REJOIN_SCRIPT", "Friday Night.cfg")]);

    let expected = format!("127.0.0.1:{port}  session friday-night: \"Shared name\" on Attic");
    assert!(program.banner().contains(&expected), "{}", program.banner());
    assert!(program.logged("skipping the map").contains("Torn.bvm"));
    assert!(program.logged("sv_nonsense").contains("Friday Night.cfg:4"));
    assert!(!program.log().contains("Thumbs"));
}

#[test]
fn bv2_cfg_configures_the_default_session() {
    let folder = Folder::new().with("game/main/bv2.cfg", "sv_gameName \"From the file\"\r\n");
    assert!(folder.serve("--content game").banner().contains("session default: \"From the file\""));
}

#[test]
fn a_damaged_map_is_fatal_only_to_a_script_that_needs_it() {
    let folder = Folder::new()
        .with("game/main/maps/Torn.bvm", &some_map()[..100])
        .with("dm.cfg", script(4000, "dedicate Torn"));
    let failure = folder.serve("--content game --script dm.cfg").failure();
    assert!(failure.starts_with("error: dm.cfg:3") && failure.contains("Torn"), "{failure}");
}

#[test]
fn two_scripts_cannot_share_a_port() {
    let same = script(4000, "dedicate DM-Kiln");
    let folder = Folder::new().with("a.cfg", &same).with("b.cfg", &same);
    assert_eq!(
        folder.serve("--script a.cfg --script b.cfg").failure(),
        "error: a.cfg and b.cfg both use port 4000; give each its own sv_port"
    );
}

#[test]
fn a_missing_script_or_folder_is_named() {
    let script = Folder::new().serve("--script gone.cfg").failure();
    assert!(script.starts_with("error: cannot read the launch script gone.cfg: "), "{script}");
    let folder = Folder::new().serve("--content gone").failure();
    assert!(folder.starts_with("error: cannot read the content folder gone: "), "{folder}");
}
