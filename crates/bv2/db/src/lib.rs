//! Reads and changes Babo Violent 2's settings database without SQLite.
//!
//! A [`Database`] is all the tables of a SQLite file, in memory. It runs the little SQL that the
//! game uses, and writes a file that SQLite opens. Nothing here does I/O.
//!
//! ```
//! use bv2_db::{Database, Master};
//!
//! let mut database = Database::stock();
//! database.prepare_for_game(Some(&Master { host: "192.0.2.7".into(), port: 10207 }));
//! database.run(b"Update LauncherSettings Set Value = '9' Where Name = 'DBVersion';")?;
//!
//! let mut reopened = Database::from_bytes(&database.to_bytes()?)?;
//! let answer = reopened.run(b"Select Value From LauncherSettings Where Name = 'DBVersion';")?;
//! assert_eq!(answer.columns, ["Value"]);
//! assert_eq!(answer.rows[0][0].to_text(), Some(b"9".to_vec()));
//! # Ok::<(), bv2_db::Error>(())
//! ```

mod database;
mod file;
mod game;
mod sql;
mod table;
mod tokens;
mod value;

pub use database::{Answer, Database};
pub use file::{MAX_FILE_BYTES, recover};
pub use game::Master;
pub use value::Value;

/// Why a file could not be read or a statement run, in SQLite's words where it has some.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("file is not a database")]
    NotADatabase,
    #[error("database disk image is malformed: {0}")]
    Damaged(&'static str),
    #[error("{0} is too big")]
    TooBig(&'static str),
    #[error("the database is read-only: {0}")]
    ReadOnly(&'static str),
    #[error("near \"{0}\": syntax error, or SQL that is not supported")]
    Syntax(String),
    #[error("no such table: {0}")]
    NoTable(String),
    #[error("no such column: {0}")]
    NoColumn(String),
}

impl Error {
    /// SQLite's result code.
    pub fn code(&self) -> i32 {
        match self {
            Self::Syntax(_) | Self::NoTable(_) | Self::NoColumn(_) => 1,
            Self::ReadOnly(_) => 8,
            Self::Damaged(_) => 11,
            Self::TooBig(_) => 18,
            Self::NotADatabase => 26,
        }
    }
}
