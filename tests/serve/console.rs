#![cfg(unix)]

use std::fs::File;
use std::io::Write;

use rustix::fs::{Mode, OFlags, open};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::program::Folder;

#[test]
fn a_terminal_is_a_console() {
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    let terminal = open(&name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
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
