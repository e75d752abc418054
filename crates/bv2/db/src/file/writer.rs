//! Builds a whole new file, each tree from its leaves up.

use super::record::{encode, varint};
use super::*;
use crate::{Database, Error, Value};

const PAGE_BYTES: usize = 1024;

/// A child takes at most 15 bytes, so this many fit even beside the file's header.
const MAX_CHILDREN: usize = 60;

pub fn write(database: &Database) -> Result<Vec<u8>, Error> {
    let mut file = File(vec![0; PAGE_BYTES]);
    let mut schema = Vec::new();
    for (id, table) in (1..).zip(&database.tables) {
        let records = table.rows.iter().map(|(&id, row)| {
            let stored = |(i, value)| if Some(i) == table.id_column { &Value::Null } else { value };
            (id, encode(row.iter().enumerate().map(stored)))
        });
        let root = file.tree(records);
        let root = Value::Integer(file.add(&root.render(0)).into());
        let (name, sql) = (Value::from(&table.name[..]), Value::Text(table.sql.clone()));
        schema.push((id, encode([&"table".into(), &name, &name, &root, &sql])));
    }
    let mut root = file.tree(schema.into_iter());
    if HEADER_BYTES + root.bytes() > PAGE_BYTES {
        // The first page alone may be a parent with a single child.
        root = Node { right_child: Some(file.add(&root.render(0))), ..Node::default() };
    }
    let File(mut bytes) = file;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::TooBig("the database"));
    }

    let page_count = (bytes.len() / PAGE_BYTES) as u32;
    bytes[..PAGE_BYTES].copy_from_slice(&root.render(HEADER_BYTES));
    put(&mut bytes, 0, MAGIC);
    put(&mut bytes, PAGE_SIZE, &(PAGE_BYTES as u16).to_be_bytes());
    // Versions for a rollback journal, no reserved bytes, and the format's fixed fractions.
    put(&mut bytes, PAGE_SIZE + 2, &[1, 1, 0, 64, 32, 32]);
    put(&mut bytes, PAGE_COUNT, &page_count.to_be_bytes());
    put(&mut bytes, SCHEMA_FORMAT, &1_u32.to_be_bytes());
    put(&mut bytes, ENCODING, &1_u32.to_be_bytes());
    put(&mut bytes, USER_VERSION, &database.user_version.to_be_bytes());
    put(&mut bytes, APPLICATION_ID, &database.application_id.to_be_bytes());
    Ok(bytes)
}

fn put(bytes: &mut [u8], at: usize, part: &[u8]) {
    bytes[at..at + part.len()].copy_from_slice(part);
}

#[derive(Default)]
struct Node {
    cells: Vec<Vec<u8>>,
    /// A leaf has none.
    right_child: Option<u32>,
    last_id: i64,
}

impl Node {
    fn header_bytes(&self) -> usize {
        if self.right_child.is_some() { 12 } else { 8 }
    }

    fn bytes(&self) -> usize {
        self.header_bytes() + self.cells.iter().map(|cell| 2 + cell.len()).sum::<usize>()
    }

    fn render(&self, header: usize) -> Vec<u8> {
        let mut page = vec![0; PAGE_BYTES];
        let mut content = PAGE_BYTES;
        for (index, cell) in self.cells.iter().enumerate() {
            content -= cell.len();
            put(&mut page, content, cell);
            let pointer = header + self.header_bytes() + 2 * index;
            put(&mut page, pointer, &(content as u16).to_be_bytes());
        }
        page[header] = if self.right_child.is_some() { INTERIOR } else { LEAF };
        put(&mut page, header + 3, &(self.cells.len() as u16).to_be_bytes());
        put(&mut page, header + 5, &(content as u16).to_be_bytes());
        if let Some(child) = self.right_child {
            put(&mut page, header + 8, &child.to_be_bytes());
        }
        page
    }
}

struct File(Vec<u8>);

impl File {
    /// Returns the new page's number.
    fn add(&mut self, page: &[u8]) -> u32 {
        let end = self.0.len() + PAGE_BYTES;
        self.0.extend(page);
        self.0.resize(end, 0);
        (end / PAGE_BYTES) as u32
    }

    /// Adds every page but the root.
    fn tree(&mut self, records: impl Iterator<Item = (i64, Vec<u8>)>) -> Node {
        let (mut level, mut leaf) = (Vec::new(), Node::default());
        for (id, record) in records {
            let cell = self.cell(id, &record);
            if leaf.bytes() + 2 + cell.len() > PAGE_BYTES {
                level.push(std::mem::take(&mut leaf));
            }
            leaf.cells.push(cell);
            leaf.last_id = id;
        }
        level.push(leaf);

        while level.len() > 1 {
            // Even shares, because a parent of one child counts as damage.
            let (children, parents) = (level.len(), level.len().div_ceil(MAX_CHILDREN));
            let share = |i: usize| &level[i * children / parents..(i + 1) * children / parents];
            level = (0..parents).map(|i| self.parent(share(i))).collect();
        }
        level.remove(0)
    }

    fn parent(&mut self, children: &[Node]) -> Node {
        let mut parent = Node::default();
        for child in children {
            if let Some(left) = parent.right_child.replace(self.add(&child.render(0))) {
                let key = varint(parent.last_id as u64);
                parent.cells.push([&left.to_be_bytes(), &key[..]].concat());
            }
            parent.last_id = child.last_id;
        }
        parent
    }

    fn cell(&mut self, id: i64, record: &[u8]) -> Vec<u8> {
        let (local, spilled) = record.split_at(local_bytes(record.len(), PAGE_BYTES));
        let mut cell = [&varint(record.len() as u64), &varint(id as u64), local].concat();
        let chain = |next: u32, part: &[u8]| self.add(&[&next.to_be_bytes()[..], part].concat());
        let first = spilled.chunks(PAGE_BYTES - 4).rev().fold(0, chain);
        if first != 0 {
            cell.extend(first.to_be_bytes());
        }
        cell
    }
}
