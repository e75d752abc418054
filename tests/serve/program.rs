//! Runs the program in a folder of its own.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn serve(self, flags: &str) -> Program {
        self.serve_with(flags, &[])
    }

    pub fn serve_with(self, flags: &str, variables: &[(&str, &str)]) -> Program {
        self.serve_on(Stdio::null(), flags, variables)
    }

    pub fn serve_on(self, stdin: Stdio, flags: &str, variables: &[(&str, &str)]) -> Program {
        self.serve_through(Command::new(env!("CARGO_BIN_EXE_rejoin")), stdin, flags, variables)
    }

    /// `command` is the program, or one that starts it. Variables put every listener on a free
    /// loopback port, unless the test says otherwise.
    pub fn serve_through(
        self,
        mut command: Command,
        stdin: Stdio,
        flags: &str,
        variables: &[(&str, &str)],
    ) -> Program {
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("REJOIN_") {
                command.env_remove(name);
            }
        }
        let child = command
            .arg("serve")
            .args(flags.split_whitespace())
            .env("REJOIN_BIND", "127.0.0.1")
            .envs(
                ["HTTP", "MASTER", "GAME", "NAT"].map(|port| (format!("REJOIN_{port}_PORT"), "0")),
            )
            .envs(variables.iter().copied())
            .current_dir(self.0.path())
            .stdin(stdin)
            .stdout(File::create(self.0.path().join("stdout")).unwrap())
            .stderr(File::create(self.0.path().join("stderr")).unwrap())
            .spawn()
            .unwrap();
        Program { child, folder: self }
    }
}

pub struct Program {
    pub child: Child,
    folder: Folder,
}

impl Program {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.0.path().join(name)
    }

    fn output(&self, stream: &str) -> String {
        fs::read_to_string(self.path(stream)).unwrap()
    }

    pub fn log(&self) -> String {
        self.output("stderr")
    }

    fn wait_for<T>(&mut self, what: &str, mut check: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let has_exited = self.child.try_wait().unwrap().is_some();
            if let Some(found) = check(self) {
                return found;
            }
            assert!(
                !has_exited && Instant::now() < deadline,
                "no {what}; the log:\n{}",
                self.log()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn banner(&mut self) -> String {
        self.wait_for("banner", |it| Some(it.output("stdout")).filter(|out| out.contains("Ctrl-C")))
    }

    /// The address on the banner's line for `listener`.
    pub fn address_of(&mut self, listener: &str) -> SocketAddr {
        let banner = self.banner();
        let line = banner.lines().find(|line| line.contains(&format!("  {listener}")));
        line.expect(&banner).split_whitespace().next().unwrap().parse().unwrap()
    }

    /// The first line of the log that holds `text`.
    pub fn logged(&mut self, text: &str) -> String {
        self.wait_for(text, |it| it.log().lines().find(|line| line.contains(text)).map(Into::into))
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.wait_for("exit", |it| it.child.try_wait().unwrap())
    }

    /// The last words of a program that refuses to start.
    pub fn failure(mut self) -> String {
        assert!(!self.exit().success());
        assert_eq!(self.output("stdout"), "");
        let log = self.log();
        log[log.rfind("error: ").expect(&log)..].trim_end().to_owned()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A port that is busy for as long as the listener lives.
pub fn held_port() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// A WebSocket that has been given a seat.
pub fn player(session: SocketAddr) -> TcpStream {
    let mut socket = TcpStream::connect(session).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.set_write_timeout(Some(PATIENCE)).unwrap();
    let request = "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                   Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    socket.write_all(request.as_bytes()).unwrap();

    let mut received = Vec::new();
    // The blank line, and the start of the message that names our slot.
    while !received.ends_with(b"\r\n\r\n\x82\x0c\x65\0") {
        let mut byte = [0];
        socket.read_exact(&mut byte).unwrap();
        received.extend(byte);
    }
    socket
}
