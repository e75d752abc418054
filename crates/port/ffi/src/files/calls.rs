//! The calls that describe, remove, move or cut a file without opening it.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{Error, ErrorKind};

use c_boundary::text;
use port_files::{Files, MAX_FILE_BYTES, explain};

use super::failure::{change, given, invalid, on_path};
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
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("remove", path, Files::remove) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_file_info(path: *const c_char, info: *mut FileInfo) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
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
pub unsafe extern "C" fn rejoin_file_number(path: *const c_char) -> u32 {
    let number =
        |path: String| BuildHasherDefault::<DefaultHasher>::new().hash_one(path) as u32 | 1;
    // SAFETY: the caller upholds the crate's contract.
    unsafe {
        on_path("stat", path, 0, |path| Ok(number(with(|it| it.canonical(path?))?.to_uppercase())))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_unlink(path: *const c_char) -> c_int {
    let unlink = |files: &mut Files, path: &str| match files.stat(path)?.is_folder {
        true => Err(ErrorKind::IsADirectory.into()),
        false => files.remove(path),
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("remove", path, unlink) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_rename(from: *const c_char, to: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("rename", from, |files, from| files.rename(from, &given(to)?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_truncate(path: *const c_char, bytes: i64) -> c_int {
    let truncate = |files: &mut Files, path: &str| {
        let length = u64::try_from(bytes).map_err(|_| invalid("the length is negative"))?;
        if length > MAX_FILE_BYTES as u64 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        // The file is cut in place, since the game may have it open.
        if let Some(location) = files.location(path)? {
            let cut = File::options().write(true).open(&location).and_then(|it| it.set_len(length));
            return cut.map_err(|why| explain(location, why));
        }
        let mut contents = files.read(path)?;
        contents.resize(length as usize, 0);
        files.write(path, &contents)
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("truncate", path, truncate) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_unsupported(call: *const c_char, path: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    unsafe {
        let why = format!("the game's files have no {}", text(call).unwrap_or_default());
        change("use", path, |_, _| Err(Error::new(ErrorKind::Unsupported, why)))
    }
}
