//! Exchanging a data folder's contents, all or nothing.
//!
//! The folder itself cannot be renamed, as it is often a mount point. So the new data is unpacked
//! inside it, and one rename of that subfolder decides the matter: before it nothing has changed,
//! and after it whoever comes next completes the exchange. If a step is refused, the steps before
//! it are taken back.
//!
//! A `demos/` that is a mount point or a link stays where it is too. The new demos are unpacked
//! inside it, and the old ones are copied out before the decision.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::SETUP;
use crate::error::AtPath;
use crate::folder::{
    DATABASE, DEMOS, create_private_folder, private_file, remove_folder, rename, sync_folder,
};
use crate::{KEY_FILE, Result};

const UNPACKING: &str = ".restore-unpacking";
const DECIDED: &str = ".restore-decided";
/// The old data collects in this folder inside [`DECIDED`].
const REPLACED: &str = "replaced";
/// Inside a `demos/` that stays, the originals of the copied demos wait here to be deleted.
const COPIED: &str = ".restore-copied";

/// What a backup holds, each with what it displaces. An old log would corrupt a new database.
const EXCHANGES: [(&str, &[&str]); 4] = [
    (DEMOS, &[DEMOS]),
    (SETUP, &[SETUP]),
    (KEY_FILE, &[KEY_FILE]),
    (DATABASE, &["rejoin.db-wal", "rejoin.db-shm", "rejoin.db-journal", DATABASE]),
];

pub(super) fn data_entries() -> impl Iterator<Item = &'static str> {
    EXCHANGES.into_iter().flat_map(|(_, displaced)| displaced).copied()
}

pub(super) fn holds_data(data_folder: &Path) -> bool {
    data_entries().any(|name| is_data(&data_folder.join(name)))
}

pub(super) fn is_decided(data_folder: &Path) -> bool {
    data_folder.join(DECIDED).exists()
}

/// Whether this is something that a restore or the file system keeps among the demos.
pub(super) fn is_housekeeping(name: &OsStr) -> bool {
    [UNPACKING, DECIDED, COPIED, "lost+found"].iter().any(|ours| name == *ours)
}

fn is_data(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !names_in(path).is_ok_and(|names| names.is_empty())
}

