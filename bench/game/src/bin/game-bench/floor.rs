//! The floor: the socket work of a game server, and nothing else.
//!
//! On each tick it polls once, reads each socket that has something, and on every second tick it writes canned
//! bytes to every socket. No server that holds a shot back for one tick at most can write less often.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_rig::Process;
use game_bench::FRAME;
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

/// What each of 16 players gets in two ticks, on average.
const WRITE_BYTES: usize = 490;
const MAX_PLAYERS: usize = 8192;

/// Runs [`serve`] in a process of its own.
pub fn start() -> Result<(Process, SocketAddr)> {
    let mut process =
        Process::spawn("the floor", Command::new(std::env::current_exe()?).arg("floor"))?;
    let address = process.wait_until(|output| output.strip_suffix('\n')?.parse().ok())?;
    Ok((process, address))
}

/// Prints its address, and serves until it is killed.
pub fn serve() -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    println!("{}", listener.local_addr()?);
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(MAX_PLAYERS));
    let (mut players, mut buffer, mut due) = (Vec::new(), [0; 4096], Instant::now());
    for tick in 0_u64.. {
        due = Instant::now().max(due + FRAME);
        sleep(due.saturating_duration_since(Instant::now()));
        while let Ok((mut player, _)) = listener.accept() {
            player.set_nodelay(true)?;
            poll.registry().register(&mut player, Token(players.len()), Interest::READABLE)?;
            players.push(player);
        }
        poll.poll(&mut events, Some(Duration::ZERO))?;
        // The players notice for themselves if either of these fails.
        for event in &events {
            let _ = players[event.token().0].read(&mut buffer);
        }
        if tick % 2 == 0 {
            players.iter_mut().for_each(|player| _ = player.write(&[0; WRITE_BYTES]));
        }
    }
    Ok(())
}
