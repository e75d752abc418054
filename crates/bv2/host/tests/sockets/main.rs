//! Journeys over real loopback sockets.

mod bans;
mod client;
mod door;
mod game;
mod game_list;

mod server;
mod tls;
mod udp;
