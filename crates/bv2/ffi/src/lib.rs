//! `librejoin_bv2`: what only Babo Violent 2 needs of the platform layer, under the original names.
//!
//! It holds all of `librejoin_port` too, and shares that crate's safety contract. It is built
//! only for C and C++. This is how the game finds its master and starts to connect:
//!
//! ```cpp
//! sqlite3 *db;
//! char **table;
//! sqlite3_open("bv2.db", &db);
//! sqlite3_get_table(db, "Select * From MasterServers;", &table, 0, 0, 0);
//! UINT4 master = bb_clientConnect(table[7], atoi(table[9]) - 1000);
//! ```
//!
//! It is the start of `browse` in `tests/network/stories.cpp`, which `tests/native_network.rs`
//! compiles and runs against a server.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod babonet;
mod curl;
mod digest;
mod sqlite;
