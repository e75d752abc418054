//! Plays `gmtest` for `scripts/test-nat`. It finds the server by GameSpy's names, as a game does.
//!
//! ```text
//! gamespy-client host|join OWN_ADDRESS
//! ```

use std::net::{Ipv4Addr, ToSocketAddrs};

use anyhow::{Context, Result, bail, ensure};
use gamespy_client::packets::{MAGIC, Wish};
use gamespy_client::{Browser, Host, KEY, Report, ipv4, negotiate, receive, socket};

const ATTEMPTS: u32 = 2;
const LINES: [&[u8]; 3] = [b"ollie", &[b'x'; 1400], b"bye"];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let own = arguments.get(1).context("usage: gamespy-client host|join OWN_ADDRESS")?.parse()?;
    let servers = [look_up("natneg1")?, look_up("natneg2")?, look_up("natneg3")?];
    if arguments[0] == "host" { host(own, servers) } else { join(own, servers) }
}

fn look_up(service: &str) -> Result<Ipv4Addr> {
    let found = (format!("gmtest.{service}.gamespy.com"), 0).to_socket_addrs()?.next();
    Ok(*ipv4(found.context("no address")?)?.ip())
}

/// Echoes what the first player who gets through sends.
fn host(own: Ipv4Addr, servers: [Ipv4Addr; 3]) -> Result<()> {
    let report =
        Report::of("gmtest").with("localip0", own).with("natneg", 1).with("hostname", "Tony");
    let mut host = Host::list(own, look_up("master")?, KEY, &report)?;
    println!("hosting");
    let peer = loop {
        let message = host.next_message()?;
        let cookie =
            u32::from_be_bytes(message.strip_prefix(&MAGIC).context("no cookie")?.try_into()?);
        if let Some(peer) = negotiate(&host.socket, servers, cookie, 1)? {
            break peer;
        }
    };
    println!("peer {peer}");
    loop {
        let (line, from) = receive(&host.socket)?;
        if from == peer && !line.starts_with(&MAGIC) {
            host.socket.send_to(&line, peer)?;
        }
        if line == LINES[2] {
            return Ok(());
        }
    }
}

fn join(own: Ipv4Addr, servers: [Ipv4Addr; 3]) -> Result<()> {
    let (list, game) = (look_up("ms8")?, socket(own)?);
    let entries =
        Browser::open(list, &Wish { filter: "hostname = 'tony'", ..Wish::ALL })?.reply.entries;
    let [host] = &entries[..] else { bail!("the list is {entries:?}") };
    ensure!(host.flags & 0x07 == 0x06, "a host behind a NAT has the flags {:x}", host.flags);
    for attempt in 1..=ATTEMPTS {
        let cookie: u32 = rand::random();
        Browser::tell(list, host.address, &[&MAGIC[..], &cookie.to_be_bytes()].concat())?;
        let Some(peer) = negotiate(&game, servers, cookie, 0)? else { continue };
        for line in LINES {
            game.send_to(line, peer)?;
            while receive(&game)? != (line.into(), peer) {}
        }
        println!("attempt {attempt}\npeer {peer}");
        return Ok(());
    }
    bail!("the host was not reached in {ATTEMPTS} attempts")
}
