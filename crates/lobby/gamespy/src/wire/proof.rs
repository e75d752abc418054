//! How a host shows that it has its game's key, and that it receives at its address.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Deck, masked};

/// Returns the right answer to a challenge.
pub fn proof(key: &[u8], challenge: &[u8]) -> String {
    encode(scramble(key, challenge))
}

/// Returns the answer of a client that asks the legacy list for enctype 2.
pub fn proof_for_enctype_2(key: &[u8], challenge: &[u8]) -> String {
    encode(masked(&scramble(key, challenge), key))
}

fn scramble(key: &[u8], challenge: &[u8]) -> Vec<u8> {
    let mut deck = Deck::in_order().shuffled(key);
    let (mut a, mut b) = (0u8, 0u8);
    let next = |&byte: &u8| {
        a = a.wrapping_add(byte).wrapping_add(1);
        b = b.wrapping_add(deck[a]);
        deck.swap(a, b);
        byte ^ deck[deck[a].wrapping_add(deck[b])]
    };
    challenge.iter().map(next).collect()
}

fn encode(mut scrambled: Vec<u8>) -> String {
    scrambled.resize(scrambled.len().next_multiple_of(3), 0);
    BASE64_STANDARD.encode(scrambled)
}
