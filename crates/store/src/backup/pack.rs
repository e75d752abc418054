//! Writing an archive while the server records and deletes demos.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::swap::is_housekeeping;
use crate::error::AtPath;
use crate::folder::{DATABASE, DEMOS, private_file};
use crate::{KEY_FILE, Result};

type Archive = tar::Builder<GzEncoder<File>>;

/// Writes the archive `output`, and returns the number of demos.
pub(super) fn pack(database: &Path, data_folder: &Path, output: &Path) -> Result<usize> {
    let file = private_file().create_new(true).open(output).at(output)?;
    let mut archive = Archive::new(GzEncoder::new(file, Compression::fast()));
    append(&mut archive, File::open(database).at(database)?, Path::new(DATABASE)).at(output)?;
    let (keys, demos, mut count) = (data_folder.join(KEY_FILE), data_folder.join(DEMOS), 0);
    if let Some(file) = unless_gone(File::open(&keys)).at(&keys)? {
        append(&mut archive, file, Path::new(KEY_FILE)).at(output)?;
    }
    for name in files_under(&demos)? {
        let path = demos.join(&name);
        if let Some(demo) = unless_gone(File::open(&path)).at(&path)? {
            append(&mut archive, demo, &Path::new(DEMOS).join(name)).at(output)?;
            count += 1;
        }
    }
    archive.into_inner().and_then(GzEncoder::finish).and_then(|file| file.sync_all()).at(output)?;
    Ok(count)
}

/// Lists the plain files at any depth, relative to `root`. Links are not followed.
fn files_under(root: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let path = root.join(&folder);
        for entry in unless_gone(fs::read_dir(&path)).at(&path)?.into_iter().flatten() {
            let entry = entry.at(&path)?;
            match unless_gone(entry.file_type()).at(&path)? {
                _ if is_housekeeping(&entry.file_name()) => {}
                Some(kind) if kind.is_dir() => folders.push(folder.join(entry.file_name())),
                Some(kind) if kind.is_file() => files.push(folder.join(entry.file_name())),
                _ => {}
            }
        }
    }
    files.sort();
    Ok(files)
}

fn append(archive: &mut Archive, file: File, name: &Path) -> io::Result<()> {
    let metadata = file.metadata()?;
    let mut header = tar::Header::new_gnu();
    header.set_metadata(&metadata);
    header.set_mode(0o600);
    // The header has promised a length, which holds whether the file now grows or shrinks.
    archive.append_data(&mut header, name, file.chain(io::repeat(0)).take(metadata.len()))
}

fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
