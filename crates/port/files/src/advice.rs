//! Errors that tell a person which file, why, and what to do.

use std::io::{Error, ErrorKind};
use std::path::Path;

/// Returns the same kind of error, with the machine's file in front and advice behind.
pub fn explain(file: impl AsRef<Path>, error: Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::NotFound => "check the path",
        ErrorKind::PermissionDenied => "give this user access to it, or choose another place",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room on that disk",
        ErrorKind::ReadOnlyFilesystem => "choose a place that can be written to",
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            "a file is where a folder should be, so move it or choose another place"
        }
        ErrorKind::IsADirectory => "a folder is where a file should be, so move it or name a file",
        ErrorKind::FileTooLarge => "use a smaller file",
        ErrorKind::InvalidData => "correct the file",
        _ => "check that file and its disk",
    };
    Error::new(error.kind(), format!("{}: {error}; {advice}", file.as_ref().display()))
}
