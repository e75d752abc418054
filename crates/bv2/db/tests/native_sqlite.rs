//! Compares answers and files with those of the system's SQLite, which works on real files in another process.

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
    let (lines, [file, ..]) = python("oracle", &[file.into(), Vec::new(), Vec::new()], script);
    (lines, file)
}

/// A database's file, its journal and its write-ahead log. One that is missing has no bytes.
type Trio = [Vec<u8>; 3];

fn python(program: &str, files: &Trio, script: &str) -> (Vec<String>, Trio) {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["bv2.db", "bv2.db-journal", "bv2.db-wal"].map(|name| folder.path().join(name));
    for (path, bytes) in paths.iter().zip(files).filter(|(_, bytes)| !bytes.is_empty()) {
        fs::write(path, bytes).unwrap();
    }
    let mut command = Command::new("python3");
    command.arg(format!("tests/fixtures/{program}.py")).arg(&paths[0]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect();
    (lines, paths.map(|path| fs::read(path).unwrap_or_default()))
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
        let mut parts = vec![String::from_utf8(answer.columns.join(&b',')).unwrap()];
        for row in answer.rows {
            let cells = row.iter().map(|value| value.as_ref().map_or("null".into(), hex));
            parts.push(Vec::from_iter(cells).join(","));
        }
        parts.join(";")
    };
    script.lines().map(line).collect()
}

