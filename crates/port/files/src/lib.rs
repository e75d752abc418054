//! A game's read-only assets, under a writable store.
