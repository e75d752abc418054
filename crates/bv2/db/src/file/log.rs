//! The write-ahead log, `NAME-wal`: pages that are committed, but not yet in the database's file.

use super::{put_page, resize, word};
use crate::Error;

/// Its last bit says whether the checksums read big-endian words.
const MAGIC: u32 = 0x377f_0682;
const VERSION: u32 = 3_007_000;
const HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;

/// Copies in every whole transaction before the first frame that is torn, or left from an earlier log.
pub fn replay(file: &mut Vec<u8>, log: &[u8]) -> Result<(), Error> {
    let Some((header, frames)) = log.split_at_checked(HEADER_BYTES) else { return Ok(()) };
    let page_bytes = word(header, 8) as usize;
    let mut checksum = Checksum { sums: [0; 2], is_big_endian: word(header, 0) & 1 == 1 };
    checksum.add(&header[..24]);
    if word(header, 0) & !1 != MAGIC
        || !super::is_page_size(page_bytes)
        || !checksum.is(&header[24..])
    {
        return Ok(());
    }
    if word(header, 4) != VERSION {
        return Err(Error::Damaged("its write-ahead log is of an unknown version"));
    }

    let (mut pages, mut last_commit) = (Vec::new(), None);
    for frame in frames.chunks_exact(FRAME_HEADER_BYTES + page_bytes) {
        let (number, page) = (word(frame, 0), &frame[FRAME_HEADER_BYTES..]);
        checksum.add(&frame[..8]);
        checksum.add(page);
        let has_our_salt = frame[8..16] == header[16..24];
        if number == 0 || !has_our_salt || !checksum.is(&frame[16..]) {
            break;
        }
        pages.push((number, page));
        // Only a transaction's last frame has the database's size.
        if let page_count @ 1.. = word(frame, 4) {
            last_commit = Some((pages.len(), page_count));
        }
    }
    if let Some((committed, page_count)) = last_commit {
        resize(file, page_count, page_bytes)?;
        pages[..committed].iter().for_each(|&(number, page)| put_page(file, number, page));
    }
    Ok(())
}

/// It runs on from the header through every frame.
struct Checksum {
    sums: [u32; 2],
    is_big_endian: bool,
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let read = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let [first, second] = &mut self.sums;
        for &[one, other] in bytes.as_chunks().0.as_chunks().0 {
            *first = first.wrapping_add(read(one)).wrapping_add(*second);
            *second = second.wrapping_add(read(other)).wrapping_add(*first);
        }
    }

    fn is(&self, stored: &[u8]) -> bool {
        self.sums == [word(stored, 0), word(stored, 4)]
    }
}
