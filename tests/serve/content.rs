//! Content folders and launch scripts.

use bv2_map::MapLibrary;

use crate::program::Folder;

fn some_map() -> Vec<u8> {
    MapLibrary::built_in().iter().next().unwrap().bvm().to_vec()
}

fn script(port: u16, rest: &str) -> String {
    format!("set sv_port {port}\r\nset sv_gameType 0\r\n{rest}\r\nendscript\r\n")
}

#[test]
fn a_game_folder_from_windows_runs_its_script_and_skips_a_damaged_map() {
    let port = spare_port::reserve();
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

#[test]
fn the_main_folder_itself_will_do() {
    let folder = Folder::new().with("game/main/bv2.cfg", "sv_gameName \"From the file\"\r\n");
    assert!(folder.serve("--content game/main").banner().contains("\"From the file\""));

    let failure = Folder::new().with("game/main", "").serve("--content game").failure();
    assert!(failure.contains("cannot read the content folder game/main"), "{failure}");
}

#[test]
fn a_ban_list_that_is_typed_or_cut_short_is_not_passed_over_in_silence() {
    let record = format!("{:\0<32}{:\0<16}", "Bob", "203.0.113.7");
    for (list, warning) in [
        ("203.0.113.7\r\n".to_owned(), "it is text, not the original's format"),
        (format!("{record}{}", &record[..40]), "its last ban is cut short"),
    ] {
        let mut program = Folder::new().with("game/main/banlist", list).serve("--content game");
        assert!(program.logged(warning).contains("game/main/banlist"));
    }
}

#[tokio::test]
async fn the_check_of_a_file_knows_uploaded_maps() {
    let mut program = Folder::new()
        .with("mine.toml", "data = 'rejoin-data'\nscript = ['dm.cfg']")
        .with("dm.cfg", script(4000, "dedicate Attic"))
        .serve("");
    program.banner();
    let check = || {
        let mut rejoin = std::process::Command::new(env!("CARGO_BIN_EXE_rejoin"));
        rejoin.arg("config").arg(program.path("mine.toml")).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&check().stderr).contains("there is no map Attic"));

    let store = store::Store::open(&program.path("rejoin-data"), None).await.unwrap();
    store.put_map(&store::Map { name: "Attic".into(), bvm: some_map() }).await.unwrap();

    assert!(check().status.success(), "{:?}", check());
}
