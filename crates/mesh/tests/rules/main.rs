//! The rules, on a pretend network and a pretend clock.

mod eggs;
mod frames;
mod missions;
mod network;
mod pump;
mod sending;
mod simulation;
mod world;
