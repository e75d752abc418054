//! Either layer, as a folder of the machine's.

use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::UNIX_EPOCH;

use crate::{Assets, MAX_FILE_BYTES, Metadata, Store, key, too_large};

/// Assets in a folder. A symbolic link counts only if it ends inside that folder.
#[derive(Debug, Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// A relative path is fixed against the working directory now. The folder need not exist.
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
        read(&self.locate(path)?)?.ok_or(ErrorKind::NotFound.into())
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
pub struct FolderStore(PathBuf);

impl FolderStore {
    /// A relative path is fixed against the working directory now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(anchored(path.into()))
    }

    fn file(&self, key: &str) -> Result<PathBuf> {
        self.location(key).ok_or_else(|| {
            Error::new(ErrorKind::InvalidFilename, format!("{key:?} is not a storage key"))
        })
    }
}

impl Store for FolderStore {
    fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        read(&self.file(key)?)
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        let target = self.file(key)?;
        fs::create_dir_all(&self.0)?;
        // No key holds a tilde, so a draft that a crash leaves behind is never listed.
        let (draft, mut file) = loop {
            let draft = self.0.join(format!(
                "~{}-{}",
                std::process::id(),
                DRAFTS.fetch_add(1, Ordering::Relaxed)
            ));
            match File::create_new(&draft) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => break (draft, file?),
            }
        };
        let written = file.write_all(bytes).and_then(|()| file.sync_data());
        drop(file);
        written
            .and_then(|()| fs::rename(&draft, target))
            .inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn delete(&mut self, key: &str) -> Result<()> {
        present(fs::remove_file(self.file(key)?)).map(drop)
    }

    fn keys(&self) -> Result<Vec<String>> {
        let mut keys = present(names(&self.0, |kind| kind.is_file()))?.unwrap_or_default();
        keys.retain(|key| key::decode(key).is_some());
        Ok(keys)
    }

    fn metadata(&self, key: &str) -> Result<Option<Metadata>> {
        Ok(describe(&self.file(key)?)?.filter(|found| !found.is_folder))
    }

    fn location(&self, key: &str) -> Option<PathBuf> {
        key::decode(key).map(|_| self.0.join(key))
    }
}

/// A later change of working directory must not move the game's files.
fn anchored(path: PathBuf) -> PathBuf {
    std::path::absolute(Path::new(".").join(&path)).unwrap_or(path)
}

fn present<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Links, pipes and devices count as absent.
fn describe(path: &Path) -> Result<Option<Metadata>> {
    let found =
        present(fs::symlink_metadata(path))?.filter(|found| found.is_file() || found.is_dir());
    Ok(found.map(|found| {
        let age = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let kind = if found.is_dir() { Metadata::FOLDER } else { Metadata::file(found.len()) };
        Metadata { modified: age.unwrap_or_default().as_secs(), ..kind }
    }))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match describe(path)? {
        Some(found) if found.bytes > MAX_FILE_BYTES as u64 => Err(too_large()),
        Some(found) if !found.is_folder => fs::read(path).map(Some),
        _ => Ok(None),
    }
}

fn names(folder: &Path, wanted: fn(fs::FileType) -> bool) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(folder)?.flatten().filter(|entry| entry.file_type().is_ok_and(wanted));
    Ok(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}
