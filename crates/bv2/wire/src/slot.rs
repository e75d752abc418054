//! Player numbers, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::layout::Field;

/// A player's place in a session: 0 to 31.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Slot(u8);

impl Slot {
    /// The most players that the game has room for.
    pub const COUNT: usize = 32;

    /// Returns the slot with this index, or `None` from [`Slot::COUNT`] up.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// Returns every slot, in ascending order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Returns its number, which is below [`Slot::COUNT`] and so can index an array of that length.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Slot {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index.into()).ok_or("a slot is a number from 0 to 31")
    }
}

impl Field for Slot {
    fn put(&self, bytes: &mut [u8]) {
        self.0.put(bytes);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        u8::get(bytes)?.try_into().ok()
    }
}

/// A set of slots. It iterates in ascending order, which the rules rely on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSet(u32);

impl SlotSet {
    /// The set that holds nobody.
    pub const EMPTY: Self = Self(0);

    /// Returns whether `slot` is a member.
    pub fn contains(self, slot: Slot) -> bool {
        self.0 & (1 << slot.0) != 0
    }

    /// Adds `slot`, unless it is a member already.
    pub fn insert(&mut self, slot: Slot) {
        *self = *self | slot;
    }

    /// Removes `slot`, if it is a member.
    pub fn remove(&mut self, slot: Slot) {
        *self = *self - slot;
    }

    /// Returns whether it holds nobody.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the number of members, from 0 to [`Slot::COUNT`].
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns the set as a mask in which bit n is slot n.
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Returns the members, lowest first.
    pub fn iter(self) -> Slots {
        Slots(self.0)
    }

    /// Returns the members for which `keep` holds.
    pub fn filter(self, mut keep: impl FnMut(Slot) -> bool) -> Self {
        self.iter().filter(|&slot| keep(slot)).collect()
    }
}

impl fmt::Debug for SlotSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Slot::index)).finish()
    }
}

impl From<Slot> for SlotSet {
    fn from(slot: Slot) -> Self {
        Self(1 << slot.0)
    }
}

impl<T: Into<SlotSet>> BitOr<T> for SlotSet {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for SlotSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<SlotSet>> Sub<T> for SlotSet {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl IntoIterator for SlotSet {
    type Item = Slot;
    type IntoIter = Slots;

    fn into_iter(self) -> Slots {
        self.iter()
    }
}

#[derive(Debug, Clone)]
pub struct Slots(u32);

impl Iterator for Slots {
    type Item = Slot;

    fn next(&mut self) -> Option<Slot> {
        let lowest = Slot::new(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
