//! The screens outside a game, as a player works them.

mod browsing;
mod choices;
mod damaged_settings;
mod editing;
mod kept_settings;
mod master;
mod player;
mod signing_in;
