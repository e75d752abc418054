//! Walks the table b-trees of a file that may be cut short or damaged anywhere.

use super::record::{decode, take_varint};
use super::*;
use crate::table::Table;
use crate::{Database, Error, Value};

/// A row can take far more memory than file, so the file's size is not limit enough.
const MAX_CELLS: usize = 1 << 20;

const BAD_TREE: Error = Error::Damaged("a page is missing, broken or used twice");
const BAD_ROW: Error = Error::Damaged("a row is broken");

pub fn read(bytes: &[u8]) -> Result<Database, Error> {
    let mut pages = Pages::new(bytes)?;
    let [user_version, application_id] = [USER_VERSION, APPLICATION_ID].map(|at| word(bytes, at));
    let mut database = Database { user_version, application_id, ..Database::default() };
    let mut cells = 0;
    for (_, entry) in pages.records(1).ok_or(BAD_TREE)? {
        let entry = decode(&entry, 5).ok_or(BAD_ROW)?;
        let [Value::Text(kind), Value::Text(name), _, root, sql] = &entry[..] else {
            return Err(BAD_ROW);
        };
        let table = match (&kind[..], root, sql) {
            (b"table", &Value::Integer(root @ 1..), Value::Text(sql)) => {
                Table::define(&String::from_utf8_lossy(name), sql).zip(usize::try_from(root).ok())
            }
            _ => None,
        };
        let Some((mut table, root)) = table else {
            database.forbid_changes("it has an index, a view, a trigger or an unusual table");
            continue;
        };
        for (id, record) in pages.records(root).ok_or(BAD_TREE)? {
            cells += table.columns.len();
            if cells > MAX_CELLS {
                return Err(Error::TooBig("the database"));
            }
            table.put(id, decode(&record, table.columns.len()).ok_or(BAD_ROW)?);
        }
        database.tables.push(table);
    }
    Ok(database)
}

/// A big-endian number of `N` bytes.
fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.first_chunk::<N>()?;
    Some(digits.iter().fold(0, |high, &low| high << 8 | usize::from(low)))
}

struct Pages<'a> {
    /// Each is taken when it is read, so that no loop can be followed.
    unread: Vec<Option<&'a [u8]>>,
    /// Cells that overlap could otherwise add up to far more than the file.
    record_bytes_left: usize,
}

impl<'a> Pages<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::TooBig("the database"));
        }
        if bytes.len() < HEADER_BYTES || !bytes.starts_with(MAGIC) {
            return Err(Error::NotADatabase);
        }
        let size = match number::<2>(bytes, PAGE_SIZE) {
            Some(1) => 65536,
            Some(size) if is_page_size(size) => size,
            _ => return Err(Error::NotADatabase),
        };
        let usable = size - usize::from(bytes[RESERVED_BYTES]);
        if usable < 480 {
            return Err(Error::NotADatabase);
        }
        if number::<4>(bytes, ENCODING) > Some(1) {
            return Err(Error::Damaged("its text is not UTF-8"));
        }
        let unread = bytes.chunks_exact(size).map(|page| Some(&page[..usable])).collect();
        Ok(Self { unread, record_bytes_left: bytes.len() })
    }

    fn take(&mut self, page_number: usize) -> Option<&'a [u8]> {
        self.unread.get_mut(page_number.checked_sub(1)?)?.take()
    }

    /// A tree's records with their row ids, in order.
    fn records(&mut self, root: usize) -> Option<Vec<(i64, Vec<u8>)>> {
        let (mut records, mut pending) = (Vec::new(), vec![root]);
        while let Some(page_number) = pending.pop() {
            let page = self.take(page_number)?;
            let header = if page_number == 1 { HEADER_BYTES } else { 0 };
            let count = number::<2>(page, header + 3)?;
            let cell = |pointers, index| page.get(number::<2>(page, pointers + 2 * index)?..);
            match page[header] {
                LEAF => {
                    for index in 0..count {
                        records.push(self.record(cell(header + 8, index)?, page.len())?);
                    }
                }
                INTERIOR => {
                    pending.push(number::<4>(page, header + 8)?);
                    for index in (0..count).rev() {
                        pending.push(number::<4>(cell(header + 12, index)?, 0)?);
                    }
                }
                _ => return None,
            }
        }
        Some(records)
    }

    fn record(&mut self, mut cell: &[u8], usable: usize) -> Option<(i64, Vec<u8>)> {
        let size = usize::try_from(take_varint(&mut cell)?).ok()?;
        let id = take_varint(&mut cell)? as i64;
        self.record_bytes_left = self.record_bytes_left.checked_sub(size)?;
        let mut record = cell.split_off(..local_bytes(size, usable))?.to_vec();
        // What follows a part is the number of the next part's page.
        let mut link = cell;
        while record.len() < size {
            link = self.take(number::<4>(link, 0)?)?;
            record.extend(link[4..].iter().take(size - record.len()));
        }
        Some((id, record))
    }
}
