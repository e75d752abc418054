//! What the log says about bad clients, and how the program ends.

use std::io::Write;
use std::net::{Shutdown, TcpStream};

use crate::program::{Folder, player};

#[test]
fn the_log_says_why_a_stranger_was_closed_and_prints_none_of_its_bytes_raw() {
    let mut program = Folder::new().serve("--sniff-wait-ms 60000");
    let mut stranger = TcpStream::connect(program.address_of("session")).unwrap();

    stranger.write_all(b"\x1b[2J").unwrap();

    assert!(program.logged("closed a connection").contains(r#"it opened with "\x1b[2J""#));
}

#[test]
fn a_hang_up_that_arrives_with_the_last_bytes_is_not_left_to_the_ping_timeout() {
    let mut program = Folder::new().serve("");
    let mut ada = player(program.address_of("session"));

    ada.write_all(b"\x82\x84\0\0\0\0\x0f\x27\0\0").unwrap();
    ada.shutdown(Shutdown::Write).unwrap();

    assert!(program.logged("disconnected").contains("it hung up"), "{}", program.log());
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let folder = Folder::new().with("rejoin.toml", "[limits]\nsend-queue-bytes = 32768");
    let mut program = folder.serve("");
    let mut deaf = player(program.address_of("session"));

    // Each WebSocket ping earns a pong, which fills the buffers faster than a game would.
    let ping = [b"\x89\xfd\0\0\0\0".as_slice(), &[0; 125]].concat();
    // The write fails if the server has hung up by then.
    let _ = deaf.write_all(&ping.repeat(8000));

    assert!(program.logged("disconnected").contains("it stopped reading"), "{}", program.log());
}

#[cfg(unix)]
mod signals {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::program::{Folder, Program, player};

    fn send(program: &Program, signal: Signal) {
        kill_process(Pid::from_child(&program.child), signal).unwrap();
    }

    #[test]
    fn a_signal_sees_the_players_off_and_exits_with_success() {
        for signal in [Signal::TERM, Signal::INT] {
            let mut program = Folder::new().serve("");
            let mut ada = player(program.address_of("session"));

            send(&program, signal);

            let mut rest = Vec::new();
            ada.read_to_end(&mut rest).unwrap();
            assert!(rest.ends_with(b"\x88\x02\x03\xe8"), "a WebSocket close ends the stream");
            // As a terminal does that is closed during the stop.
            send(&program, Signal::HUP);
            drop(ada);
            assert!(program.exit().success());
            assert!(program.log().contains("the server is stopping"));
            assert!(!program.log().contains("stopping at once"));
        }
    }

    #[test]
    fn under_nohup_a_hang_up_reloads_and_stops_nothing() {
        let mut nohup = Command::new("nohup");
        nohup.arg(env!("CARGO_BIN_EXE_rejoin"));
        let mut program = Folder::new().serve_through(nohup, Stdio::null(), "", &[]);
        let session = program.address_of("session");

        send(&program, Signal::HUP);

        program.logged("reloaded the configuration");
        let _ada = player(session);
        program.logged("connected over");
        assert!(!program.log().contains("stopping"));
    }
}
