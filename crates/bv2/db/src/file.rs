//! SQLite's file format, as far as tables need it.

mod reader;
mod record;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;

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
const APPLICATION_ID: usize = 68;

const INTERIOR: u8 = 5;
const LEAF: u8 = 13;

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
