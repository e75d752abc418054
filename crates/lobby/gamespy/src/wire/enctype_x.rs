//! The cipher of the list on port 28910, a variant of Sapphire II. It hides nothing from somebody who
//! has the game.

use super::Deck;

/// One connection's cipher. Its state depends on the data, so bytes pass through it in wire order.
#[derive(Debug, Clone)]
pub struct Cipher {
    deck: Deck,
    rotor: u8,
    ratchet: u8,
    avalanche: u8,
    last_plain: u8,
    last_encrypted: u8,
}

/// Mixes the game's key and the server's salt into the client's challenge.
pub fn mix_key(key: &[u8], mut challenge: [u8; 8], salt: &[u8]) -> [u8; 8] {
    for (position, (&salt, &key)) in salt.iter().zip(key.iter().cycle()).enumerate() {
        challenge[position * usize::from(key) % 8] ^= challenge[position % 8] ^ salt;
    }
    challenge
}

impl Cipher {
    /// Starts from what [`mix_key`] gives.
    pub fn new(key: [u8; 8]) -> Self {
        const TRIES_BEFORE_FORCING: u32 = 11;

        let (mut deck, mut sum) = (Deck::in_order(), 0u8);
        let mut key = key;
        // The sum also gains the key's length each time that the key starts over.
        key[7] = key[7].wrapping_add(8);
        let mut salts = key.into_iter().cycle();
        for top in (1..=u8::MAX).rev() {
            let mask = u8::MAX >> top.leading_zeros();
            for (tries, salt) in (1..).zip(&mut salts) {
                sum = deck[sum].wrapping_add(salt);
                let pick =
                    if tries > TRIES_BEFORE_FORCING { (sum & mask) % top } else { sum & mask };
                if pick <= top {
                    deck.swap(top, pick);
                    break;
                }
            }
        }
        let [rotor, ratchet, avalanche, last_plain, last_encrypted] =
            [1, 3, 5, 7, sum].map(|position| deck[position]);
        Self { deck, rotor, ratchet, avalanche, last_plain, last_encrypted }
    }

    /// Encrypts the next bytes in place.
    pub fn encrypt(&mut self, bytes: &mut [u8]) {
        for byte in bytes {
            let plain = *byte;
            *byte ^= self.next_pad();
            (self.last_plain, self.last_encrypted) = (plain, *byte);
        }
    }

    /// Decrypts the next bytes in place, as a client does.
    pub fn decrypt(&mut self, bytes: &mut [u8]) {
        for byte in bytes {
            let encrypted = *byte;
            *byte ^= self.next_pad();
            (self.last_plain, self.last_encrypted) = (*byte, encrypted);
        }
    }

    #[inline]
    fn next_pad(&mut self) -> u8 {
        let (deck, plain, encrypted) = (&mut self.deck, self.last_plain, self.last_encrypted);
        let (ratchet, rotor) =
            (self.ratchet.wrapping_add(deck[self.rotor]), self.rotor.wrapping_add(1));
        let held = deck[encrypted];
        deck[encrypted] = deck[ratchet];
        deck[ratchet] = deck[plain];
        deck[plain] = deck[rotor];
        deck[rotor] = held;
        let avalanche = self.avalanche.wrapping_add(deck[held]);
        (self.ratchet, self.rotor, self.avalanche) = (ratchet, rotor, avalanche);
        let deep = deck[plain].wrapping_add(deck[encrypted]).wrapping_add(deck[ratchet]);
        deck[deck[avalanche].wrapping_add(deck[rotor])] ^ deck[deck[deep]]
    }
}
