//! The data folder: what it holds, who may read it and who is using it.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::AtPath;
use crate::{Error, Result};

pub(crate) const DATABASE: &str = "rejoin.db";
pub(crate) const DEMOS: &str = "demos";
const IN_USE_LOCK: &str = ".in-use.lock";
const OPENING_LOCK: &str = ".opening.lock";

/// Keeps a restore or a move away from a data folder until it is dropped or the process dies.
#[derive(Debug)]
#[must_use = "the lock ends when this is dropped"]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// For whoever uses the data. Creates the folder if need be, and fails during either.
    pub fn shared(data_folder: &Path) -> Result<Self> {
        Self::take(data_folder, File::try_lock_shared)
    }

    pub(crate) fn exclusive(data_folder: &Path) -> Result<Self> {
        Self::take(data_folder, File::try_lock)
    }

    fn take(data_folder: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        create_private_folder(data_folder)?;
        let path = data_folder.join(IN_USE_LOCK);
        let file = private_file().create(true).open(&path).at(&path)?;
        match lock(&file) {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(data_folder.to_owned())),
            Err(TryLockError::Error(error)) => Err(error).at(&path),
        }
    }
}

/// The database's file, for commands that must not create one.
pub(crate) fn existing_database(data_folder: &Path) -> Result<PathBuf> {
    let file = data_folder.join(DATABASE);
    let exists = file.try_exists().at(&file)?;
    if exists { Ok(file) } else { Err(Error::NoDatabase(data_folder.to_owned())) }
}

/// Processes open the database one at a time, because SQLite's switch to a write-ahead log fails
/// instead of waiting when two attempt it. The turn lasts until the file is dropped.
pub(crate) async fn wait_for_turn_to_open(data_folder: &Path) -> Result<File> {
    let path = data_folder.join(OPENING_LOCK);
    let file = private_file().create(true).open(&path).at(&path)?;
    off_thread(move || file.lock().map(|()| file)).await.at(&path)
}

/// A folder that exists already keeps the permissions that its owner gave it.
pub(crate) fn create_private_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(std::io::Error::other("this is a file, not a folder")).at(path);
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path).at(path)
}

/// An empty folder that lasts until it is dropped. Replaces one that a killed process has left.
pub(crate) fn private_scratch(parent: &Path, name: &str) -> Result<TempDir> {
    let path = parent.join(name);
    if path.exists() {
        std::fs::remove_dir_all(&path).at(&path)?;
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(name).rand_bytes(0).tempdir_in(parent).at(&path)
}

pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    options.mode(0o600);
    options
}

/// Makes a folder's new and renamed entries survive a power cut, where the system allows it.
pub(crate) fn sync_folder(path: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(path).and_then(|folder| folder.sync_all()).at(path)?;
    }
    Ok(())
}

/// Runs blocking work away from the async threads.
pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(outcome) => outcome,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // Only a runtime that is shutting down cancels such work, and it drops the caller next.
        Err(Err(_cancelled)) => std::future::pending().await,
    }
}
