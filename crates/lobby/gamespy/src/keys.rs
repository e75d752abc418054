//! What a host says about itself: names and values, in no declared encoding.

use std::hint::black_box;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use memchr::memchr;
use serde::{Deserialize, Serialize};

// Old clients copy names and values into fixed buffers. The SDK's for a value has 255 places, one of
// which its NUL takes.
const MAX_NAME_BYTES: usize = 64;
const MAX_VALUE_BYTES: usize = 254;
const MAX_KEYS: usize = 254;
/// The most that is kept of one host's report.
pub const MAX_REPORT_BYTES: usize = 8192;

/// A name and its value.
pub type Pair<'a> = (&'a [u8], &'a [u8]);

/// A host's own keys, followed by the rows of its teams and players, such as `score_t1` and
/// `player_0`. Nothing in it can overrun a client.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Packed", into = "Packed")]
pub struct Keys {
    /// Each name and each value ends in a NUL, as on the wire.
    text: Box<[u8]>,
    /// Filters look up keys far more often than hosts change them, so the host's own have an index.
    index: Box<[Slot]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slot {
    hash: u16,
    start: u16,
    name_bytes: u8,
    value_bytes: u8,
}

/// The name of a key, ready to be looked up in many hosts. Letter case does not matter.
#[derive(Debug)]
pub struct Name<T> {
    text: T,
    hash: u16,
    /// Where it was last found. All hosts of a game report their keys in the same order.
    last_position: AtomicU8,
}

impl<T: AsRef<[u8]>> Name<T> {
    /// Prepares a name.
    pub fn new(text: T) -> Self {
        let mix =
            |hash: u16, byte: &u8| hash.wrapping_mul(31) ^ u16::from(byte.to_ascii_lowercase());
        Self { hash: text.as_ref().iter().fold(0, mix), text, last_position: 0.into() }
    }

    /// Returns the name as it was spelt.
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_ref()
    }
}

impl Keys {
    /// Keeps what fits the limits. A long value is cut, and of two equal names the first counts.
    pub fn new<'a>(
        own: impl IntoIterator<Item = Pair<'a>>,
        rows: impl IntoIterator<Item = (impl AsRef<[u8]>, &'a [u8])>,
    ) -> Self {
        let (mut text, mut index) = (Vec::new(), Vec::new());
        for (name, value) in own {
            if index.len() < MAX_KEYS && find(&text, &index, &Name::new(name)).is_none() {
                index.extend(append(&mut text, name, value));
            }
        }
        for (name, value) in rows {
            append(&mut text, name.as_ref(), value);
        }
        Self { text: text.as_slice().into(), index: index.as_slice().into() }
    }

    /// Keeps what fits of keys that have no rows.
    pub fn without_rows<'a>(own: impl IntoIterator<Item = Pair<'a>>) -> Self {
        Self::new(own, std::iter::empty::<Pair<'a>>())
    }

    /// Returns the value of one of the host's own keys, which is empty if the key is missing.
    pub fn get(&self, name: &Name<impl AsRef<[u8]>>) -> &[u8] {
        find(&self.text, &self.index, name).unwrap_or_default()
    }

    /// Does the same as [`Keys::get`], for a name that is looked up only once.
    pub fn value(&self, name: &str) -> &[u8] {
        self.get(&Name::new(name))
    }

    /// Brings the host's own keys into the processor's cache. Done for many hosts in a row, their
    /// waits for memory overlap, which those of one look-up after another cannot.
    pub fn warm_up(&self) {
        const CACHE_LINE_BYTES: usize = 64;
        const USUAL_BYTES: usize = 512;

        let text = self.text.iter().take(USUAL_BYTES).step_by(CACHE_LINE_BYTES);
        let index = self.index.iter().step_by(CACHE_LINE_BYTES / size_of::<Slot>());
        black_box(text.chain(index.map(|slot| &slot.name_bytes)).fold(0, |all, byte| all ^ byte));
    }

    /// Lists the host's own keys, and then the rows.
    pub fn pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        pairs_of(&self.text)
    }

    /// Lists the values of the teams and players.
    pub fn rows(&self) -> impl Iterator<Item = Pair<'_>> {
        self.pairs().skip(self.index.len())
    }

    /// Returns as many pairs as fit in `max_bytes`, each string ending in a NUL. No row is cut in two.
    pub fn packed(&self, max_bytes: usize) -> &[u8] {
        let (mut cut, mut end, mut row) = (0, 0, None);
        for (position, (name, value)) in self.pairs().enumerate() {
            let suffix = name.rsplit(|&byte| byte == b'_').next();
            if position <= self.index.len() || suffix != row {
                cut = end;
            }
            (row, end) = (suffix, end + name.len() + value.len() + 2);
            if end > max_bytes {
                return &self.text[..cut];
            }
        }
        &self.text
    }
}

fn find<'a>(text: &'a [u8], index: &[Slot], name: &Name<impl AsRef<[u8]>>) -> Option<&'a [u8]> {
    let value_at = |position: usize| {
        let slot = index.get(position).filter(|slot| slot.hash == name.hash)?;
        let (known, rest) = text[slot.start.into()..].split_at(slot.name_bytes.into());
        let is_it = known == name.as_bytes() || known.eq_ignore_ascii_case(name.as_bytes());
        is_it.then(|| &rest[1..][..slot.value_bytes.into()])
    };
    value_at(name.last_position.load(Relaxed).into()).or_else(|| {
        let (position, value) = (0..index.len()).find_map(|it| Some((it, value_at(it)?)))?;
        name.last_position.store(position as u8, Relaxed);
        Some(value)
    })
}

fn append(text: &mut Vec<u8>, name: &[u8], value: &[u8]) -> Option<Slot> {
    let value = &value[..memchr(0, value).unwrap_or(value.len()).min(MAX_VALUE_BYTES)];
    let (start, is_name) = (text.len(), (1..=MAX_NAME_BYTES).contains(&name.len()));
    if !is_name || name.contains(&0) || start + name.len() + value.len() + 2 > MAX_REPORT_BYTES {
        return None;
    }
    [name, b"\0", value, b"\0"].iter().for_each(|part| text.extend_from_slice(part));
    let (name_bytes, value_bytes) = (name.len() as u8, value.len() as u8);
    Some(Slot { hash: Name::new(name).hash, start: start as u16, name_bytes, value_bytes })
}

fn pairs_of(text: &[u8]) -> impl Iterator<Item = Pair<'_>> {
    let mut strings = text.split(|&byte| byte == 0);
    std::iter::from_fn(move || strings.next().zip(strings.next()))
}

/// Keys as they pass between nodes.
#[derive(Serialize, Deserialize)]
struct Packed {
    own: usize,
    #[serde(with = "hex")]
    text: Vec<u8>,
}

impl From<Keys> for Packed {
    fn from(keys: Keys) -> Self {
        Self { own: keys.index.len(), text: keys.text.into() }
    }
}

impl From<Packed> for Keys {
    fn from(Packed { own, text }: Packed) -> Self {
        Self::new(pairs_of(&text).take(own), pairs_of(&text).skip(own))
    }
}
