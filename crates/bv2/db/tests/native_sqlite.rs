//! Compares answers and files with those of real SQLite, in another process.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use bv2_db::{Database, Error, Master};

const SHIPPED: &str = "\
CREATE TABLE LauncherSettings (Name TEXT, Value TEXT)
insert into LauncherSettings values ('Version', '2.11'), ('DBVersion', 8), ('DidSurvey', '0')
insert into LauncherSettings values ('AccountURL', 'http://accounts.example/')
CREATE TABLE MasterServers (Score NUMERIC, ID INTEGER PRIMARY KEY, IP TEXT, Location TEXT, Port NUMERIC)
insert into MasterServers values (1.5, 7, 'master.example', null, '11207'), (-300, -2, '', 'é', 1e20)
";
const CHECKSUMS: &str = "create table BadChecksum (IP text, Name varchar(32))\n";

const TWELVE: &str = "\
Select Value From LauncherSettings Where Name = 'DBVersion';
Select Value From LauncherSettings Where Name = 'AccountURL';
Select * From MasterServers;
Select Value From LauncherSettings Where Name = 'Version';
Select Value From LauncherSettings where Name = 'DidSurvey';
Update LauncherSettings Set Value = '-9' Where Name = 'DBVersion';
Update LauncherSettings Set Value = 'it''s; here' Where Name = 'AccountURL';
Update LauncherSettings Set Value = 'it's' Where Name = 'AccountURL';
Update LauncherSettings Set Value = '1' Where Name = 'DidSurvey';
Select * From LauncherSettings
Insert into BadChecksum(IP,Name) Values('192.0.2.1','Ada')
Insert into BadChecksum(IP,Name) Values('192.0.2.2','O'Brien')
Insert into BadChecksum(IP,Name) Values('192.0.2.3','')
Insert into BadChecksum(IP,Name) Values('192.0.2.4','-- Zoë')
Select IP, Name From BadChecksum limit 2 offset (select count(*) from BadChecksum) - 2
Select IP, Name From BadChecksum limit 9 offset (select count(*) from BadChecksum) - 9
Select IP, Name From BadChecksum limit 0 offset (select count(*) from BadChecksum) - 0
Select IP, Name From BadChecksum limit -1 offset (select count(*) from BadChecksum) - -1
select count(*) as Number from BadChecksum
delete from BadChecksum
select count(*) as Number from BadChecksum
select ip from masterservers where port = '11207'
select Nothing from MasterServers
";

/// Runs `script` on `file`, and gives a line for each statement, and the file afterwards.
fn sqlite(file: &[u8], script: &str) -> (Vec<String>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bv2.db");
    fs::write(&path, file).unwrap();
    let mut command = Command::new("python3");
    command.arg("tests/fixtures/oracle.py").arg(&path).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect();
    (lines, fs::read(path).unwrap())
}

fn made(script: &str) -> Vec<u8> {
    let (lines, file) = sqlite(&[], script);
    assert!(!lines.contains(&"error".into()), "{lines:?}");
    file
}

fn hex(bytes: impl AsRef<[u8]>) -> String {
    bytes.as_ref().iter().map(|byte| format!("{byte:02X}")).collect()
}

/// The same lines as [`sqlite`] gives.
fn ours(database: &mut Database, script: &str) -> Vec<String> {
    let line = |sql: &str| {
        let Ok(answer) = database.run(sql.as_bytes()) else { return "error".into() };
        let mut parts = vec![answer.columns.join(",")];
        for row in answer.rows {
            let cells = row.iter().map(|value| value.to_text().map_or("null".into(), hex));
            parts.push(Vec::from_iter(cells).join(","));
        }
        parts.join(";")
    };
    script.lines().map(line).collect()
}

/// SQLite finds our file sound, and gives the same answers from it.
fn assert_saved(database: &mut Database, script: &str) {
    let script_and_check = format!("{script}\npragma integrity_check");
    let (mut lines, _) = sqlite(&database.to_bytes().unwrap(), &script_and_check);
    assert_eq!(lines.pop(), Some(format!("integrity_check;{}", hex("ok"))));
    assert!(lines == ours(database, script) && !lines.contains(&"error".into()));
}

fn crowd(page_size: usize, rows: usize) -> Vec<u8> {
    made(&format!(
        "pragma page_size = {page_size}\n{SHIPPED}{CHECKSUMS}\
         with recursive n(i) as (select 1 union all select i + 1 from n where i < {rows}) \
         insert into BadChecksum select i, printf('%.*c', iif(i % 20, 40, i + 900), 'x') from n\n\
         delete from BadChecksum where rowid % 7 = 0"
    ))
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn the_games_statements_get_sqlites_answers() {
    for file in [made(SHIPPED), made(&format!("{SHIPPED}{CHECKSUMS}"))] {
        let mut database = Database::from_bytes(&file).unwrap();
        assert_eq!(ours(&mut database, TWELVE), sqlite(&file, TWELVE).0);
        assert_saved(&mut database, "select * from LauncherSettings\nselect * from MasterServers");
    }
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn deep_trees_and_long_rows_are_read_and_written() {
    let all = "select * from BadChecksum";
    for page_size in [512, 4096, 65536] {
        let file = crowd(page_size, 3000);
        let mut database = Database::from_bytes(&file).unwrap();
        assert!(ours(&mut database, all) == sqlite(&file, all).0, "pages of {page_size}");
        assert_saved(&mut database, &format!("{all}\ndelete from BadChecksum where IP = 5\n{all}"));
    }
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn every_kind_of_number_and_a_long_schema_survive() {
    let numbers = "0 1 -1 300 -70000 2147483648 -140737488355329 9223372036854775807 0.1 1e-7 1e15";
    let rows = numbers.split(' ').map(|n| format!("insert into t0 values ({n}, {n}, {n})\n"));
    let rows = String::from_iter(rows);
    // Somewhere in this range the schema stops fitting beside the header, and then a page.
    for tables in 12..20 {
        let schema = (0..tables).map(|n| format!("create table t{n} (a, b real, c numeric)\n"));
        let file = made(&(String::from_iter(schema) + &rows));
        let mut database = Database::from_bytes(&file).unwrap();
        assert_eq!(ours(&mut database, "select * from t0"), sqlite(&file, "select * from t0").0);
        assert_saved(&mut database, "select * from t0\nselect * from t11");
    }
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn the_shipped_hosts_reach_neither_the_game_nor_the_saved_file() {
    let mut database = Database::from_bytes(&made(SHIPPED)).unwrap();
    database.prepare_for_game(Some(&Master { host: "192.0.2.7".into(), port: 10207 }));
    let row = ours(&mut database, "select IP, Port from MasterServers");
    assert_eq!(row, [format!("IP,Port;{},{}", hex("192.0.2.7"), hex("11207"))]);
    assert!(!hex(database.to_bytes().unwrap()).contains(&hex(".example")));
    assert_saved(&mut database, "select * from LauncherSettings");
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_name_that_holds_sql_changes_nothing() {
    let mut database = Database::from_bytes(&crowd(1024, 3)).unwrap();
    for name in ["x'); delete from BadChecksum; --", "x'),('a','b"] {
        let sql = format!("Insert into BadChecksum(IP,Name) Values('192.0.2.1','{name}')");
        assert!(matches!(database.run(sql.as_bytes()), Err(Error::Syntax(_))));
    }
    assert_eq!(database.run(b"select * from BadChecksum").unwrap().rows.len(), 3);
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_file_with_an_index_is_read_but_not_changed() {
    let file = made(&format!("{SHIPPED}create index names on LauncherSettings (Name)"));
    let mut database = Database::from_bytes(&file).unwrap();
    assert!(matches!(database.run(b"delete from MasterServers"), Err(Error::ReadOnly(_))));
    assert_eq!(database.run(b"select * from MasterServers").unwrap().rows.len(), 2);
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_cut_file_is_an_error_and_no_damaged_byte_causes_a_panic() {
    let file = crowd(512, 20);
    for length in 1..file.len() {
        assert!(Database::from_bytes(&file[..length]).is_err(), "{length} bytes");
    }
    for (at, byte) in (0..file.len()).flat_map(|at| [0, 2, 0xff].map(|byte| (at, byte))) {
        let mut damaged = file.clone();
        damaged[at] = byte;
        let Ok(mut database) = Database::from_bytes(&damaged) else { continue };
        database.prepare_for_game(None);
        let version = database.run(b"Select Value From LauncherSettings Where Name = 'Version';");
        assert!(version.unwrap().rows[0][0].to_text().is_some(), "byte {at} as {byte}");
        if let Ok(saved) = database.to_bytes() {
            assert!(Database::from_bytes(&saved).is_ok(), "byte {at} as {byte}");
        }
    }
}
