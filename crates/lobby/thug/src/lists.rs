//! The top lists and the message of the day, as the files that Neversoft's games download.
//!
//! Their reader is unforgiving: every line ends in one LF, no line is blank, and a monthly file has
//! its date line even when nobody has scored.

use lobby_core::ratings::{List, Month, Ratings, Row};
use lobby_core::title::Title;

/// The files of high scores list a title's first measure, and those of best combos its second.
const SCORE: usize = 0;
const COMBO: usize = 1;

/// The files' names: high scores and best combos, of all time and of the month, the ratings, and the
/// message of the day.
pub const FILES: [&str; 6] =
    ["hs_at.txt", "bc_at.txt", "hs_mo.txt", "bc_mo.txt", "ratings.txt", "motd.txt"];

/// Underground for the PS2 does not go online without this file from this host.
pub const BY_HOST: [[&str; 3]; 1] = [["www.thugonline.com", "thug", "motd.txt"]];

/// Returns the games' checksum: CRC-32 without the final inversion, ignoring case and slashes'
/// direction.
pub fn checksum(bytes: &[u8]) -> i32 {
    let fold = |byte: &u8| if *byte == b'/' { b'\\' } else { byte.to_ascii_lowercase() };
    !crc32fast::hash(&bytes.iter().map(fold).collect::<Vec<_>>()) as i32
}

/// Writes one of [`FILES`] in the title's encoding.
pub fn file(
    name: &str,
    title: &Title,
    ratings: &Ratings,
    motd: &str,
    this_month: Month,
) -> Option<Vec<u8>> {
    let text = match name {
        "hs_at.txt" => by_level(title, ratings, None, SCORE),
        "bc_at.txt" => by_level(title, ratings, None, COMBO),
        "hs_mo.txt" => by_level(title, ratings, Some(this_month), SCORE),
        "bc_mo.txt" => by_level(title, ratings, Some(this_month), COMBO),
        "ratings.txt" => lines(&ratings.top(List::Players)),
        "motd.txt" => {
            // The number was once a server's address.
            let summed = format!("0 {motd}\n");
            format!("{} {summed}", checksum(&title.text.encode(&summed)))
        }
        _ => return None,
    };
    Some(title.text.encode(&text).into_owned())
}

fn by_level(title: &Title, ratings: &Ratings, month: Option<Month>, measure: usize) -> String {
    let mut text =
        month.map(|month| format!("{}/1/{}\n", month % 12 + 1, month / 12)).unwrap_or_default();
    for (position, level) in title.ranking.levels.iter().enumerate() {
        let rows = ratings.top(List::Level { position, month, measure });
        if !rows.is_empty() {
            text += &format!("Level:{}\n{}", checksum(&title.text.encode(&level.id)), lines(&rows));
        }
    }
    text
}

fn lines(rows: &[Row]) -> String {
    rows.iter().map(|Row { points, rating, name }| format!("{points}:{rating}:{name}\n")).collect()
}
