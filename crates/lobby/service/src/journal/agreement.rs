//! How nodes notice that their hubs differ.
//!
//! Once a minute some node calls a checkpoint, and every node takes its hub's checksum at that entry.
//! The caller stores its snapshot, and then announces its checksum. A node with another checksum logs
//! that, and starts over from the snapshot.
//!
//! A line that a node cannot read, such as a newer version's command, is logged and skipped, and the
//! next checkpoint makes up for its effect. Until its checksum has matched again, that node waits twice
//! as long to call a checkpoint, so the snapshot comes from a node that has understood everything.

use std::io::{self, BufWriter};
use std::time::Duration;

use flate2::CrcWriter;
use lobby_core::hub::Hub;
use serde::{Deserialize, Serialize};
use store::Bookmark;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// A line of an entry that is about the journal itself.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Control {
    Checkpoint {},
    Checksum(Checksum),
}

/// The checksum of a hub after the entry at `position`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checksum {
    position: i64,
    crc: u32,
}

#[derive(Debug, Default)]
pub(super) struct Agreement {
    /// When the last checkpoint was, by the journal's clock.
    checkpoint_at: Duration,
    /// This node's checksum there.
    pub ours: Checksum,
    /// Whether the hub was loaded from that checkpoint's snapshot, so that loading it again is no use.
    pub is_loaded: bool,
    /// The last position at which this node skipped a line or was found to differ.
    pub doubted_at: i64,
    /// The last position at which its checksum matched.
    confirmed_at: i64,
    pub must_start_over: bool,
}

impl Agreement {
    pub fn is_in_doubt(&self) -> bool {
        self.doubted_at > self.confirmed_at
    }

    pub fn should_call_checkpoint(&self, now: Duration) -> bool {
        now >= self.checkpoint_at + CHECKPOINT_INTERVAL * if self.is_in_doubt() { 2 } else { 1 }
    }

    /// Of several calls at about the same time, only the first counts.
    pub fn accepts_checkpoint(&self, now: Duration) -> bool {
        now >= self.checkpoint_at + CHECKPOINT_INTERVAL
    }

    pub fn take_checksum(&mut self, hub: &Hub, entry: Bookmark) {
        let mut crc = CrcWriter::new(io::sink());
        serde_json::to_writer(BufWriter::new(&mut crc), hub).expect("a hub is plain data");
        self.ours = Checksum { position: entry.position, crc: crc.crc().sum() };
        (self.checkpoint_at, self.is_loaded) = (entry.at, false);
    }

    pub fn compare(&mut self, theirs: Checksum) {
        if theirs == self.ours {
            self.confirmed_at = theirs.position;
        } else if theirs.position == self.ours.position {
            self.doubted_at = self.doubted_at.max(theirs.position);
            self.must_start_over = !self.is_loaded;
        }
    }
}
