//! SQLite's file format, as far as tables need it.

mod journal;
mod log;
mod reader;
mod record;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;

use crate::Error;

/// The shipped file has 3 kB.
pub const MAX_FILE_BYTES: usize = 4 << 20;

const MAGIC: &[u8; 16] = b"SQLite format 3\0";
const HEADER_BYTES: usize = 100;

/// Offsets in the header.
const PAGE_SIZE: usize = 16;
const RESERVED_BYTES: usize = 20;
const PAGE_COUNT: usize = 28;
const SCHEMA_FORMAT: usize = 44;
const ENCODING: usize = 56;
const USER_VERSION: usize = 60;
const APPLICATION_ID: usize = 68;

const INTERIOR: u8 = 5;
const LEAF: u8 = 13;

/// The file as SQLite would find it, given the `NAME-journal` and `NAME-wal` that lie beside it.
/// One that is missing has no bytes.
pub fn recover(mut file: Vec<u8>, journal: &[u8], log: &[u8]) -> Result<Vec<u8>, Error> {
    // Beside an empty file, either is left over from a database that was deleted.
    if !file.is_empty() {
        journal::roll_back(&mut file, journal)?;
    }
    if !file.is_empty() {
        log::replay(&mut file, log)?;
    }
    Ok(file)
}

fn is_page_size(bytes: usize) -> bool {
    bytes.is_power_of_two() && (512..=65536).contains(&bytes)
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn resize(file: &mut Vec<u8>, page_count: u32, page_bytes: usize) -> Result<(), Error> {
    if page_count as usize > MAX_FILE_BYTES / page_bytes {
        return Err(Error::TooBig("the database"));
    }
    file.resize(page_count as usize * page_bytes, 0);
    Ok(())
}

/// Pages count from 1. One past the file's end is no part of the database any more.
fn put_page(file: &mut [u8], number: u32, page: &[u8]) {
    if let Some(place) = file.chunks_exact_mut(page.len()).nth(number as usize - 1) {
        place.copy_from_slice(page);
    }
}

/// How much of a record stays in its leaf; the rest goes to a chain of overflow pages.
fn local_bytes(record_bytes: usize, usable: usize) -> usize {
    let most = usable - 35;
    if record_bytes <= most {
        return record_bytes;
    }
    let least = (usable - 12) * 32 / 255 - 23;
    let filling = least + (record_bytes - least) % (usable - 4);
    if filling <= most { filling } else { least }
}
