//! Another program, run for as long as a test needs it.

use std::fs::{self, File};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::link::eventually;

pub struct Daemon(Child);

impl Daemon {
    /// Returns once it listens on `address`.
    pub fn start(command: &mut Command, log: &Path, address: SocketAddr) -> Self {
        let output = File::create(log).unwrap();
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        let mut daemon = Self(command.spawn().unwrap_or_else(|why| panic!("{command:?}: {why}")));
        eventually(|| {
            let log = fs::read_to_string(log).unwrap();
            assert_eq!(daemon.0.try_wait().unwrap(), None, "{log}");
            TcpStream::connect(address).map_err(|_| log)
        });
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// For programs that cannot pick their own ports and tell us.
pub fn free_addresses<const N: usize>() -> [SocketAddr; N] {
    [(); N].map(|()| (Ipv4Addr::LOCALHOST, spare_port::reserve()).into())
}
