//! How a map looks. A `.bvm` file stores these by position, and a `.map` file by name.
#![allow(missing_docs, reason = "lists of the game's own names")]

use strum::{Display, FromRepr, VariantArray};

/// The textures of floor and walls. On `Snow`, dirt can also be ice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, FromRepr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[repr(i16)]
pub enum Theme {
    #[default]
    Grass,
    Snow,
    Sand,
    City,
    Modern,
    Lava,
    Animal,
    Orange,
    Core,
    Frozen,
    Grain,
    Medieval,
    Metal,
    Rainy,
    Real,
    Road,
    Rock,
    Savanna,
    Soft,
    Street,
    Tropical,
    Winter,
    Wooden,
}

/// The weather that a file asks for. The original client goes by the theme instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, FromRepr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[repr(i16)]
pub enum Weather {
    #[default]
    None,
    Fog,
    Snow,
    Rain,
    Sandstorm,
    Lava,
}
