//! FMOD's error numbers.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Busy = 1,
    Uninitialised = 2,
    FileNotFound = 9,
    FileFormat = 10,
    FileBad = 11,
    Memory = 12,
    InvalidParameter = 14,
    NoChannel = 16,
}

pub type Result<T> = std::result::Result<T, Failure>;

pub fn require(valid: bool) -> Result<()> {
    if valid { Ok(()) } else { Err(Failure::InvalidParameter) }
}

/// Turns a null pointer or a stale handle into an invalid parameter.
pub fn given<T>(value: Option<T>) -> Result<T> {
    value.ok_or(Failure::InvalidParameter)
}

impl From<port_sound::Error> for Failure {
    fn from(error: port_sound::Error) -> Self {
        use port_sound::Error::{Damaged, Empty, TooLong, Truncated, UnknownFormat, Unsupported};
        match error {
            UnknownFormat | Unsupported(_) => Self::FileFormat,
            Truncated | Damaged(_) | Empty => Self::FileBad,
            TooLong => Self::Memory,
        }
    }
}
