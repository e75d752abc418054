//! One peer's life: found, opened, and at last gone.

use std::net::SocketAddrV4;
use std::task::Poll;
use std::time::Duration;

use super::channel::Channel;
use super::record::{CONFIRM, DEMAND, Record};
use crate::Lookup;

/// How long a peer that is being closed has to acknowledge the rest.
const LINGER: Duration = Duration::from_secs(2);

/// How long a peer may be silent while it owes an acknowledgement.
const PATIENCE: Duration = Duration::from_secs(10);

/// A sender's address can be forged, so until a stranger shows that it hears us, it is sent at
/// most this many times what it sent.
const AMPLIFICATION: usize = 3;

#[derive(Debug)]
pub struct Peer {
    pub channel: Channel,
    /// The peer's address, whose IP address is unspecified until the look-up ends.
    pub address: SocketAddrV4,
    pub lookup: Option<Box<dyn Lookup>>,
    /// The handle in its DEMAND, if it was the one to open.
    pub demand: Option<u32>,
    pub announced: bool,
    pub gone: bool,
    allowance_bytes: usize,
    answer_by: Duration,
    close_by: Option<Duration>,
}

impl Peer {
    pub fn opened(handle: u32, address: SocketAddrV4, now: Duration) -> Self {
        Self {
            channel: Channel::opening_with(Record::system(DEMAND, &[handle])),
            address,
            lookup: None,
            demand: None,
            announced: true,
            gone: false,
            allowance_bytes: 0,
            answer_by: now + PATIENCE,
            close_by: None,
        }
    }

    pub fn stranger(handle: u32, address: SocketAddrV4, now: Duration) -> Self {
        Self {
            channel: Channel::opening_with(Record::system(CONFIRM, &[handle])),
            demand: Some(handle),
            announced: false,
            ..Self::opened(handle, address, now)
        }
    }

    pub fn close(&mut self, now: Duration) {
        self.close_by.get_or_insert(now + LINGER);
    }

    pub fn receive(&mut self, records: Vec<Record>, bytes: usize, now: Duration) {
        self.allowance_bytes = self.allowance_bytes.saturating_add(AMPLIFICATION * bytes);
        self.answer_by = now + PATIENCE;
        records.into_iter().for_each(|record| self.channel.receive(record));
    }

    /// Returns the datagrams to send it.
    pub fn advance(&mut self, now: Duration) -> Vec<Vec<u8>> {
        self.poll_lookup();
        let can_send = !self.gone && !self.address.ip().is_unspecified();
        let mut datagrams = if can_send { self.channel.transmit(now) } else { Vec::new() };
        if self.demand.is_some() && !self.channel.heard {
            datagrams.retain(|datagram| {
                let left = self.allowance_bytes.checked_sub(datagram.len());
                left.inspect(|&left| self.allowance_bytes = left).is_some()
            });
        }

        let settled = self.channel.all_acknowledged();
        if settled {
            self.answer_by = now + PATIENCE;
        }
        self.gone |= now >= self.answer_by || self.close_by.is_some_and(|by| settled || now >= by);
        datagrams
    }

    fn poll_lookup(&mut self) {
        let Some(Poll::Ready(found)) = self.lookup.as_mut().map(|lookup| lookup.poll()) else {
            return;
        };
        self.lookup = None;
        match found {
            Ok(ip) => self.address.set_ip(ip),
            Err(error) => {
                log::warn!("a peer is given up: {error}");
                self.gone = true;
            }
        }
    }
}
