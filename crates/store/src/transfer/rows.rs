//! Rows of either database in one form, that of PostgreSQL's binary `COPY`, and their checksum.

use futures_util::TryStreamExt;
use futures_util::stream::BoxStream;
use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, ColumnIndex, Decode, Row, Type};

use super::error::Fault;

/// A `COPY` starts with this signature, no flags and no extension.
pub(super) const COPY_HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
pub(super) const COPY_TRAILER: &[u8] = &(-1_i16).to_be_bytes();
const NULL_LENGTH: i32 = -1;

pub(super) struct Table {
    pub name: String,
    pub columns: Vec<Column>,
}

pub(super) struct Column {
    pub name: String,
    pub kind: Kind,
    /// The quoted name of the sequence that numbers new rows on PostgreSQL.
    pub sequence: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Integer,
    Text,
    Blob,
}

/// A count and a checksum of rows. It ignores their order, since the databases sort text differently.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub rows: u64,
    checksum: u128,
}

/// Rows as they come from a database, a few at a time.
pub(super) struct Rows<'a, R>(BoxStream<'a, sqlx::Result<R>>);

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

impl Table {
    pub(super) fn column_list(&self) -> String {
        self.columns.iter().map(|column| quoted(&column.name)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn select<'a, E>(&self, from: E) -> Rows<'a, <E::Database as sqlx::Database>::Row>
    where
        E: sqlx::Executor<'a> + 'a,
        <E::Database as sqlx::Database>::Arguments: sqlx::IntoArguments<E::Database>,
    {
        let select = format!("SELECT {} FROM {}", self.column_list(), quoted(&self.name));
        Rows(sqlx::query(AssertSqlSafe(select)).fetch(from))
    }
}

impl<R: Row> Rows<'_, R>
where
    usize: ColumnIndex<R>,
    for<'r> i64: Decode<'r, R::Database> + Type<R::Database>,
    for<'r> &'r str: Decode<'r, R::Database> + Type<R::Database>,
    for<'r> &'r [u8]: Decode<'r, R::Database> + Type<R::Database>,
{
    /// Appends the next row to `out` and adds it to `tally`. Returns whether there was one.
    pub(super) async fn next_into(
        &mut self,
        table: &Table,
        out: &mut Vec<u8>,
        tally: &mut Tally,
    ) -> Result<bool, Fault> {
        let Some(row) = self.0.try_next().await? else { return Ok(false) };
        let start = out.len();
        // Both databases keep a table's columns far below 2^15, and a value's bytes below 2^31.
        out.extend((table.columns.len() as i16).to_be_bytes());
        for (index, column) in table.columns.iter().enumerate() {
            let appended = match column.kind {
                Kind::Integer => row
                    .try_get::<Option<i64>, _>(index)
                    .map(|value| append(value.map(i64::to_be_bytes), out)),
                Kind::Text => row.try_get::<Option<&str>, _>(index).map(|value| append(value, out)),
                Kind::Blob => {
                    row.try_get::<Option<&[u8]>, _>(index).map(|value| append(value, out))
                }
            };
            appended.map_err(|error| match error {
                sqlx::Error::ColumnDecode { source, .. } => {
                    Fault::Value { column: column.name.clone(), cause: source }
                }
                other => other.into(),
            })?;
        }
        tally.add(&out[start..]);
        Ok(true)
    }
}

fn append(value: Option<impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    match value.as_ref().map(AsRef::as_ref) {
        Some(bytes) => {
            out.extend((bytes.len() as i32).to_be_bytes());
            out.extend_from_slice(bytes);
        }
        None => out.extend(NULL_LENGTH.to_be_bytes()),
    }
}

impl Tally {
    fn add(&mut self, row: &[u8]) {
        let digest = Sha256::digest(row);
        let half = digest.first_chunk().expect("a SHA-256 digest has 32 bytes");
        self.checksum = self.checksum.wrapping_add(u128::from_be_bytes(*half));
        self.rows += 1;
    }
}
