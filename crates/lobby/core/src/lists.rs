//! The top lists and the message of the day, as the files that Neversoft's games download.
//!
//! Their reader is unforgiving: every line ends in one LF, no line is blank, and a monthly file has
//! its date line even when nobody has scored.

use crate::ratings::{Book, Feat, List, Month, Row};
use crate::title::Title;

/// High scores and best combos, of all time and of the month; the ratings; the message of the day.
pub const FILES: [&str; 6] =
    ["hs_at.txt", "bc_at.txt", "hs_mo.txt", "bc_mo.txt", "ratings.txt", "motd.txt"];

/// CRC-32 without the final inversion, blind to case and to the direction of slashes.
pub fn checksum(bytes: &[u8]) -> i32 {
    let fold = |byte: &u8| if *byte == b'/' { b'\\' } else { byte.to_ascii_lowercase() };
    !crc32fast::hash(&bytes.iter().map(fold).collect::<Vec<_>>()) as i32
}

/// One of [`FILES`], in the title's encoding.
pub fn file(
    name: &str,
    title: &Title,
    book: &Book,
    motd: &str,
    this_month: Month,
) -> Option<Vec<u8>> {
    let text = match name {
        "hs_at.txt" => by_level(title, book, None, Feat::Score),
        "bc_at.txt" => by_level(title, book, None, Feat::Combo),
        "hs_mo.txt" => by_level(title, book, Some(this_month), Feat::Score),
        "bc_mo.txt" => by_level(title, book, Some(this_month), Feat::Combo),
        "ratings.txt" => lines(&book.top(List::Players)),
        "motd.txt" => {
            // The number was once a server's address.
            let summed = format!("0 {motd}\n");
            format!("{} {summed}", checksum(&title.text.encode(&summed)))
        }
        _ => return None,
    };
    Some(title.text.encode(&text).into_owned())
}

fn by_level(title: &Title, book: &Book, month: Option<Month>, feat: Feat) -> String {
    let mut text =
        month.map(|month| format!("{}/1/{}\n", month % 12 + 1, month / 12)).unwrap_or_default();
    for (position, level) in title.ranking.levels.iter().enumerate() {
        let rows = book.top(List::Level { position, month, feat });
        if !rows.is_empty() {
            text += &format!("Level:{}\n{}", checksum(&title.text.encode(&level.id)), lines(&rows));
        }
    }
    text
}

fn lines(rows: &[Row]) -> String {
    rows.iter().map(|Row { points, rating, name }| format!("{points}:{rating}:{name}\n")).collect()
}
