//! Reading an archive that may be damaged, or not one of ours at all, in bounded memory.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use flate2::read::GzDecoder;

use super::SETUP;
use super::swap::is_housekeeping;
use crate::folder::{DATABASE, DEMOS};
use crate::{Error, KEY_FILE, Result};

/// The most entries that an archive may have.
const MAX_FILES: usize = 1_000_000;
/// The most that an archive may unpack to.
const MAX_UNPACKED_BYTES: u64 = 1 << 40;
/// Bounds one entry's long name, pax records and map of holes, which `tar` holds in memory.
const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_PADDING_BYTES: u64 = 16 << 20;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// What a file of a backup is.
#[derive(PartialEq)]
pub(super) enum Part {
    Database,
    Keys,
    /// This has its name within `demos/`.
    Demo(PathBuf),
    /// This has its name within `setup/`.
    Setup(PathBuf),
}

/// A file of a backup.
pub(super) struct Entry<'a> {
    pub part: Part,
    pub modified: Option<SystemTime>,
    pub content: &'a mut dyn Read,
}

/// Checks that this is a backup, and writes nothing.
pub(super) fn survey(archive: &File) -> Result<()> {
    for_each(archive, |entry| {
        let mut start = Vec::new();
        entry
            .content
            .take(SQLITE_MAGIC.len() as u64)
            .read_to_end(&mut start)
            .map_err(unreadable)?;
        if entry.part == Part::Database && start != SQLITE_MAGIC {
            return Err(Error::BadArchive(format!("its {DATABASE} is not rejoin's")));
        }
        Ok(())
    })
}

pub(super) fn for_each(archive: &File, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let ration = Cell::new(MAX_HEADER_BYTES);
    let mut archive =
        tar::Archive::new(Rationed { source: GzDecoder::new(archive), left: &ration });
    let (mut has_database, mut bytes) = (false, 0_u64);
    for (index, entry) in archive.entries().map_err(unreadable)?.enumerate() {
        let mut entry = entry.map_err(unreadable)?;
        bytes = bytes.saturating_add(entry.size());
        if index >= MAX_FILES || bytes > MAX_UNPACKED_BYTES {
            return Err(Error::BadArchive("it holds over a million files or 1 TiB".into()));
        }
        if !entry.header().entry_type().is_dir() {
            let part = part_of(&mut entry)?;
            has_database |= part == Part::Database;
            let seconds = entry.header().mtime().map_err(unreadable)?;
            let modified = UNIX_EPOCH.checked_add(Duration::from_secs(seconds));
            ration.set(u64::MAX);
            visit(Entry { part, modified, content: &mut entry })?;
            io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        }
        ration.set(MAX_HEADER_BYTES);
    }
    // The checksum of it all comes after the last entry.
    ration.set(MAX_PADDING_BYTES);
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(unreadable)?;
    if has_database { Ok(()) } else { Err(Error::BadArchive(format!("it holds no {DATABASE}"))) }
}

/// Refuses whatever is not a plain file that belongs in a backup.
fn part_of(entry: &mut tar::Entry<'_, impl Read>) -> Result<Part> {
    let mut records = entry.pax_extensions().map_err(unreadable)?.into_iter().flatten().flatten();
    let has_holes = records.any(|record| record.key_bytes().starts_with(b"GNU.sparse."));
    let is_plain = entry.header().entry_type().is_file() && !has_holes;

    let name = entry.path().map_err(unreadable)?;
    let parts: Vec<_> = name.components().filter(|part| *part != Component::CurDir).collect();
    if cfg!(windows) && parts.iter().any(means_more_on_windows) {
        return Err(Error::BadArchive(format!("{} is no file name on Windows", quoted(&name))));
    }
    let is_name = |part: &_| matches!(part, Component::Normal(name) if !is_housekeeping(name));
    match parts.split_first().filter(|_| is_plain) {
        Some((file, [])) if file.as_os_str() == DATABASE => Ok(Part::Database),
        Some((file, [])) if file.as_os_str() == KEY_FILE => Ok(Part::Keys),
        Some((folder, rest @ [_, ..]))
            if folder.as_os_str() == DEMOS && rest.iter().all(is_name) =>
        {
            Ok(Part::Demo(rest.iter().collect()))
        }
        Some((folder, rest @ [_, ..]))
            if folder.as_os_str() == SETUP && rest.iter().all(is_name) =>
        {
            Ok(Part::Setup(rest.iter().collect()))
        }
        _ => Err(Error::BadArchive(format!("{} does not belong in one", quoted(&name)))),
    }
}

/// Windows takes a colon for a drive or a hidden stream, drops a last dot or space, and has devices
/// such as `nul` in every folder. Its versions differ on the devices, so this asks it.
fn means_more_on_windows(part: &Component) -> bool {
    let Component::Normal(name) = *part else { return false };
    name.as_encoded_bytes().contains(&b':')
        || !std::path::absolute(name).is_ok_and(|path| path.file_name() == Some(name))
}

/// Makes a name safe and short enough for a terminal.
pub(super) fn quoted(name: &Path) -> String {
    format!("{:?}", name.to_string_lossy().chars().take(200).collect::<String>())
}

pub(super) fn unreadable(cause: io::Error) -> Error {
    Error::BadArchive(format!(
        "it is damaged or not a .tar.gz ({})",
        cause.to_string().escape_debug()
    ))
}

/// A reader that fails once it has given as much as is `left`.
struct Rationed<'a, R> {
    source: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.left.get();
        if left == 0 {
            return Err(io::Error::other("a name, a header or the padding is too long"));
        }
        let length = self.source.by_ref().take(left).read(buffer)?;
        self.left.set(left - length as u64);
        Ok(length)
    }
}
