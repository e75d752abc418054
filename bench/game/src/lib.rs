//! Scripted Babo Violent players, for measuring a server and for troubling one. Linux only. They
//! refuse any address that is not loopback.
//!
//! Each joins a team, circles its spawn point, reports its position 15 times a second, fires the SMG
//! 5 times a second, and spawns again 5 s after it dies.
//!
//! ```
//! use bv2_wire::{ClientMessage, ServerMessage, Slot};
//! use game_bench::Player;
//!
//! let (mut player, slot) = (Player::new(0), Slot::new(3).unwrap());
//! player.hear(&ServerMessage::NewPlayer { slot, net_id: 1 });
//! player.hear(&ServerMessage::Ping { slot });
//! assert_eq!(player.outbox, [ClientMessage::Pong { slot }]);
//! ```

mod gamer;
mod games;
mod player;
mod swarm;
mod transport;

pub use gamer::Gamer;
pub use games::{endless_game, open_games};
pub use player::{FRAME, Player};
pub use swarm::{Swarm, Tally};
pub use transport::Transport;
