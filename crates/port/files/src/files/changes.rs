//! What changes the tree. Only the store is ever changed.

use std::io::{Error, ErrorKind, Result};
use std::path::PathBuf;

use super::{Below, Files, Found, rest_of};
use crate::{MAX_FILE_BYTES, key, path, too_large};

const MOST_MADE_FOLDERS: usize = 4096;

fn shipped() -> Error {
    Error::new(ErrorKind::PermissionDenied, "shipped files are read-only")
}

impl Files {
    /// Replaces the whole file. Its folders need not exist.
    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let key = self.key_for(&path::parse(path)?)?;
        self.store.set(&key, bytes)
    }

    /// Removes an empty folder, or a written file, which uncovers the shipped file if there is one.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        let names = path::parse(path)?;
        match self.look_up(&names)? {
            Found::Stored { key } => self.store.delete(&key)?,
            Found::Implied if !names.is_empty() && self.list(path)?.is_empty() => {
                self.folders.retain(|folder| rest_of(folder, &names).is_none());
            }
            Found::Implied => return Err(ErrorKind::DirectoryNotEmpty.into()),
            Found::Shipped { .. } => return Err(shipped()),
            Found::Nothing => return Err(ErrorKind::NotFound.into()),
        }
        self.keep_parent(&names);
        Ok(())
    }

    /// Makes a folder, and any that lead to it. While it is empty, it lasts only as long as `self`.
    pub fn make_folder(&mut self, path: &str) -> Result<()> {
        let names = path::parse(path)?;
        if !matches!(self.look_up(&names)?, Found::Nothing) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if self.folders.len() >= MOST_MADE_FOLDERS {
            let why = format!("{MOST_MADE_FOLDERS} folders have been made");
            return Err(Error::new(ErrorKind::StorageFull, why));
        }
        self.key_for(&names)?;
        self.folders.insert(names.join("/"));
        Ok(())
    }

    /// Moves a written file over any other, or a folder that holds nothing shipped to a free name.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let (old, new) = (path::parse(from)?, path::parse(to)?);
        match (self.look_up(&old)?, rest_of(&new.join("/"), &old)) {
            (Found::Nothing, _) => return Err(ErrorKind::NotFound.into()),
            (_, Some(rest)) if rest.is_empty() => return Ok(()),
            (Found::Shipped { .. }, _) => return Err(shipped()),
            (Found::Stored { key }, _) => {
                let new_key = self.key_for(&new)?;
                self.store.rename(&key, &new_key)?;
            }
            (Found::Implied, Some(_)) => {
                return Err(Error::new(
                    ErrorKind::InvalidInput,
                    "a folder cannot move into itself",
                ));
            }
            (Found::Implied, None) => self.move_folder(&old, &new)?,
        }
        self.keep_parent(&old);
        Ok(())
    }

    /// Does what [`Files::location`] does, for a store that makes a file of the machine's only when
    /// asked.
    pub fn materialize(&mut self, path: &str) -> Result<Option<PathBuf>> {
        if let Found::Stored { key } = self.look_up(&path::parse(path)?)? {
            self.store.materialize(&key)?;
        }
        self.location(path)
    }

    fn move_folder(&mut self, old: &[&str], new: &[&str]) -> Result<()> {
        let target = new.join("/");
        match self.list(&target) {
            Ok(entries) if !entries.is_empty() => return Err(ErrorKind::DirectoryNotEmpty.into()),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => self.key_for_new(new)?,
        };
        let moved = |rest: Vec<String>| [vec![target.clone()], rest].concat().join("/");
        // Every key is made first, so that one which is too long leaves the folder whole.
        let keys = |Below { key, rest }| Ok((key, key::encode(&moved(rest))?));
        let keys = self.stored_below(old)?.into_iter().map(keys).collect::<Result<Vec<_>>>()?;
        keys.iter().try_for_each(|(from, to)| self.store.rename(from, to))?;
        let folders = std::mem::take(&mut self.folders).into_iter();
        self.folders = folders.map(|it| rest_of(&it, old).map_or(it, moved)).collect();
        Ok(())
    }

    /// Remembers a path's folder, since a folder outlasts the last thing in it.
    fn keep_parent(&mut self, names: &[&str]) {
        if let [parent @ .., _] = names
            && matches!(self.look_up(parent), Ok(Found::Nothing))
        {
            self.folders.insert(parent.join("/"));
        }
    }

    fn key_for(&self, names: &[&str]) -> Result<String> {
        match self.look_up(names)? {
            Found::Stored { key } => Ok(key),
            Found::Shipped { path, metadata } if !metadata.is_folder => key::encode(&path),
            Found::Shipped { .. } | Found::Implied => Err(ErrorKind::IsADirectory.into()),
            Found::Nothing => self.key_for_new(names),
        }
    }

    fn key_for_new(&self, names: &[&str]) -> Result<String> {
        let is_file = |depth| self.stat(&names[..depth].join("/")).is_ok_and(|it| !it.is_folder);
        if (1..names.len()).any(is_file) {
            return Err(ErrorKind::NotADirectory.into());
        }
        key::encode(&names.join("/"))
    }
}
