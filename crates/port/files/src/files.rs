//! The two layers seen as one tree.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Error, ErrorKind, Result};
use std::path::PathBuf;

use crate::{
    Assets, Entry, MAX_FILE_BYTES, MAX_NAME_BYTES, Metadata, Store, key, name, path, too_large,
};

/// One folder as a game sees it. Reading tries the store first, and writing goes only there.
pub struct Files {
    assets: Box<dyn Assets>,
    store: Box<dyn Store>,
}

enum Found {
    Stored {
        key: String,
    },
    Shipped {
        path: String,
        metadata: Metadata,
    },
    /// Folders are not stored: one exists while something is stored in it.
    Implied,
    Nothing,
}

/// A stored file at or below some path.
struct Below {
    key: String,
    /// The names that lead on from that path.
    rest: Vec<String>,
}

impl Files {
    /// Touches neither layer yet, so a missing one shows only when a file is used.
    pub fn new(assets: Box<dyn Assets>, store: Box<dyn Store>) -> Self {
        Self { assets, store }
    }

    /// The whole file: what was written if anything was, or else what was shipped.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.get(&key)?.ok_or(ErrorKind::NotFound.into()),
            Found::Shipped { path, metadata } if !metadata.is_folder => self.assets.read(&path),
            Found::Shipped { .. } | Found::Implied => Err(ErrorKind::IsADirectory.into()),
            Found::Nothing => Err(ErrorKind::NotFound.into()),
        }
    }

    /// Replaces the whole file. Its folders need not exist.
    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let key = self.key_for(path)?;
        self.store.set(&key, bytes)
    }

    /// Removes what was written, which uncovers the shipped file if there is one.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.delete(&key),
            Found::Shipped { .. } => {
                Err(Error::new(ErrorKind::PermissionDenied, "shipped files are read-only"))
            }
            Found::Implied => Err(ErrorKind::DirectoryNotEmpty.into()),
            Found::Nothing => Err(ErrorKind::NotFound.into()),
        }
    }

    /// Describes a file or a folder, from the layer that [`Files::read`] would use.
    pub fn stat(&self, path: &str) -> Result<Metadata> {
        match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.metadata(&key)?.ok_or(ErrorKind::NotFound.into()),
            Found::Shipped { metadata, .. } => Ok(metadata),
            Found::Implied => Ok(Metadata::FOLDER),
            Found::Nothing => Err(ErrorKind::NotFound.into()),
        }
    }

    /// What both layers hold in `folder`, in NTFS order.
    pub fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        if !self.stat(folder)?.is_folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let names = path::parse(folder)?;
        let mut entries = BTreeMap::new();
        for spelling in self.spellings(&names) {
            for name in self.shipped_names(&spelling) {
                if let Some(metadata) = self.assets.stat(&path::join(&spelling, &name)) {
                    entries.entry(name::order(&name)).or_insert(Entry { name, metadata });
                }
            }
        }
        for Below { key, rest } in self.stored_below(&names)? {
            let metadata =
                if rest.len() == 1 { self.store.metadata(&key)? } else { Some(Metadata::FOLDER) };
            if let (Some(name), Some(metadata)) = (rest.into_iter().next(), metadata) {
                // Overwriting a file does not change its spelling.
                let entry = entries.entry(name::order(&name)).or_insert(Entry { name, metadata });
                if !metadata.is_folder {
                    entry.metadata = metadata;
                }
            }
        }
        Ok(entries.into_values().collect())
    }

    /// The entries that match, in NTFS order. The last name may hold `*` and `?`.
    pub fn find(&self, pattern: &str) -> Result<Vec<Entry>> {
        let (folder, wanted) = path::split_pattern(pattern);
        if wanted.len() > MAX_NAME_BYTES {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let mut entries = self.list(folder)?;
        entries.retain(|entry| name::matches(wanted, &entry.name));
        Ok(entries)
    }

    /// The machine's own file for `path`, if it has been written and the store is a folder.
    pub fn location(&self, path: &str) -> Result<Option<PathBuf>> {
        Ok(match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.location(&key),
            _ => None,
        })
    }

    fn key_for(&self, path: &str) -> Result<String> {
        let names = path::parse(path)?;
        match self.look_up(&names)? {
            Found::Stored { key } => Ok(key),
            Found::Shipped { path, metadata } if !metadata.is_folder => key::encode(&path),
            Found::Shipped { .. } | Found::Implied => Err(ErrorKind::IsADirectory.into()),
            Found::Nothing => {
                let is_file = |depth| {
                    self.stat(&names[..depth].join("/")).is_ok_and(|found| !found.is_folder)
                };
                if (1..names.len()).any(is_file) {
                    Err(ErrorKind::NotADirectory.into())
                } else {
                    key::encode(path)
                }
            }
        }
    }

    fn look_up(&self, names: &[&str]) -> Result<Found> {
        if names.is_empty() {
            return Ok(Found::Implied);
        }
        let stored = self.stored_below(names)?;
        if let Some(file) = stored.iter().find(|file| file.rest.is_empty()) {
            return Ok(Found::Stored { key: file.key.clone() });
        }
        let shipped = |path: String| {
            self.assets.stat(&path).map(|metadata| Found::Shipped { path, metadata })
        };
        let found = shipped(names.join("/"))
            .or_else(|| self.spellings(names).into_iter().find_map(shipped));
        Ok(found.unwrap_or(if stored.is_empty() { Found::Nothing } else { Found::Implied }))
    }

    fn stored_below(&self, names: &[&str]) -> Result<Vec<Below>> {
        let mut keys = self.store.keys()?;
        keys.sort();
        let below = |key: String| {
            let path = key::decode(&key)?;
            let mut steps = path.split('/');
            let inside =
                names.iter().all(|name| steps.next().is_some_and(|step| name::same(step, name)));
            inside.then(|| Below { key, rest: steps.map(str::to_owned).collect() })
        };
        Ok(keys.into_iter().filter_map(below).collect())
    }

    /// How the assets spell a path. A copy made on Unix may have both `Sounds` and `sounds`.
    fn spellings(&self, names: &[&str]) -> Vec<String> {
        // Links that lead back up could otherwise double the count at every step.
        const MOST: usize = 16;
        names.iter().fold(vec![String::new()], |folders, wanted| {
            let inside = folders.iter().flat_map(|folder| {
                let alike =
                    self.shipped_names(folder).into_iter().filter(|name| name::same(name, wanted));
                alike.map(|name| path::join(folder, &name))
            });
            inside.take(MOST).collect()
        })
    }

    fn shipped_names(&self, folder: &str) -> Vec<String> {
        let mut names = self.assets.names(folder);
        names.retain(|name| path::is_name(name));
        names.sort();
        names
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Files").finish_non_exhaustive()
    }
}
