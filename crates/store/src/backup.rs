//! A SQLite installation in one file: a `.tar.gz` of `rejoin.db`, the key of its game passwords,
//! `demos/`, and `setup/` with whatever the program needs to start as it did.

mod entries;
mod pack;
mod swap;
mod unpack;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub(crate) use swap::finish_restore;
use tempfile::TempDir;

use crate::error::{AtPath, reason};
use crate::folder::{self, DATABASE, FolderLock, off_thread, sync_folder};
use crate::sqlite::damage;
use crate::{Error, Result, Store, sqlite};

/// The folder of the [`SetupFile`]s, in an archive and in a restored data folder.
pub const SETUP: &str = "setup";
/// A backup is prepared in a folder whose name starts so. A crash leaves that behind.
pub const SCRATCH_PREFIX: &str = ".rejoin-backup-";

/// A file that the server starts from, such as its configuration or a script.
#[derive(derive_more::Debug)]
pub struct SetupFile {
    /// Its path within [`SETUP`].
    pub name: PathBuf,
    /// Its content, which may be secret.
    #[debug(skip)]
    pub bytes: Vec<u8>,
}

/// What a restore did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restored {
    /// How many files it put in `demos/`.
    pub demos: usize,
    /// Whether it filled [`SETUP`], which a backup of release 0.1.0 does not.
    pub has_setup: bool,
    /// Where the data that was there before has gone.
    pub moved_aside: Option<PathBuf>,
}

/// Saves the data folder, which another process may be using, and returns how many demos it holds.
/// `archive` appears whole or not at all, readable by this user only. It replaces only a backup.
pub async fn back_up(data_folder: &Path, setup: Vec<SetupFile>, archive: &Path) -> Result<usize> {
    let _lock = lock_and_check(data_folder).await?;
    let saved = save(data_folder, setup, archive).await;
    saved.map_err(|error| damage::diagnose(&data_folder.join(DATABASE), error))
}

/// Does the same into a stream. The database is first copied within the data folder.
pub async fn back_up_to(
    data_folder: &Path,
    setup: Vec<SetupFile>,
    output: impl Write + Send + 'static,
) -> Result<usize> {
    let _lock = lock_and_check(data_folder).await?;
    let scratch = snapshot(data_folder, data_folder).await;
    let scratch = scratch.map_err(|error| damage::diagnose(&data_folder.join(DATABASE), error))?;
    let data_folder = data_folder.to_owned();
    off_thread(move || {
        let database = scratch.path().join(DATABASE);
        pack::pack(&database, &data_folder, &setup, output, Path::new("the output"))
    })
    .await
}

impl Store {
    /// Does as [`back_up`] in the process that has the database open, and creates the archive's
    /// folder. It leaves out the checks for damage: they open the file past SQLite's locks, and
    /// closing it then would release this whole process's.
    pub async fn back_up(
        &self,
        data_folder: &Path,
        setup: Vec<SetupFile>,
        archive: &Path,
    ) -> Result<usize> {
        archive.parent().map(folder::create_private_folder).transpose()?;
        save(data_folder, setup, archive).await
    }
}

async fn lock_and_check(data_folder: &Path) -> Result<FolderLock> {
    let database = data_folder.join(DATABASE);
    if !database.try_exists().at(&database)? && !swap::is_decided(data_folder) {
        return Err(Error::NoDatabase(data_folder.to_owned()));
    }
    let lock = FolderLock::shared(data_folder)?;
    let _turn = folder::wait_for_turn_to_open(data_folder).await?;
    finish_restore(data_folder)?;
    damage::check(&database).await.map_err(|error| damage::diagnose(&database, error))?;
    Ok(lock)
}

async fn save(data_folder: &Path, setup: Vec<SetupFile>, archive: &Path) -> Result<usize> {
    // The draft is made beside the archive, because a rename does not cross file systems.
    let destination = destination_folder(data_folder, archive)?;
    let (data_folder, archive) = (data_folder.to_owned(), archive.to_owned());
    let archive = off_thread(move || check_replaceable(&archive).map(|()| archive)).await?;
    let scratch = snapshot(&data_folder, &destination).await?;

    off_thread(move || {
        let [database, draft] = [DATABASE, "draft"].map(|name| scratch.path().join(name));
        let file = folder::private_file().create_new(true).open(&draft).at(&archive)?;
        let count = pack::pack(&database, &data_folder, &setup, &file, &archive)?;
        file.sync_all().and_then(|()| fs::rename(&draft, &archive)).at(&archive)?;
        sync_folder(&destination)?;
        Ok(count)
    })
    .await
}

/// Returns a scratch folder in `place` that holds a copy of the database.
async fn snapshot(data_folder: &Path, place: &Path) -> Result<TempDir> {
    let scratch =
        folder::new_private_scratch(place, tempfile::Builder::new().prefix(SCRATCH_PREFIX))?;
    let copied =
        sqlite::snapshot(&data_folder.join(DATABASE), &scratch.path().join(DATABASE)).await;
    copied.map_err(|error| damage::obstacle(place).unwrap_or(error))?;
    Ok(scratch)
}

/// Fills a data folder that no server is using from `archive`, once all of that has proved sound.
/// Data that is there already is refused, or with `replace` moved to a folder beside the new.
/// The archive may be a pipe.
pub async fn restore(archive: File, data_folder: &Path, replace: bool) -> Result<Restored> {
    let _lock = FolderLock::exclusive(data_folder)?;
    finish_restore(data_folder)?;
    if !replace && swap::holds_data(data_folder) {
        return Err(Error::Occupied(data_folder.to_owned()));
    }

    let staging = swap::Staging::create(data_folder)?;
    let (database, folder) = (staging.database(), staging.demos());
    let demos = off_thread(move || unpack::unpack(&archive, &database, &folder)).await?;
    check_database(&staging.database()).await?;
    let has_setup = staging.database().with_file_name(SETUP).exists();
    Ok(Restored { demos, has_setup, moved_aside: off_thread(|| staging.commit()).await? })
}

fn check_replaceable(archive: &Path) -> Result<()> {
    let is_backup = |file| entries::survey(&file).is_ok();
    let is_free = archive.symlink_metadata().is_err();
    if is_free || (archive.is_file() && is_backup(File::open(archive).at(archive)?)) {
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
