//! Where a node notes its id, so that after a crash it can end its own lease.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::net::IpAddr;
use std::path::Path;

const MAX_BYTES: u64 = 8192;

/// Holding its lock proves that the process which wrote it has ended.
pub(crate) struct IdFile {
    file: File,
    /// This follows the id in the file, since a copy in another folder or on another machine proves nothing.
    place: String,
}

impl IdFile {
    /// Locks the file, and also returns the earlier id, which is empty if there is none.
    pub fn open(path: &Path, address: IpAddr) -> io::Result<(Self, String)> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock()?;
        let place = format!(" {address} {}\n", path.canonicalize()?.display());
        let mut text = Vec::new();
        (&file).take(MAX_BYTES).read_to_end(&mut text)?;
        let id = String::from_utf8_lossy(text.strip_suffix(place.as_bytes()).unwrap_or_default());
        Ok((Self { file, place }, id.into_owned()))
    }

    pub fn write(&mut self, id: &str) -> io::Result<()> {
        self.file.rewind()?;
        self.file.set_len(0)?;
        write!(self.file, "{id}{}", self.place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_holds_only_in_its_own_folder_on_its_own_machine() {
        let folder = tempfile::tempdir().unwrap();
        let [own, copy] = ["own", "copy"].map(|name| folder.path().join(name));
        let id = |path, machine| IdFile::open(path, [10, 0, 0, machine].into()).unwrap().1;
        IdFile::open(&own, [10, 0, 0, 1].into()).unwrap().0.write("abc").unwrap();
        std::fs::copy(&own, &copy).unwrap();

        assert_eq!([id(&own, 1), id(&own, 2), id(&copy, 1)], ["abc", "", ""]);
    }
}
