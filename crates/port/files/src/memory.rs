//! Either layer, held in memory.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Result};
use std::ops::Bound;

use crate::{Assets, Metadata, Store, path};

/// [`Assets`] or a [`Store`] that lasts only as long as the value does. It starts empty.
#[derive(Debug, Clone, Default)]
pub struct Memory(BTreeMap<String, Vec<u8>>);

impl Memory {
    /// Adds a file. `name` is a path with `/` if this is to be [`Assets`], and a key if it is to be
    /// a [`Store`].
    pub fn insert(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), bytes.into());
    }

    /// Returns the paths below `folder`, relative to it.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = path::join(folder, "");
        let from_there =
            self.0.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
        from_there.map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

impl Assets for Memory {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn stat(&self, path: &str) -> Option<Metadata> {
        let file = self.0.get(path).map(|bytes| Metadata::file(bytes.len() as u64));
        file.or_else(|| self.below(path).next().map(|_| Metadata::FOLDER))
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> =
            self.below(folder).filter_map(|rest| rest.split('/').next()).collect();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }
}

impl Store for Memory {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(key).cloned())
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        self.insert(key, bytes);
        Ok(())
    }

    fn delete(&mut self, key: &str) -> Result<()> {
        self.0.remove(key);
        Ok(())
    }

    fn keys(&self) -> Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }

    fn metadata(&self, key: &str) -> Result<Option<Metadata>> {
        Ok(self.0.get(key).map(|bytes| Metadata::file(bytes.len() as u64)))
    }
}
