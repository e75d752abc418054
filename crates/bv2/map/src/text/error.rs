//! What can be wrong with a `.map` file.

use crate::{MAX_AUTHOR_BYTES, MAX_FILE_BYTES, MAX_SIDE, MAX_SPAWNS, MIN_SIDE};

/// Why a text is not a `.map` file, and where that shows. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct TextError {
    /// The line's number. Blank lines and comments count too.
    pub line: usize,
    /// The column, counted in characters and not in bytes.
    pub column: usize,
    /// What is wrong there.
    pub fault: TextFault,
}

/// What is wrong with a `.map` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum TextFault {
    #[error("the file is longer than the limit of {MAX_FILE_BYTES} bytes")]
    TooLarge,
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotText,
    #[error("there is no grid; put a line with [grid] above its rows")]
    NoGrid,
    #[error("expected `key: value`, a [block] or a // comment")]
    NotASetting,
    #[error("unknown {what} {found:?}; choose from {choices}")]
    Unknown { what: &'static str, found: String, choices: String },
    #[error("{0} is given once too often")]
    Repeated(&'static str),
    #[error("settings go above the first [block]")]
    LateSetting,
    #[error("the author has {0} characters; the limit is {MAX_AUTHOR_BYTES}")]
    LongAuthor(usize),
    #[error("the game cannot show {0:?} in an author; use Latin-1 characters")]
    AuthorCharacter(char),
    #[error("a backslash starts \\\\ or a byte from \\x01 to \\xff")]
    Escape,
    #[error("expected a point: x, y and perhaps z, such as `4.5 7.5`")]
    NotAPoint,
    #[error("this point is not on the grid of {width} x {height} cells")]
    OffGrid { width: i32, height: i32 },
    #[error("a list has at most {MAX_SPAWNS} spawn points")]
    TooManySpawns,
    #[error("the grid is {width} x {height} cells; each side must be {MIN_SIDE} to {MAX_SIDE}")]
    Size { width: usize, height: usize },
    #[error("this row has {found} cells, but the grid is {width} wide")]
    RowLength { found: usize, width: usize },
    #[error("this block has {found} rows, but the grid has {height}")]
    RowCount { found: usize, height: usize },
    #[error("{0:?} is none of . # 0-9 * a-z B R; a comment in the grid starts with //")]
    Symbol(char),
    #[error(
        "Champion group {letter:?} needs 5 spawn points and has {found}; \
         a plain spawn point is *, and the flags are capital B and R"
    )]
    Group { letter: char, found: usize },
    #[error("{found:?} is not a whole number from 0 to {max}")]
    CellNumber { found: String, max: u8 },
}
