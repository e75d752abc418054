//! Why some bytes are not a sound.

/// Why a file or some values did not become a [`Sample`](crate::Sample).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("the file is neither WAV nor Ogg")]
    UnknownFormat,
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    #[error("the file is cut short")]
    Truncated,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the sound is empty")]
    Empty,
    #[error("the sound has more than {} frames", crate::MAX_FRAMES)]
    TooLong,
}
