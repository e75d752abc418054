//! The original game's own configuration, when its folder is at hand.

use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs, io};

use bv2_game::{Session, Variables, script};
use bv2_map::{MapFile, MapLibrary};
use bv2_wire::GameType;

fn read(path: &str) -> Vec<u8> {
    let content =
        env::var_os("REJOIN_BV2_CONTENT").expect("REJOIN_BV2_CONTENT names the game's folder");
    fs::read(PathBuf::from(content).join("main").join(path)).unwrap()
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn the_shipped_configuration_has_our_pro_weapon_values() {
    let mut variables = Variables::default();
    assert_eq!(script::read_config("bv2.cfg", &read("bv2.cfg"), &mut variables).unwrap(), []);
    assert_eq!(
        variables,
        Variables { time_to_spawn: 1.0, game_type: GameType::Deathmatch, ..Variables::pro() }
    );
}

#[test]
#[ignore = "needs REJOIN_BV2_CONTENT, the original game's folder"]
fn the_shipped_launch_script_runs_unchanged() {
    let mut maps = MapLibrary::default();
    for name in ["CTF-Crazy", "CTF-Daivuk"] {
        maps.insert(
            MapFile::from_bvm(name.parse().unwrap(), read(&format!("maps/{name}.bvm"))).unwrap(),
        );
    }
    let (maps, bytes) = (Arc::new(maps), read("LaunchScript/CTF.cfg"));
    let launch = script::launch("CTF.cfg", &bytes, Variables::default(), &maps, &mut |_| {
        Err(io::ErrorKind::NotFound.into())
    });

    let causes: Vec<_> = launch.warnings.iter().map(|warning| &warning.cause).collect();
    assert!(
        matches!(&causes[..], [typo, normal] if typo.contains("sv_enableKnifes") && normal.contains("sv_serverType"))
    );
    let listing = Session::new(&launch.setup.unwrap(), maps, 0).unwrap().listing();
    assert_eq!(
        (listing.map, listing.game_type, listing.max_players),
        ("CTF-Crazy".into(), GameType::CaptureTheFlag, 10)
    );
}
