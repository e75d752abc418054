//! Cuts a text into header and blocks, and forgives what editors do to text.

use std::fmt::Display;

use strum::VariantArray;

use super::{TextError, TextFault};

/// A piece of one line that knows where it came from.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Span<'a> {
    pub fn error(self, fault: TextFault) -> TextError {
        TextError { line: self.line, column: self.column, fault }
    }

    /// Returns the text, short enough for a message.
    pub fn quote(self) -> String {
        self.text.chars().take(40).collect()
    }

    pub fn split_at(self, index: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(index);
        let column = self.column + head.chars().count();
        (Self { text: head, ..self }, Self { text: tail, column, ..self })
    }

    pub fn trim(self) -> Self {
        let (_, rest) = self.split_at(self.text.len() - self.text.trim_start().len());
        Self { text: rest.text.trim_end(), ..rest }
    }

    /// Returns each character with the span that starts at it.
    pub fn chars(self) -> impl Iterator<Item = (char, Self)> {
        self.text.char_indices().zip(self.column..).map(move |((index, character), column)| {
            (character, Self { text: &self.text[index..], column, ..self })
        })
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let (_, start) = rest.chars().find(|(character, _)| !character.is_whitespace())?;
            let end = start.text.find(char::is_whitespace).unwrap_or(start.text.len());
            let word;
            (word, rest) = start.split_at(end);
            Some(word)
        })
    }

    /// Finds the choice that this span names, whatever its letter case and word separators.
    pub fn choose<T: Copy + Display>(
        self,
        what: &'static str,
        choices: &[T],
    ) -> Result<T, TextError> {
        let fold = |text: &str| {
            text.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_' || c == '-', "")
        };
        let wanted = fold(self.text);
        let found = choices.iter().find(|choice| fold(&choice.to_string()) == wanted);
        found.copied().ok_or_else(|| {
            let choices = choices.iter().map(T::to_string).collect::<Vec<_>>().join(", ");
            self.error(TextFault::Unknown { what, found: self.quote(), choices })
        })
    }

    /// Removes the comment. In the grid `#` is a wall. Elsewhere it starts a comment too, unless it
    /// is part of a word.
    fn without_comment(self, is_in_grid: bool) -> Self {
        let comment = self.words().find(|word| {
            let is_hash = word.text == "#" || (word.text.starts_with('#') && word.is_at(self));
            word.text.starts_with("//") || (is_hash && !is_in_grid)
        });
        let kept = comment.map_or(usize::MAX, |comment| comment.column - self.column);
        let end = self.text.char_indices().nth(kept).map_or(self.text.len(), |(index, _)| index);
        self.split_at(end).0.trim()
    }

    fn is_at(self, other: Self) -> bool {
        self.column == other.column
    }
}

pub(super) struct Block<'a> {
    pub title: Span<'a>,
    pub rows: Vec<Span<'a>>,
}

/// The lines of a file that are neither blank nor comments.
pub(super) struct Layout<'a> {
    pub header: Vec<Span<'a>>,
    pub grid: Block<'a>,
    pub heights: Option<Block<'a>>,
    pub dirt: Option<Block<'a>>,
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::IntoStaticStr, VariantArray)]
#[strum(prefix = "[", serialize_all = "lowercase", suffix = "]")]
enum Title {
    Grid,
    Heights,
    Dirt,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Result<Self, TextError> {
        let mut header = Vec::new();
        let mut blocks: [Option<Block>; 3] = Default::default();
        let mut current = None;
        let mut last = Span { text: "", line: 1, column: 1 };

        for line in lines(text) {
            last = line;
            if line.text.contains('\0') {
                return Err(line.error(TextFault::NotText));
            }
            let is_title = line.text.starts_with('[');
            let line = line.without_comment(current == Some(Title::Grid) && !is_title);
            if line.text.is_empty() {
                continue;
            }
            if is_title {
                let title = line.choose("block", Title::VARIANTS)?;
                let block = Block { title: line, rows: Vec::new() };
                if blocks[title as usize].replace(block).is_some() {
                    return Err(line.error(TextFault::Repeated(title.into())));
                }
                current = Some(title);
            } else if let Some(block) = current.and_then(|title| blocks[title as usize].as_mut()) {
                if line.text.starts_with(char::is_alphabetic) && line.text.contains([':', '=']) {
                    return Err(line.error(TextFault::LateSetting));
                }
                block.rows.push(line);
            } else {
                header.push(line);
            }
        }

        let [grid, heights, dirt] = blocks;
        Ok(Self { header, grid: grid.ok_or(last.error(TextFault::NoGrid))?, heights, dirt })
    }
}

/// Returns trimmed lines, whether they end in LF, CRLF or CR, without a byte order mark or DOS end
/// mark.
fn lines(text: &str) -> impl Iterator<Item = Span<'_>> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).map(|(text, line)| Span { text, line, column: 1 }.trim())
}
