//! How text looks to a reader, whichever characters spell it.

use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, JoinControl, VariationSelector};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

const BLANK_BRAILLE: char = '\u{2800}';

pub fn is_invisible(glyph: char) -> bool {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    !glyph.is_ascii() && (glyph == BLANK_BRAILLE || ignorable.contains(glyph))
}

/// Tells whether an invisible character is a joiner or selector that emoji or a script like Persian
/// needs.
pub fn shapes_text(before: char, glyph: char) -> bool {
    !before.is_ascii()
        && (CodePointSetData::new::<JoinControl>().contains(glyph)
            || CodePointSetData::new::<VariationSelector>().contains(glyph))
}

/// Returns what a typewriter has for the character.
pub fn plain_form(glyph: char) -> String {
    match glyph {
        '‘'..='‛' | '′' | 'ʼ' => "'".into(),
        '“'..='‟' | '″' => "\"".into(),
        '‐'..='―' | '−' => "-".into(),
        _ => glyph.nfkc().collect(),
    }
}

/// Tells whether the name, or a word in it, begins with `word`. It ignores case, accents, punctuation,
/// and the letters of one script that pass for another's.
pub fn looks_like(name: &str, word: &str) -> bool {
    let word = outline(word);
    let parts = name.split(|glyph: char| !glyph.is_alphanumeric()).chain([name]);
    // Some letters pass for Latin ones only as capitals, and others only when small.
    parts
        .flat_map(|it| [it.to_owned(), it.to_uppercase()])
        .any(|it| outline(&it).starts_with(&word))
}

/// Returns a form of a name that is the same for all that a reader could take for it.
pub fn likeness(name: &str) -> String {
    // A capital I passes for a small l, and letter case does not count.
    let letters = outline(name).replace('i', "l");
    if letters.is_empty() { name.to_owned() } else { letters }
}

fn outline(text: &str) -> String {
    let small = skeleton(&text.nfkd().collect::<String>()).collect::<String>().to_lowercase();
    let is_letter = |&glyph: &char| {
        glyph.is_alphanumeric() && !is_combining_mark(glyph) && !is_invisible(glyph)
    };
    skeleton(&small).filter(is_letter).collect()
}
