//! Real descriptors on the game's files: `open`, and what `fopen` and `freopen` are made of.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::io::{Error, ErrorKind, Result, Seek, SeekFrom, Write};
use std::path::Path;
use std::ptr::null_mut;

use libc::FILE;
#[cfg(target_os = "linux")]
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use super::failure::{invalid, on_path};
use super::open::{Mode, Source, source};
use super::unwrapped;

/// Opens a game's file. It returns `None` for a file to be written that is no file of the
/// machine's.
pub fn open(path: &str, mode: Mode) -> Result<Option<File>> {
    #[cfg(unix)]
    if super::machine::lends(path, mode.changes()) {
        return unwrapped(|| mode.options().open(path)).map(Some);
    }
    match source(path, mode)? {
        Source::Copy(bytes) => read_only(&bytes).map(Some),
        Source::Machine(location) => unwrapped(|| in_store(&location, mode)).map(Some),
        Source::Store => Ok(None),
    }
}

pub fn required(file: Option<File>) -> Result<File> {
    let why = "the store has no descriptor to give; set `store` to a folder";
    file.ok_or_else(|| Error::new(ErrorKind::Unsupported, why))
}

fn in_store(location: &Path, mode: Mode) -> Result<File> {
    let options = &mut mode.options();
    #[cfg(target_os = "linux")]
    let is_link = location.starts_with(super::volatile::DESCRIPTORS);
    #[cfg(all(unix, not(target_os = "linux")))]
    let is_link = false;
    #[cfg(unix)]
    if !is_link {
        std::os::unix::fs::OpenOptionsExt::custom_flags(options, libc::O_NOFOLLOW);
    }
    let mut file = options.open(location).map_err(|why| port_files::explain(location, why))?;
    if mode.appends && !mode.reads {
        file.seek(SeekFrom::End(0))?;
    }
    Ok(file)
}

/// Makes a file that has no name, and goes when it is closed.
#[cfg(unix)]
pub fn nameless(bytes: &[u8]) -> Result<File> {
    #[cfg(target_os = "linux")]
    let mut file =
        File::from(memfd_create("rejoin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    #[cfg(not(target_os = "linux"))]
    let mut file = unwrapped(tempfile::tempfile)?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Makes a file that goes when its last handle is closed, and until then can be opened at the path.
#[cfg(windows)]
pub fn temporary(bytes: &[u8]) -> Result<(File, std::path::PathBuf)> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.read(true).write(true).create_new(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let made = tempfile::Builder::new().disable_cleanup(true).make(|path| options.open(path))?;
    let (mut file, location) = made.into_parts();
    file.write_all(bytes)?;
    Ok((file, location.to_path_buf()))
}

#[cfg(windows)]
fn read_only(bytes: &[u8]) -> Result<File> {
    let (_writable, location) = temporary(bytes)?;
    File::open(location)
}

/// Makes a copy that is read-only where the system allows, so that a write to it fails and is not
/// silently lost.
#[cfg(unix)]
fn read_only(bytes: &[u8]) -> Result<File> {
    let copy = nameless(bytes)?;
    #[cfg(target_os = "linux")]
    fcntl_add_seals(&copy, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(copy)
}

/// Makes a C stream of a file. It does not use `fopen`, which the linker may have wrapped.
pub fn stream(file: File, mode: Mode) -> Result<*mut FILE> {
    let descriptor = into_descriptor(file)?;
    // SAFETY: the descriptor is ours, until the stream takes it over.
    unsafe {
        let stream = libc::fdopen(descriptor, mode.letters().as_ptr());
        if stream.is_null() {
            libc::close(descriptor);
            return Err(Error::other("the C library has no stream to spare"));
        }
        Ok(stream)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_open_descriptor(path: *const c_char, flags: c_int) -> c_int {
    let body = |path: Result<&str>| {
        let (path, mode) = (path?, Mode::of_flags(flags));
        #[cfg(unix)]
        if let Some(folder) = super::folders::open(path, mode, flags)? {
            return into_descriptor(folder);
        }
        into_descriptor(required(open(path, mode)?)?)
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { on_path("open", path, -1, body) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_freopen(
    path: *const c_char,
    letters: *const c_char,
    stream: *mut FILE,
) -> *mut FILE {
    let nowhere = if cfg!(windows) { c"NUL" } else { c"/dev/null" };
    // SAFETY: the caller upholds the crate's contract. The descriptor is ours, and the stream gets
    // a copy of it.
    unsafe {
        if stream.is_null() || libc::fileno(stream) < 0 {
            let refuse = |_: Result<&str>| Err(invalid("the stream has no descriptor"));
            return on_path("reopen", path, null_mut(), refuse);
        }
        // Without a path, only the mode changes.
        if path.is_null() && !letters.is_null() {
            return unwrapped(|| libc::freopen(path, letters, stream));
        }
        libc::fflush(stream);
        on_path("reopen", path, null_mut(), |path| {
            let mode = Mode::of_letters(letters)?;
            let descriptor = into_descriptor(required(open(path?, mode)?)?)?;
            let reset = || libc::freopen(nowhere.as_ptr(), mode.letters().as_ptr(), stream);
            let is_done =
                !unwrapped(reset).is_null() && libc::dup2(descriptor, libc::fileno(stream)) >= 0;
            let outcome = if is_done { Ok(stream) } else { Err(Error::last_os_error()) };
            libc::close(descriptor);
            if is_done && mode.appends && !mode.reads {
                libc::fseek(stream, 0, libc::SEEK_END);
            }
            outcome
        })
    }
}

#[cfg(unix)]
fn into_descriptor(file: File) -> Result<c_int> {
    Ok(std::os::fd::IntoRawFd::into_raw_fd(file))
}

#[cfg(windows)]
fn into_descriptor(file: File) -> Result<c_int> {
    use std::os::windows::io::AsRawHandle;
    // SAFETY: the handle is open, and is forgotten here once the C library owns it.
    match unsafe { libc::open_osfhandle(file.as_raw_handle() as libc::intptr_t, 0) } {
        -1 => Err(Error::other("the C library has no descriptor to spare")),
        descriptor => {
            std::mem::forget(file);
            Ok(descriptor)
        }
    }
}
