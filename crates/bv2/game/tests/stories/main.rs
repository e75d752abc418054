//! Stories about a session. What honest players see is pinned by the conformance suite; these cover
//! the figures that it cannot time, and the players that it cannot play.

#[macro_use]
mod table;

mod chaos;
mod chat;
mod cheating;
mod console;
mod demos;
mod joining;
mod map_names;
mod match_night;
mod moderation;
mod names;
mod passwords;
mod results;
mod rotation;
mod spawning;
mod votes;
mod weapons;
