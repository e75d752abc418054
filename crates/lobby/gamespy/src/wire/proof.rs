//! How a host shows that it has its game's key, and that it receives at its address.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Deck;

/// Returns the right answer to a challenge.
pub fn proof(key: &[u8], challenge: &[u8]) -> String {
    let (mut deck, mut other) = (Deck::in_order(), 0u8);
    for (position, &salt) in (0..=u8::MAX).zip(key.iter().cycle()) {
        other = other.wrapping_add(deck[position]).wrapping_add(salt);
        deck.swap(position, other);
    }
    let (mut a, mut b) = (0u8, 0u8);
    let scramble = |&byte: &u8| {
        a = a.wrapping_add(byte).wrapping_add(1);
        b = b.wrapping_add(deck[a]);
        deck.swap(a, b);
        byte ^ deck[deck[a].wrapping_add(deck[b])]
    };
    let mut scrambled: Vec<_> = challenge.iter().map(scramble).collect();
    scrambled.resize(scrambled.len().next_multiple_of(3), 0);
    BASE64_STANDARD.encode(scrambled)
}
