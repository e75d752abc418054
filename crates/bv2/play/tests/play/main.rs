//! Stories of playing, told through the whole game on a pretend window and a pretend network.

mod arriving;
mod console;
mod desktops;
mod failures;
mod fighting;
mod player;
mod signing_in;
mod strange_servers;
mod talking;
mod touching;
mod watching;
mod wires;
