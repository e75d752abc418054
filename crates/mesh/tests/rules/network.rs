//! TCP in memory, with small buffers, and cuts where a test wants them.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rejoin_mesh::net::{Handle, Net};

pub struct End {
    pub owner: IpAddr,
    pub port: u16,
    pub other: usize,
    pub arrived: VecDeque<u8>,
    pub open: bool,
    /// Nothing can be written at this end.
    pub stalled: bool,
    pub reset: bool,
}

pub struct Network {
    pub ends: Vec<End>,
    backlogs: HashMap<SocketAddr, VecDeque<usize>>,
    pub rng: Pcg64,
    /// Reads and writes are cut at random, and sometimes put off.
    pub rough: bool,
    pub capacity: usize,
    /// Dials for the key reach the value.
    pub detours: HashMap<SocketAddr, SocketAddr>,
    /// Every dial, from and to.
    pub dials: Vec<(IpAddr, SocketAddr)>,
}

pub type Shared = Rc<RefCell<Network>>;

impl Network {
    pub fn new(seed: u64) -> Shared {
        let (ends, backlogs, detours, dials) = Default::default();
        let rng = Pcg64::seed_from_u64(seed);
        Rc::new(Self { ends, backlogs, rng, rough: false, capacity: 8192, detours, dials }.into())
    }

    /// `from`'s open ends towards `to`.
    pub fn between(&self, from: IpAddr, to: IpAddr) -> Vec<usize> {
        let joins = |end: &End| end.open && end.owner == from && self.ends[end.other].owner == to;
        (0..self.ends.len()).filter(|&index| joins(&self.ends[index])).collect()
    }

    pub fn stall(&mut self, from: IpAddr, to: IpAddr, stalled: bool) {
        self.between(from, to).into_iter().for_each(|end| self.ends[end].stalled = stalled);
    }

    pub fn cut(&mut self, one: IpAddr, other: IpAddr) {
        for end in [self.between(one, other), self.between(other, one)].concat() {
            self.ends[end].reset = true;
        }
    }

    /// As when a process is killed.
    pub fn unplug(&mut self, address: IpAddr) {
        self.backlogs.retain(|at, _| at.ip() != address);
        self.ends.iter_mut().filter(|end| end.owner == address).for_each(|end| end.open = false);
    }

    fn portion(&mut self, most: usize) -> usize {
        match self.rough.then(|| self.rng.random_range(0..4)) {
            Some(0) => 0,
            Some(1) => self.rng.random_range(0..=most),
            _ => most,
        }
    }
}

/// One host's side of the network. A listener's handle counts down from the top.
pub struct Plug(pub Shared, pub IpAddr);

impl Net for Plug {
    fn listen(&mut self, port: u16) -> io::Result<Handle> {
        match self.0.borrow_mut().backlogs.insert((self.1, port).into(), VecDeque::new()) {
            None => Ok(Handle(!usize::from(port))),
            Some(_) => Err(ErrorKind::AddrInUse.into()),
        }
    }

    fn accept(&mut self, listener: Handle) -> Option<(Handle, IpAddr)> {
        let network = &mut *self.0.borrow_mut();
        let end = network.backlogs.get_mut(&(self.1, !listener.0 as u16).into())?.pop_front()?;
        Some((Handle(end), network.ends[network.ends[end].other].owner))
    }

    fn dial(&mut self, to: SocketAddr) -> io::Result<Handle> {
        let network = &mut *self.0.borrow_mut();
        network.dials.push((self.1, to));
        let (to, near) = (*network.detours.get(&to).unwrap_or(&to), network.ends.len());
        network.backlogs.get_mut(&to).ok_or(ErrorKind::ConnectionRefused)?.push_back(near + 1);
        for (owner, other) in [(self.1, near + 1), (to.ip(), near)] {
            let (arrived, stalled, reset) = Default::default();
            network.ends.push(End {
                owner,
                port: to.port(),
                other,
                arrived,
                open: true,
                stalled,
                reset,
            });
        }
        Ok(Handle(near))
    }

    fn answered(&mut self, Handle(end): Handle) -> io::Result<Option<IpAddr>> {
        let network = &mut *self.0.borrow_mut();
        Ok((network.portion(1) == 1).then(|| network.ends[network.ends[end].other].owner))
    }

    fn read(&mut self, Handle(end): Handle, buffer: &mut [u8]) -> io::Result<usize> {
        let network = &mut *self.0.borrow_mut();
        let End { open, reset, other, ref arrived, .. } = network.ends[end];
        assert!(open, "a read after closing");
        if reset || arrived.is_empty() && !network.ends[other].open {
            return Err(ErrorKind::ConnectionReset.into());
        }
        let length = network.portion(arrived.len().min(buffer.len()));
        io::Read::read(&mut network.ends[end].arrived, &mut buffer[..length])
    }

    fn write(&mut self, Handle(end): Handle, bytes: &[u8]) -> io::Result<usize> {
        let network = &mut *self.0.borrow_mut();
        let End { open, reset, stalled, other, .. } = network.ends[end];
        assert!(open, "a write after closing");
        if reset || !network.ends[other].open {
            return Err(ErrorKind::BrokenPipe.into());
        }
        let room = if stalled { 0 } else { network.capacity - network.ends[other].arrived.len() };
        let length = network.portion(room.min(bytes.len()));
        network.ends[other].arrived.extend(&bytes[..length]);
        Ok(length)
    }

    fn close(&mut self, Handle(end): Handle) {
        let network = &mut *self.0.borrow_mut();
        assert!(std::mem::take(&mut network.ends[end].open), "closed twice");
        // Closing on unread bytes resets a real connection, and loses what the peer has not read.
        let End { other, ref arrived, .. } = network.ends[end];
        network.ends[other].reset |= !arrived.is_empty() && network.ends[end].port == 1502;
    }
}
