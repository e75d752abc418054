//! Ports for tests of programs that cannot pick their own.
//!
//! A port that the kernel picked is not safe once it is closed, since the next socket that asks
//! for any port may get it. These ports lie below those that the kernel gives out.
//!
//! ```
//! let [first, second] = [spare_port::reserve(), spare_port::reserve()];
//! assert_ne!(first, second);
//! std::net::TcpListener::bind(("127.0.0.1", first))?;
//! # std::io::Result::Ok(())
//! ```

use std::fs::File;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::ops::Range;

/// The conformance suite takes its ports from 15000 up.
const PORTS: Range<u16> = 10_100..15_000;

/// Returns a port that is free for TCP and UDP. No test gets it again until this process ends.
pub fn reserve() -> u16 {
    let is_free = |port| {
        let address = (Ipv4Addr::LOCALHOST, port);
        TcpListener::bind(address).is_ok() && UdpSocket::bind(address).is_ok()
    };
    PORTS.into_iter().find(|&port| lock(port) && is_free(port)).expect("no port is spare")
}

fn lock(port: u16) -> bool {
    let file = File::create(std::env::temp_dir().join(format!("rejoin-test-port-{port}")));
    // The lock lasts for as long as its file is open.
    file.ok().filter(|file| file.try_lock().is_ok()).map(std::mem::forget).is_some()
}
