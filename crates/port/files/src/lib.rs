//! A game's read-only [`Assets`], under a writable [`Store`] that shadows them.
//!
//! [`Files`] finds paths as Windows does, with either separator and in any letter case, and no path
//! leads out of the root. A host brings the two layers: folders natively, or a browser's storage.
//!
//! ```
//! use port_files::{Files, Memory};
//!
//! let mut shipped = Memory::default();
//! shipped.insert("main/game.cfg", "volume 255");
//! let mut files = Files::new(Box::new(shipped), Box::new(Memory::default()));
//!
//! files.write(r"Main\Game.CFG", b"volume 60")?;
//! assert_eq!(files.read("./main/game.cfg")?, b"volume 60");
//! assert_eq!(files.find(r"main\*.cfg")?[0].name, "game.cfg");
//! assert!(files.read("../secret").is_err());
//! # Ok::<(), std::io::Error>(())
//! ```

mod advice;
mod files;
#[cfg(any(unix, windows))]
mod folder;
pub mod key;
mod memory;
mod mounts;
mod name;
mod path;

use std::io;
use std::path::PathBuf;

pub use advice::explain;
pub use files::Files;
#[cfg(any(unix, windows))]
pub use folder::{Folder, FolderStore};
pub use memory::Memory;
pub use mounts::{Mounts, is_absolute, plain};
pub use name::matches;
pub use path::{MAX_NAME_BYTES, MAX_PATH_BYTES, ROOT, split_pattern};

/// Files are read and written whole, so they have to fit in memory.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// What is known of a file or a folder without reading it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Metadata {
    /// Whether it is a folder. Otherwise it is an ordinary file: there is no third kind.
    pub is_folder: bool,
    /// The size, which is 0 for a folder.
    pub bytes: u64,
    /// When it was changed, in seconds since 1970, or 0 where no times are kept.
    pub modified: u64,
}

impl Metadata {
    /// A folder that has no time.
    pub const FOLDER: Self = Self { is_folder: true, bytes: 0, modified: 0 };

    /// Describes a file that has no time.
    pub const fn file(bytes: u64) -> Self {
        Self { is_folder: false, bytes, modified: 0 }
    }
}

/// One line of a listing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The name, without its folder. A shipped file keeps its spelling when it is overwritten.
    pub name: String,
    /// The metadata, which is the written file's if one shadows the shipped one.
    pub metadata: Metadata,
}

/// What the game shipped with. Paths are relative, use `/`, and need only match exactly.
pub trait Assets: Send {
    /// Returns the whole file. One that is missing is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Describes a file or a folder, or returns `None` if there is neither.
    fn stat(&self, path: &str) -> Option<Metadata>;

    /// Returns the files and folders directly in `folder`, in any order. The root is `""`.
    fn names(&self, folder: &str) -> Vec<String>;
}

/// What the game has written, under flat [keys](key).
pub trait Store: Send {
    /// Returns the whole value, or `None` for a missing key.
    fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the whole value, or fails and leaves the old one.
    fn set(&mut self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes a value. A missing key is no error.
    fn delete(&mut self, key: &str) -> io::Result<()>;

    /// Moves a value to another key, in place of any that is there.
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.get(from)?.ok_or(io::ErrorKind::NotFound)?;
        self.set(to, &bytes)?;
        self.delete(from)
    }

    /// Returns every key, in any order.
    fn keys(&self) -> io::Result<Vec<String>>;

    /// Describes a value. It is worth replacing if the size is known without reading the value.
    fn metadata(&self, key: &str) -> io::Result<Option<Metadata>> {
        Ok(self.get(key)?.map(|bytes| Metadata::file(bytes.len() as u64)))
    }

    /// Returns the machine's own file for `key`, if the store is a folder.
    fn location(&self, _key: &str) -> Option<PathBuf> {
        None
    }

    /// Gives `key` a [`location`](Store::location), if the store makes them only when asked.
    fn materialize(&mut self, _key: &str) -> io::Result<()> {
        Ok(())
    }
}

fn too_large() -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("a file may hold {} MiB", MAX_FILE_BYTES >> 20),
    )
}
