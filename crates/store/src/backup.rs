//! A SQLite installation in one file: a `.tar.gz` of `rejoin.db`, the key of its game passwords,
//! and `demos/`.

mod entries;
mod pack;
mod swap;
mod unpack;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use swap::finish_restore;

use crate::error::{AtPath, reason};
use crate::folder::{self, DATABASE, FolderLock, off_thread, sync_folder};
use crate::sqlite::damage;
use crate::{Error, Result, sqlite};

/// What a restore did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored {
    /// How many files it put in `demos/`.
    pub demos: usize,
    /// Where the data that was there before has gone.
    pub moved_aside: Option<PathBuf>,
}

/// Saves the data folder, which a server may be using, and returns how many demos it holds.
/// `archive` appears whole or not at all, readable by this user only. It replaces only a backup.
pub async fn back_up(data_folder: &Path, archive: &Path) -> Result<usize> {
    let database = data_folder.join(DATABASE);
    if !database.try_exists().at(&database)? && !swap::is_decided(data_folder) {
        return Err(Error::NoDatabase(data_folder.to_owned()));
    }
    let _lock = FolderLock::shared(data_folder)?;
    let turn = folder::wait_for_turn_to_open(data_folder).await?;
    finish_restore(data_folder)?;
    damage::check(&database).await.map_err(|error| damage::diagnose(&database, error))?;
    drop(turn);

    // The draft is made beside the archive, because a rename does not cross file systems.
    let destination = destination_folder(data_folder, archive)?;
    let (data_folder, archive) = (data_folder.to_owned(), archive.to_owned());
    let archive = off_thread(move || check_replaceable(&archive).map(|()| archive)).await?;
    let mut naming = tempfile::Builder::new();
    let scratch = folder::new_private_scratch(&destination, naming.prefix(".rejoin-backup-"))?;
    let snapshot = scratch.path().join(DATABASE);
    sqlite::snapshot(&database, &snapshot).await.map_err(|error| {
        damage::obstacle(&destination).unwrap_or_else(|| damage::diagnose(&database, error))
    })?;

    off_thread(move || {
        let draft = scratch.path().join("draft");
        let count = pack::pack(&snapshot, &data_folder, &draft)?;
        fs::rename(&draft, &archive).at(&archive)?;
        sync_folder(&destination)?;
        Ok(count)
    })
    .await
}

/// Fills a data folder that no server is using from `archive`, once all of that has proved sound.
/// Data that is there already is refused, or with `replace` moved to a folder beside the new.
pub async fn restore(archive: &Path, data_folder: &Path, replace: bool) -> Result<Restored> {
    let source = fs::File::open(archive).at(archive)?;
    let _lock = FolderLock::exclusive(data_folder)?;
    finish_restore(data_folder)?;
    if !replace && swap::holds_data(data_folder) {
        return Err(Error::Occupied(data_folder.to_owned()));
    }

    let staging = swap::Staging::create(data_folder)?;
    let (database, folder) = (staging.database(), staging.demos());
    let demos = off_thread(move || unpack::unpack(&source, &database, &folder)).await?;
    check_database(&staging.database()).await?;
    Ok(Restored { demos, moved_aside: off_thread(|| staging.commit()).await? })
}

fn check_replaceable(archive: &Path) -> Result<()> {
    let is_backup = |file| entries::survey(&file).is_ok();
    let is_free = archive.symlink_metadata().is_err();
    if is_free || (archive.is_file() && is_backup(fs::File::open(archive).at(archive)?)) {
        return Ok(());
    }
    Err(Error::NotABackup(archive.to_owned()))
}

/// Returns the folder that `archive` is in, unless writing it would harm the data.
fn destination_folder(data_folder: &Path, archive: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(archive).at(archive)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    let folder = folder.canonicalize().at(folder)?;
    let target = folder.join(absolute.file_name().unwrap_or_default());
    let data_folder = data_folder.canonicalize().at(data_folder)?;
    if swap::data_entries().any(|name| target.starts_with(data_folder.join(name))) {
        return Err(Error::ArchiveAmongData(archive.to_owned()));
    }
    Ok(folder)
}

async fn check_database(file: &Path) -> Result<()> {
    let found = match sqlite::schema_version(file).await {
        Ok(0) | Err(Error::NotOurs(_)) => {
            return Err(Error::BadArchive(format!("its {DATABASE} is not rejoin's")));
        }
        Ok(_) => damage::find(file).await,
        Err(error) => Err(error),
    };
    let damaged = |cause| Err(Error::BadArchive(format!("its {DATABASE} is damaged: {cause}")));
    match found {
        Ok(None) => Ok(()),
        Ok(Some(cause)) => damaged(cause),
        Err(Error::Database(cause)) => damaged(reason(&cause)),
        Err(error) => Err(error),
    }
}
