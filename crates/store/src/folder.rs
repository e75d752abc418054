//! The data folder: what it holds, who may read it and who is using it.

use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::AtPath;
use crate::{Error, Result};

pub(crate) const DATABASE: &str = "rejoin.db";
pub(crate) const DEMOS: &str = "demos";
const IN_USE_LOCK: &str = ".in-use.lock";
const SERVING_LOCK: &str = ".serving.lock";
const OPENING_LOCK: &str = ".opening.lock";

/// Keeps a restore or a move away from a data folder until it is dropped or the process dies.
#[derive(Debug)]
#[must_use = "the lock ends when this is dropped"]
pub struct FolderLock {
    _files: Vec<File>,
}

impl FolderLock {
    /// Marks the folder as in use, and creates it if need be. Fails during a restore or a move.
    pub fn shared(data_folder: &Path) -> Result<Self> {
        Ok(Self { _files: vec![in_use(data_folder, File::try_lock_shared)?] })
    }

    /// Marks the folder as in use, and keeps other servers away too. Each holds its sessions and
    /// bans in memory, so two on one SQLite file would overwrite each other's.
    pub fn sole_server(data_folder: &Path) -> Result<Self> {
        let shared = in_use(data_folder, File::try_lock_shared)?;
        let serving = try_lock(&data_folder.join(SERVING_LOCK), File::try_lock)?
            .ok_or_else(|| Error::AlreadyServed(data_folder.to_owned()))?;
        Ok(Self { _files: vec![shared, serving] })
    }

    pub(crate) fn exclusive(data_folder: &Path) -> Result<Self> {
        Ok(Self { _files: vec![in_use(data_folder, File::try_lock)?] })
    }
}

type Locking = fn(&File) -> Result<(), TryLockError>;

fn in_use(data_folder: &Path, lock: Locking) -> Result<File> {
    create_private_folder(data_folder)?;
    try_lock(&data_folder.join(IN_USE_LOCK), lock)?
        .ok_or_else(|| Error::InUse(data_folder.to_owned()))
}

/// Returns `None` if somebody else's lock is in the way.
fn try_lock(path: &Path, lock: Locking) -> Result<Option<File>> {
    let file = lock_file(path)?;
    match lock(&file) {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).at(path),
    }
}

fn lock_file(path: &Path) -> Result<File> {
    // The folder's owner could not open one that root has made. Nobody else may give a file away.
    #[cfg(unix)]
    if let Ok(new) = private_file().create_new(true).open(path)
        && let Some(Ok(folder)) = path.parent().map(Path::metadata)
    {
        let _ = fchown(new, Some(folder.uid()), None);
    }
    private_file().create(true).open(path).at(path)
}

/// Returns the database's file, for commands that must not create one.
pub(crate) fn existing_database(data_folder: &Path) -> Result<PathBuf> {
    let file = data_folder.join(DATABASE);
    let exists = file.try_exists().at(&file)?;
    if exists { Ok(file) } else { Err(Error::NoDatabase(data_folder.to_owned())) }
}

/// Processes open the database one at a time, because SQLite's switch to a write-ahead log fails
/// instead of waiting when two attempt it. The turn lasts until the file is dropped.
pub(crate) async fn wait_for_turn_to_open(data_folder: &Path) -> Result<File> {
    let path = data_folder.join(OPENING_LOCK);
    let file = lock_file(&path)?;
    off_thread(move || file.lock().map(|()| file)).await.at(&path)
}

/// Creates a folder for this user alone. One that exists already keeps its permissions.
pub(crate) fn create_private_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(std::io::Error::other("this is a file, not a folder; name a folder")).at(path);
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path).at(path)
}

/// Makes an empty folder that lasts until it is dropped, in place of one that a crash has left.
pub(crate) fn private_scratch(parent: &Path, name: &str) -> Result<TempDir> {
    let path = parent.join(name);
    remove_folder(&path)?;
    new_private_scratch(parent, tempfile::Builder::new().prefix(name).rand_bytes(0))
}

/// Makes such a folder under a name that `builder` chooses.
pub(crate) fn new_private_scratch(
    parent: &Path,
    builder: &mut tempfile::Builder,
) -> Result<TempDir> {
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // tempfile's own error names the scratch folder, which means nothing to an operator.
    builder.tempdir_in(parent).map_err(|error| error.kind().into()).at(parent)
}

/// Removes a folder with all that it holds, if it is there.
pub(crate) fn remove_folder(path: &Path) -> Result<()> {
    if path.exists() { std::fs::remove_dir_all(path).at(path) } else { Ok(()) }
}

/// Renames durably, so that a power cut cannot reorder the steps.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    std::fs::rename(from, to).at(from)?;
    [to, from].into_iter().filter_map(Path::parent).try_for_each(sync_folder)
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
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(outcome) => outcome,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // Only a runtime that is shutting down cancels such work, and it drops the caller next.
        Err(Err(_cancelled)) => std::future::pending().await,
    }
}
