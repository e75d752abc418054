//! What rejoin must remember, on embedded SQLite or on PostgreSQL.
//!
//! A write that returned `Ok` is on disk. The store reads no clock: times are Unix seconds that
//! the caller supplies.
//!
//! ```
//! use store::{StoredSession, Store};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let data_folder = tempfile::tempdir()?;
//! let store = Store::open(data_folder.path(), None).await?;
//! let friday = StoredSession { id: "friday".into(), setup: "{}".into(), running: true };
//! store.put_session(&friday).await?;
//! store.close().await?;
//!
//! let store = Store::open(data_folder.path(), None).await?;
//! assert_eq!(store.sessions().await?, [friday]);
//! # Ok(()) }
//! ```
//!
//! Each subject is a module with its types and an `impl Store`, whose queries serve both
//! databases. To add one, append a migration to the list in `schema.rs` and follow `sessions.rs`.
//!
//! A text is at most [`MAX_TEXT_BYTES`] long and a blob [`MAX_BLOB_BYTES`]. NUL in text becomes
//! U+FFFD, in what is stored and in what is looked up alike.

mod accounts;
mod audit;
mod backlog;
pub mod backup;
mod bans;
mod credentials;
mod database;
mod error;
mod expiry;
mod folder;
mod journal;
mod keyring;
pub mod ladder;
mod line;
mod links;
mod maps;
mod matches;
mod nodes;
mod opening;
pub mod players;
mod pool;
mod postgres;
mod profiles;
mod ranked;
pub mod reports;
mod schema;
pub mod secrets;
mod sessions;
mod sql;
mod sqlite;
pub mod transfer;
mod values;
pub mod visits;

pub use accounts::{Account, Role};
pub use audit::AuditEntry;
pub use backlog::{Backlog, Unsaved};
pub use bans::Ban;
pub use credentials::{Credential, CredentialKind};
pub use database::Store;
pub use error::{Error, Result};
pub use folder::{FolderLock, off_thread};
pub use journal::{Bookmark, Journal, JournalPage, PostgresJournal};
pub use keyring::{KEY_FILE, Keyring};
pub use links::{Identity, WayIn};
pub use maps::Map;
pub use matches::*;
pub use nodes::{Node, Registrar, Survey};
pub use profiles::{
    Directory, FOR_EVER, GameLookup, GameOwner, GameProfile, GameRecord, Message, Profile,
    RecordKey,
};
pub use ranked::{RankedBest, RankedMatch, RankedScore, Standing};
pub use sessions::StoredSession;
pub use sql::{MAX_BLOB_BYTES, MAX_PAGE_ROWS, MAX_TEXT_BYTES};
pub use sqlite::sqlite_file;
