//! `main/bv2.cfg`: lines of `<name> <value>`, shared with the game client.

use bv2_wire::Text;

use super::{ScriptError, Warning, Warnings, lines, names_password};
use crate::Variables;
use crate::variables::Assignment;

/// Applies the file's server variables, and passes over the client's. A bad line is a warning,
/// unless it would leave the game without the password that it was meant to have.
pub fn read_config(
    file: &str,
    bytes: &[u8],
    into: &mut Variables,
) -> Result<Vec<Warning>, ScriptError> {
    let (mut warnings, mut lost_password) = (Warnings::default(), None);
    for line in lines::read(file, bytes, &mut warnings) {
        let (mut name, mut value) = split(&line.text);
        if name.eq_ignore_ascii_case("set") {
            warnings
                .push(line.place.warn(
                    "this line counts here, but the original skipped it: it starts with set",
                ));
            (name, value) = split(value);
        }
        let lower = name.to_ascii_lowercase();
        if !lower.starts_with("sv_") && !lower.starts_with("zsv_") {
            continue;
        }
        // Within quotes a tab is the colour yellow.
        let value = if value.starts_with('"') { value.into() } else { value.replace('\t', " ") };
        match Assignment::parse(name, Text::from(&*value).as_bytes()) {
            Ok(assignment) => {
                assignment.apply(into);
                warnings.extend(assignment.caveat().map(|caveat| line.place.warn(caveat)));
                warnings.extend(line.lost_characters());
            }
            Err(error) => {
                if names_password(name) {
                    lost_password.get_or_insert(line.place.warn(&error));
                }
                warnings.push(line.place.warn(format_args!("skipped: {error}")));
            }
        }
    }
    match lost_password.filter(|_| into.password.is_empty()) {
        Some(line) => Err(ScriptError::LostPassword(line)),
        None => Ok(warnings.sorted(file)),
    }
}

fn split(line: &str) -> (&str, &str) {
    line.split_once([' ', '\t', '=']).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
