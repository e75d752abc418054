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
