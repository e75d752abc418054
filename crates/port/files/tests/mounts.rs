//! Mounts, as people type them and as games spell paths.

use port_files::Mounts;

fn typed(list: &str) -> (Mounts, Vec<String>) {
    let variable = |name: &str| match name {
        "HOME" => Some("/home/Ada, B/".to_owned()),
        "APPDATA" => Some(r"C:\Users\Ada".to_owned()),
        _ => None,
    };
    let mut mounts = Mounts::default();
    let errors = mounts.add_list(list, variable).iter().map(ToString::to_string).collect();
    (mounts, errors)
}

#[test]
fn a_list_means_the_same_however_it_is_typed() {
    for list in [
        "/usr/share/games/x;~=home",
        " /usr/share/games/x/ ; ~/ = home/ ; ",
        "/usr/share/games/x=.:$HOME=./home",
        r"\usr\share\games\x\=, ${HOME}\=home\",
        "\"/usr//share/games/x\"=/game\r\n'$HOME'=/game/home\r\n",
        "/usr/share/games/x=old;/usr/share/games/X;~=home",
    ] {
        let (mounts, errors) = typed(list);
        assert_eq!(errors, [""; 0], "{list}");
        assert_eq!(mounts.resolve("/usr/share/games/x/a.png").unwrap(), "/game/a.png", "{list}");
        assert_eq!(mounts.resolve("/home/Ada, B/.x/rc").unwrap(), "/game/home/.x/rc", "{list}");
    }
}

#[test]
fn the_longest_mount_takes_a_path_and_nothing_climbs_out_of_it() {
    let (mounts, _) = typed(r"/opt/x/music=songs:/opt/x:C:\Program Files\X=data:%APPDATA%=saves");
    for (path, lands) in [
        ("/opt/x", Some("/game")),
        ("/opt/x/Music/*.ogg", Some("/game/songs/*.ogg")),
        ("/opt/bin/../x/music/../a", Some("/game/a")),
        ("c:/program files/x/a", Some("/game/data/a")),
        (r"C:\Users\Ada\x.ini", Some("/game/saves/x.ini")),
        ("/opt", Some("/game")),
        ("/opt/xy", None),
        ("/opt/x/../y", None),
        ("/opt/x/../../../etc", None),
        (r"D:\Program Files\X", None),
        ("opt/x", None),
    ] {
        assert_eq!(mounts.resolve(path).as_deref(), lands, "{path}");
    }
    assert_eq!(typed("/=all").0.resolve("/game/a"), None);
}

#[test]
fn a_wrong_entry_says_why_and_spoils_no_other() {
    let (mounts, errors) = typed("data; $NOWHERE/x; /a=/home/ada/x; /b=..; /game/c; /d");
    let causes = ["absolute", "variable NOWHERE", "`assets`", "inside", "already"];
    assert_eq!(errors.len(), causes.len(), "{errors:?}");
    assert!(errors.iter().zip(causes).all(|(error, cause)| error.contains(cause)), "{errors:?}");
    assert_eq!(mounts.folders().count(), 1);

    let many: String = (0..65).map(|number| format!("/{number};")).collect();
    assert_eq!(typed(&many).1, ["there are 64 mounts already"]);
}

#[test]
fn a_missing_separator_and_a_folder_of_the_machines_are_named() {
    for (list, cause) in [
        ("/usr/share/games/x ~=home", r#"needs a semicolon before "~""#),
        ("~=home /usr/share/games/x", r#"needs a semicolon before "/usr/share/games/x""#),
        ("~=~/saves", "is not a folder inside the game's"),
        ("~ = $HOME/saves", "is not a folder inside the game's"),
    ] {
        let (mounts, errors) = typed(list);
        assert!(matches!(&errors[..], [error] if error.contains(cause)), "{list}: {errors:?}");
        assert_eq!(mounts.folders().count(), 0);
    }
}
