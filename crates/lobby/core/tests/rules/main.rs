//! The lobby's rules, on a pretend clock.

mod copies;
mod hosting;
mod lobbies;
mod matches;
mod relay;
mod simulation;
mod text;
mod titles;
mod world;
