//! The `bv2.db` that the game ships.

use bv2_db::Database;

#[test]
#[ignore = "needs the original's files in $REJOIN_BV2_CONTENT"]
fn the_shipped_file_is_read_and_loses_its_hosts() {
    let folder = std::env::var("REJOIN_BV2_CONTENT").unwrap();
    let bytes = std::fs::read(format!("{folder}/bv2.db")).unwrap();
    let mut database = Database::from_bytes(&bytes).unwrap();
    let ports = database.run(b"select Port from MasterServers").unwrap();
    assert_eq!(ports.rows, [[Some(b"11207".to_vec())]]);

    database.prepare_for_game(None).unwrap();
    for all in ["select * from LauncherSettings", "select * from MasterServers"] {
        assert_eq!(database.run(all.as_bytes()), Database::stock().run(all.as_bytes()));
    }
}
