//! Conversions that let one query mean the same on both databases.

use std::num::TryFromIntError;

use sqlx::Row;
use sqlx::any::{AnyQueryResult, AnyRow};

use crate::{Error, Result};

/// The longest text that can be stored or looked up.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The largest map or value.
pub const MAX_BLOB_BYTES: usize = 16 << 20;
/// The most that one page of history holds, whatever limit was asked for.
pub const MAX_PAGE_ROWS: u32 = 1000;

/// Checks a text's length and replaces NUL, which PostgreSQL cannot hold. Every text needs this.
pub(crate) fn text(value: &str) -> Result<String> {
    if value.len() > MAX_TEXT_BYTES {
        return Err(Error::TooLarge { limit_bytes: MAX_TEXT_BYTES });
    }
    Ok(value.replace('\0', "\u{fffd}"))
}

pub(crate) fn optional_text(value: &Option<String>) -> Result<Option<String>> {
    value.as_deref().map(text).transpose()
}

/// Returns the form in which a column compares names.
pub(crate) fn key(name: &str) -> Result<String> {
    Ok(text(name)?.to_ascii_lowercase())
}

/// Returns the pattern for `LOWER(…) LIKE LOWER($n) ESCAPE '!'` that finds `part` anywhere.
pub(crate) fn containing(part: &str) -> Result<String> {
    Ok(format!("%{}%", text(part)?.replace('!', "!!").replace('%', "!%").replace('_', "!_")))
}

pub(crate) fn blob(value: &[u8]) -> Result<&[u8]> {
    if value.len() > MAX_BLOB_BYTES {
        return Err(Error::TooLarge { limit_bytes: MAX_BLOB_BYTES });
    }
    Ok(value)
}

pub(crate) fn page_rows(limit: u32) -> i64 {
    limit.min(MAX_PAGE_ROWS).into()
}

/// Fails with [`Error::NotFound`] unless the statement met a row.
pub(crate) fn found(outcome: AnyQueryResult) -> Result<()> {
    if outcome.rows_affected() == 0 { Err(Error::NotFound) } else { Ok(()) }
}

/// Reads a column that was stored from an integer of 32 bits.
pub(crate) fn number<T: TryFrom<i64, Error = TryFromIntError>>(
    row: &AnyRow,
    column: &str,
) -> Result<T> {
    let stored: i64 = row.try_get(column)?;
    stored.try_into().map_err(|cause| sqlx::Error::Decode(Box::new(cause)).into())
}
