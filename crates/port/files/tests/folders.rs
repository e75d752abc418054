//! Assets and a store on disk, beside a file that the game must not reach.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use port_files::{Assets, Files, Folder, FolderStore, Store};
use tempfile::TempDir;

fn machine() -> TempDir {
    let machine = tempfile::tempdir().unwrap();
    fs::create_dir_all(machine.path().join("assets/main")).unwrap();
    fs::write(machine.path().join("assets/main/Game.cfg"), "shipped").unwrap();
    fs::write(machine.path().join("private"), "untouched").unwrap();
    machine
}

fn start(machine: &Path) -> Files {
    Files::new(
        Box::new(Folder::new(machine.join("assets"))),
        Box::new(FolderStore::new(machine.join("store"))),
    )
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_store_is_made_by_the_first_write_and_is_there_next_time() {
    let machine = machine();
    let store = machine.path().join("store");
    let mut files = start(machine.path());
    assert_eq!(files.read("MAIN/game.cfg").unwrap(), b"shipped");
    assert!(files.stat("main/game.cfg").unwrap().modified > 0);
    assert!(!store.exists());

    files.write("main/game.cfg", b"mine").unwrap();

    assert_eq!(start(machine.path()).read(r"main\GAME.cfg").unwrap(), b"mine");
    assert_eq!(text(store.join("main--Game.cfg")), "mine");
    assert_eq!(fs::read_dir(store).unwrap().count(), 1);
    assert_eq!(text(machine.path().join("assets/main/Game.cfg")), "shipped");
}

#[test]
fn a_write_replaces_the_file_in_one_step_or_leaves_nothing_behind() {
    let machine = machine();
    let folder = machine.path().join("store");
    let mut store = FolderStore::new(&folder);
    store.set("save", b"old").unwrap();
    let reader = fs::File::open(folder.join("save")).unwrap();
    store.set("save", b"new").unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");

    fs::create_dir(folder.join("blocked")).unwrap();
    assert!(store.set("blocked", b"lost").is_err());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    assert_eq!(store.keys().unwrap(), ["save"]);
}

#[test]
fn no_path_leads_out_of_the_root() {
    let machine = machine();
    let private = machine.path().join("private");
    let mut files = start(machine.path());
    for path in [
        "../private",
        r"main\..\..\private",
        "/game/../private",
        "main/.. /../private",
        private.to_str().unwrap(),
    ] {
        assert!(files.read(path).is_err() && files.stat(path).is_err(), "{path}");
        assert!(files.write(path, b"changed").is_err() && files.remove(path).is_err(), "{path}");
    }
    assert_eq!(files.find("../*").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert!(Folder::new(machine.path().join("assets")).read("../private").is_err());
    assert!(FolderStore::new(machine.path().join("assets")).set("../private", b"changed").is_err());
    assert_eq!(text(private), "untouched");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_root() {
    let machine = machine();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(target, machine.path().join(name)).unwrap()
    };
    fs::create_dir(machine.path().join("store")).unwrap();
    link("../private", "assets/file");
    link("..", "assets/folder");
    link("loop", "assets/loop");
    link("main/Game.cfg", "assets/inside");
    link("../private", "store/save");
    let mut files = start(machine.path());

    for path in ["file", "folder/private", "loop", "save"] {
        assert_eq!(files.read(path).unwrap_err().kind(), ErrorKind::NotFound, "{path}");
        assert_eq!(files.location(path).unwrap(), None);
    }
    let listed: Vec<_> = files.list("").unwrap().into_iter().map(|entry| entry.name).collect();
    assert_eq!(listed, ["inside", "main"]);
    assert_eq!(files.read("inside").unwrap(), b"shipped");

    for path in ["file", "folder/private", "save"] {
        files.write(path, b"mine").unwrap();
        assert_eq!(files.read(path).unwrap(), b"mine");
    }
    assert_eq!(text(machine.path().join("private")), "untouched");
}

#[test]
fn a_store_that_cannot_be_used_is_named_with_the_cause_and_what_to_do() {
    let machine = tempfile::tempdir().unwrap();
    let store = machine.path().join("store");
    std::fs::write(&store, "a file").unwrap();
    let assets = Folder::new(machine.path());
    let mut files = Files::new(Box::new(assets), Box::new(FolderStore::new(&store)));
    let message = files.write("settings.toml", b"").unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: ", store.display())), "{message}");
    assert!(message.ends_with("so move it or choose another place"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_private_store_writes_files_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    port_files::Store::set(&mut FolderStore::private(folder.path()), "token", b"secret").unwrap();

    assert_eq!(folder.path().join("token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