fn names_in(folder: &Path) -> Result<Vec<OsString>> {
    let names = fs::read_dir(folder).at(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>().at(folder)?;
    names.retain(|name| !is_housekeeping(name));
    Ok(names)
}

/// Where an archive is unpacked and checked. Dropping it leaves no trace.
pub(super) struct Staging {
    data_folder: PathBuf,
    demos_stay: bool,
}

impl Staging {
    pub(super) fn create(data_folder: &Path) -> Result<Self> {
        clear_scratch(data_folder)?;
        let mut staging = Self { data_folder: data_folder.to_owned(), demos_stay: false };
        let (beside, demos) = (staging.demos(), data_folder.join(DEMOS));
        create_private_folder(&beside)?;
        if demos.is_dir() {
            // Only a rename finds out a bind mount, whose device may be the same as ours.
            let trial = fs::rename(&beside, demos.join(UNPACKING));
            staging.demos_stay = demos.is_symlink()
                || trial.is_err_and(|error| error.kind() == ErrorKind::CrossesDevices);
            [beside, demos.join(UNPACKING)].iter().try_for_each(|trial| remove_folder(trial))?;
            create_private_folder(&staging.demos())?;
        }
        Ok(staging)
    }

    pub(super) fn database(&self) -> PathBuf {
        self.data_folder.join(UNPACKING).join(DATABASE)
    }

    pub(super) fn demos(&self) -> PathBuf {
        match self.demos_stay {
            true => self.data_folder.join(DEMOS).join(UNPACKING),
            false => self.data_folder.join(UNPACKING).join(DEMOS),
        }
    }

    /// Puts the new data in place, and returns where the old data went, if there was any.
    pub(super) fn commit(self) -> Result<Option<PathBuf>> {
        let (unpacking, demos) = (self.data_folder.join(UNPACKING), self.data_folder.join(DEMOS));
        if self.demos_stay && is_data(&demos) {
            copy_folder(&demos, &unpacking.join(REPLACED).join(DEMOS))?;
            sync_folder(&unpacking.join(REPLACED))?;
        }
        rename(&unpacking, &self.data_folder.join(DECIDED))?;
        carry_out(&self.data_folder)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if !is_decided(&self.data_folder) {
            // The next restore clears what cannot be removed now.
            let _ = clear_scratch(&self.data_folder);
        }
    }
}

fn clear_scratch(data_folder: &Path) -> Result<()> {
    remove_folder(&data_folder.join(UNPACKING))?;
    let demos = data_folder.join(DEMOS);
    [UNPACKING, DECIDED, COPIED].iter().try_for_each(|name| remove_folder(&demos.join(name)))
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    create_private_folder(to)?;
    for name in names_in(from)? {
        let (from, to) = (from.join(&name), to.join(&name));
        let about = from.symlink_metadata().at(&from)?;
        if about.is_dir() {
            copy_folder(&from, &to)?;
        } else if about.is_file() {
            let mut copy = private_file().create_new(true).open(&to).at(&to)?;
            io::copy(&mut File::open(&from).at(&from)?, &mut copy).at(&to)?;
            about.modified().and_then(|age| copy.set_modified(age)).at(&to)?;
            copy.sync_all().at(&to)?;
        } else {
            let why = "only files and folders can be copied aside; move this away first";
            return Err(io::Error::other(why)).at(&from);
        }
    }
    sync_folder(to)
}

/// Completes a restore that was interrupted after its decision, or calls it off.
pub(crate) fn finish_restore(data_folder: &Path) -> Result<()> {
    if !is_decided(data_folder) {
        return Ok(());
    }
    match carry_out(data_folder) {
        Err(error) if is_decided(data_folder) => Err(error),
        _ => Ok(()),
    }
}

/// Makes the exchange that was decided, and returns where the old data went. After an error the
/// decision stands only if data has moved.
fn carry_out(data_folder: &Path) -> Result<Option<PathBuf>> {
    let (decided, replaced) = (data_folder.join(DECIDED), data_folder.join(DECIDED).join(REPLACED));
    let mut moves = Moves::default();
    if let Err(error) = exchange(data_folder, &mut moves) {
        moves.take_back()?;
        if is_untouched(data_folder) {
            rename(&decided, &data_folder.join(UNPACKING))?;
            clear_scratch(data_folder)?;
        }
        return Err(error);
    }
    let moved_aside = (1_u64..)
        .map(|number| data_folder.join(format!("before-restore-{number}")))
        .find(|path| !path.exists())
        .filter(|_| replaced.exists());
    if let Some(path) = &moved_aside {
        rename(&replaced, path)?;
    }
    // The data is in place, and the next restore clears what cannot be removed now.
    let _ = clear_scratch(data_folder);
    fs::remove_dir(&decided).at(&decided)?;
    Ok(moved_aside)
}

/// Whether the exchange has yet to take its first step, which concerns the demos.
fn is_untouched(data_folder: &Path) -> bool {
    let (decided, demos) = (data_folder.join(DECIDED), data_folder.join(DEMOS));
    match demos.join(UNPACKING).exists() {
        true => !is_data(&demos.join(COPIED)),
        false => decided.join(DEMOS).exists() && !decided.join(REPLACED).join(DEMOS).exists(),
    }
}

/// Goes on from wherever the exchange had got to.
fn exchange(data_folder: &Path, moves: &mut Moves) -> Result<()> {
    let (decided, demos) = (data_folder.join(DECIDED), data_folder.join(DEMOS));
    if demos.join(UNPACKING).exists() {
        moves.empty(&demos, &demos.join(COPIED))?;
        moves.make(demos.join(UNPACKING), demos.join(DECIDED))?;
    }
    if demos.join(DECIDED).exists() {
        moves.empty(&demos.join(DECIDED), &demos)?;
    }
    let replaced = decided.join(REPLACED);
    for (new, displaced) in EXCHANGES {
        if !decided.join(new).exists() {
            continue;
        }
        for name in displaced {
            let old = data_folder.join(name);
            if old.is_symlink() || fs::remove_dir(&old).is_err() && old.exists() {
                create_private_folder(&replaced)?;
                moves.make(old, replaced.join(name))?;
            }
        }
        moves.make(decided.join(new), data_folder.join(new))?;
    }
    Ok(())
}

/// Renames that can be taken back.
#[derive(Default)]
struct Moves(Vec<(PathBuf, PathBuf)>);

impl Moves {
    fn make(&mut self, from: PathBuf, to: PathBuf) -> Result<()> {
        rename(&from, &to)?;
        self.0.push((from, to));
        Ok(())
    }

    fn empty(&mut self, folder: &Path, into: &Path) -> Result<()> {
        create_private_folder(into)?;
        names_in(folder)?.iter().try_for_each(|name| self.make(folder.join(name), into.join(name)))
    }

    fn take_back(self) -> Result<()> {
        self.0.iter().rev().try_for_each(|(from, to)| rename(to, from))
    }
}
