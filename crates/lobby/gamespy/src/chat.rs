//! Chat, as a translation: lines become the hub's [`Act`](lobby_core::room::Act)s, and its events and
//! its state become lines. Who may do what is the hub's business.

mod answers;
mod channels;
mod lines;
mod news;
mod nicks;
mod requests;

pub use self::channels::{channel_name, group, home_of};
pub use self::lines::{Lines, View};
pub use self::news::Listener;
pub use self::nicks::Nick;
pub use self::requests::{Login, Query, Request};
