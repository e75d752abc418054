//! The two things that are compared. Each makes one write for a message.

use std::io::{BufReader, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::time::Duration;

use anyhow::{Result, bail};
use rejoin_mesh::Egg;
use rejoin_mesh::driver::{SocketConsole, SocketPod};
use rejoin_mesh::pod::{Config, Event, Mode};
use rejoin_mesh::wire::{HostId, MAX_BODY, MAX_FRAME, Message, Phase};

const HEADER: usize = MAX_FRAME - MAX_BODY;
const PATIENCE: Duration = Duration::from_secs(30);

pub trait End {
    fn send(&mut self, body: &[u8]) -> Result<()>;
    fn receive(&mut self, size: usize) -> Result<()>;
}

/// Blocking, with buffered reads and no parsing.
pub struct Bare(BufReader<TcpStream>, [u8; MAX_FRAME]);

impl End for Bare {
    fn send(&mut self, body: &[u8]) -> Result<()> {
        Ok(self.0.get_mut().write_all(&self.1[..HEADER + body.len()])?)
    }

    fn receive(&mut self, size: usize) -> Result<()> {
        Ok(self.0.read_exact(&mut self.1[..HEADER + size])?)
    }
}

pub fn bare_pair() -> Result<[Bare; 2]> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let streams = [TcpStream::connect(listener.local_addr()?)?, listener.accept()?.0];
    streams.iter().try_for_each(|stream| stream.set_nodelay(true))?;
    Ok(streams.map(|stream| Bare(BufReader::with_capacity(64 * 1024, stream), [0; _])))
}

/// In reliable mode, in a running mission.
pub struct Pod(SocketPod, HostId);

impl End for Pod {
    fn send(&mut self, body: &[u8]) -> Result<()> {
        Ok(self.0.send(&[self.1], Message { client: 1, id: 1, body })?)
    }

    fn receive(&mut self, size: usize) -> Result<()> {
        match self.0.wait(PATIENCE) {
            Some(Event::Packet(packet)) if packet.body.len() == size => Ok(()),
            other => bail!("expected a packet of {size} bytes, not {other:?}"),
        }
    }
}

pub fn pod_pair() -> Result<[Pod; 2]> {
    let [first, second] = [1, 2].map(|host| IpAddr::from([127, 15, 2, host]));
    let mut pods = [SocketPod::open(Config::at(first))?, SocketPod::open(Config::at(second))?];
    let egg = format!("[mission]\nseconds = 3600\n[pods]\npod = {first}\npod = {second}");
    let mut console = SocketConsole::open(Default::default())?;
    console.start(Egg::parse(egg.as_bytes())?)?;
    while pods.iter().any(|pod| pod.phase() != Phase::Running) {
        if console.wait(Duration::from_millis(1)).is_some() && console.phase() > Phase::Running {
            bail!("the mission did not start: {:?}", console.report().problems);
        }
        for pod in &mut pods {
            if pod.wait(Duration::ZERO) == Some(Event::Load) {
                pod.loaded()?;
                pod.set_mode(Mode::Reliable);
            }
        }
    }
    std::thread::spawn(move || {
        while console.phase() == Phase::Running {
            console.wait(PATIENCE);
        }
    });
    let [first, second] = pods;
    Ok([Pod(first, 2), Pod(second, 1)])
}
