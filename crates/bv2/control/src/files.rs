//! Reading what an operator hands us: within a limit, and in whatever letter case Windows left it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// Reads a file. It fails with [`ErrorKind::FileTooLarge`] rather than read on past `max_bytes`.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(with_remedy)?;
    if bytes.len() > max_bytes {
        let message = format!("it is over the limit of {max_bytes} bytes; is it the right file?");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Reads a file as UTF-8, or as its byte order mark says: Notepad writes one, and PowerShell's `>`
/// writes UTF-16.
pub fn read_text(path: &Path, max_bytes: usize) -> io::Result<String> {
    match encoding_rs::UTF_8.decode(&read(path, max_bytes)?) {
        (text, _, false) if !text.contains('\0') => {
            Ok(text.trim_start_matches('\u{feff}').to_owned())
        }
        _ => Err(io::Error::new(ErrorKind::InvalidData, "it is not UTF-8 text; save it as UTF-8")),
    }
}

fn with_remedy(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), store::Error::with_remedy(&cause))
}

/// Returns a folder's entries, sorted so that every start sees them in the same order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    // The parent of a bare file name is the empty path.
    let entries = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
        .map_err(with_remedy)?;
    let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Returns the entry of `folder` that is called `name` in any letter case. It is never outside
/// `folder`.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let matches =
        |path: &PathBuf| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name));
    // Of several spellings, the exact one wins.
    list(folder).ok()?.into_iter().filter(matches).min_by_key(|path| !path.ends_with(name))
}
