//! `librejoin_bv2`: what only Babo Violent 2 needs of the platform layer, under the original names.
//!
//! It holds all of `librejoin_port` too, and shares that crate's safety contract.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod babonet;
mod curl;
mod digest;
mod sqlite;
