//! `remove`, `stat` and `getcwd`.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use port_files::ROOT;

use super::failure::{invalid, on_path, set_errno};
use super::with;

#[derive(Debug)]
#[repr(C)]
pub struct FileInfo {
    bytes: u64,
    modified: u64,
    is_folder: c_int,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_remove(path: *const c_char) -> c_int {
    // SAFETY: the crate's contract.
    unsafe { on_path("remove", path, -1, |path| with(|files| files.remove(path?)).map(|()| 0)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_file_info(path: *const c_char, info: *mut FileInfo) -> c_int {
    // SAFETY: the crate's contract.
    unsafe {
        on_path("stat", path, -1, |path| {
            if info.is_null() {
                return Err(invalid("a pointer is null"));
            }
            let found = with(|files| files.stat(path?))?;
            info.write(FileInfo {
                bytes: found.bytes,
                modified: found.modified,
                is_folder: found.is_folder.into(),
            });
            Ok(0)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_getcwd(buffer: *mut c_char, size: usize) -> *mut c_char {
    let size = if buffer.is_null() && size == 0 { ROOT.len() + 1 } else { size };
    if size <= ROOT.len() {
        set_errno(libc::ERANGE);
        return null_mut();
    }
    // SAFETY: the buffer has `size` bytes, by the crate's contract or from malloc.
    unsafe {
        let buffer = if buffer.is_null() { libc::malloc(size).cast() } else { buffer };
        if !buffer.is_null() {
            buffer.copy_from(ROOT.as_ptr().cast(), ROOT.len());
            buffer.add(ROOT.len()).write(0);
        }
        buffer
    }
}
