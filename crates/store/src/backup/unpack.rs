//! Writing an archive's files to disk.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use super::SETUP;
use super::entries::{self, Entry, Part, quoted, unreadable};
use crate::error::AtPath;
use crate::folder::{create_private_folder, private_file, sync_folder};
use crate::{Error, KEY_FILE, Result};

/// Unpacks to the new file `database`, the key file and `setup/` beside it, and the empty folder
/// `demos`. Returns the number of demos.
pub(super) fn unpack(mut archive: &File, database: &Path, demos: &Path) -> Result<usize> {
    // A first pass refuses a bad archive before it fills the disk. A pipe can be read only once.
    if archive.rewind().is_ok() {
        entries::survey(archive)?;
        archive.rewind().map_err(unreadable)?;
    }
    let (mut count, mut filling) = (0, demos.to_owned());
    entries::for_each(archive, |entry| {
        let path = match &entry.part {
            Part::Database => return extract(entry, database),
            Part::Keys => return extract(entry, &database.with_file_name(KEY_FILE)),
            Part::Setup(name) => database.with_file_name(SETUP).join(name),
            Part::Demo(name) => demos.join(name),
        };
        if let Some(folder) = path.parent().filter(|folder| *folder != filling) {
            create_private_folder(folder)?;
            sync_folder(&std::mem::replace(&mut filling, folder.to_owned()))?;
        }
        count += usize::from(matches!(entry.part, Part::Demo(_)));
        extract(entry, &path)
    })?;
    [&filling, demos].into_iter().chain(database.parent()).try_for_each(sync_folder)?;
    Ok(count)
}

fn extract(entry: Entry, path: &Path) -> Result<()> {
    if path.exists() {
        let name = quoted(path.file_name().unwrap_or_default().as_ref());
        return Err(Error::BadArchive(format!("it holds {name} twice")));
    }
    let mut file = private_file().create_new(true).open(path).at(path)?;
    // `io::copy` would not tell a bad archive from a full disk.
    let mut buffer = vec![0; 64 << 10];
    while let length @ 1.. = entry.content.read(&mut buffer).map_err(unreadable)? {
        file.write_all(&buffer[..length]).at(path)?;
    }
    // A demo keeps its age.
    if let Some(modified) = entry.modified {
        file.set_modified(modified).at(path)?;
    }
    file.sync_all().at(path)
}
