//! Judges what the players of a run did and saw. It does no I/O, and each check returns every
//! fault that it finds.

pub mod events;
pub mod results;
