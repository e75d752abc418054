//! `rejoin config`, and the log for machines.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::program::Folder;

/// What it prints, in a folder with `files`.
fn config(arguments: &[&str], files: &[(&str, &str)]) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_rejoin"));
    let output = command.arg("config").args(arguments).current_dir(&folder).output().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len(), "it left something behind");
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

#[test]
fn the_example_passes_the_check() {
    let example = config(&[], &[]).unwrap();

    for arguments in [&["rejoin.toml"][..], &["--check", "rejoin.toml"], &["--check"]] {
        let checked = config(arguments, &[("rejoin.toml", &example)]);
        assert_eq!(checked.unwrap(), "rejoin.toml is valid.\n");
    }
}

#[test]
fn the_check_follows_the_file_to_its_scripts_and_certificates() {
    let script = "set sv_port 3333\ndedicate DM-Kiln\n";
    let title = include_str!("../../crates/lobby/thug/thug.toml");
    for (text, expected) in [
        ("htp-port = 1", "mine.toml:1: htp-port: unknown field"),
        ("tls-key = 'key.pem'", "mine.toml: --tls-key needs --tls-cert"),
        ("script = ['gone.cfg']", "cannot read the launch script gone.cfg"),
        ("script = ['a.cfg', 'b.cfg']", "a.cfg and b.cfg both use port 3333"),
        ("http-port = 4000\ngame-port = 4000", "http-port and game-port both use port 4000"),
        ("master-port = 3333\nscript = ['a.cfg']", "master-port and a.cfg both use port 3333"),
        ("data = 'a.cfg'", "a.cfg: this is a file, not a folder"),
        ("title = ['t.toml', 't.toml']", "t.toml and t.toml both use the id"),
        ("tls-cert = 'a.cfg'\ntls-key = 'b.cfg'", "cannot use a.cfg as the TLS certificate"),
        ("acme-domain = ['*.rejoin.test']", "a wildcard needs a DNS challenge"),
    ] {
        let files = [("mine.toml", text), ("a.cfg", script), ("b.cfg", script), ("t.toml", title)];
        let error = config(&["mine.toml"], &files).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_log_can_be_json() {
    let mut rejoin = Folder::new().serve("--log-format json");
    let _ada = crate::program::player(rejoin.address_of("session default"));

    let line: serde_json::Value = serde_json::from_str(&rejoin.logged("connected over")).unwrap();

    assert_eq!(line["level"], "INFO");
    assert_eq!(line["session"], "default");
    assert_eq!(line["message"], "connected over WebSocket");
}
