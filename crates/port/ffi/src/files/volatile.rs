//! The store that keeps nothing. A file that the game opens for writing becomes a nameless file of
//! the kernel's, so that every descriptor and stream on it sees the same bytes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Result};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use port_files::{Metadata, Store};

use super::descriptor::nameless;

/// Where a nameless file can be opened again.
pub const DESCRIPTORS: &str = "/proc/self/fd";
/// The most nameless files. Each takes one of the process's descriptors.
const MOST_NAMELESS: usize = 256;

#[derive(Debug, Default)]
pub struct Volatile(BTreeMap<String, Value>);

#[derive(Debug)]
enum Value {
    Bytes(Vec<u8>),
    Nameless(File),
}

fn location(file: &File) -> PathBuf {
    Path::new(DESCRIPTORS).join(file.as_raw_fd().to_string())
}

impl Store for Volatile {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let bytes = |value: &Value| match value {
            Value::Bytes(bytes) => Ok(bytes.clone()),
            Value::Nameless(file) => fs::read(location(file)),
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
            Value::Nameless(file) => file.metadata().map(|found| found.len()),
        };
        Ok(self.0.get(key).map(size).transpose()?.map(Metadata::file))
    }

    fn location(&self, key: &str) -> Option<PathBuf> {
        match self.0.get(key)? {
            Value::Bytes(_) => None,
            Value::Nameless(file) => Some(location(file)),
        }
    }

    fn materialize(&mut self, key: &str) -> Result<()> {
        let count = self.0.values().filter(|value| matches!(value, Value::Nameless(_))).count();
        if let Some(Value::Bytes(bytes)) = self.0.get(key)
            && count < MOST_NAMELESS
            && Path::new(DESCRIPTORS).exists()
        {
            self.0.insert(key.to_owned(), Value::Nameless(nameless(bytes)?));
        }
        Ok(())
    }
}
