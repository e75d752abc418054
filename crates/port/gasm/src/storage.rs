//! The runner's assets, under its storage.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};

use gasm::storage;
use port_files::{Assets, Files, MAX_FILE_BYTES, Metadata, Store};

/// Returns the runner's assets, as they are listed now, under its storage.
pub fn files() -> Files {
    Files::new(Box::new(Shipped(gasm::asset_names())), Box::new(Saved))
}

struct Shipped(Vec<String>);

impl Assets for Shipped {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match gasm::asset_size(path) {
            Some(bytes) if bytes > MAX_FILE_BYTES as u64 => Err(ErrorKind::FileTooLarge.into()),
            _ => gasm::asset(path).ok_or(ErrorKind::NotFound.into()),
        }
    }

    fn stat(&self, path: &str) -> Option<Metadata> {
        let folder = || (!self.names(path).is_empty()).then_some(Metadata::FOLDER);
        gasm::asset_size(path).map(Metadata::file).or_else(folder)
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let names = self.0.iter().filter_map(|path| path.strip_prefix(&prefix)?.split('/').next());
        BTreeSet::from_iter(names).into_iter().map(str::to_owned).collect()
    }
}

struct Saved;

impl Store for Saved {
    fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(storage::get(key))
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        storage::try_set(key, bytes).map_err(|why| match why {
            storage::Error::Key => ErrorKind::InvalidFilename.into(),
            storage::Error::Size => ErrorKind::FileTooLarge.into(),
            storage::Error::Quota => ErrorKind::StorageFull.into(),
            _ => io::Error::other("the runner cannot write its storage"),
        })
    }

    fn delete(&mut self, key: &str) -> io::Result<()> {
        storage::delete(key);
        Ok(())
    }

    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(storage::keys())
    }
}
