//! A map as a server offers it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bytes::Bytes;

use crate::{BvmError, Map, MapName, TextError};

/// A named map together with the `.bvm` bytes that clients download. It takes little more memory
/// than those bytes, which clones share.
#[derive(Clone, derive_more::Debug, PartialEq)]
#[debug("{name} ({:?})", map.grid)]
pub struct MapFile {
    name: MapName,
    map: Map,
    bvm: Bytes,
    checksum: u64,
}

impl MapFile {
    /// Validates a `.bvm` file and keeps its bytes unchanged.
    pub fn from_bvm(name: MapName, bvm: Vec<u8>) -> Result<Self, BvmError> {
        let bvm = Bytes::from(bvm.into_boxed_slice());
        let checksum = BuildHasherDefault::<DefaultHasher>::default().hash_one(&bvm);
        Ok(Self { name, map: Map::sharing(&bvm)?, bvm, checksum })
    }

    /// Reads a `.map` file and turns it into a `.bvm` for download.
    pub fn from_text(name: MapName, text: &str) -> Result<Self, TextError> {
        let bvm = Map::from_text(text)?.to_bvm();
        Ok(Self::from_bvm(name, bvm).expect("every map reads back from its .bvm"))
    }

    /// Returns the name by which rotations list the map and clients ask for it.
    pub fn name(&self) -> &MapName {
        &self.name
    }

    /// Returns the map that the rules play on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Returns a number that tells this file from another of its name. It is not for storing.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Returns the bytes that clients download.
    pub fn bvm(&self) -> &[u8] {
        &self.bvm
    }
}

/// A map file is stored as its name and its `.bvm`, which is validated again when it is read.
impl serde::Serialize for MapFile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.name, self.bvm()).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for MapFile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, bvm) = serde::Deserialize::deserialize(deserializer)?;
        Self::from_bvm(name, bvm).map_err(serde::de::Error::custom)
    }
}
