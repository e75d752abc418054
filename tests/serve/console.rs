#![cfg(unix)]

use std::fs::File;
use std::io::Write;
use std::os::fd::OwnedFd;
use std::process::Command;

use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use tokio::signal::unix::{SignalKind, signal};

use crate::program::{Folder, player};

/// The side that a person types on, and the program's side.
fn terminal() -> (OwnedFd, OwnedFd) {
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    let terminal = open(&name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
    (keyboard, terminal)
}

#[tokio::test]
async fn closing_the_terminal_is_an_orderly_stop() {
    // With a handler here, the program does not inherit a `nohup` that the tests run under.
    let _handler = signal(SignalKind::hangup()).unwrap();
    let (keyboard, terminal) = terminal();
    let mut logging_there = Command::new("sh");
    logging_there.args(["-c", r#"exec "$0" "$@" 2>&0"#, env!("CARGO_BIN_EXE_rejoin")]);
    let mut program = Folder::new().serve_through(logging_there, terminal.into(), "", &[]);
    let _ada = player(program.address_of("session"));

    drop(keyboard);
    kill_process(Pid::from_child(&program.child), Signal::HUP).unwrap();

    assert!(program.exit().success());
    assert!(!program.path("rejoin-data/rejoin.db-wal").exists(), "the database was closed");
}

#[test]
fn a_hang_up_while_the_terminal_stays_open_is_a_reload() {
    let (_keyboard, terminal) = terminal();
    let mut program = Folder::new().serve_on(terminal.into(), "", &[]);
    let session = program.address_of("session");

    kill_process(Pid::from_child(&program.child), Signal::HUP).unwrap();

    program.logged("reloaded the configuration");
    let _ada = player(session);
}

#[test]
fn a_backup_does_not_go_to_a_terminal_nor_come_from_one() {
    let (_keyboard, terminal) = terminal();
    let folder = tempfile::tempdir().unwrap();
    for subcommand in ["backup", "restore"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rejoin"));
        command.args([subcommand, "-"]).current_dir(&folder);
        command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap());

        let errors = String::from_utf8(command.output().unwrap().stderr).unwrap();

        assert!(errors.contains("is a terminal; name a file"), "{errors}");
    }
}

#[test]
fn a_terminal_is_a_console() {
    let (keyboard, terminal) = terminal();
    let mut program = Folder::new().serve_on(terminal.into(), "", &[]);
    assert!(program.banner().contains("Type `help`"));

    let mut keyboard = File::from(keyboard);
    keyboard.write_all(b"sessions\nset sv_winLimit 3\nkickid bob\nsession other\nquit\n").unwrap();

    assert!(program.exit().success());
    let screen = program.banner();
    for answer in
        ["* default: port", "sv_winLimit = 3", "\"bob\" is not a slot", "no session \"other\""]
    {
        assert!(screen.contains(answer), "{screen}");
    }
}
