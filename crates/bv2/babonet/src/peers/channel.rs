//! Reliable, ordered delivery to and from one peer, with neither a socket nor a clock.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::record::{ACK, MAX_DATAGRAM_BYTES, Record};
use crate::{Error, Packet};

/// This is a shade under a tenth of a second, so that three rounded ticks reach it.
const RESEND_AFTER: Duration = Duration::from_millis(99);

/// The record that takes a datagram to this size closes it.
const FULL_DATAGRAM_BYTES: usize = 400;

/// How far past the oldest unacknowledged record we send. The original's table holds 100.
const SEND_WINDOW: u32 = 64;
const MAX_ACKS: usize = 100;

/// The limit for each of the queues: unsent, unacknowledged, early and unread records.
const MAX_RECORDS: usize = 1024;

#[derive(Debug)]
struct Unacknowledged {
    record: Record,
    due: Duration,
}

#[derive(Debug, Default)]
pub struct Channel {
    last_sent: u32,
    unacknowledged: VecDeque<Unacknowledged>,
    unreliable: VecDeque<Record>,
    /// Whether the other side has shown that it hears us.
    pub heard: bool,
    last_delivered: u32,
    early: BTreeMap<u32, Record>,
    acks_due: BTreeSet<u32>,
    pub inbox: VecDeque<Packet>,
}

impl Channel {
    pub fn opening_with(record: Record) -> Self {
        let mut channel = Self::default();
        channel.push_reliable(record);
        channel
    }

    pub fn send(&mut self, packet: &Packet) -> Result<(), Error> {
        if self.unacknowledged.len() + self.unreliable.len() >= MAX_RECORDS {
            return Err(Error::TooSlow);
        }
        if packet.unreliable {
            self.unreliable.push_back(Record::game(packet));
        } else {
            self.push_reliable(Record::game(packet));
        }
        Ok(())
    }

    fn push_reliable(&mut self, record: Record) {
        self.last_sent = self.last_sent.wrapping_add(1);
        let record = Record { sequence: self.last_sent, ..record };
        self.unacknowledged.push_back(Unacknowledged { record, due: Duration::ZERO });
    }

    pub fn all_acknowledged(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    pub fn receive(&mut self, record: Record) {
        if record.sequence != 0 {
            self.receive_reliable(record);
        } else if record.for_game && self.inbox.len() < MAX_RECORDS {
            self.inbox.push_back(record.into_packet());
        } else if !record.for_game && record.kind == ACK {
            for &number in record.payload.as_chunks().0 {
                let sequence = u32::from_le_bytes(number);
                self.heard |= sequence == 1;
                self.unacknowledged.retain(|waiting| waiting.record.sequence != sequence);
            }
        }
    }

    fn receive_reliable(&mut self, record: Record) {
        let ahead = record.sequence.saturating_sub(self.last_delivered) as usize;
        // What finds no room is not acknowledged, so it comes again.
        if ahead > MAX_RECORDS.saturating_sub(self.inbox.len()) {
            return;
        }
        if self.acks_due.len() < MAX_ACKS {
            self.acks_due.insert(record.sequence);
        }
        if ahead > 0 {
            self.early.entry(record.sequence).or_insert(record);
        }
        while let Some(next) = self.early.remove(&self.last_delivered.wrapping_add(1)) {
            self.last_delivered = next.sequence;
            if next.for_game {
                self.inbox.push_back(next.into_packet());
            }
        }
    }

    /// Returns the datagrams that are due at `now`.
    pub fn transmit(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let oldest = self.unacknowledged.front().map_or(0, |waiting| waiting.record.sequence);
        let mut records = Vec::new();
        for waiting in self.unacknowledged.iter_mut().take(SEND_WINDOW as usize) {
            if waiting.due <= now && waiting.record.sequence.wrapping_sub(oldest) < SEND_WINDOW {
                waiting.due = now + RESEND_AFTER;
                records.push(waiting.record.to_bytes());
            }
        }
        records.extend(self.unreliable.drain(..).map(|record| record.to_bytes()));
        if !self.acks_due.is_empty() {
            let acks = Vec::from_iter(std::mem::take(&mut self.acks_due));
            records.push(Record::system(ACK, &acks).to_bytes());
        }

        let mut datagrams: Vec<Vec<u8>> = Vec::new();
        for record in records {
            match datagrams.last_mut() {
                Some(last)
                    if last.len() < FULL_DATAGRAM_BYTES
                        && last.len() + record.len() <= MAX_DATAGRAM_BYTES =>
                {
                    last.extend(record);
                }
                _ => datagrams.push(record),
            }
        }
        datagrams
    }
}
