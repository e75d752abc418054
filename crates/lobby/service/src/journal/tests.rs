//! The journal's format, and several nodes on a journal in memory.

mod format;
mod memory;
mod nodes;
