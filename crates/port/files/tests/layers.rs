//! Assets under a store, in memory.

use std::io::ErrorKind;

use port_files::{Entry, Files, MAX_FILE_BYTES, Memory, Metadata, key, matches};
use proptest::prelude::*;

fn shipped(paths: &[&str]) -> Files {
    let mut assets = Memory::default();
    for &path in paths {
        assets.insert(path, path);
    }
    Files::new(Box::new(assets), Box::new(Memory::default()))
}

fn names(entries: Vec<Entry>) -> Vec<String> {
    entries.into_iter().map(|entry| entry.name).collect()
}

#[test]
fn a_file_is_found_however_a_game_spells_it() {
    let files = shipped(&["main/sounds/Été.WAV", "main/Sounds/other.wav"]);
    for path in
        [r"MAIN\Sounds\ÉTÉ.wav", "./main//maps/../sounds/été.wav. ", r"/game\main\sounds\été.wav"]
    {
        assert_eq!(files.read(path).unwrap(), "main/sounds/Été.WAV".as_bytes(), "{path}");
    }
    assert_eq!(names(files.list("main/SOUNDS/").unwrap()), ["other.wav", "Été.WAV"]);
}

#[test]
fn a_written_file_shadows_the_shipped_one_until_it_is_removed() {
    let mut files = shipped(&["main/bv2.cfg"]);
    files.write("Main/BV2.cfg", b"first").unwrap();
    files.write("main/bv2.CFG", b"mine").unwrap();
    assert_eq!(files.read("main/bv2.cfg").unwrap(), b"mine");
    assert_eq!(
        files.list("main").unwrap(),
        [Entry { name: "bv2.cfg".into(), metadata: Metadata::file(4) }]
    );

    files.remove("MAIN/bv2.cfg").unwrap();
    assert_eq!(files.read("main/bv2.cfg").unwrap(), b"main/bv2.cfg");
    assert_eq!(files.remove("main/bv2.cfg").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(files.remove("main/absent").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn written_files_and_folders_move_and_shipped_ones_do_not() {
    let mut files = shipped(&["main/bv2.cfg"]);
    files.write("saves/new/one", b"one").unwrap();
    files.make_folder("saves/empty").unwrap();
    files.rename("SAVES", "old/saves").unwrap();
    assert_eq!(names(files.list("old/saves").unwrap()), ["empty", "new"]);
    assert_eq!(files.stat("saves").unwrap_err().kind(), ErrorKind::NotFound);

    for (from, to, refusal) in [
        ("main/bv2.cfg", "copy", ErrorKind::PermissionDenied),
        ("old", "old/saves/inner", ErrorKind::InvalidInput),
        ("old", "main", ErrorKind::DirectoryNotEmpty),
        ("old", "main/bv2.cfg", ErrorKind::NotADirectory),
        ("old", &"x".repeat(120), ErrorKind::InvalidFilename),
        ("old/saves/new/one", "main", ErrorKind::IsADirectory),
        ("old/saves/new/one", "../one", ErrorKind::PermissionDenied),
    ] {
        assert_eq!(files.rename(from, to).unwrap_err().kind(), refusal, "{from} to {to}");
    }

    files.rename("old/saves/new/one", "Main/BV2.cfg").unwrap();
    assert_eq!(files.read("main/bv2.cfg").unwrap(), b"one");
    files.remove("old/saves/new").unwrap();
    assert_eq!(names(files.list("old/saves").unwrap()), ["empty"]);
}

#[test]
fn both_layers_are_listed_together_in_ntfs_order() {
    let mut files = shipped(&[
        "maps/_old.bvm",
        "maps/Zoo.BVM",
        "maps/arena.bvm",
        "maps/notes.txt",
        "maps2/x.bvm",
    ]);
    for name in ["MAPS/My map.bvm", "maps/10.bvm", "maps/9.bvm", "maps/drafts/a.bvm"] {
        files.write(name, b"").unwrap();
    }
    let found = names(files.find(r"/game\maps\*.bvm").unwrap());
    assert_eq!(found, ["10.bvm", "9.bvm", "arena.bvm", "My map.bvm", "Zoo.BVM", "_old.bvm"]);
    assert_eq!(
        files.find("maps/d*").unwrap(),
        [Entry { name: "drafts".into(), metadata: Metadata::FOLDER }]
    );
    assert_eq!(names(files.find("*").unwrap()), ["maps", "maps2"]);
    assert_eq!(files.find("absent/*").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn wildcards_keep_their_dos_habits() {
    for (pattern, name) in [
        ("*.*", "banlist"),
        ("*.", "banlist"),
        ("ban*.*", "BANLIST"),
        ("m??.txt", "m1.txt"),
        ("*a*b", "aab"),
    ] {
        assert!(matches(pattern, name), "{pattern} {name}");
    }
    for (pattern, name) in
        [("*.", "a.txt"), ("*.bvm", "a.bvm.bak"), ("?.txt", "ab.txt"), ("a?c", "ac"), ("", "a")]
    {
        assert!(!matches(pattern, name), "{pattern} {name}");
    }
}

#[test]
fn files_and_folders_cannot_take_each_others_place() {
    let mut files = shipped(&["main/a"]);
    files.write("saves/one", b"").unwrap();
    for folder in ["", "main", "SAVES"] {
        assert_eq!(files.write(folder, b"").unwrap_err().kind(), ErrorKind::IsADirectory);
        assert_eq!(files.read(folder).unwrap_err().kind(), ErrorKind::IsADirectory);
    }
    for file in ["main/a", "saves/one"] {
        assert_eq!(
            files.write(&format!("{file}/b"), b"").unwrap_err().kind(),
            ErrorKind::NotADirectory
        );
        assert_eq!(files.list(file).unwrap_err().kind(), ErrorKind::NotADirectory);
    }
}

#[test]
fn what_is_over_a_limit_or_no_name_is_refused() {
    let mut files = shipped(&[]);
    for path in
        ["C:/a", "a:stream", "a\0", "a/.../b", "a/.. /b", "*", &"a/".repeat(600), &"a".repeat(129)]
    {
        assert_eq!(
            files.write(path, b"").unwrap_err().kind(),
            ErrorKind::InvalidFilename,
            "{path}"
        );
    }
    assert_eq!(
        files.write("a", &vec![0; MAX_FILE_BYTES + 1]).unwrap_err().kind(),
        ErrorKind::FileTooLarge
    );
    assert!(files.list("").unwrap().is_empty());
}

#[test]
fn keys_are_pinned_since_players_have_them_stored() {
    for (path, expected) in [
        ("main/maps/CTF-Big_One.bvm", "main--maps--CTF-Big_One.bvm"),
        ("a--b", "a_2D-b"),
        ("a-/-b", "a_2D--_2Db"),
        ("my é", "my_20_C3_A9"),
        ("my_20", "my_5F20"),
        ("nul.txt", "_6Eul.txt"),
    ] {
        assert_eq!(key::encode(path).unwrap(), expected);
        assert_eq!(key::decode(expected).unwrap(), path);
    }
    for foreign in ["", "..", "..--a", "a---b", "a_2Fb", "a_2d", "_FF", "a/b", "~1-1", "nul"] {
        assert_eq!(key::decode(foreign), None, "{foreign}");
    }
}

proptest! {
    #[test]
    fn a_key_fits_the_alphabet_and_leads_back_to_its_path(path in "[-_ .é2DdFa]{0,5}[-_2Da](/[-_ .é2DdFa]{0,5}[-_2Da]){0,2}") {
        let key = key::encode(&path).unwrap();
        prop_assert!(key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)));
        prop_assert_eq!(key::decode(&key), Some(path));
    }
}
