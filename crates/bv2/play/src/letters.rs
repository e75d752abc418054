//! Spelling any text with the letters that the game has.

use bv2_wire::Text;

/// Returns text as other players will see it. A letter that the game lacks is spelt with those that
/// it has, and `%` becomes `#`, since it can crash an original client.
pub fn in_game_letters(text: &str) -> String {
    let spell = |letter: char| match Text::byte_for(letter) {
        Some(_) => letter.to_string(),
        None => deunicode::deunicode_char(letter).unwrap_or("?").to_owned(),
    };
    Text::simplify(text).chars().map(spell).collect::<String>().replace('%', "#")
}
