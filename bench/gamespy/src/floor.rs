//! A server that only accepts, reads a request and writes as many bytes as rejoin does.

use std::io::{Read, Write, copy, sink};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::Command;

use anyhow::Result;
use bench_rig::Process;

pub fn serve(reply_bytes: usize) -> Result<()> {
    let (listener, reply) = (TcpListener::bind("127.0.0.1:0")?, vec![7; reply_bytes]);
    println!("{}", listener.local_addr()?);
    for stream in listener.incoming() {
        let mut stream = stream?;
        stream.read_to_end(&mut Vec::new())?;
        stream.write_all(&reply)?;
    }
    Ok(())
}

/// Returns the floor's CPU time for one reply of the size that `server` gives to `request`, in ms.
pub fn measure(server: Ipv4Addr, request: &[u8], times: u32) -> Result<f64> {
    let reply_bytes = exchange((server, 28910).into(), request)?;
    let mut command = Command::new(std::env::current_exe()?);
    let mut floor =
        Process::spawn("the floor", command.arg("--floor").arg(reply_bytes.to_string()))?;
    let address = floor.wait_until(|output| output.strip_suffix('\n')?.parse().ok())?;
    crate::cpu_ms(floor.usage(), times, || exchange(address, request).map(drop))
}

fn exchange(server: SocketAddr, request: &[u8]) -> Result<u64> {
    let mut stream = TcpStream::connect(server)?;
    stream.write_all(request)?;
    stream.shutdown(Shutdown::Write)?;
    Ok(copy(&mut stream, &mut sink())?)
}
