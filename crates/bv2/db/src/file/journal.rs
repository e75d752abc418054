//! The rollback journal, `NAME-journal`: pages as they were before a transaction that never ended.

use super::{is_page_size, put_page, resize, word};
use crate::Error;

/// A transaction that ended leaves no journal, or one without this.
const MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];
const HEADER_BYTES: usize = 28;

/// Puts back the file's size, and every page before the first record that is torn.
pub fn roll_back(file: &mut Vec<u8>, journal: &[u8]) -> Result<(), Error> {
    let header_at =
        |at: usize| journal.get(at..at + HEADER_BYTES).filter(|it| it.starts_with(&MAGIC));
    let Some(first) = header_at(0) else { return Ok(()) };
    let [sector_bytes, page_bytes] = [20, 24].map(|at| word(first, at) as usize);
    let is_sector_size = sector_bytes.is_power_of_two() && (32..=65536).contains(&sector_bytes);
    if !is_sector_size || !is_page_size(page_bytes) || journal.len() < sector_bytes {
        return Ok(());
    }
    // Such a journal names a file elsewhere, which alone tells whether the transaction ended.
    if journal.ends_with(&MAGIC) {
        return Err(Error::Damaged("its journal is shared with another database"));
    }
    resize(file, word(first, 16), page_bytes)?;

    // Each part has a sector for its header. A count of all ones stands for the rest of the journal.
    let mut at = 0;
    while let Some(header) = header_at(at) {
        at += sector_bytes;
        for _ in 0..word(header, 8) {
            let Some(record) = journal.get(at..at + page_bytes + 8) else { return Ok(()) };
            let (number, page) = (word(record, 0), &record[4..][..page_bytes]);
            if number == 0 || word(record, 4 + page_bytes) != checksum(word(header, 12), page) {
                return Ok(());
            }
            put_page(file, number, page);
            at += record.len();
        }
        at = at.next_multiple_of(sector_bytes);
    }
    Ok(())
}

/// Of every 200th byte, counted from the end.
fn checksum(nonce: u32, page: &[u8]) -> u32 {
    let samples = page.iter().rev().skip(199).step_by(200);
    samples.fold(nonce, |sum, &byte| sum.wrapping_add(byte.into()))
}
