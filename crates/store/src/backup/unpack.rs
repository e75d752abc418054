//! Reading an archive that may be damaged, or not one of ours at all.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use flate2::read::GzDecoder;

use crate::error::AtPath;
use crate::folder::{DATABASE, DEMOS, create_private_folder, private_file, sync_folder};
use crate::{Error, Result};

/// The most entries that an archive may have.
pub const MAX_FILES: usize = 1_000_000;
/// The most that an archive may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 40;

/// Unpacks into an empty folder and returns the number of demos.
pub(super) fn unpack(archive: File, folder: &Path) -> Result<usize> {
    let mut archive = tar::Archive::new(GzDecoder::new(archive));
    let mut folders = BTreeSet::from([folder.join(DEMOS)]);
    create_private_folder(&folder.join(DEMOS))?;
    let (mut demos, mut bytes) = (0, 0_u64);
    for (index, entry) in archive.entries().map_err(unreadable)?.enumerate() {
        let entry = entry.map_err(unreadable)?;
        bytes = bytes.saturating_add(entry.size());
        if index >= MAX_FILES || bytes > MAX_UNPACKED_BYTES {
            return Err(Error::BadArchive("it holds over a million files or 1 TiB".into()));
        }
        let kind = entry.header().entry_type();
        if kind.is_dir() {
            continue;
        }
        let name = entry.path().map_err(unreadable)?;
        let Some(name) = expected(&name).filter(|_| kind.is_file()) else {
            return Err(Error::BadArchive(format!("{name:?} does not belong in one")));
        };
        demos += usize::from(name.starts_with(DEMOS));
        let path = folder.join(name);
        if let Some(parent) = path.parent() {
            create_private_folder(parent)?;
            folders.insert(parent.to_owned());
        }
        extract(entry, &path)?;
    }
    // The checksum of it all comes after the last entry.
    let mut padding = archive.into_inner().take(MAX_UNPACKED_BYTES);
    io::copy(&mut padding, &mut io::sink()).map_err(unreadable)?;
    folders.iter().try_for_each(|folder| sync_folder(folder))?;
    Ok(demos)
}

/// The name in its plain form, if it is the database's or one inside the demos folder.
fn expected(name: &Path) -> Option<PathBuf> {
    let parts: Vec<_> = name.components().filter(|part| *part != Component::CurDir).collect();
    let belongs = match parts.as_slice() {
        [file] => file.as_os_str() == DATABASE,
        [folder, rest @ ..] => {
            folder.as_os_str() == DEMOS
                && rest.iter().all(|part| matches!(part, Component::Normal(_)))
        }
        [] => false,
    };
    belongs.then(|| parts.iter().collect())
}

fn extract(mut entry: tar::Entry<'_, impl Read>, path: &Path) -> Result<()> {
    let mut file = private_file().create_new(true).open(path).at(path)?;
    // Not `io::copy`, which would not tell a bad archive from a full disk.
    let mut buffer = vec![0; 64 << 10];
    while let length @ 1.. = entry.read(&mut buffer).map_err(unreadable)? {
        file.write_all(&buffer[..length]).at(path)?;
    }
    // A demo keeps its age.
    let seconds = entry.header().mtime().map_err(unreadable)?;
    if let Some(modified) = UNIX_EPOCH.checked_add(Duration::from_secs(seconds)) {
        file.set_modified(modified).at(path)?;
    }
    file.sync_all().at(path)
}

fn unreadable(cause: io::Error) -> Error {
    Error::BadArchive(format!(
        "it is damaged or not a .tar.gz ({})",
        cause.to_string().escape_debug()
    ))
}
