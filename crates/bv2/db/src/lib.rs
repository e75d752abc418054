//! Babo Violent 2's settings database, `bv2.db`, on SQLite.
//!
//! A [`Database`] is the bytes of a SQLite file. Statements run on those bytes in memory, so the
//! caller decides where the file comes from and where it is saved. Nothing here does I/O.
//!
//! ```
//! use bv2_db::{Database, Master};
//!
//! let mut database = Database::stock();
//! database.prepare_for_game(Some(&Master { host: "192.0.2.7".into(), port: 10207 }))?;
//! database.run(b"Update LauncherSettings Set Value = '9' Where Name = 'DBVersion';")?;
//!
//! let mut reopened = Database::from_bytes(database.as_bytes())?;
//! let answer = reopened.run(b"Select Value From LauncherSettings Where Name = 'DBVersion';")?;
//! assert_eq!(answer.rows, [[Some(b"9".to_vec())]]);
//! # Ok::<(), bv2_db::Error>(())
//! ```

#[allow(unsafe_code)]
mod connection;
mod database;
mod game;
#[allow(unsafe_code)]
mod vfs;

#[allow(dead_code, nonstandard_style, unsafe_code, clippy::all)]
mod sys {
    include!(concat!(env!("SQLITE_SOURCE"), "/bindgen_bundled_version.rs"));

    unsafe extern "C" {
        pub fn sqlite3_close_v2(connection: *mut sqlite3) -> std::ffi::c_int;
    }
}

pub use connection::{Answer, Error};
pub use database::Database;
pub use game::Master;
pub use vfs::MAX_FILE_BYTES;
