//! Streams on a real descriptor, which libstdc++ and `fileno` need.

use std::ffi::c_int;
use std::fs::File;
use std::io::{Error, Result, Seek, SeekFrom, Write};
use std::path::Path;

use libc::FILE;

use super::open::{Access, Mode};

/// A file of the store's, which is there already.
pub fn open(location: &Path, mode: Mode) -> Result<*mut FILE> {
    let appends = mode.access == Access::Append;
    let mut options = File::options();
    options.read(mode.reads()).write(true).append(appends);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW);
    let mut file = options.open(location)?;
    if appends && !mode.reads() {
        file.seek(SeekFrom::End(0))?;
    }
    stream(file, mode)
}

/// A private copy that has no name, and goes when it is closed.
pub fn snapshot(bytes: &[u8], mode: Mode) -> Result<*mut FILE> {
    let mut file = nameless()?;
    file.write_all(bytes)?;
    file.rewind()?;
    stream(file, mode)
}

#[cfg(target_os = "linux")]
fn nameless() -> Result<File> {
    // SAFETY: the name ends in NUL, and a new descriptor has no other owner.
    match unsafe { libc::memfd_create(c"rejoin".as_ptr(), libc::MFD_CLOEXEC) } {
        -1 => Err(Error::last_os_error()),
        descriptor => Ok(unsafe { std::os::fd::FromRawFd::from_raw_fd(descriptor) }),
    }
}

#[cfg(not(target_os = "linux"))]
fn nameless() -> Result<File> {
    tempfile::tempfile()
}

/// Not by `fopen`, which the linker may have wrapped.
fn stream(file: File, mode: Mode) -> Result<*mut FILE> {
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
