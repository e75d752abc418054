//! baboNet and `bv2.db`, linked into a C++ program by their original names.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use tempfile::TempDir;

const VERSION: &str = "Select Value From LauncherSettings Where Name = 'DBVersion';";
const UPDATE: &str = "Update LauncherSettings Set Value = '9' Where Name = 'DBVersion';";

fn built() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(2).unwrap().into()
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compile(name: &str, flags: &[&str]) -> PathBuf {
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let strict = ["-std=c++98", "-Wall", "-Wextra", "-Werror", "-Iinclude"];
    let mut compiler = Command::new("c++");
    stdout(
        compiler.args(strict).arg("tests/network/stories.cpp").args(flags).arg("-o").arg(&output),
    );
    output
}

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = built().display().to_string();
    let (search, run_path) = (format!("-L{folder}"), format!("-Wl,-rpath,{folder}"));
    compile("bv2-network", &[&search, &run_path, "-lrejoin_bv2"])
});

struct Installation(TempDir);

impl Installation {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Every socket is on loopback, at a port of its own.
    fn story(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&*PROGRAM);
        command.args(arguments).current_dir(&self.0).env_clear();
        command.envs([("REJOIN_PORT_BIND", "127.0.0.1"), ("REJOIN_PORT_LAN_PORT", "0")]);
        command
    }

    fn tell(&self, arguments: &[&str]) -> String {
        stdout(&mut self.story(arguments))
    }
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn a_game_hosts_errs_and_searches_the_local_network() {
    let port = spare_port::reserve().to_string();
    for story in [&["hosted", &port][..], &["mistakes"], &["lan"]] {
        assert_eq!(Installation::new().tell(story), "");
    }
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn a_game_lists_pings_and_joins_a_rejoin_server_over_both_framings() {
    let game = Installation::new();
    for (transport, framing, listener, form) in [
        ("tcp", "babonet", "game list", "PLACE"),
        ("ws", "websocket", "game list", "PLACE"),
        ("ws", "websocket", "game list", "ws://PLACE"),
        ("ws", "websocket", "  HTTP", "ws://PLACE/master"),
    ] {
        let flags = format!(
            "serve --bind 127.0.0.1 --game-port 0 --master-port 0 --http-port 0 --nat-port 0 \
             --lan-discovery false --game-framing {framing} --master-framing {framing}"
        );
        let (mut command, folder) = (Command::new(built().join("rejoin")), TempDir::new().unwrap());
        command.args(flags.split(' ')).current_dir(&folder).env_clear();
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Server(command.spawn().unwrap());
        let mut banner = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let line = banner.find(|line| line.as_ref().unwrap().contains(listener)).unwrap();
        let master = form.replace("PLACE", line.unwrap().split_whitespace().next().unwrap());

        let settings = [("REJOIN_PORT_TRANSPORT", transport), ("REJOIN_PORT_MASTER", &master)];
        assert_eq!(stdout(game.story(&["browse"]).envs(settings)), "");
    }
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn each_installation_keeps_a_mac_of_its_own() {
    let (ours, theirs) = (Installation::new(), Installation::new());
    assert_eq!(ours.tell(&["mac"]), ours.tell(&["mac"]));
    assert_ne!(ours.tell(&["mac"]), theirs.tell(&["mac"]));
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn a_game_without_a_database_starts_and_keeps_its_changes() {
    let game = Installation::new();
    let nobody = "select * from LauncherSettings where Name = 'Nobody'";
    assert_eq!(
        game.tell(&["database", VERSION, UPDATE, nobody, "delete from BadChecksum"]),
        "0 | 0 1x1 [Value] [8] | 0 0x0 | 0 0x0 | 1 0x0"
    );
    assert_eq!(
        game.tell(&["database", VERSION, "Select * From MasterServers;"]),
        "0 | 0 1x1 [Value] [9] | 0 1x5 [Score] [ID] [IP] [Location] [Port] [1] [1] [] [] [1000]"
    );
    assert!(!game.0.path().join("bv2.db").exists());
}

#[test]
#[ignore = "needs g++, python3 and the built libraries; scripts/test runs it"]
fn a_write_ahead_log_is_read_and_what_it_holds_outlasts_a_change() {
    let survey = "Select Value From LauncherSettings Where Name = 'DidSurvey';";
    let crash = "import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute('pragma journal_mode = wal')
database.execute(\"update LauncherSettings set Value = 'logged' where Name = 'DidSurvey'\")
os._exit(0)";
    for (place, log_is_left) in [("bv2.db", true), ("rejoin-store/bv2.db", false)] {
        let game = Installation::new();
        let file = game.0.path().join(place);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bv2_db::Database::stock().as_bytes()).unwrap();
        stdout(Command::new("python3").args(["-c", crash]).arg(&file));

        assert_eq!(game.tell(&["database", survey, UPDATE]), "0 | 0 1x1 [Value] [logged] | 0 0x0");
        assert_eq!(
            game.tell(&["database", survey, VERSION]),
            "0 | 0 1x1 [Value] [logged] | 0 1x1 [Value] [9]"
        );
        assert_eq!(file.with_extension("db-wal").exists(), log_is_left);
    }
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn a_cut_database_is_reported_and_the_game_still_gets_answers() {
    let game = Installation::new();
    let whole = bv2_db::Database::stock().as_bytes().to_vec();
    for (length, code) in [(50, 26), (1500, 11)] {
        fs::write(game.0.path().join("bv2.db"), &whole[..length]).unwrap();
        let told = game.tell(&["database", UPDATE, VERSION]);
        assert_eq!(told, format!("{code} | 8 0x0 | 0 1x1 [Value] [8]"));
    }
}

#[test]
#[ignore = "needs g++ and the built libraries; scripts/test runs it"]
fn a_game_that_has_opened_no_window_is_still_told_what_is_wrong() {
    let game = Installation::new();
    let log =
        |story: &[&str]| String::from_utf8(game.story(story).output().unwrap().stderr).unwrap();
    assert!(log(&["database", "delete from BadChecksum"]).contains("rejoin: database: "));
    assert!(log(&["mistakes"]).contains("rejoin: network: "));
}

/// With `_WIN32` the header says `long`, and g++ then mangles as MinGW does.
#[test]
#[ignore = "needs g++; scripts/test runs it"]
fn the_stories_call_all_41_functions_by_names_that_both_tables_have() {
    let table = concat!(
        include_str!("../src/babonet.rs"),
        include_str!("../src/babonet/client.rs"),
        include_str!("../src/babonet/peer.rs"),
        include_str!("../src/babonet/server.rs"),
    );
    for platform in ["-U_WIN32", "-D_WIN32"] {
        let object = compile("bv2-network.o", &["-c", platform]);
        let symbols = stdout(Command::new("nm").arg("-u").arg(object));
        let names = Vec::from_iter(symbols.split_whitespace().filter(|name| name.contains("bb_")));
        assert_eq!(names.len(), 41);
        for name in names {
            assert!(table.contains(&format!("\"{name}\"")), "{name}");
        }
    }
}
