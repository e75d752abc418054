//! What opening a file does to it, whichever call asks, and `fopen`.

use std::ffi::{CStr, c_char};
use std::io::{ErrorKind, Result};
use std::ptr::null_mut;

use c_boundary::bytes;
use libc::FILE;
use port_files::Files;

use super::failure::{invalid, on_path};
use super::with;

#[derive(Debug, Clone, Copy)]
pub struct Mode {
    pub reads: bool,
    pub writes: bool,
    pub appends: bool,
    creates: bool,
    truncates: bool,
    exclusive: bool,
    binary: bool,
}

impl Mode {
    /// Reads the mode of an `fopen`. Letters other than those of C are hints to one C library or
    /// another.
    ///
    /// # Safety
    /// `letters` is null or ends in NUL.
    pub unsafe fn of_letters(letters: *const c_char) -> Result<Self> {
        // SAFETY: the caller upholds the contract above.
        let letters = unsafe { bytes(letters) }.and_then(|it| it.split(|&it| it == b',').next());
        let Some([first @ (b'r' | b'w' | b'a'), rest @ ..]) = letters else {
            return Err(invalid("the mode is not one of fopen's"));
        };
        let has = |letter| rest.contains(&letter);
        Ok(Self {
            reads: *first == b'r' || has(b'+'),
            writes: *first != b'r' || has(b'+'),
            appends: *first == b'a',
            creates: *first != b'r',
            truncates: *first == b'w',
            exclusive: *first != b'r' && has(b'x'),
            binary: has(b'b'),
        })
    }

    #[cfg(not(target_os = "wasi"))]
    pub fn of_flags(flags: std::ffi::c_int) -> Self {
        let has = |flag| flags & flag != 0;
        let writes = has(libc::O_WRONLY | libc::O_RDWR);
        Self {
            reads: !has(libc::O_WRONLY),
            writes,
            appends: writes && has(libc::O_APPEND),
            creates: has(libc::O_CREAT),
            truncates: writes && has(libc::O_TRUNC),
            exclusive: has(libc::O_CREAT) && has(libc::O_EXCL),
            #[cfg(windows)]
            binary: has(libc::O_BINARY),
            #[cfg(not(windows))]
            binary: true,
        }
    }

    pub fn changes(self) -> bool {
        self.writes || self.creates
    }

    /// Returns the `fopen` mode for a file that has been prepared. It is always binary, since line
    /// ends have been seen to by then.
    pub fn letters(self) -> &'static CStr {
        match (self.reads, self.writes, self.appends) {
            (_, false, _) => c"rb",
            (false, true, false) => c"wb",
            (true, true, false) => c"r+b",
            (false, true, true) => c"ab",
            (true, true, true) => c"a+b",
        }
    }

    /// Returns the options for a file that has been prepared.
    #[cfg(not(target_os = "wasi"))]
    pub fn options(self) -> std::fs::OpenOptions {
        let mut options = std::fs::File::options();
        options.read(self.reads).write(self.writes).append(self.appends);
        options
    }

    /// Turns CR LF into LF if this mode reads text, and says whether there was any.
    fn convert(self, bytes: &mut Vec<u8>) -> bool {
        let before = bytes.len();
        if self.reads && !self.binary {
            let kept = (0..before).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            *bytes = kept.map(|at| bytes[at]).collect();
        }
        bytes.len() != before
    }
}

/// Where an opened file's bytes are.
pub enum Source {
    /// It is only read, as it was when it was opened.
    Copy(Vec<u8>),
    Machine(#[cfg_attr(target_os = "wasi", expect(dead_code))] std::path::PathBuf),
    /// They are in a store that takes only whole values.
    Store,
}

/// Finds where a file's bytes are. No stream is made while the files are locked: the C library
/// flushes with its own lock held.
pub fn source(path: &str, mode: Mode) -> Result<Source> {
    with(|files| {
        if mode.changes() {
            prepare(files, path, mode)?;
        }
        if mode.writes {
            return Ok(files.materialize(path)?.map_or(Source::Store, Source::Machine));
        }
        let mut bytes = files.read(path)?;
        mode.convert(&mut bytes);
        Ok(Source::Copy(bytes))
    })
}

/// Leaves in the store what the file starts with. A shipped file is copied there.
fn prepare(files: &mut Files, path: &str, mode: Mode) -> Result<()> {
    match files.stat(path) {
        Ok(_) if mode.exclusive => return Err(ErrorKind::AlreadyExists.into()),
        Ok(_) if !mode.writes => return Ok(()),
        Ok(_) if !mode.truncates => {}
        Err(error) if error.kind() != ErrorKind::NotFound || !mode.creates => return Err(error),
        _ => return files.write(path, &[]),
    }
    let is_written = files.is_written(path);
    // A log is reopened for every line, and must not be read each time.
    if is_written && (mode.binary || !mode.reads) {
        return Ok(());
    }
    let mut bytes = files.read(path)?;
    if mode.convert(&mut bytes) || !is_written { files.write(path, &bytes) } else { Ok(()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_fopen(path: *const c_char, letters: *const c_char) -> *mut FILE {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { on_path("open", path, null_mut(), |path| stream(path?, Mode::of_letters(letters)?)) }
}

#[cfg(not(target_os = "wasi"))]
fn stream(path: &str, mode: Mode) -> Result<*mut FILE> {
    match super::descriptor::open(path, mode)? {
        #[cfg(target_os = "linux")]
        None => super::cookie::open(path, with(|files| files.read(path))?, mode),
        file => super::descriptor::stream(super::descriptor::required(file)?, mode),
    }
}

#[cfg(target_os = "wasi")]
fn stream(path: &str, mode: Mode) -> Result<*mut FILE> {
    let bytes = match source(path, mode)? {
        Source::Copy(bytes) => bytes,
        Source::Machine(_) | Source::Store => with(|files| files.read(path))?,
    };
    super::cookie::open(path, bytes, mode)
}
