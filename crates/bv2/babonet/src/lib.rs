//! Babo Violent 2's network library: client, in-process server and peers.
