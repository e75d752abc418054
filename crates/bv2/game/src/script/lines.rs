//! Turns a file, however an editor saved it, into the lines that say something.

use bv2_wire::Text;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_BYTES, Place, Warning, Warnings};

pub(super) struct Line {
    pub place: Place,
    /// Without white space at either end.
    pub text: String,
    indented: bool,
    after_byte_order_mark: bool,
}

impl Line {
    /// Why the original would not have run this line of a script.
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

/// Every line but blank ones and comments.
pub(super) fn read(file: &str, bytes: &[u8], warnings: &mut Warnings) -> Vec<Line> {
    let place = |line| Place { file: file.into(), line };
    if bytes.len() > MAX_BYTES {
        warnings.push(place(1).warn(format_args!(
            "skipped: the file is over {MAX_BYTES} bytes; split it with execute"
        )));
        return Vec::new();
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    if encoding == UTF_16LE || encoding == UTF_16BE {
        warnings.push(
            place(1).warn("this UTF-16 file is read here, but the original skipped all of it"),
        );
    }
    let text: String = match encoding == WINDOWS_1252 {
        true => bytes.iter().map(|&byte| legacy_character(byte)).collect(),
        false => encoding.decode_without_bom_handling(&bytes[mark..]).0.into(),
    };
    let text = plain(&text);
    let lines = text.split('\n').zip(1..).map(|(line, number)| Line {
        place: place(number),
        text: line.trim().into(),
        indented: line.starts_with([' ', '\t']),
        after_byte_order_mark: number == 1 && mark > 0 && encoding == UTF_8,
    });
    lines.filter(|line| !line.text.is_empty() && !is_comment(&line.text)).collect()
}

/// For a file with no byte order mark. Its first character is ASCII in any real one.
fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The game keeps its accents where Windows-1252 has punctuation. Only the marks that editors
/// insert are read as Windows-1252, so that files in either character set come out right.
fn legacy_character(byte: u8) -> char {
    let character = match byte {
        0x81..=0x84 | 0x86..=0x90 | 0x95 | 0x98..=0x9f => Text::from_bytes(&[byte]).to_string(),
        _ => WINDOWS_1252.decode_without_bom_handling(&[byte]).0.into(),
    };
    character.chars().next().unwrap_or('?')
}

/// Undoes what editors and word processors do to plain text.
fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    Text::simplify(&text.replace(['\u{1a}', '\0'], ""))
}

/// The original knows only `//`, but no command starts with the other usual marks either.
fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with(['#', ';'])
}
