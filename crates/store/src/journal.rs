//! Journals: changes in the one order in which every node of a cluster applies them.
//!
//! An append locks the journal's row until it commits, so entries become visible in the order of
//! their positions, with no holes. A journal has a clock of its own, which skips outages: from one
//! entry to the next it moves by [`LONGEST_STEP`] at most.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};

use crate::folder::off_thread;
use crate::line::Line;
use crate::pool::within;
use crate::{Result, Store};

const LONGEST_STEP: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(4);
const SNAPSHOT_PATIENCE: Duration = Duration::from_secs(60);
const PAGE_ENTRIES: usize = 256;
/// Writers append each second, so a connection that has been silent for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const PAUSE_BEFORE_LISTENING_AGAIN: Duration = Duration::from_millis(500);

/// Makes an empty journal, unless it exists. Its stamp keeps it from seeming silent.
const BEGIN: &str = "WITH new AS (
        INSERT INTO journals VALUES ($1, 0, 0, (extract(epoch FROM now()) * 1e6)::bigint)
        ON CONFLICT DO NOTHING RETURNING *
    ), entry AS (INSERT INTO journal_entries SELECT *, '' FROM new)
    INSERT INTO journal_snapshots SELECT *, '' FROM new";

/// An entry's place in its journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    /// The entry's number, which rises by one from each entry to the next.
    pub position: i64,
    /// When the entry was written, by the journal's clock.
    pub at: Duration,
    /// This tells the entry from one at the same position in a database that was restored.
    pub stamp: i64,
}

impl Bookmark {
    fn new(position: i64, at_millis: i64, stamp: i64) -> Self {
        Self { position, at: Duration::from_millis(at_millis.unsigned_abs()), stamp }
    }
}

/// Some entries of a journal.
#[derive(Debug)]
pub struct JournalPage {
    /// The entries with their bodies, oldest first.
    pub entries: Vec<(Bookmark, String)>,
    /// This is false if more entries may follow, so that it is worth asking again at once.
    pub is_last: bool,
}

/// One node's access to a journal. A clone may be used at the same time as its original.
pub trait Journal: Clone + Send + 'static {
    /// Makes the journal anew if another node has erased it. Readers then find their place gone.
    fn revive(&mut self) -> impl Future<Output = Result<()>> + Send;

    /// Adds an entry. After an error the entry may be there all the same. Listeners are told the `hint`,
    /// which is under 7,000 bytes and no secret, since any user of the database may listen.
    fn append(&mut self, body: &str, hint: &str) -> impl Future<Output = Result<Bookmark>> + Send;

    /// Reads the entries that follow `last`. If the journal no longer has that entry it returns `None`,
    /// and the reader must start again from the snapshot.
    fn after(&mut self, last: Bookmark)
    -> impl Future<Output = Result<Option<JournalPage>>> + Send;

    /// Reads the newest snapshot, which is empty until one is put.
    fn snapshot(&mut self) -> impl Future<Output = Result<(Bookmark, Vec<u8>)>> + Send;

    /// Keeps the `state` that follows an entry, and forgets the entries before the last snapshot.
    fn put_snapshot(
        &mut self,
        at: Bookmark,
        state: Vec<u8>,
    ) -> impl Future<Output = Result<()>> + Send;
}

/// A [`Journal`] in PostgreSQL. Each clone has a connection of its own.
#[derive(Debug)]
pub struct PostgresJournal {
    name: String,
    options: Arc<PgConnectOptions>,
    line: Line,
}

impl Store {
    /// Opens a journal. A new one begins as a copy of `predecessor`, if that exists. There are no
    /// journals on SQLite, which one node has to itself.
    pub async fn journal(&self, name: &str, predecessor: &str) -> Result<Option<PostgresJournal>> {
        let Some(options) = self.postgres.clone() else { return Ok(None) };
        // This is one statement, so that it sees the predecessor at one moment.
        let copy = "WITH new AS (
                INSERT INTO journals SELECT $1, position, at_millis, stamp FROM journals WHERE name = $2
                ON CONFLICT DO NOTHING RETURNING name
            ), entries AS (
                INSERT INTO journal_entries SELECT new.name, position, at_millis, stamp, body
                FROM new, journal_entries e WHERE e.name = $2
            )
            INSERT INTO journal_snapshots SELECT new.name, position, at_millis, stamp, state
            FROM new, journal_snapshots s WHERE s.name = $2";
        sqlx::query(copy).bind(name).bind(predecessor).execute(&self.pool.patient()).await?;
        sqlx::query(BEGIN).bind(name).execute(&self.pool).await?;
        Ok(Some(PostgresJournal::new(name, options)))
    }

    /// Erases the journals, other than `kept`, to which no node has written for `silence` by the
    /// database's clock. Returns their names.
    pub async fn erase_silent_journals(
        &self,
        kept: &[String],
        silence: Duration,
    ) -> Result<Vec<String>> {
        if self.is_sqlite() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_scalar(
            "WITH silent AS (
                 DELETE FROM journals WHERE name <> ALL (string_to_array($1, ' '))
                 AND stamp < (extract(epoch FROM now()) * 1e6)::bigint - $2 RETURNING name
             ), entries AS (DELETE FROM journal_entries WHERE name IN (SELECT name FROM silent)),
             snapshots AS (DELETE FROM journal_snapshots WHERE name IN (SELECT name FROM silent))
             SELECT name FROM silent",
        );
        let query = query.bind(kept.join(" ")).bind(silence.as_micros() as i64);
        Ok(query.fetch_all(&self.pool).await?)
    }
}

impl Clone for PostgresJournal {
    fn clone(&self) -> Self {
        Self::new(&self.name, Arc::clone(&self.options))
    }
}

