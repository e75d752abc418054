//! Either layer, as a folder of the machine's.

use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tempfile::Builder;

use crate::{Assets, MAX_FILE_BYTES, Metadata, Store, explain, key, too_large};

/// Assets in a folder. A symbolic link counts only if it ends inside that folder.
#[derive(Debug, Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// Names the folder. A relative path is fixed against the working directory now. The folder
    /// need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(anchored(path.into()))
    }

    fn locate(&self, path: &str) -> Result<PathBuf> {
        let root = self.0.canonicalize()?;
        let target = root.join(path).canonicalize()?;
        if target.starts_with(root) { Ok(target) } else { Err(ErrorKind::PermissionDenied.into()) }
    }
}

impl Assets for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let file = self.locate(path).map_err(|why| explain(self.0.join(path), why))?;
        read(&file)?.ok_or(ErrorKind::NotFound.into())
    }

    fn stat(&self, path: &str) -> Option<Metadata> {
        describe(&self.locate(path).ok()?).ok()?
    }

    fn names(&self, folder: &str) -> Vec<String> {
        self.locate(folder).and_then(|folder| names(&folder, |_| true)).unwrap_or_default()
    }
}

/// A store with one file for each key, in a folder that is made on the first write.
/// Symbolic links in it are never followed.
#[derive(Debug, Clone)]
pub struct FolderStore {
    folder: PathBuf,
    is_private: bool,
}

impl FolderStore {
    /// Names the folder. A relative path is fixed against the working directory now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { folder: anchored(path.into()), is_private: false }
    }

    /// The same for a game that keeps a secret. On Unix, only their owner can read the files that it writes.
    pub fn private(path: impl Into<PathBuf>) -> Self {
        Self { is_private: true, ..Self::new(path) }
    }

    fn file(&self, key: &str) -> Result<PathBuf> {
        self.location(key).ok_or_else(|| {
            Error::new(ErrorKind::InvalidFilename, format!("{key:?} is not a storage key"))
        })
    }

    fn replace(&self, target: &Path, bytes: &[u8]) -> Result<()> {
        // No key holds a tilde, so a draft that a crash leaves behind is never listed. Making it
        // with `create_new` gives it the usual permissions.
        let mut draft = match self.is_private {
            true => Builder::new().prefix("~").tempfile_in(&self.folder)?,
            false => {
                Builder::new().prefix("~").make_in(&self.folder, |path| File::create_new(path))?
            }
        };
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_data()?;
        Ok(draft.into_temp_path().persist(target)?)
    }
}

impl Store for FolderStore {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        read(&self.file(key)?)
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        let target = self.file(key)?;
        fs::create_dir_all(&self.folder).map_err(|why| explain(&self.folder, why))?;
        self.replace(&target, bytes).map_err(|why| explain(&target, why))
    }

    fn delete(&mut self, key: &str) -> Result<()> {
        let file = self.file(key)?;
        present(fs::remove_file(&file)).map(drop).map_err(|why| explain(file, why))
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let target = self.file(to)?;
        fs::rename(self.file(from)?, &target).map_err(|why| explain(target, why))
    }

    fn keys(&self) -> Result<Vec<String>> {
        let names = present(names(&self.folder, |kind| kind.is_file()));
        let mut keys = names.map_err(|why| explain(&self.folder, why))?.unwrap_or_default();
        keys.retain(|key| key::decode(key).is_some());
        Ok(keys)
    }

    fn metadata(&self, key: &str) -> Result<Option<Metadata>> {
        Ok(describe(&self.file(key)?)?.filter(|found| !found.is_folder))
    }

    fn location(&self, key: &str) -> Option<PathBuf> {
        key::decode(key).map(|_| self.folder.join(key))
    }
}

/// Makes a path absolute, since a later change of working directory must not move the game's files.
fn anchored(path: PathBuf) -> PathBuf {
    std::path::absolute(Path::new(".").join(&path)).unwrap_or(path)
}

fn present<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Describes a file or a folder. Links, pipes and devices count as absent.
fn describe(path: &Path) -> Result<Option<Metadata>> {
    let found = present(fs::symlink_metadata(path)).map_err(|why| explain(path, why))?;
    let found = found.filter(|found| found.is_file() || found.is_dir());
    Ok(found.map(|found| {
        let age = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let kind = if found.is_dir() { Metadata::FOLDER } else { Metadata::file(found.len()) };
        Metadata { modified: age.unwrap_or_default().as_secs(), ..kind }
    }))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = match describe(path)? {
        Some(found) if found.bytes > MAX_FILE_BYTES as u64 => Err(too_large()),
        Some(found) if !found.is_folder => fs::read(path).map(Some),
        _ => Ok(None),
    };
    bytes.map_err(|why| explain(path, why))
}

fn names(folder: &Path, wanted: fn(fs::FileType) -> bool) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(folder)?.flatten().filter(|entry| entry.file_type().is_ok_and(wanted));
    Ok(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}
