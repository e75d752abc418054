//! The cipher of the later games on the legacy list, such as IGI 2.

/// The stream ends after this many bytes, so no reply may be longer.
pub const MAX_BYTES: usize = 258_048;
const LEAVES: u32 = 1 << 16;

/// Encrypts a whole reply, and puts the `seed` in front of it, hidden by the game's key.
pub fn encrypt(key: &[u8], seed: [u8; 8], reply: &[u8]) -> Vec<u8> {
    let mut hidden = seed;
    hidden.iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
    let body = reply.iter().zip(stream(seed)).map(|(byte, pad)| byte ^ pad);
    [seed.len() as u8 ^ 0xEC].into_iter().chain(hidden).chain(body).collect()
}

/// Returns the bytes that a reply is combined with: the leaves of a binary tree, from left to right.
pub fn stream(seed: [u8; 8]) -> impl Iterator<Item = u8> {
    let table = table(seed);
    let mix = move |word: u32| word ^ table[word as usize % 256];
    let up = move |word| mix(mix(word).rotate_left(8)).rotate_left(8);
    let down = move |word: u32| mix(mix(word.rotate_right(8)).rotate_right(8));
    let mut unvisited = vec![(0u32, 0u32, 1)];
    let words = std::iter::from_fn(move || {
        loop {
            let (x, y, node) = unvisited.pop()?;
            if node >= LEAVES {
                return Some(x ^ y);
            }
            let y = y.wrapping_add(x.wrapping_add(node));
            let x = x.wrapping_add(node).wrapping_add(y);
            unvisited.extend([(down(!x), up(y), 2 * node + 1), (up(x), down(y), 2 * node)]);
        }
    });
    let bytes = words.flat_map(u32::to_le_bytes).enumerate();
    bytes.filter_map(|(position, byte)| (position % 64 != 63).then_some(byte))
}

fn table(seed: [u8; 8]) -> [u32; 256] {
    let mut table = [0u32; 256];
    for round in 0..4u8 {
        (0..).zip(&mut table).for_each(|(position, word)| *word = *word << 8 | position);
        let mut other = round;
        for position in (0..256).chain(0..256) {
            other = other.wrapping_add(seed[position % 8]).wrapping_add(table[position] as u8);
            table.swap(position, other.into());
        }
    }
    std::array::from_fn(|position| table[position] ^ position as u32)
}
