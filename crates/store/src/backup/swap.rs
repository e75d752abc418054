//! Exchanging a data folder's contents, all or nothing.
//!
//! The folder itself cannot be renamed, as it is often a mount point. So the new data is unpacked
//! inside it, and one rename of that subfolder decides the matter: before it nothing has changed,
//! and after it whoever comes next completes the exchange.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::error::AtPath;
use crate::folder::{DATABASE, DEMOS, create_private_folder, sync_folder};

const UNPACKING: &str = ".restore-unpacking";
const DECIDED: &str = ".restore-decided";
/// Inside [`DECIDED`], where the old data collects.
const REPLACED: &str = "replaced";

/// What a backup holds, each with what it displaces. An old log would corrupt a new database.
const EXCHANGES: [(&str, &[&str]); 2] = [
    (DEMOS, &[DEMOS]),
    (DATABASE, &["rejoin.db-wal", "rejoin.db-shm", "rejoin.db-journal", DATABASE]),
];

pub(super) fn data_entries() -> impl Iterator<Item = &'static str> {
    EXCHANGES.into_iter().flat_map(|(_, displaced)| displaced).copied()
}

pub(super) fn holds_data(data_folder: &Path) -> bool {
    data_entries().any(|name| is_data(&data_folder.join(name)))
}

fn is_data(path: &Path) -> bool {
    let is_empty_folder = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    path.is_symlink() || (path.exists() && !is_empty_folder)
}

/// Where an archive is unpacked and checked. Dropping it leaves no trace.
pub(super) struct Staging<'a> {
    data_folder: &'a Path,
    path: PathBuf,
}

impl<'a> Staging<'a> {
    pub(super) fn create(data_folder: &'a Path) -> Result<Self> {
        let path = data_folder.join(UNPACKING);
        if path.exists() {
            fs::remove_dir_all(&path).at(&path)?;
        }
        create_private_folder(&path)?;
        Ok(Self { data_folder, path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns where the old data went, if there was any.
    pub(super) fn commit(self) -> Result<Option<PathBuf>> {
        rename(&self.path, &self.data_folder.join(DECIDED))?;
        finish_restore(self.data_folder)
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // It is gone after a commit, and the next restore clears what cannot be removed now.
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Completes a restore that has been decided, from wherever it had got to.
pub(crate) fn finish_restore(data_folder: &Path) -> Result<Option<PathBuf>> {
    let decided = data_folder.join(DECIDED);
    if !decided.exists() {
        return Ok(None);
    }
    let replaced = decided.join(REPLACED);
    for (new, displaced) in EXCHANGES {
        if !decided.join(new).exists() {
            continue;
        }
        for name in displaced {
            let old = data_folder.join(name);
            if is_data(&old) {
                create_private_folder(&replaced)?;
                rename(&old, &replaced.join(name))?;
            } else if old.exists() {
                fs::remove_dir(&old).at(&old)?;
            }
        }
        rename(&decided.join(new), &data_folder.join(new))?;
    }
    let moved_aside = (1_u64..)
        .map(|number| data_folder.join(format!("before-restore-{number}")))
        .find(|path| !path.exists())
        .filter(|_| replaced.exists());
    if let Some(path) = &moved_aside {
        rename(&replaced, path)?;
    }
    fs::remove_dir(&decided).at(&decided)?;
    Ok(moved_aside)
}

/// Renames durably, so that a power cut cannot reorder the steps.
fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).at(from)?;
    [to, from].into_iter().filter_map(Path::parent).try_for_each(sync_folder)
}
