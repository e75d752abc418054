//! Journeys over real loopback sockets.

mod client;
mod door;
mod game;
mod game_list;
mod server;
