//! The two layers seen as one tree.

mod changes;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Result};
use std::path::PathBuf;

use crate::{Assets, Entry, MAX_NAME_BYTES, Metadata, ROOT, Store, key, name, path};

/// One folder as a game sees it. Reading tries the store first, and writing goes only there.
#[derive(derive_more::Debug)]
#[debug("Files")]
pub struct Files {
    assets: Box<dyn Assets>,
    store: Box<dyn Store>,
    /// The store has no folders, so those that may be empty are known only here.
    folders: BTreeSet<String>,
}

enum Found {
    Stored {
        key: String,
    },
    Shipped {
        path: String,
        metadata: Metadata,
    },
    /// A folder that was made, or in which something is stored.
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
    /// Joins two layers. It touches neither yet, so a missing one shows only when a file is used.
    pub fn new(assets: Box<dyn Assets>, store: Box<dyn Store>) -> Self {
        Self { assets, store, folders: BTreeSet::new() }
    }

    /// Returns the whole file: what was written if anything was, or else what was shipped.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.get(&key)?.ok_or(ErrorKind::NotFound.into()),
            Found::Shipped { path, metadata } if !metadata.is_folder => self.assets.read(&path),
            Found::Shipped { .. } | Found::Implied => Err(ErrorKind::IsADirectory.into()),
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

    /// Returns what both layers hold in `folder`, in NTFS order.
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
        for name in self.folders_below(&names).filter_map(|rest| rest.into_iter().next()) {
            entries.entry(name::order(&name)).or_insert(Entry { name, metadata: Metadata::FOLDER });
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

    /// Returns the entries that match, in NTFS order. The last name may hold `*` and `?`.
    pub fn find(&self, pattern: &str) -> Result<Vec<Entry>> {
        let (folder, wanted) = path::split_pattern(pattern);
        if wanted.len() > MAX_NAME_BYTES {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let mut entries = self.list(folder)?;
        entries.retain(|entry| name::matches(wanted, &entry.name));
        Ok(entries)
    }

    /// Returns the machine's own file for `path`, if it has been written and the store is a folder.
    pub fn location(&self, path: &str) -> Result<Option<PathBuf>> {
        Ok(match self.look_up(&path::parse(path)?)? {
            Found::Stored { key } => self.store.location(&key),
            _ => None,
        })
    }

    /// Returns whether `path` is a file of the store's, and not a shipped one.
    pub fn is_written(&self, path: &str) -> bool {
        matches!(path::parse(path).and_then(|names| self.look_up(&names)), Ok(Found::Stored { .. }))
    }

    /// Returns the absolute path of a file or a folder that exists, with `/` and without `.` or
    /// `..`.
    pub fn canonical(&self, path: &str) -> Result<String> {
        self.stat(path)?;
        Ok([vec![ROOT], path::parse(path)?].concat().join("/"))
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
        let is_folder = !stored.is_empty() || self.folders_below(names).next().is_some();
        Ok(found.unwrap_or(if is_folder { Found::Implied } else { Found::Nothing }))
    }

    fn stored_below(&self, names: &[&str]) -> Result<Vec<Below>> {
        let mut keys = self.store.keys()?;
        keys.sort();
        let below = |key: String| Some(Below { rest: rest_of(&key::decode(&key)?, names)?, key });
        Ok(keys.into_iter().filter_map(below).collect())
    }

    fn folders_below(&self, names: &[&str]) -> impl Iterator<Item = Vec<String>> {
        self.folders.iter().filter_map(move |folder| rest_of(folder, names))
    }

    /// Returns how the assets spell a path. A copy made on Unix may have both `Sounds` and
    /// `sounds`.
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

/// Returns the names of `path` that follow `start`, if it starts so.
fn rest_of(path: &str, start: &[&str]) -> Option<Vec<String>> {
    let mut steps = path.split('/');
    let is_inside = start.iter().all(|name| steps.next().is_some_and(|it| name::same(it, name)));
    is_inside.then(|| steps.map(str::to_owned).collect())
}
