//! What the targets share: seeding a corpus, taking an input apart, and a game to aim it at.

mod duel;
mod heap;

use std::path::PathBuf;
use std::{env, fs};

pub use duel::{Duel, MAPS};

/// Writes a target's first inputs to the folder in `REJOIN_FUZZ_CORPUS`, if that is set.
pub fn sow<T: AsRef<[u8]>>(seeds: impl IntoIterator<Item = T>) {
    let Some(corpus) = env::var_os("REJOIN_FUZZ_CORPUS").map(PathBuf::from) else { return };
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus is writable");
    }
}

/// A mark survives a change in a part's size, which a length before the part would not.
const MARK: &[u8] = b"\xfe~\xfe";

/// Takes an input as a series of datagrams, packets or statements.
pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(MARK.len()).position(|window| window == MARK);
        rest = end.map(|end| &bytes[end + MARK.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

/// The input that has these [`parts`].
pub fn joined<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Vec<u8> {
    parts.into_iter().map(|part| part.as_ref().to_vec()).collect::<Vec<_>>().join(MARK)
}