impl Journal for PostgresJournal {
    async fn revive(&mut self) -> Result<()> {
        let mut connection = self.line.take(PATIENCE).await?;
        within(PATIENCE, sqlx::query(BEGIN).bind(&self.name).execute(&mut connection)).await?;
        self.line.put_back(connection);
        Ok(())
    }

    async fn append(&mut self, body: &str, hint: &str) -> Result<Bookmark> {
        let query = sqlx::query_as(
            "WITH clock AS (SELECT (extract(epoch FROM now()) * 1e6)::bigint AS micros),
             head AS (
                 UPDATE journals SET position = position + 1,
                     at_millis = at_millis + LEAST(GREATEST(micros / 1000 - stamp / 1000, 0), $3),
                     stamp = CASE WHEN micros BETWEEN stamp - 10000000 AND stamp THEN stamp + 1
                             ELSE micros END
                 FROM clock WHERE name = $1 RETURNING journals.*
             )
             INSERT INTO journal_entries SELECT *, $2 FROM head
             RETURNING position, at_millis, stamp, pg_notify(name, position || ' ' || $4)::text",
        );
        let query =
            query.bind(&self.name).bind(body).bind(LONGEST_STEP.as_millis() as i64).bind(hint);
        let mut connection = self.line.take(PATIENCE).await?;
        let (position, at, stamp) = within(PATIENCE, query.fetch_one(&mut connection)).await?;
        self.line.put_back(connection);
        Ok(Bookmark::new(position, at, stamp))
    }

    async fn after(&mut self, last: Bookmark) -> Result<Option<JournalPage>> {
        let query = sqlx::query_as(
            "SELECT position, at_millis, stamp, CASE WHEN position > $2 THEN body ELSE '' END
             FROM journal_entries WHERE name = $1 AND position >= $2 ORDER BY position LIMIT $3",
        );
        let query = query.bind(&self.name).bind(last.position).bind(PAGE_ENTRIES as i64);
        let mut connection = self.line.take(PATIENCE).await?;
        let rows: Vec<(i64, i64, i64, String)> =
            within(PATIENCE, query.fetch_all(&mut connection)).await?;
        self.line.put_back(connection);

        let is_last = rows.len() < PAGE_ENTRIES;
        let mut entries = rows
            .into_iter()
            .map(|(position, at, stamp, body)| (Bookmark::new(position, at, stamp), body));
        let has_place = entries.next().is_some_and(|(first, _)| first == last);
        Ok(has_place.then(|| JournalPage { entries: entries.collect(), is_last }))
    }

    async fn snapshot(&mut self) -> Result<(Bookmark, Vec<u8>)> {
        let query = sqlx::query_as(
            "SELECT position, at_millis, stamp, state FROM journal_snapshots WHERE name = $1",
        );
        let mut connection = self.line.take(PATIENCE).await?;
        let (position, at, stamp, packed): (_, _, _, Vec<u8>) =
            within(SNAPSHOT_PATIENCE, query.bind(&self.name).fetch_one(&mut connection)).await?;
        self.line.put_back(connection);
        let state = off_thread(move || inflate(&packed)).await.map_err(sqlx::Error::Io)?;
        Ok((Bookmark::new(position, at, stamp), state))
    }

    async fn put_snapshot(&mut self, at: Bookmark, state: Vec<u8>) -> Result<()> {
        let packed = off_thread(move || deflate(&state)).await.map_err(sqlx::Error::Io)?;
        let query = sqlx::query(
            "WITH forgotten AS (
                 DELETE FROM journal_entries WHERE name = $1
                 AND position < (SELECT position FROM journal_snapshots WHERE name = $1)
             )
             UPDATE journal_snapshots s SET position = $2, at_millis = e.at_millis, stamp = $3, state = $4
             FROM journal_entries e
             WHERE s.name = $1 AND s.position < $2 AND (e.name, e.position, e.stamp) = ($1, $2, $3)",
        );
        let query = query.bind(&self.name).bind(at.position).bind(at.stamp).bind(packed);
        let mut connection = self.line.take(PATIENCE).await?;
        within(SNAPSHOT_PATIENCE, query.execute(&mut connection)).await?;
        self.line.put_back(connection);
        Ok(())
    }
}

impl PostgresJournal {
    fn new(name: &str, options: Arc<PgConnectOptions>) -> Self {
        Self { name: name.to_owned(), line: Line::new(Arc::clone(&options)), options }
    }

    /// Calls `grown` with each new entry's position and hint, for ever. Some calls are missed whenever
    /// the connection breaks, so this only saves waiting for the next look.
    pub async fn listen(self, grown: impl Fn(i64, &str)) {
        loop {
            // The writer meets the same error, and reports it.
            let _ = self.listen_until_error(&grown).await;
            tokio::time::sleep(PAUSE_BEFORE_LISTENING_AGAIN).await;
        }
    }

    async fn listen_until_error(&self, grown: &impl Fn(i64, &str)) -> Result<()> {
        let options = PgConnectOptions::clone(&self.options);
        let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options);
        let mut listener = within(PATIENCE, PgListener::connect_with(&pool)).await?;
        within(PATIENCE, listener.listen(&self.name)).await?;
        loop {
            let notification = within(LONGEST_SILENCE, listener.recv()).await?;
            let (position, hint) = notification.payload().split_once(' ').unwrap_or_default();
            grown(position.parse().unwrap_or(i64::MAX), hint);
        }
    }
}

fn deflate(state: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(state)?;
    encoder.finish()
}

fn inflate(packed: &[u8]) -> io::Result<Vec<u8>> {
    let mut state = Vec::new();
    if !packed.is_empty() {
        DeflateDecoder::new(packed).read_to_end(&mut state)?;
    }
    Ok(state)
}
