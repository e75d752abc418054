//! `fopen`.

use std::ffi::{CStr, c_char};
use std::io::{ErrorKind, Result};
use std::ptr::null_mut;

use libc::FILE;
use port_files::Files;

use super::failure::{invalid, on_path};
use super::with;
use crate::boundary::bytes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Append,
}

#[derive(Debug, Clone, Copy)]
pub struct Mode {
    pub access: Access,
    update: bool,
    binary: bool,
    exclusive: bool,
}

impl Mode {
    /// Other letters are hints to one C library or another.
    fn parse(mode: &[u8]) -> Option<Self> {
        let (first, letters) = mode.split(|&letter| letter == b',').next()?.split_first()?;
        let access = match first {
            b'r' => Access::Read,
            b'w' => Access::Write,
            b'a' => Access::Append,
            _ => return None,
        };
        let has = |letter| letters.contains(&letter);
        Some(Self { access, update: has(b'+'), binary: has(b'b'), exclusive: has(b'x') })
    }

    pub fn reads(self) -> bool {
        self.update || self.access == Access::Read
    }

    pub fn writes(self) -> bool {
        self.update || self.access != Access::Read
    }

    /// Always binary, since line ends have been seen to by then.
    pub fn letters(self) -> &'static CStr {
        let [plain, updating] = match self.access {
            Access::Read => [c"rb", c"r+b"],
            Access::Write => [c"wb", c"w+b"],
            Access::Append => [c"ab", c"a+b"],
        };
        if self.update { updating } else { plain }
    }

    /// Turns CR LF into LF if this mode reads text, and says whether there was any.
    fn convert(self, bytes: &mut Vec<u8>) -> bool {
        let before = bytes.len();
        if self.reads() && !self.binary {
            let kept = (0..before).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            *bytes = kept.map(|at| bytes[at]).collect();
        }
        bytes.len() != before
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_fopen(path: *const c_char, mode: *const c_char) -> *mut FILE {
    // SAFETY: the crate's contract.
    unsafe {
        on_path("open", path, null_mut(), |path| {
            open(
                path?,
                bytes(mode)
                    .and_then(Mode::parse)
                    .ok_or_else(|| invalid("the mode is not one of fopen's"))?,
            )
        })
    }
}

/// No stream is made while the files are locked: the C library flushes with its own lock held.
fn open(path: &str, mode: Mode) -> Result<*mut FILE> {
    if !mode.writes() {
        let mut bytes = with(|files| files.read(path))?;
        mode.convert(&mut bytes);
        #[cfg(not(target_os = "wasi"))]
        return super::descriptor::snapshot(&bytes, mode);
        #[cfg(target_os = "wasi")]
        return super::cookie::open(path, bytes, mode);
    }
    with(|files| prepare(files, path, mode))?;
    #[cfg(not(target_os = "wasi"))]
    if let Some(location) = with(|files| files.location(path))? {
        return super::descriptor::open(&location, mode);
    }
    #[cfg(any(target_os = "linux", target_os = "wasi"))]
    return super::cookie::open(path, with(|files| files.read(path))?, mode);
    #[cfg(not(any(target_os = "linux", target_os = "wasi")))]
    Err(std::io::Error::new(
        ErrorKind::Unsupported,
        "on this system, fopen writes only to a store that is a folder",
    ))
}

/// Leaves in the store what the stream starts with. A shipped file is copied there.
fn prepare(files: &mut Files, path: &str, mode: Mode) -> Result<()> {
    if mode.exclusive && files.stat(path).is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    if mode.access == Access::Write {
        return files.write(path, &[]);
    }
    let on_disk = files.location(path)?.is_some();
    // A log is reopened for every line, and must not be read each time.
    if on_disk && (mode.binary || !mode.reads()) {
        return Ok(());
    }
    let mut bytes = match files.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound && mode.access == Access::Append => {
            Vec::new()
        }
        bytes => bytes?,
    };
    if mode.convert(&mut bytes) || !on_disk { files.write(path, &bytes) } else { Ok(()) }
}
