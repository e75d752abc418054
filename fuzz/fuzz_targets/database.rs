//! `bv2.db` and the game's SQL. The first part is the file, and the others are statements.
#![no_main]

use bv2_db::Database;
use rejoin_fuzz::{joined, parts, sow};

const STATEMENTS: [&str; 6] = [
    "Select Value From LauncherSettings Where Name = 'DBVersion';",
    "Select count(*) From MasterServers",
    "Select * From MasterServers limit 1 offset (select count(*) from MasterServers) - 1",
    "Update MasterServers Set Port = '1.5e3' Where ID = 1",
    "Insert Into LauncherSettings (Name, Value) Values ('it''s', -12)",
    "Delete From LauncherSettings Where Value = null",
];

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut parts = parts(input);
    let Ok(mut database) = Database::from_bytes(parts.next().unwrap()) else { return };
    survives_saving(&database);

    database.prepare_for_game(None);
    assert!(!database.run(STATEMENTS[0].as_bytes()).unwrap().rows.is_empty());
    for statement in parts.take(16) {
        let Ok(answer) = database.run(statement) else { continue };
        answer.rows.iter().flatten().for_each(|value| drop(value.to_text()));
    }
    survives_saving(&database);
});

fn survives_saving(database: &Database) {
    if let Ok(file) = database.to_bytes() {
        assert!(Database::from_bytes(&file).unwrap().to_bytes().unwrap() == file);
    }
}

fn seeds() -> Vec<Vec<u8>> {
    // Enough for interior and overflow pages.
    let mut large = Database::stock();
    for size in [400, 400, 400, 900, 5000] {
        let insert = STATEMENTS[4].replace("it''s", &"x".repeat(size));
        large.run(insert.as_bytes()).unwrap();
    }
    let files = [Database::stock(), large].map(|database| database.to_bytes().unwrap());
    let statements = STATEMENTS.map(|statement| joined(["", statement]));
    files.into_iter().chain(statements).collect()
}
