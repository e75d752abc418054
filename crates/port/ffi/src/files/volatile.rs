//! The store that keeps nothing. A file that the game opens for writing becomes a file that the
//! system deletes when we end, so that every descriptor and stream on it sees the same bytes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Result};
use std::path::PathBuf;

use port_files::{Metadata, Store};

/// Where a nameless file can be opened again.
#[cfg(target_os = "linux")]
pub const DESCRIPTORS: &str = "/proc/self/fd";

#[derive(Debug, Default)]
pub struct Volatile(BTreeMap<String, Value>);

#[derive(Debug)]
enum Value {
    Bytes(Vec<u8>),
    /// It can be opened at the path for as long as we hold it.
    Held(File, PathBuf),
}

/// Returns `None` if there is no room for one more than `held`, since each takes a descriptor.
#[cfg(target_os = "linux")]
fn hold(bytes: &[u8], held: usize) -> Result<Option<Value>> {
    use std::os::fd::AsRawFd;

    const MOST_HELD: usize = 256;
    let descriptors = std::path::Path::new(DESCRIPTORS);
    if held >= MOST_HELD || !descriptors.exists() {
        return Ok(None);
    }
    let file = super::descriptor::nameless(bytes)?;
    let location = descriptors.join(file.as_raw_fd().to_string());
    Ok(Some(Value::Held(file, location)))
}

/// Windows has handles to spare.
#[cfg(windows)]
fn hold(bytes: &[u8], _held: usize) -> Result<Option<Value>> {
    let (file, location) = super::descriptor::temporary(bytes)?;
    Ok(Some(Value::Held(file, location)))
}

impl Store for Volatile {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let bytes = |value: &Value| match value {
            Value::Bytes(bytes) => Ok(bytes.clone()),
            Value::Held(_, location) => fs::read(location),
        };
        self.0.get(key).map(bytes).transpose()
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        self.0.insert(key.to_owned(), Value::Bytes(bytes.to_vec()));
        Ok(())
    }

    fn delete(&mut self, key: &str) -> Result<()> {
        self.0.remove(key);
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let value = self.0.remove(from).ok_or(ErrorKind::NotFound)?;
        self.0.insert(to.to_owned(), value);
        Ok(())
    }

    fn keys(&self) -> Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }

    fn metadata(&self, key: &str) -> Result<Option<Metadata>> {
        let size = |value: &Value| match value {
            Value::Bytes(bytes) => Ok(bytes.len() as u64),
            Value::Held(file, _) => file.metadata().map(|found| found.len()),
        };
        Ok(self.0.get(key).map(size).transpose()?.map(Metadata::file))
    }

    fn location(&self, key: &str) -> Option<PathBuf> {
        match self.0.get(key)? {
            Value::Bytes(_) => None,
            Value::Held(_, location) => Some(location.clone()),
        }
    }

    fn materialize(&mut self, key: &str) -> Result<()> {
        let held = self.0.values().filter(|value| matches!(value, Value::Held(..))).count();
        if let Some(Value::Bytes(bytes)) = self.0.get(key)
            && let Some(value) = hold(bytes, held)?
        {
            self.0.insert(key.to_owned(), value);
        }
        Ok(())
    }
}
