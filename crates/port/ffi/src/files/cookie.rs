//! Streams on memory, for where there is no file to give a descriptor.

use std::ffi::{c_char, c_int, c_void};
use std::io::{Cursor, Error, ErrorKind, Read, Result, Seek, SeekFrom, Write};
use std::slice;

use c_boundary::guard;
use libc::FILE;
use port_files::MAX_FILE_BYTES;

use super::failure::{complain, invalid};
use super::open::Mode;
use super::with;

/// A store takes only whole values, so a file larger than this is saved at `fclose` alone.
const SAVED_AT_FLUSH_BYTES: usize = 1 << 20;

/// A full buffer looks just like a flush, so it had better be rare.
const BUFFER_BYTES: usize = 64 << 10;

#[repr(C)]
struct Callbacks {
    read: unsafe extern "C" fn(*mut c_void, *mut c_char, usize) -> isize,
    write: unsafe extern "C" fn(*mut c_void, *const c_char, usize) -> isize,
    seek: unsafe extern "C" fn(*mut c_void, *mut i64, c_int) -> c_int,
    close: unsafe extern "C" fn(*mut c_void) -> c_int,
}

unsafe extern "C" {
    fn fopencookie(cookie: *mut c_void, mode: *const c_char, callbacks: Callbacks) -> *mut FILE;
    fn setvbuf(stream: *mut FILE, buffer: *mut c_char, mode: c_int, size: usize) -> c_int;
}

struct Cookie {
    path: String,
    contents: Cursor<Vec<u8>>,
    appends: bool,
    unsaved: bool,
    /// The buffer that is lent to the stream.
    buffer: Vec<u8>,
}

pub fn open(path: &str, bytes: Vec<u8>, mode: Mode) -> Result<*mut FILE> {
    const FULLY_BUFFERED: c_int = 0;
    let start = if mode.reads { 0 } else { bytes.len() as u64 };
    let mut contents = Cursor::new(bytes);
    contents.set_position(start);
    let (appends, buffer) = (mode.appends, vec![0; BUFFER_BYTES]);
    let cookie = Box::into_raw(Box::new(Cookie {
        path: path.to_owned(),
        contents,
        appends,
        unsaved: false,
        buffer,
    }));
    // SAFETY: the cookie and its buffer live until `close`, or are freed here if there is no stream.
    unsafe {
        let stream = fopencookie(
            cookie.cast(),
            mode.letters().as_ptr(),
            Callbacks { read, write, seek, close },
        );
        if stream.is_null() {
            drop(Box::from_raw(cookie));
            return Err(Error::last_os_error());
        }
        setvbuf(stream, (*cookie).buffer.as_mut_ptr().cast(), FULLY_BUFFERED, BUFFER_BYTES);
        Ok(stream)
    }
}

impl Cookie {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.appends {
            self.contents.seek(SeekFrom::End(0))?;
        }
        if self.contents.position().saturating_add(bytes.len() as u64) > MAX_FILE_BYTES as u64 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.contents.write_all(bytes)?;
        self.unsaved = true;
        if self.contents.get_ref().len() <= SAVED_AT_FLUSH_BYTES { self.save() } else { Ok(()) }
    }

    fn seek(&mut self, offset: i64, whence: c_int) -> Result<i64> {
        let from = match whence {
            libc::SEEK_SET => 0,
            libc::SEEK_CUR => self.contents.position(),
            _ => self.contents.get_ref().len() as u64,
        };
        let position = from.cast_signed().checked_add(offset).filter(|&position| position >= 0);
        let position = position.ok_or_else(|| invalid("there is no such position"))?;
        self.contents.set_position(position.cast_unsigned());
        Ok(position)
    }

    fn save(&mut self) -> Result<()> {
        if self.unsaved {
            with(|files| files.write(&self.path, self.contents.get_ref()))?;
            self.unsaved = false;
        }
        Ok(())
    }
}

/// # Safety
/// `cookie` is from `open`. The C library makes one call on a stream at a time.
unsafe fn attempt<T>(
    verb: &str,
    cookie: *mut c_void,
    body: impl FnOnce(&mut Cookie) -> Result<T>,
) -> Option<T> {
    // SAFETY: the caller upholds the contract above.
    let cookie = unsafe { &mut *cookie.cast::<Cookie>() };
    guard(None, || body(cookie).inspect_err(|error| complain(verb, &cookie.path, error)).ok())
}

unsafe extern "C" fn read(cookie: *mut c_void, bytes: *mut c_char, size: usize) -> isize {
    // SAFETY: the C library lends `size` bytes.
    let count = unsafe {
        attempt("read", cookie, |file| {
            file.contents.read(slice::from_raw_parts_mut(bytes.cast(), size))
        })
    };
    count.map_or(-1, usize::cast_signed)
}

unsafe extern "C" fn write(cookie: *mut c_void, bytes: *const c_char, size: usize) -> isize {
    /// glibc takes 0 for an error, and musl a negative number.
    const FAILED: isize = if cfg!(target_env = "gnu") { 0 } else { -1 };
    // musl ends a flush with no bytes at a null address.
    if size == 0 || bytes.is_null() {
        return 0;
    }
    // SAFETY: the C library lends `size` bytes.
    let written = unsafe {
        attempt("write", cookie, |file| file.write(slice::from_raw_parts(bytes.cast(), size)))
    };
    written.map_or(FAILED, |()| size.cast_signed())
}

unsafe extern "C" fn seek(cookie: *mut c_void, offset: *mut i64, whence: c_int) -> c_int {
    // SAFETY: the C library lends the offset.
    let moved = unsafe {
        attempt("seek in", cookie, |file| {
            file.seek(*offset, whence).map(|position| *offset = position)
        })
    };
    moved.map_or(-1, |()| 0)
}

unsafe extern "C" fn close(cookie: *mut c_void) -> c_int {
    // SAFETY: this is the stream's last call.
    unsafe {
        let saved = attempt("save", cookie, Cookie::save);
        drop(Box::from_raw(cookie.cast::<Cookie>()));
        saved.map_or(-1, |()| 0)
    }
}
