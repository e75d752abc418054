//! Turns a file, however an editor saved it, into the lines that say something.

use bv2_wire::Text;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_BYTES, Place, Warning, Warnings};

pub(super) struct Line {
    pub place: Place,
    /// The line without white space at either end.
    pub text: String,
    indented: bool,
    after_byte_order_mark: bool,
}

impl Line {
    /// Returns why the original would not have run this line of a script.
    pub fn skipped_by_original(&self) -> Option<&'static str> {
        let mut parts = self.text.splitn(3, ' ');
        let word = parts.next().unwrap_or_default();
        let variable = parts.next().filter(|_| word.eq_ignore_ascii_case("set"));
        if self.indented {
            Some("it is indented")
        } else if self.after_byte_order_mark {
            Some("it follows a byte order mark")
        } else {
            (word.contains('\t') || variable.is_some_and(|name| name.contains('\t')))
                .then_some("a tab separates its words")
        }
    }

    pub fn lost_characters(&self) -> Option<Warning> {
        let said = self.text.split(" //").next().unwrap_or_default();
        let lost = said.chars().any(|character| Text::byte_for(character).is_none());
        lost.then(|| {
            self.place.warn("characters that the game's font lacks have become '?'; use others")
        })
    }
}

/// Returns every line but blank ones and comments.
pub(super) fn read(file: &str, bytes: &[u8], warnings: &mut Warnings) -> Vec<Line> {
    let place = |line| Place { file: file.into(), line };
    if bytes.len() > MAX_BYTES {
        warnings.push(place(1).warn(format_args!(
            "skipped: the file is over {MAX_BYTES} bytes; split it with execute"
        )));
        return Vec::new();
    }
    let (mut text, encoding) = decode::text(bytes);
    if encoding == UTF_16LE || encoding == UTF_16BE {
        warnings.push(
            place(1).warn("this UTF-16 file is read here, but the original skipped all of it"),
        );
    } else if text.trim_end_matches('\0').contains('\0') {
        warnings.push(place(1).warn(
            "zero bytes are left out; if this file is UTF-16 with no byte order mark, save it as UTF-8",
        ));
    }
    if encoding == WINDOWS_1252 {
        text = bytes.iter().zip(text.chars()).map(with_game_accents).collect();
    }
    let text = plain(&text);
    let lines = text.split('\n').zip(1..).map(|(line, number)| Line {
        place: place(number),
        text: line.trim().into(),
        indented: line.starts_with([' ', '\t']),
        after_byte_order_mark: number == 1 && bytes.starts_with("\u{feff}".as_bytes()),
    });
    lines.filter(|line| !line.text.is_empty() && !is_comment(&line.text)).collect()
}

/// Reads a byte as the game does, which keeps its accents where Windows-1252 has punctuation. The
/// marks that editors insert stay as they are, so that files in either character set come out right.
fn with_game_accents((&byte, western): (&u8, char)) -> char {
    match byte {
        0x81..=0x84 | 0x86..=0x90 | 0x95 | 0x98..=0x9f => {
            Text::from_bytes(&[byte]).to_string().chars().next().unwrap_or('?')
        }
        _ => western,
    }
}

/// Undoes what editors and word processors do to plain text.
fn plain(text: &str) -> String {
    let text = text.replace(['\u{1a}', '\0'], "");
    Text::simplify(&text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n"))
}

/// Returns whether a line is a comment. The original knows only `//`, but no command starts with
/// the other usual marks either.
fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with(['#', ';'])
}
