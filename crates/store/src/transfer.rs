//! Moving an installation from SQLite to PostgreSQL, all or nothing.
//!
//! Tables, columns, foreign keys and sequences are read from the two databases, so a new migration
//! needs nothing here as long as its columns are `BIGINT`, `BIGSERIAL`, `TEXT` or `BYTEA`.

mod error;
mod rows;
mod source;
mod target;

use std::path::Path;

pub use error::Error;

use self::source::Source;
use self::target::Target;
use crate::Store;
use crate::schema::NEWEST_VERSION;

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    /// Every table of rejoin's, by name.
    pub tables: Vec<MovedTable>,
    /// Tables that some other program added to the SQLite file.
    pub left_behind: Vec<String>,
}

/// One table's counts, which are equal after a move that succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovedTable {
    /// The table's name, which is the same in both databases.
    pub name: String,
    /// How many rows SQLite counts.
    pub source_rows: u64,
    /// How many rows were read back from PostgreSQL.
    pub target_rows: u64,
}

/// Copies the database of a data folder that no server is using to the empty one at `url`.
///
/// The rows arrive in one transaction, which commits once each table has been read back with the
/// same count and checksum. A failure leaves at most empty tables. The SQLite file is only read.
pub async fn to_postgres(data_folder: &Path, url: &str) -> Result<Moved, Error> {
    let mut source = Source::open(data_folder).await.map_err(Error::Source)?;
    let moved = async {
        let (mut target, version) = Target::connect(url).await.map_err(Error::Target)?;
        // The source says which tables are rejoin's, so it must know all that the target has.
        source.catch_up(version).await.map_err(Error::Source)?;
        // This comes before the target's upgrade, since it may be an older cluster's, named by mistake.
        target.refuse_data(&source.tables().await.map_err(Error::Source)?).await?;
        // Opening it as a server would creates its tables, or brings them up to date.
        let store = Store::open(data_folder, Some(url)).await.map_err(Error::Target)?;
        store.close().await.map_err(Error::Target)?;
        source.catch_up(NEWEST_VERSION).await.map_err(Error::Source)?;

        let moved = copy_tables(&mut source, &mut target).await;
        target.finish(moved.is_ok()).await?;
        moved
    }
    .await;
    source.close().await;
    moved
}

async fn copy_tables(source: &mut Source, target: &mut Target) -> Result<Moved, Error> {
    let names = source.tables().await.map_err(Error::Source)?;
    let ours = target.begin(&names).await.map_err(Error::Target)?;
    // The check is repeated, now that nobody else can write.
    target.refuse_data(&ours).await?;

    // Checking foreign keys at the end is much faster than row by row, and allows any order of tables.
    let foreign_keys = target.lift_foreign_keys(&ours).await.map_err(Error::Target)?;
    let mut tables = Vec::new();
    for name in &ours {
        let moved = copy_table(source, target, name).await;
        tables.push(moved.map_err(|fault| fault.in_table(name))?);
    }
    for key in &foreign_keys {
        target.restore_foreign_key(key).await.map_err(|fault| fault.in_table(&key.table))?;
    }
    let left_behind = names.into_iter().filter(|name| !ours.contains(name)).collect();
    Ok(Moved { tables, left_behind })
}

async fn copy_table(
    source: &mut Source,
    target: &mut Target,
    name: &str,
) -> Result<MovedTable, error::Fault> {
    let table = target.describe(name).await?;
    source.check_columns(&table).await?;
    let sent = target.load(&table, source.rows(&table)).await?;

    let (source_rows, stored) = (source.count(name).await?, target.read_back(&table).await?);
    if stored.rows != source_rows {
        return Err(error::Fault::Count { counted: source_rows, stored: stored.rows });
    }
    if stored != sent {
        return Err(error::Fault::Checksum);
    }

    for column in &table.columns {
        if let Some(sequence) = &column.sequence {
            let last_id = source.last_id(name, &column.name).await?;
            target.continue_sequence(sequence, last_id).await?;
        }
    }
    target.analyze(name).await?;
    Ok(MovedTable { name: name.to_owned(), source_rows, target_rows: stored.rows })
}
