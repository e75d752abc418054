//! A backup brings the games back on a new machine.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::server::{Server, TOKEN, json, map_file};
use crate::{Folder, program};

const TITLE: &str = include_str!("../released/0.1.0/title.toml");
const SECRET: &str = "given-by-a-variable";

fn script(lines: &str) -> String {
    format!("set sv_port {}\n{lines}", spare_port::reserve())
}

fn restore_through_a_pipe(machine: &Folder, archive: &[u8]) -> std::process::Output {
    let mut restore = machine.rejoin("restore -");
    restore.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut restore = restore.spawn().unwrap();
    restore.stdin.take().unwrap().write_all(archive).unwrap();
    restore.wait_with_output().unwrap()
}

#[test]
fn a_piped_backup_and_the_command_that_its_restore_prints_bring_the_games_back() {
    let old = program::Folder::new()
        .with("etc/my.toml", "# Ours.\ncommunity-name = 'Friday Babos'\nprivacy-notice = 'p.txt'")
        .with("etc/p.txt", "We keep little.")
        .with("one/friday.cfg", script("execute Rules\nexecute shipped\ndedicate Ours"))
        .with("one/rules.CFG", "set sv_winLimit 3")
        .with("one/unrelated.cfg", "not a game's")
        .with("two/duel.cfg", script("execute rules\ndedicate DM-Kiln"))
        .with("two/rules.cfg", "set sv_winLimit 5")
        .with("game/Main/Maps/Ours.BVM", map_file())
        .with("game/Main/LaunchScript/shipped.cfg", "set sv_scoreLimit 77")
        .with("game/Main/bv2.cfg", "sv_maxPing 321")
        .with("karts.toml", TITLE);
    let flags = "--config etc/my.toml --script one/friday.cfg --script two/duel.cfg --content game \
                 --oidc-issuer http://127.0.0.1:1 --oidc-client-id rejoin --relay-ports 0";
    let variables = [("REJOIN_TITLE", "karts.toml"), ("REJOIN_OIDC_CLIENT_SECRET", SECRET)];
    let mut old = old.serve_with(flags, &variables);
    old.banner();
    let new = Folder::new();

    let backup = new.rejoin("backup - --data").arg(old.path("rejoin-data")).output().unwrap();
    drop(old);
    let half = restore_through_a_pipe(&new, &backup.stdout[..backup.stdout.len() - 4]);
    let printed = String::from_utf8(restore_through_a_pipe(&new, &backup.stdout).stdout).unwrap();

    assert!(String::from_utf8_lossy(&backup.stderr).starts_with("Saved"));
    assert!(String::from_utf8_lossy(&half.stderr).contains("it is damaged"));
    let setup = new.0.path().join("rejoin-data/setup");
    let config = fs::read_to_string(setup.join("rejoin.toml")).unwrap();
    assert!(!config.contains(SECRET), "{config}");
    assert!(fs::read_to_string(setup.join("rejoin.original.toml")).unwrap().starts_with("# Ours."));
    assert!(!setup.join("scripts/unrelated.cfg").exists());

    // A backup of what has only been restored is whole too.
    let (again, third) = (new.rejoin("backup -").output().unwrap(), Folder::new());
    restore_through_a_pipe(&third, &again.stdout);
    assert!(third.0.path().join("rejoin-data/setup/scripts/friday.cfg").exists());

    // The shell leaves out the variables and arguments with which tests usually start a server.
    let (mut shell, command) = (Command::new("sh"), printed.lines().last().unwrap());
    let line = format!(r#"cd "$0" && exec env -i PATH="$1" REJOIN_ADMIN_TOKEN={TOKEN} {command}"#);
    let programs = Path::new(env!("CARGO_BIN_EXE_rejoin")).parent().unwrap();
    shell.args(["-c", &line]).arg(new.0.path()).arg(programs);
    let mut program = program::Folder::new().serve_through(shell, Stdio::null(), "", &[]);
    let server = Server { http: program.address_of("HTTP"), program };
    for (session, variable, value) in [
        ("friday", "sv_winLimit", 3),
        ("friday", "sv_scoreLimit", 77),
        ("friday", "sv_maxPing", 321),
        ("duel", "sv_winLimit", 5),
    ] {
        let answer = server.root().console(session, &format!("get {variable}"));
        assert_eq!(answer, json!([format!("{variable} = {value}")]));
    }
    assert_eq!(server.root().get("/sessions/friday")["map"], "Ours");
    assert_eq!(server.nobody().page("/karts/motd.txt").status, 200);
    let page = server.nobody().page("/").text();
    assert!(page.contains("Friday Babos") && page.contains("We keep little."));
}

#[test]
fn a_script_that_has_gone_missing_is_named_and_the_rest_is_saved() {
    let folder = program::Folder::new().with("friday.cfg", script("dedicate DM-Kiln"));
    let mut server = folder.serve("--script friday.cfg");
    server.banner();
    fs::remove_file(server.path("friday.cfg")).unwrap();

    let output = Folder::new().rejoin("backup all.tar.gz").current_dir(server.path("")).output();

    let errors = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(errors.starts_with("warning: the backup lacks") && errors.contains("friday.cfg"));
    assert!(server.path("all.tar.gz").exists());
}