/// SQLite finds our file sound, and gives the same answers from it.
fn assert_saved(database: &mut Database, script: &str) {
    let script_and_check = format!("{script}\npragma integrity_check");
    let (mut lines, _) = sqlite(database.as_bytes(), &script_and_check);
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
    database.prepare_for_game(Some(&Master { host: "192.0.2.7".into(), port: 10207 })).unwrap();
    let row = ours(&mut database, "select IP, Port from MasterServers");
    assert_eq!(row, [format!("IP,Port;{},{}", hex("192.0.2.7"), hex("11207"))]);
    assert!(!hex(database.as_bytes()).contains(&hex(".example")));
    assert_saved(&mut database, "select * from LauncherSettings");
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_name_that_holds_sql_changes_nothing() {
    let mut database = Database::from_bytes(&crowd(1024, 3)).unwrap();
    for name in [
        "x'); delete from BadChecksum; --",
        "x'),('a','b",
        "'||hex(zeroblob(99999))||'",
        "'||(select 1)||'",
    ] {
        let sql = format!("Insert into BadChecksum(IP,Name) Values('192.0.2.1','{name}')");
        assert_eq!(database.run(sql.as_bytes()).unwrap_err().code, 1);
    }
    assert_eq!(database.run(b"select * from BadChecksum").unwrap().rows.len(), 3);
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_file_with_an_index_keeps_it_through_a_change() {
    let file = made(&format!("{SHIPPED}create index names on LauncherSettings (Name)"));
    let mut database = Database::from_bytes(&file).unwrap();
    database.prepare_for_game(None).unwrap();
    database.run(b"delete from LauncherSettings where Name = 'DidSurvey'").unwrap();
    assert_saved(&mut database, "select Name from LauncherSettings indexed by names order by 1");
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_statement_cannot_leave_the_file_outgrow_it_or_run_for_ever() {
    let mut database = Database::from_bytes(&crowd(1024, 300)).unwrap();
    let before = database.as_bytes().to_vec();
    for (sql, code) in [
        ("attach 'other.db' as other", 1),
        ("begin", 1),
        ("drop table BadChecksum", 1),
        ("select sum(1) from BadChecksum a, BadChecksum b, BadChecksum c, BadChecksum d", 1),
        (&format!("update BadChecksum set Name = '{}'", "x".repeat(20_000)), 18),
        ("select zeroblob(9000000)", 18),
        ("update BadChecksum set Name = zeroblob(9)", 1),
        (&format!("select '{}'", "x".repeat(70_000)), 18),
    ] {
        assert_eq!(database.run(sql.as_bytes()).unwrap_err().code, code, "{sql:.80}");
        assert!(database.as_bytes() == before);
    }
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_file_of_the_largest_size_is_read_and_changed() {
    let file = made(&format!(
        "{SHIPPED}{CHECKSUMS}with recursive n(i) as (select 1 union all select i + 1 from n \
         where i < 400000) insert into BadChecksum select null, null from n"
    ));
    assert!(file.len() > 3 << 20);
    let mut database = Database::from_bytes(&file).unwrap();
    assert_eq!(database.run(b"delete from BadChecksum").unwrap().changed_rows, 400_000);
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
        let Ok(()) = database.prepare_for_game(None) else { continue };
        let version = database.run(b"Select Value From LauncherSettings Where Name = 'Version';");
        assert!(version.unwrap().rows[0][0].is_some(), "byte {at} as {byte}");
        assert!(Database::from_bytes(database.as_bytes()).is_ok(), "byte {at} as {byte}");
    }
}

const EVERYTHING: &str = "select * from LauncherSettings\nselect * from BadChecksum";

/// What SQLite leaves if it dies after `script`. So small a cache spills a transaction early.
fn crashed(script: &str) -> Trio {
    let files = [crowd(1024, 300), Vec::new(), Vec::new()];
    python("crash", &files, &format!("pragma cache_size = 2\n{script}")).1
}

fn recovered([file, journal, log]: &Trio) -> Result<Database, Error> {
    Database::recover(file.clone(), journal.clone(), log.clone())
}

fn crashed_with_a_log() -> Trio {
    crashed(
        "pragma journal_mode = wal
         update BadChecksum set Name = 'from an earlier log'
         pragma wal_checkpoint(restart)
         pragma user_version = 7
         update LauncherSettings set Value = '9' where Name = 'DBVersion'
         insert into BadChecksum values ('long', printf('%.*c', 9000, 'x'))
         begin
         update BadChecksum set Name = 'never committed' where rowid < 100",
    )
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_write_ahead_log_counts_as_far_as_it_does_for_sqlite_and_is_saved() {
    let whole = crashed_with_a_log();
    let mut database = recovered(&whole).unwrap();
    let version =
        ours(&mut database, "select Value from LauncherSettings where Name = 'DBVersion'");
    assert_eq!(version, [format!("Value;{}", hex("9"))]);
    assert_saved(&mut database, EVERYTHING);
    let kept = sqlite(database.as_bytes(), "pragma user_version").0;
    assert_eq!(kept, [format!("user_version;{}", hex("7"))]);

    for at in [0, 20, 1500, 2500, 9000, whole[2].len() - 1] {
        let (mut cut, mut damaged) = (whole.clone(), whole.clone());
        cut[2].truncate(at);
        damaged[2][at] ^= 1;
        for files in [cut, damaged] {
            let answers = ours(&mut recovered(&files).unwrap(), EVERYTHING);
            assert!(answers == python("oracle", &files, EVERYTHING).0, "at byte {at}");
        }
    }
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn an_unfinished_transaction_is_rolled_back_and_a_finished_one_is_not() {
    let change = "begin\nupdate BadChecksum set Name = Name || printf('%.*c', 99, 'y')";
    let before = sqlite(&crowd(1024, 300), EVERYTHING).0;
    for synchronous in ["full", "off"] {
        let files = crashed(&format!("pragma synchronous = {synchronous}\n{change}"));
        assert!(files[0] != crowd(1024, 300), "the transaction has not reached the file");
        assert!(ours(&mut recovered(&files).unwrap(), EVERYTHING) == before, "{synchronous}");
    }

    let files = crashed(&format!("pragma journal_mode = persist\n{change}\ncommit"));
    let answers = ours(&mut recovered(&files).unwrap(), EVERYTHING);
    assert!(!files[1].is_empty() && answers != before);
    assert!(answers == python("oracle", &files, EVERYTHING).0);
}

#[test]
#[ignore = "needs python3; scripts/test runs it"]
fn a_damaged_log_or_journal_is_harmless_or_an_error() {
    let with_a_journal = crashed("begin\ndelete from BadChecksum where rowid % 2");
    for (side, whole) in [(1, with_a_journal), (2, crashed_with_a_log())] {
        let mut readable = 0;
        for (at, byte) in (0..600).flat_map(|at| [0, 2, 0xff].map(|byte| (at, byte))) {
            let mut files = whole.clone();
            files[side][at] = byte;
            readable += usize::from(recovered(&files).is_ok());
        }
        assert!(readable > 900, "{readable}");
    }
}
