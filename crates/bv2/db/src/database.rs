//! Runs statements on the tables.

use crate::sql::{self, Action, Selection, Statement, Sum, Term};
use crate::table::Table;
use crate::{Error, Value, file};

/// All the tables of one file, in memory. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Database {
    pub(crate) tables: Vec<Table>,
    /// Why it cannot be written back as it was, if it cannot.
    pub(crate) read_only: Option<&'static str>,
    /// The header's two fields for whoever made the file.
    pub(crate) user_version: u32,
    pub(crate) application_id: u32,
}

/// What a statement gave. Only a `select` has columns and rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The headings, which are there even if no row matched.
    pub columns: Vec<String>,
    /// In the order of their ids, each with a value for every heading.
    pub rows: Vec<Vec<Value>>,
    /// If this is not 0, the database needs saving.
    pub changed_rows: usize,
}

impl Database {
    /// Reads a SQLite file. No bytes at all are an empty database, as they are to SQLite.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() { Ok(Self::default()) } else { file::read(bytes) }
    }

    /// Writes a SQLite file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.check_writable()?;
        file::write(self)
    }

    /// Makes every change an error that gives this reason.
    pub fn forbid_changes(&mut self, reason: &'static str) {
        self.read_only = Some(reason);
    }

    fn check_writable(&self) -> Result<(), Error> {
        self.read_only.map_or(Ok(()), |reason| Err(Error::ReadOnly(reason)))
    }

    /// Runs one statement. If it fails, nothing has changed.
    pub fn run(&mut self, sql: &[u8]) -> Result<Answer, Error> {
        let Some(Statement { action, table, filter }) = sql::parse(sql)? else {
            return Ok(Answer::default());
        };
        let index = self.position(&table)?;
        let ids = self.tables[index].matching(filter)?;
        let changed_rows = match action {
            Action::Select { what, limit, offset } => {
                let mut answer = select(&self.tables[index], what, &ids)?;
                // A negative offset is none, and so is a negative limit.
                let offset = self.evaluate(offset)?.unwrap_or(0);
                answer.rows.drain(..offset.min(answer.rows.len()));
                answer.rows.truncate(self.evaluate(limit)?.unwrap_or(usize::MAX));
                return Ok(answer);
            }
            Action::Update { column, value } => {
                let table = self.writable(index)?;
                let column = settable(table, &column)?;
                let value = table.columns[column].affinity.apply(value);
                for (_, row) in
                    table.rows.iter_mut().filter(|(id, _)| ids.binary_search(id).is_ok())
                {
                    row[column] = value.clone();
                }
                ids.len()
            }
            Action::Insert { cells } => {
                let table = self.writable(index)?;
                let mut row = vec![Value::Null; table.columns.len()];
                for (column, value) in cells {
                    row[settable(table, &column)?] = value;
                }
                table.append(row)?;
                1
            }
            Action::Delete => {
                self.writable(index)?.rows.retain(|id, _| ids.binary_search(id).is_err());
                ids.len()
            }
        };
        Ok(Answer { changed_rows, ..Answer::default() })
    }

    pub(crate) fn position(&self, table: &str) -> Result<usize, Error> {
        let found = self.tables.iter().position(|found| found.name.eq_ignore_ascii_case(table));
        found.ok_or_else(|| Error::NoTable(table.into()))
    }

    fn writable(&mut self, index: usize) -> Result<&mut Table, Error> {
        self.check_writable()?;
        let table = Some(&mut self.tables[index]).filter(|table| !table.has_constraints);
        table.ok_or(Error::ReadOnly("the table has constraints or defaults"))
    }

    /// `None` if there is no sum, or if it is negative.
    fn evaluate(&self, sum: Option<Sum>) -> Result<Option<usize>, Error> {
        let Some(sum) = sum else { return Ok(None) };
        let mut total = 0_i64;
        for (sign, term) in sum {
            let number = match term {
                Term::Number(number) => number,
                Term::RowsOf(table) => self.tables[self.position(&table)?].rows.len() as i64,
            };
            total = total.saturating_add(sign * number);
        }
        Ok((total >= 0).then(|| total.try_into().unwrap_or(usize::MAX)))
    }
}

fn settable(table: &Table, column: &str) -> Result<usize, Error> {
    let column = Some(table.column(column)?).filter(|&column| Some(column) != table.id_column);
    column.ok_or(Error::ReadOnly("a row's id cannot be set"))
}

fn select(table: &Table, what: Selection, ids: &[i64]) -> Result<Answer, Error> {
    let picked: Vec<usize> = match what {
        Selection::All => (0..table.columns.len()).collect(),
        Selection::Columns(names) if names.len() > table.columns.len() => {
            return Err(Error::TooBig("the list of columns"));
        }
        Selection::Columns(names) => {
            names.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?
        }
        Selection::Count { heading } => {
            let rows = vec![vec![Value::Integer(ids.len() as i64)]];
            return Ok(Answer { columns: vec![heading], rows, changed_rows: 0 });
        }
    };
    let row = |id| picked.iter().map(|&column| table.rows[id][column].clone()).collect();
    Ok(Answer {
        columns: picked.iter().map(|&column| table.columns[column].name.clone()).collect(),
        rows: ids.iter().map(row).collect(),
        changed_rows: 0,
    })
}
