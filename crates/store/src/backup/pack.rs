//! Writing an archive while the server records and deletes demos.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::swap::is_housekeeping;
use super::{SETUP, SetupFile};
use crate::error::AtPath;
use crate::folder::{DATABASE, DEMOS};
use crate::{KEY_FILE, Result};

/// Writes an archive to `sink`, which errors call `output`, and returns the number of demos.
pub(super) fn pack(
    database: &Path,
    data_folder: &Path,
    setup: &[SetupFile],
    sink: impl Write,
    output: &Path,
) -> Result<usize> {
    let mut archive = tar::Builder::new(GzEncoder::new(Sealable(Some(sink)), Compression::fast()));
    let packed = append_all(&mut archive, database, data_folder, setup, output);
    if packed.is_err() {
        archive.get_mut().get_mut().0 = None;
    }
    let finished = archive.into_inner().and_then(GzEncoder::finish).and_then(|mut it| it.flush());
    packed.and_then(|count| finished.at(output).map(|()| count))
}

/// A sink that can be cut off. tar and gzip write their endings even when they are dropped, which
/// would make a stream that lacks files pass for a whole backup.
struct Sealable<W>(Option<W>);

impl<W: Write> Write for Sealable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.flush()
    }
}

fn append_all(
    archive: &mut tar::Builder<impl Write>,
    database: &Path,
    data_folder: &Path,
    setup: &[SetupFile],
    output: &Path,
) -> Result<usize> {
    let database = File::open(database).at(database)?;
    let mut header = header_of(&database).at(output)?;
    append(archive, database, Path::new(DATABASE)).at(output)?;
    for SetupFile { name, bytes } in setup {
        header.set_size(bytes.len() as u64);
        archive
            .append_data(&mut header.clone(), Path::new(SETUP).join(name), &**bytes)
            .at(output)?;
    }
    let (keys, demos, mut count) = (data_folder.join(KEY_FILE), data_folder.join(DEMOS), 0);
    if let Some(file) = unless_gone(File::open(&keys)).at(&keys)? {
        append(archive, file, Path::new(KEY_FILE)).at(output)?;
    }
    for name in files_under(&demos)? {
        let path = demos.join(&name);
        if let Some(demo) = unless_gone(File::open(&path)).at(&path)? {
            append(archive, demo, &Path::new(DEMOS).join(name)).at(output)?;
            count += 1;
        }
    }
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

fn append(archive: &mut tar::Builder<impl Write>, file: File, name: &Path) -> io::Result<()> {
    let mut header = header_of(&file)?;
    // The header has promised a length, which holds whether the file now grows or shrinks.
    let content = file.chain(io::repeat(0)).take(header.size()?);
    archive.append_data(&mut header, name, content)
}

fn header_of(file: &File) -> io::Result<tar::Header> {
    let mut header = tar::Header::new_gnu();
    header.set_metadata(&file.metadata()?);
    header.set_mode(0o600);
    Ok(header)
}

fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
